"""Five minutes of self-play from random weights, and then GNU Go. Training needs an idle machine.

python -m benchmarks.learning train RUN [--from-sgf DIR]
python -m benchmarks.learning gnugo RUN      the final model, and the first snapshot to pass 50%
python -m benchmarks.learning duel RUN OTHER  their snapshots of the same age, against each other
"""

import subprocess
import sys
from contextlib import closing
from pathlib import Path

from ai.engine.model import load_model
from ai.engine.player import EnginePlayer, Player
from benchmarks.command_line import KOSUMI
from benchmarks.go_strength import GNU_GO, GNU_GO_OPTIONS
from game.go.rules import RULES
from game.position import Position
from training.arena.gtp_player import GtpPlayer
from training.arena.match import Match
from training.arena.score import Score
from training.selfplay.folder import RunFolder

VISITS, GAMES, SNAPSHOT_GAMES = 400, 100, 20
DUEL_VISITS, DUEL_GAMES = 32, 60
EARLIEST = 45  # seconds


def train(run: str, *options: str) -> None:
    command = ["train", "go", "--sizes", "9", "--minutes", "5", "--out", run, *options]
    subprocess.run([*KOSUMI, *command], check=True)


def player(model: Path, visits: int) -> Player:
    return EnginePlayer(load_model("go", model), visits=visits, capture_dead=True)


def play(title: str, a: Player, b: Player, games: int) -> Score:
    score = Match(Position.start(RULES), a, b, openings=True).play(games)
    print(f"{title}: {score}", flush=True)
    return score


def snapshots(run: str) -> dict[int, Path]:
    return {age: it for age, it in RunFolder(Path(run)).snapshots().items() if age >= EARLIEST}


def gnugo(run: str) -> None:
    with closing(GtpPlayer(f"{GNU_GO} {GNU_GO_OPTIONS} --capture-all-dead")) as peer:
        play("At the end", player(Path(run), VISITS), peer, GAMES)
        for age, snapshot in snapshots(run).items():
            score = play(f"After {age} s", player(snapshot, VISITS), peer, SNAPSHOT_GAMES)
            if score.wins > score.losses:
                break


def duel(run: str, other: str) -> None:
    theirs = snapshots(other)
    for age, snapshot in snapshots(run).items():
        their_age = min(theirs, key=lambda it: abs(it - age))
        players = player(snapshot, DUEL_VISITS), player(theirs[their_age], DUEL_VISITS)
        play(f"After {age} s against {their_age} s", *players, DUEL_GAMES)


if __name__ == "__main__":
    {"train": train, "gnugo": gnugo, "duel": duel}[sys.argv[1]](*sys.argv[2:])
