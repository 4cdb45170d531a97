"""The sum that decides a game of Go."""

from game.rules import FIRST, SECOND
from training.language import tr
from ui import wording
from ui.live_game import LiveGame, Phase
from ui.window import theme
from ui.window.toolkit.canvas import Canvas
from ui.window.toolkit.layout import FILL, Box


def draw_count(canvas: Canvas, box: Box, game: LiveGame) -> None:
    count, position = game.count, game.position
    assert count
    alive = (count.owners == position.stones) & (position.stones != 0)
    alive.flat[list(game.dead or ())] = False
    black, white = (int((alive & (position.stones == side)).sum()) for side in (FIRST, SECOND))
    komi = position.setup.komi
    lines = [
        (tr("Living stones"), black, white),
        (tr("Territory"), count.black - black, count.white - white),
        (tr("Komi"), None, komi),
        *([(tr("For the handicap"), None, count.komi - komi)] if count.komi != komi else []),
        (tr("Total"), count.black, count.white + count.komi),
    ]
    canvas.panel(box)
    title, _, head, *rows, _, note = box.inset(20, 16).rows(
        36, 8, 32, *[36] * len(lines), FILL, 64, gap=0
    )
    canvas.text(wording.result(game.position, game.result), title, theme.TITLE)
    names = [wording.side_name(position, side) for side in (FIRST, SECOND)]
    _draw_line(canvas, head, ["", *names], theme.LABEL, theme.DIM)
    for (label, *points), row in zip(lines, rows, strict=True):
        cells = [label, *("" if it is None else f"{it:g}" for it in points)]
        _draw_line(canvas, row, cells, theme.STRONG if row is rows[-1] else theme.BODY, theme.TEXT)
    canvas.rule(rows[-1].at(0, 0), rows[-1].at(1, 0))
    if game.phase is Phase.COUNTING:
        text = tr(
            "Faded stones are dead: they come off, and their points go to the side around them. "
            "If a border is still open, resume and close it."
        )
        canvas.paragraph(text, note, theme.LABEL)


def _draw_line(
    canvas: Canvas, box: Box, cells: list[str], style: theme.Style, colour: theme.Colour
) -> None:
    for index, (text, cell) in enumerate(zip(cells, box.columns(FILL, 90, 90), strict=True)):
        canvas.text(text, cell, style, colour, "right" if index else "left")
