"""Classic UCT (Kocsis and Szepesvári, 2006): no network, and one random rollout from each leaf."""

import math
from collections.abc import Callable

import numpy as np

from ai.engine.search import Search
from ai.engine.tree import NONE, Tree, back_up, descend, expand
from game.compiled import Record, compiled, overwrite, random_below, scratch_like
from game.position import Position
from game.rules import is_over, margin, play, random_move, write_sensible

SIMULATIONS_AT_ONCE = 512


@compiled
def _expand_in_random_order(tree: Tree, leaf: int, state: Record) -> None:
    priors = tree.priors[leaf]
    write_sensible(state, priors)
    shuffle = random_below(1 << 31)  # one draw, stretched by a congruential generator
    for move in range(len(priors)):
        shuffle = (shuffle * 1_103_515_245 + 12_345) % (1 << 31)
        priors[move] *= 1 + shuffle / (1 << 31)
    expand(tree, leaf)


@compiled
def _roll_out(tree: Tree, root: Record, simulations: int) -> None:
    state = scratch_like(root)
    for _ in range(simulations):
        overwrite(state, root)
        leaf = descend(tree, state, NONE)
        mover = state.to_play
        if not is_over(state):
            _expand_in_random_order(tree, leaf, state)
        while not is_over(state):
            play(state, random_move(state))
        lead = margin(state) * mover
        back_up(tree, leaf, np.sign(lead), lead)


class RolloutSearch(Search):
    """Results run from -1 to 1. Its priors only shuffle the moves, and it has no ownership."""

    def __init__(self, exploration: float = math.sqrt(2), seed: int | None = None) -> None:
        super().__init__(exploration, lead_weight=0.0, classic=True, seed=seed)

    def _simulate(self, position: Position, visits_left: Callable[[], float]) -> None:
        while (simulations := int(min(visits_left(), SIMULATIONS_AT_ONCE))) > 0:
            _roll_out(self.tree, position.state, simulations)
