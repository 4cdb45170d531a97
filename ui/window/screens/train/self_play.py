"""A run's own games, replayed at a pace that the eye can follow. It plays far more than these."""

from game.position import Position
from game.registry import rules_of
from game.rules import FIRST, SECOND
from training.language import tr
from ui.live_game import is_go
from ui.window import theme
from ui.window.screens.train.run import Run, State
from ui.window.toolkit.canvas import Canvas
from ui.window.toolkit.layout import Box
from ui.window.views.boards import draw_position
from ui.wording import side_name

GAME_SECONDS = 8.0  # for one that fills the board
SLOWEST_MOVE, PAUSE_AT_END = 0.4, 1.2


class SelfPlay:
    def __init__(self, run: Run) -> None:
        self._run = run
        self._position: Position | None = None
        self._moves: list[int] = []
        self._number = 0

    @property
    def has_more(self) -> bool:
        """The game in view is shown to its end, even after training has stopped."""
        return self._run.state is not State.RESTING or bool(self._moves)

    def advance(self) -> float:
        """Shows the next move or the newest game, and returns the seconds to dwell on it."""
        run = self._run
        if self._position and self._moves:
            self._position = self._position.play_unchecked(self._moves.pop(0))
        elif run.start and run.status and run.status.latest_game:
            setup, moves = run.status.latest_game
            self._position = Position.start(rules_of(run.history.game), setup)
            self._moves, self._number = list(moves), run.tally.games
        if not self._position:
            return SLOWEST_MOVE
        pace = min(GAME_SECONDS / self._position.pass_move, SLOWEST_MOVE)
        return pace if self._moves else PAUSE_AT_END

    def draw(self, canvas: Canvas, picture: Box, caption: Box) -> None:
        position = self._position or self._run.start
        if position:
            draw_position(canvas, picture, position, behind=theme.PANEL)
        canvas.text(self._caption(), caption, theme.SMALL, theme.DIM, "centre")

    def _caption(self) -> str:
        position = self._position
        if not position:
            waiting = self._run.state is not State.RESTING
            return tr("Waiting for a game…") if waiting else tr("Its games show here as it trains.")
        if not position.is_over:
            progress = tr("move {number}", number=position.move_number)
        elif position.margin:
            winner = FIRST if position.margin > 0 else SECOND
            progress = tr("{side} wins", side=side_name(position, winner))
        else:
            progress = tr("A draw")
        komi = [tr("komi {komi:g}", komi=position.setup.komi)] * is_go(position)
        return " · ".join([tr("Game {number:,}", number=self._number), *komi, progress])
