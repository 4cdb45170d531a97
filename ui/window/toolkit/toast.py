"""A line that shows for a few seconds at the top of the window."""

import time
from typing import NamedTuple

from ui.window import theme
from ui.window.theme import Colour
from ui.window.toolkit.canvas import Canvas
from ui.window.toolkit.layout import Box


class Toast(NamedTuple):
    text: str
    colour: Colour
    until: float

    @classmethod
    def of(cls, text: str, colour: Colour) -> Toast:
        return cls(text, colour, time.monotonic() + 3 + len(text) / 25)

    def draw(self, canvas: Canvas) -> None:
        lines = canvas.wrap(self.text, 720, theme.LABEL)[:4]
        width = max((canvas.measure(line, theme.LABEL) for line in lines), default=0) + 42
        height = len(lines) * theme.LABEL.line_height + 18
        box = Box((canvas.box.width - width) / 2, 10, width, height)
        canvas.rect(box, theme.LINE, theme.CONTROL_RADIUS)
        canvas.rect(box, self.colour, theme.CONTROL_RADIUS, outline=1.5)
        canvas.inscriptions = [it for it in canvas.inscriptions if not box.overlaps(it.box)]
        canvas.paragraph("\n".join(lines), box.inset(20, 9), theme.LABEL, theme.TEXT, "centre")
