import pytest

from game.go import editing, scoring
from game.go.rules import RULES
from game.position import Position
from game.refusal import Refusal
from game.rules import FIRST, SECOND, Setup
from tests.game.diagrams import after, board, looks_like

KO = """
    . . . . .
    . X O . .
    X O . O .
    . X O . .
    . . . . .
"""
# Black sends two stones, White takes them, and taking one back restores the board.
SEND_TWO_RETURN_ONE = """
    . . . . .
    . . . . .
    . . . . .
    X O O . .
    . X . O .
"""


def test_one_stone_captures_several_chains():
    position = board("""
        . . . . .
        . . . . .
        . . . . .
        X X . X X
        O O . O O
    """)
    position = after(position, "C1")
    assert scoring.captures(position, FIRST) == 4
    assert position.stones[-1].tolist() == [0, 0, FIRST, 0, 0]


def test_suicide_is_refused_for_a_stone_and_for_a_chain():
    position = board("""
        . O . . .
        O . . . .
        . . . . .
        . . . O O
        . . O X .
    """)
    for point in ("A5", "E1"):
        with pytest.raises(Refusal, match="no liberties"):
            after(position, point)


def test_a_ko_cannot_be_retaken_at_once():
    with pytest.raises(Refusal, match="ko cannot be retaken"):
        after(board(KO), "C3 B3")


def test_a_ko_can_be_retaken_after_a_threat_and_its_answer():
    assert scoring.captures(after(board(KO), "C3 E5 E1 B3"), SECOND) == 1


def test_passes_do_not_lift_a_ko():
    with pytest.raises(Refusal, match="repeat an earlier position"):
        after(board(KO), "C3 pass pass B3")


def test_superko_forbids_sending_two_and_returning_one():
    two_taken = after(board(SEND_TWO_RETURN_ONE), "C1 A1")
    with pytest.raises(Refusal, match="repeat an earlier position"):
        after(two_taken, "B1")


def test_a_record_may_repeat_a_position_but_not_retake_a_ko():
    two_taken = after(board(SEND_TWO_RETURN_ONE), "C1 A1")
    repeated = editing.play_recorded(two_taken, two_taken.parse_move("B1"))
    assert looks_like(repeated, SEND_TWO_RETURN_ONE)
    ko_taken = after(board(KO), "C3")
    with pytest.raises(Refusal, match="ko"):
        editing.play_recorded(ko_taken, ko_taken.parse_move("B3"))


def test_a_snapback_is_no_ko():
    position = board("""
        . . . . .
        . . . . .
        X X . . .
        O O X . .
        . . O . .
    """)
    thrown_in_and_taken = after(position, "B1 A1")
    assert scoring.captures(thrown_in_and_taken, SECOND) == 1
    assert looks_like(
        after(thrown_in_and_taken, "B1"),
        """
        . . . . .
        . . . . .
        X X . . .
        . . X . .
        . X O . .
        """,
    )


def test_two_passes_in_a_row_end_the_game_unless_play_resumes():
    start = Position.start(RULES)
    assert not after(start, "pass E5 pass").is_over
    ended = after(start, "E5 pass pass")
    assert ended.is_over
    assert not after(editing.resumed(ended), "pass").is_over


@pytest.mark.parametrize(
    ("size", "handicap", "points"),
    [
        (7, 4, "C3 E5 C5 E3"),
        (9, 2, "C3 G7"),
        (9, 3, "C3 G7 C7"),
        (9, 5, "C3 G7 C7 G3 E5"),
        (13, 6, "D4 K10 D10 K4 D7 K7"),
        (19, 7, "D4 Q16 D16 Q4 D10 Q10 K10"),
        (19, 8, "D4 Q16 D16 Q4 D10 Q10 K4 K16"),
        (19, 9, "D4 Q16 D16 Q4 D10 Q10 K4 K16 K10"),
    ],
)
def test_handicap_stones_stand_where_gtp_says(size, handicap, points):
    start = Position.start(RULES, Setup(size, 0.5, handicap))
    stones = {start.move_name(cell) for cell, it in enumerate(start.stones.flat) if it == FIRST}
    assert (stones, start.to_play) == (set(points.split()), SECOND)
    assert scoring.count(start).komi == 0.5 + handicap


@pytest.mark.parametrize(
    ("setup", "cause"),
    [
        (Setup(20), "size"),
        (Setup(1), "size"),
        (Setup(9, float("nan")), "komi"),
        (Setup(7, 0.5, 5), "handicap"),
        (Setup(9, 0.5, -1), "handicap"),
    ],
)
def test_an_impossible_setup_is_refused(setup, cause):
    with pytest.raises(Refusal, match=cause):
        Position.start(RULES, setup)
