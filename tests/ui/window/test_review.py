import pygame
import pytest

from ai.engine.search import Budget
from game import sgf
from game.rules import FIRST, SECOND
from tests.ui.window.monkey import use_at_random
from training.files import write_atomically
from ui.saved_games import library_folder
from ui.seats import PERSON
from ui.window.screens.review.screen import Review

GAME = """(;SZ[9]KM[7]RU[Japanese]RE[W+R]PB[<b>Ann</b> & $x$]PW[李明]XX[kept]
;B[ee];W[cd];B[aa]C[<i>oops</i>]TR[aa]LB[ff:A](;W[gf];B[dg])(;W[gg]))"""


@pytest.fixture(autouse=True)
def brief_analysis(monkeypatch):
    monkeypatch.setattr("ui.review.findings.REVIEW_VISITS", 32)
    monkeypatch.setattr("ui.engines.PONDERING", Budget(visits=64, seconds=1))


@pytest.fixture
def file(tmp_path):
    def file(text, name="game.sgf"):
        write_atomically(tmp_path / name, text)
        return tmp_path / name

    return file


def arrive(window):
    window.wait_until(lambda: isinstance(window.screen, Review) and window.screen.ready)
    window.settle()
    return window.screen.study


@pytest.fixture
def study(window, file):
    window.drop(file(GAME))
    return arrive(window)


def put(window, names):
    for name in names.split():
        position = window.screen.study.position
        row, column = divmod(position.parse_move(name), position.setup.size)
        window.click("board", *((it + 0.5) / position.setup.size for it in (column, row)))


def last_move(study):
    return study.position.move_name(study.position.last_move)


def test_a_dropped_record_is_analysed_and_one_key_finds_the_blunder(window, study):
    assert window.sees("the record's rules are Japanese")
    assert window.sees("<b>Ann</b> & $x$")
    for _ in range(3):
        window.press("M")
        if study.index == 3:
            break
    assert window.sees("Move 3, A9, lost")
    assert window.sees("The numbers show what can follow")
    window.check_text()
    window.click("Mistakes")
    assert window.sees("3. A9")
    window.check_text()


def test_the_losers_biggest_drop_is_offered_at_the_start(window, study):
    window.check_text()
    window.click("Black's biggest drop: move 3, A9")
    assert study.index == 3 and window.sees("The numbers show what can follow")


def test_keys_wheel_and_graph_step_through_the_game_and_its_variations(window, study):
    window.press("End")
    assert last_move(study) == "D3"
    window.wheel(-1)
    window.press("↓")
    assert last_move(study) == "G3"
    window.click("Notes")
    window.check_text()
    window.click("Back to the game")
    assert window.sees("<i>oops</i>")
    assert {"△", "A"} <= set(window.texts[-4:])
    window.click("Win rate", across=0.01)
    assert study.index == 0
    assert not study.is_unsaved


def test_a_tried_move_is_judged_and_an_illegal_one_says_why(window, study):
    put(window, "E5 E5")
    assert window.sees("That point is occupied")
    assert not study.is_unsaved
    put(window, "J1")
    window.wait_for("Move 2, J1, lost")
    window.press("Enter")
    window.wait_until(lambda: study.index == 3)
    window.press("Ctrl+Z")
    window.press("Ctrl+Z")
    assert not window.sees("not saved")


def test_changes_are_not_lost_without_asking_and_saving_keeps_the_rest(window, study, tmp_path):
    put(window, "C3")
    window.click("Notes")
    window.click("Add a comment")
    window.type("why not]")
    window.click("Done")
    window.app.quit()
    window.step()
    window.check_text()
    window.click("Cancel")
    assert window.app.running
    window.press("Esc")
    window.click("Save")
    window.type("mine")
    window.press("Enter")
    assert len(window.app.stack) == 1
    root = sgf.load(tmp_path / "mine.sgf").root
    assert (root.text("XX"), root.children[1].comment) == ("kept", "why not]")
    assert len(list(root.walk())) == 8


def test_a_bad_file_leaves_the_open_game_alone_and_a_good_one_asks_first(window, study, file):
    put(window, "C3")
    window.drop(file("(;SZ[9];B[aa];W[aa])", "bad.sgf"))
    window.wait_for("move 2 (A9) is impossible")
    window.press("Enter")
    assert (window.screen.study, last_move(study)) == (study, "C3")
    window.drop(file("(;SZ[5])", "good.sgf"))
    window.wait_for("Save your changes?")
    window.click("Discard")
    assert arrive(window).record.setup.size == 5
    assert len(window.app.stack) == 2


def test_a_comment_is_edited_in_place_and_typing_is_not_lost_without_asking(window, study):
    window.screen.go_to(3)
    window.click("Notes")
    window.click("Edit comment")
    for key in ("Backspace", "Enter", "↑", "Delete"):
        window.press(key)
    window.type("好")
    window.press("Esc")
    assert window.sees("Discard what you typed?")
    window.click("Cancel")
    window.press("Ctrl+Enter")
    assert study.node.comment == "好i>oops</i\n"
    window.press("Ctrl+Z")
    assert study.node.comment == "<i>oops</i>"


def test_a_record_dropped_on_a_game_opens_and_is_saved_beside_its_file(window, file):
    play = window.open("play", game="tictactoe", seats=(PERSON, PERSON))
    window.wait_until(lambda: play.ready)
    path = file("(;SZ[13])", "棋 谱/one.sgf")
    window.drop(path)
    arrive(window)
    window.press("Ctrl+S")
    window.type("two")
    window.press("Enter")
    assert sgf.load(path.with_name("two.sgf")).setup.size == 13


def test_a_move_made_behind_the_save_dialog_is_still_unsaved(window, study):
    screen = window.screen
    window.press("Ctrl+S")
    screen.play(0)
    window.type("mine")
    window.press("Enter")
    assert window.sees("Saved as mine.sgf") and study.is_unsaved


def test_copy_and_paste(window, study):
    window.click("Copy")
    assert pygame.scrap.get_text().encode() == study.as_sgf()
    window.press("Esc")
    window.press("Ctrl+V")
    assert arrive(window).record.player(SECOND) == "李明"


def test_a_position_can_be_set_up_and_played_on_against_the_engine(window):
    window.open("review")
    window.wait_for("None yet")
    window.check_text()
    window.click("Set up a position")
    window.click("7×7")
    arrive(window)
    put(window, "C3 D4 D4")
    window.click("White")
    put(window, "E5")
    window.click("White to play")
    window.click("Komi", across=0.01)
    window.check_text()
    window.click("Done")
    window.click("Play on")
    window.wait_for("Play on from here")
    window.click("Start")
    window.wait_for("Your turn")
    position = window.screen.game.position
    assert (position.stones[4, 2], position.stones[2, 4]) == (FIRST, SECOND)
    assert (abs(position.stones).sum(), position.to_play) == (2, SECOND)
    assert position.setup.komi == position.state.komi == -10


def test_a_large_board_is_replayed_without_analysis(window, file):
    window.drop(file("(;SZ[19];B[pd];W[dp])"))
    study = arrive(window)
    window.press("→")
    assert window.sees("Analysis stops at 9×9")
    assert (last_move(study), window.can_click("Play on")) == ("Q16", False)
    window.check_text()


def test_every_game_of_a_collection_can_be_reached_and_is_saved(window, file):
    window.drop(file("(;SZ[5])(;SZ[5];B[zz])(;SZ[7]PB[Bo])"))
    study = arrive(window)
    window.click("3 games")
    assert window.sees("Game 2: move 1")
    window.click("3. Bo against White")
    window.settle()
    assert study.record.setup.size == 7
    window.check_text()
    assert len(sgf.parse_collection(study.as_sgf())) == 3


def test_a_finished_game_is_one_click_from_its_review_and_is_in_the_library(window):
    play = window.open("play", game="tictactoe", seats=(PERSON, PERSON))
    window.wait_until(lambda: play.ready)
    for cell in (4, 1, 0, 8, 6, 2, 3):
        window.click("board", (cell % 3 + 0.5) / 3, (cell // 3 + 0.5) / 3)
    window.click("Review")
    arrive(window)
    window.click("Next mistake")
    assert window.sees("Move 2, B3, was a mistake")
    window.check_text()
    window.open("review")
    window.wait_for("X wins")
    window.check_text()


def test_a_large_library_reads_only_what_is_in_view(window, monkeypatch):
    folder, read = library_folder("go"), []
    folder.mkdir(parents=True)
    for number in range(300):
        (folder / f"{number:03}.sgf").write_text(f"(;SZ[5]PB[P{number}])" * (number != 298))
    monkeypatch.setattr(
        sgf, "read_file", lambda it, real=sgf.read_file: read.append(it) or real(it)
    )
    window.open("review")
    window.wait_for("P299")
    assert window.sees("the file is empty")
    assert len(read) < 30
    window.click("297.sgf")
    assert arrive(window).record.player(FIRST) == "P297"


def test_random_use_of_an_open_record(window, study, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    pygame.scrap.put_text(GAME + "(;SZ[13];B[aa])(;GM[0]GAME[tictactoe];B[aa])")
    use_at_random(window, "review", seed=0, actions=300)
    assert window.app.frames > 200
