"""The panel for setting up a position."""

from functools import partial
from typing import TYPE_CHECKING

from game.rules import EMPTY, FIRST, SECOND
from training.language import tr
from ui.window import theme
from ui.window.toolkit.canvas import Canvas
from ui.window.toolkit.controls import Button, button_row, choice
from ui.window.toolkit.layout import FILL, Box
from ui.window.views.setup_form import draw_komi
from ui.wording import side_name

if TYPE_CHECKING:
    from ui.window.screens.review.screen import Review


def draw_tools(canvas: Canvas, box: Box, screen: Review) -> None:
    position = screen.study.position
    set_up = partial(screen.then_refresh, screen.study.set_up)
    panel, foot = box.rows(FILL, theme.BUTTON_HEIGHT, gap=12)
    canvas.panel(panel)
    title, help_text, *rows, _ = panel.inset(20, 14).rows(32, 40, 24, 38, 32, 38, 54, FILL)
    canvas.text(tr("Set up a position"), title, theme.HEADING)
    text = tr("Click a point to place a stone, and again to remove it.")
    canvas.paragraph(text, help_text)
    sides = {side: side_name(position, side) for side in (FIRST, SECOND)}
    canvas.text(tr("A click places"), rows[0], theme.LABEL)
    choice(canvas, rows[1], sides | {EMPTY: tr("Nothing")}, screen.brush, screen.set_brush)
    canvas.text(tr("The next move is"), rows[2].rows(FILL, 24, gap=0)[1], theme.LABEL)
    turns = {side: tr("{side} to play", side=name) for side, name in sides.items()}
    choice(canvas, rows[3], turns, position.to_play, partial(set_up, {}))
    draw_komi(
        canvas, rows[4], position.setup.komi, partial(screen.then_refresh, screen.study.set_komi)
    )
    stones = position.stones.ravel().nonzero()[0].tolist()
    button_row(
        canvas,
        foot,
        Button(tr("Undo"), screen.undo_action()),
        Button(
            tr("Clear the board"), partial(set_up, dict.fromkeys(stones, EMPTY)) if stones else None
        ),
        Button(tr("Done"), partial(screen.set_brush, None), accent=True),
    )
