import pytest

from game.go.editing import with_stones
from game.go.planes import IN_LADDER, STARTS_LADDER
from game.rules import EMPTY, FIRST, SECOND
from tests.game.diagrams import after, board, cells_in_plane, marked

# Black a drives the white stone up and to the right, through b. Black c lets it out.
LADDER = """
    . . . . . . . . .
    . . . . . . . . .
    . . . . . . b . .
    . . . . . . . . .
    . . . . . . . . .
    . . a . . . . . .
    . X O c . . . . .
    . . X X . . . . .
    . . . . . . . . .
"""


def with_stone(position, name, side):
    return with_stones(position, {position.parse_move(name): side})


def caught(position, name):
    return position.parse_move(name) in cells_in_plane(position, IN_LADDER)


def test_only_one_of_the_two_ataris_starts_the_ladder():
    assert cells_in_plane(board(LADDER), STARTS_LADDER) == marked(LADDER, "a")


@pytest.mark.parametrize(
    ("name", "side", "is_dead"), [("G7", SECOND, False), ("G7", FIRST, True), ("B8", SECOND, True)]
)
def test_a_stone_breaks_the_ladder_if_it_is_a_friend_on_its_path(name, side, is_dead):
    assert caught(after(with_stone(board(LADDER), name, side), "C4"), "C3") == is_dead


def test_capturing_a_chaser_is_a_way_out():
    position = board("""
        . . . . .
        . . . . .
        . . . . .
        . O X X .
        . X O . .
    """)
    assert not caught(position, "C1")
    assert caught(with_stone(position, "B2", EMPTY), "C1")
