import json
from unittest.mock import Mock

import pytest

from game import sgf
from game.position import Position
from game.refusal import Refusal
from game.registry import rules_of
from game.rules import FIRST, SECOND, Setup
from ui.live_game import LiveGame, Phase, usual_setup
from ui.saved_games import latest_saved, library, unfinished
from ui.seats import PERSON, Seat

ENGINE = Seat(level=3)
# Black walls off the left two columns and White the right two, with a black stone lost in them.
WALLS = "C1 D1 C2 D2 C3 D3 C4 D4 C5 D5 E3 pass pass"


def played(moves, seats=(PERSON, ENGINE), game="go", setup=None):
    start = Position.start(rules_of(game), setup or (Setup(5, 0.5) if game == "go" else None))
    live = LiveGame.starting_from(start, seats)
    for name in moves.split():
        live.play(live.position.parse_move(name))
        live.save()
    return live


def continued():
    return LiveGame.continued("go", complain=pytest.fail)


def moves_of(live):
    return " ".join(map(live.position.move_name, live.position.moves()))


@pytest.mark.parametrize(
    ("seats", "moves", "left"),
    [
        ((PERSON, ENGINE), "A1 B2 C3 D4", "A1 B2"),
        ((PERSON, ENGINE), "A1 B2 C3", "A1 B2"),
        ((ENGINE, PERSON), "A1 B2 C3", "A1"),
        ((PERSON, PERSON), "A1 B2 C3 D4", "A1 B2 C3"),
        ((PERSON, ENGINE), "A1 pass pass", "A1 pass"),
    ],
)
def test_undo_returns_to_a_persons_turn(seats, moves, left):
    live = played(moves, seats)
    live.undo()
    assert moves_of(live) == left and live.awaits_person


def test_the_engines_opening_move_cannot_be_undone():
    with pytest.raises(Refusal, match="no move to take back"):
        played("C3", (ENGINE, PERSON)).undo()


@pytest.mark.parametrize(("side", "left"), [(FIRST, "A1 B2 C3"), (SECOND, "A1 B2")])
def test_a_resignation_can_be_undone(side, left):
    live = played("A1 B2 C3")
    live.resign(side)
    live.undo()
    assert moves_of(live) == left and live.phase is Phase.PLAYING


def test_the_count_follows_the_dead_stones_and_ends_in_the_library():
    live = played(WALLS)
    live.mark_dead([])
    assert live.phase is Phase.COUNTING and live.margin == 16 - 5 - 0.5
    live.toggle_dead(live.position.parse_move("E3"))
    live.save()
    live = continued()
    live.accept_count()
    live.save()
    (path,) = library("go")
    assert sgf.load(path).result == "B+4.5" and unfinished("go") == []


def test_a_tic_tac_toe_game_ends_without_a_count():
    live = played("A1 B1 A2 B2 A3", game="tictactoe")
    assert live.phase is Phase.OVER
    assert sgf.load(library("tictactoe")[0]).result == "B+"


def test_continuing_restores_seats_handicap_and_moves():
    played("E5 D4", (PERSON, Seat(7, name="第 3 代]")), setup=usual_setup(9, 3))
    live = continued()
    assert moves_of(live) == "E5 D4" and live.position.stones.sum() == 3
    assert live.position.setup == Setup(9, 0.5, 3)
    assert live.seats == (PERSON, Seat(7, name="第 3 代]"))


def test_a_game_is_continued_from_a_folder_that_cannot_be_written(monkeypatch):
    played("A1 B2")
    monkeypatch.setattr("pathlib.Path.rename", Mock(side_effect=PermissionError))
    assert moves_of(continued()) == "A1 B2"


def test_two_windows_on_one_game_both_keep_their_moves():
    first = played("A1 B2")
    second = continued()
    for live, move in ((first, 0), (second, 1)):
        live.play(move)
        live.save()
    records = [sgf.parse(json.loads(it.read_bytes())["sgf"]) for it in unfinished("go")]
    assert sorted(it.end.move.cell for it in records) == [0, 1]


@pytest.mark.parametrize(
    "damage",
    [
        lambda text: text[:40],
        lambda text: "[]",
        lambda text: text.replace('"version": 1', '"version": 0'),
        lambda text: text.replace('"level": 3', '"level": 30'),
        lambda text: text.replace('"level": 3', '"rank": 3'),
        lambda text: text.replace("W[bd]", "W[ae]"),
        lambda text: text.replace("SZ[5]", "SZ[19]"),
        lambda text: text.replace('"diagram": "', '"diagram": "X'),
    ],
)
def test_a_damaged_save_is_set_aside_whole(damage):
    path = played("A1 B2").slot.path
    path.write_text(content := damage(path.read_text()))
    complaints = []
    assert LiveGame.continued("go", complaints.append) is None
    assert complaints[0].fields["path"].read_text() == content
    assert latest_saved("go", pytest.fail) is None


def test_a_data_folder_that_cannot_be_read_holds_no_games(monkeypatch):
    monkeypatch.setenv("KOSUMI_HOME", "x" * 300)
    assert continued() is None and library("go") == []
