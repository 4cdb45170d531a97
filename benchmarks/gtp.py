"""How long the GTP engine takes to answer a client: `python -m benchmarks.gtp`."""

import shlex
import time
from contextlib import chdir, closing
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from benchmarks.command_line import KOSUMI, write_records
from benchmarks.scaling import game_text
from training.arena.gtp_process import GtpProcess

START = ["name", "genmove b"]
SESSION = [
    *START,
    "boardsize 5",
    "genmove b",
    "final_score",
    "boardsize 9",
    "fixed_handicap 4",
    "genmove w",
    "play b e5",
    "undo",
    "showboard",
    "loadsgf small.sgf",
    "genmove b",
    "final_score",
    "final_status_list seki",
    "loadsgf long.sgf",
    "undo",
    "genmove b",
    "final_score",
    "time_settings 0 0.1 1",
    "genmove w",
]


def time_session(title: str, options: str, commands: list[str]) -> None:
    """The first answer's time includes the start."""
    print(f"gtp {options}, {title}")
    began = time.perf_counter()
    with closing(GtpProcess(f"{shlex.join(KOSUMI)} gtp {options}", 120)) as engine:
        for command in commands:
            engine.ask(command)
            print(f"{time.perf_counter() - began:9.3f}  {command}", flush=True)
            began = time.perf_counter()


def main() -> None:
    with TemporaryDirectory() as folder, chdir(folder):
        write_records(Path(folder))
        Path("long.sgf").write_bytes(game_text(9, 600))
        with patch.dict("os.environ", XDG_CACHE_HOME=folder):
            time_session("cold", "--visits 400", START)
            time_session("warm", "--visits 400", SESSION)
            time_session("warm", "--visits 40000", START)


if __name__ == "__main__":
    main()
