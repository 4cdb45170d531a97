"""The screen: how far the search has got, and what a person can do with it."""

import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

from ai.engine.trace import Trace
from ai.engine.tree import ROOT
from game.position import Position
from training.language import tr
from ui.engines import readiness
from ui.window.screens.search_tree.close_up import draw_close_up
from ui.window.screens.search_tree.inspector import Inspector
from ui.window.screens.search_tree.narration import draw_narration
from ui.window.screens.search_tree.steps import Walk
from ui.window.screens.search_tree.study import (
    EMPTY_BOARDS,
    USUAL_EXPLORATION,
    Start,
    Study,
    new_seed,
)
from ui.window.screens.search_tree.whole_tree import draw_whole_tree
from ui.window.toolkit.canvas import Action, Canvas
from ui.window.toolkit.controls import Button, Span, button_row, choice, slider
from ui.window.toolkit.dialogs import give_up
from ui.window.toolkit.jobs import Job
from ui.window.toolkit.keys import Key
from ui.window.toolkit.layout import FILL, Box
from ui.window.toolkit.screen import Screen
from ui.window.views.loading import Loading
from ui.window.views.titles import board_title

if TYPE_CHECKING:
    from ui.window.app import App

MOST_SIMULATIONS = 10_000
BURST = 100  # simulations between looks at the clock
BEAT_SECONDS = 0.2  # between simulations when it runs by itself, and between reports of progress


class SearchTree(Screen):
    """From a game it shows the search that plays; otherwise it starts a lesson, with plain UCT."""

    def __init__(self, app: App, position: Position | None = None) -> None:
        super().__init__(app)
        given = [Start(position.rules.name, position.setup.size, position)] if position else []
        self.starts = [*given, *EMPTY_BOARDS]
        self.study = Study(self.starts[0], bool(given), USUAL_EXPLORATION[bool(given)])
        self.walk: Walk | None = None
        self.picked: int | None = None  # a node looked at in place of the step's own
        self.whole = False
        self.inspector = Inspector(self.pick, self.search_from)
        self._beat: Job | None = None
        self._wanted = 1  # visits, while it grows in the background
        self._growth = self._grow_behind(self.study.trace, 1)
        self._loading = Loading(self, lambda: self.walk)

    # Growing in the background

    def change(self, visits: int = 1, **changes: Any) -> None:
        """Starts a new tree, and grows it to so many visits."""
        self.study = replace(self.study, **changes)
        if not self.walk or readiness[self.study.start.game] < 1:
            self.walk = None
            self._loading = Loading(self, lambda: self.walk)
        self._start_growing(self.study.trace, visits)

    def add(self, walk: Walk, simulations: int) -> None:
        visits = min(self.visits + simulations, MOST_SIMULATIONS + 1)
        self._start_growing(lambda: walk.trace, visits)

    @property
    def visits(self) -> int:
        if self._growth.active or not self.walk:
            return self._wanted
        return self.walk.trace.now.visits(ROOT)

    def _start_growing(self, make_trace: Callable[[], Trace], visits: int) -> None:
        self.pause()
        self._growth.cancel()
        self._wanted = visits
        self._growth = self._grow_behind(make_trace, visits)

    def _grow_behind(self, make_trace: Callable[[], Trace], visits: int) -> Job:
        failed = partial(give_up, self, tr("The search cannot start"))
        return self.run(partial(self._grow, make_trace, visits), self._show, failed)

    def _grow(self, make_trace: Callable[[], Trace], visits: int, job: Job) -> Walk:
        trace, shown = make_trace(), time.monotonic()
        while (so_far := trace.now.visits(ROOT)) < visits and not job.stopped():
            trace.grow(min(so_far + BURST, visits), job.stopped)
            if time.monotonic() > shown + BEAT_SECONDS:
                shown = time.monotonic()
                job.post(self._show, Walk(trace))
        return Walk(trace)

    def _show(self, walk: Walk) -> None:
        self.walk, self.picked = walk, None

    # What a person can do

    def pick(self, node: int) -> None:
        self.pause()
        self.picked = node

    def search_from(self, position: Position) -> None:
        if self.walk and not self._growth.active:
            self.change(moves=self.study.moves_to(position, self.walk.step.tree.root))

    def step(self, move: Action) -> None:
        self.pause()
        self.picked = None
        move()

    def carry_on(self, walk: Walk) -> None:
        self.step(walk.finish_simulation)
        if self.visits <= MOST_SIMULATIONS:
            self._beat = self.after(BEAT_SECONDS, partial(self.carry_on, walk))

    def pause(self) -> None:
        if self._beat:
            self._beat.cancel()
        self._beat = None

    def hidden(self) -> None:
        self.pause()

    def _actions(self, walk: Walk) -> dict[str, Button]:
        """By key."""
        idle = not self._growth.active
        room = idle and self.visits <= MOST_SIMULATIONS

        def stepping(move: Action, possible: bool) -> Action | None:
            return partial(self.step, move) if idle and possible else None

        keep_going = Button(tr("Keep going"), partial(self.carry_on, walk) if room else None)
        take_back = partial(self.change, moves=self.study.moves[:-1]) if self.study.moves else None
        return {
            "←": Button(tr("Step back"), stepping(walk.back, walk.can_go_back)),
            "→": Button(tr("Next step"), stepping(walk.forward, room or not walk.at_end), True),
            "Enter": Button(tr("Simulate"), stepping(walk.finish_simulation, room)),
            "Space": Button(tr("Pause"), self.pause) if self._beat else keep_going,
            "Home": Button(tr("Restart"), lambda: self.change(seed=new_seed())),
            "Ctrl+Z": Button(tr("Take back"), take_back),
        }

    def keys(self) -> list[Key]:
        actions = self._actions(self.walk) if self.walk else {}
        return [Key(name, it.label, it.action) for name, it in actions.items()]

    def wheel(self, notches: int) -> None:
        if self.walk and (action := self._actions(self.walk)["→" if notches > 0 else "←"].action):
            action()

    # Drawing

    def animate(self, seconds: float) -> bool:
        return self.walk is not None and self.inspector.animate(self.walk.step, seconds)

    def draw(self, canvas: Canvas) -> None:
        title, walk = tr("Inside the search"), self.walk
        if not walk:
            self._loading.draw(canvas, title, self.study.start.game)
            return
        step, actions = walk.step, self._actions(walk)
        note = tr(
            "Simulations: {simulations:,} · nodes: {nodes:,}",
            simulations=step.tree.visits(ROOT) - 1,
            nodes=len(step.tree),
        )
        if step.tree.visits(ROOT) > MOST_SIMULATIONS:
            note += " · " + tr("it grows no further here")
        left, right = self.header(canvas, title, note).columns(FILL, 440, gap=16)
        tree, story = left.rows(FILL, 176, gap=12)
        details, settings = right.rows(FILL, 108, gap=12)
        focus = step.node if self.picked is None else self.picked
        self._draw_tree(canvas, tree, walk, focus)
        canvas.panel(story)
        words, controls = story.inset(20, 14).rows(FILL, 38, gap=4)
        draw_narration(canvas, words, step)
        self._draw_controls(canvas, controls, walk, actions)
        self.inspector.draw(canvas, details, step, focus, actions["Ctrl+Z"])
        self._draw_settings(canvas, settings)

    def _draw_tree(self, canvas: Canvas, box: Box, walk: Walk, focus: int) -> None:
        canvas.panel(box)
        top, field = box.inset(16, 14).rows(32, FILL, gap=14)
        starts, _, views = top.columns(112 * len(self.starts), FILL, 220)
        names = {
            it: tr("Your game") if it.position else board_title(it.game, it.size)
            for it in self.starts
        }
        choice(canvas, starts, names, self.study.start, lambda it: self.change(start=it, moves=()))
        kinds = {False: tr("Boards"), True: tr("Whole tree")}
        choice(canvas, views, kinds, self.whole, partial(setattr, self, "whole"))
        (draw_whole_tree if self.whole else draw_close_up)(
            canvas, field, walk.step, focus, self.pick
        )

    def _draw_controls(
        self, canvas: Canvas, box: Box, walk: Walk, actions: dict[str, Button]
    ) -> None:
        steps = [actions[key] for key in ("←", "→", "Enter", "Space")]
        more = [
            Button(
                f"+{count:,}", partial(self.add, walk, count) if actions["Enter"].action else None
            )
            for count in (100, 1000)
        ]
        button_row(canvas, box, *steps, *more, actions["Home"])

    def _draw_settings(self, canvas: Canvas, box: Box) -> None:
        """Either change regrows the tree to the same size, so that the two can be compared."""
        canvas.panel(box)
        kind, constant = box.inset(20, 14).rows(36, FILL)
        choice(
            canvas,
            kind,
            {False: tr("Plain UCT"), True: tr("Guided by the network")},
            self.study.guided,
            lambda it: self.change(self.visits, guided=it, exploration=USUAL_EXPLORATION[it]),
        )
        slider(
            canvas,
            constant,
            tr("Exploration c"),
            self.study.exploration,
            Span(0, 5, step=0.05),
            lambda it: self.change(self.visits, exploration=it),
            shown=f"{self.study.exploration:.2f}",
        )
