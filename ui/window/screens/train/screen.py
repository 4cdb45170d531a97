"""The screen: the list of runs beside the page of one, and what a person can do with them."""

from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from game.refusal import Refusal
from game.registry import rules_of
from training.language import tr
from training.selfplay.folder import RunFolder
from training.selfplay.history import History, read_history
from training.selfplay.plan import Tally
from ui.runs import delete_run, new_run, runs_folder, saved_runs
from ui.window.screens.train.clock import clock
from ui.window.screens.train.dashboard import Dashboard
from ui.window.screens.train.new_run import NewRun
from ui.window.screens.train.run import Run, State
from ui.window.screens.train.seating import Kind, Seating, Sitter
from ui.window.toolkit.canvas import Action, Canvas
from ui.window.toolkit.controls import Button
from ui.window.toolkit.dialogs import Confirm
from ui.window.toolkit.jobs import Job
from ui.window.toolkit.keys import Key
from ui.window.toolkit.layout import FILL, Box
from ui.window.toolkit.lists import Row, Scroller
from ui.window.toolkit.screen import Screen
from ui.window.views.titles import board_title

if TYPE_CHECKING:
    from ui.window.app import App


class Train(Screen):
    """One run trains at a time. It goes on behind a game, and pauses when this screen closes."""

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.pages: list[Dashboard] = []
        self.page: Dashboard | None = None  # None shows the form
        self.form = NewRun()
        self._scroller = Scroller()
        self._engines = ExitStack()
        self._beat: Job | None = None
        self.run(self._find_runs)

    # The list

    def _find_runs(self, job: Job) -> None:
        for path in saved_runs():
            try:
                job.post(self._list, path, read_history(RunFolder(path)))
            except Refusal as refusal:
                job.post(self.app.complain, refusal)

    def _list(self, path: Path, history: History, first: bool = False) -> Dashboard:
        page = next((it for it in self.pages if it.run.path == path), None)
        if not page:
            page = Dashboard(Run(self, path, history))
            self.pages.insert(0 if first else len(self.pages), page)
        return page

    def dropped(self, path: Path) -> None:
        """Such as a run from the command line."""
        path = path.resolve()
        self.run(
            lambda _: read_history(RunFolder(path)),
            lambda history: self.show(self._list(path, history, first=True)),
        )

    def show(self, page: Dashboard | None) -> None:
        self.page = page
        if page:
            page.run.look_at_snapshots()

    def delete(self, page: Dashboard) -> None:
        def forget(_: None) -> None:
            self.pages = [it for it in self.pages if it is not page]

        def delete() -> None:
            self.page = None
            self.run(lambda _: delete_run(page.run.path, page.run.history.game), forget)

        text = tr("Its network and all of its snapshots will be gone for good.")
        self.app.push(Confirm(self.app, tr("Delete this run?"), text, tr("Delete"), delete))

    # Training

    @property
    def training(self) -> Run | None:
        return next((it.run for it in self.pages if it.run.state is not State.RESTING), None)

    def start(self) -> None:
        self._check_idle()
        form = self.form
        page = self._list(new_run(), History(form.game, Tally([form.size])), first=True)
        page.run.minutes = form.minutes
        self.show(page)
        self.resume(page)

    def resume(self, page: Dashboard) -> None:
        self._check_idle()
        page.run.train(self.form.actors)
        self._keep_time()

    def _check_idle(self) -> None:
        if self.training:
            raise Refusal("pause run {name} first", name=self.training.path.name)

    def _keep_time(self) -> None:
        """Moves the self-play game along, for as long as it can be seen."""
        self._stop_time()
        if page := next((it for it in self.pages if it.self_play.has_more), None):
            self._beat = self.after(page.self_play.advance(), self._keep_time)

    def _stop_time(self) -> None:
        if self._beat:
            self._beat.cancel()

    def shown(self) -> None:
        seated = self._engines.pop_all()  # their game has closed, and a stuck one is slow to end
        self.app.jobs.start(lambda _: seated.close())
        self._keep_time()

    def hidden(self) -> None:
        self._stop_time()

    def ask_to_leave(self, leave: Action) -> None:
        """It waits for the save, unless asked twice: the worker finishes saving either way."""
        run = self.training
        if run and run.state is State.TRAINING:
            self.app.toast(tr("Saving the run…"))
            run.pause(then=leave)
        else:
            leave()

    def closed(self) -> None:
        if self.training:
            self.training.pause()
        self._engines.close()

    # Games

    def seat(self, page: Dashboard, against: Kind) -> None:
        history, snapshot = page.run.history, page.snapshot or 0
        every = list(history.snapshots)
        rival = every[0] if snapshot != every[0] else every[-1]
        sitters = Sitter(against, rival), Sitter(Kind.SNAPSHOT, snapshot)
        self.app.push(
            Seating(self.app, history.game, history.size, history.snapshots, sitters, self._engines)
        )

    def seat_engines(self) -> None:
        sitters, size = (Sitter(Kind.KOSUMI), Sitter(Kind.GTP)), rules_of("go").default.size
        self.app.push(Seating(self.app, "go", size, {}, sitters, self._engines))

    # Drawing

    def keys(self) -> list[Key]:
        page = self.page
        if not page:
            return [Key("Enter", tr("Start training"), self.start)]
        return [
            Key("Space", tr("Pause or resume"), self._main_button(page).action),
            Key("←", tr("Earlier snapshot"), page.step_action(-1)),
            Key("→", tr("Later snapshot"), page.step_action(1)),
        ]

    def _main_button(self, page: Dashboard) -> Button:
        run = page.run
        if run.state is State.RESTING:
            finished = run.history.snapshots and not (run.is_paused or run.fault)
            label = tr("Train more") if finished else tr("Resume")
            return Button(label, partial(self.resume, page), accent=True)
        return Button(tr("Pause"), None if run.state is State.SAVING else run.pause, accent=True)

    def draw(self, canvas: Canvas) -> None:
        page = self.page
        note = tr("Run {name}", name=page.run.path.name[:40]) if page else ""
        side, main = self.header(canvas, tr("Train your own"), note).columns(232, FILL, gap=16)
        self._draw_list(canvas, side)
        if not page:
            self.form.draw(canvas, main, self.start)
            return
        run = page.run
        controls = [self._main_button(page)]
        if run.path.parent == runs_folder():
            resting = run.state is State.RESTING
            controls.append(Button(tr("Delete"), partial(self.delete, page) if resting else None))
        matches = [
            Button(label, partial(self.seat, page, kind) if run.history.snapshots else None)
            for label, kind in (
                (tr("Play this snapshot"), Kind.PERSON),
                (tr("Watch a match"), Kind.SNAPSHOT),
            )
        ]
        page.draw(canvas, main, controls, matches)

    def _draw_list(self, canvas: Canvas, box: Box) -> None:
        canvas.panel(box)
        listing, foot = box.inset(10).rows(FILL, 38)
        rows = [Row(tr("New run"), partial(self.show, None), self.page is None)]
        rows += [Row(tr("Your runs"))] * bool(self.pages)
        for page in self.pages:
            run = page.run
            label = f"{run.path.name} · {board_title(run.history.game, run.history.size)}"
            detail = tr("training") if run is self.training else clock(run.tally.seconds)
            rows.append(Row(label, partial(self.show, page), page is self.page, detail))
        self._scroller.menu(canvas, listing, rows, elide=True)
        Button(tr("Seat a GTP engine"), self.seat_engines).draw(canvas, foot)
