"""A demo's learning curve and diagnostics, beside the previous run's."""

import numpy as np

from training.demos.charts import MEASURES, Chart, charts_for
from training.demos.progress import curve
from training.demos.run import Run
from training.language import tr
from ui.window import theme
from ui.window.screens.demos.stage import Stage
from ui.window.theme import Colour
from ui.window.toolkit.canvas import Canvas
from ui.window.toolkit.charts import Plot, Series, compact, line_chart
from ui.window.toolkit.controls import choice
from ui.window.toolkit.layout import FILL, Box

GOAL_LINE = theme.mix(theme.PANEL, theme.WARNING, 0.35)


class Curves:
    def __init__(self) -> None:
        self.diagnostic = 0

    def draw_main(
        self, canvas: Canvas, box: Box, run: Run, previous: Run | None, stage: Stage
    ) -> None:
        """A click on the curve replays the agent as it was then."""
        plot = _draw_chart(canvas, box, charts_for(run.demo)[0], run, previous)
        if stage.pinned is not None:
            x, _ = plot.point(stage.pinned, 0)
            canvas.rule((x, plot.box.y), (x, plot.box.bottom), theme.TEXT)
        if run.records:
            plot.pickable(canvas, "curve", stage.pin)

    def draw_diagnostics(self, canvas: Canvas, box: Box, run: Run, previous: Run | None) -> None:
        _, *charts = charts_for(run.demo)
        if len(charts) > 1:
            canvas.panel(box)
            box, foot = box.rows(FILL, 40, gap=0)
            tabs = {index: tr(chart.tab) for index, chart in enumerate(charts)}
            choice(
                canvas, foot.inset(20, 0)._replace(height=26), tabs, self.diagnostic, self._choose
            )
        _draw_chart(canvas, box, charts[self.diagnostic], run, previous)

    def _choose(self, index: int) -> None:
        self.diagnostic = index


def _draw_chart(canvas: Canvas, box: Box, chart: Chart, run: Run, previous: Run | None) -> Plot:
    first, *others = chart.measures
    series = [_series(tr(MEASURES[it]), run, it, theme.DIM) for it in others]
    if previous and previous.demo.task.env == run.demo.task.env and curve(previous.records, first):
        other = previous.demo.name != run.demo.name and tr(previous.demo.title)
        label = tr("Previous: {demo}", demo=other) if other else tr("Previous run")
        series.append(_series(label, previous, first, theme.BLUE))
    label = tr(MEASURES[first]) if others else tr("This run") if series else ""
    series.append(_series(label, run, first, theme.ACCENT))  # last, to be drawn on top
    x_range = 0, max([1, *(it.xs[-1] for it in series if len(it.xs))])
    goal = run.solved_at if first == "score" else None
    if goal is not None:
        series.insert(0, Series("", x_range, (goal, goal), GOAL_LINE))
    plot = line_chart(canvas, box, tr(chart.title), series, tr(chart.x_label), x_range)
    if goal is not None:
        x, y = plot.point(0, goal)
        caption = tr("Solved at {score}", score=compact(goal))
        canvas.text(caption, Box(x + 4, y - 18, plot.box.width, 18), theme.SMALL, theme.WARNING)
    return plot


def _series(label: str, run: Run, measure: str, colour: Colour) -> Series:
    xs, ys = np.reshape(curve(run.records, measure), (-1, 2)).T
    return Series(label, xs, ys, colour)
