import pytest

from game import sgf
from game.go.rules import RULES as GO
from game.position import Position
from game.record import GameRecord
from game.refusal import Refusal
from game.rules import EMPTY, FIRST, SECOND, Setup
from tests.game.diagrams import after


def test_a_move_is_added_once_and_others_become_variations():
    root = GameRecord.start(GO).root
    first, other = root.play(40), root.play(41)
    assert root.play(40) is first
    assert root.children == [first, other]
    assert other.position.stones.flat[41] == FIRST


def test_an_illegal_move_changes_nothing():
    node = GameRecord.start(GO).root.play(40)
    with pytest.raises(Refusal, match="occupied"):
        node.play(40)
    assert not node.children


def test_a_variation_can_be_promoted_and_removed():
    record = GameRecord.start(GO)
    main = record.root.play(0).play(1)
    variation = record.root.play(2).play(3)
    variation.promote()
    assert record.end is variation
    variation.parent.remove()
    assert record.end is main


def test_setting_up_never_changes_a_position_that_moves_were_played_from():
    root = GameRecord.start(GO).root
    assert root.set_up({0: SECOND}) is root
    move = root.play(1)
    edited = root.set_up({0: EMPTY}, SECOND)
    assert edited.parent is root
    assert (edited.position.stones.any(), edited.position.to_play) == (False, SECOND)
    assert move.position.stones.flat[0] == SECOND


def test_a_handicap_game_is_recorded_from_its_last_position():
    end = after(Position.start(GO, Setup(9, 0.5, 3)), "E5 pass")
    again = sgf.parse(sgf.serialise(GameRecord.leading_to(end))).end.position
    assert again.stones.tolist() == end.stones.tolist()
    assert (again.setup, again.to_play, again.margin) == (end.setup, end.to_play, end.margin)


def test_a_long_line_needs_no_recursion():
    record = sgf.parse("(;SZ[9]" + "(;B[](;W[]" * 2500 + ")" * 5001)
    assert record.end.position.move_number == 5000
    assert len(sgf.parse(sgf.serialise(record)).main_line()) == 5001


def test_a_name_from_an_undecodable_command_line_can_be_saved():
    record = GameRecord.start(GO)
    record.set_player(FIRST, "a\udcffb")
    assert sgf.parse(sgf.serialise(record)).player(FIRST) == "a?b"
