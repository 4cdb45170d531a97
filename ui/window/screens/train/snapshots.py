"""A run's snapshots, each shown by where it would play first."""

from collections.abc import Callable
from functools import partial

import numpy as np

from training.language import tr
from ui.window import theme
from ui.window.screens.train.clock import clock
from ui.window.screens.train.run import Run
from ui.window.toolkit.canvas import Canvas
from ui.window.toolkit.layout import FILL, Box
from ui.window.views.boards import draw_position

THUMBNAIL, PITCH = 72, 84


def draw_opening(canvas: Canvas, box: Box, run: Run, snapshot: int | None) -> None:
    """The likelier a move, the larger and deeper its disc: an even spread means no idea yet."""
    if not run.start:
        return
    board = draw_position(canvas, box, run.start, behind=theme.PANEL)
    if snapshot not in run.openings:
        return
    policy = run.openings[snapshot]
    top = max(float(policy.max()), 1.6 / len(policy))
    for cell, share in enumerate(policy.tolist()):
        size = (share / top) ** 0.75
        if size * board.pitch > 2:
            colour = theme.mix(theme.PALE_BLUE, theme.BLUE, size**2)
            canvas.circle(board.point(cell), 0.46 * board.pitch * size, colour)
        if size * board.pitch > 26:
            board.label(cell, f"{share:.0%}", theme.BACKGROUND, min(0.36 * size, 16 / board.pitch))


def draw_strip(
    canvas: Canvas, box: Box, run: Run, chosen: int | None, choose: Callable[[int], object]
) -> None:
    """Where they do not all fit, an even spread of them, with the chosen one always among them."""
    every = list(run.history.snapshots)
    if not every or chosen is None:
        canvas.text(tr("Snapshots appear here."), box, theme.LABEL, theme.DIM, "centre")
        return
    fitting = min(int(box.width // PITCH), len(every))
    shown = [every[round(it)] for it in np.linspace(0, len(every) - 1, fitting)]
    nearest = min(shown, key=lambda it: abs(every.index(it) - every.index(chosen)))
    shown[shown.index(nearest)] = chosen
    for seconds, cell in zip(shown, box.columns(*[PITCH] * fitting, gap=0), strict=True):
        if seconds == chosen or canvas.hovers(cell):
            canvas.rect(cell, theme.ACCENT if seconds == chosen else theme.FAINT, 8, outline=2)
        picture, caption = cell.inset(6).rows(THUMBNAIL, FILL, gap=2)
        draw_opening(canvas, picture, run, seconds)
        colour = theme.ACCENT if seconds == chosen else theme.DIM
        canvas.text(clock(seconds), caption, theme.SMALL, colour, "centre")
        canvas.clickable(cell, clock(seconds), partial(choose, seconds))
