"""The review screen while it analyses: `python -m benchmarks.review_window [MINUTES]`.

It needs a display. For the minutes given, the analysis is moved on whenever it comes to rest.
"""

import os
import resource
import sys
import tempfile
import time
from statistics import median

from benchmarks.review import amateur_game
from benchmarks.window import press
from game import sgf
from ui.window.app import App
from ui.window.screens.review import Review, open_review


def step_once(app: App, screen: Review, key: str) -> float:
    """Seconds from a key to the frame that shows its position."""
    index, frames, started = screen.study.index, app.frames, time.perf_counter()
    press(key)
    app.step(patience=0)
    assert (abs(screen.study.index - index), app.frames) == (1, frames + 1)
    return time.perf_counter() - started


def measure(app: App, minutes: float) -> None:
    screen = open_review(app, sgf.serialise(amateur_game(seed=0)).decode())
    assert isinstance(screen, Review)
    app.push(screen)
    while not screen.ready:
        app.step()
    started, frames = time.perf_counter(), app.frames
    while screen.findings.share_done(screen.game_positions) < 1:
        app.step()
    seconds = time.perf_counter() - started
    print(f"Graph complete in {seconds:.2f} s, over {app.frames - frames} frames")

    waits = []
    for key in ["right"] * 50 + ["left"] * 50:
        waits.append(step_once(app, screen, key))
        time.sleep(0.03)
    print(
        f"A step is drawn in {1000 * median(waits):.0f} ms; the slowest in {1000 * max(waits):.0f}"
    )

    deadline = time.monotonic() + 60 * minutes
    while time.monotonic() < deadline:
        if not screen.busy:
            screen.go_to((screen.study.index + 1) % len(screen.study.line))
        app.step()
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(f"Peak memory after {minutes:g} minutes of analysis: {megabytes:.0f} MB")


def main() -> None:
    with tempfile.TemporaryDirectory() as os.environ["KOSUMI_HOME"]:
        app = App((1280, 800))
        try:
            measure(app, float(sys.argv[1]) if sys.argv[1:] else 1)
        finally:
            app.shut_down()


if __name__ == "__main__":
    main()
