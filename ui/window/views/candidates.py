"""The table of the engine's top moves, and the choice of what it shows on the board."""

from collections.abc import Sequence
from enum import Enum, auto
from functools import partial

from ai.engine.analysis import Analysis, Candidate
from game.position import Position
from training.language import tr
from ui.engines import perfect_outcomes
from ui.live_game import is_go
from ui.window import theme
from ui.window.toolkit.canvas import Canvas
from ui.window.toolkit.controls import Button, button_row
from ui.window.toolkit.layout import FILL, Box
from ui.window.views import overlays
from ui.window.views.boards.board import Board
from ui.wording import move_name, signed

HEIGHT = 196
ROWS = 3


class Overlay(Enum):
    TOP_MOVES = auto()
    INSTINCT = auto()
    TERRITORY = auto()
    OUTCOMES = auto()


class CandidatesPanel:
    """Draw the panel before the overlay, which shows the line of the row under the pointer."""

    def __init__(self) -> None:
        self.overlay = Overlay.TOP_MOVES
        self._hovered: Candidate | None = None

    def draw(
        self, canvas: Canvas, box: Box, position: Position, analysis: Analysis | None, last: Button
    ) -> None:
        """`last` is a button to put after the choices of overlay."""
        canvas.panel(box)
        head, *rows, _, foot, _ = box.inset(20, 8).rows(30, *[32] * ROWS, FILL, 34, 8, gap=0)
        headings = [tr("Move"), tr("Win"), tr("Lead"), tr("Instinct"), tr("Expected line")]
        _draw_row(canvas, head, position, headings, theme.SMALL, theme.DIM)
        self._hovered = None
        for candidate, row in zip(analysis.candidates if analysis else (), rows, strict=False):
            if canvas.hovers(row):
                self._hovered = candidate
                canvas.rect(row.inset(-10, 1), theme.LINE, theme.CONTROL_RADIUS)
            colour = theme.ACCENT if row is rows[0] else theme.TEXT
            _draw_row(canvas, row, position, _cells(position, candidate), theme.LABEL, colour)
        choices = {Overlay.TOP_MOVES: tr("Top moves"), Overlay.INSTINCT: tr("Instinct")}
        if is_go(position):
            choices[Overlay.TERRITORY] = tr("Territory")
        elif position.is_over or perfect_outcomes(position):
            choices[Overlay.OUTCOMES] = tr("Outcomes")
        buttons = [
            Button(label, partial(self._choose, overlay), accent=overlay is self.overlay)
            for overlay, label in choices.items()
        ]
        button_row(canvas, foot, *buttons, last)

    def draw_overlay(self, board: Board, position: Position, analysis: Analysis) -> None:
        shown = (
            analysis.candidates[: overlays.MOST_CANDIDATES]
            if self.overlay is Overlay.TOP_MOVES
            else ()
        )
        pointed = self._hovered or next((it for it in shown if it.move == board.hovered), None)
        if pointed:
            overlays.draw_line(board, position, pointed.line)
        elif self.overlay is Overlay.TOP_MOVES:
            overlays.draw_candidates(board, shown)
        elif self.overlay is Overlay.INSTINCT:
            overlays.draw_policy(board, analysis.policy)
        elif self.overlay is Overlay.TERRITORY:
            overlays.draw_territory(board, analysis.owners)
        else:
            overlays.draw_outcomes(board, perfect_outcomes(position))

    def _choose(self, overlay: Overlay) -> None:
        self.overlay = overlay


def _cells(position: Position, candidate: Candidate) -> list[str]:
    return [
        move_name(position, candidate.move),
        f"{candidate.win_rate:.0%}",
        signed(candidate.lead),
        f"{candidate.prior:.0%}",
        " ".join(move_name(position, move) for move in candidate.line[:5]),
    ]


def _draw_row(
    canvas: Canvas,
    box: Box,
    position: Position,
    cells: Sequence[str],
    style: theme.Style,
    colour: theme.Colour,
) -> None:
    places = box.columns(70, 68, 70 if is_go(position) else 0, 82, FILL, gap=0)
    for text, place in zip(cells, places, strict=True):
        if place.width:
            canvas.text(text, place, style, colour, elide=place is places[-1])
