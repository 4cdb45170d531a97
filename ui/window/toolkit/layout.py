"""Boxes, and the few ways of dividing them that every screen is laid out with."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ui.window.theme import GAP

Point = tuple[float, float]

FILL = -1.0
"""A length that shares out what the fixed lengths leave; `2 * FILL` takes a double share."""


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @classmethod
    def around(cls, centre: Point, width: float, height: float | None = None) -> Box:
        height = width if height is None else height
        return cls(centre[0] - width / 2, centre[1] - height / 2, width, height)

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def centre(self) -> Point:
        return self.at(0.5, 0.5)

    def at(self, across: float, down: float) -> Point:
        """The point at these fractions of the width and height."""
        return self.x + across * self.width, self.y + down * self.height

    def holds(self, point: Point | None) -> bool:
        return (
            point is not None
            and self.x <= point[0] < self.right
            and self.y <= point[1] < self.bottom
        )

    def overlaps(self, other: Box) -> bool:
        across = self.x < other.right and other.x < self.right
        return across and self.y < other.bottom and other.y < self.bottom

    def inset(self, across: float, down: float | None = None) -> Box:
        down = across if down is None else down
        return Box(self.x + across, self.y + down, self.width - 2 * across, self.height - 2 * down)

    def centred(self, width: float, height: float) -> Box:
        return Box.around(self.centre, width, height)

    def square(self) -> Box:
        return Box.around(self.centre, min(self.width, self.height))

    def rows(self, *heights: float, gap: float = GAP) -> list[Box]:
        spans = _spans(self.y, self.height, heights, gap)
        return [Box(self.x, y, self.width, height) for y, height in spans]

    def columns(self, *widths: float, gap: float = GAP) -> list[Box]:
        spans = _spans(self.x, self.width, widths, gap)
        return [Box(x, self.y, width, self.height) for x, width in spans]


def _spans(
    start: float, room: float, lengths: Sequence[float], gap: float
) -> Iterator[tuple[float, float]]:
    spare = room - gap * (len(lengths) - 1) - sum(it for it in lengths if it > 0)
    shares = sum(it for it in lengths if it < 0)
    for wanted in lengths:
        length = wanted if wanted >= 0 else max(spare, 0) * wanted / shares
        yield start, length
        start += length + gap
