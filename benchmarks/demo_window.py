"""The demos screen's responsiveness and memory: python -m benchmarks.demo_window [WIDTH HEIGHT]

It clicks through every demo in a real window, with the mouse moving so that every frame is drawn.
It reads the worker's peak memory as Linux reports it.
"""

import os
import resource
import sys
import tempfile
import time
from statistics import median

import numpy as np
import pygame

from tests.ui.window.driver import Driver
from training.demos.catalogue import DEMOS
from ui.window.screens.demos.demo_page import DemoPage


def main() -> None:
    size = tuple(map(int, sys.argv[1:])) or (1280, 800)
    sys.setswitchinterval(0.001)  # as the real window does
    window = Driver(size)
    window.app.change_settings(language="en")
    gaps, costs = [], []

    def frame() -> None:
        began, used = time.perf_counter(), time.thread_time()
        pygame.event.post(pygame.Event(pygame.MOUSEMOTION, pos=(0, 0)))
        window.app.step()
        gaps.append(time.perf_counter() - began)
        costs.append(time.thread_time() - used)

    def seconds_to_move(label: str) -> float:
        began = time.perf_counter()
        window.click(label)
        while not (hasattr(window.screen, "page") and _moving(window.screen.page)):
            frame()
        return time.perf_counter() - began

    cold, warm = seconds_to_move("Algorithm demos"), []
    for demo in DEMOS.values():
        warm.append(seconds_to_move(demo.title))
        while not window.screen.page.run.outcome:
            frame()
    worker = window.screen.line.link.process
    window.app.shut_down()
    worker.wait()

    print(f"Home to first moving rollout: {cold:.2f} s")
    print(f"Menu to first moving rollout: median {median(warm):.2f} s, longest {max(warm):.2f} s")
    print(f"Frames a second while training: {len(gaps) / sum(gaps):.1f}")
    print(
        "CPU ms a frame: median {:.1f}, 99% {:.1f}".format(*np.percentile(costs, [50, 99]) * 1000)
    )
    print(f"Worker's peak: {resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024:.0f} MB")


def _moving(page: DemoPage) -> bool:
    frame = page.stage.frame
    return bool(frame and frame.steps)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["KOSUMI_HOME"] = home
        main()
