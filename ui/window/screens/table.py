"""What playing and watching share: a live game on a board, with the panels beside it."""

from abc import abstractmethod
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from ai.engine.player import Decision, Player
from ai.engine.review import Verdict
from ai.engine.search import Budget
from game.position import Position
from game.refusal import Refusal
from game.rules import FIRST, SECOND
from training.language import tr
from ui import wording
from ui.engines import Analyst, make_player, prepare
from ui.live_game import LiveGame, Phase
from ui.seats import Seat
from ui.window import theme
from ui.window.screens.engine_screen import EngineScreen, board_and_side
from ui.window.screens.opening import Opener
from ui.window.toolkit.canvas import Canvas
from ui.window.toolkit.controls import Button, button_row
from ui.window.toolkit.jobs import Job
from ui.window.toolkit.keys import Key
from ui.window.toolkit.layout import FILL, Box
from ui.window.views import candidates, moves, notice, overlays, players
from ui.window.views.boards import BOARDS, draw_position
from ui.window.views.boards.board import Board
from ui.window.views.count import draw_count
from ui.window.views.export import copy_sgf, dated, save_sgf
from ui.window.views.notice import Notice
from ui.window.views.titles import game_title
from ui.window.views.win_graph import draw_win_graph

if TYPE_CHECKING:
    from ui.window.app import App


class Table(EngineScreen, Opener):
    # These exist once the screen is `ready`.
    game: LiveGame
    players: dict[int, Player]

    def __init__(self, app: App, name: str, make_game: Callable[[Job], LiveGame]) -> None:
        """`make_game` runs in the background, once the rules have been compiled."""
        self.name = name
        self.looking_at: int | None = None  # an earlier position of the game, by index
        self.panel = candidates.CandidatesPanel()
        super().__init__(app, partial(self._load, make_game), tr("The game cannot start"))

    @abstractmethod
    def notice(self) -> Notice: ...

    @abstractmethod
    def buttons(self) -> list[Button]: ...

    @abstractmethod
    def draw_middle(self, canvas: Canvas, box: Box) -> None: ...

    @abstractmethod
    def draw_options(self, canvas: Canvas, box: Box) -> None: ...

    @abstractmethod
    def decorate(self, board: Board) -> None: ...

    def seat_player(self, seat: Seat) -> Player:
        return make_player(seat, self.name, self.app.settings.thinking_seconds)

    def mistakes(self) -> dict[int, Verdict]:
        """Those to point out, by index in the game."""
        return {}

    def notes(self) -> list[str]:
        return wording.terms(self.game.position)

    def activity(self) -> str:
        return tr("to play")

    # Thinking

    def _load(self, make_game: Callable[[Job], LiveGame], job: Job) -> None:
        prepare(self.name)
        if job.stopped():
            return
        self.game = make_game(job)
        self.analyst = Analyst(self.name)
        # This refuses a board that the engine cannot play on.
        self.analyst.analyse(self.game.position, Budget(visits=1), job.stopped)
        seats = {side: self.game.seat(side) for side in (FIRST, SECOND)}
        self.players = {
            side: self.seat_player(seat) for side, seat in seats.items() if not seat.is_person
        }

    def closed(self) -> None:
        if self.ready:
            del self.players
        super().closed()

    def decide(self, position: Position, job: Job) -> Decision:
        decision = self.players[position.to_play].choose(position, job.stopped)
        if decision.move is not None and (cause := position.objection(decision.move)):
            raise Refusal("the engine chose an illegal move: {cause}", cause=cause)
        return decision

    def make_move(self, move: int | None) -> None:
        """None resigns."""
        if move is None:
            self.game.resign(self.game.position.to_play)
            return
        self.game.play(move)
        self.sound_move(self.game.position)

    # Looking back

    @property
    def viewed(self) -> int:
        return len(self.game.positions) - 1 if self.looking_at is None else self.looking_at

    @property
    def position(self) -> Position:
        """The one on the board."""
        return self.game.positions[self.viewed]

    def go_to(self, index: int) -> None:
        self.looking_at = max(index, 0) if index < len(self.game.positions) - 1 else None

    def wheel(self, notches: int) -> None:
        if self.ready:
            self.go_to(self.viewed + notches)

    # Records

    def keys(self) -> list[Key]:
        if not self.ready:
            return []
        return [
            *moves.step_keys(self.game.positions, self.viewed, self.go_to),
            Key("Ctrl+S", tr("Save as SGF"), self.export),
            Key("Ctrl+C", tr("Copy as SGF"), lambda: copy_sgf(self.app, self.game.as_sgf())),
            *Opener.keys(self),
        ]

    def export(self) -> None:
        save_sgf(self.app, dated(self.name), self.game.as_sgf())

    def review_button(self) -> Button:
        return Button(tr("Review"), lambda: self.open(self.game.as_sgf().decode()))

    # Drawing

    def draw(self, canvas: Canvas) -> None:
        if not self.ready:
            self.loading.draw(canvas, BOARDS[self.name].title(), self.name)
            return
        body = self.header(canvas, game_title(self.game.position), " · ".join(self.notes()))
        board, side = board_and_side(body)
        self._draw_side(canvas, side)
        self._draw_board(canvas, board)

    def draw_analysis(self, canvas: Canvas, box: Box) -> None:
        graph, table = box.rows(FILL, candidates.HEIGHT, gap=12)
        position, analyses = self.position, self.analyst.analyses
        line, mistakes = self.game.positions, self.mistakes()
        draw_win_graph(canvas, graph, line, analyses, self.viewed, self.go_to, mistakes)
        inside = self.search_tree_button(position)
        self.panel.draw(canvas, table, position, analyses.get(position), inside)

    def draw_analysis_overlay(self, board: Board) -> None:
        if analysis := self.analyst.analyses.get(self.position):
            self.panel.draw_overlay(board, self.position, analysis)

    @property
    def shows_count(self) -> bool:
        return self.game.dead is not None and self.looking_at is None

    def _draw_side(self, canvas: Canvas, box: Box) -> None:
        heights = players.HEIGHT, FILL, notice.HEIGHT, 34, theme.BUTTON_HEIGHT
        top, middle, card, controls, foot = box.rows(*heights, gap=12)
        names = [wording.player_name(self.game, side) for side in (FIRST, SECOND)]
        playing = self.game.phase is Phase.PLAYING or self.looking_at is not None
        players.draw_players(
            canvas, top, self.position, names, self.activity() if playing else None
        )
        if self.shows_count:
            draw_count(canvas, middle, self.game)
        else:
            self.draw_middle(canvas, middle)
        line = self.game.positions
        strip = self.notice().draw(canvas, card)
        moves.draw_strip(canvas, strip, line, self.viewed, self.go_to, self.mistakes())
        steps, options = controls.columns(192, FILL, gap=16)
        moves.draw_steps(canvas, steps, line, self.viewed, self.go_to)
        self.draw_options(canvas, options)
        button_row(canvas, foot, *self.buttons())

    def _draw_board(self, canvas: Canvas, box: Box) -> None:
        count = self.game.count if self.shows_count else None
        dead = (self.game.dead if count else None) or frozenset()
        board = draw_position(canvas, box, self.position, self.app.settings.coordinates, faded=dead)
        if count:
            overlays.draw_territory(board, count.owners)
        self.decorate(board)
