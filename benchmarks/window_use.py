"""Random clicks, keys and resizes on all screens: `python -m benchmarks.window_use [COUNT [SEED]]`.

It needs no display, and reads its memory from Linux. It fails on any exception or freeze. A frame's
time is the drawing thread's CPU time for handling an action and drawing what came of it.
"""

import faulthandler
import os
import resource
import sys
import tempfile
import time
import traceback
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import cycle, islice
from pathlib import Path

import numpy as np

from tests.ui.window.driver import Driver
from tests.ui.window.monkey import use_at_random
from training.link import Link
from ui.window.process import tune_process

VISIT = 250  # actions, before it goes home
FREEZE_SECONDS = 180
# Demos and training keep whole cores busy, so they get a small share.
ROUND = [
    *["play", "review", "new_game", "search_tree", "watch"] * 2,
    *["lesson", "play", "review", "new_game", "new_game", "review"],
    *["home", "settings", "demos", "train"],
]


class TimedDriver(Driver):
    def __init__(self) -> None:
        self.actions: Counter[str] = Counter()
        self.seconds: dict[str, list[float]] = defaultdict(list)
        super().__init__()
        step = self.app.step

        def timed(patience: float) -> None:
            screen, started = type(self.screen).__name__, time.thread_time()
            step(patience)
            self.seconds[screen].append(time.thread_time() - started)

        self.app.step = timed

    def send(self, *events: object) -> None:
        self.actions[type(self.screen).__name__] += 1
        super().send(*events)

    def go_home(self) -> None:
        if len(self.app.stack) > 1:
            self.app.remove(self.app.stack[1])


@contextmanager
def scratch_home() -> Iterator[None]:
    """With no screen or speaker, for this process and those that it starts."""
    os.environ |= {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as os.environ["KOSUMI_HOME"]:
        yield


def start_demo(window: Driver) -> Link:
    screen = window.open("demos")
    window.wait_until(screen.page.results, FREEZE_SECONDS)
    return screen.line.link


def start_training(window: Driver) -> Link:
    screen = window.open("train")
    for label in ("Tic-tac-toe", "Cores", "Start training"):
        window.click(label, across=0.01)
    window.wait_for("Training · ", FREEZE_SECONDS)
    return screen.page.run.link


AT_WORK = {"demos": start_demo, "train": start_training}


def resident_megabytes() -> float:
    return int(Path("/proc/self/statm").read_text().split()[1]) * resource.getpagesize() / 2**20


def use(window: TimedDriver, actions: int, first_seed: int) -> int:
    """Returns the number of visits that ended in an exception."""
    faults = 0
    for visit, screen in enumerate(islice(cycle(ROUND), actions // VISIT), 1):
        faulthandler.dump_traceback_later(FREEZE_SECONDS, exit=True)
        try:
            if screen in AT_WORK and (visit - 1) // len(ROUND) % 4 == 0:
                window.app.change_settings(language="en")
                AT_WORK[screen](window)  # chance alone leaves before a worker has started
            use_at_random(window, screen, first_seed + visit, VISIT)
        except Exception:
            faults += 1
            print(f"On {screen}, with seed {first_seed + visit}:\n{traceback.format_exc()}")
        window.go_home()
        if visit % len(ROUND) == 0:
            print(f"{visit * VISIT:>8,} actions: {resident_megabytes():.0f} MB", flush=True)
    faulthandler.cancel_dump_traceback_later()
    return faults


def report(window: TimedDriver) -> None:
    print(f"{'':<16}{'actions':>8}{'median, ms':>12}{'slowest, ms':>13}")
    for screen, count in window.actions.most_common():
        times = 1000 * np.array(window.seconds[screen])
        print(f"{screen:<16}{count:>8,}{np.median(times):>12.1f}{times.max():>13.0f}")
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(f"{'In all':<16}{window.actions.total():>8,}; peak memory {peak:.0f} MB")


def main(actions: int = 100_000, seed: int = 0) -> None:
    tune_process()
    with scratch_home():
        window = TimedDriver()
        faults = use(window, actions, seed)
        window.app.shut_down()
    report(window)
    print(f"Exceptions: {faults}")
    sys.exit(faults > 0)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
