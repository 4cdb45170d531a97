"""Colours, type and spacing. Lengths are design units: pixels in a 1280×800 window."""

from typing import NamedTuple

Colour = tuple[int, int, int]

BACKGROUND = (0x16, 0x19, 0x1F)
PANEL = (0x20, 0x25, 0x2E)
LINE = (0x32, 0x39, 0x46)
TEXT = (0xEC, 0xEF, 0xF4)
DIM = (0x98, 0xA2, 0xB3)
FAINT = (0x5C, 0x65, 0x75)
ACCENT = (0x4C, 0xC2, 0xB0)
BLUE = (0x5A, 0xA9, 0xF0)
WARNING = (0xF0, 0xB4, 0x4C)
BAD = (0xEC, 0x6A, 0x5E)
PALE_BLUE = (0xCD, 0xDE, 0xEE)
VIOLET = (0xB4, 0x8E, 0xF0)
SERIES = (ACCENT, BLUE, WARNING, BAD, VIOLET, DIM)

DESIGN_SIZE = (1280, 800)
SMALLEST_SIZE = (1024, 640)
GAP = 8
PANEL_RADIUS = 12
CONTROL_RADIUS = 8
BUTTON_HEIGHT = 42


class Style(NamedTuple):
    size: float
    bold: bool = False

    @property
    def line_height(self) -> float:
        return self.size * 1.5


BRAND = Style(40, bold=True)
DISPLAY = Style(26, bold=True)
TITLE = Style(22, bold=True)
HEADING = Style(19, bold=True)
LEAD = Style(17)
STRONG = Style(15, bold=True)
BODY = Style(15)
LABEL = Style(14)
LABEL_BOLD = Style(14, bold=True)
SMALL = Style(13)
CAPTION = Style(11, bold=True)


def mix(start: Colour, end: Colour, share: float) -> Colour:
    """The colour `share` of the way from `start` to `end`."""
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(start, end, strict=True))
    return red, green, blue
