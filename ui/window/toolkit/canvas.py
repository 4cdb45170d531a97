"""One frame: anti-aliased shapes and text in design units, and the areas that answer the mouse."""

import math
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

import numpy as np
import pygame

from ui.window import theme
from ui.window.theme import Colour, Style
from ui.window.toolkit import lettering
from ui.window.toolkit.layout import FILL, Box, Point

Action = Callable[[], object]
Align = Literal["left", "centre", "right"]
_SHARE_OF_SLACK = {"left": 0.0, "centre": 0.5, "right": 1.0}


class Area(NamedTuple):
    """A part of the frame that answers the mouse. Tests find it by its label."""

    box: Box
    label: str
    click: Callable[[Point], object] | None = None
    drag: Callable[[Point], object] | None = None
    wheel: Callable[[int], object] | None = None


class Inscription(NamedTuple):
    """Text as it was drawn, so that tests can read the screen."""

    text: str
    box: Box
    clipped: bool


class Canvas:
    def __init__(self, surface: pygame.Surface, pointer: Point | None = None) -> None:
        self.surface = surface
        self.scale = scale_of(surface)
        self.box = Box(0, 0, surface.width / self.scale, surface.height / self.scale)
        self.pointer = pointer
        self.areas: list[Area] = []
        self.inscriptions: list[Inscription] = []

    def hovers(self, box: Box) -> bool:
        return box.holds(self.pointer)

    def clickable(self, box: Box, label: str, action: Action | None) -> None:
        self.areas.append(Area(box, label, click=None if action is None else lambda _: action()))

    def veil(self) -> None:
        """Dims all that is drawn so far and puts it out of reach, as behind a dialog."""
        self.surface.blit(_shade(self.surface.size))
        self.areas.clear()
        self.inscriptions.clear()

    def pixels(self, box: Box) -> pygame.Rect:
        left, top = round(box.x * self.scale), round(box.y * self.scale)
        right, bottom = round(box.right * self.scale), round(box.bottom * self.scale)
        return pygame.Rect(left, top, max(right - left, 0), max(bottom - top, 0))

    def panel(self, box: Box, colour: Colour = theme.PANEL) -> None:
        self.rect(box, colour, theme.PANEL_RADIUS)

    def rect(self, box: Box, colour: Colour, radius: float = 0, outline: float = 0) -> None:
        rect = self.pixels(box)
        corner = min(round(radius * self.scale), rect.width // 2, rect.height // 2)
        stroke = self._stroke(outline) if outline else 0
        across, down = rect.inflate(0, -2 * corner), rect.inflate(-2 * corner, 0)
        if stroke:
            bars = [
                pygame.Rect(across.left, across.top, stroke, across.height),
                pygame.Rect(across.right - stroke, across.top, stroke, across.height),
                pygame.Rect(down.left, down.top, down.width, stroke),
                pygame.Rect(down.left, down.bottom - stroke, down.width, stroke),
            ]
        else:
            bars = [across, down]
        for bar in bars:
            self.surface.fill(colour, bar.clip(self.surface.get_rect()))
        disc = _disc(2 * corner, colour, stroke)
        for x, source_x in ((rect.left, 0), (rect.right - corner, corner)):
            for y, source_y in ((rect.top, 0), (rect.bottom - corner, corner)):
                self.surface.blit(disc, (x, y), (source_x, source_y, corner, corner))

    def circle(
        self, centre: Point, radius: float, colour: Colour, outline: float = 0, opacity: float = 1
    ) -> None:
        stroke = outline * self.scale
        self.stamp(_disc(round(2 * radius * self.scale), colour, stroke), centre, opacity)

    def line(self, points: Sequence[Point], colour: Colour, width: float = 1) -> None:
        """A smooth line, made of hairlines side by side: pygame's own thick ones are jagged."""
        if len(points) < 2:
            return
        path = np.array(points) * self.scale - 0.5
        steps = np.diff(path, axis=0)
        normals = steps[:, ::-1] * (1, -1) / np.hypot(*steps.T).clip(1e-9)[:, None]
        ends, normals = path.repeat(2, axis=0)[1:-1], normals.repeat(2, axis=0)
        reach = max(width * self.scale - 1.2, 0) / 2
        for offset in np.linspace(-reach, reach, 1 + math.ceil(3 * reach)):
            pygame.draw.aalines(self.surface, colour, False, (ends + offset * normals).tolist())
        if reach > 1:
            for joint in points:
                self.circle(joint, width / 2, colour)

    def rule(self, start: Point, end: Point, colour: Colour = theme.LINE, width: float = 1) -> None:
        """A level or upright line, kept on whole pixels so that it stays crisp."""
        (left, right), (top, bottom) = sorted((start[0], end[0])), sorted((start[1], end[1]))
        stroke = self._stroke(width)
        rect = self.pixels(Box(left, top, right - left, bottom - top))
        rect = pygame.Rect(rect.x, rect.y, rect.width + stroke, rect.height + stroke)
        self.surface.fill(colour, rect.move(-(stroke // 2), -(stroke // 2)))

    def polygon(self, points: Sequence[Point], colour: Colour) -> None:
        pygame.draw.polygon(self.surface, colour, (np.array(points) * self.scale).tolist())
        self.line([*points, points[0]], colour, 1.8 / self.scale)

    def stamp(self, sprite: pygame.Surface, centre: Point, opacity: float = 1) -> None:
        """Draws a surface that was made at real size."""
        x, y = centre[0] * self.scale - sprite.width / 2, centre[1] * self.scale - sprite.height / 2
        sprite.set_alpha(round(255 * opacity))
        self.surface.blit(sprite, (x + 0.5, y + 0.5))

    def image(self, picture: pygame.Surface, box: Box) -> Box:
        """Draws a picture as large as fits, keeping its shape, and returns where it went."""
        zoom = min(box.width / picture.width, box.height / picture.height)
        placed = box.centred(picture.width * zoom, picture.height * zoom)
        rect = self.pixels(placed)
        self.surface.blit(pygame.transform.smoothscale(picture, rect.size), rect)
        return placed

    def text(
        self,
        text: str,
        box: Box,
        style: Style = theme.BODY,
        colour: Colour = theme.TEXT,
        align: Align = "left",
        elide: bool = False,
    ) -> Box:
        """Draws one line midway down the box, and returns the room that it took.

        Text that is too long ends in an ellipsis. Tests count that as a fault unless `elide` says
        that it is expected, as it is with names that people type.
        """
        face = self._face(style)
        shown = lettering.shorten(text, face, self._room(box.width))
        line = lettering.render(shown, face, colour)
        width = line.width / self.scale
        x = box.x + (box.width - width) * _SHARE_OF_SLACK[align]
        taken = Box(x, box.centre[1] - style.size / 2, width, style.size)
        self.stamp(line, taken.centre)
        if shown.strip():
            clipped = (shown != text and not elide) or style.size > box.height
            self.inscriptions.append(Inscription(shown, taken, clipped))
        return taken

    def paragraph(
        self,
        text: str,
        box: Box,
        style: Style = theme.BODY,
        colour: Colour = theme.DIM,
        align: Align = "left",
        elide: bool = False,
    ) -> Box:
        """Draws wrapped text from the top of the box, and returns the room left below it."""
        lines = list(self.wrap(text, box.width, style))
        fitting = max(int((box.height + 1) // style.line_height), 1)
        if len(lines) > fitting:
            lines[fitting - 1 :] = [" ".join(lines[fitting - 1 : fitting + 1]) + "…"]
        *rows, rest = box.rows(*[style.line_height] * len(lines), FILL, gap=0)
        for line, row in zip(lines, rows, strict=True):
            self.text(line, row, style, colour, align, elide)
        return rest

    def wrap(self, text: str, width: float, style: Style = theme.BODY) -> tuple[str, ...]:
        return lettering.wrap(text, self._face(style), self._room(width))

    def measure(self, text: str, style: Style = theme.BODY) -> float:
        return lettering.width(text, self._face(style)) / self.scale

    def _face(self, style: Style) -> lettering.Face:
        return lettering.Face(max(round(style.size * self.scale), 1), style.bold)

    def _room(self, width: float) -> int:
        return round(width * self.scale)

    def _stroke(self, width: float) -> int:
        return max(round(width * self.scale), 1)


def scale_of(surface: pygame.Surface) -> float:
    """Pixels per design unit. Whatever its shape, a window holds at least the design size."""
    return min(surface.width / theme.DESIGN_SIZE[0], surface.height / theme.DESIGN_SIZE[1])


def distances_from_centre(side: int) -> np.ndarray:
    """[side, side]: how far the middle of each pixel is from the middle of the square."""
    offsets = np.arange(side) + 0.5 - side / 2
    return np.hypot(offsets[:, None], offsets[None, :])


def sprite(colour: Colour | np.ndarray, coverage: np.ndarray) -> pygame.Surface:
    """A surface from one colour or [x, y, 3] colours, and [x, y] opacities, clipped to 0..1."""
    surface = pygame.Surface(coverage.shape, pygame.SRCALPHA)
    if coverage.size:
        pygame.surfarray.pixels3d(surface)[:] = np.clip(colour, 0, 255)
        pygame.surfarray.pixels_alpha(surface)[:] = 255 * coverage.clip(0, 1)
    return surface


@lru_cache(512)
def _disc(diameter: int, colour: Colour, stroke: float) -> pygame.Surface:
    depth = diameter / 2 + 0.5 - distances_from_centre(diameter)
    return sprite(colour, np.minimum(depth, stroke + 1 - depth) if stroke else depth)


@lru_cache(1)
def _shade(size: tuple[int, int]) -> pygame.Surface:
    shade = pygame.Surface(size, pygame.SRCALPHA)
    shade.fill((6, 8, 11, 170))
    return shade
