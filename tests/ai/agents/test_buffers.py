import numpy as np
import pytest

from ai.agents.buffers import PrioritisedBuffer, ReplayBuffer, RolloutBuffer
from ai.agents.sum_tree import SumTree
from tests.ai.agents.samples import steps


def test_replay_keeps_the_latest_real_transitions():
    buffer = ReplayBuffer(3, np.random.default_rng(0))
    buffer.push(steps([1, 2]))
    buffer.push(steps([3, 99, 4], real=[True, False, True]))
    assert len(buffer) == 3
    assert set(buffer.sample(100).batch.reward.tolist()) == {2, 3, 4}


def test_a_rollout_is_shaped_by_time_then_environment_and_used_once():
    buffer = RolloutBuffer()
    buffer.push(steps([1, 2, 3]))
    buffer.push(steps([4, 5, 6]))
    assert buffer.sample().reward.tolist() == [[1, 2, 3], [4, 5, 6]]
    assert len(buffer) == 0


def test_the_sum_tree_draws_in_proportion_to_priority():
    tree = SumTree(5)
    tree.set(np.arange(5), np.array([1.0, 9, 3, 0, 4]))
    tree.set(np.array([1, 1]), 2.0)
    evenly = (np.arange(1000) + 0.5) / 1000
    assert tree.total == 10
    assert np.bincount(tree.find(evenly)).tolist() == [100, 200, 300, 0, 400]


def prioritised(priorities, beta_steps):
    buffer = PrioritisedBuffer(8, np.random.default_rng(0), beta_steps)
    rows = buffer.push(steps(range(len(priorities))))
    buffer.reprioritise(rows, -(np.array(priorities) ** (1 / 0.6)) + buffer.LEAST_ERROR)
    return buffer


def test_prioritised_draws_follow_the_errors():
    rows = prioritised([1, 3, 6], beta_steps=1).sample(20_000).rows
    assert np.bincount(rows) / 20_000 == pytest.approx([0.1, 0.3, 0.6], abs=0.01)


@pytest.mark.parametrize(
    ("beta_steps", "expected"),
    [(3, [1, 1 / 4, 1 / 16]), (18, [1, 1 / 2, 1 / 4])],  # β is 1, and 0.4 + 0.6 × 3/18 = 0.5
)
def test_importance_weights_undo_the_bias_as_beta_rises(beta_steps, expected):
    _, rows, weights = prioritised([1, 4, 16], beta_steps).sample(500)
    assert weights.numpy() == pytest.approx(np.array(expected)[rows])


def test_a_new_transition_gets_the_top_priority():
    buffer = prioritised([1, 5], beta_steps=1)
    assert buffer.tree.get(buffer.push(steps([0]))) == pytest.approx([5])
