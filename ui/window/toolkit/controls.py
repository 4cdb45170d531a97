"""Buttons, choices, sliders, switches and bars. A control whose action is None is disabled."""

import math
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from ui.window import theme
from ui.window.theme import Colour
from ui.window.toolkit.canvas import Action, Area, Canvas
from ui.window.toolkit.layout import FILL, Box, Point

CAPTION_WIDTH = 110

Icon = Sequence[Sequence[Point]]
"""Strokes, in design units from the middle of the button."""
LEFT: Icon = [[(2, -5), (-3, 0), (2, 5)]]
RIGHT: Icon = [[(-2, -5), (3, 0), (-2, 5)]]


class Button(NamedTuple):
    label: str
    action: Action | None
    accent: bool = False
    icon: Icon | None = None  # drawn in place of the label

    def draw(self, canvas: Canvas, box: Box) -> None:
        fill, ink = (theme.ACCENT, theme.BACKGROUND) if self.accent else (theme.LINE, theme.TEXT)
        if self.action is None:
            fill, ink = theme.mix(theme.PANEL, theme.LINE, 0.4), theme.FAINT
        elif canvas.hovers(box):
            fill = highlighted(fill)
        canvas.rect(box, fill, theme.CONTROL_RADIUS)
        if self.icon:
            draw_icon(canvas, self.icon, box.centre, ink)
        else:
            style = theme.LABEL_BOLD if self.accent else theme.LABEL
            canvas.text(self.label, box.inset(3, 0), style, ink, "centre")
        canvas.clickable(box, self.label, self.action)


def highlighted(colour: Colour) -> Colour:
    return theme.mix(colour, theme.TEXT, 0.1)


def draw_icon(canvas: Canvas, icon: Icon, centre: Point, colour: Colour) -> None:
    for stroke in icon:
        canvas.line([(centre[0] + x, centre[1] + y) for x, y in stroke], colour, 2)


def button_row(canvas: Canvas, box: Box, *buttons: Button) -> None:
    """Buttons of equal width, unless a label needs more."""
    needs = [0 if it.icon else canvas.measure(it.label, theme.LABEL_BOLD) + 12 for it in buttons]
    even = (box.width + theme.GAP) / max(len(buttons), 1) - theme.GAP
    widths = [FILL if need <= even else need for need in needs]
    if sum(needs) + theme.GAP * len(buttons) > box.width:
        widths = [FILL * max(need, 24) for need in needs]
    for button, cell in zip(buttons, box.columns(*widths), strict=True):
        button.draw(canvas, cell)


def choice[Value](
    canvas: Canvas,
    box: Box,
    options: Mapping[Value, str],
    chosen: Value | None,
    choose: Callable[[Value], object] | None,
) -> None:
    """A segmented choice among `options`, which maps each value to its label."""
    buttons = (
        Button(label, partial(choose, value) if choose else None, accent=value == chosen)
        for value, label in options.items()
    )
    button_row(canvas, box, *buttons)


def captioned(canvas: Canvas, box: Box, caption: str) -> Box:
    """Draws the caption of a form's row, and returns the room for its control."""
    place, rest = box.columns(CAPTION_WIDTH, FILL, gap=0)
    canvas.text(caption, place, theme.LABEL)
    return rest


def switch(
    canvas: Canvas, box: Box, label: str, on: bool, change: Callable[[bool], object]
) -> None:
    """A switch at the left of the box, with its label beside it."""
    holder, caption = box.columns(38, FILL, gap=10)
    track = holder.centred(38, 22)
    colour = theme.ACCENT if on else theme.FAINT
    canvas.rect(track, highlighted(colour) if canvas.hovers(box) else colour, 11)
    canvas.circle((track.right - 11 if on else track.x + 11, track.centre[1]), 8, theme.TEXT)
    canvas.text(label, caption, theme.LABEL)
    canvas.clickable(box, label, lambda: change(not on))


class Span(NamedTuple):
    """The values of a slider: multiples of `step`, or two significant digits if logarithmic."""

    low: float
    high: float
    step: float = 0
    logarithmic: bool = False

    def share_of(self, value: float) -> float:
        warp = math.log if self.logarithmic else float
        if value <= self.low or self.high <= self.low:
            return 0
        return min((warp(value) - warp(self.low)) / (warp(self.high) - warp(self.low)), 1)

    def value_at(self, share: float) -> float:
        if self.logarithmic:
            value = float(f"{self.low * (self.high / self.low) ** share:.2g}")
        else:
            value = self.low + (self.high - self.low) * share
        if self.step:
            value = round(round(value / self.step) * self.step, 10)
        return min(max(value, self.low), self.high)


def slider(
    canvas: Canvas,
    box: Box,
    label: str,
    value: float,
    span: Span,
    change: Callable[[float], object],
    shown: str | None = None,
    label_width: float = 118,
    value_width: float = 56,
) -> None:
    """A label, a track and the value. `change` is called whenever a drag reaches a new value."""
    caption, grip, figure = box.columns(label_width, FILL, value_width, gap=0)
    track = grip.centred(grip.width - 16, 4)
    share = span.share_of(value)
    canvas.text(label, caption, theme.LABEL)
    bar(canvas, track, share)
    canvas.circle(track.at(share, 0.5), 9 if canvas.hovers(grip) else 8, theme.TEXT)
    canvas.text(shown or f"{value:g}", figure, theme.LABEL, align="right")

    def drag(point: Point) -> None:
        reached = span.value_at(min(max((point[0] - track.x) / track.width, 0), 1))
        if reached != value:
            change(reached)

    canvas.areas.append(Area(grip, label, drag=drag))


def bar(canvas: Canvas, box: Box, share: float, colour: Colour = theme.ACCENT) -> None:
    """A progress bar, or any other share of a whole."""
    canvas.rect(box, theme.LINE, 4)
    canvas.rect(box._replace(width=box.width * min(max(share, 0), 1)), colour, 4)
