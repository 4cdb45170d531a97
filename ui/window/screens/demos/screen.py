"""The demos screen: it keeps the menu, the seed and the worker, and shows one page at a time."""

import re
from functools import partial
from pathlib import Path

from game.refusal import Refusal
from training.demos.agent_file import SUFFIX, load_agent
from training.demos.catalogue import DEMOS, Demo
from training.demos.experiments import Experiment
from training.demos.run import Run
from training.demos.settings import LARGEST_SEED
from training.language import tr
from ui.window import theme
from ui.window.app import App
from ui.window.screens.demos.demo_page import DemoPage
from ui.window.screens.demos.experiment_page import ExperimentPage
from ui.window.screens.demos.menu import Entry, draw_menu, neighbour
from ui.window.screens.demos.page import GUTTER, Page
from ui.window.screens.demos.worker_line import WorkerLine
from ui.window.toolkit.canvas import Action, Canvas
from ui.window.toolkit.controls import Button, button_row
from ui.window.toolkit.dialogs import Confirm, Prompt
from ui.window.toolkit.file_dialogs import OpenFile
from ui.window.toolkit.keys import Key
from ui.window.toolkit.layout import FILL, Box
from ui.window.toolkit.lists import Scroller
from ui.window.toolkit.screen import Screen


class Demos(Screen):
    def __init__(self, app: App, first: Run | None = None) -> None:
        super().__init__(app)
        self.line = WorkerLine(self)
        self.scroller = Scroller()
        self.page: Page = DemoPage(self.line, first or Run(DEMOS["dqn"], seed=1), None)
        self.page.restart()

    def choose(self, entry: Entry) -> None:
        if isinstance(entry, Demo):
            self._show_run(Run(entry, self.page.seed))
        elif isinstance(entry, Experiment):
            self.page = ExperimentPage(self.line, entry, self.page.seed)
            self.page.restart()
        else:
            self.app.open(entry.name)

    def dropped(self, path: Path) -> None:
        self.run(lambda _: load_agent(path), self._show_run)

    def keys(self) -> list[Key]:
        pause, restart, export = self.page.buttons()
        return [
            Key("Space", pause.label, pause.action),
            Key("R", restart.label, restart.action),
            Key("Ctrl+S", export.label, export.action),
            Key("Ctrl+O", tr("Open an agent"), self._ask_for_agent),
            Key("↑", tr("Previous demo"), partial(self.choose, neighbour(self.page.name, -1))),
            Key("↓", tr("Next demo"), partial(self.choose, neighbour(self.page.name, 1))),
        ]

    def hidden(self) -> None:
        self.page.pause(True)

    def closed(self) -> None:
        self.line.close()

    def ask_to_leave(self, leave: Action) -> None:
        if not self.line.exports:
            leave()
            return
        title, text = tr("Still exporting"), tr("If you leave now, some files will be missing.")
        self.app.push(Confirm(self.app, title, text, tr("Leave anyway"), leave))

    def draw(self, canvas: Canvas) -> None:
        menu, body = self.header(canvas, tr("Algorithm demos")).columns(232, FILL, gap=GUTTER)
        draw_menu(canvas, menu, self.scroller, self.page.name, self.choose)
        self._draw_top(canvas, Box(body.x, 14, body.width - 40, 32))
        self.page.draw(canvas, body)

    def _draw_top(self, canvas: Canvas, box: Box) -> None:
        status, buttons = box.columns(FILL, 280)
        canvas.text(self._status(), status, theme.LABEL, theme.DIM)
        seed = Button(tr("Seed {seed}", seed=self.page.seed), self._ask_for_seed)
        button_row(canvas, buttons, seed, Button(tr("Open an agent"), self._ask_for_agent))

    def _status(self) -> str:
        if self.line.exports:
            return tr("Exporting…")
        if self.page.stale:
            return tr("Press Restart to use the new settings.")
        return tr("Paused") if self.page.paused and self.page.moving else self.page.status()

    def _show_run(self, run: Run) -> None:
        old = self.page
        previous = old.baseline() if isinstance(old, DemoPage) else None
        self.page = DemoPage(self.line, run, previous)
        self.page.slowdown = old.slowdown
        self.page.restart()

    def _ask_for_agent(self) -> None:
        self.app.push(OpenFile(self.app, tr("Open an agent"), SUFFIX, self.dropped))

    def _ask_for_seed(self) -> None:
        suggestion = str((self.page.seed + 1) % (LARGEST_SEED + 1))
        self.app.push(Prompt(self.app, tr("Another seed"), tr("Restart"), self._reseed, suggestion))

    def _reseed(self, text: str) -> None:
        if not (re.fullmatch(r"\d{1,10}", text) and int(text) <= LARGEST_SEED):
            raise Refusal("a seed is a whole number from 0 to {limit}", limit=LARGEST_SEED)
        self.page.seed = int(text)
        self.page.restart()
