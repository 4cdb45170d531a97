"""People's games as training samples, to learn from before self-play."""

from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from game import sgf
from game.position import Position
from game.record import GameRecord
from game.refusal import Refusal
from game.rules import Rules
from training.selfplay.recipe import LARGEST_WINDOW
from training.selfplay.samples import FULL_BYTE, game_samples, longest_game


@dataclass
class HumanGames:
    games: list[np.ndarray] = field(default_factory=list)  # the samples of each
    skipped: list[str] = field(default_factory=list)  # a line for each, with the cause
    positions: int = 0


def _samples(record: GameRecord, rules: Rules, sizes: list[int]) -> np.ndarray:
    if record.rules is not rules or record.setup.size not in sizes:
        raise Refusal("it is not on a board that this run trains on")
    start, end = Position.start(rules, record.setup), record.end.position
    line = end.history()[:-1][: longest_game(start.pass_move)]
    if not line or record.winner is None:
        raise Refusal("it has no moves or no result")
    moves, plies = np.array(end.moves()[: len(line)]), np.arange(len(line))
    sides = start.to_play * (-1) ** plies
    in_turn = np.array_equal(sides, [position.to_play for position in line])
    if not (in_turn and np.array_equal(line[0].stones, start.stones)):
        raise Refusal("it has set-up stones, or moves out of turn")
    samples = game_samples(rules, record.setup, moves, plies)
    samples["policy"][plies, moves] = FULL_BYTE
    samples["win"] = record.winner * sides
    return samples


def read_human_games(folder: Path, rules: Rules, sizes: list[int]) -> HumanGames:
    if not folder.is_dir():
        raise Refusal("{path} is not a folder", path=folder)
    found = HumanGames()
    for path in sorted(it for it in folder.rglob("*") if it.suffix.lower() == ".sgf"):
        try:
            records = sgf.read_file(path)
        except Refusal as refusal:
            found.skipped.append(str(refusal))
            continue
        for record in records:
            try:
                if isinstance(record, sgf.Unreadable):
                    raise record.refusal
                if found.positions >= LARGEST_WINDOW:
                    raise Refusal("a million positions have been read already")
                found.games.append(_samples(record, rules, sizes))
                found.positions += len(found.games[-1])
            except Refusal as refusal:
                found.skipped.append(f"{path}: {refusal}")
    return found
