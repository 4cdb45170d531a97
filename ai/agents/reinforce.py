"""REINFORCE (Williams, 1992): make the actions of better-than-usual episodes more likely."""

import numpy as np

from ai.agents.agent import Sizes, Transitions
from ai.agents.buffers import RolloutBuffer
from ai.agents.networks import Batch
from ai.agents.policy import PolicyAgent, PolicySettings, discounted_sums, normalised


class Reinforce(PolicyAgent):
    """Updates once every environment has reached an end. It has no settings of its own."""

    def __init__(self, settings: PolicySettings, sizes: Sizes, seed: int) -> None:
        super().__init__(settings, sizes, seed)
        self.buffer = RolloutBuffer()
        self.finished = np.zeros(settings.environments, dtype=bool)

    def update(self, rollout: Batch) -> None:
        real = rollout.real
        returns = discounted_sums(rollout.reward, rollout.ended, self.settings.discount)[real]
        log_probability, entropy = self.judge(rollout.observation[real], rollout.action[real])
        self.improve(log_probability * normalised(returns), entropy)

    def observe(self, step: Transitions[np.ndarray]) -> None:
        # A return is known only when its episode is over. Early finishers play on, unrecorded.
        self.buffer.push(step._replace(real=step.real & ~self.finished))
        self.finished |= step.ended
        if self.finished.all():
            self.update(self.buffer.sample())
            self.finished[:] = False
