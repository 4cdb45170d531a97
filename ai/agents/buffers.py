"""Where experience waits to be learned from."""

from typing import NamedTuple

import numpy as np
import torch

from ai.agents.agent import Transitions
from ai.agents.networks import Batch, as_batch
from ai.agents.sum_tree import SumTree


class Draw(NamedTuple):
    batch: Batch
    rows: np.ndarray  # where in the buffer each transition lies
    weights: torch.Tensor | None  # how much each should count in the loss, if not equally


class ReplayBuffer:
    """The latest `capacity` transitions, all equally likely to be drawn."""

    def __init__(self, capacity: int, random: np.random.Generator) -> None:
        self.capacity = capacity
        self.random = random
        self.pushed = 0
        self.columns: list[np.ndarray] = []

    def __len__(self) -> int:
        return min(self.pushed, self.capacity)

    def push(self, step: Transitions[np.ndarray]) -> np.ndarray:
        """Keep the real transitions in place of the oldest, and return their rows."""
        if not self.columns:
            self.columns = [np.empty((self.capacity, *it.shape[1:]), it.dtype) for it in step]
        real = np.flatnonzero(step.real)
        rows = np.arange(self.pushed, self.pushed + len(real)) % self.capacity
        for column, values in zip(self.columns, step, strict=True):
            column[rows] = values.take(real, axis=0)
        self.pushed += len(real)
        return rows

    def sample(self, count: int) -> Draw:
        rows = self.random.integers(len(self), size=count)
        return Draw(self._gather(rows), rows, None)

    def _gather(self, rows: np.ndarray) -> Batch:
        return as_batch([column.take(rows, axis=0) for column in self.columns])


class PrioritisedBuffer(ReplayBuffer):
    """Draws a transition with probability P ∝ |TD error|^α (Schaul et al., 2016)."""

    ALPHA = 0.6
    FIRST_BETA = 0.4
    LEAST_ERROR = 1e-3  # so that no transition is dropped for good

    def __init__(self, capacity: int, random: np.random.Generator, beta_steps: int) -> None:
        super().__init__(capacity, random)
        self.beta_steps = beta_steps
        self.tree = SumTree(capacity)
        self.top_priority = 1.0

    @property
    def beta(self) -> float:
        """How fully the weights undo the bias of the draw. It rises to 1, which is fully."""
        return float(np.interp(self.pushed, [0, self.beta_steps], [self.FIRST_BETA, 1]))

    def push(self, step: Transitions[np.ndarray]) -> np.ndarray:
        rows = super().push(step)
        self.tree.set(rows, self.top_priority)  # what is new is tried soon
        return rows

    def sample(self, count: int) -> Draw:
        rows = np.minimum(self.tree.find(self.random.random(count)), len(self) - 1)
        probability = self.tree.get(rows) / self.tree.total
        importance = (len(self) * probability) ** -self.beta
        weights = (importance / importance.max()).astype(np.float32)
        return Draw(self._gather(rows), rows, torch.from_numpy(weights))

    def reprioritise(self, rows: np.ndarray, errors: np.ndarray) -> None:
        priorities = (np.abs(errors) + self.LEAST_ERROR) ** self.ALPHA
        self.tree.set(rows, priorities)
        self.top_priority = max(self.top_priority, float(priorities.max()))


class RolloutBuffer:
    """Consecutive steps of the current policy, to be used once and thrown away."""

    def __init__(self) -> None:
        self.steps: list[Transitions[np.ndarray]] = []

    def __len__(self) -> int:
        return len(self.steps)

    def push(self, step: Transitions[np.ndarray]) -> None:
        self.steps.append(step)

    def sample(self) -> Batch:
        """Every step, shaped [time, environment, ...]. This empties the buffer."""
        steps, self.steps = self.steps, []
        return as_batch([np.array(column) for column in zip(*steps, strict=True)])
