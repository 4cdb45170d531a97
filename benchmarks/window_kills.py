"""Kills the window and its workers: `python -m benchmarks.window_kills [KILLS]`, on Linux.

Each window is a process of its own, used through its controls, that prints what it has shown as
saved. All of that must be on disk after the kill, and the next window carries on from there.
"""

import json
import os
import random
import signal
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count, cycle, islice
from pathlib import Path

from benchmarks.window_use import AT_WORK, scratch_home
from game import sgf
from tests.ui.window.driver import Driver
from training.selfplay.folder import RunFolder
from training.selfplay.history import read_history
from ui.folders import data_folder
from ui.live_game import Phase
from ui.runs import saved_runs
from ui.saved_games import library, unfinished
from ui.settings import load_settings, store_settings

DEEDS = "move", "record", "setting"


def say(*message: object) -> None:
    print(json.dumps(message), flush=True)


# In the window's process


def play(window: Driver) -> None:
    assert len(window.app.stack) == 1 and not window.sees("could not be read"), window.texts
    screen = window.open("play", resume=bool(unfinished("go")))
    window.wait_until(lambda: screen.ready and not screen.busy)
    for number in count(int(window.app.settings.gtp_command or 0) + 1):
        if screen.game.phase is Phase.COUNTING:
            window.click("Accept the count")
        if screen.game.phase is Phase.OVER:
            window.click("Rematch")
            window.settle()
        say("begins", "move")
        row, column = divmod(random.choice(screen.position.sensible_moves()), 9)
        if row < 9:
            window.click("board", (column + 0.5) / 9, (row + 0.5) / 9)
        else:
            window.press("P")
        say("move", screen.position.moves())
        window.settle()
        moves = screen.position.moves()
        say("move", moves)
        save_record(window, data_folder() / f"{moves[0]}-{moves[1]}.sgf", moves)
        say("begins", "setting")
        window.app.change_settings(gtp_command=str(number))
        say("setting", number)


def save_record(window: Driver, path: Path, moves: list[int]) -> None:
    window.press("Ctrl+S")
    window.type(str(path))
    if path.exists():
        window.press("Enter")  # it asks whether to replace it
    say("begins", "record")
    window.press("Enter")
    assert window.sees("Saved as")
    say("record", str(path), moves)


def keep_company(window: Driver, screen: str) -> None:
    say("worker", AT_WORK[screen](window).process.pid)
    window.wait_for("The worker stopped")
    say("told", next(it for it in window.texts if it.startswith("The worker stopped")))
    while True:
        window.app.step()


# In this process


@contextmanager
def window_on(screen: str) -> Iterator[tuple[int, Iterator[list]]]:
    """Its process id, and what it says."""
    command = [sys.executable, "-m", "benchmarks.window_kills", screen]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        try:
            yield process.pid, map(json.loads, process.stdout)
        finally:
            process.kill()


def kill_during(deed: str) -> list[list]:
    """Returns all that the window said."""
    heard, wanted = [], random.randint(1, 4)
    with window_on("play") as (pid, messages):
        while heard.count(["begins", deed]) < wanted:
            heard.append(next(messages))
        time.sleep(random.expovariate(1 / 0.004))
        os.kill(pid, signal.SIGKILL)
        return heard + list(messages)


def lost_among(heard: list[list]) -> list[list]:
    def holds(text: str | bytes, moves: list[int]) -> bool:
        return sgf.parse(text).end.position.moves()[: len(moves)] == moves

    games = [json.loads(it.read_bytes())["sgf"] for it in unfinished("go")]
    games += [it.read_text() for it in library("go")]
    is_kept = {
        "begins": lambda _: True,
        "move": lambda moves: any(holds(it, moves) for it in games),
        "record": lambda path, moves: holds(Path(path).read_text(), moves),
        "setting": lambda number: int(load_settings().gtp_command) >= number,
    }
    return [it for it in heard if not is_kept[it[0]](*it[1:])]


def kill_while_saving(kills: int) -> int:
    saves = lost = 0
    for deed in islice(cycle(DEEDS), kills):
        heard = kill_during(deed)
        saves += sum(it[0] in DEEDS for it in heard)
        lost += len(lost_among(heard))
    midway = len(list(data_folder().rglob("*.partial")))
    print(f"{kills} kills, {midway} in the middle of a write: {lost} of {saves} saves lost")
    return lost


def kill_two_on_one_game() -> int:
    with window_on("play") as (_, first):
        heard = list(islice(first, 10))
        with window_on("play") as (_, second):
            heard += [*islice(second, 60), *islice(first, 60)]
    moves = [it for it in heard if it[0] == "move"]
    lost = len(lost_among(moves))
    print(f"Two windows that continue one game, both killed: {lost} of {len(moves)} moves lost")
    return lost


def living_parents() -> dict[int, int]:
    """By process."""
    parents = {}
    for path in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            state, parent = path.read_text().rpartition(")")[2].split()[:2]
            if state != "Z":
                parents[int(path.parent.name)] = int(parent)
    return parents


def descendants(pid: int) -> set[int]:
    children = {it for it, parent in living_parents().items() if parent == pid}
    return children.union(*map(descendants, children))


def kill_at_work(screen: str, victim: str) -> int:
    with window_on(screen) as (pid, messages):
        _, worker = next(messages)
        started, killed = descendants(pid), time.monotonic()
        os.kill(pid if victim == "window" else worker, signal.SIGKILL)
        told = "" if victim == "window" else f"; the window says {next(messages)[1]!r}"
        while (left := started & living_parents().keys()) and time.monotonic() < killed + 60:
            time.sleep(0.05)
    seconds = time.monotonic() - killed
    print(
        f"{screen}, {victim} killed: {len(left)} of {len(started)} processes left "
        f"after {seconds:.1f} s{told}"
    )
    return len(left)


def main(kills: int = 20) -> None:
    with scratch_home():
        store_settings(language="en")
        faults = kill_while_saving(kills) + kill_two_on_one_game()
        for screen in AT_WORK:
            faults += sum(kill_at_work(screen, victim) for victim in ("worker", "window"))
        runs = [read_history(RunFolder(it)) for it in saved_runs()]
        print(f"Training runs that open afterwards: {len(runs)} of 2")
        faults += 2 - len(runs)
    sys.exit(faults > 0)


if __name__ == "__main__":
    if sys.argv[-1] == "play":
        play(Driver())
    elif sys.argv[-1] in AT_WORK:
        keep_company(Driver(), sys.argv[-1])
    else:
        main(*map(int, sys.argv[1:]))
