"""The rollout: the environment's own picture, and the choice of which snapshot plays in it."""

from functools import partial

import pygame

from ai.agents.agent import Weights
from training.demos import tasks
from training.demos.catalogue import Family
from training.demos.messages import Frame
from training.demos.run import Run
from training.language import tr
from ui.window import theme
from ui.window.screens.demos.tables import draw_cliff, draw_states
from ui.window.screens.demos.worker_line import WorkerLine
from ui.window.toolkit.canvas import Area, Canvas
from ui.window.toolkit.charts import compact
from ui.window.toolkit.controls import Button, button_row, choice
from ui.window.toolkit.layout import FILL, Box, Point

MILESTONES = (0, 1 / 8, 1 / 4, 1 / 2)  # shares of the run so far: most is learned early
TABLES = {
    (Family.PLANNING, tasks.FOUR_STATES.env): draw_states,
    (Family.PLANNING, tasks.CLIFF.env): draw_cliff,
    (Family.TABLE, tasks.CLIFF.env): draw_cliff,
}


class Stage:
    def __init__(self, line: WorkerLine, run: Run) -> None:
        self.line, self.run = line, run
        self.frame: Frame | None = None
        self.pinned: int | None = None  # the steps of the snapshot on show; None follows training
        self._pinned_weights: Weights | None = None
        self._course_edit = "move_goal"
        self._picture_width = 0

    def pin(self, steps: float | None) -> None:
        """Replays the snapshot nearest to these steps, or else the latest."""
        self.pinned = None if steps is None else self.run.snapshot_near(steps)
        self._pinned_weights = None if self.pinned is None else self.run.snapshots[self.pinned]
        self.line.send("show", self._pinned_weights)

    def draw(self, canvas: Canvas, box: Box) -> None:
        scene, foot = box.rows(FILL, 34, gap=10)
        self._draw_snapshots(canvas, foot)
        demo = self.run.demo
        editable = demo.task.env == tasks.CRUISE_CAR.env
        if editable:
            tools, scene = scene.rows(28, FILL)
            self._draw_tools(canvas, tools)
        if not self.frame:
            canvas.rect(scene, theme.BACKGROUND, theme.CONTROL_RADIUS)
            return
        draw_table = TABLES.get((demo.family, demo.task.env))
        if draw_table:
            scene, table = scene.rows(FILL, FILL, gap=0)
            if weights := self._pinned_weights or self.run.snapshots.get(self.run.steps):
                draw_table(canvas, table, weights, self.frame.state)
        placed = self._draw_picture(canvas, scene, self.frame)
        if editable:
            canvas.areas.append(Area(placed, "field", click=partial(self._edit_course, placed)))

    def draw_episode(self, canvas: Canvas, box: Box) -> None:
        if frame := self.frame:
            text = tr(
                "Step {steps} · return {score}", steps=frame.steps, score=compact(frame.score)
            )
            canvas.text(text, box, theme.SMALL, theme.DIM)

    def _draw_picture(self, canvas: Canvas, box: Box, frame: Frame) -> Box:
        height, width, _ = frame.pixels.shape
        placed = canvas.image(
            pygame.image.frombuffer(frame.pixels.data, (width, height), "RGB"), box
        )
        wanted = canvas.pixels(placed).width
        if abs(wanted - self._picture_width) > 4:  # rounding must not set off endless requests
            self._picture_width = wanted
            self.line.send("resize", wanted)
        return placed

    def _draw_snapshots(self, canvas: Canvas, box: Box) -> None:
        caption, buttons = box.columns(88, FILL)
        canvas.text(tr("Rollout after"), caption, theme.SMALL, theme.DIM)
        options: dict[int | None, str] = {
            steps: compact(steps) if steps else tr("0 steps") for steps in self._milestones()
        }
        choice(canvas, buttons, options | {None: tr("Latest")}, self.pinned, self.pin)

    def _milestones(self) -> list[int]:
        """A few snapshots' steps. The one on show takes the place of its nearest but the first."""
        run, pinned = self.run, self.pinned
        if not run.records:
            return []
        first, *later = (run.snapshot_near(share * run.steps) for share in MILESTONES)
        if pinned:
            later = [pinned, *sorted(later, key=lambda it: abs(it - pinned))[1:]]
        return [first, *sorted(later)]

    def _draw_tools(self, canvas: Canvas, box: Box) -> None:
        edits = {"move_goal": tr("Move the goal"), "drop_obstacle": tr("Drop an obstacle")}
        caption, tools, fresh = box.columns(88, 2.4 * FILL, FILL)
        canvas.text(tr("Click to"), caption, theme.SMALL, theme.DIM)
        choice(canvas, tools, edits, self._course_edit, partial(setattr, self, "_course_edit"))
        button_row(canvas, fresh, Button(tr("New course"), partial(self.line.send, "new_course")))

    def _edit_course(self, field: Box, point: Point) -> None:
        across, down = (point[0] - field.x) / field.width, (point[1] - field.y) / field.height
        self.line.send("edit_course", self._course_edit, across, down)
