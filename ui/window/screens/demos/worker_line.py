"""The screen's line to its worker process, which is started again if it dies."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from game.refusal import Refusal
from training.demos.findings import Findings
from training.demos.messages import Exported, Frame
from training.demos.run import Run
from training.language import current_language, tr
from training.link import Link
from ui.window.toolkit.jobs import Job, reraise
from ui.window.toolkit.screen import Screen


class WorkerLine:
    def __init__(self, screen: Screen) -> None:
        self.screen = screen
        self.link: Link | None = None
        self.exports = 0  # in progress
        self._serial = 0
        self._receive: Callable[[object], None] = lambda _: None
        self._newest_frame: tuple[int, object] = (0, None)

    def begin(self, receive: Callable[[object], None]) -> None:
        """Drops what the worker is doing. `receive` gets the replies to what is sent next."""
        self._connect()
        self._serial += 1
        self._receive = receive
        self.send("begin", self._serial)

    def send(self, command: str, *arguments: Any) -> None:
        if self.link:
            self.link.send(command, *arguments)

    def export(self, results: Run | Findings, folder: Path) -> None:
        self._connect()
        self.exports += 1
        self.send("export", results, folder, current_language())

    def close(self) -> None:
        if self.link:
            self.link.close()
        self.link, self.exports = None, 0

    def _connect(self) -> None:
        if not self.link:
            link = self.link = Link("training.demos.worker")
            self.screen.run(lambda job: self._listen(link, job), failed=self._died)

    def _listen(self, link: Link, job: Job) -> None:
        for serial, message in link.replies():
            if isinstance(message, Frame):  # these must not pile up while the window is busy
                self._newest_frame = serial, message
                job.post(lambda: self._deliver(*self._newest_frame))
            else:
                job.post(self._deliver, serial, message)

    def _deliver(self, serial: int, message: object) -> None:
        if isinstance(message, Exported):
            self.exports -= 1
            if message.refusal:
                raise message.refusal
            self.screen.app.toast(tr("Exported to {folder}", folder=message.folder))
        elif serial == self._serial:
            self._receive(message)

    def _died(self, error: Exception) -> None:
        self.close()
        if not isinstance(error, Refusal):
            reraise(error)
        self._receive(error)
