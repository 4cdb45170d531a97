import pytest

from ai.engine.player import RandomPlayer
from game.rules import Setup
from ui.saved_games import library, unfinished
from ui.seats import Seat


@pytest.fixture(autouse=True)
def quick_thinking(monkeypatch):
    monkeypatch.setattr("ui.window.screens.watch.THINKING_SECONDS", 0.01)


def test_pause_holds_the_game_and_step_plays_one_move(window):
    screen = window.open("watch")
    window.wait_for("visits")
    window.click("Pause")
    window.settle()
    number = screen.game.position.move_number
    window.click("Step")
    window.settle()
    assert screen.game.position.move_number == number + 1 and window.sees("paused")
    best = screen.analyst.analyses[screen.position].candidates[0]
    assert window.sees(f"{screen.position.move_name(best.move)} {best.win_rate:.0%}")
    window.check_text()


def test_games_follow_one_another_and_differ(window, monkeypatch):
    monkeypatch.setattr("ui.window.screens.watch.SECONDS_BETWEEN_GAMES", 0)
    screen = window.open("watch", game="tictactoe")
    window.wait_for("Fast")
    window.click("Fast")
    games = set()
    for _ in range(4):
        game = screen.game
        window.wait_until(lambda: screen.game is not game)  # noqa: B023
        assert game.position.is_over
        games.add(tuple(game.position.moves()))
    assert len(games) > 1
    assert library("tictactoe") == unfinished("tictactoe") == []


def test_any_two_players_are_played_to_a_count(window):
    seats = Seat(name="Ann", player=RandomPlayer(1)), Seat(name="<b>", player=RandomPlayer(2))
    window.open("watch", seats=seats, setup=Setup(5, 0.5))
    window.wait_for("Fast")
    window.click("Fast")
    window.wait_for("Total")
    assert window.sees("Ann") and window.sees("<b>") and window.sees("wins by")


def test_a_new_game_can_be_on_another_board(window):
    screen = window.open("watch")
    window.wait_for("Pause")
    for label in ("Pause", "New game", "6×6", "2", "Start"):
        window.click(label)
    assert screen.position.setup == Setup(6, 0.5, 2) and window.sees("Go 6×6")
