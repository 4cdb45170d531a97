"""What a demo's page and an experiment's have in common."""

import time
from abc import ABC, abstractmethod
from functools import partial

from game.refusal import Refusal
from training.demos.findings import Findings
from training.demos.run import Run
from training.language import tr
from ui.window import theme
from ui.window.screens.demos.worker_line import WorkerLine
from ui.window.theme import Colour
from ui.window.toolkit.canvas import Canvas
from ui.window.toolkit.controls import Button
from ui.window.toolkit.dialogs import sentence
from ui.window.toolkit.file_dialogs import SaveFile
from ui.window.toolkit.layout import FILL, Box

GUTTER = 16
SIDE_WIDTH = 400


def draw_notice(canvas: Canvas, box: Box, text: str, colour: Colour, *, low: bool = False) -> None:
    """Framed text over the top of the box, or over its bottom."""
    lines = min(len(canvas.wrap(text, box.width - 24, theme.LABEL)), 6)
    height = lines * theme.LABEL.line_height + 24
    notice = box._replace(y=box.bottom - height if low else box.y, height=height)
    canvas.rect(notice, theme.BACKGROUND, theme.CONTROL_RADIUS)
    canvas.rect(notice, colour, theme.CONTROL_RADIUS, outline=1)
    canvas.paragraph(text, notice.inset(12), theme.LABEL, colour, elide=True)


class Page(ABC):
    def __init__(self, line: WorkerLine, name: str, seed: int) -> None:
        self.line, self.name, self.seed = line, name, seed
        self.paused = False
        self.slowdown = 1.0
        self.refusal: Refusal | None = None

    @abstractmethod
    def start(self) -> None:
        """Forgets its results, and asks the worker for new ones."""

    @abstractmethod
    def receive(self, message: object) -> None: ...

    @abstractmethod
    def draw(self, canvas: Canvas, box: Box) -> None: ...

    @abstractmethod
    def status(self) -> str: ...

    @abstractmethod
    def results(self) -> Run | Findings | None:
        """What there is to export."""

    @property
    @abstractmethod
    def stale(self) -> bool:
        """Whether its controls have changed since it started."""

    @property
    def moving(self) -> bool:
        """Whether there is anything to pause."""
        return not self.refusal

    def restart(self) -> None:
        self.refusal = None
        self.line.begin(self._receive)
        self.pause(False)
        self.start()

    def pause(self, paused: bool) -> None:
        self.paused = paused
        self.line.send("pace", paused, self.slowdown)

    def slow_down(self, slowdown: float) -> None:
        self.slowdown = slowdown
        self.pause(self.paused)

    def trouble(self) -> str:
        return sentence(self.refusal) if self.refusal else ""

    def buttons(self) -> tuple[Button, Button, Button]:
        urge_restart = self.stale or bool(self.trouble()) or not self.moving
        toggle = partial(self.pause, not self.paused) if self.moving else None
        can_export = self.results() and not self.line.exports
        return (
            Button(tr("Resume") if self.paused else tr("Pause"), toggle, not urge_restart),
            Button(tr("Restart"), self.restart, urge_restart),
            Button(tr("Export"), self._ask_for_folder if can_export else None),
        )

    def draw_introduction(self, canvas: Canvas, box: Box, title: str, about: str) -> Box:
        """Returns the room below."""
        heading, rest = box.rows(30, FILL, gap=4)
        canvas.text(title, heading, theme.TITLE)
        return canvas.paragraph(about, rest, theme.LABEL)

    def draw_trouble(self, canvas: Canvas, box: Box) -> None:
        """A notice across the top of the box, if anything has gone wrong."""
        if text := self.trouble():
            draw_notice(canvas, box.inset(12), text, theme.WARNING)

    def _receive(self, message: object) -> None:
        if isinstance(message, Refusal):
            self.refusal = message
        else:
            self.receive(message)

    def _ask_for_folder(self) -> None:
        app, results = self.line.screen.app, self.results()
        if results:
            name = f"{self.name}-{time.strftime('%Y%m%d-%H%M%S')}"
            export = partial(self.line.export, results)
            app.push(SaveFile(app, tr("Export to a new folder"), name, export))
