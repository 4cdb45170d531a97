"""The window of recent samples that the learner draws from."""

import numpy as np

from game.rules import Rules
from training.selfplay.recipe import LARGEST_WINDOW, OTHER_SIZES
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

    def batches(self, count: int, window: int, random: np.random.Generator) -> list[np.ndarray]:
        """From the latest `window`: most of the commonest board size, the rest of one other."""
        places = self._places(count, window, random)
        sizes = self._sizes[places]
        usual = np.bincount(sizes).argmax()
        others = sizes[sizes != usual]
        rest = int(count * OTHER_SIZES) if len(others) else 0
        parts = [(usual, count - rest), *((size, rest) for size in others[:1])]
        return [self._ring[np.resize(places[sizes == size], length)] for size, length in parts]

    def of_size(self, size: int, count: int, random: np.random.Generator) -> np.ndarray:
        """Up to `count` samples."""
        places = self._places(count, len(self), random)
        return self._ring[places[self._sizes[places] == size][:count]]

    def _places(self, count: int, window: int, random: np.random.Generator) -> np.ndarray:
        """Enough to leave `count` of even a rare size."""
        ages = random.integers(min(window, len(self)), size=32 * count if len(self) else 0)
        return (self.pushed - 1 - ages) % len(self._ring)
