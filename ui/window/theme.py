"""Colours, type and spacing. Lengths are design units: pixels in a 1280×800 window."""

from typing import NamedTuple

from assets import palette

Colour = tuple[int, int, int]


def _rgb(code: str) -> Colour:
    red, green, blue = bytes.fromhex(code[1:])
    return red, green, blue


BACKGROUND = _rgb(palette.BACKGROUND)
PANEL = _rgb(palette.PANEL)
LINE = _rgb(palette.LINE)
TEXT = _rgb(palette.TEXT)
DIM = _rgb(palette.DIM)
FAINT = _rgb("#5c6575")
ACCENT = _rgb(palette.ACCENT)
BLUE = _rgb(palette.BLUE)
WARNING = _rgb(palette.WARNING)
BAD = _rgb(palette.BAD)
PALE_BLUE = _rgb("#cddeee")
VIOLET = _rgb(palette.VIOLET)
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
