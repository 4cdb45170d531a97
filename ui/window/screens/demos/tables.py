"""A tabular agent's whole mind: the value of every state, and the action it would take there."""

import numpy as np

from ai.agents.agent import Weights
from training.language import tr
from ui.window import theme
from ui.window.toolkit.canvas import Canvas
from ui.window.toolkit.charts import compact
from ui.window.toolkit.layout import FILL, Box

CLIFF_ROWS, CLIFF_COLUMNS = 4, 12
CLIFF_GOAL = 47
CLIFF_DROP = range(37, CLIFF_GOAL)
_DIRECTIONS = (-1j, 1, 1j, -1)  # up, right, down and left, on the screen
_ARROW = (5, -3 + 4j, -3 - 4j)


def draw_cliff(canvas: Canvas, box: Box, weights: Weights, here: int | None) -> None:
    """Its cells line up with those of the picture above it."""
    side = min(box.width / CLIFF_COLUMNS, box.height / CLIFF_ROWS)
    grid = box.centred(side * CLIFF_COLUMNS, side * CLIFF_ROWS)
    values = weights["q"].max(axis=1)
    worst = min(values.min(), -1)
    for state, q in enumerate(weights["q"]):
        row, column = divmod(state, CLIFF_COLUMNS)
        cell = Box(grid.x + column * side, grid.y + row * side, side, side).inset(1)
        if state in CLIFF_DROP:
            canvas.rect(cell, theme.mix(theme.BACKGROUND, theme.BAD, 0.25))
            continue
        warmth = round(1 - values[state] / worst, 1) if q.any() or state == CLIFF_GOAL else 0
        canvas.rect(cell, theme.mix(theme.PANEL, theme.ACCENT, 0.05 + 0.4 * warmth))
        if state == here:
            canvas.rect(cell, theme.TEXT, outline=2)
        if state == CLIFF_GOAL:
            canvas.circle(cell.centre, 8, theme.TEXT, outline=2)
        elif q.any():
            sign, figure = cell.inset(0, 3).rows(FILL, FILL, gap=0)
            _draw_arrow(canvas, sign, _DIRECTIONS[q.argmax()])
            shown = compact(round(values[state], 1))
            canvas.text(shown, figure, theme.Style(11), align="centre")

    drop = Box(grid.x + side, grid.bottom - side, side * len(CLIFF_DROP), side)
    canvas.text(
        tr("The cliff: −100, and back to the start"), drop, theme.SMALL, theme.BAD, "centre"
    )


def draw_states(canvas: Canvas, box: Box, weights: Weights, here: int | None) -> None:
    q: np.ndarray = weights["q"]
    columns = {
        tr("State"): [str(state) for state in range(len(q))],
        tr("Random policy"): [f"{it:.3f}" for it in weights["random_values"]],
        tr("Optimal policy"): [f"{it:.3f}" for it in q.max(axis=1)],
        tr("Best action"): [f"→ {it}" for it in q.argmax(axis=1)],
    }
    heading, *rows = box.inset(12, 8).rows(*[FILL] * (len(q) + 1), gap=0)
    if here is not None:
        canvas.rect(rows[here], theme.LINE, theme.CONTROL_RADIUS)
    for index, (title, cells) in enumerate(columns.items()):
        first, *rest = (row.columns(*[FILL] * len(columns))[index] for row in (heading, *rows))
        canvas.text(title, first, theme.SMALL, theme.DIM, "centre")
        for text, cell in zip(cells, rest, strict=True):
            canvas.text(text, cell, theme.LABEL, align="centre")


def _draw_arrow(canvas: Canvas, box: Box, direction: complex) -> None:
    corners = (complex(*box.centre) + direction * corner for corner in _ARROW)
    canvas.polygon([(it.real, it.imag) for it in corners], theme.TEXT)
