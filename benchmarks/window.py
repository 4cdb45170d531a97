"""How quickly the window starts and answers: `python -m benchmarks.window`. It needs a display.

Each figure comes from a fresh process that runs the real command line, with a script acting
between its frames. The cold start empties the compiler's cache through XDG_CACHE_HOME, on Linux.
"""

import json
import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import Any

RUNS = 5
Figures = dict[str, float]
Script = Iterator[None]  # each yield lets the window take a step


def since_launch() -> float:
    return time.time() - float(os.environ["LAUNCHED"])


def press(key: str, ctrl: bool = False) -> None:
    import pygame

    code, mod = pygame.key.key_code(key), pygame.KMOD_CTRL * ctrl
    pygame.event.post(pygame.Event(pygame.KEYDOWN, key=code, mod=mod, unicode=""))


def until(condition: Callable[[], object]) -> Script:
    while not condition():
        yield


def frames_until(app: Any, condition: Callable[[], object], name: str, figures: Figures) -> Script:
    """Keeps the pointer moving, since a window that nothing happens to draws nothing."""
    import pygame

    times, cpu = [time.perf_counter()], time.thread_time()
    while not condition():
        width, height = app.window.size
        point = width * (0.1 + len(times) % 40 / 100), height / 2
        pygame.event.post(pygame.Event(pygame.MOUSEMOTION, pos=point))
        yield
        times.append(time.perf_counter())
    figures[f"frames a second {name}"] = (len(times) - 1) / (times[-1] - times[0])
    figures[f"CPU for a frame {name}, ms"] = 1000 * (time.thread_time() - cpu) / len(times)
    figures[f"longest frame {name}, s"] = max(after - before for before, after in pairwise(times))


def home(app: Any, figures: Figures) -> Script:
    figures["home on screen, s"] = since_launch()
    assert app.frames
    yield


def first_move(app: Any, figures: Figures) -> Script:
    yield from until(lambda: len(app.stack) > 1)
    figures["progress on screen, s"] = since_launch()
    yield from until(lambda: app.top.ready and app.top.game.position.move_number)
    figures["first engine move, s"] = since_launch()
    figures["CPU until then, s"] = time.process_time()


def thinking(app: Any, figures: Figures) -> Script:
    def timed(name: str, condition: Callable[[], object]) -> Script:
        start = time.perf_counter()
        yield from until(condition)
        figures[f"{name}, s"] = time.perf_counter() - start

    def move_and_wait(seconds: float, name: str) -> Script:
        screen.click(screen.game.position.sensible_moves()[30])
        due = time.perf_counter() + seconds
        yield from frames_until(app, lambda: time.perf_counter() > due, name, figures)
        assert screen.game.awaits_engine

    app.change_settings(thinking_seconds=10)
    yield from until(lambda: len(app.stack) > 1 and app.top.ready)
    screen = app.top
    press("space")
    yield from frames_until(app, lambda: screen.analysing and not screen.busy, "analysing", figures)
    yield from move_and_wait(9.5, "thinking")
    press("z", ctrl=True)
    yield from timed("undo", lambda: screen.game.awaits_person)
    yield from move_and_wait(0.5, "after undo")
    press("escape")
    yield from timed("back", lambda: app.top is not screen)
    app.open("play", resume=True)
    yield from until(lambda: len(app.stack) > 1 and app.top.ready)
    assert app.top.game.awaits_engine


def whole_game(app: Any, figures: Figures) -> Script:
    """Enter has the engine make the person's moves too."""
    yield from until(lambda: len(app.stack) > 1 and app.top.ready)
    game = app.top.game
    press("space")
    while game.awaits_person:
        number = game.position.move_number
        press("return")
        yield from until(lambda: game.position.move_number > number and not game.awaits_engine)  # noqa: B023
    figures["moves"] = game.position.move_number


SCRIPTS = {
    "whole_game": (whole_game, ["play", "go", "--level", "10"]),
    "home": (home, []),
    "first_move": (first_move, ["play", "go", "--second"]),
    "thinking": (thinking, ["play", "go", "--level", "10"]),
}


def probe(name: str) -> None:
    """Runs in the child process."""
    from ui.cli import main
    from ui.window.app import App

    script, sys.argv[1:] = SCRIPTS[name]
    figures: Figures = {}
    step, shut_down = App.step, App.shut_down

    def scripted(app: App) -> None:
        step(app)
        for _ in script(app, figures):
            step(app)
        figures["quit asked"] = time.time()
        app.quit()

    def reporting(app: App) -> bool:
        ended = shut_down(app)
        figures["quit, s"] = time.time() - figures.pop("quit asked")
        figures["peak memory, MB"] = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
        assert "torch" not in sys.modules
        print(json.dumps(figures), flush=True)
        return ended

    App.step, App.shut_down = scripted, reporting
    main()


def launch(name: str, cold: bool = False) -> Figures:
    with tempfile.TemporaryDirectory() as folder:
        settings = {"KOSUMI_HOME": folder, "LAUNCHED": str(time.time())}
        settings |= {"XDG_CACHE_HOME": folder} if cold else {}
        command = [sys.executable, "-m", "benchmarks.window", name]
        return json.loads(subprocess.check_output(command, env=os.environ | settings, timeout=300))


def report(title: str, runs: list[Figures]) -> None:
    print(f"{title} (median of {len(runs)})")
    for name in runs[0]:
        print(f"  {name:<36}{statistics.median(run[name] for run in runs):9.3f}")


def main() -> None:
    report("Home", [launch("home") for _ in range(RUNS)])
    report("First ever start", [launch("first_move", cold=True)])
    launch("first_move")
    report("Later starts", [launch("first_move") for _ in range(RUNS)])
    report("Level 10 at 10 s a move, with analysis", [launch("thinking")])
    report("A whole game at level 10, 1 s a move, with analysis", [launch("whole_game")])


if __name__ == "__main__":
    probe(sys.argv[1]) if sys.argv[1:] else main()
