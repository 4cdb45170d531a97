"""Pausing, slowing and stopping a training thread from another thread."""

import time
from threading import Condition

from training.demos.progress import Progress

LEAST_WORK = 0.003  # seconds: a planner's sweep is too quick to see, even a hundred times slower


class Stopped(Exception):
    """Unwinds a thread whose work is no longer wanted."""


class Pace:
    def __init__(self, serial: int) -> None:
        self.serial = serial  # which of the window's requests this work is for
        self.paused = self._stopped = False
        self._slowdown = 1.0
        self._seconds = 0.0
        self._changed = Condition()

    def change(self, paused: bool, slowdown: float) -> None:
        with self._changed:
            self.paused, self._slowdown = paused, slowdown
            self._changed.notify_all()

    def stop(self) -> None:
        with self._changed:
            self._stopped = True
            self._changed.notify_all()

    def wait(self, progress: Progress | None = None) -> None:
        """Rests for as long as it is paused, and in proportion to the training just done."""
        began, worked = time.monotonic(), 0.0
        if progress:
            worked = max(progress.seconds - self._seconds, LEAST_WORK)
            self._seconds = progress.seconds
        with self._changed:
            while not self._stopped:
                rest = began + worked * (self._slowdown - 1) - time.monotonic()
                if rest <= 0 and not self.paused:
                    return
                self._changed.wait(None if self.paused else rest)
        raise Stopped
