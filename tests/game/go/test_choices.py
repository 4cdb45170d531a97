from game.go.rules import RULES
from game.position import Position
from game.rules import FIRST, SECOND
from tests.game.diagrams import after, board, marked


def sensible(position):
    return set(position.sensible_moves())


def test_no_pass_at_the_start_unless_the_opponent_has_passed():
    start = Position.start(RULES)
    assert sensible(start) == set(range(81))
    assert start.pass_move in sensible(after(start, "pass"))


def test_a_true_eye_is_never_filled_and_a_false_one_may_be():
    diagram = """
        t X . . . . .
        X X . . . . .
        . . . . . . .
        . . . . . . .
        . . . . . . .
        . . . X O . .
        . . X f X . .
    """
    moves = sensible(board(diagram))
    assert not marked(diagram, "t") & moves
    assert marked(diagram, "f") <= moves


def test_neither_side_plays_in_settled_territory():
    diagram = """
        s s X s s
        X X X X X
        a a a a a
        a a O a a
        a a a a a
    """
    for side in (FIRST, SECOND):
        assert sensible(board(diagram, side)) - {25} == marked(diagram, "a")


def test_in_seki_the_pass_is_a_choice():
    diagram = """
        X a O X .
        X b O X X
        X X O X .
        O O X X X
        . O O O O
    """
    for side in (FIRST, SECOND):
        assert 25 in sensible(board(diagram, side))
