"""A run's actors on a Ray cluster: one for each CPU, as nodes come and go."""

import logging
import os
import time
from collections.abc import Callable
from typing import Any

from game.refusal import Refusal
from training.selfplay.actor import Actor, Harvest, Order
from training.selfplay.crew import MOST_FAILURES

CENSUS_SECONDS = 3


def _connect(address: str) -> Any:
    os.environ["RAY_USAGE_STATS_ENABLED"] = "0"
    os.environ.setdefault("RAY_NUM_REDIS_GET_RETRIES", "1")
    try:
        import ray
    except ImportError:
        raise Refusal('--ray needs the cluster extra: pip install ".[cluster]"') from None
    try:
        ray.init(address, log_to_driver=False, logging_level=logging.ERROR)
    except (ConnectionError, ValueError, RuntimeError) as error:
        raise Refusal("no Ray cluster answers at {address}", address=address) from error
    return ray


class RayCrew:
    def __init__(
        self, game: str, sizes: tuple[int, ...], seed: int, most: int | None, address: str
    ) -> None:
        self._ray = _connect(address)
        self._remote_actor = self._ray.remote(num_cpus=1)(Actor)
        self._game, self._sizes, self._seed, self._most = game, sizes, seed, most
        self._working: dict[Any, Any] = {}  # each awaited harvest, and its actor
        self._next_census = 0.0
        self._failures = self.lost = 0

    def __len__(self) -> int:
        return len(self._working)

    def _hire(self, next_order: Callable[[], Order]) -> None:
        self._next_census = time.monotonic() + CENSUS_SECONDS
        cpus = int(self._ray.cluster_resources().get("CPU", 0))
        for _ in range(min(cpus, self._most or cpus) - len(self)):
            self._seed += 1
            actor = self._remote_actor.remote(self._game, self._sizes, self._seed)
            self._working[actor.play.remote(next_order())] = actor

    def harvest(self, next_order: Callable[[], Order], timeout: float) -> list[Harvest]:
        if time.monotonic() >= self._next_census:
            self._hire(next_order)
        if not self._working:
            time.sleep(timeout)
            return []
        self._ray.wait(list(self._working), timeout=timeout)
        ready, _ = self._ray.wait(list(self._working), num_returns=len(self), timeout=0)
        harvests = []
        for awaited in ready:
            actor = self._working.pop(awaited)
            try:
                harvests.append(self._ray.get(awaited))
            except self._ray.exceptions.RayError as error:
                self._note_failure(error)
            else:
                self._failures = 0
                self._working[actor.play.remote(next_order())] = actor
        return harvests

    def _note_failure(self, error: Exception) -> None:
        self.lost += 1
        self._failures += 1
        if self._failures > MOST_FAILURES * (len(self) + 1) and not self._working:
            cause = str(error).strip().splitlines()[-1]
            raise Refusal("the cluster's actors keep dying: {cause}", cause=cause) from error

    def close(self) -> None:
        self._ray.shutdown()
