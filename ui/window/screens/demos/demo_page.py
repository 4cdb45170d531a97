"""One demo: its rollout, its controls and its curves."""

from functools import partial

from training.demos.messages import Frame, Report
from training.demos.progress import Outcome
from training.demos.run import Run
from training.demos.settings import MEANINGS, SETTINGS, Setting
from training.language import tr
from ui.window import theme
from ui.window.screens.demos.curves import Curves
from ui.window.screens.demos.page import GUTTER, SIDE_WIDTH, Page, draw_notice
from ui.window.screens.demos.stage import Stage
from ui.window.screens.demos.thoughts import draw_thoughts
from ui.window.screens.demos.worker_line import WorkerLine
from ui.window.toolkit.canvas import Canvas
from ui.window.toolkit.controls import Span, button_row, slider
from ui.window.toolkit.layout import FILL, Box

SLOWDOWNS = Span(1, 100, step=1, logarithmic=True)


class DemoPage(Page):
    def __init__(self, line: WorkerLine, run: Run, previous: Run | None) -> None:
        """A run that has a snapshot already is a saved agent, to be watched."""
        super().__init__(line, run.demo.name, run.seed)
        self.demo = run.demo  # with the sliders' settings, which the next run will use
        self.run, self.previous = run, previous
        self._to_watch = bool(run.snapshots)
        self.stage = Stage(line, run)
        self.curves = Curves()

    @property
    def stale(self) -> bool:
        return self.demo != self.run.demo

    def start(self) -> None:
        if self._to_watch:
            self._to_watch = False
            self.line.send("watch", self.run)
        else:
            self.previous = self.baseline()
            self.run = Run(self.demo, self.seed)
            self.line.send("train", self.demo, self.seed)
        self.stage = Stage(self.line, self.run)

    def receive(self, message: object) -> None:
        if isinstance(message, Report):
            self.run.add(*message)
        elif isinstance(message, Frame):
            self.stage.frame = message

    def results(self) -> Run | None:
        return self.run if self.run.records else None

    def baseline(self) -> Run | None:
        """What the next run is drawn beside. One that diverged would flatten its charts."""
        usable = self.run.records and self.run.outcome is not Outcome.DIVERGED
        return self.run if usable else self.previous

    def status(self) -> str:
        if self.trouble():
            return ""
        if self.run.outcome:
            return self.run.verdict()
        if self.run.records:
            return tr("Training: {steps:,} steps", steps=self.run.steps)
        if self.run.snapshots:
            return tr("A saved agent, trained for {steps:,} steps", steps=self.run.steps)
        return tr("Starting…")

    def trouble(self) -> str:
        return super().trouble() or (self.run.verdict() if self.run.went_badly else "")

    def draw(self, canvas: Canvas, box: Box) -> None:
        upper, lower = box.rows(FILL, 256, gap=GUTTER)
        stage, side = upper.columns(FILL, SIDE_WIDTH, gap=GUTTER)
        self._draw_stage(canvas, stage)
        self._draw_side(canvas, side)
        main, diagnostics = lower.columns(FILL, SIDE_WIDTH, gap=GUTTER)
        self.curves.draw_main(canvas, main, self.run, self.previous, self.stage)
        self.curves.draw_diagnostics(canvas, diagnostics, self.run, self.previous)

    def _draw_stage(self, canvas: Canvas, box: Box) -> None:
        canvas.panel(box)
        scene, foot = box.inset(16)._replace(height=box.height - 26).rows(FILL, 24)
        self.stage.draw(canvas, scene)
        self.draw_trouble(canvas, scene)
        episode, pace = foot.columns(FILL, 290)
        self.stage.draw_episode(canvas, episode)
        label, shown = tr("Slow the training"), f"{self.slowdown:g}×"
        slider(canvas, pace, label, self.slowdown, SLOWDOWNS, self.slow_down, shown, 120, 40)

    def _draw_side(self, canvas: Canvas, box: Box) -> None:
        canvas.panel(box)
        controls = self.demo.controls
        words, sliders, foot = box.inset(20, 16).rows(FILL, 32 * len(controls), 38, gap=12)
        room = self.draw_introduction(canvas, words, tr(self.demo.title), self._about())
        if self.stage.frame:
            draw_thoughts(canvas, room.rows(10, FILL, gap=0)[1], self.demo, self.stage.frame)
        for name, row in zip(controls, sliders.rows(*[FILL] * len(controls), gap=0), strict=True):
            setting, value = SETTINGS[name], self.demo.settings[name]
            slider(canvas, row, tr(setting.label), value, _span(setting), partial(self._set, name))
            if canvas.hovers(row):
                draw_notice(canvas, words, tr(MEANINGS[name]), theme.DIM, low=True)
        button_row(canvas, foot, *self.buttons())

    def _about(self) -> str:
        if self.demo.on_its_own_task:
            return tr(self.demo.about)
        env = self.demo.task.env
        return tr("Here it learns {env}, a task that this demo was not made for.", env=env)

    def _set(self, name: str, value: float) -> None:
        self.demo = self.demo.changed(**{name: value})


def _span(setting: Setting) -> Span:
    fine = 0.01 if setting.high >= 1 else 0.001
    step = 1 if setting.whole else 0 if setting.logarithmic else fine
    return Span(setting.low, setting.high, step, setting.logarithmic)
