"""Scrolling, by whole rows so that none is ever cut in half."""

from collections.abc import Sequence
from typing import NamedTuple

from ui.window import theme
from ui.window.theme import Colour, Style
from ui.window.toolkit.canvas import Action, Area, Canvas
from ui.window.toolkit.layout import FILL, Box, Point

ROW_HEIGHT = 33
ROWS_PER_NOTCH = 3


class Row(NamedTuple):
    """A row with no action is a heading."""

    label: str
    action: Action | None = None
    selected: bool = False
    detail: str = ""


class Scroller:
    """Remembers how far one list or text is scrolled; a screen keeps one for each."""

    def __init__(self) -> None:
        self.first = 0

    def menu(
        self,
        canvas: Canvas,
        box: Box,
        rows: Sequence[Row],
        height: float = ROW_HEIGHT,
        elide: bool = False,
    ) -> None:
        for index, cell in self.visible(canvas, box, len(rows), height):
            draw_row(canvas, cell, rows[index], elide)

    def text(
        self,
        canvas: Canvas,
        box: Box,
        text: str,
        style: Style = theme.BODY,
        colour: Colour = theme.TEXT,
    ) -> None:
        lines = canvas.wrap(text, box.width - 12, style)
        for index, cell in self.visible(canvas, box, len(lines), style.line_height):
            canvas.text(lines[index], cell, style, colour)

    def visible(
        self, canvas: Canvas, box: Box, count: int, height: float = ROW_HEIGHT
    ) -> list[tuple[int, Box]]:
        """Draws the scroll bar, and returns the index and box of each row in view."""
        fitting = min(int((box.height + 0.5) // height), count)
        self.first = min(max(self.first, 0), count - fitting)
        if fitting < count:
            canvas.areas.append(Area(box, "", wheel=self._turn))
            box, gutter = box.columns(FILL, 12, gap=0)
            self._draw_bar(canvas, gutter, fitting, count)
        return list(enumerate(box.rows(*[height] * fitting, gap=0), self.first))

    def reveal(self, row: int, box: Box, height: float) -> None:
        """Scrolls no more than it takes to bring the row into view."""
        self.first = max(min(self.first, row), row + 1 - int(box.height // height))

    def _turn(self, notches: int) -> None:
        self.first += ROWS_PER_NOTCH * notches

    def _draw_bar(self, canvas: Canvas, gutter: Box, fitting: int, count: int) -> None:
        length = max(gutter.height * fitting / count, 24)
        travel = max(gutter.height - length, 1)
        top = gutter.y + travel * self.first / (count - fitting)
        canvas.rect(Box(gutter.right - 6, top, 6, length), theme.FAINT, 3)

        def drag(point: Point) -> None:
            self.first = round((point[1] - gutter.y - length / 2) / travel * (count - fitting))

        canvas.areas.append(Area(gutter, "", drag=drag))


def draw_row(canvas: Canvas, box: Box, row: Row, elide: bool) -> None:
    inside = box.inset(10, 0)
    if row.action is None:
        canvas.text(row.label.upper(), inside.rows(6, FILL, gap=0)[1], theme.CAPTION, theme.DIM)
        return
    if row.selected or canvas.hovers(box):
        fill = theme.LINE if row.selected else theme.mix(theme.PANEL, theme.LINE, 0.5)
        canvas.rect(box.inset(0, 1), fill, theme.CONTROL_RADIUS)
    if row.detail:
        inside, aside = inside.columns(FILL, canvas.measure(row.detail, theme.SMALL))
        canvas.text(row.detail, aside, theme.SMALL, theme.DIM)
    colour = theme.ACCENT if row.selected else theme.TEXT
    canvas.text(row.label, inside, colour=colour, elide=elide)
    canvas.clickable(box, row.label, row.action)
