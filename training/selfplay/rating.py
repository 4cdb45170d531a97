"""Rating a run's snapshots against each other, by quick games without search."""

import numpy as np

from ai.engine.batch import UPRIGHT, new_batch, write_turned_planes
from ai.engine.evaluator import Evaluator
from ai.engine.model import load_model
from game.position import Position
from game.rules import FIRST, Rules, write_sensible
from training.arena.ratings import Duel
from training.selfplay.folder import RunFolder
from training.selfplay.samples import longest_game

OPENINGS = 32  # each is played with both colours
OPPONENTS = (1, 3)  # how many snapshots back


def _first_players_score(first: Evaluator, second: Evaluator, starts: list[Position]) -> float:
    """Both play their policy's top move. The games advance together, to share batches."""
    rules, size = starts[0].rules, starts[0].setup.size
    batch = new_batch(rules, size, len(starts))
    positions, score = starts, 0.0
    while positions:
        for slot, position in enumerate(positions):
            write_turned_planes(batch, slot, position.state, UPRIGHT)
            write_sensible(position.state, batch.sensible[slot])
        mover = first if positions[0].to_play == FIRST else second
        per_cell, per_board = mover(batch.planes[: len(positions)], rules.shape(size))
        logits = np.column_stack([per_cell[..., 0], per_board[:, 0]])
        moves = np.where(batch.sensible[: len(positions)], logits, -np.inf).argmax(1)
        going_on = []
        for position, move in zip(positions, moves, strict=True):
            after = position.play_unchecked(move)
            if after.is_over or after.move_number >= longest_game(after.pass_move):
                score += (np.sign(after.margin) + 1) / 2
            else:
                going_on.append(after)
        positions = going_on
    return score


def _opening(rules: Rules, size: int, random: np.random.Generator) -> Position:
    position = Position.start(rules, rules.fair_setup(size))
    for _ in range(2):
        position = position.play(random.choice(position.sensible_moves()))
    return position


def rate_latest_snapshot(
    folder: RunFolder, rules: Rules, size: int, random: np.random.Generator
) -> None:
    snapshots = folder.snapshots()
    *earlier, latest = snapshots
    duels = folder.duels()
    new = Evaluator(load_model(rules.name, snapshots[latest]).graph)
    for opponent in (earlier[-back] for back in OPPONENTS if back <= len(earlier)):
        old = Evaluator(load_model(rules.name, snapshots[opponent]).graph)
        starts = [_opening(rules, size, random) for _ in range(OPENINGS)]
        score = (
            _first_players_score(new, old, starts)
            + OPENINGS
            - _first_players_score(old, new, starts)
        )
        duels.append(Duel(latest, opponent, float(score), 2 * OPENINGS))
    folder.save_duels(duels)
