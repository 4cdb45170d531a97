"""The library and a review at ten times the size: `python -m benchmarks.window_scaling`, on Linux.

Prints the CPU time of the whole process, its slowest frame, and the memory that was added.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from random import Random
from unittest.mock import patch

from benchmarks.scaling import game_text
from benchmarks.window_use import TimedDriver, resident_megabytes, scratch_home
from game import sgf
from ui.engines import prepare
from ui.saved_games import library_folder
from ui.window.process import tune_process

VISITS = 8  # so that the search does not hide the window's own work


@contextmanager
def measured(window: TimedDriver, name: str) -> Iterator[None]:
    window.seconds.clear()
    started, megabytes = time.process_time(), resident_megabytes()
    yield
    seconds, slowest = time.process_time() - started, max(map(max, window.seconds.values()))
    added = resident_megabytes() - megabytes
    print(f"{name:<44}{seconds:6.2f} s{1000 * slowest:6.0f} ms{added:+6.0f} MB")
    window.go_home()


def browse(window: TimedDriver, games: int) -> None:
    text, folder = game_text(9, 60), library_folder("go")
    folder.mkdir(parents=True, exist_ok=True)
    for number in range(games):
        (folder / f"{number:06}.sgf").write_bytes(text)
    with measured(window, f"a library of {games:,} games"):
        window.open("review")
        window.wait_for("60 moves")
        window.hover(window.app.canvas.box.centre)
        for _ in range(4):
            window.wheel(games // 40)
            window.settle()


def review(window: TimedDriver, size: int, moves: int) -> None:
    record, chance = sgf.parse(game_text(size, moves)), Random(0)
    for node in record.main_line()[:-1]:
        node.play(chance.choice(node.position.legal_moves())).comment = "A variation"
    text = sgf.serialise(record).decode()
    with measured(window, f"{size}×{size}: {moves:,} moves, each with a variation"):
        screen = window.open("review", source=text)
        screen.analysing = False
        window.wait_until(lambda: screen.ready and not screen.busy)
        for key in ("End", "←", "↓", "B", "M", "Home", "P", "Ctrl+Z", "Ctrl+C"):
            window.press(key)


def main() -> None:
    tune_process()
    with scratch_home(), patch("ui.review.findings.REVIEW_VISITS", VISITS):
        window = TimedDriver()
        window.app.change_settings(language="en")
        prepare("go")
        for games in (200, 2000):
            browse(window, games)
        for size, moves in ((9, 60), (9, 600), (19, 300), (19, 3000)):
            review(window, size, moves)
        window.app.shut_down()


if __name__ == "__main__":
    main()
