from itertools import pairwise

import numpy as np
import pytest

from ai.engine.evaluator import Evaluator
from ai.engine.guided import GuidedSearch
from ai.engine.model import load_model
from ai.engine.trace import Trace
from ai.engine.tree import ROOT
from ai.engine.uct import RolloutSearch
from game.position import Position
from game.registry import rules_of
from game.rules import Setup

STARTS = {"tictactoe": (Setup(3), [4, 0, 8]), "go": (Setup(5, 7.0), [12])}


def trace_of(game, guided):
    setup, moves = STARTS[game]
    position = Position.start(rules_of(game), setup)
    for move in moves:
        position = position.play(move)
    if guided:
        return Trace(GuidedSearch(Evaluator(load_model(game).graph), seed=1), position)
    return Trace(RolloutSearch(seed=1), position)


@pytest.mark.parametrize("guided", [False, True])
@pytest.mark.parametrize("game", STARTS)
def test_the_scores_shown_explain_every_choice_of_the_real_search(game, guided):
    trace, deepest = trace_of(game, guided), 0
    for _ in range(150):
        it = trace.simulate()
        assert it.path == it.after.path_to(it.leaf)
        for parent, child in pairwise(it.path):
            assert it.before.options(parent)[0].move == it.after.move(child)
        for node in it.path:
            old = (it.expanded.value(node) or 0) * it.expanded.visits(node)
            new = it.after.value(node) * it.after.visits(node)
            assert new - old == pytest.approx(it.result_at(node), abs=1e-6)
        assert len(it.after) - len(it.before) == 1 or it.after.position(it.leaf).is_over
        deepest = max(deepest, len(it.path))
    assert deepest >= 3


@pytest.mark.parametrize("game", STARTS)
def test_the_rollout_shown_is_the_one_whose_result_was_backed_up(game):
    trace, margins = trace_of(game, guided=False), set()
    for _ in range(60):
        it = trace.simulate()
        leaf, end = it.rollout[0], it.rollout[-1]
        node = it.after.tree.nodes[it.leaf]
        assert end.is_over
        assert node.lead_sum / node.visits == -leaf.to_play * end.margin
        margins.add(end.margin)
    assert len(margins) >= 3


def test_a_frozen_tree_stays_as_it_was_while_the_search_goes_on():
    trace = trace_of("go", guided=True)
    trace.grow(20)
    frozen = trace.now
    options, priors = frozen.options(ROOT), frozen.priors(len(frozen) - 1)
    trace.grow(100)
    assert (frozen.visits(ROOT), trace.now.visits(ROOT)) == (20, 100)
    assert frozen.options(ROOT) == options
    assert np.array_equal(frozen.priors(len(frozen) - 1), priors)
