"""The window of recent samples that the learner draws from."""

import numpy as np

from game.rules import Rules
from training.selfplay.recipe import LARGEST_WINDOW
from training.selfplay.samples import sample_type


class Replay:
    def __init__(self, rules: Rules, capacity: int = LARGEST_WINDOW) -> None:
        self._ring = np.zeros(capacity, sample_type(rules))
        self._sizes = np.zeros(capacity, np.uint8)  # apart, because searching it is then quick
        self.pushed = 0

    def __len__(self) -> int:
        return min(self.pushed, len(self._ring))

    def push(self, samples: np.ndarray) -> None:
        places = (self.pushed + np.arange(len(samples))) % len(self._ring)
        self._ring[places], self._sizes[places] = samples, samples["size"]
        self.pushed += len(samples)

    def latest(self, count: int) -> np.ndarray:
        return self._ring[
            np.arange(self.pushed - min(count, len(self)), self.pushed) % len(self._ring)
        ]

    def sample(
        self, count: int, window: int, random: np.random.Generator, size: int | None = None
    ) -> np.ndarray:
        """From the latest `window`, all of one board size: by default a random sample's."""
        ages = random.integers(min(window, len(self)), size=64 * count if len(self) else 0)
        places = (self.pushed - 1 - ages) % len(self._ring)
        sizes = self._sizes[places]
        chosen = places[sizes == (size or sizes[0])]
        return self._ring[np.resize(chosen, count) if len(chosen) else chosen]
