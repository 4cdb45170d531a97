"""Typing and editing plain text, on one line or many."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

import pygame

from game.refusal import Refusal
from ui.window import theme
from ui.window.toolkit import clipboard
from ui.window.toolkit.canvas import Action, Area, Canvas
from ui.window.toolkit.keys import Key
from ui.window.toolkit.layout import Box, Point
from ui.window.toolkit.lists import Scroller

LONGEST_TEXT = 20_000
WIDEST_LINE = 300  # letters: more than ever fit
_UNTYPABLE = re.compile("[\x00-\x09\x0b-\x1f\x7f\ud800-\udfff]")


class Line(NamedTuple):
    start: int
    text: str


class TextField:
    """One line, with a caret. Either all of the text is selected, or none."""

    def __init__(self, text: str = "") -> None:
        self.suggest(text)
        self._first = 0  # the first letter in view

    def suggest(self, text: str) -> None:
        """Selected, so that typing replaces it."""
        self.text, self.caret, self.selected = text, len(text), True

    def insert(self, text: str) -> None:
        self._replace(self.caret, self.caret, self._tidied(text))

    def keys(self) -> list[Key]:
        actions: dict[str, Action | None] = {
            "Backspace": partial(self._replace, max(self.caret - 1, 0), self.caret, ""),
            "Delete": partial(self._replace, self.caret, self.caret + 1, ""),
            "←": partial(self._move_to, 0 if self.selected else self.caret - 1),
            "→": partial(self._move_to, self.caret + 1),
            "Home": partial(self._move_to, self.text.rfind("\n", 0, self.caret) + 1),
            "End": partial(self._move_to, (self.text + "\n").find("\n", self.caret)),
            "Ctrl+A": partial(self.suggest, self.text),
            "Ctrl+C": lambda: clipboard.copy(self._tidied(self.text)),
            "Ctrl+V": lambda: self.insert(clipboard.paste()),
            "?": None,
        }
        return [Key(name, "", action) for name, action in actions.items()]

    def draw(self, canvas: Canvas, box: Box) -> None:
        canvas.rect(box, theme.BACKGROUND, theme.CONTROL_RADIUS)
        canvas.rect(box, theme.ACCENT, theme.CONTROL_RADIUS, outline=1)
        canvas.clickable(box, "", partial(self._move_to, len(self.text)))
        self._draw_lines(canvas, box.inset(12, 10))

    def _tidied(self, text: str) -> str:
        return _UNTYPABLE.sub("", text).strip("\n").replace("\n", " ")

    def _replace(self, start: int, end: int, text: str) -> None:
        before, after = ("", "") if self.selected else (self.text[:start], self.text[end:])
        if text and len(before + text + after) > LONGEST_TEXT:
            raise Refusal("the text may have up to {limit:,} characters", limit=LONGEST_TEXT)
        self.text = before + text + after
        self._move_to(len(before + text))

    def _move_to(self, index: int) -> None:
        self.caret, self.selected = min(max(index, 0), len(self.text)), False

    def _draw_lines(self, canvas: Canvas, box: Box) -> None:
        self._first = max(min(self._first, self.caret - 8), self.caret - WIDEST_LINE, 0)
        while canvas.measure(self.text[self._first : self.caret]) > box.width - 24:
            self._first += 4
        line = Line(self._first, self.text[self._first : self._first + WIDEST_LINE])
        self._draw_line(canvas, box, line, has_caret=True)

    def _draw_line(self, canvas: Canvas, box: Box, line: Line, has_caret: bool) -> None:
        if self.selected:
            canvas.rect(box._replace(width=min(canvas.measure(line.text), box.width)), theme.FAINT)
        canvas.text(line.text, box, elide=True)
        if has_caret:
            x = min(box.x + canvas.measure(self.text[line.start : self.caret]), box.right)
            canvas.rule((x, box.y + 2), (x, box.bottom - 2), theme.TEXT)
            pygame.key.set_text_input_rect(canvas.pixels(box._replace(x=x, width=1)))

        def click(point: Point) -> None:
            self._move_to(_index_at(line, point[0] - box.x, canvas.measure))

        canvas.areas.append(Area(box, "", click=click))


class TextArea(TextField):
    """Wrapped lines that scroll to follow the caret."""

    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.selected = False
        self._scroller, self._followed = Scroller(), -1
        self._above = self._below = self.caret  # where ↑ and ↓ lead, as last drawn

    def keys(self) -> list[Key]:
        return [
            *super().keys(),
            Key("Enter", "", partial(self.insert, "\n")),
            Key("↑", "", partial(self._move_to, self._above)),
            Key("↓", "", partial(self._move_to, self._below)),
        ]

    def _tidied(self, text: str) -> str:
        return _UNTYPABLE.sub("", text.expandtabs(4))

    def _draw_lines(self, canvas: Canvas, box: Box) -> None:
        lines, height = list(self._wrapped(canvas, box.width - 12)), theme.BODY.line_height
        row = bisect_right(lines, self.caret, key=lambda it: it.start) - 1
        x = canvas.measure(self.text[lines[row].start : self.caret])
        self._above = _index_at(lines[max(row - 1, 0)], x, canvas.measure)
        self._below = _index_at(lines[min(row + 1, len(lines) - 1)], x, canvas.measure)
        if self.caret != self._followed:
            self._followed = self.caret
            self._scroller.reveal(row, box, height)
        for index, cell in self._scroller.visible(canvas, box, len(lines), height):
            self._draw_line(canvas, cell, lines[index], has_caret=index == row)

    def _wrapped(self, canvas: Canvas, width: float) -> Iterator[Line]:
        start = 0
        for paragraph in self.text.split("\n"):
            end = 0
            for text in canvas.wrap(paragraph, width) or [""]:
                offset = max(paragraph.find(text, end), end)
                end = offset + len(text)
                yield Line(start + offset, text)
            start += len(paragraph) + 1


def _index_at(line: Line, x: float, measure: Callable[[str], float]) -> int:
    """The place between two letters that is nearest to x."""
    places = range(len(line.text) + 1)
    return line.start + min(places, key=lambda count: abs(measure(line.text[:count]) - x))
