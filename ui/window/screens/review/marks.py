"""What the record itself puts on the board: its author's marks, and the moves that come next."""

from contextlib import suppress

from game import sgf
from game.record import Node
from game.refusal import Refusal
from ui.review.study import Study
from ui.window import theme
from ui.window.views.boards.board import Board
from ui.window.views.boards.go import SHELL, SLATE
from ui.window.views.overlays import draw_badge

SHAPES = {"TR": "△", "SQ": "□", "CR": "○", "MA": "×"}


def draw_markup(board: Board, node: Node) -> None:
    labels = [line.partition(":")[::2] for line in node.text("LB").splitlines()]
    shapes = [(it, sign) for name, sign in SHAPES.items() for it in node.properties.get(name, ())]
    marks: dict[int, str] = {}
    for points, text in shapes + labels:
        with suppress(Refusal):  # a mark off the board is no reason to stop
            marks |= dict.fromkeys(sgf.cells_of([points], node.position.shape), text[:3])
    for cell, text in marks.items():
        if not (side := board.side_at(cell)):
            draw_badge(board, cell, theme.BLUE)
        board.label(cell, text, board.ink_on(side) if side else theme.BACKGROUND, 0.44)


def draw_continuations(board: Board, study: Study) -> None:
    """A ring for each next move; the one that → leads to is the heaviest."""
    for child in study.node.children:
        if child.move and child.move.cell < board.stones.size:
            width = 3 if child in study.line[study.index : study.index + 2] else 1.2
            ink = SLATE if child.move.side > 0 else SHELL
            colour = ink if study.record.rules.name == "go" else theme.DIM
            radius = 0.47 * min(board.pitch, 130)
            board.canvas.circle(board.point(child.move.cell), radius, colour, outline=width)
