"""What the boards of all games have in common: a grid of cells that hold pieces."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import ClassVar

import numpy as np

from ui.window import theme
from ui.window.theme import Colour, Style
from ui.window.toolkit.canvas import Area, Canvas
from ui.window.toolkit.layout import Box, Point


class Board(ABC):
    """One board in one frame. Cells are numbered row by row from the top left."""

    SAMPLE: ClassVar[str]  # the diagram on the home screen
    MARGIN: ClassVar[float]  # around the cells, as a share of the board
    MARGIN_WITH_NAMES: ClassVar[float]
    PIECE: ClassVar[float]  # its radius, as a share of a cell
    NAME_COLOUR: ClassVar[Colour] = theme.DIM

    def __init__(
        self,
        canvas: Canvas,
        box: Box,
        stones: np.ndarray,
        names: Callable[[int], str] | None = None,
        behind: Colour = theme.BACKGROUND,
    ) -> None:
        self.canvas, self.stones, self.names, self.behind = canvas, stones, names, behind
        self.box = box.square()
        self.rows, self.columns = stones.shape
        margin = self.MARGIN_WITH_NAMES if names else self.MARGIN
        self.pitch = self.box.width * (1 - 2 * margin) / max(stones.shape)
        self.field = self.box.centred(self.pitch * self.columns, self.pitch * self.rows)

    @staticmethod
    @abstractmethod
    def title() -> str: ...

    @staticmethod
    @abstractmethod
    def blurb() -> str: ...

    @staticmethod
    @abstractmethod
    def how_to_play() -> str: ...

    @staticmethod
    @abstractmethod
    def token(canvas: Canvas, centre: Point, radius: float, side: int, opacity: float = 1) -> None:
        """Draws one side's piece anywhere, on a board or off it."""

    @abstractmethod
    def draw_empty(self) -> None: ...

    @abstractmethod
    def mark_last(self, cell: int) -> None: ...

    def draw_ending(self) -> None:  # noqa: B027
        """Shows how the game ended, if there is something to show."""

    def draw(self, last_move: int | None = None, faded: frozenset[int] = frozenset()) -> None:
        self.draw_empty()
        if self.names:
            self._draw_names(self.names)
        for cell in np.flatnonzero(self.stones).tolist():
            self.piece(cell, self.side_at(cell), 0.4 if cell in faded else 1)
        if last_move is not None and self.side_at(last_move) and last_move not in faded:
            self.mark_last(last_move)

    def piece(self, cell: int, side: int, opacity: float = 1) -> None:
        self.token(self.canvas, self.point(cell), self.PIECE * self.pitch, side, opacity)

    def ink_on(self, side: int) -> Colour:
        """A colour that reads on this side's piece."""
        return theme.TEXT

    def label(
        self, cell: int, text: str, colour: Colour, size: float = 0.36, drop: float = 0
    ) -> None:
        """Writes on a cell; `size` and `drop` are shares of a cell. Too small to read, it waits."""
        scale = min(self.pitch, 110)
        if size * scale >= 7:
            x, y = self.point(cell)
            box = Box.around((x, y + drop * scale), self.pitch)
            self.canvas.text(text, box, Style(size * scale, bold=size > 0.2), colour, "centre")

    def side_at(self, cell: int) -> int:
        return int(self.stones.flat[cell]) if cell < self.stones.size else 0

    def point(self, cell: int) -> Point:
        row, column = divmod(cell, self.columns)
        return self.field.at((column + 0.5) / self.columns, (row + 0.5) / self.rows)

    def cell_box(self, cell: int) -> Box:
        return Box.around(self.point(cell), self.pitch)

    def cell_at(self, point: Point | None) -> int | None:
        if point is None or not self.field.holds(point):
            return None
        column = min(int((point[0] - self.field.x) / self.pitch), self.columns - 1)
        return (
            min(int((point[1] - self.field.y) / self.pitch), self.rows - 1) * self.columns + column
        )

    @property
    def hovered(self) -> int | None:
        return self.cell_at(self.canvas.pointer)

    def on_click(self, click: Callable[[int], object]) -> None:
        """Calls `click` with the cell. Tests find the cells in the area labelled "board"."""

        def clicked(point: Point) -> None:
            if (cell := self.cell_at(point)) is not None:
                click(cell)

        self.canvas.areas.append(Area(self.field, "board", click=clicked))

    def _draw_names(self, names: Callable[[int], str]) -> None:
        style = Style(min(14, 0.45 * self.pitch))
        margin = (self.box.width - max(self.field.width, self.field.height)) / 2
        left, foot = self.field.x - 0.45 * margin, self.field.bottom + 0.45 * margin
        places = [(names(cell)[0], (self.point(cell)[0], foot)) for cell in range(self.columns)]
        for cell in range(0, self.stones.size, self.columns):
            places.append((names(cell)[1:], (left, self.point(cell)[1])))
        for name, centre in places:
            self.canvas.text(name, Box.around(centre, 30), style, self.NAME_COLOUR, "centre")
