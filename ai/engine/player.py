"""Players: whatever can be asked for a move."""

import math
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from ai.engine.analysis import Analysis
from ai.engine.ending import Judge, capturing_move
from ai.engine.evaluator import Evaluator
from ai.engine.guided import GuidedSearch
from ai.engine.levels import TOP_LEVEL, level_of
from ai.engine.model import Model
from ai.engine.perfect import perfect_moves
from ai.engine.search import Budget, Stop, never
from ai.engine.uct import RolloutSearch
from game.compiled import seed_compiled
from game.go.editing import resumed
from game.position import Position
from game.rules import random_move

THINKING_SECONDS = 1.0
VARIED_MOVES = 8  # at the start of a game, any move this close to the best will do:
VARIETY = 0.02  # in utility
VARIETY_POINTS = 1.5  # and in lead, which utility hardly counts once the game is won
HOPELESS, HOPELESS_MOVES = 0.02, 4


@dataclass(frozen=True)
class Decision:
    move: int | None  # None resigns
    analysis: Analysis | None = None


class Player(Protocol):
    def choose(self, position: Position, stop: Stop = never) -> Decision:
        """Decide on a position that is not over, and answer at once if told to stop."""


class EnginePlayer:
    """The network and its search. `visits` and `seconds` override the level's own budget."""

    def __init__(
        self,
        model: Model,
        level: int = TOP_LEVEL,
        *,
        visits: int | None = None,
        seconds: float | None = None,
        threads: int = 1,
        capture_dead: bool = False,
        may_resign: bool = True,
        variety: float = VARIETY,
        seed: int | None = None,
    ) -> None:
        self.level = level_of(level)
        most_visits = visits or self.level.visits
        default_seconds = THINKING_SECONDS if most_visits == math.inf else math.inf
        self.budget = Budget(most_visits, default_seconds if seconds is None else seconds)
        self.capture_dead, self.may_resign, self.variety = capture_dead, may_resign, variety
        evaluator = Evaluator(model.graph)
        self.search = GuidedSearch(evaluator, threads, seed=seed)
        self.judge = Judge(evaluator, seed)
        self._random = np.random.default_rng(seed)
        self._hopeless_since: Position | None = None

    def choose(self, position: Position, stop: Stop = never) -> Decision:
        counted_by_agreement = position.rules.ends_by_agreement and not self.capture_dead
        if position.move_number < 2:
            self.search.forget_evaluations()
        # Our pass would not end the game with every stone alive, as it does inside the search.
        searched = resumed(position) if counted_by_agreement or position.is_over else position
        forced = len(position.sensible_moves()) == 1
        budget = self.budget._replace(visits=min(self.budget.visits, 64)) if forced else self.budget
        analysis = self.search.run(searched, budget, stop)
        move = (
            self._searched_move(analysis) if analysis.candidates else self._noticed_move(analysis)
        )
        if position.rules.ends_by_agreement and self._resigns(analysis):
            return Decision(None, analysis)
        if counted_by_agreement:
            move = self.judge.tidy_move(analysis, move, stop)
        elif position.rules.ends_by_agreement and move == position.pass_move:
            move = capturing_move(position)
        return Decision(move, analysis)

    def _searched_move(self, analysis: Analysis) -> int:
        best = analysis.candidates[0]
        if analysis.position.move_number >= VARIED_MOVES:
            return best.move
        close = [
            it
            for it in analysis.candidates
            if it.visits >= best.visits / 5
            and it.utility >= best.utility - self.variety
            and it.lead >= best.lead - VARIETY_POINTS
        ]
        visits = np.array([it.visits for it in close])
        return close[self._random.choice(len(close), p=visits / visits.sum())].move

    def _noticed_move(self, analysis: Analysis) -> int:
        policy = analysis.policy
        if self.level.attention == 1:
            return analysis.best_move
        plausible = policy > 0
        if analysis.position.rules.ends_by_agreement:
            # Even a beginner does not play in finished territory, or pass in mid-game.
            plausible &= (policy > 0.02) | np.append(np.abs(analysis.owners) < 0.85, False)
        plausible[analysis.best_move] = True
        moves = self._random.permutation(np.flatnonzero(plausible))
        noticed = moves[: max(1, self._random.binomial(len(moves), self.level.attention))]
        return int(noticed[policy[noticed].argmax()])

    def _resigns(self, analysis: Analysis) -> bool:
        """Levels that hardly search face people who may still go wrong, and so play on."""
        position, since = analysis.position, self._hopeless_since
        played = position.move_number / position.pass_move
        hopeless = (
            analysis.win_rate < HOPELESS
            and analysis.lead < -position.setup.size / 2
            and played > (0.6 if position.setup.handicap else 0.3)
        )
        if not (hopeless and self.may_resign and analysis.visits >= 32):
            self._hopeless_since = None
        elif since is None or position.moves()[: len(since.moves())] != since.moves():
            self._hopeless_since = position
        else:
            return position.move_number - since.move_number >= 2 * (HOPELESS_MOVES - 1)
        return False


class RolloutPlayer:
    def __init__(
        self, budget: Budget, exploration: float = math.sqrt(2), seed: int | None = None
    ) -> None:
        self.budget = budget
        self.search = RolloutSearch(exploration, seed)

    def choose(self, position: Position, stop: Stop = never) -> Decision:
        analysis = self.search.run(position, self.budget, stop)
        return Decision(analysis.best_move, analysis)


class RandomPlayer:
    def __init__(self, seed: int | None = None) -> None:
        self._random = np.random.default_rng(seed)

    def choose(self, position: Position, stop: Stop = never) -> Decision:
        seed_compiled(int(self._random.integers(1 << 32)))
        return Decision(random_move(position.state))


class PerfectPlayer:
    def __init__(self, seed: int | None = None) -> None:
        self._random = np.random.default_rng(seed)

    def choose(self, position: Position, stop: Stop = never) -> Decision:
        return Decision(int(self._random.choice(perfect_moves(position))))
