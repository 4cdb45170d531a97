"""Telling when a move was costly."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ai.engine.analysis import Analysis
from game.position import Position
from ui.engines import perfect_outcomes

COSTLY_POINTS = 3.0
COSTLY_WIN_RATE = 0.08
RUINOUS_POINTS = 8.0  # worth a word even when the game is already decided


class Mistake(NamedTuple):
    position: Position  # after the move
    better: int
    points: float | None  # None in a solved game, where the move threw away a win or a draw
    punishment: Sequence[int]  # how the opponent is expected to go on


def mistake_at(position: Position, analyses: Mapping[Position, Analysis]) -> Mistake | None:
    """The fault in the move that led here, if it had one and both positions have been analysed."""
    before, move = position.previous, position.last_move
    if before not in analyses or position not in analyses or before is None or move is None:
        return None
    earlier, later = analyses[before], analyses[position]
    punishment = later.candidates[0].line if later.candidates else ()
    if outcomes := perfect_outcomes(before):
        best = max(outcomes, key=outcomes.__getitem__)
        return (
            Mistake(position, best, None, punishment) if outcomes[move] < outcomes[best] else None
        )
    if not earlier.candidates or earlier.candidates[0].move == move:
        return None
    points, chances = earlier.lead + later.lead, earlier.win_rate - (1 - later.win_rate)
    if points >= RUINOUS_POINTS or (points >= COSTLY_POINTS and chances >= COSTLY_WIN_RATE):
        return Mistake(position, earlier.candidates[0].move, points, punishment)
    return None
