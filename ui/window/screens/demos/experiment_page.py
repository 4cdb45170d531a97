"""One experiment: the median and spread of each variant, drawn as its seeds finish."""

from training.demos.charts import Chart
from training.demos.experiments import DEFAULT_SEEDS, RANDOM, Experiment
from training.demos.findings import Findings, Trial
from training.language import tr
from ui.window import theme
from ui.window.screens.demos.page import GUTTER, SIDE_WIDTH, Page
from ui.window.screens.demos.worker_line import WorkerLine
from ui.window.toolkit.canvas import Canvas
from ui.window.toolkit.charts import Series, compact, line_chart
from ui.window.toolkit.controls import Span, bar, button_row, slider
from ui.window.toolkit.layout import FILL, Box

SEED_COUNTS = Span(1, 20, step=1)


class ExperimentPage(Page):
    def __init__(self, line: WorkerLine, experiment: Experiment, seed: int) -> None:
        super().__init__(line, experiment.name, seed)
        self.experiment = experiment
        self.seed_count = DEFAULT_SEEDS
        self.findings = Findings(experiment, self.seeds)
        self.colours = dict(zip(experiment.variants, theme.SERIES, strict=False))
        self.colours[RANDOM] = theme.DIM

    @property
    def seeds(self) -> range:
        return range(self.seed, self.seed + self.seed_count)

    @property
    def stale(self) -> bool:
        return self.seeds != self.findings.seeds

    @property
    def moving(self) -> bool:
        return super().moving and self.findings.share_done < 1

    def start(self) -> None:
        self.findings = Findings(self.experiment, self.seeds)
        self.line.send("experiment", self.experiment, self.seeds)

    def receive(self, message: object) -> None:
        if isinstance(message, Trial):
            self.findings.trials.append(message)

    def results(self) -> Findings | None:
        return self.findings if self.findings.trials else None

    def status(self) -> str:
        findings = self.findings
        if not findings.trials:
            return "" if self.refusal else tr("Starting…")
        done = len(findings.trials) // len(findings.variants)
        return tr("{done} of {count} seeds finished", done=done, count=len(findings.seeds))

    def draw(self, canvas: Canvas, box: Box) -> None:
        main, *others = self.experiment.charts
        if others:
            box, lower = box.rows(FILL, 256, gap=GUTTER)
            cells = lower.columns(*[FILL] * len(others), gap=GUTTER)
            for chart, cell in zip(others, cells, strict=True):
                self._draw_chart(canvas, cell, chart)
        figure, side = box.columns(FILL, SIDE_WIDTH, gap=GUTTER)
        self._draw_chart(canvas, figure, main)
        self.draw_trouble(canvas, figure)
        self._draw_side(canvas, side)

    def _draw_chart(self, canvas: Canvas, box: Box, chart: Chart) -> None:
        xs = self.experiment.xs
        series = [
            Series(tr(variant), xs, median, self.colours[variant], band=(low, high))
            for variant, (low, median, high) in self.findings.spreads(chart.measures[0]).items()
        ]
        line_chart(canvas, box, tr(chart.title), series, tr(chart.x_label), y_range=chart.y_range)

    def _draw_side(self, canvas: Canvas, box: Box) -> None:
        canvas.panel(box)
        words, seeds, done, foot = box.inset(20, 16).rows(FILL, 28, 4, 38, gap=10)
        title, about = tr(self.experiment.title), tr(self.experiment.about)
        room = self.draw_introduction(canvas, words, title, about)
        self._draw_standings(canvas, room.rows(8, FILL, gap=0)[1])
        slider(canvas, seeds, tr("Seeds"), self.seed_count, SEED_COUNTS, self._set_seed_count)
        bar(canvas, done, self.findings.share_done)
        button_row(canvas, foot, *self.buttons())

    def _draw_standings(self, canvas: Canvas, box: Box) -> None:
        lines = [((tr("Median; bands are quartiles"), tr("At the end"), tr("Mean")), theme.DIM)]
        for variant, final, mean, failures in self.findings.standings():
            name = tr(variant)
            if failures:
                name = tr("{variant} ({count} failed)", variant=name, count=failures)
            lines.append(((name, compact(final), compact(mean)), self.colours[variant]))
        height = min(box.height / (len(self.findings.variants) + 1), 28)
        rows = box.rows(*[height] * len(lines), gap=0)
        for ((name, *figures), colour), row in zip(lines, rows, strict=True):
            left, *cells = row.columns(FILL, 76, 56, gap=0)
            canvas.text(name, left, theme.SMALL, colour)
            for figure, cell in zip(figures, cells, strict=True):
                canvas.text(figure, cell, theme.SMALL, colour, "right")

    def _set_seed_count(self, count: float) -> None:
        self.seed_count = round(count)
