import pytest

from game.go.scoring import chain_at
from game.go.seki import holds_a_plain_seki
from tests.game.diagrams import board, marked

THREE_IN_A_ROW = """
    . X X X . o X
    o o o o o o X
    X X X X X X X
    . . . . . . .
    . . . . . . .
    . . . . . . .
    . . . . . . .
"""
ONE_EYE_EACH = """
    . X . o . o X
    X X o o o o X
    O O X X X X X
    O O X . . . .
    . O O . . . .
    . . . . . . .
    . . . . . . .
"""
BECOMES_A_DEAD_THREE = """
    . X X . o X .
    o o o o o X .
    X X X X X X .
    . . . . . . .
    . . . . . . .
    . . . . . . .
    . . . . . . .
"""
BECOMES_A_BULKY_FIVE = """
    X X . o X . .
    X X o o X . .
    . o o X X . .
    o o X X . . .
    X X X . . . .
    . . . . . . .
    . . . . . . .
"""
BECOMES_A_SQUARE = """
    X X . o X . .
    X . o o X . .
    o o o X X . .
    X X X X . . .
    . . . . . . .
    . . . . . . .
    . . . . . . .
"""
OPEN_TO_ATTACK = """
    . . X . o o .
    . . X X o o X
    . . . X X X X
    . . . . . . .
    . . . . . . .
    . . . . . . .
    . . . . . . .
"""


@pytest.mark.parametrize(
    ("diagram", "is_seki"),
    [
        (THREE_IN_A_ROW, True),
        (ONE_EYE_EACH, True),
        (BECOMES_A_DEAD_THREE, False),
        (BECOMES_A_BULKY_FIVE, False),
        (BECOMES_A_SQUARE, False),
        (OPEN_TO_ATTACK, False),
    ],
)
def test_whether_the_small_stones_hold_a_seki(diagram, is_seki):
    position, stones = board(diagram), marked(diagram, "o")
    chain = chain_at(position, min(stones))
    assert chain.stones == stones
    assert holds_a_plain_seki(position, chain, stones) is is_seki
