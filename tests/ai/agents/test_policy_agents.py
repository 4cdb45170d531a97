import numpy as np
import pytest
import torch

from ai.agents.networks import as_batch
from ai.agents.policy import discounted_sums
from ai.agents.ppo import clipped_objective
from tests.ai.agents.samples import agent_of, always_output, ongoing_ended_and_timed_out, steps


def test_returns_stop_at_the_end_of_their_episode():
    rewards = torch.tensor([[1.0], [2], [4], [8]])
    ended = torch.tensor([[False], [True], [False], [False]])
    assert discounted_sums(rewards, ended, 0.5)[:, 0].tolist() == [2, 2, 8, 8]


def test_a_critic_bootstraps_through_a_time_limit_but_not_an_ending():
    agent = agent_of("actor-critic", discount=0.5, reward_scale=1)
    always_output(agent.critic, [6.0])
    assert agent.one_step_targets(as_batch(ongoing_ended_and_timed_out(1))).tolist() == [4, 1, 4]


@pytest.mark.parametrize(
    ("terminated", "gae_lambda", "expected"),
    [
        # With V = 4 and γ = 0.5, the TD errors are −1, 0 (or −2 at a true ending), and 6.
        (False, 0.5, [-1 + 0.25 * 0, 0, 6]),
        (True, 0.5, [-1 + 0.25 * -2, -2, 6]),
        (True, 1, [1 + 0.5 * 2 - 4, 2 - 4, 8 + 0.5 * 4 - 4]),  # the n-step return − V
        (True, 0, [-1, -2, 6]),
    ],
)
def test_generalised_advantages(terminated, gae_lambda, expected):
    agent = agent_of("a2c", discount=0.5, reward_scale=1)
    always_output(agent.critic, [4.0])
    agent.buffer.push(steps([1]))
    agent.buffer.push(steps([2], terminated=[terminated], ended=[True]))
    agent.buffer.push(steps([99], real=[False]))
    agent.buffer.push(steps([8]))
    advantages, returns = agent.advantages_and_returns(agent.buffer.sample(), gae_lambda)
    assert advantages.tolist() == expected
    assert returns.tolist() == [it + 4 for it in expected]


def test_the_clip_limits_gains_but_never_losses():
    ratios, advantages = torch.tensor([1.5, 0.5, 1.5, 0.5]), torch.tensor([1.0, 1, -1, -1])
    assert clipped_objective(ratios, advantages, 0.2) == pytest.approx([1.2, 0.5, -1.5, -0.8])


def test_actions_are_drawn_with_the_probabilities_shown():
    agent = agent_of("pg", sizes=(1, 3))
    always_output(agent.actor, np.log([0.1, 0.2, 0.7]).tolist())
    observations = np.zeros((10_000, 1), np.float32)
    assert agent.think(observations).per_action[0] == pytest.approx([0.1, 0.2, 0.7])
    shares = np.bincount(agent.sample(observations)) / 10_000
    assert shares == pytest.approx([0.1, 0.2, 0.7], abs=0.015)
