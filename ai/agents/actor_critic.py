"""One-step actor-critic: after every step, the critic's surprise tells the actor how it did."""

import numpy as np

from ai.agents.agent import Transitions
from ai.agents.networks import Batch, as_batch
from ai.agents.policy import CriticAgent


class ActorCritic(CriticAgent):
    """It has no settings beyond `CriticSettings`, and no buffer."""

    def update(self, batch: Batch) -> None:
        value = self.value(batch.observation)
        target = self.one_step_targets(batch)
        td_error = target - value.detach()  # above zero if the step went better than expected

        log_probability, entropy = self.judge(batch.observation, batch.action)
        self.improve(log_probability * td_error, entropy)
        self.fit_critic(value, target)

    def observe(self, step: Transitions[np.ndarray]) -> None:
        if step.real.any():
            self.update(as_batch([column[step.real] for column in step]))
