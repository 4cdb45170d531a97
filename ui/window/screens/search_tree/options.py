"""The table of a node's moves, as selection weighs them."""

from collections.abc import Callable, Sequence
from functools import partial

from ai.engine.trace import FrozenTree, Option
from ai.engine.tree import NONE
from training.language import tr
from ui.window import theme
from ui.window.screens.search_tree.narration import figure
from ui.window.toolkit.canvas import Canvas
from ui.window.toolkit.layout import FILL, Box
from ui.window.toolkit.lists import Scroller
from ui.wording import move_name

ROW_HEIGHT = 26


def draw_options(
    canvas: Canvas,
    box: Box,
    tree: FrozenTree,
    node: int,
    scroller: Scroller,
    pick: Callable[[int], object],
) -> None:
    """The first row is the move that selection takes. Assumed values are in brackets."""
    head, body, foot = box.rows(ROW_HEIGHT, FILL, 22, gap=0)
    options, width = tree.options(node), box.width - 16
    headings = [tr("Move"), tr("Visits"), tr("Prior"), tr("Value"), tr("Bonus"), tr("Score")]
    _draw_row(canvas, head._replace(width=width), headings, theme.SMALL, theme.DIM)
    for index, row in scroller.visible(canvas, body, len(options), ROW_HEIGHT):
        option, row = options[index], row._replace(width=width)
        cells = [move_name(tree.root, option.move), *_figures(option, tree.is_guided)]
        if option.node != NONE:
            if canvas.hovers(row):
                canvas.rect(row.inset(-6, 1), theme.LINE, theme.CONTROL_RADIUS)
            canvas.clickable(row, cells[0], partial(pick, option.node))
        look = (theme.LABEL, theme.TEXT) if index else (theme.LABEL_BOLD, theme.ACCENT)
        _draw_row(canvas, row, cells, *look)
    if tree.is_guided:
        formula = tr(
            "bonus = c × prior × √N / (1 + visits), where N = {visits:,}", visits=tree.visits(node)
        )
    else:
        formula = tr("bonus = c × √(ln N / visits), where N = {visits:,}", visits=tree.visits(node))
    canvas.text(formula, foot, theme.SMALL, theme.DIM)


def percent(share: float) -> str:
    return f"{share:.0%}" if share >= 0.095 else f"{share:.1%}"


def _figures(option: Option, guided: bool) -> list[str]:
    assumed = f"({figure(option.value)})" if guided else "–"
    return [
        f"{option.visits:,}",
        percent(option.prior) if guided else "–",
        figure(option.value) if option.visits else assumed,
        figure(option.bonus, signed=False),
        figure(option.score),
    ]


def _draw_row(
    canvas: Canvas, box: Box, cells: Sequence[str], style: theme.Style, colour: theme.Colour
) -> None:
    places = box.columns(*[FILL] * len(cells), gap=0)
    for text, place in zip(cells, places, strict=True):
        canvas.text(text, place, style, colour, "left" if place is places[0] else "right")
