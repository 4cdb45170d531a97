"""The rules of Go on one page, for someone who has never played."""

from typing import NamedTuple

from training.language import tr
from ui.diagrams import stones_of
from ui.seats import PERSON, Seat
from ui.window import theme
from ui.window.screens.opening import Opener
from ui.window.toolkit.canvas import Canvas
from ui.window.toolkit.controls import Button
from ui.window.toolkit.layout import FILL, Box
from ui.window.views.boards.go import GoBoard
from ui.window.views.overlays import draw_owner

# What else a diagram can show, and the stone under it: a liberty, a point to play at, a forbidden
# point, the stone just played, and a point of Black's or of White's.
STONES_UNDER_MARKS = str.maketrans("*a!@bw", "...X..")


class Rule(NamedTuple):
    title: str
    text: str
    diagram: str


def rules() -> list[Rule]:
    return [
        Rule(
            tr("1. Take turns"),
            tr(
                "Black starts. Put a stone where lines cross; it never moves. The empty points "
                "next to it, dotted here, are its liberties."
            ),
            "..... ..*.. .*X*. ..*.* ...*O",
        ),
        Rule(
            tr("2. Capture"),
            tr(
                "Stones joined along the lines share their liberties. Fill the last one and they "
                "leave the board: Black at A captures two."
            ),
            "..... .XX.. XOOa. .XX.. .....",
        ),
        Rule(
            tr("3. No suicide"),
            tr(
                "You may not leave your own stones without a liberty, unless the move captures. "
                "White cannot play at the cross."
            ),
            "..... ..X.. .X!X. ..X.. .....",
        ),
        Rule(
            tr("4. Ko"),
            tr(
                "No move may repeat an earlier position. Black has just captured at the cross, so "
                "White must play elsewhere before taking back."
            ),
            "..... .XO.. X!@O. .XO.. .....",
        ),
        Rule(
            tr("5. Two eyes live"),
            tr(
                "White can play in neither of these two eyes, so Black can never be captured. "
                "Surrounded stones that cannot make two eyes are dead."
            ),
            "!X!XO XXXXO OOOOO ..... .....",
        ),
        Rule(
            tr("6. Pass, then count"),
            tr(
                "Two passes end the game, and dead stones come off. Your stones and the points you "
                "surround score one each; White adds a few points, the komi, for going second. "
                "The higher score wins."
            ),
            "bbXOw bbXOw bXXOw bXOww bXOww",
        ),
    ]


class Lesson(Opener):
    def draw(self, canvas: Canvas) -> None:
        body = self.header(canvas, tr("The rules of Go"))
        *rows, foot = body.rows(FILL, FILL, FILL, theme.BUTTON_HEIGHT, gap=16)
        cards = [card for row in rows for card in row.columns(FILL, FILL, gap=16)]
        for rule, card in zip(rules(), cards, strict=True):
            _draw_rule(canvas, card, rule)
        aim, start = foot.columns(FILL, 260, gap=16)
        canvas.text(tr("The aim: hold more of the board than your opponent."), aim, theme.LEAD)
        Button(tr("Play a first game"), self._play, accent=True).draw(canvas, start)

    def _play(self) -> None:
        self.app.open("play", game="go", seats=(PERSON, Seat(level=1)), setup=(7, 0.5, 0))


def _draw_rule(canvas: Canvas, card: Box, rule: Rule) -> None:
    canvas.panel(card)
    inside = card.inset(16)
    picture, words = inside.columns(min(inside.height, 200), FILL, gap=20)
    title, text = words.rows(32, FILL, gap=4)
    canvas.text(rule.title, title, theme.HEADING)
    canvas.paragraph(rule.text, text, theme.LEAD)
    stones = stones_of(rule.diagram.translate(STONES_UNDER_MARKS))
    board = GoBoard(canvas, picture, stones, behind=theme.PANEL)
    board.draw()
    for cell, mark in enumerate(rule.diagram.replace(" ", "")):
        _draw_mark(board, cell, mark)


def _draw_mark(board: GoBoard, cell: int, mark: str) -> None:
    canvas, point = board.canvas, board.point(cell)
    match mark:
        case "*":
            canvas.circle(point, board.pitch / 5, theme.BACKGROUND)
            canvas.circle(point, board.pitch / 5 - 1.5, theme.ACCENT)
        case "a" | "!":
            canvas.circle(point, 0.36 * board.pitch, theme.ACCENT if mark == "a" else theme.BAD)
            board.label(cell, "A" if mark == "a" else "×", theme.BACKGROUND, size=0.5)
        case "@":
            board.mark_last(cell)
        case "b" | "w":
            draw_owner(board, cell, 1 if mark == "b" else -1)
