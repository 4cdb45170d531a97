"""What DQN and DDPG share: they learn Q values from replayed experience."""

from abc import abstractmethod
from dataclasses import dataclass

import numpy as np
from torch import Tensor

from ai.agents.agent import Transitions
from ai.agents.buffers import ReplayBuffer
from ai.agents.networks import DeepAgent, DeepSettings


@dataclass(frozen=True, kw_only=True)
class ReplaySettings(DeepSettings):
    buffer_size: int  # transitions remembered
    batch_size: int  # transitions in an update
    updates_per_step: int  # updates each time the environments step
    warmup: int  # steps before the first update


class ReplayAgent(DeepAgent):
    settings: ReplaySettings
    buffer: ReplayBuffer
    last_update: tuple[Tensor, Tensor] | None = None  # its loss, and its batch's Q values

    @abstractmethod
    def update(self) -> None:
        """Learn from one batch out of the buffer."""

    def observe(self, step: Transitions[np.ndarray]) -> None:
        self.buffer.push(step)
        if self.buffer.pushed >= self.settings.warmup:
            for _ in range(self.settings.updates_per_step):
                self.update()

    def diagnose(self) -> dict[str, float]:
        report = {"buffer_fill": len(self.buffer) / self.buffer.capacity}
        if self.last_update:
            loss, q = self.last_update[0].item(), self.unscaled(self.last_update[1])
            report |= {"loss": loss, "mean_q": float(q.mean()), "max_q": float(q.max())}
        return report
