"""Tic-tac-toe against every possible line of play: the shipped network, and one trained afresh."""

import subprocess
import sys
import tempfile
from pathlib import Path

from ai.engine.model import load_model
from ai.engine.player import EnginePlayer
from game.position import Position
from game.rules import FIRST, SECOND
from game.tictactoe import RULES
from training.arena.every_line import play_every_line


def report(title: str, player: EnginePlayer) -> None:
    for side in (FIRST, SECOND):
        start = Position.start(RULES)
        lines = play_every_line(start, side, player)
        print(
            f"{title}, as {start.side_name(side)}: {lines['games']} games, "
            f"{lines['lost']} lost, {lines['missed']} forced wins missed"
        )


def main() -> None:
    report("Shipped, top level", EnginePlayer(load_model(RULES.name), seconds=0.05))
    with tempfile.TemporaryDirectory() as folder:
        command = ["main.py", "train", RULES.name, "--minutes", "1", "--out", folder]
        subprocess.run([sys.executable, *command], check=True)
        report(
            "One minute, no search", EnginePlayer(load_model(RULES.name, Path(folder)), visits=1)
        )


if __name__ == "__main__":
    main()
