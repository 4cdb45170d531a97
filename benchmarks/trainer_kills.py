"""Kills `train` and resumes it: `python -m benchmarks.trainer_kills [KILLS]`, on Linux.

Every other kill waits for a file to be half written. The rest come at a random moment.
"""

import random
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from ai.engine.model import load_model
from benchmarks.window_kills import descendants, living_parents
from game.tictactoe import RULES
from training.selfplay.folder import RunFolder
from training.selfplay.history import read_history

COMMAND = [sys.executable, "main.py", "train", RULES.name, "--json", "--actors", "1"]
PATIENCE = 60  # seconds for the actors to go


def saved_games(folder: RunFolder) -> int:
    """Reads every file in the folder, and raises if one is damaged."""
    for snapshot in folder.snapshots().values():
        load_model(RULES.name, snapshot)
    list(folder.positions(RULES))
    return read_history(folder).tally.games


def kill_once(folder: RunFolder, in_a_write: bool) -> int:
    """Returns how many processes outlived it."""
    command = [*COMMAND, "--out", str(folder.path), "--minutes", "10"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as trainer:
        assert trainer.stdout and trainer.stdout.readline(), "the run did not resume"
        time.sleep(random.uniform(0, 4))
        started, saved = descendants(trainer.pid), saved_games(folder)
        if in_a_write:
            trainer.terminate()  # it saves everything on its way out
            for _ in range(random.randint(1, 3)):
                while trainer.poll() is None and not any(folder.path.rglob(".*.partial")):
                    time.sleep(0.0002)
                time.sleep(0.001)
        trainer.kill()
    deadline = time.monotonic() + PATIENCE
    while (left := started & living_parents().keys()) and time.monotonic() < deadline:
        time.sleep(0.05)
    assert saved_games(folder) >= saved, "a save was lost"
    return len(left)


def main(kills: int = 10) -> None:
    with TemporaryDirectory() as scratch:
        folder, orphans, midway = RunFolder(Path(scratch)), 0, 0
        for kill in range(kills):
            orphans += kill_once(folder, in_a_write=kill % 2 == 0)
            midway += any(folder.path.rglob(".*.partial"))
        before = saved_games(folder)
        last = [*COMMAND, "--out", scratch, "--minutes", "0.1"]
        subprocess.run(last, check=True, stdout=subprocess.DEVNULL)
        print(f"{kills} kills, {midway} in the middle of a write: no save lost, {orphans} orphans")
        print(f"The run went on from {before:,} games to {saved_games(folder):,}")
    sys.exit(orphans > 0)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
