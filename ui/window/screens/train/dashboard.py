"""The page of one run: its games, its opening preferences, its state and its curves."""

import math
from collections.abc import Sequence
from functools import partial

from training.language import tr
from ui.window import theme
from ui.window.screens.train.clock import clock, minutes_slider
from ui.window.screens.train.run import Run, State
from ui.window.screens.train.self_play import SelfPlay
from ui.window.screens.train.snapshots import draw_opening, draw_strip
from ui.window.toolkit.canvas import Action, Canvas
from ui.window.toolkit.charts import Series, line_chart
from ui.window.toolkit.controls import LEFT, RIGHT, Button, bar, button_row
from ui.window.toolkit.layout import FILL, Box
from ui.window.views.titles import board_title


class Dashboard:
    def __init__(self, run: Run) -> None:
        self.run, self.self_play = run, SelfPlay(run)
        self._pinned: int | None = None

    @property
    def snapshot(self) -> int | None:
        """The one that was chosen, or else the newest as they come."""
        return (
            max(self.run.history.snapshots, default=None) if self._pinned is None else self._pinned
        )

    def choose(self, seconds: float) -> None:
        if snapshots := self.run.history.snapshots:
            nearest = min(snapshots, key=lambda it: abs(it - seconds))
            self._pinned = None if nearest == max(snapshots) else nearest

    def step_action(self, offset: int) -> Action | None:
        every = list(self.run.history.snapshots)
        index = -1 if self.snapshot is None else every.index(self.snapshot) + offset
        return partial(self.choose, every[index]) if 0 <= index < len(every) else None

    def draw(
        self, canvas: Canvas, box: Box, controls: Sequence[Button], matches: Sequence[Button]
    ) -> None:
        top, strip, charts = box.rows(1.65 * FILL, 128, FILL, gap=12)
        games, opening, state = top.columns(FILL, FILL, 320, gap=12)
        self.self_play.draw(canvas, *_board_panel(canvas, games, tr("Self-play")))
        self._draw_opening(canvas, opening)
        self._draw_state(canvas, state, controls)
        canvas.panel(strip)
        thumbnails, buttons = strip.inset(14).columns(FILL, 176, gap=8)
        draw_strip(canvas, thumbnails, self.run, self.snapshot, self.choose)
        for button, place in zip(matches, buttons.inset(4).rows(FILL, FILL), strict=True):
            button.draw(canvas, place)
        rating, losses = charts.columns(FILL, FILL, gap=12)
        self._draw_rating(canvas, rating)
        self._draw_losses(canvas, losses)

    def _draw_opening(self, canvas: Canvas, box: Box) -> None:
        picture, caption = _board_panel(canvas, box, tr("Where it would play first"))
        draw_opening(canvas, picture, self.run, self.snapshot)
        if self.snapshot is None:
            return
        earlier, words, later = caption.columns(32, FILL, 32, gap=0)
        parts = [snapshot_name(self.snapshot), _elo(self.run.history.ratings.get(self.snapshot))]
        canvas.text(" · ".join(parts), words, theme.SMALL, theme.DIM, "centre")
        Button(tr("Earlier snapshot"), self.step_action(-1), icon=LEFT).draw(canvas, earlier)
        Button(tr("Later snapshot"), self.step_action(1), icon=RIGHT).draw(canvas, later)

    def _draw_state(self, canvas: Canvas, box: Box, controls: Sequence[Button]) -> None:
        run = self.run
        canvas.panel(box)
        title, state, figures, middle, foot = box.inset(20, 16).rows(
            30, 22, FILL, 30, theme.BUTTON_HEIGHT, gap=6
        )
        canvas.text(board_title(run.history.game, run.history.size), title, theme.TITLE)
        canvas.text(_state_of(run), state, theme.LABEL, theme.BAD if run.fault else theme.ACCENT)
        rows = _figures(run)
        cells = figures.inset(0, 2).rows(*[FILL] * len(rows), gap=0)
        for (label, text), cell in zip(rows.items(), cells, strict=True):
            canvas.text(label, cell, theme.LABEL, theme.DIM)
            canvas.text(text, cell, theme.LABEL, align="right")
        if run.state is State.RESTING:
            minutes_slider(canvas, middle, run.minutes, partial(setattr, run, "minutes"), 72)
        else:
            bar(canvas, middle.centred(middle.width, 8), run.status.time_used if run.status else 0)
        button_row(canvas, foot, *controls)

    def _draw_rating(self, canvas: Canvas, box: Box) -> None:
        ratings = self.run.history.ratings
        curve = Series("", [it / 60 for it in ratings], list(ratings.values()))
        title = tr("Rating: Elo above the first snapshot")
        plot = line_chart(canvas, box, title, [curve], tr("minutes of training"), self._minutes())
        for seconds, rating in ratings.items():
            chosen = seconds == self.snapshot
            point = plot.point(seconds / 60, rating)
            canvas.circle(point, 5 if chosen else 3, theme.TEXT if chosen else theme.ACCENT)
        plot.pickable(canvas, title, lambda minutes: self.choose(60 * minutes))

    def _draw_losses(self, canvas: Canvas, box: Box) -> None:
        rows = self.run.metrics
        minutes = [row.get("seconds", math.nan) / 60 for row in rows]
        names = {
            "policy": tr("Which move"),
            "win": tr("Who wins"),
            "ownership": tr("Who owns each point"),
        }
        curves = [
            Series(label, minutes, [row.get(f"{name}_loss", math.nan) for row in rows], colour)
            for (name, label), colour in zip(names.items(), theme.SERIES[1:], strict=False)
        ]
        line_chart(canvas, box, tr("Losses"), curves, tr("minutes of training"), self._minutes())

    def _minutes(self) -> tuple[float, float]:
        return 0, max(math.ceil(self.run.tally.seconds / 6 - 0.2) / 10, 0.5)


def snapshot_name(seconds: int) -> str:
    return tr("Snapshot {time}", time=clock(seconds))


def _board_panel(canvas: Canvas, box: Box, title: str) -> tuple[Box, Box]:
    """Returns the room for a board and for its caption."""
    canvas.panel(box)
    heading, picture, caption = box.inset(20, 10).rows(26, FILL, 26, gap=6)
    canvas.text(title, heading, theme.STRONG)
    return picture, caption


def _state_of(run: Run) -> str:
    if run.state is State.TRAINING and run.status:
        return tr(
            "Training · {time} to go", time=clock(60 * run.minutes * (1 - run.status.time_used))
        )
    if run.state is not State.RESTING:
        return tr("Saving…") if run.state is State.SAVING else tr("Getting ready…")
    if run.fault:
        return tr("Training stopped")
    if not run.history.snapshots:
        return tr("Not started")
    return tr("Paused and saved") if run.is_paused else tr("Saved")


def _figures(run: Run) -> dict[str, str]:
    tally, ratings = run.tally, run.history.ratings
    return {
        tr("Trained for"): clock(tally.seconds),
        tr("Self-play games"): f"{tally.games:,}",
        tr("Positions"): f"{tally.positions:,}",
        tr("Learning steps"): f"{tally.steps:,}",
        tr("Rating"): _elo(ratings[max(ratings)] if ratings else None),
    }


def _elo(rating: float | None) -> str:
    return tr("unrated") if rating is None else f"{rating:+z.0f} Elo".replace("-", "−")
