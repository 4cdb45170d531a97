"""Turning the replay's samples into the learner's batches, ahead of need if it is quick."""

from collections import deque
from concurrent.futures import Future, ThreadPoolExecutor

import numpy as np

from game.rules import Rules
from training.selfplay.recipe import Scale
from training.selfplay.replay import Replay
from training.selfplay.samples import Examples, examples


class Feed:
    def __init__(
        self, rules: Rules, replay: Replay, scale: Scale, random: np.random.Generator
    ) -> None:
        self._rules, self._replay, self._scale, self._random = rules, replay, scale, random
        self._threads = ThreadPoolExecutor(max(1, scale.batches_ahead))
        self._coming: deque[Future[list[Examples]]] = deque()

    def next(self, window: int) -> list[Examples]:
        while len(self._coming) <= self._scale.batches_ahead:
            drawn = self._replay.batches(self._scale.batch, window, self._random)
            self._coming.append(self._threads.submit(self._examples, drawn))
        return self._coming.popleft().result()

    def _examples(self, drawn: list[np.ndarray]) -> list[Examples]:
        return [examples(self._rules, samples, self._random) for samples in drawn]
