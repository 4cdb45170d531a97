"""A wooden Go board with slate and shell stones, all computed at the size they are shown."""

from functools import cache, lru_cache

import numpy as np
import pygame

from training.language import tr
from ui.window import theme
from ui.window.theme import Colour
from ui.window.toolkit.canvas import Canvas, distances_from_centre, sprite
from ui.window.toolkit.layout import Point
from ui.window.views.boards.board import Board

WOOD = (222, 179, 111)
GRID = (74, 56, 30)
SLATE, SHELL = (20, 20, 23), (244, 244, 240)


class GoBoard(Board):
    SAMPLE = (
        "......... ......... ...X.OXO. .....XO.. .....XO.. ....XO... ....XO... .....XO.. ........."
    )
    MARGIN, MARGIN_WITH_NAMES = 0.025, 0.06
    PIECE = 0.475
    NAME_COLOUR = (104, 80, 42)

    @staticmethod
    def title() -> str:
        return tr("Go")

    @staticmethod
    def blurb() -> str:
        return tr("5×5 to 9×9, ten levels")

    @staticmethod
    def how_to_play() -> str:
        return tr(
            "Click where two lines cross to place a stone. Surround more of the board than your "
            "opponent, and pass when no move gains anything. Two passes in a row end the game."
        )

    @staticmethod
    def token(canvas: Canvas, centre: Point, radius: float, side: int, opacity: float = 1) -> None:
        canvas.stamp(_stone(max(round(2 * radius * canvas.scale), 2), side), centre, opacity)

    def draw_empty(self) -> None:
        canvas, rect = self.canvas, self.canvas.pixels(self.box)
        corner = round(min(theme.PANEL_RADIUS, self.box.width / 16) * canvas.scale)
        canvas.surface.blit(_wood(rect.size, corner, self.behind), rect)
        size = self.rows
        for line in range(size):
            width = 1.6 if line in (0, size - 1) and self.pitch > 24 else 1
            for first, last in (
                (line * size, line * size + size - 1),
                (line, line - size + size**2),
            ):
                canvas.rule(self.point(first), self.point(last), GRID, width)
        for cell in star_points(size):
            canvas.circle(self.point(cell), max(self.pitch / 16, 1.5), GRID)

    def mark_last(self, cell: int) -> None:
        ink = self.ink_on(self.side_at(cell))
        self.canvas.circle(self.point(cell), 0.2 * self.pitch, ink, max(self.pitch / 30, 1))

    def ink_on(self, side: int) -> Colour:
        return SHELL if side > 0 else SLATE


def star_points(size: int) -> list[int]:
    edge, middle = 3 if size >= 13 else 2, size // 2
    lines = [edge, size - 1 - edge] if size >= 8 else []
    if size % 2 and size >= 15:
        lines.append(middle)
    centre = {middle * size + middle} if size % 2 else set()
    return sorted({row * size + column for row in lines for column in lines} | centre)


@lru_cache(32)
def _stone(diameter: int, side: int) -> pygame.Surface:
    """A stone lit from the top left, over its shadow."""
    span, radius = diameter + 2 * (diameter // 8 + 1), diameter / 2
    x, y = (np.indices((span, span)) + 0.5 - span / 2) / radius
    from_light = np.hypot(x + 0.38, y + 0.42)
    if side > 0:
        brightness = 72 * np.exp(-((from_light / 0.52) ** 2)) + 12 * (1 - from_light)
    else:
        brightness = 10 - 27 * from_light**2
    colours = np.array(SLATE if side > 0 else SHELL) + brightness[..., None]
    body = (radius + 0.5 - distances_from_centre(span)).clip(0, 1)
    shadow = 0.36 * ((1.06 - np.hypot(x - 0.06, y - 0.1)) / 0.16).clip(0, 1)
    coverage = body + shadow * (1 - body)
    return sprite(colours * (body / coverage.clip(1e-6))[..., None], coverage)


@lru_cache(4)
def _wood(size: tuple[int, int], corner: int, behind: Colour) -> pygame.Surface:
    """Opaque, with its corners painted out, since that is several times quicker to draw."""
    wood = pygame.transform.smoothscale(_grain(), size)
    outside = sprite(behind, distances_from_centre(2 * corner) + 0.5 - corner)
    for x, source_x in ((0, 0), (size[0] - corner, corner)):
        for y, source_y in ((0, 0), (size[1] - corner, corner)):
            wood.blit(outside, (x, y), (source_x, source_y, corner, corner))
    return wood


@cache
def _grain() -> pygame.Surface:
    """Upright streaks that wander a little."""
    across, down = np.mgrid[0:1:720j, 0:1:90j]
    wander = (
        across + 0.006 * np.sin(5 * down + 9 * across) + 0.003 * np.sin(11 * down - 23 * across)
    )
    random = np.random.default_rng(4)
    streaks = sum(
        depth * np.interp(wander, np.linspace(0, 1, count), random.normal(size=count))
        for count, depth in ((14, 1.3), (90, 1.7), (330, 2.0))
    )
    surface = pygame.Surface(across.shape, depth=32)
    pygame.surfarray.pixels3d(surface)[:] = np.array(WOOD) + np.asarray(streaks)[..., None]
    return surface
