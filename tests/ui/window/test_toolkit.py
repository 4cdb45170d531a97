import errno
import math
import os
from contextlib import suppress
from threading import Event
from unittest.mock import Mock

import pygame
import pytest

from game.refusal import Refusal
from ui.window import theme
from ui.window.toolkit import clipboard, lettering
from ui.window.toolkit.charts import Series, compact, line_chart, round_ticks
from ui.window.toolkit.controls import Button, Span, button_row, choice, slider, switch
from ui.window.toolkit.dialogs import Confirm, Editor, Prompt
from ui.window.toolkit.file_dialogs import OpenFile, SaveFile
from ui.window.toolkit.keys import Key
from ui.window.toolkit.layout import FILL, Box
from ui.window.toolkit.lists import Row, Scroller
from ui.window.toolkit.screen import Screen


class Sampler(Screen):
    """One of every control."""

    def __init__(self, app):
        super().__init__(app)
        self.heard = []
        self.scroller = Scroller()

    def keys(self):
        return [Key("Ctrl+Z", "Undo", lambda: self.heard.append("undo"))]

    def refuse(self):
        raise Refusal("no {thing} here", thing="{stone}")

    def draw(self, canvas):
        hear = self.heard.append
        menu, chart, side = self.header(canvas, "Sampler", "Seed 1").columns(230, FILL, 400, gap=16)
        canvas.panel(menu)
        rows = [Row(f"Row {n}", lambda n=n: hear(n), selected=n == 2) for n in range(100)]
        self.scroller.menu(canvas, menu.inset(10), [Row("Heading"), *rows])
        xs = range(2000)
        wave = [250 + 200 * math.sin(x / 200) for x in xs]
        band = [y - 30 for y in wave], [y + 30 for y in wave]
        series = [Series("Wave", xs, wave, band=band), Series("Gap", [0, 900], [math.nan, 5])]
        line_chart(canvas, chart, "Curves", series, "steps").pickable(canvas, "Curves", hear)
        canvas.panel(side)
        words, buttons, choices, rate, toggle = side.inset(20).rows(120, 42, 34, 40, 40)
        canvas.paragraph(
            "<b>Plain</b> text wraps. 中文也会换行，标点不在行首。이세돌 ε → " * 2, words
        )
        button_row(canvas, buttons, Button("Refuse", self.refuse, True), Button("Off", None))
        choice(canvas, choices, {1: "One", 2: "Two"}, 1, hear)
        slider(canvas, rate, "Rate", 0.002, Span(1e-4, 1e-2, logarithmic=True), hear)
        switch(canvas, toggle, "Sound", True, hear)


@pytest.fixture
def sampler(window):
    return window.show(Sampler(window.app))


def test_controls_report_what_was_chosen(window, sampler):
    for label in ("Two", "Off", "Rate", "Sound", "Row 3"):
        window.click(label)
    window.press("Ctrl+Z")
    window.click("Curves", across=0.25)
    rate, step = pytest.approx(0.001, rel=0.03), pytest.approx(500, rel=0.03)
    assert sampler.heard == [2, rate, False, 3, "undo", step]


def test_a_list_scrolls_no_further_than_its_end(window, sampler):
    window.hover(window.box_of("Row 3").centre)
    window.wheel(1000)
    assert window.can_click("Row 99") and not window.can_click("Row 3")


def test_a_refusal_is_shown_and_text_is_never_markup(window, sampler):
    window.click("Refuse")
    assert window.sees("No {stone} here") and window.sees("<b>Plain</b>")
    window.check_text()


def test_an_idle_window_draws_nothing(window, sampler):
    frames = window.app.frames
    for _ in range(5):
        window.step()
    assert window.app.frames == frames


def test_a_dialog_blocks_the_screen_under_it(window, sampler):
    two = window.box_of("Two").centre
    window.show(Confirm(window.app, "Sure?", "Really.", "Yes", lambda: sampler.heard.append("yes")))
    window.click_at(two)
    window.press("Enter")
    assert sampler.heard == ["yes"] and window.screen is sampler


def test_the_key_list_names_the_screens_keys(window, sampler):
    window.press("?")
    assert window.sees("Ctrl+Z Undo")
    window.check_text()


def test_a_job_reports_on_the_drawing_thread_unless_its_screen_has_closed(window, sampler):
    sampler.run(lambda job: job.post(sampler.heard.append, "half") or "all", sampler.heard.append)
    window.settle()
    stopped = Event()
    sampler.run(lambda job: job.cancelled.wait() and stopped.set(), sampler.heard.append)
    window.press("Esc")
    assert stopped.wait(10)
    window.step()
    assert sampler.heard == ["half", "all"]


def test_quitting_waits_for_a_screen_with_unsaved_work(window, sampler):
    app = window.app
    sampler.ask_to_leave = lambda leave: app.push(Confirm(app, "Unsaved", "", "Discard", leave))
    window.send(pygame.Event(pygame.QUIT))
    assert app.running
    window.click("Discard")
    assert not app.running


def test_opening_a_file_browses_folders_and_lists_only_its_kind(window, tmp_path):
    (tmp_path / "棋谱").mkdir()
    for name in ("one.SGF", "notes.txt"):
        (tmp_path / "棋谱" / name).touch()
    with suppress(OSError):  # Windows lets few people make links
        (tmp_path / "loop").symlink_to("loop")
    chosen = []
    window.show(OpenFile(window.app, "Open a game", ".sgf", chosen.append))
    window.settle()
    window.click("棋谱")
    window.settle()
    assert not window.can_click("notes.txt")
    window.check_text()
    window.type("x" * 400)
    window.press("Enter")
    assert window.sees("There is no file named")
    window.click("one.SGF")
    window.click("Open")
    assert chosen == [tmp_path / "棋谱" / "one.SGF"]


def test_saving_adds_the_suffix_and_asks_before_replacing(window, tmp_path):
    (tmp_path / "mine.sgf").touch()
    chosen = []
    window.show(SaveFile(window.app, "Save the game", "game.sgf", chosen.append))
    window.type("mine")
    window.press("Enter")
    assert chosen == []
    window.click("Replace")
    assert chosen == [tmp_path / "mine.sgf"] and len(window.app.stack) == 1


def test_the_caret_of_a_long_line_stays_in_view_and_edits_where_it_is(window):
    heard = []
    window.show(Prompt(window.app, "Command", "Use", heard.append, "a" + "-" * 400 + "z"))
    assert window.sees("-z")
    window.press("Home")
    assert window.sees("a-")
    window.press("→")
    window.type("围\u3000棋\0")
    window.press("Enter")
    assert heard == ["a围\u3000棋" + "-" * 400 + "z"]


def test_an_editor_wraps_scrolls_and_takes_the_caret_from_a_click(window):
    text = "word " * 400 + "\n\nlast line"
    editor = window.show(Editor(window.app, "Comment", print, text))
    last = next(it.box for it in window.app.canvas.inscriptions if it.text == "last line")
    window.click_at(last.at(0.01, 0.5))
    window.type("the ")
    window.type("x" * 20_000)
    assert editor.field.text == text.replace("last", "the last") and window.sees("up to 20,000")


def test_in_chinese_the_input_method_is_on_only_while_text_is_asked_for(window, monkeypatch):
    switched = []
    monkeypatch.setattr(pygame.key, "start_text_input", lambda: switched.append("on"))
    monkeypatch.setattr(pygame.key, "stop_text_input", lambda: switched.append("off"))
    window.click("中文")
    window.show(Prompt(window.app, "Name", "Use", print))
    window.press("Esc")
    window.send(
        pygame.Event(pygame.KEYDOWN, key=pygame.K_SLASH, mod=pygame.KMOD_SHIFT, unicode="/")
    )
    assert switched == ["off", "on", "off"] and window.sees("Ctrl+O")


def test_the_systems_reasons_are_translated_too(window, tmp_path):
    window.click("中文")
    window.drop(tmp_path / "gone.sgf")
    window.wait_until(lambda: "文件或文件夹不存在" in "".join(window.texts))


def test_a_refusal_by_the_system_leaves_the_window_open(window, sampler, monkeypatch):
    sampler.run(Mock(side_effect=OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))))
    window.wait_for("The system refused: the disk is full")
    window.press("Esc")
    monkeypatch.setattr(pygame.scrap, "get_text", Mock(side_effect=pygame.error("it is held")))
    window.press("Ctrl+V")
    assert window.sees("The clipboard cannot be used: it is held")


def test_any_text_can_be_copied(window):
    clipboard.copy("棋\0谱")
    assert clipboard.paste() == "棋谱"


def test_the_driver_notices_bad_text(window):
    class Faulty(Screen):
        def draw(self, canvas):
            canvas.text("far too long for its box", Box(0, 0, 40, 20))
            canvas.paragraph("many words " * 30, Box(0, 200, 200, 40))
            canvas.text("over", Box(0, 50, 90, 20))
            canvas.text("lap", Box(9, 52, 90, 20))
            canvas.text("😀", Box(0, 90, 90, 30), theme.TITLE)

    window.show(Faulty(window.app))
    kinds = sorted(fault.split(":")[0] for fault in window.text_faults())
    assert kinds == ["clipped", "clipped", "no glyph", "overlap"]


@pytest.mark.parametrize("text", ["好棋，" * 30, "word " * 30, "x" * 300, "a\0b\ud800 " * 20])
def test_wrapping_keeps_every_letter_within_the_width(text):
    face = lettering.Face(15, bold=False)
    lines = lettering.wrap(text, face, 100)
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")
    assert all(lettering.render(it, face, theme.TEXT).width <= 100 for it in lines)
    assert not any(line.startswith("，") for line in lines)


def test_axes_use_round_numbers():
    assert round_ticks((12, 487), 2) == [0, 250, 500]
    assert [compact(it) for it in (0.25, -310, 6140, 999_999)] == ["0.25", "−310", "6.14k", "1M"]
