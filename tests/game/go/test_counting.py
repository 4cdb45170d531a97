import numpy as np

from game import rules as contract
from game.go import scoring
from game.rules import FIRST, SECOND
from tests.game.diagrams import board, marked

# Neither side can fill a or b without being captured.
SEKI = """
    X a O X . . .
    X b O X . . .
    X X O X . . .
    O O X X . . .
    . O O X . . .
    O . O X . . .
    . O O X . . .
"""


def owned_by(position, side):
    owners = np.empty(position.pass_move, np.int8)
    contract.write_owners(position.state, owners)
    return set(np.flatnonzero(owners == side))


def test_area_is_stones_and_territory_less_komi():
    diagram = """
        . . X O .
        . . X O .
        . X X O .
        . X . O .
        . X O O .
    """
    position = board(diagram, komi=2.5)
    count = scoring.count(position)
    assert (count.black, count.white, count.margin, position.margin) == (13, 11, -0.5, -0.5)


def test_dead_stones_count_for_the_other_side():
    diagram = """
        . . X O .
        o . X O x
        o . X O .
        . . X O .
        . . X O .
    """
    position = board(diagram)
    assert scoring.count(position).margin == 6 - 7
    assert scoring.count(position, marked(diagram, "o")).margin == 16 - 5
    assert scoring.count(position, marked(diagram, "ox")).margin == 15 - 10


def test_the_liberties_of_a_seki_count_for_nobody():
    count = scoring.count(board(SEKI))
    assert set(np.flatnonzero(count.owners == 0)) == marked(SEKI, "ab")


def test_a_stone_inside_pass_alive_territory_is_dead_without_agreement():
    diagram = """
        . X o . X
        X X X X X
        . . . . .
        O O O O O
        . . . . .
    """
    assert marked(diagram, "o") <= owned_by(board(diagram), FIRST)


def test_one_eye_is_not_pass_alive():
    diagram = """
        . o . X .
        X X X X .
        . . . . O
        O O O O O
        . . . . .
    """
    assert marked(diagram, "o") <= owned_by(board(diagram), SECOND)


def test_a_false_eye_does_not_make_a_group_pass_alive():
    diagram = """
        o . X . X O .
        X X X X O O .
        O O O O O . .
        . . . . . . .
        . . . . . . .
        . . . . . . .
        . . . . . . .
    """
    assert marked(diagram, "o") <= owned_by(board(diagram), SECOND)


def test_chains_know_their_stones_and_liberties():
    diagram = """
        x x a . .
        b x O . .
        . c . . .
        . . . . .
        . . . . X
    """
    position = board(diagram)
    chain = scoring.chain_at(position, 0)
    assert (chain.stones, chain.liberties) == (marked(diagram, "x"), marked(diagram, "abc"))
    assert len(scoring.chains(position)) == 3


def test_results_read_as_in_sgf():
    assert [scoring.result_text(it) for it in (3.5, -1.0, 0.0)] == ["B+3.5", "W+1", "0"]
