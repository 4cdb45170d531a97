"""How long each command takes, from launch to its first output and to its end.

`python -m benchmarks.command_line`. A cold run has an empty cache folder, on Linux.
"""

import os
import shlex
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

from benchmarks.review import amateur_game
from benchmarks.scaling import game_text
from game import sgf

KOSUMI = [sys.executable, str(Path(__file__).parents[1] / "main.py")]
COLD = (
    "review small.sgf --json",
    "match tictactoe kosumi:level=9 perfect --games 2 --json",
    "train go --minutes 0.5 --out OUT --json",
    "demo dqn --headless --json",
)
WARM = (
    "--help",
    "train --help",
    "match go kosumi nobody",
    "review missing.sgf",
    *COLD,
    "review small.sgf --out OUT --json",
    "review small.sgf --visits 4000 --json",
    "review ten.sgf --json",
    "review large.sgf --json",
    "match go kosumi:level=8 kosumi:level=6 --games 2 --json",
    "match go kosumi:level=8 kosumi:level=6 --games 20 --json",
    "match go uct random --games 2 --json",
    "train tictactoe --minutes 0.1 --out OUT --json",
    "demo q-learning --headless --json",
    "demo ddpg --headless --out OUT --json",
    "experiment replay --seeds 1 --out OUT --json",
)


def write_records(folder: Path) -> None:
    """60 moves on 9×9, ten such games, and 400 moves on 19×19."""
    games = [amateur_game(seed) for seed in range(100, 110)]
    (folder / "small.sgf").write_bytes(sgf.serialise(games[0]))
    (folder / "ten.sgf").write_bytes(sgf.serialise(*games))
    (folder / "large.sgf").write_bytes(game_text(19, 400))


def time_command(line: str, folder: str, cold: bool) -> None:
    words = [mkdtemp(dir=folder) if it == "OUT" else it for it in shlex.split(line)]
    settings = {"XDG_CACHE_HOME": mkdtemp(dir=folder)} if cold else {}
    began = time.perf_counter()
    with subprocess.Popen(
        [*KOSUMI, *words],
        cwd=folder,
        env=os.environ | settings,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    ) as process:
        assert process.stdout
        process.stdout.read(1)
        first = time.perf_counter() - began
        process.stdout.read()
    end, start = time.perf_counter() - began, "cold" if cold else "warm"
    print(f"{first:7.2f}{end:7.2f}{process.returncode:5}  {start}  {line}", flush=True)


def main() -> None:
    with TemporaryDirectory() as folder:
        write_records(Path(folder))
        print("  first    end exit")
        for lines in (WARM, COLD):
            for line in lines:
                time_command(line, folder, cold=lines is COLD)


if __name__ == "__main__":
    main()
