"""Dynamic programming: with a model of the world, values are worked out and need no trials."""

import numpy as np

from ai.agents.agent import Settings, Sizes, Transitions, Weights
from ai.agents.tables import TableAgent
from game.mdp import Model


class Planner(TableAgent):
    """Evaluates the random policy and finds the optimal one, side by side."""

    def __init__(self, settings: Settings, sizes: Sizes, seed: int, model: Model) -> None:
        super().__init__(settings, sizes, seed)
        self.model = model
        self.random_values = np.zeros(sizes.observation)
        self.change = np.inf

    def update(self) -> None:
        """One sweep over every state."""
        random_values = self.backup(self.random_values).mean(axis=1)  # policy evaluation
        q = self.backup(self.q.max(axis=1))  # value iteration

        self.change = max(abs(q - self.q).max(), abs(random_values - self.random_values).max())
        self.random_values, self.q = random_values, q

    def backup(self, values: np.ndarray) -> np.ndarray:
        """The Bellman equation: Q(s, a) = R(s, a) + γ Σ P(s′ | s, a) V(s′)."""
        return self.model.rewards + self.settings.discount * self.model.probabilities @ values

    def observe(self, step: Transitions[np.ndarray]) -> None:
        if step.real.item():
            self.update()  # it has the model, so a step only marks the time

    def sample(self, observations: np.ndarray) -> np.ndarray:
        return self.predict(observations)

    def diagnose(self) -> dict[str, float]:
        report = {
            "optimal_value": float(self.model.start @ self.q.max(axis=1)),
            "random_value": float(self.model.start @ self.random_values),
        }
        return report | ({"change": float(self.change)} if np.isfinite(self.change) else {})

    def weights(self) -> Weights:
        return super().weights() | {"random_values": self.random_values.copy()}

    def load(self, weights: Weights) -> None:
        super().load(weights)
        self.random_values[:] = weights["random_values"]
