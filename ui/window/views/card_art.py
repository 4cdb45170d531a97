"""The small pictures on the home screen's cards. They are emblems, not data."""

import numpy as np

from ui.window import theme
from ui.window.toolkit.canvas import Canvas
from ui.window.toolkit.layout import Box


def cart_and_pole(canvas: Canvas, box: Box) -> None:
    x, y = box.at(0.5, 0.92)
    canvas.rule((box.x, y), (box.right, y), width=2)
    canvas.rect(Box.around((x, y - 5), 64, 26), theme.BLUE, 5)
    canvas.line([(x, y - 18), (x + 14, box.y + 8)], theme.WARNING, 7)


def learning_curve(canvas: Canvas, box: Box) -> None:
    xs = np.linspace(0, 1, 56)
    ys = 1 / (1 + np.exp(14 * (xs - 0.34))) + 0.012 * np.sin(47 * xs) * np.sin(29 * xs)
    canvas.line([box.at(x, y) for x, y in zip(xs, ys, strict=True)], theme.ACCENT, 2)


def game_graph(canvas: Canvas, box: Box) -> None:
    xs = np.linspace(0, 1, 25)
    ys = 0.5 - 0.19 * np.sin(7.9 * xs) - 0.21 * (xs > 0.6)
    points = [box.at(x, y) for x, y in zip(xs, ys, strict=True)]
    canvas.rule(box.at(0, 0.5), box.at(1, 0.5))
    canvas.line(points, theme.BLUE, 2)
    canvas.circle(points[15], 5, theme.BAD)
