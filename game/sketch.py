"""Smooth pictures, for our own environments to render themselves with."""

from collections.abc import Iterable

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from assets.palette import BACKGROUND

OVERSAMPLING = 2  # Pillow draws hard edges, so draw large and shrink


class Sketch:
    """A picture of a field, in the field's own units. A point is x + yj, with y upwards."""

    def __init__(self, field: complex, pixels_wide: int) -> None:
        self.height = field.imag
        self.scale = OVERSAMPLING * pixels_wide / field.real
        size = OVERSAMPLING * pixels_wide, round(self.scale * field.imag)
        self.image = Image.new("RGB", size, BACKGROUND)
        self.pen = ImageDraw.Draw(self.image, "RGBA")

    def disc(self, centre: complex, radius: float, colour: str) -> None:
        self.pen.circle(self._pixel(centre), radius * self.scale, colour)

    def line(self, points: Iterable[complex], width: float, colour: str) -> None:
        self.pen.line([self._pixel(it) for it in points], colour, round(width * self.scale))

    def polygon(self, points: Iterable[complex], colour: str) -> None:
        self.pen.polygon([self._pixel(it) for it in points], colour)

    def text(self, centre: complex, text: str, size: float, colour: str) -> None:
        font = ImageFont.load_default(size * self.scale)
        self.pen.text(self._pixel(centre), text, colour, font, anchor="mm")

    def pixels(self) -> np.ndarray:
        return np.asarray(self.image.reduce(OVERSAMPLING))

    def _pixel(self, point: complex) -> tuple[float, float]:
        return point.real * self.scale, (self.height - point.imag) * self.scale
