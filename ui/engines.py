"""The engine as a live game uses it: started once, seated as a player, and asked its opinion."""

import gc
import time
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from threading import Lock

from ai.engine.analysis import Analysis
from ai.engine.ending import Judge
from ai.engine.evaluator import Evaluator
from ai.engine.guided import GuidedSearch
from ai.engine.levels import TOP_LEVEL
from ai.engine.model import load_model
from ai.engine.perfect import is_solvable, move_values
from ai.engine.player import VARIETY, EnginePlayer, Player
from ai.engine.review import look_at
from ai.engine.search import Budget, Stop
from ai.engine.warm_up import warm_up
from game.position import Position
from game.registry import rules_of
from ui.live_game import is_go
from ui.seats import Seat

GLANCE, STUDY = Budget(visits=200), Budget(visits=800)
PONDERING = Budget(visits=50_000, seconds=8)  # then the analysis rests, and so does the fan
REPORT_SECONDS = 0.15

readiness: dict[str, float] = defaultdict(float)
"""How far `prepare` has got with each game, from 0 to 1."""
_preparing = Lock()


def prepare(game: str) -> None:
    """Compiles the engine, and all the rules that the drawing thread calls. Quick once done."""
    with _preparing:
        if readiness[game] < 1:
            warm_up(game, lambda share: readiness.update({game: 0.95 * share}))
            perfect_outcomes(Position.start(rules_of(game)))
            gc.freeze()  # or each full collection walks all of numba's objects, for 0.1 s
            readiness[game] = 1


def make_player(seat: Seat, game: str, seconds: float, variety: float = VARIETY) -> Player:
    """`seconds` is the top level's time for a move; the others go by visits."""
    if seat.player:
        return seat.player
    level = seat.level or TOP_LEVEL
    model = load_model(game, Path(seat.model) if seat.model else None)
    if level < TOP_LEVEL:
        return EnginePlayer(model, level, variety=variety)
    return EnginePlayer(model, seconds=seconds, variety=variety)


def perfect_outcomes(position: Position) -> dict[int, int]:
    """Whether each move wins (1), draws (0) or loses (−1); empty unless the game is solved."""
    return move_values(position) if is_solvable(position.rules) and not position.is_over else {}


class Analyst:
    """Remembers its deepest look at each position. Whoever has it think must hold its lock."""

    def __init__(self, game: str) -> None:
        self.lock = Lock()
        self.analyses: dict[Position, Analysis] = {}
        self._search = GuidedSearch(Evaluator(load_model(game).graph))

    def analyse(self, position: Position, budget: Budget, stop: Stop) -> Analysis:
        known = self.analyses.get(position)
        if known and known.visits >= budget.visits:
            return known
        found = look_at(self._search, position, budget, stop)
        if not known or found.visits >= known.visits:
            self.analyses[position] = known = found
        return known

    def ponder(self, position: Position, stop: Stop, report: Callable[[], object]) -> None:
        deadline = time.monotonic() + PONDERING.seconds
        while not stop() and time.monotonic() < deadline and not position.is_over:
            visits = self.analyse(position, PONDERING._replace(seconds=REPORT_SECONDS), stop).visits
            report()
            if visits >= PONDERING.visits:
                break

    def best_move(self, position: Position, seconds: float, stop: Stop) -> int:
        analysis = self.analyse(position, PONDERING._replace(seconds=seconds), stop)
        if is_go(position):
            return self._judge().tidy_move(analysis, analysis.best_move, stop)
        return analysis.best_move

    def dead_stones(self, position: Position, stop: Stop) -> frozenset[int]:
        return self._judge().dead_stones(position, stop=stop)

    def _judge(self) -> Judge:
        """Made afresh, since it is seldom needed and its search holds 30 MB."""
        return Judge(self._search.evaluator)
