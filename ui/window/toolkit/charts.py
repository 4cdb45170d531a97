"""Line charts."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from ui.window import theme
from ui.window.theme import Colour
from ui.window.toolkit.canvas import Area, Canvas
from ui.window.toolkit.layout import FILL, Box, Point

Numbers = Sequence[float] | np.ndarray
Range = tuple[float, float]


class Series(NamedTuple):
    label: str  # an empty one stays out of the legend
    xs: Numbers
    ys: Numbers
    colour: Colour = theme.ACCENT
    band: tuple[Numbers, Numbers] | None = None  # lows and highs, shaded behind the line


class Plot(NamedTuple):
    """A box with coordinates, for drawing curves and marks in."""

    box: Box
    x_range: Range
    y_range: Range

    def point(self, x: float, y: float) -> Point:
        return self.box.at(_share(x, self.x_range), 1 - _share(y, self.y_range))

    def x_at(self, point: Point) -> float:
        low, high = self.x_range
        return low + (high - low) * _share(point[0], (self.box.x, self.box.right))

    def curve(self, canvas: Canvas, series: Series) -> None:
        points = self._points(series.xs, series.ys)
        if len(points) == 1:
            canvas.circle(points[0], 3, series.colour)
        canvas.line(points, series.colour, 2)

    def shade(self, canvas: Canvas, series: Series) -> None:
        if series.band is not None:
            lows, highs = (self._points(series.xs, edge) for edge in series.band)
            if len(lows + highs) > 2:
                canvas.polygon(lows + highs[::-1], theme.mix(theme.PANEL, series.colour, 0.16))

    def pickable(self, canvas: Canvas, label: str, pick: Callable[[float], object]) -> None:
        """Calls `pick` with the x that is clicked or dragged over."""
        canvas.areas.append(Area(self.box, label, drag=lambda point: pick(self.x_at(point))))

    def _points(self, xs: Numbers, ys: Numbers) -> list[Point]:
        """The finite points, averaged in groups where there are more than could be seen."""
        pairs = np.column_stack([xs, ys]).astype(float)
        pairs = pairs[np.isfinite(pairs).all(axis=1)]
        most = max(int(self.box.width / 2), 2)
        if len(pairs) > most:
            starts = np.linspace(0, len(pairs), most, endpoint=False, dtype=int)
            pairs = np.add.reduceat(pairs, starts) / np.diff(starts, append=len(pairs))[:, None]
        return [self.point(x, y) for x, y in pairs.tolist()]


def line_chart(
    canvas: Canvas,
    box: Box,
    title: str,
    series: Sequence[Series],
    x_label: str = "",
    x_range: Range | None = None,
    y_range: Range | None = None,
) -> Plot:
    """A panel with a title, a legend, axes and curves. Draw marks on the plot that it returns."""
    canvas.panel(box)
    body = _draw_heading(canvas, box.inset(20, 10), title, series)
    field, foot = body.rows(8, FILL, 20, gap=6)[1:]
    heights = [ys for it in series for ys in (it.ys, *(it.band or ()))]
    y_ticks = round_ticks(y_range or _extent(heights), 4 if field.height > 200 else 3)
    y_range = y_range or (y_ticks[0], y_ticks[-1])
    y_ticks = [it for it in y_ticks if y_range[0] <= it <= y_range[1]]
    margin = max([canvas.measure(compact(it), theme.SMALL) for it in y_ticks], default=0)
    scale, field = field.columns(max(margin, 26), FILL, gap=10)
    plot = Plot(field, x_range or _extent([it.xs for it in series]), y_range)
    for tick in y_ticks:
        _, y = plot.point(0, tick)
        canvas.rule((field.x, y), (field.right, y))
        cell = scale._replace(y=y - 8, height=16)
        canvas.text(compact(tick), cell, theme.SMALL, theme.DIM, "right")
    foot = foot._replace(x=field.x, width=field.width)
    canvas.text(x_label, foot, theme.SMALL, theme.DIM, "centre")
    if any(len(it.xs) for it in series):
        canvas.text(compact(plot.x_range[0]), foot, theme.SMALL, theme.DIM)
        canvas.text(compact(plot.x_range[1]), foot, theme.SMALL, theme.DIM, "right")
    for one in series:
        plot.shade(canvas, one)
    for one in series:
        plot.curve(canvas, one)
    return plot


def round_ticks(extent: Range, intervals: int) -> list[float]:
    """Round numbers that cover the extent in about so many intervals."""
    low, high = extent
    rough = (high - low) / intervals or 1
    power = 10.0 ** math.floor(math.log10(rough))
    step = next(it * power for it in (1, 2, 2.5, 5, 10) if it * power >= rough * 0.999)
    return [it * step for it in range(math.floor(low / step), math.ceil(high / step) + 1)]


def compact(number: float) -> str:
    """Three significant digits: 0.25, 310, 6.14k."""
    for unit, suffix in ((1e6, "M"), (1e3, "k")):
        if 0.9995 * unit <= abs(number) < 999.5 * unit:
            return f"{number / unit:.3g}{suffix}".replace("-", "−")
    return f"{number + 0:.3g}".replace("-", "−")


def _draw_heading(canvas: Canvas, box: Box, title: str, series: Sequence[Series]) -> Box:
    """The title and the legend, which runs on to more lines if it must. Returns the room left."""
    line, rest = box.rows(26, FILL, gap=0)
    x = canvas.text(title, line, theme.STRONG).right + 16
    entries = [(it, canvas.measure(it.label, theme.SMALL) + 14) for it in series if it.label]
    x = max(x, line.right + 14 - sum(width for _, width in entries))
    for entry, width in entries:
        if x + width - 14 > line.right + 1:
            line, rest = rest.rows(18, FILL, gap=0)
            x = line.x
        canvas.text(entry.label, line._replace(x=x, width=width), theme.SMALL, entry.colour)
        x += width
    return rest


def _extent(columns: Sequence[Numbers]) -> Range:
    values = np.concatenate([[], *columns])
    values = values[np.isfinite(values)]
    low, high = (float(values.min()), float(values.max())) if values.size else (0.0, 1.0)
    return (low, high) if high - low > 1e-9 * abs(high) else (low, low + max(abs(low) / 10, 1))


def _share(value: float, extent: Range) -> float:
    low, high = extent
    return min(max((value - low) / (high - low), 0), 1) if high > low else 0
