"""The planes come from bitboards, and are checked here against the board that the rules use."""

import numpy as np
import pytest

from game.go import planes
from game.go.board import is_self_atari, point_of
from game.go.rules import RULES
from game.go.scoring import chains
from game.position import Position
from game.rules import EMPTY, Setup
from tests.game.diagrams import board, cells_in_plane, marked


def random_positions(size):
    random = np.random.default_rng(size)
    for _ in range(3):
        position = Position.start(RULES, Setup(size))
        for _ in range(2 * size * size):
            position = position.play(random.choice(position.legal_moves()))
            yield position


@pytest.mark.parametrize("size", RULES.sizes)
def test_liberties_self_ataris_and_illegal_points(size):
    for position in random_positions(size):
        me, grid = position.to_play, position.state.board
        empty = set(np.flatnonzero(position.stones == EMPTY).tolist())
        expected = {planes.ILLEGAL: empty - set(position.legal_moves())}
        for plane, side in ((planes.MY_SELF_ATARI, me), (planes.THEIR_SELF_ATARI, -me)):
            expected[plane] = {it for it in empty if is_self_atari(grid, point_of(grid, it), side)}
        expected |= {plane: set() for plane in (*range(planes.ILLEGAL), planes.CAPTURES)}
        for chain in chains(position):
            first, liberties = planes.MINE if chain.colour == me else planes.THEIRS, chain.liberties
            expected[first] |= chain.stones
            if len(liberties) <= 3:
                expected[first + len(liberties)] |= chain.stones
            if len(liberties) == 1 and chain.colour != me:
                expected[planes.CAPTURES] |= liberties
        assert {plane: cells_in_plane(position, plane) for plane in expected} == expected


@pytest.mark.parametrize(
    "diagram",
    [
        # Two chains share two eyes, one of which holds a dead stone.
        """
        s x . . .
        x s x . .
        x o x . .
        x x x . .
        . . . . .
        """,
        # The lone stone has one eye and can be taken, so the rest has only one too.
        """
        . X . X .
        X X O X .
        . X . . .
        O X . . .
        . . . . .
        """,
    ],
)
def test_only_what_lives_without_a_move_is_safe(diagram):
    assert cells_in_plane(board(diagram), planes.SAFELY_MINE) == marked(diagram, "sxo")


def test_a_board_too_large_for_the_engine_is_refused():
    with pytest.raises(ValueError, match="9×9"):
        Position.start(RULES, Setup(10)).sensible_moves()
