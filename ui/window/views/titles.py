"""What a board is called."""

from game.position import Position
from ui.window.views.boards import BOARDS


def board_title(game: str, size: int) -> str:
    title = BOARDS[game].title()
    return f"{title} {size}×{size}" if game == "go" else title


def game_title(position: Position) -> str:
    return board_title(position.rules.name, position.setup.size)
