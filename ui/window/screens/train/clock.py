"""Lengths of training, as people read and choose them."""

from collections.abc import Callable

from training.language import tr
from ui.window.toolkit.canvas import Canvas
from ui.window.toolkit.controls import Span, slider
from ui.window.toolkit.layout import Box

MINUTES = Span(1, 480, step=1, logarithmic=True)


def clock(seconds: float) -> str:
    """0:07, 12:30 or 1:02:30."""
    minutes, seconds = divmod(int(seconds), 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


def minutes_slider(
    canvas: Canvas, box: Box, minutes: float, change: Callable[[float], object], label_width: float
) -> None:
    shown = f"{minutes:g}" if minutes == int(minutes) else clock(60 * minutes)
    slider(canvas, box, tr("Minutes"), minutes, MINUTES, change, shown, label_width)
