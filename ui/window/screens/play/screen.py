"""The play screen: what happens next, and what a person can do. `view` draws it."""

import time
from functools import partial
from typing import TYPE_CHECKING

from ai.engine.review import Verdict, verdict_on
from game.position import Position
from game.refusal import Refusal
from game.registry import rules_of
from game.rules import Setup
from training.language import tr
from ui.engines import GLANCE, STUDY
from ui.live_game import LiveGame, Phase
from ui.seats import DEFAULT_SEATS, Seats
from ui.window.screens.play import controls, notices, view
from ui.window.screens.table import Table
from ui.window.toolkit.canvas import Action, Canvas
from ui.window.toolkit.controls import Button
from ui.window.toolkit.dialogs import Confirm, sentence, tell_why
from ui.window.toolkit.jobs import Job
from ui.window.toolkit.keys import Key
from ui.window.toolkit.layout import Box
from ui.window.views.boards.board import Board
from ui.window.views.moves import MoveList
from ui.window.views.notice import Notice

if TYPE_CHECKING:
    from ui.window.app import App

REPLY_SECONDS = 0.3  # an instant reply would land before the eye has left one's own stone


class Play(Table):
    """Starts from `position`, or else `setup`; with `resume`, continues the latest saved game."""

    def __init__(
        self,
        app: App,
        game: str = "go",
        seats: Seats = DEFAULT_SEATS,
        setup: Setup | None = None,
        position: Position | None = None,
        resume: bool = False,
    ) -> None:
        self.analysing = False
        self.hint: int | None = None
        self.hinting: Job | None = None
        self.offer: Verdict | None = None  # teaching is waiting for an answer about this move
        self.explained: Verdict | None = None
        self.objection: Refusal | None = None
        self.engine_failed = False
        self.unsaved: Refusal | None = None
        self.move_list = MoveList()
        self._unjudged: Position | None = None
        make_game = self._continue if resume else partial(self._set_up, seats, setup, position)
        super().__init__(app, position.rules.name if position else game, make_game)

    def _set_up(
        self, seats: Seats, setup: Setup | None, position: Position | None, _: Job
    ) -> LiveGame:
        self.start = position or Position.start(rules_of(self.name), setup and Setup(*setup))
        return LiveGame.starting_from(self.start, seats)

    def _continue(self, job: Job) -> LiveGame:
        problems: list[Refusal] = []
        live = LiveGame.continued(self.name, problems.append)
        if live is None:
            raise problems[0] if problems else Refusal("there is no game to continue")
        for problem in problems:
            job.post(self.app.complain, problem)
        self.start = live.positions[0]
        return live

    # What happens next

    def carry_on(self) -> None:
        game, position = self.game, self.game.position
        self.engine_failed = False
        if self.offer:
            self.stop_thinking()
        elif self._unjudged is position:
            self.think(partial(self._judge, position), self._offer_take_back)
        elif game.awaits_engine:
            self.think(partial(self._reply, position), self._engine_moves, self._report_failure)
        elif game.phase is Phase.COUNTING and game.dead is None:
            self.think(lambda job: self.analyst.dead_stones(position, job.stopped), self._mark_dead)
        elif self.analysing:
            self.think(partial(self._ponder, self.position, game.positions))
        else:
            self.stop_thinking()

    def _begin(self, _: None) -> None:
        self.ready = True
        self._changed()

    def _changed(self) -> None:
        self.looking_at = self.hint = self.offer = self.explained = self.objection = None
        self._save()
        self.carry_on()

    def _save(self) -> None:
        try:
            self.game.save()
            self.unsaved = None
        except Refusal as refusal:
            if not self.unsaved:
                self.app.complain(refusal)
            self.unsaved = refusal

    def _judge(self, position: Position, job: Job) -> Verdict | None:
        for it in filter(None, (position.previous, position)):
            self.analyst.analyse(it, STUDY, job.stopped)
        return self._mistake_at(position)

    def _mistake_at(self, position: Position) -> Verdict | None:
        verdict = verdict_on(position, self.analyst.analyses)
        return verdict if verdict and verdict.is_costly else None

    def _offer_take_back(self, mistake: Verdict | None) -> None:
        self._unjudged, self.offer = None, mistake
        self.carry_on()

    def _reply(self, position: Position, job: Job) -> int | None:
        due = time.monotonic() + (REPLY_SECONDS if position.previous else 0)
        if self.analysing:
            self.analyst.analyse(position, GLANCE, job.stopped)
            job.refresh()
        move = self.decide(position, job).move
        job.cancelled.wait(due - time.monotonic())
        return move

    def _engine_moves(self, move: int | None) -> None:
        self.make_move(move)
        self._changed()

    def _report_failure(self, error: Exception) -> None:
        tell_why(self.app, tr("The engine did not move"), error)
        self.engine_failed = True

    def _mark_dead(self, cells: frozenset[int]) -> None:
        self.game.mark_dead(cells)
        self._changed()

    def _ponder(self, position: Position, line: list[Position], job: Job) -> None:
        for it in (position, *reversed(line)):
            if it not in self.analyst.analyses and not job.stopped():
                self.analyst.analyse(it, GLANCE, job.stopped)
                job.refresh()
        self.analyst.ponder(position, job.stopped, job.refresh)

    # What a person can do

    def click(self, cell: int) -> None:
        try:
            if self.looking_at is not None:
                raise Refusal("go to the last move first")
            if self.game.phase is Phase.COUNTING and self.game.dead is not None:
                self.game.toggle_dead(cell)
                self._changed()
            elif self.offer:
                raise Refusal("take the move back, or keep it")
            elif self.game.awaits_engine:
                raise Refusal("it is not your turn")
            else:
                self.play(cell)
        except Refusal as refusal:
            self.objection = refusal
            self.after(3, partial(self._forget_objection, refusal))

    def _forget_objection(self, refusal: Refusal) -> None:
        if self.objection is refusal:
            self.objection = None

    def play(self, move: int) -> None:
        self.make_move(move)
        self._unjudged = self.game.position if self.app.settings.teaching else None
        self._changed()

    def undo(self) -> None:
        offer = self.offer
        self.game.undo()
        self._changed()
        self.hint = offer.better if offer else None

    def keep_move(self) -> None:
        self._offer_take_back(None)

    def ask_hint(self, then_play: bool = False) -> None:
        position, seconds = self.game.position, self.app.settings.thinking_seconds

        def show(move: int) -> None:
            self.hint = move
            self.carry_on()

        self.looking_at = self.objection = self.explained = None
        self.hinting = self.think(
            lambda job: self.analyst.best_move(position, seconds, job.stopped),
            self._engine_moves if then_play else show,
        )

    def resign(self) -> None:
        people = self.game.people
        side = people[0] if len(people) == 1 else self.game.position.to_play

        def resign() -> None:
            if self.game.phase is Phase.PLAYING:
                self.game.resign(side)
                self._unjudged = None
                self._changed()

        text = tr("The game ends here, and is kept in your library.")
        self.app.push(Confirm(self.app, tr("Resign this game?"), text, tr("Resign"), resign))

    def accept_count(self) -> None:
        self.game.accept_count()
        self._changed()

    def rematch(self) -> None:
        """The same again, with colours swapped in an even game from the start."""
        first, second = self.game.seats
        even = not self.start.stones.any()
        self.game = LiveGame.starting_from(self.start, (second, first) if even else (first, second))
        self.players = {-side if even else side: it for side, it in self.players.items()}
        self.analyst.analyses.clear()
        self._changed()

    def set_analysing(self, on: bool) -> None:
        self.analysing, self.explained = on, None
        if not self.game.awaits_engine:
            self.carry_on()

    def explain(self, mistake: Verdict) -> None:
        self.go_to(self.game.positions.index(mistake.position))
        self.explained = mistake

    def go_to(self, index: int) -> None:
        super().go_to(index)
        self.objection = self.explained = None
        if self.analysing and not self.game.awaits_engine:
            self.carry_on()

    def mistakes(self) -> dict[int, Verdict]:
        found = map(self._mistake_at, self.game.positions if self.analysing else [])
        return {index: mistake for index, mistake in enumerate(found) if mistake}

    def ask_to_leave(self, leave: Action) -> None:
        # Since the last move, room may have been made, or another window have taken the file.
        if self.ready and (self.unsaved or self.game.slot.is_empty):
            self._save()
        if self.unsaved:
            title, text = tr("This game is not saved"), sentence(self.unsaved)
            self.app.push(Confirm(self.app, title, text, tr("Leave anyway"), leave))
        else:
            leave()

    @property
    def may_move(self) -> bool:
        return self.game.awaits_person and not self.offer

    def keys(self) -> list[Key]:
        return controls.keys_for(self) + super().keys() if self.ready else []

    def buttons(self) -> list[Button]:
        return controls.buttons_for(self)

    # Drawing

    def notes(self) -> list[str]:
        saved = [tr("not saved") if self.unsaved else tr("saved")] if self.game.can_undo else []
        return super().notes() + saved

    def activity(self) -> str:
        thinking = self.game.awaits_engine and self.looking_at is None and not self.offer
        return tr("thinking") if thinking else tr("to play")

    def notice(self) -> Notice:
        return notices.notice_for(self)

    def draw_middle(self, canvas: Canvas, box: Box) -> None:
        if self.analysing:
            self.draw_analysis(canvas, box)
        else:
            view.draw_moves(canvas, box, self)

    def draw_options(self, canvas: Canvas, box: Box) -> None:
        view.draw_switches(canvas, box, self)

    def decorate(self, board: Board) -> None:
        board.on_click(self.click)
        view.draw_marks(board, self)
