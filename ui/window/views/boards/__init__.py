"""How each game's board is drawn. Nothing here imports the rules, so home opens at once."""

from typing import TYPE_CHECKING

from ui.window import theme
from ui.window.toolkit.canvas import Canvas
from ui.window.toolkit.layout import Box
from ui.window.views.boards.board import Board
from ui.window.views.boards.go import GoBoard
from ui.window.views.boards.tictactoe import TicTacToeBoard

if TYPE_CHECKING:
    from game.position import Position

BOARDS: dict[str, type[Board]] = {
    "go": GoBoard,
    "tictactoe": TicTacToeBoard,
}


def draw_position(
    canvas: Canvas,
    box: Box,
    position: Position,
    coordinates: bool = False,
    behind: theme.Colour = theme.BACKGROUND,
    faded: frozenset[int] = frozenset(),
) -> Board:
    """Draws the position as large as fits, and returns its board for overlays and clicks."""
    names = position.move_name if coordinates else None
    board = BOARDS[position.rules.name](canvas, box, position.stones, names, behind)
    board.draw(position.last_move, faded)
    if position.is_over:
        board.draw_ending()
    return board
