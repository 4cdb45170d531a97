"""Dialogs: screens that sit on top of another. Show one with `app.push`."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

import pygame

from game.refusal import Refusal
from training.language import explain, tr
from ui.window import theme
from ui.window.toolkit.canvas import Action, Canvas
from ui.window.toolkit.controls import Button, button_row
from ui.window.toolkit.keys import Key
from ui.window.toolkit.layout import FILL, Box
from ui.window.toolkit.lists import Scroller
from ui.window.toolkit.screen import Screen

if TYPE_CHECKING:
    from ui.window.app import App

PADDING = 28


def sentence(refusal: Refusal) -> str:
    """A refusal as the window shows it: translated, and with a capital."""
    text = explain(refusal)
    return text[:1].upper() + text[1:]


class Dialog(Screen):
    is_dialog = True

    def buttons(self) -> Sequence[Button]:
        """The row at the foot. Enter presses the accent button."""
        return [Button(tr("Close"), self.dismiss, accent=True)]

    def keys(self) -> list[Key]:
        return [Key("Enter", it.label, it.action) for it in self.buttons() if it.accent]

    def dismiss(self, then: Action | None = None) -> None:
        self.app.remove(self)
        if then:
            then()

    def frame(self, canvas: Canvas, title: str, width: float, height: float) -> Box:
        """Draws the panel, title and buttons around contents of this size, and returns its box."""
        outer = canvas.box.centred(width + 2 * PADDING, height + 2 * PADDING + 116)
        canvas.panel(outer.inset(-1), theme.LINE)
        canvas.panel(outer)
        top, body, _, foot = outer.inset(PADDING).rows(38, FILL, 0, theme.BUTTON_HEIGHT, gap=12)
        canvas.text(title, top._replace(height=30), theme.TITLE)
        buttons = self.buttons()
        button_row(canvas, foot.columns(FILL, min(160 * len(buttons), width), gap=0)[1], *buttons)
        return body


class Message(Dialog):
    """Says something. Each of `answers` closes the dialog and then does its action, if any."""

    def __init__(self, app: App, title: str, text: str, *answers: Button) -> None:
        super().__init__(app)
        self.title, self.text, self.answers = title, text, answers
        self.scroller = Scroller()

    def buttons(self) -> Sequence[Button]:
        answers = [it._replace(action=partial(self.dismiss, it.action)) for it in self.answers]
        return answers or super().buttons()

    def draw(self, canvas: Canvas) -> None:
        lines = min(len(canvas.wrap(self.text, 468)), 16)
        body = self.frame(canvas, self.title, 480, lines * theme.BODY.line_height)
        self.scroller.text(canvas, body, self.text, colour=theme.DIM)


class Confirm(Message):
    def __init__(self, app: App, title: str, text: str, verb: str, action: Action) -> None:
        super().__init__(app, title, text, Button(tr("Cancel"), None), Button(verb, action, True))


class Prompt(Dialog):
    """Asks for one line of text."""

    def __init__(
        self, app: App, title: str, verb: str, accept: Callable[[str], object], text: str = ""
    ) -> None:
        super().__init__(app)
        self.title, self.verb, self.accept, self.text = title, verb, accept, text
        self.selected = True  # so typing replaces the suggestion

    def buttons(self) -> Sequence[Button]:
        submit = self.submit if self.text.strip() else None
        return [Button(tr("Cancel"), self.dismiss), Button(self.verb, submit, accent=True)]

    def keys(self) -> list[Key]:
        return [
            *super().keys(),
            Key("Backspace", "", self._rub_out),
            Key("Ctrl+A", "", partial(self._select, True)),
            Key("→", "", partial(self._select, False)),
            Key("Ctrl+V", "", lambda: self.typed(pygame.scrap.get_text().strip())),
            Key("?", "", None),
        ]

    def submit(self) -> None:
        self.dismiss(partial(self.accept, self.text.strip()))

    def typed(self, text: str) -> None:
        text = "".join(filter(str.isprintable, text))
        self.text = (text if self.selected else self.text + text)[:1000]
        self.selected = False

    def draw(self, canvas: Canvas) -> None:
        self.draw_field(canvas, self.frame(canvas, self.title, 560, theme.BUTTON_HEIGHT))

    def draw_field(self, canvas: Canvas, box: Box) -> None:
        canvas.rect(box, theme.BACKGROUND, theme.CONTROL_RADIUS)
        canvas.rect(box, theme.ACCENT, theme.CONTROL_RADIUS, outline=1)
        inside, tail = box.inset(12, 10), self.text[-200:]
        while canvas.measure(tail) > inside.width:
            tail = tail[4:]
        end = inside.x + canvas.measure(tail)
        if self.selected:
            canvas.rect(inside._replace(width=end - inside.x), theme.FAINT)
        canvas.text(tail, inside)
        canvas.rule((end + 1, inside.y), (end + 1, inside.bottom), theme.TEXT)
        canvas.clickable(box, "", partial(self._select, False))

    def _select(self, selected: bool) -> None:
        self.selected = selected

    def _rub_out(self) -> None:
        self.text = "" if self.selected else self.text[:-1]


class KeyList(Dialog):
    def __init__(self, app: App, keys: Sequence[Key]) -> None:
        super().__init__(app)
        self.listed = [key for key in keys if key.label]

    def draw(self, canvas: Canvas) -> None:
        body = self.frame(canvas, tr("Keys"), 440, 30 * len(self.listed))
        for key, row in zip(self.listed, body.rows(*[30] * len(self.listed), gap=0), strict=True):
            cap, meaning = row.columns(88, FILL, gap=16)
            canvas.rect(cap.inset(0, 3), theme.LINE, 6)
            canvas.text(key.name, cap, theme.SMALL, align="centre")
            canvas.text(key.label, meaning, theme.LABEL)
