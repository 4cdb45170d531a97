"""The review screen: what a person can do with an open record. `view` draws it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from ai.engine.review import Verdict, mistakes_among
from game.position import Position
from game.record import Node
from game.rules import FIRST
from training.language import tr
from ui.engines import Analyst, prepare
from ui.live_game import is_go
from ui.review import words
from ui.review.findings import Findings
from ui.review.study import Study
from ui.window.screens.engine_screen import EngineScreen
from ui.window.screens.opening import Opener
from ui.window.screens.review import view
from ui.window.screens.review.tabs import Tab
from ui.window.toolkit.canvas import Action, Canvas
from ui.window.toolkit.controls import Button
from ui.window.toolkit.dialogs import Editor, Message, tell_why
from ui.window.toolkit.file_dialogs import FileDialog
from ui.window.toolkit.jobs import Job
from ui.window.toolkit.keys import Key
from ui.window.toolkit.lists import Scroller
from ui.window.views.candidates import CandidatesPanel
from ui.window.views.export import copy_sgf, dated, save_sgf
from ui.window.views.moves import MoveList, step_keys

if TYPE_CHECKING:
    from ui.window.app import App


Reader = Callable[[], Study]  # may be slow, so it is called in the background


class Review(EngineScreen, Opener):
    # These exist once the screen is `ready`.
    study: Study
    findings: Findings

    def __init__(self, app: App, read: Reader, setting_up: bool = False) -> None:
        self.tab = Tab.ENGINE
        self.analysing = True
        self.brush: int | None = FIRST if setting_up else None  # what a click sets up
        self.explained: Verdict | None = None
        self.panel, self.move_list = CandidatesPanel(), MoveList()
        self.comment_scroller, self.games_scroller = Scroller(), Scroller()
        self._game = "go"  # the one whose engine is starting
        super().__init__(app, partial(self._load, read), tr("The record cannot be opened"))

    def _load(self, read: Reader, _: Job) -> None:
        self.study = read()
        self._game = self.study.record.rules.name
        prepare(self._game)
        self.analyst = Analyst(self._game)
        self.findings = Findings(self.analyst)

    def closed(self) -> None:
        if self.ready:
            del self.findings
        super().closed()

    def draw(self, canvas: Canvas) -> None:
        if self.ready:
            view.draw_review(canvas, self)
        else:
            self.loading.draw(canvas, tr("Review"), self._game)

    # Analysis

    @property
    def can_analyse(self) -> bool:
        record = self.study.record
        return words.can_analyse(record) and record.rules.name == self._game

    @property
    def game_positions(self) -> list[Position]:
        return [node.position for node in self.study.main_line]

    def carry_on(self) -> None:
        if not self.can_analyse or self.brush is not None:
            self.stop_thinking()
            return
        position, ponders = self.study.position, self.analysing
        line = [position, *self.game_positions, *self.study.positions]

        def work(job: Job) -> None:
            self.findings.cover(line, job.stopped, job.refresh)
            if ponders:
                self.analyst.ponder(position, job.stopped, job.refresh)

        self.think(work)

    def set_analysing(self, on: bool) -> None:
        self.analysing = on
        self._moved()

    @property
    def game_mistakes(self) -> list[Verdict]:
        return mistakes_among(self.findings.along(self.game_positions))

    def turning_point(self) -> Verdict | None:
        """The mistake that cost the loser the most win rate, once the whole game is analysed."""
        loser = -(self.study.record.winner or 0)
        if not loser or self.findings.share_done(self.game_positions) < 1:
            return None
        theirs = (it for it in self.game_mistakes if it.side == loser)
        return max(theirs, key=lambda it: it.chances, default=None)

    def mistakes(self) -> dict[Position, Verdict]:
        """The game's, and the costly moves of the variation in view."""
        costly = [it for it in self.findings.along(self.study.positions) if it.is_costly]
        return {it.position: it for it in self.game_mistakes + costly}

    def explain(self, verdict: Verdict) -> None:
        nodes = *self.study.line, *self.study.main_line
        self.visit(next(node for node in nodes if node.position is verdict.position))
        self.explained = verdict

    def next_mistake_action(self) -> Action | None:
        """Goes on through the game's mistakes, and round again."""
        found = self.game_mistakes
        here = (self.study.fork or self.study.node).position.move_number
        ahead = [it for it in found if it.position.move_number > here] or found
        return partial(self.explain, ahead[0]) if ahead else None

    # Moving about, and editing

    def go_to(self, index: int) -> None:
        self.then_refresh(self.study.go_to, index)

    def visit(self, node: Node) -> None:
        self.then_refresh(self.study.visit, node)

    def wheel(self, notches: int) -> None:
        if self.ready:
            self.go_to(self.study.index + notches)

    def then_refresh(self, change: Callable[..., object], *arguments: object) -> None:
        change(*arguments)
        self._moved()

    def _moved(self) -> None:
        self.explained, self.comment_scroller.first = None, 0
        if not is_go(self.study.position):
            self.brush = None
        self.carry_on()

    def click(self, cell: int) -> None:
        if self.brush is None:
            self.play(cell)
        else:
            there = int(self.study.position.stones.flat[cell])
            if there or self.brush:
                self.then_refresh(self.study.set_up, {cell: self.brush * (there != self.brush)})

    def play(self, move: int) -> None:
        self.then_refresh(self.study.play, move)
        self.sound_move(self.study.position)

    def set_brush(self, brush: int | None) -> None:
        self.brush = brush
        self._moved()

    def edit_comment(self) -> None:
        study = self.study
        self.carry_on()  # in place of any search for a move, which would leave this node
        accept = partial(self.then_refresh, study.set_comment)
        self.app.push(Editor(self.app, tr("Comment"), accept, study.node.comment))

    def _play_best(self) -> None:
        position, seconds = self.study.position, self.app.settings.thinking_seconds
        self.think(lambda job: self.analyst.best_move(position, seconds, job.stopped), self.play)

    def undo_action(self) -> Action | None:
        return partial(self.then_refresh, self.study.undo) if self.study.can_undo else None

    def keys(self) -> list[Key]:
        if not self.ready:
            return []
        study, position = self.study, self.study.position
        toggle = partial(self.set_analysing, not self.analysing)
        best = self._play_best if self.can_go_on else None
        passing = Key("P", tr("Pass"), partial(self.play, position.pass_move))
        return [
            *step_keys(study.positions, study.index, self.go_to),
            Key("↑", tr("Previous variation"), self.visit_action(study.sibling(-1))),
            Key("↓", tr("Next variation"), self.visit_action(study.sibling(1))),
            Key("B", tr("Back to the game"), self.visit_action(study.fork)),
            Key("M", tr("Next mistake"), self.next_mistake_action()),
            Key("Space", tr("Show or hide the analysis"), toggle),
            Key("Enter", tr("Have the engine make this move"), best),
            *([passing] if is_go(position) else []),
            Key("Ctrl+Z", tr("Undo"), self.undo_action()),
            Key("Ctrl+S", tr("Save as SGF"), self.save),
            Key("Ctrl+C", tr("Copy as SGF"), self.copy),
            *Opener.keys(self),
            *([] if self.brush is None else [Key("Esc", "", partial(self.set_brush, None))]),
        ]

    @property
    def can_go_on(self) -> bool:
        return self.can_analyse and not self.study.position.is_over and self.brush is None

    def visit_action(self, node: Node | None) -> Action | None:
        return partial(self.visit, node) if node else None

    # Files

    def open(self, source: Path | str) -> None:
        """The open game stays as it is, unless the other can be read."""

        def replace(study: Study) -> None:
            self.app.remove(self)
            self.app.push(Review(self.app, lambda: study))

        def say_if_slow() -> None:
            if reading.active:
                self.app.toast(tr("Opening…"))

        self.after(0.5, say_if_slow)
        reading = self.run(
            lambda _: Study.of(source),
            lambda study: self.ask_to_leave(partial(replace, study)),
            partial(tell_why, self.app, tr("The record cannot be opened")),
        )

    def copy(self) -> None:
        copy_sgf(self.app, self.study.as_sgf())

    def save(self, then: Action | None = None) -> None:
        study, edition = self.study, self.study.edition  # the engine may move behind the dialog

        def saved(path: Path) -> None:
            study.path, study.saved_edition = path, edition
            if then:
                then()

        if study.path:
            FileDialog.last_folder = study.path.absolute().parent
        stem = study.path.stem if study.path else dated(self._game)
        save_sgf(self.app, stem, study.as_sgf(), saved)

    def ask_to_leave(self, leave: Action) -> None:
        if not (self.ready and self.study.is_unsaved):
            leave()
            return
        answers = (
            Button(tr("Cancel"), None),
            Button(tr("Discard"), leave),
            Button(tr("Save"), partial(self.save, leave), accent=True),
        )
        text = tr("Without saving, the moves, stones and comments that you changed are lost.")
        self.app.push(Message(self.app, tr("Save your changes?"), text, *answers))
