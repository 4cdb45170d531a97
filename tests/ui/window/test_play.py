import shutil
from threading import Event

import pygame
import pytest

from ai.engine.model import load_model
from ai.engine.player import Decision
from game import sgf
from game.position import Position
from game.registry import rules_of
from game.rules import Setup
from tests.ui.window.driver import Driver
from ui.live_game import LiveGame, Phase
from ui.saved_games import library
from ui.seats import PERSON, Seat

SMALL = Setup(5, 0.5)
TWO_PEOPLE = PERSON, PERSON


class Scripted:
    """Plays the moves that it is given, and then thinks until it is stopped."""

    def __init__(self, moves=""):
        self.moves, self.thinking, self.stopped = moves.split(), Event(), Event()

    def choose(self, position, stop):
        if self.moves:
            return Decision(position.parse_move(self.moves.pop(0)))
        self.thinking.set()
        while not stop():
            self.stopped.wait(0.005)
        self.stopped.set()
        return Decision(position.pass_move)


@pytest.fixture(autouse=True)
def no_pause_before_replies(monkeypatch):
    monkeypatch.setattr("ui.window.screens.play.screen.REPLY_SECONDS", 0)


def start(window, **how):
    screen = window.open("play", **how)
    window.wait_until(lambda: screen.ready)
    return screen


def put(window, names):
    for name in names.split():
        position = window.screen.game.position
        (rows, columns), cell = position.shape, position.parse_move(name)
        window.click("board", (cell % columns + 0.5) / columns, (cell // columns + 0.5) / rows)


def moves_of(screen):
    position = screen.game.position
    return " ".join(map(position.move_name, position.moves()))


def test_a_whole_game_against_the_engine_from_the_dialog_to_a_rematch(window):
    window.click("New game")
    window.wait_for("Handicap")
    for label in ("5×5", "1", "White", "Start"):
        window.click(label)
    window.wait_for("Your turn")
    screen = window.screen
    assert screen.game.seats == (Seat(1), PERSON) and screen.game.position.move_number == 1
    assert not window.sees("visits")
    while screen.game.phase is Phase.PLAYING:
        position = screen.game.position
        move = position.move_name(position.sensible_moves()[0])
        window.press("P") if move == "pass" else put(window, move)
        window.settle()
    window.click("Accept the count")
    assert window.sees("wins by") and sgf.load(library("go")[0]).result[1] == "+"
    window.click("Rematch")
    assert screen.game.seats == (PERSON, Seat(1)) and window.sees("Your turn")
    put(window, "C3")
    window.wait_for("White played")


def test_an_illegal_click_says_why_and_changes_nothing(window):
    screen = start(window, seats=TWO_PEOPLE, setup=SMALL)
    put(window, "B3 C4 C2 D3 B5 C3 E1 A1 C3")
    assert window.sees("That point is occupied")
    put(window, "B1 E5 A2")
    assert window.sees("Black played A2 and captured 1.") and window.sees("1 captured")
    before = moves_of(screen)
    put(window, "A1")
    assert window.sees("would have no liberties") and moves_of(screen) == before
    window.check_text()


def test_a_click_changes_the_count_and_play_can_resume(window):
    screen = start(window, seats=TWO_PEOPLE, setup=SMALL)
    put(window, "C1 D1 C2 D2 C3 D3 C4 D4 C5 D5 A3")
    window.click("Pass")
    assert window.sees("White passed.")
    window.press("P")
    window.settle()
    judged = screen.game.dead
    put(window, "D3")
    assert screen.game.dead ^ judged == {3, 8, 13, 18, 23}
    assert window.sees("Total 25" if 3 in screen.game.dead else "Total 15")
    window.check_text()
    window.click("Resume play")
    put(window, "A1")
    assert moves_of(screen).endswith("A3 pass A1")


@pytest.mark.parametrize("key", ["Ctrl+Z", "Esc"])
def test_undo_and_back_interrupt_the_engine(window, key):
    engine = Scripted()
    screen = start(window, seats=(PERSON, Seat(player=engine)))
    put(window, "E5 D4")
    assert window.sees("It is not your turn") and engine.thinking.wait(10)
    window.press(key)
    assert engine.stopped.wait(10)
    window.step()
    assert moves_of(screen) == ("" if key == "Ctrl+Z" else "E5")


def test_continue_needs_no_orderly_end(window):
    start(window, seats=TWO_PEOPLE)
    put(window, "E5 C3 G7")
    other = Driver()
    other.click("Continue · move 3")
    other.wait_for("White to play")
    assert moves_of(other.screen) == "E5 C3 G7"
    other.app.shut_down()


def test_a_game_that_another_window_took_and_undid_is_kept_on_leaving(window):
    start(window, seats=TWO_PEOPLE)
    put(window, "E5")
    taken = LiveGame.continued("go", pytest.fail)
    taken.undo()
    taken.save()
    window.press("Esc")
    assert window.can_click("Continue · move 1")


def test_a_game_that_cannot_be_saved_says_so_and_asks_before_quitting(window, home_folder):
    start(window, seats=TWO_PEOPLE)
    shutil.rmtree(home_folder)
    home_folder.touch()
    put(window, "E5")
    assert window.sees("Cannot write") and window.sees("not saved")
    window.send(pygame.Event(pygame.QUIT))
    assert window.app.running and window.can_click("Leave anyway")
    window.click("Cancel")
    home_folder.unlink()
    window.press("Esc")
    assert window.can_click("Continue · move 1")


def test_a_rematch_asks_before_it_drops_a_game_that_is_not_saved(window, home_folder):
    screen = start(window, game="tictactoe", seats=TWO_PEOPLE)
    shutil.rmtree(home_folder)
    home_folder.touch()
    put(window, "A1 B1 A2 B2 A3")
    window.click("Rematch")
    assert screen.game.phase is Phase.OVER and window.can_click("Leave anyway")


def test_analysis_hint_and_stepping_back(window):
    screen = start(window, seats=TWO_PEOPLE, setup=Setup(9, 0.5, 2))
    put(window, "E5 C5 E3")
    window.click("Hint")
    window.wait_for("Kosumi suggests")
    assert not window.sees("visits")
    hint = screen.hint
    window.press("Space")
    window.wait_until(lambda: all(it in screen.analyst.analyses for it in screen.game.positions))
    window.step()
    assert window.sees("visits") and window.sees("Expected line") and hint is not None
    window.click("Territory")
    window.click("Instinct")
    window.check_text()
    window.press("Space")
    window.wheel(-2)
    put(window, "A1")
    assert screen.position.move_number == 1 and window.sees("Go to the last move first")
    window.press("End")
    window.press("Enter")
    window.wait_until(lambda: screen.game.position.move_number == 4)


def test_teaching_shows_each_squares_outcome_and_offers_a_move_back(window):
    screen = start(window, game="tictactoe", seats=(Seat(player=Scripted("B2")), PERSON))
    window.click("Teaching")
    window.wait_for("Your turn")
    assert (window.texts.count("draws"), window.texts.count("loses")) == (4, 4)
    put(window, "B1")
    window.wait_for("Move 2, B1, was a mistake")
    window.check_text()
    window.click("Take it back")
    put(window, "A1")
    window.wait_until(screen.game.seats[0].player.thinking.is_set)
    assert moves_of(screen) == "B2 A1" and not window.can_click("Take it back")


def test_resigning_asks_first_and_the_record_can_be_saved(window, tmp_path):
    start(window, game="tictactoe", seats=TWO_PEOPLE)
    put(window, "B2")
    window.click("Resign")
    window.press("Enter")
    assert window.sees("X wins by resignation")
    window.press("Ctrl+S")
    window.type("mine")
    window.press("Enter")
    assert sgf.load(tmp_path / "mine.sgf").result == "B+R"


def test_play_goes_on_from_any_node_of_a_record(window):
    node = sgf.parse("(;SZ[7]KM[3]AB[aa][bb];W[cc];B[dd];W[ee])").main_line()[2]
    window.open("play", position=node.position, seats=(Seat(player=Scripted("G1")), PERSON))
    window.wait_for("Your turn")
    put(window, "A1")
    window.wait_for("Black played G1")
    assert moves_of(window.screen) == "C5 D4 A1 G1" and len(node.line()) == 4


def test_an_engine_that_fails_leaves_the_game_whole(window):
    screen = start(window, seats=(PERSON, Seat(player=Scripted("E5 D4"))))
    put(window, "E5")
    window.wait_for("chose an illegal move")
    window.click("Close")
    window.click("The engine did not move")
    window.wait_for("White played D4")
    assert moves_of(screen) == "E5 D4"


def test_a_missing_model_or_a_large_board_is_explained(window):
    window.open("play", seats=(PERSON, Seat(5, model="gone.safetensors")))
    window.wait_for("Cannot read the model")
    window.click("Close")
    window.open("play", position=Position.start(rules_of("go"), Setup(19)))
    window.wait_for("boards from 5×5 to 9×9")
    assert window.app.screen is window.app.stack[0]


def test_a_game_is_continued_after_its_opponents_model_has_gone(window, tmp_path):
    model = tmp_path / "snapshot.safetensors"
    model.write_bytes(load_model("tictactoe").to_bytes())
    start(window, game="tictactoe", seats=(PERSON, Seat(6, str(model), "Snapshot")))
    put(window, "B2")
    window.wait_for("O played")
    window.press("Esc")
    model.unlink()
    window.click("Continue · move 2")
    window.wait_for("Your turn")
    assert window.sees("own network takes over") and window.screen.game.seats == (PERSON, Seat(6))


def test_a_pass_that_is_not_answered_is_explained(window):
    start(window, seats=(PERSON, Seat(player=Scripted("C3"))), setup=SMALL)
    window.press("P")
    window.wait_for("White played C3. Your turn: the game ends only when both pass")
    window.check_text()
