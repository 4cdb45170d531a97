"""What every agent is given, and what every agent can do.

Agents act in several copies of an environment at once, so each array's first axis is a batch.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

Weights = dict[str, np.ndarray]


class Sizes(NamedTuple):
    observation: int  # numbers in an observation; for a table, how many states there are
    action: int  # how many actions there are; for DDPG, numbers in an action, each in [-1, 1]


class Transitions[Array](NamedTuple):
    """A batch of steps, as numpy arrays or as tensors."""

    observation: Array
    action: Array
    reward: Array
    next_observation: Array
    terminated: Array  # a true ending, with nothing to come; a time limit is not one
    ended: Array  # a true ending or a time limit
    real: Array  # false for the step after an end, which the environment spends on resetting


class Thought(NamedTuple):
    """What an agent makes of some observations, in the environment's own units."""

    per_action: np.ndarray  # [batch, action]: Q values, probabilities, or the action itself
    value: np.ndarray | None  # [batch]: the discounted return it expects, if it has a view


@dataclass(frozen=True, kw_only=True)
class Settings:
    discount: float  # γ: a reward one step later is worth this much of one now
    environments: int = 1  # copies of the environment that step together


class Agent(ABC):
    def __init__(self, settings: Any, sizes: Sizes, seed: int) -> None:
        self.settings = settings
        self.sizes = sizes
        self.random = np.random.default_rng(seed)

    @abstractmethod
    def sample(self, observations: np.ndarray) -> np.ndarray:
        """Actions that explore."""

    def predict(self, observations: np.ndarray) -> np.ndarray:
        """The actions that it believes best."""
        return self.think(observations).per_action.argmax(axis=1)

    @abstractmethod
    def think(self, observations: np.ndarray) -> Thought: ...

    @abstractmethod
    def observe(self, step: Transitions[np.ndarray]) -> None:
        """Take in one step of every environment, and `update` if that is due."""

    @abstractmethod
    def diagnose(self) -> dict[str, float]:
        """How learning is going: the last update's loss, and the like."""

    @abstractmethod
    def weights(self) -> Weights:
        """A copy of all that `think` needs."""

    @abstractmethod
    def load(self, weights: Weights) -> None: ...

    def epsilon_greedy(self, observations: np.ndarray, epsilon: float) -> np.ndarray:
        """The best actions, each swapped for a random one with probability ε."""
        count = len(observations)
        explores = self.random.random(count) < epsilon
        anything = self.random.integers(self.sizes.action, size=count)
        return np.where(explores, anything, self.predict(observations))
