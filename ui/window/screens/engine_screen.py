"""A screen that waits for the engine to start, and then gives it one thought at a time."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from game.position import Position
from training.language import tr
from ui.engines import Analyst
from ui.window.sound import play_click
from ui.window.toolkit.controls import Button
from ui.window.toolkit.dialogs import give_up
from ui.window.toolkit.jobs import Job
from ui.window.toolkit.layout import FILL, Box
from ui.window.toolkit.screen import Screen
from ui.window.views.loading import Loading

if TYPE_CHECKING:
    from ui.window.app import App

SIDE_WIDTH = 488


class EngineScreen(Screen, ABC):
    analyst: Analyst  # exists once the screen is `ready`

    def __init__(self, app: App, load: Callable[[Job], None], failure: str) -> None:
        """`load` runs in the background. If it refuses, a message titled `failure` says why."""
        super().__init__(app)
        self.ready = False
        self._thought: Job | None = None
        self.run(load, self._begin, partial(give_up, self, failure))
        self.loading = Loading(self, lambda: self.ready)

    @abstractmethod
    def carry_on(self) -> None:
        """Starts whatever thinking is called for now."""

    def shown(self) -> None:
        if self.ready and self.app.screen is self:
            self.carry_on()

    def hidden(self) -> None:
        self.stop_thinking()

    def closed(self) -> None:
        # Searches are large, and must not wait for Python to collect this screen.
        if self.ready:
            del self.analyst
        self.ready = False

    def think(
        self,
        work: Callable[[Job], Any],
        done: Callable[[Any], object] | None = None,
        failed: Callable[[Exception], object] | None = None,
    ) -> Job:
        """Replaces the thought in hand, as soon as that has let go of the engine."""

        def alone(job: Job) -> Any:
            with self.analyst.lock:
                return None if job.stopped() else work(job)

        self.stop_thinking()
        self._thought = self.run(alone, done, failed)
        return self._thought

    def stop_thinking(self) -> None:
        if self._thought:
            self._thought.cancel()

    def sound_move(self, after: Position) -> None:
        if self.app.settings.sound and after.last_move != after.pass_move:
            play_click()

    def search_tree_button(self, position: Position) -> Button:
        inside = partial(self.app.open, "search_tree", position=position)
        return Button(tr("Search tree"), None if position.is_over else inside)

    def _begin(self, _: None) -> None:
        self.ready = True
        self.shown()


def board_and_side(body: Box) -> list[Box]:
    """A square for the board and a column for its panels, together in the middle of the body."""
    side = min(body.height, body.width - SIDE_WIDTH - 24)
    width = min(body.width, side + 24 + SIDE_WIDTH + 80)
    return body.centred(width, side).columns(side, FILL, gap=24)
