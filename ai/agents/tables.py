"""Q-learning and Sarsa, on a table. They differ only in what they expect to do next."""

from dataclasses import dataclass

import numpy as np

from ai.agents.agent import Agent, Settings, Sizes, Thought, Transitions, Weights


@dataclass(frozen=True, kw_only=True)
class TableSettings(Settings):
    step_size: float  # α: how far a value moves towards its target
    epsilon: float  # the share of random actions


class TableAgent(Agent):
    """An agent whose beliefs are one array, q[state, action]."""

    def __init__(self, settings: Settings, sizes: Sizes, seed: int) -> None:
        super().__init__(settings, sizes, seed)
        self.q: np.ndarray = np.zeros(sizes)

    def think(self, observations: np.ndarray) -> Thought:
        q = self.q[observations]
        return Thought(q, q.max(axis=1))

    def weights(self) -> Weights:
        return {"q": self.q.copy()}

    def load(self, weights: Weights) -> None:
        self.q[:] = weights["q"]


class QLearning(TableAgent):
    settings: TableSettings
    error = 0.0

    def update(self, step: Transitions[np.ndarray]) -> None:
        future = np.where(step.terminated, 0, self.next_value(step))
        target = step.reward + self.settings.discount * future
        error = target - self.q[step.observation, step.action]
        self.q[step.observation, step.action] += self.settings.step_size * error
        self.error = error.item()

    def next_value(self, step: Transitions[np.ndarray]) -> np.ndarray:
        """It expects to take the best action, although it sometimes explores."""
        return self.q[step.next_observation].max(axis=1)

    def observe(self, step: Transitions[np.ndarray]) -> None:
        if step.real.item():
            self.update(step)

    def sample(self, observations: np.ndarray) -> np.ndarray:
        return self.epsilon_greedy(observations, self.settings.epsilon)

    def diagnose(self) -> dict[str, float]:
        tried = self.q[self.q != 0] if self.q.any() else self.q
        return {
            "loss": self.error**2,
            "mean_q": float(tried.mean()),
            "max_q": float(tried.max()),
            "epsilon": self.settings.epsilon,
        }


class Sarsa(QLearning):
    next_action: np.ndarray | None = None

    def next_value(self, step: Transitions[np.ndarray]) -> np.ndarray:
        """It chooses its next action now, exploration included, and expects that one."""
        action = super().sample(step.next_observation)
        self.next_action = None if step.ended.item() else action
        return self.q[step.next_observation, action]

    def sample(self, observations: np.ndarray) -> np.ndarray:
        return super().sample(observations) if self.next_action is None else self.next_action
