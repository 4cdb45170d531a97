"""Which search is watched, and from which position."""

import math
import random
from dataclasses import dataclass, field
from typing import NamedTuple

from ai.engine.evaluator import Evaluator
from ai.engine.guided import GuidedSearch
from ai.engine.model import load_model
from ai.engine.search import Search
from ai.engine.trace import Trace
from ai.engine.tree import EXPLORATION, ROOT
from ai.engine.uct import RolloutSearch
from game.position import Position
from game.refusal import Refusal
from game.registry import rules_of
from ui.engines import prepare
from ui.window.screens.search_tree.steps import steps_of

USUAL_EXPLORATION = {True: EXPLORATION, False: math.sqrt(2)}  # by whether the search is guided


class Start(NamedTuple):
    """A position from a game, or else an empty board."""

    game: str
    size: int
    position: Position | None = None


EMPTY_BOARDS = Start("tictactoe", 3), Start("go", 5), Start("go", 9)


def new_seed() -> int:
    return random.getrandbits(32)


@dataclass(frozen=True)
class Study:
    start: Start
    guided: bool
    exploration: float
    moves: tuple[int, ...] = ()  # from the start to the root
    seed: int = field(default_factory=new_seed)

    def moves_to(self, position: Position, root: Position) -> tuple[int, ...]:
        """From the start to a position that follows the root."""
        if position.is_over:
            raise Refusal("that move ends the game, and leaves nothing to search")
        return (*self.moves, *position.moves()[len(root.moves()) :])

    def trace(self) -> Trace:
        """Slow the first time. After it, the drawing thread can step without compiling."""
        prepare(self.start.game)
        rules = rules_of(self.start.game)
        position = self.start.position or Position.start(
            rules, rules.default._replace(size=self.start.size)
        )
        for move in self.moves:
            position = position.play(move)
        if position.is_over:
            raise Refusal("the game is over")
        rehearsal = Trace(self._search(), position)
        steps_of(rehearsal.simulate())
        rehearsal.now.options(ROOT)
        return Trace(self._search(), position)

    def _search(self) -> Search:
        if not self.guided:
            return RolloutSearch(self.exploration, self.seed)
        evaluator = Evaluator(load_model(self.start.game).graph)
        return GuidedSearch(evaluator, exploration=self.exploration, seed=self.seed)
