"""The part of the tree around the node in view, with a board for each node."""

import math
from collections.abc import Callable
from functools import partial

from ai.engine.trace import FrozenTree
from ai.engine.tree import ROOT
from training.language import tr
from ui.window import theme
from ui.window.screens.search_tree.layout import arrange, excerpt, extent
from ui.window.screens.search_tree.narration import figure, node_name
from ui.window.screens.search_tree.steps import Phase, Step
from ui.window.toolkit.canvas import Canvas
from ui.window.toolkit.charts import compact
from ui.window.toolkit.layout import FILL, Box, Point
from ui.window.views.boards import draw_position

CARD_WIDTH, CARD_HEIGHT, BOARD = 68, 96, 58
COLUMN, WIDEST_COLUMN, ROW = 73, 120, 114
FIGURES = theme.Style(11)


def draw_close_up(
    canvas: Canvas, box: Box, step: Step, focus: int, pick: Callable[[int], object]
) -> None:
    tree, lit = step.tree, step.path
    rows = int((box.height - CARD_HEIGHT) // ROW) + 1
    if focus == step.node and lit:
        spine = lit[:rows] if step.phase is Phase.BACKUP else lit[-rows:]
    else:
        spine = tree.path_to(focus)[1 - rows :]
    nodes = excerpt(tree, spine, int(box.width // COLUMN), rows)
    cards = _cards(tree, nodes, box, (box.height - CARD_HEIGHT) / (rows - 1))
    for node in sorted(nodes[1:], key=lambda it: it in lit):
        share = tree.visits(node) / tree.visits(nodes[0])
        curve = _curve(cards[tree.parent(node)].at(0.5, 1), cards[node].at(0.5, 0))
        canvas.line(curve, theme.ACCENT if node in lit else theme.FAINT, 1.3 + 3.5 * share)
    for node, card in cards.items():
        hidden = sum(child not in cards for child in tree.children(node))
        _draw_card(canvas, card, step, node, node == focus, hidden)
        canvas.clickable(card, node_name(tree, node), partial(pick, node))
    _draw_verdicts(canvas, step, cards)
    _draw_legend(canvas, box, cards[nodes[0]], depth=len(tree.path_to(nodes[0])) - 1)


def _draw_legend(canvas: Canvas, box: Box, top_card: Box, depth: int) -> None:
    """On whichever side of the top card has more room."""
    left, right = box._replace(height=84).columns(268, FILL, 268)[::2]
    room = left if top_card.centre[0] >= box.centre[0] - 1 else right
    if depth:
        text = tr("The top card is at depth {depth}.", depth=depth)
        room = canvas.paragraph(text, room, theme.SMALL, theme.WARNING)
    text = tr(
        "A card shows its move, visits and value, and after “…” its children that are out of "
        "sight. Click one to look closer."
    )
    canvas.paragraph(text, room, theme.SMALL)


def _cards(tree: FrozenTree, nodes: list[int], box: Box, row_height: float) -> dict[int, Box]:
    places = arrange(tree, nodes)
    columns, _ = extent(places)
    pitch = min(box.width / columns, WIDEST_COLUMN)
    left = box.centre[0] - pitch * (columns - 1) / 2 - CARD_WIDTH / 2
    return {
        node: Box(left + pitch * column, box.y + row_height * row, CARD_WIDTH, CARD_HEIGHT)
        for node, (column, row) in places.items()
    }


def _curve(start: Point, end: Point) -> list[Point]:
    """It leaves and arrives upright, so that edges to neighbours stay apart."""
    shares = [(1 - math.cos(math.pi * it / 10)) / 2 for it in range(11)]
    drops = [it / 10 + 0.1 * math.sin(2 * math.pi * it / 10) for it in range(11)]
    span = Box(*start, end[0] - start[0], end[1] - start[1])
    return list(map(span.at, shares, drops, strict=True))


def _draw_card(
    canvas: Canvas, card: Box, step: Step, node: int, focused: bool, hidden: int
) -> None:
    tree = step.tree
    canvas.rect(card, theme.LINE, theme.CONTROL_RADIUS)
    if focused or node in step.path or canvas.hovers(card):
        colour = theme.TEXT if focused else theme.ACCENT if node in step.path else theme.DIM
        canvas.rect(card, colour, theme.CONTROL_RADIUS, outline=2)
    picture, _, first, second = card.inset(5).rows(BOARD, 2, 13, 13, gap=0)
    position = tree.position(node)
    board = draw_position(canvas, picture, position, behind=theme.LINE)
    if node != ROOT and board.side_at(tree.move(node)) and board.pitch < 14:
        canvas.circle(board.point(tree.move(node)), 0.5 * board.pitch + 2, theme.BAD, outline=1.5)
    canvas.text(node_name(tree, node), first, theme.CAPTION)
    canvas.text(compact(tree.visits(node)), first, FIGURES, theme.TEXT, "right")
    canvas.text(figure(tree.value(node)), second, FIGURES, theme.DIM)
    if hidden:
        canvas.text(f"…{hidden}", second, FIGURES, theme.DIM, "right")


def _draw_verdicts(canvas: Canvas, step: Step, cards: dict[int, Box]) -> None:
    """What the simulation found, on the nodes that have heard of it."""
    if not step.simulation:
        return
    if step.phase is Phase.EXPANSION and not step.tree.visits(step.node) and step.node in cards:
        _draw_tag(canvas, cards[step.node].at(0.5, 0), tr("new"), theme.ACCENT)
    told = (
        step.path if step.phase is Phase.BACKUP else [step.node] * (step.phase is Phase.EVALUATION)
    )
    for node in cards.keys() & told:
        result = step.simulation.result_at(node)
        colour = theme.ACCENT if result > 0 else theme.BAD if result < 0 else theme.DIM
        _draw_tag(canvas, cards[node].at(0.5, 0), figure(result), colour)


def _draw_tag(canvas: Canvas, centre: Point, text: str, fill: theme.Colour) -> None:
    tag = Box.around(centre, canvas.measure(text, theme.CAPTION) + 12, 14)
    canvas.rect(tag, fill, 7)
    canvas.text(text, tag, theme.CAPTION, theme.BACKGROUND, "centre")
