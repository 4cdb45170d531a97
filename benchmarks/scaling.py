"""Each job at its usual size and at ten times that: python -m benchmarks.scaling [WORD].

Prints how the processor time and the peak of allocated memory grow; 10 is as fast as the job.
"""

import gc
import io
import sys
import time
import tracemalloc
from collections.abc import Callable
from contextlib import chdir, redirect_stdout
from itertools import pairwise
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory, mkdtemp

from ai.engine.model import load_model
from ai.engine.player import EnginePlayer
from game import sgf
from game.go.rules import RULES
from game.position import Position
from game.record import GameRecord
from game.rules import Setup
from ui.cli import build_app
from ui.gtp.server import Server

Job = Callable[[], object]
TIMINGS = 2  # of which the best counts


def random_game(size: int, moves: int) -> Position:
    """It fills its own eyes too, and so goes on for as long as it is asked to."""
    chance, position = Random(0), Position.start(RULES, Setup(size, 7))
    for _ in range(moves):
        tried = [*chance.sample(range(size * size), size * size), position.pass_move]
        position = position.play(next(it for it in tried if not position.objection(it)))
    return position


def game_text(size: int, moves: int) -> bytes:
    return sgf.serialise(GameRecord.leading_to(random_game(size, moves)))


def read_and_write(text: bytes) -> Job:
    def job() -> None:
        games = sgf.parse_collection(text)
        assert all(isinstance(it, GameRecord) and it.end.position for it in games)
        sgf.serialise(*games)

    return job


def command(line: str, *more: str) -> Job:
    """OUT is a new folder each time."""
    return lambda: build_app()(
        [*(mkdtemp(dir=".") if it == "OUT" else it for it in line.split()), *more],
        standalone_mode=False,
    )


def review(text: bytes, options: str, files: int = 1) -> Job:
    paths = [Path(f"game-{number}.sgf") for number in range(files)]
    for path in paths:
        path.write_bytes(text)
    return command(f"review {options}", *map(str, paths))


def gtp_session(moves: int, after_each: str, at_the_end: str = "") -> Job:
    end, player = random_game(9, moves), EnginePlayer(load_model("go"), visits=2, seed=0)
    lines = []
    for number, move in enumerate(end.moves()):
        lines += [f"play {'bw'[number % 2]} {end.move_name(move)}", after_each]
    return lambda: Server(player).serve(lines + [at_the_end] * moves, len)


# Each one's usual size, and how to make the job for a size.
JOBS: dict[str, tuple[int, Callable[[int], Job]]] = {
    "record: moves": (300, lambda n: read_and_write(game_text(19, n))),
    "record: variations side by side": (
        500,
        lambda n: read_and_write(b"(;SZ[9]%b)" % (b"(;B[aa]C[a comment];W[bb])" * n)),
    ),
    "record: variations within variations": (
        500,
        lambda n: read_and_write(b"(;SZ[9]%b)" % (b"(;B[aa])(;B[]" * n + b")" * n)),
    ),
    "record: games in a file": (20, lambda n: read_and_write(game_text(9, 60) * n)),
    "review: moves": (60, lambda n: review(game_text(9, n), "--visits 8 --moves --out OUT")),
    "review: visits": (400, lambda n: review(game_text(9, 4), f"--visits {n}")),
    "review: files": (5, lambda n: review(game_text(9, 10), "--visits 8", n)),
    "review: files written": (100, lambda n: review(game_text(19, 4), "--out OUT", n)),
    "gtp: moves played and undone": (500, lambda n: gtp_session(n, "showboard", "undo")),
    "gtp: moves thought about": (100, lambda n: gtp_session(n, "reg_genmove b")),
    "match: games written": (
        100,
        lambda n: command(f"match tictactoe random random --seed 0 --games {n} --out OUT"),
    ),
}


def measure(job: Job) -> tuple[float, float]:
    """Seconds and megabytes, from separate runs since tracing the memory takes time."""
    gc.collect()
    gc.freeze()  # or only the larger job would pay for a sweep of the libraries' own objects
    marks = [time.process_time()]
    with redirect_stdout(io.StringIO()):
        for _ in range(TIMINGS):
            job()
            marks.append(time.process_time())
        tracemalloc.start()
        job()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return min(end - start for start, end in pairwise(marks)), peak / 1e6


def main() -> None:
    wanted = "".join(sys.argv[1:])
    print(f"{'':38}{'size':>6}{'seconds':>16}{'ratio':>7}{'MB':>16}{'ratio':>7}")
    with TemporaryDirectory() as folder, chdir(folder):
        for name, (size, make) in JOBS.items():
            if wanted in name:
                (short, small), (long, large) = measure(make(size)), measure(make(10 * size))
                times = f"{short:8.3f}{long:8.3f}{long / short:7.1f}"
                print(f"{name:38}{size:6}{times}{small:8.1f}{large:8.1f}{large / small:7.1f}")


if __name__ == "__main__":
    main()
