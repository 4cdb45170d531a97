import numpy as np
import pytest

from ai.engine import gumbel
from ai.engine.analysis import children
from ai.engine.tree import ROOT, add_child, back_up, expand, new_tree, plant
from game.compiled import seed_compiled
from game.tictactoe import RULES

PRIORS = [0.5, 0.3, 0.2, 0, 0, 0, 0, 0, 0, 0]


def open_root():
    tree = new_tree(RULES, 3, 16, 1.0, 0.0)
    plant(tree)
    tree.priors[ROOT] = PRIORS
    expand(tree, ROOT)
    back_up(tree, ROOT, 0.0, 0.0)
    return tree


def test_halving_gives_each_phase_an_equal_share():
    assert gumbel.halving_schedule(24, 8)[8].tolist() == [
        *[0] * 8, *[1] * 4, *[2] * 4, 3, 3, 4, 4, 5, 5, 6, 6
    ]  # fmt: skip


def test_the_first_considered_move_is_a_draw_from_the_priors():
    seed_compiled(1)
    firsts = []
    for _ in range(2000):
        tree = open_root()
        assert gumbel.sample_considered(tree, np.zeros(10), 8) == 3
        firsts.append(tree.nodes["move"][min(children(tree, ROOT))])
    assert np.bincount(firsts) / 2000 == pytest.approx(PRIORS[:3], abs=0.03)


def test_the_improved_policy_is_the_papers_from_softened_priors():
    tree = open_root()
    for move, q in ((0, -0.2), (1, 0.6)):
        back_up(tree, add_child(tree, ROOT, move), -q, 0.0)
    mixed = (0 + 2 * (0.5 * -0.2 + 0.3 * 0.6) / 0.8) / 3
    softened = np.array(PRIORS[:3]) ** (1 / 1.2)
    expected = softened * np.exp(51 * 0.1 * np.array([-0.2, 0.6, mixed]) / 0.8)
    policy = np.zeros(10, np.float32)
    gumbel.write_improved_policy(tree, policy)
    assert policy[:3] == pytest.approx(expected / expected.sum(), rel=1e-4)
    assert not policy[3:].any()
