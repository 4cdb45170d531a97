import random
from contextlib import suppress

import pytest

from game import sgf
from game.record import GameRecord
from game.refusal import Refusal
from game.rules import EMPTY, FIRST, SECOND
from ui.review.study import Study

RECORD = "(;SZ[5];B[cc](;W[bb];B[dd])(;W[dd];B[bb]))"


@pytest.fixture
def study():
    return Study(sgf.parse_collection(RECORD))


def test_stepping_back_remembers_the_variation(study):
    study.go_to(2)
    study.visit(study.sibling(1))
    assert (study.fork, study.sibling(1)) == (study.main_line[1], None)
    study.go_to(0)
    assert study.fork is None
    study.go_to(99)
    assert study.position.moves() == [12, 18, 6]


def test_playing_the_record_s_own_move_changes_nothing(study):
    study.play(12)
    assert (study.index, study.is_unsaved, study.can_undo) == (1, False, False)


def test_stones_without_liberties_cannot_be_set_up(study):
    study.set_up({1: FIRST, 5: FIRST})
    with pytest.raises(Refusal, match="no liberties"):
        study.set_up({0: SECOND})


def test_a_run_of_komi_changes_is_one_step_to_undo(study):
    study.play(0)
    for komi in (1, 2, 3):
        study.set_komi(komi)
    assert study.position.margin == 25 - 3
    study.undo()
    assert (study.position.margin, study.position.move_number) == (25, 1)


def test_a_game_that_goes_on_from_a_changed_turn_keeps_that_turn(study):
    study.play(0)
    study.set_up({}, FIRST)
    record = sgf.parse(sgf.serialise(GameRecord.leading_to(study.position)))
    assert (record.end.position.to_play, record.end.position.moves()) == (FIRST, [0])


@pytest.mark.parametrize("seed", range(20))
def test_any_edits_can_be_saved_and_undone(study, seed):
    chance, original = random.Random(seed), study.as_sgf()
    edits = [
        lambda: study.play(chance.randrange(26)),
        lambda: study.play(chance.randrange(26)),
        lambda: study.go_to(chance.randrange(6)),
        lambda: study.set_up({chance.randrange(25): chance.choice([FIRST, SECOND, EMPTY])}),
        lambda: study.set_up({}, chance.choice([FIRST, SECOND])),
        lambda: study.set_comment(chance.choice(["why]", ""])),
        lambda: study.set_komi(chance.randrange(9)),
        study.promote,
        study.remove,
    ]
    for _ in range(40):
        with suppress(Refusal):
            chance.choice(edits)()
    again = sgf.parse(study.as_sgf())
    for ours, theirs in zip(study.record.root.walk(), again.root.walk(), strict=True):
        assert ours.position.stones.tolist() == theirs.position.stones.tolist()
        assert ours.position.state.komi == theirs.position.state.komi
    assert study.is_unsaved
    while study.can_undo:
        study.undo()
    assert (study.as_sgf(), study.is_unsaved) == (original, False)
