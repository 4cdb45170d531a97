"""The two cards that say who is playing, and whose turn it is."""

from collections.abc import Sequence

from game.go.scoring import captures
from game.position import Position
from game.rules import FIRST, SECOND
from training.language import tr
from ui.live_game import is_go
from ui.window import theme
from ui.window.toolkit.canvas import Canvas
from ui.window.toolkit.layout import FILL, Box
from ui.window.views.boards import BOARDS

HEIGHT = 76


def draw_players(
    canvas: Canvas, box: Box, position: Position, names: Sequence[str], doing: str | None
) -> None:
    """`doing` is said of the side to play, such as "to play"; None once the game has ended."""
    for side, name, card in zip(
        (FIRST, SECOND), names, box.columns(FILL, FILL, gap=12), strict=True
    ):
        canvas.panel(card)
        details = []
        if doing and side == position.to_play:
            canvas.rect(card, theme.ACCENT, theme.PANEL_RADIUS, outline=2)
            details.append(doing)
        if is_go(position):
            details.append(tr("{count} captured", count=captures(position, side)))
        token, words = card.inset(16).columns(40, FILL, gap=12)
        BOARDS[position.rules.name].token(canvas, token.centre, 18, side)
        title, detail = words._replace(width=words.width + 10).rows(FILL, FILL, gap=0)
        canvas.text(name, title if details else words, theme.STRONG, elide=True)
        canvas.text(" · ".join(details), detail, theme.SMALL, theme.DIM)
