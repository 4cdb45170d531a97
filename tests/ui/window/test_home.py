import math
import subprocess
import sys

import pygame
import pytest

from game.go import editing, scoring
from game.position import Position
from game.registry import rules_of
from game.rules import FIRST, SECOND, Setup
from tests.ui.window.driver import Driver
from ui.diagrams import stones_of
from ui.settings import Choices
from ui.window import sound
from ui.window.screens import lesson
from ui.window.toolkit.screen import Screen
from ui.window.views.boards import draw_position


def test_home_opens_without_the_engine(home_folder):
    code = "import sys; from ui.window.app import App; App().step(); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True, timeout=60).split()
    assert "ui.window.screens.home" in modules
    assert not {"torch", "numba", "onnxruntime"} & set(modules)


@pytest.mark.parametrize("name", ["home", "settings", "lesson", "new_game"])
def test_text_fits(window, name):
    window.open(name)
    window.check_text()


def test_settings_outlast_the_window(window):
    window.open("settings")
    window.click("Stone sound")
    window.click("Thinking time", across=0.99)
    window.click("简体中文")
    assert window.sees("思考时间")
    again = Driver()
    assert again.sees("新对局")
    assert (again.app.settings.sound, again.app.settings.thinking_seconds) == (False, 10)
    again.app.shut_down()


def test_the_choices_for_a_new_game_outlast_the_window(window):
    window.open("new_game")
    for label in ("7×7", "White", "Start"):
        window.click(label)
    again = Driver()
    assert again.open("new_game").choices == Choices(7, 9, 0, side=SECOND)
    again.app.shut_down()


@pytest.mark.parametrize("board", [(19, 7, 0), (9, math.nan, 0), (5, 0.5, 9)])
def test_a_stored_board_that_is_not_offered_gives_way_to_the_usual_one(window, board):
    window.app.change_settings(new_game={"go": Choices(*board)})
    assert window.open("new_game").setup == Setup(9, 7)


def test_damaged_settings_are_reported_in_the_systems_language(home_folder, monkeypatch):
    (home_folder / "settings.json").write_text("{")
    monkeypatch.setattr(pygame.system, "get_pref_locales", lambda: [{"language": "zh"}])
    window = Driver()
    assert window.sees("第 1 行不是有效的 JSON")
    window.app.shut_down()


def test_the_language_follows_the_system_at_first(home_folder, monkeypatch):
    (home_folder / "settings.json").unlink()
    locales = [{"language": "fr", "country": "FR"}, {"language": "zh", "country": "CN"}]
    monkeypatch.setattr(pygame.system, "get_pref_locales", lambda: locales)
    window = Driver()
    assert window.sees("围棋")
    window.app.shut_down()


def test_a_damaged_save_is_reported_and_kept(window, home_folder):
    folder = home_folder / "unfinished" / "go"
    folder.mkdir(parents=True)
    (folder / "game.json").write_text("{")
    window.open("lesson")
    window.press("Esc")
    assert window.sees("set aside") and (folder / "game.json.damaged-1").read_text() == "{"


def test_the_stone_sound_is_quiet_and_needs_no_audio_device(monkeypatch):
    assert 0.05 < abs(sound.click_samples()).max() / 2**15 < 0.3
    pygame.mixer.quit()
    monkeypatch.setenv("SDL_AUDIODRIVER", "none of them")
    assert sound.load_click.__wrapped__() is None


def test_the_lessons_diagrams_obey_the_rules():
    def set_up(rule, to_play):
        stones = stones_of(rule.diagram.translate(lesson.STONES_UNDER_MARKS))
        empty = Position.start(rules_of("go"), Setup(5))
        return editing.with_turn(editing.with_stones(empty, dict(enumerate(stones.flat))), to_play)

    def marked(rule, marks):
        return {cell for cell, mark in enumerate(rule.diagram.replace(" ", "")) if mark in marks}

    turns, capture, suicide, _, eyes, count = lesson.rules()
    chains = scoring.chains(set_up(turns, FIRST))
    assert {cell for it in chains for cell in it.liberties} == marked(turns, "*")
    assert scoring.captures(set_up(capture, FIRST).play(*marked(capture, "a")), FIRST) == 2
    for rule in (suicide, eyes):
        assert all(set_up(rule, SECOND).objection(cell) for cell in marked(rule, "!"))
    counted = scoring.count(set_up(count, FIRST))
    assert (counted.black, counted.white) == (len(marked(count, "bX")), len(marked(count, "wO")))


@pytest.mark.parametrize("size", [2, 13, 19])
def test_boards_of_any_size_are_labelled_and_clickable(window, size):
    position, clicked = Position.start(rules_of("go"), Setup(size)).play(0), []

    class Goban(Screen):
        def draw(self, canvas):
            draw_position(canvas, canvas.box.inset(44), position, True).on_click(clicked.append)

    window.show(Goban(window.app))
    window.click("board", across=0.99, down=0.99)
    assert clicked == [size * size - 1] and str(size) in window.texts and "I" not in window.texts
    assert window.text_faults() == []
