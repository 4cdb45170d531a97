"""The rows of a form that choose a Go board: its size, handicap and komi."""

from collections.abc import Callable

from game.go.moves import most_handicap
from game.go.rules import RULES
from game.rules import Setup
from training.language import tr
from ui.live_game import usual_setup
from ui.window.toolkit.canvas import Canvas
from ui.window.toolkit.controls import CAPTION_WIDTH, Span, captioned, choice, slider
from ui.window.toolkit.layout import FILL, Box

HEIGHT = 138


def draw_setup(canvas: Canvas, box: Box, setup: Setup, change: Callable[[Setup], object]) -> None:
    """A new size or handicap brings its usual komi."""

    def set_up(size: int, handicap: int) -> None:
        change(usual_setup(size, min(handicap, most_handicap(size))))

    first, second, third = box.rows(FILL, FILL, FILL, gap=12)
    draw_size(canvas, first, setup.size, lambda size: set_up(size, setup.handicap))
    counts = {0: tr("None")} | {it: str(it) for it in range(2, most_handicap(setup.size) + 1)}
    second = captioned(canvas, second, tr("Handicap"))
    choice(canvas, second, counts, setup.handicap, lambda stones: set_up(setup.size, stones))
    draw_komi(canvas, third, setup.komi, lambda komi: change(setup._replace(komi=komi)))


def draw_size(canvas: Canvas, box: Box, size: int, change: Callable[[int], object]) -> None:
    sizes = {it: f"{it}×{it}" for it in RULES.sizes}
    choice(canvas, captioned(canvas, box, tr("Board")), sizes, size, change)


def draw_komi(canvas: Canvas, box: Box, komi: float, change: Callable[[float], object]) -> None:
    span = Span(-10, 25, step=0.5)
    slider(canvas, box, tr("Komi"), komi, span, change, label_width=CAPTION_WIDTH - 8)
