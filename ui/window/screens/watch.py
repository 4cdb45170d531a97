"""Two engines playing each other, game after game, with what they consider on the board."""

import time
from functools import partial
from typing import TYPE_CHECKING

from ai.engine.player import Decision, Player
from game.position import Position
from game.registry import rules_of
from game.rules import Setup
from training.language import tr
from ui import wording
from ui.engines import GLANCE, make_player
from ui.live_game import LiveGame, Phase, is_go
from ui.seats import SELF_PLAY, Seat, Seats
from ui.window import theme
from ui.window.screens.new_game import NewBoard
from ui.window.screens.table import Table
from ui.window.toolkit.canvas import Canvas
from ui.window.toolkit.controls import Button, choice
from ui.window.toolkit.jobs import Job
from ui.window.toolkit.keys import Key
from ui.window.toolkit.layout import Box
from ui.window.views.boards.board import Board
from ui.window.views.notice import Notice

if TYPE_CHECKING:
    from ui.window.app import App

SLOW, NORMAL, FAST = 3.0, 1.0, 0.0  # seconds a move
SECONDS_BETWEEN_GAMES = 5
THINKING_SECONDS = 0.15
VARIETY = 0.1  # looser than in play, so that no two games open alike


class Watch(Table):
    def __init__(
        self, app: App, game: str = "go", seats: Seats = SELF_PLAY, setup: Setup | None = None
    ) -> None:
        self.paused, self.pace = False, NORMAL
        self._upcoming: Decision | None = None  # for the position on the board
        self._stepping = False
        self._shown_at = time.monotonic()
        super().__init__(
            app,
            game,
            lambda _: LiveGame.starting_from(Position.start(rules_of(game), setup), seats),
        )

    def seat_player(self, seat: Seat) -> Player:
        return make_player(seat, self.name, THINKING_SECONDS, VARIETY)

    def carry_on(self) -> None:
        position, phase = self.game.position, self.game.phase
        if phase is Phase.COUNTING:
            self.think(lambda job: self.analyst.dead_stones(position, job.stopped), self._count)
        elif phase is Phase.PLAYING and not self._upcoming:
            self.think(partial(self.decide, position), self._show, self._engine_failed)
        elif self.paused and not self._stepping:
            self.stop_thinking()
        elif self._upcoming:
            work = partial(self._look_ahead, position, self._upcoming.move)
            self.think(work, partial(self._advance, self._upcoming.move), self._engine_failed)
        else:
            self.think(partial(self._wait, SECONDS_BETWEEN_GAMES), lambda _: self.new_game())

    def decide(self, position: Position, job: Job) -> Decision:
        """With the player's own thoughts if it shows any, and otherwise with Kosumi's."""
        decision = super().decide(position, job)
        if decision.analysis and decision.analysis.candidates:
            return decision
        return Decision(decision.move, self.analyst.analyse(position, GLANCE, job.stopped))

    def _look_ahead(self, position: Position, move: int | None, job: Job) -> Decision | None:
        """Decides the reply while the move is still on show, so that the board is never bare."""
        after = None if move is None else position.play(move)
        reply = self.decide(after, job) if after and not after.is_over else None
        self._wait(self.pace, job)
        return reply

    def _wait(self, seconds: float, job: Job) -> None:
        if not self._stepping:
            job.cancelled.wait(self._shown_at + seconds - time.monotonic())

    def _advance(self, move: int | None, reply: Decision | None) -> None:
        self.make_move(move)
        self._stepping = False
        self._show(reply)

    def _show(self, decision: Decision | None) -> None:
        self._upcoming, self._shown_at = decision, time.monotonic()
        if decision and decision.analysis:
            self.analyst.analyses[self.game.position] = decision.analysis
        self.carry_on()

    def _count(self, dead: frozenset[int]) -> None:
        self.game.mark_dead(dead)
        self.game.accept_count()
        self.carry_on()

    def _engine_failed(self, error: Exception) -> None:
        self.paused, self._stepping = True, False
        raise error

    def choose_board(self) -> None:
        position = self.game.position
        if is_go(position):
            self.app.push(NewBoard(self.app, position.setup, self.new_game))
        else:
            self.new_game()

    def new_game(self, setup: Setup | None = None) -> None:
        start = Position.start(rules_of(self.name), setup or self.game.position.setup)
        self.game = LiveGame.starting_from(start, self.game.seats)
        self.looking_at, self._stepping = None, False
        self.analyst.analyses.clear()
        self._show(None)

    def set_paused(self, paused: bool) -> None:
        self.paused = paused
        if not paused:
            self.looking_at = None
        self.carry_on()

    def set_pace(self, pace: float) -> None:
        self.pace = pace
        self.carry_on()

    def step(self) -> None:
        self.looking_at, self._stepping = None, True
        self.set_paused(True)

    def go_to(self, index: int) -> None:
        super().go_to(index)
        if self.looking_at is not None:
            self.set_paused(True)

    def export(self) -> None:
        self.set_paused(True)
        super().export()

    def keys(self) -> list[Key]:
        if not self.ready:
            return []
        return [
            Key("Space", tr("Pause or resume"), partial(self.set_paused, not self.paused)),
            Key("Enter", tr("Play one move"), self.step),
            *super().keys(),
        ]

    def buttons(self) -> list[Button]:
        label = tr("Resume") if self.paused else tr("Pause")
        return [
            Button(label, partial(self.set_paused, not self.paused), accent=True),
            Button(tr("Step"), self.step),
            Button(tr("New game"), self.choose_board),
            self.review_button(),
            Button(tr("Save"), self.export),
        ]

    def notice(self) -> Notice:
        position = self.position
        if self.game.phase is Phase.OVER and self.looking_at is None:
            text = "" if self.paused else tr("Another game starts in a moment.")
            return Notice(wording.result(self.game.position, self.game.result), text, theme.ACCENT)
        turn = wording.whose_turn(position)
        parts = [
            tr("Both players passed") if position.is_over else turn,
            *[tr("paused")] * self.paused,
        ]
        return Notice(" · ".join(parts), wording.last_event(position))

    def draw_middle(self, canvas: Canvas, box: Box) -> None:
        self.draw_analysis(canvas, box)

    def draw_options(self, canvas: Canvas, box: Box) -> None:
        paces = {SLOW: tr("Slow"), NORMAL: tr("Normal"), FAST: tr("Fast")}
        choice(canvas, box, paces, self.pace, self.set_pace)

    def decorate(self, board: Board) -> None:
        if not self.shows_count:
            self.draw_analysis_overlay(board)
