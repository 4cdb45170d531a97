"""Exact values by minimax, for games small enough to solve on the spot."""

import numpy as np

from game.position import Position
from game.refusal import Refusal
from game.rules import Rules, position_key

MOST_CELLS = 9
_values: dict[tuple[Rules, int], int] = {}


def is_solvable(rules: Rules) -> bool:
    return rules.cells(max(rules.sizes)) <= MOST_CELLS


def exact_value(position: Position) -> int:
    """1, 0 or -1: whether the player to move wins, draws or loses under perfect play."""
    key = position.rules, int(position_key(position.state))
    if key not in _values:
        if position.is_over:
            _values[key] = int(np.sign(position.margin)) * position.to_play
        else:
            _values[key] = max(move_values(position).values())
    return _values[key]


def move_values(position: Position) -> dict[int, int]:
    """The same for each legal move."""
    if not is_solvable(position.rules):
        raise Refusal("{game} is too large for perfect play", game=position.rules.name)
    return {move: -exact_value(position.play_unchecked(move)) for move in position.legal_moves()}


def perfect_moves(position: Position) -> list[int]:
    values = move_values(position)
    return [move for move, value in values.items() if value == max(values.values())]
