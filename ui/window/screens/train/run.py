"""One run as the window knows it: what it has saved, and the worker that trains it further."""

from collections.abc import Callable
from enum import Enum, auto
from functools import partial
from pathlib import Path

import numpy as np

from game.position import Position
from game.refusal import Refusal
from game.registry import rules_of
from training.language import current_language, tr
from training.link import Link
from training.selfplay.folder import RunFolder
from training.selfplay.history import History, opening_policy, read_history
from training.selfplay.plan import Plan, Status, Tally
from ui.engines import prepare
from ui.window.toolkit.dialogs import Message, sentence
from ui.window.toolkit.jobs import Job
from ui.window.toolkit.screen import Screen

MOST_LIVE_POINTS = 600


class State(Enum):
    RESTING = auto()
    STARTING = auto()
    TRAINING = auto()
    SAVING = auto()


class Run:
    def __init__(self, screen: Screen, path: Path, history: History) -> None:
        """Its background work belongs to `screen`."""
        self.path, self.history = path, history
        self.state = State.RESTING
        self.minutes = 5.0  # of the training in hand, or of the next
        self.status: Status | None = None  # the latest from the training in hand, or the last
        self.fault: Refusal | None = None
        self.start: Position | None = None  # the empty board, once the rules have been compiled
        self.openings: dict[int, np.ndarray] = {}  # by snapshot
        self.metrics = history.metrics
        self.link: Link | None = None
        self._screen = screen
        self._reading: Job | None = None
        self._then: Callable[[], object] | None = None

    @property
    def tally(self) -> Tally:
        return self.status.tally if self.status else self.history.tally

    @property
    def is_paused(self) -> bool:
        return self.state is State.RESTING and self.status is not None and self.status.time_used < 1

    def look_at_snapshots(self) -> None:
        if self._reading:
            self._reading.cancel()
        self._reading = self._screen.run(partial(self._read_openings, self.history))

    def _read_openings(self, history: History, job: Job) -> None:
        prepare(history.game)
        rules = rules_of(history.game)
        self.start = Position.start(rules, rules.fair_setup(history.size))
        for seconds, path in reversed(history.snapshots.items()):
            if seconds not in self.openings and not job.stopped():
                self.openings[seconds] = opening_policy(path, self.start)
                job.refresh()

    def train(self, actors: int) -> None:
        sizes = tuple(self.history.tally.sizes)
        plan = Plan(self.history.game, self.minutes, self.path, sizes, actors=actors)
        self.link = link = Link("training.selfplay.worker")
        self.state, self.status, self.fault = State.STARTING, None, None
        link.send("train", plan, current_language())
        self._screen.run(partial(self._listen, link), self._rest, self._fail)

    def pause(self, then: Callable[[], object] | None = None) -> None:
        """The worker saves and ends. `then` follows if all went well."""
        if self.link:
            self.link.hang_up()
            self.state, self._then = State.SAVING, then

    def _listen(self, link: Link, job: Job) -> None:
        """It reads to the end even if the screen has closed, so that the worker never waits."""
        for reply in link.replies():
            job.post(self._hear, reply)

    def _hear(self, reply: Status | History | Refusal) -> None:
        if isinstance(reply, Refusal):
            self.fault = reply
        elif isinstance(reply, History):
            self.history = reply
            self.look_at_snapshots()
        else:
            self.status = reply
            if self.state is State.STARTING and reply.latest_game:
                self.state = State.TRAINING
            if reply.losses:
                self._note_losses(reply)

    def _note_losses(self, status: Status) -> None:
        point = {f"{name}_loss": loss for name, loss in status.losses.items()}
        seconds = status.tally.seconds
        if not self.metrics or seconds - self.metrics[-1]["seconds"] > seconds / MOST_LIVE_POINTS:
            self.metrics = [*self.metrics, point | {"seconds": seconds}]

    def _fail(self, error: Exception) -> None:
        if not isinstance(error, Refusal):
            raise error
        self.fault = error
        self._rest(None)

    def _rest(self, _: None) -> None:
        self.state, self.link = State.RESTING, None
        if self.status and self.is_paused:
            self.minutes *= 1 - self.status.time_used
        if self.fault:
            app = self._screen.app
            app.push(Message(app, tr("Training stopped"), sentence(self.fault)))
        if self.fault and self.status:
            self._screen.run(lambda _: read_history(RunFolder(self.path)), self._return_to)
        then, self._then = self._then, None
        if then and not self.fault:
            then()

    def _return_to(self, saved: History) -> None:
        """What came after the last save is gone."""
        if self.state is State.RESTING:
            self.history, self.metrics, self.status = saved, saved.metrics, None
