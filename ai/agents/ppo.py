"""Proximal policy optimisation (Schulman et al., 2017): A2C that can reuse a rollout safely."""

from dataclasses import dataclass

import torch
from torch import Tensor

from ai.agents.a2c import A2c, A2cSettings
from ai.agents.networks import Batch
from ai.agents.policy import normalised


@dataclass(frozen=True, kw_only=True)
class PpoSettings(A2cSettings):
    epochs: int  # passes over each rollout
    clip: float  # an action's probability gains nothing by changing more than this share
    gae_lambda: float  # λ: 0 trusts the critic after one step, and 1 only at the rollout's end


class Ppo(A2c):
    settings: PpoSettings

    def update(self, rollout: Batch) -> None:
        observations, actions = rollout.observation[rollout.real], rollout.action[rollout.real]
        advantages, returns = self.advantages_and_returns(rollout, self.settings.gae_lambda)
        advantages = normalised(advantages)
        with torch.no_grad():
            old_log_probability, _ = self.judge(observations, actions)

        for _epoch in range(self.settings.epochs):
            log_probability, entropy = self.judge(observations, actions)
            ratio = (log_probability - old_log_probability).exp()
            self.improve(clipped_objective(ratio, advantages, self.settings.clip), entropy)
            self.fit_critic(self.value(observations), returns)


def clipped_objective(ratio: Tensor, advantages: Tensor, clip: float) -> Tensor:
    """The more pessimistic of the plain gain and the gain with the ratio held near 1."""
    return torch.minimum(ratio * advantages, ratio.clamp(1 - clip, 1 + clip) * advantages)
