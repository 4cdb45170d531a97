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
from ui.window.toolkit.layout import Box, Point
from ui.window.views.boards import draw_position

CARD_WIDTH, CARD_HEIGHT, BOARD = 68, 94, 58
COLUMN, WIDEST_COLUMN, ROW = 73, 120, 114
FIGURES = theme.Style(11.5)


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
        _draw_card(canvas, card, step, node, node == focus)
        canvas.clickable(card, node_name(tree, node), partial(pick, node))
        if hidden := sum(child not in cards for child in tree.children(node)):
            _draw_tag(canvas, card.at(0.86, 1.085), f"+{hidden}", theme.PANEL, theme.DIM)
    _draw_verdicts(canvas, step, cards)
    if nodes[0] != ROOT:
        beside = Box(box.x, box.y, max(cards[nodes[0]].x - box.x, 0), 20)
        beyond = Box(cards[nodes[0]].right, box.y, box.right - cards[nodes[0]].right, 20)
        text = tr("↑ depth {depth} below the root", depth=len(tree.path_to(nodes[0])) - 1)
        room = max(beside, beyond, key=lambda it: it.width).inset(40, 0)
        canvas.text(text, room, theme.SMALL, theme.DIM, "left" if room.x > box.x + 40 else "right")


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
    return list(map(span.at, shares, drops))


def _draw_card(canvas: Canvas, card: Box, step: Step, node: int, focused: bool) -> None:
    tree = step.tree
    canvas.rect(card, theme.LINE, theme.CONTROL_RADIUS)
    if focused or node in step.path or canvas.hovers(card):
        colour = theme.TEXT if focused else theme.ACCENT if node in step.path else theme.DIM
        canvas.rect(card, colour, theme.CONTROL_RADIUS, outline=2)
    picture, first, second = card.inset(5).rows(BOARD, 13, 12, gap=0)
    position = tree.position(node)
    board = draw_position(canvas, picture, position, behind=theme.LINE)
    if node != ROOT and board.side_at(tree.move(node)) and board.pitch < 14:
        canvas.circle(board.point(tree.move(node)), 0.5 * board.pitch + 2, theme.BAD, outline=1.5)
    first = first._replace(y=first.y + 1)
    canvas.text(node_name(tree, node), first, theme.CAPTION)
    canvas.text(compact(tree.visits(node)), first, FIGURES, theme.TEXT, "right")
    canvas.text(
        figure(tree.value(node)), second._replace(y=second.y + 1), FIGURES, theme.DIM, "centre"
    )


def _draw_verdicts(canvas: Canvas, step: Step, cards: dict[int, Box]) -> None:
    """What the simulation found, on the nodes that have heard of it."""
    if not step.simulation:
        return
    if step.phase is Phase.EXPANSION and not step.tree.visits(step.node) and step.node in cards:
        _draw_tag(canvas, cards[step.node].at(0.5, 0), tr("new"), theme.ACCENT, theme.BACKGROUND)
    told = {Phase.EVALUATION: step.path[-1:], Phase.BACKUP: step.path}
    for node in cards.keys() & told.get(step.phase or Phase.SELECTION, ()):
        result = step.simulation.result_at(node)
        colour = theme.ACCENT if result > 0 else theme.BAD if result < 0 else theme.DIM
        _draw_tag(canvas, cards[node].at(0.5, 0), figure(result), colour, theme.BACKGROUND)


def _draw_tag(
    canvas: Canvas, centre: Point, text: str, fill: theme.Colour, ink: theme.Colour
) -> None:
    tag = Box.around(centre, canvas.measure(text, theme.CAPTION) + 12, 14)
    canvas.rect(tag, fill, 7)
    canvas.text(text, tag, theme.CAPTION, ink, "centre")
