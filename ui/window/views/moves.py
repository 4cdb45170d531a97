"""Ways through a line of positions: a strip of stones, a list of moves, step buttons and keys.

Each takes the line, the index being viewed, and `go_to(index)`. Index 0 is the start.
"""

from collections.abc import Callable, Collection, Sequence
from functools import partial

from game.position import Position
from training.language import tr
from ui.window import theme
from ui.window.toolkit.canvas import Canvas
from ui.window.toolkit.controls import LEFT, RIGHT, Button, Icon, button_row
from ui.window.toolkit.keys import Key
from ui.window.toolkit.layout import FILL, Box
from ui.window.toolkit.lists import Scroller
from ui.window.views.boards import BOARDS
from ui.wording import move_name

GoTo = Callable[[int], object]

_STEP_ICONS: list[Icon] = [
    [[(4, -5), (-1, 0), (4, 5)], [(-5, -5), (-5, 5)]],
    LEFT,
    RIGHT,
    [[(-4, -5), (1, 0), (-4, 5)], [(5, -5), (5, 5)]],
]


def step_keys(line: Sequence[Position], viewed: int, go_to: GoTo) -> list[Key]:
    last = len(line) - 1
    steps = [
        ("Home", tr("Go to the start"), 0),
        ("←", tr("Previous move"), max(viewed - 1, 0)),
        ("→", tr("Next move"), min(viewed + 1, last)),
        ("End", tr("Go to the last move"), last),
    ]
    return [
        Key(name, label, None if to == viewed else partial(go_to, to)) for name, label, to in steps
    ]


def draw_steps(
    canvas: Canvas, box: Box, line: Sequence[Position], viewed: int, go_to: GoTo
) -> None:
    steps = zip(step_keys(line, viewed, go_to), _STEP_ICONS, strict=True)
    button_row(canvas, box, *(Button(key.label, key.action, icon=icon) for key, icon in steps))


def draw_strip(
    canvas: Canvas,
    box: Box,
    line: Sequence[Position],
    viewed: int,
    go_to: GoTo,
    mistakes: Collection[int] = (),
) -> None:
    """A stone for each move near the viewed one, which is underlined. Mistakes are ringed."""
    fitting = int(box.width // 28)
    first = max(min(viewed - fitting // 2, len(line) - fitting), 1)
    cells = box.columns(*[FILL] * fitting, gap=0)
    for index, cell in zip(range(first, len(line)), cells, strict=False):
        _draw_mover(canvas, cell, line[index], 10 if canvas.hovers(cell) else 9)
        if index in mistakes:
            canvas.circle(cell.centre, 13, theme.BAD, outline=2)
        if index == viewed:
            canvas.rect(Box.around((cell.centre[0], cell.centre[1] + 17), 14, 3), theme.ACCENT, 1)
        canvas.clickable(cell, tr("Move {number}", number=index), partial(go_to, index))


class MoveList:
    """The moves by name, four to a row. It scrolls to keep the viewed one in sight."""

    COLUMNS, ROW_HEIGHT = 4, 32

    def __init__(self) -> None:
        self._scroller = Scroller()
        self._followed = 0

    def draw(
        self, canvas: Canvas, box: Box, line: Sequence[Position], viewed: int, go_to: GoTo
    ) -> None:
        if viewed != self._followed:
            self._followed = viewed
            self._scroller.reveal((viewed - 1) // self.COLUMNS, box, self.ROW_HEIGHT)
        rows = -(-(len(line) - 1) // self.COLUMNS)
        for row, row_box in self._scroller.visible(canvas, box, rows, self.ROW_HEIGHT):
            cells = row_box.columns(*[FILL] * self.COLUMNS, gap=4)
            for index, cell in zip(range(1 + row * self.COLUMNS, len(line)), cells, strict=False):
                if index == viewed or canvas.hovers(cell):
                    canvas.rect(cell.inset(0, 1), theme.LINE, theme.CONTROL_RADIUS)
                _draw_entry(canvas, cell, line[index])
                canvas.clickable(cell, tr("Move {number}", number=index), partial(go_to, index))


def _draw_entry(canvas: Canvas, box: Box, position: Position) -> None:
    number, token, name = box.columns(31, 18, FILL, gap=6)
    canvas.text(str(position.move_number), number, theme.SMALL, theme.DIM, "right")
    _draw_mover(canvas, token, position, 8)
    if position.last_move is not None:
        canvas.text(move_name(position, position.last_move), name, theme.LABEL)


def _draw_mover(canvas: Canvas, box: Box, position: Position, radius: float) -> None:
    if position.previous:
        BOARDS[position.rules.name].token(canvas, box.centre, radius, position.previous.to_play)
    else:  # stones were set up
        canvas.circle(box.centre, radius / 2, theme.DIM)
