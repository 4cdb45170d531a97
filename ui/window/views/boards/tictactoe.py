"""The tic-tac-toe grid."""

from functools import lru_cache

import numpy as np
import pygame

from training.language import tr
from ui.window import theme
from ui.window.toolkit.canvas import Canvas, distances_from_centre, sprite
from ui.window.toolkit.layout import Box, Point
from ui.window.views.boards.board import Board


class TicTacToeBoard(Board):
    SAMPLE = "O.X .X. ..."
    MARGIN = MARGIN_WITH_NAMES = 0.075
    PIECE = 0.33

    @staticmethod
    def title() -> str:
        return tr("Tic-tac-toe")

    @staticmethod
    def blurb() -> str:
        return tr("The same engine, solved")

    @staticmethod
    def how_to_play() -> str:
        return tr("Click a square. Three in a row wins: across, down or on a slant.")

    @staticmethod
    def token(canvas: Canvas, centre: Point, radius: float, side: int, opacity: float = 1) -> None:
        canvas.stamp(_mark(max(round(2 * radius * canvas.scale), 2), side), centre, opacity)

    def draw_empty(self) -> None:
        fill = theme.PANEL if self.behind == theme.BACKGROUND else theme.BACKGROUND
        self.canvas.rect(self.box, fill, min(theme.PANEL_RADIUS, self.box.width / 16))
        field, width = self.field, max(self.pitch / 24, 1)
        for share in (1 / 3, 2 / 3):
            self.canvas.rect(
                Box.around(field.at(share, 0.5), width, field.height), theme.LINE, width
            )
            self.canvas.rect(
                Box.around(field.at(0.5, share), field.width, width), theme.LINE, width
            )

    def mark_last(self, cell: int) -> None:
        self.canvas.circle(self.cell_box(cell).at(0.88, 0.12), self.pitch / 36, theme.DIM)

    def draw_ending(self) -> None:
        from game.tictactoe import winning_line  # loaded by now, and too slow to load for home

        if line := winning_line(self.stones):
            ends = [self.point(line[0]), self.point(line[-1])]
            self.canvas.line(ends, theme.TEXT, self.pitch / 22)


@lru_cache(16)
def _mark(diameter: int, side: int) -> pygame.Surface:
    radius = diameter / 2
    half_stroke = max(0.125 * radius, 0.9)
    if side < 0:
        from_ring = abs(distances_from_centre(diameter) - radius + half_stroke)
        return sprite(theme.WARNING, half_stroke + 0.5 - from_ring)
    x, y = abs(np.indices((diameter, diameter)) + 0.5 - radius)
    along = ((x + y) / 2).clip(0, 0.74 * radius)
    return sprite(theme.ACCENT, half_stroke + 0.5 - np.hypot(x - along, y - along))
