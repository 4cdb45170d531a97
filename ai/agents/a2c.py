"""Advantage actor-critic (Mnih et al., 2016): look n steps ahead before asking the critic."""

from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from ai.agents.agent import Sizes, Transitions
from ai.agents.buffers import RolloutBuffer
from ai.agents.networks import Batch
from ai.agents.policy import CriticAgent, CriticSettings, discounted_sums


@dataclass(frozen=True, kw_only=True)
class A2cSettings(CriticSettings):
    rollout_steps: int  # n: steps of each environment between updates


class A2c(CriticAgent):
    settings: A2cSettings

    def __init__(self, settings: A2cSettings, sizes: Sizes, seed: int) -> None:
        super().__init__(settings, sizes, seed)
        self.buffer = RolloutBuffer()

    def update(self, rollout: Batch) -> None:
        observations, actions = rollout.observation[rollout.real], rollout.action[rollout.real]
        advantages, returns = self.advantages_and_returns(rollout, gae_lambda=1)

        log_probability, entropy = self.judge(observations, actions)
        self.improve(log_probability * advantages, entropy)
        self.fit_critic(self.value(observations), returns)

    @torch.no_grad()
    def advantages_and_returns(self, rollout: Batch, gae_lambda: float) -> tuple[Tensor, Tensor]:
        """Both for each real step. With λ = 1 the TD errors add up to the n-step return − V."""
        values = self.value(rollout.observation)
        td_errors = self.one_step_targets(rollout) - values
        advantages = discounted_sums(td_errors, rollout.ended, self.settings.discount * gae_lambda)
        return advantages[rollout.real], (advantages + values)[rollout.real]

    def observe(self, step: Transitions[np.ndarray]) -> None:
        self.buffer.push(step)
        if len(self.buffer) >= self.settings.rollout_steps and step.real.any():
            self.update(self.buffer.sample())
