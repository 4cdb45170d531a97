"""What a board is called. Unlike `wording`, this does not load the rules."""

from ui.window.views.boards import BOARDS


def board_title(game: str, size: int) -> str:
    title = BOARDS[game].title()
    return f"{title} {size}×{size}" if game == "go" else title
