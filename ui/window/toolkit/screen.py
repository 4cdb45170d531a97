"""What a screen is. Only `draw` must be written; the other hooks do nothing until overridden."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from training.language import tr
from ui.window import theme
from ui.window.toolkit.canvas import Action, Canvas
from ui.window.toolkit.controls import LEFT, draw_icon
from ui.window.toolkit.jobs import Job
from ui.window.toolkit.keys import Key
from ui.window.toolkit.layout import FILL, Box

if TYPE_CHECKING:
    from ui.window.app import App


class Screen:
    is_dialog = False

    def __init__(self, app: App) -> None:
        self.app = app
        self._jobs: list[Job] = []

    def draw(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def keys(self) -> list[Key]:
        return []

    def animate(self, seconds: float) -> bool:
        """Called before each frame with the time since the last; True asks for another frame."""
        return False

    def shown(self) -> None:
        """The screen has come to the front: when opened, and on coming back to it."""

    def hidden(self) -> None:
        """Another screen covers this one, or it is about to close. Dialogs do not count."""

    def closed(self) -> None:
        """The screen is gone and its jobs are cancelled: end any process that it started."""

    def ask_to_leave(self, leave: Action) -> None:
        """Going back or quitting waits for `leave`; override this to ask about unsaved work."""
        leave()

    def wheel(self, notches: int) -> None:
        """The wheel turned (down is positive) over nothing that scrolls."""

    def typed(self, text: str) -> None:
        """Text was typed, perhaps through an input method."""

    def dropped(self, path: Path) -> None:
        """A file was dropped on the window."""

    def run[Result](
        self,
        work: Callable[[Job], Result],
        done: Callable[[Result], object] | None = None,
        failed: Callable[[Exception], object] | None = None,
    ) -> Job:
        """Calls `work(job)` on a thread, then `done(result)` here, unless the screen has closed.

        Long work watches `job.cancelled` and reports with `job.post`. Without `failed`, a Refusal
        is shown as a toast.
        """
        job = self.app.jobs.start(work, done, failed)
        self._jobs = [*(it for it in self._jobs if it.active), job]
        return job

    def after(self, seconds: float, action: Action) -> Job:
        return self.run(lambda job: job.cancelled.wait(seconds), lambda _: action())

    def cancel_jobs(self) -> None:
        for job in self._jobs:
            job.cancel()

    @property
    def busy(self) -> bool:
        return any(job.active for job in self._jobs)

    def header(self, canvas: Canvas, title: str, note: str = "") -> Box:
        """Draws the way back, the title, a note and the "?" button. Returns the room below."""
        top, body, _ = canvas.box.inset(28, 0).rows(60, FILL, 28, gap=0)
        back, names, aid = top._replace(x=16, width=top.width + 12).columns(32, FILL, 28, gap=4)
        back, aid = back.centred(32, 32), aid.centred(28, 28)
        for box in (back, aid):
            if canvas.hovers(box):
                canvas.rect(box, theme.LINE, theme.CONTROL_RADIUS)
        draw_icon(canvas, LEFT, back.centre, theme.DIM)
        canvas.clickable(back, tr("Back"), self.app.back)
        canvas.text("?", aid, theme.STRONG, theme.DIM, "centre")
        canvas.clickable(aid, "?", self.app.list_keys)
        left, right = names.columns(FILL, canvas.measure(note, theme.SMALL) + 8)
        canvas.text(title, left, theme.HEADING, elide=True)
        canvas.text(note, right, theme.SMALL, theme.DIM)
        return body
