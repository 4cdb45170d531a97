"""Dialogs: screens that sit on top of another. Show one with `app.push`."""

import errno
import os
from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from game.refusal import Refusal
from training.language import explain, tr
from ui.window import theme
from ui.window.toolkit.canvas import Action, Canvas
from ui.window.toolkit.controls import Button, button_row
from ui.window.toolkit.keys import Key
from ui.window.toolkit.layout import FILL, Box
from ui.window.toolkit.lists import Scroller
from ui.window.toolkit.screen import Screen
from ui.window.toolkit.text_fields import TextArea, TextField

if TYPE_CHECKING:
    from ui.window.app import App

PADDING = 28


def sentence(refusal: Refusal) -> str:
    """A refusal as the window shows it: translated, and with a capital."""
    text = explain(refusal)
    for code, cause in _system_causes().items():
        text = text.replace(os.strerror(code), cause)
    return text[:1].upper() + text[1:]


def _system_causes() -> dict[int, str]:
    """The usual reasons why a file cannot be used, which the system gives only in English."""
    return {
        errno.ENOENT: tr("there is no such file or folder"),
        errno.EACCES: tr("permission is denied"),
        errno.EISDIR: tr("it is a folder"),
        errno.ENOTDIR: tr("a file stands in place of a folder"),
        errno.ENAMETOOLONG: tr("the name is too long"),
        errno.ENOSPC: tr("the disk is full"),
        errno.EROFS: tr("the disk is read-only"),
    }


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


def tell_why(app: App, title: str, error: Exception) -> None:
    """For a job that failed. Anything but a refusal is a fault of ours, and is raised."""
    if not isinstance(error, Refusal):
        raise error
    app.push(Message(app, title, sentence(error)))


def give_up(screen: Screen, title: str, error: Exception) -> None:
    screen.app.remove(screen)
    tell_why(screen.app, title, error)


class Prompt(Dialog):
    """Asks for one line of text."""

    def __init__(
        self, app: App, title: str, verb: str, accept: Callable[[str], object], text: str = ""
    ) -> None:
        super().__init__(app)
        self.title, self.verb, self.accept = title, verb, accept
        self.field = TextField(text)

    def buttons(self) -> Sequence[Button]:
        submit = self.submit if self.field.text.strip() else None
        return [Button(tr("Cancel"), self.dismiss), Button(self.verb, submit, accent=True)]

    def keys(self) -> list[Key]:
        return [*self.field.keys(), *super().keys()]

    def submit(self) -> None:
        self.dismiss(partial(self.accept, self.field.text.strip()))

    def typed(self, text: str) -> None:
        self.field.insert(text)

    def draw(self, canvas: Canvas) -> None:
        self.field.draw(canvas, self.frame(canvas, self.title, 560, theme.BUTTON_HEIGHT))


class Editor(Prompt):
    """Edits text of many lines, which may also be emptied."""

    def __init__(self, app: App, title: str, accept: Callable[[str], object], text: str) -> None:
        super().__init__(app, title, tr("Done"), accept)
        self.field, self._original = TextArea(text), text

    def buttons(self) -> Sequence[Button]:
        return [Button(tr("Cancel"), self.app.back), Button(self.verb, self.submit, accent=True)]

    def keys(self) -> list[Key]:
        return [*self.field.keys(), Key("Ctrl+Enter", self.verb, self.submit)]

    def submit(self) -> None:
        self.dismiss(partial(self.accept, self.field.text))

    def ask_to_leave(self, leave: Action) -> None:
        if self.field.text == self._original:
            leave()
        else:
            title, text = tr("Discard what you typed?"), tr("The text goes back to what it was.")
            self.app.push(Confirm(self.app, title, text, tr("Discard"), leave))

    def draw(self, canvas: Canvas) -> None:
        self.field.draw(canvas, self.frame(canvas, self.title, 560, 246))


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
