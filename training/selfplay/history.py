"""What a run has done so far, read from its folder without torch."""

from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from ai.engine.evaluator import Evaluator
from ai.engine.guided import GuidedSearch
from ai.engine.model import load_model
from ai.engine.search import Budget
from game.position import Position
from game.refusal import Refusal
from training.arena.ratings import elo_ratings
from training.selfplay.folder import RunFolder
from training.selfplay.plan import Tally


@dataclass(frozen=True)
class History:
    game: str
    tally: Tally
    snapshots: dict[int, Path] = field(default_factory=dict)  # by the seconds of training
    ratings: dict[int, float] = field(default_factory=dict)  # likewise
    metrics: list[dict[str, float]] = field(default_factory=list)

    @property
    def size(self) -> int:
        """The board that most of its games are played on."""
        return max(self.tally.sizes)


def read_history(folder: RunFolder) -> History:
    game = folder.game()
    if game is None:
        raise Refusal("{path} holds no training run", path=folder.path)
    tally = Tally(**load_model(game, folder.latest_model() or folder.model_path).training)
    return History(game, tally, folder.snapshots(), elo_ratings(folder.duels()), folder.metrics())


def opening_policy(snapshot: Path, start: Position) -> np.ndarray:
    """[cells]: the network's instinct on an empty board, over all the ways it may see it turned."""
    search = GuidedSearch(Evaluator(load_model(start.rules.name, snapshot).graph))
    policy = search.run(start, Budget(visits=1)).policy
    return policy[start.rules.symmetries(start.setup.size)].mean(axis=0)
