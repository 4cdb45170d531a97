import numpy as np
import pytest
import torch

from ai.adam import Adam
from ai.agents.distant_rewards import Persistence
from ai.agents.networks import Mlp, as_batch
from tests.ai.agents.samples import agent_of, always_output, ongoing_ended_and_timed_out, steps

SOMEWHERE = np.zeros((1, 1), np.float32)


def test_our_adam_takes_the_same_steps_as_the_paper():
    network = Mlp(1, 1)
    always_output(network, [1.0])
    optimiser = Adam(network.parameters(), learning_rate=0.1)
    for _ in range(2):
        optimiser.descend(network(torch.zeros(1, 1)).square().sum())
    # Gradients 2 and 1.8: m̂ = 0.36 / 0.19 and v̂ = 0.007236 / 0.001999 at the second step.
    expected = 1 - 0.1 - 0.1 * (0.36 / 0.19) / (0.007236 / 0.001999) ** 0.5
    assert network(torch.zeros(1, 1)).item() == pytest.approx(expected)


@pytest.mark.parametrize(("name", "next_value"), [("dqn", 8), ("double-dqn", 2)])
def test_dqn_bootstraps_through_a_time_limit_but_not_an_ending(name, next_value):
    agent = agent_of(name, discount=0.5, reward_scale=0.1)
    always_output(agent.network, [5.0, 0.0])  # the online network picks action 0...
    always_output(agent.target, [2.0, 8.0])  # ...which the target network thinks little of
    targets = agent.targets(as_batch(ongoing_ended_and_timed_out(reward=10)))
    assert targets.tolist() == [1 + 0.5 * next_value, 1, 1 + 0.5 * next_value]


def test_a_multi_step_target_stops_at_an_ending_and_never_spans_a_time_limit():
    agent = agent_of("dqn", discount=0.5, reward_scale=1, return_steps=3, environments=4)
    always_output(agent.target, [80.0, 0.0])
    no, yes = False, True
    agent.observe(steps([1, 2, 3, 4]))
    agent.observe(steps([2] * 4, terminated=[no, yes, no, no], ended=[no, yes, yes, no]))
    agent.observe(steps([4] * 4, ended=[no, no, no, yes], real=[yes, no, no, yes]))
    targets = set(agent.targets(agent.buffer.sample(100).batch).tolist())
    assert targets == {1 + 1 + 1 + 10, 2 + 1, 4 + 1 + 1 + 10}


def test_only_an_exploring_action_is_repeated_and_not_for_too_long():
    persistence = Persistence(4, 200, np.random.default_rng(0))
    explores = np.arange(200) < 100
    held = [persistence.hold(np.ones(200, int), explores)]
    held += [persistence.hold(np.zeros(200, int), np.zeros(200, bool)) for _ in range(6)]
    lengths = np.sum(held, axis=0)
    assert (set(lengths[explores]), set(lengths[~explores])) == ({1, 2, 3, 4}, {1})


def test_ddpg_bootstraps_through_a_time_limit_but_not_an_ending():
    agent = agent_of("ddpg", discount=0.5, reward_scale=0.1)
    always_output(agent.target.critic, [6.0])
    assert agent.targets(as_batch(ongoing_ended_and_timed_out(reward=10))).tolist() == [4, 1, 4]


def test_dueling_subtracts_the_mean_advantage_and_shows_the_environments_units():
    agent = agent_of("dueling-dqn", sizes=(1, 3), reward_scale=0.1)
    always_output(agent.network, [10.0, 1.0, 2.0, 6.0])  # V, then A with a mean of 3
    assert agent.think(SOMEWHERE).per_action[0] == pytest.approx([80, 90, 130])


def test_the_target_network_waits_for_its_sync():
    agent = agent_of("dqn", target_sync=3, warmup=1, updates_per_step=1)
    in_step = []
    for _ in range(4):
        agent.observe(steps([1]))
        in_step.append(torch.equal(agent.target.layers[-1], agent.network.layers[-1]))
    assert in_step == [False, False, True, False]


def test_ddpgs_targets_move_a_share_tau():
    agent = agent_of("ddpg", sizes=(1, 1), tau=0.25)
    slow, fast = agent.target.critic.layers[-1], agent.network.critic.layers[-1]
    before = slow.item()
    agent.buffer.push(steps([1])._replace(action=SOMEWHERE))
    agent.update()
    assert fast.item() != before
    assert slow.item() == pytest.approx(0.75 * before + 0.25 * fast.item())


def test_a_noisy_network_explores_by_noise_and_predicts_without():
    agent = agent_of("noisy-dqn", noise=2)
    same_place = np.ones((200, 1), np.float32)
    assert set(agent.sample(same_place)) == {0, 1}
    assert len(set(agent.predict(same_place))) == 1


def test_the_four_switches_combine():
    agent = agent_of("dqn", double=True, dueling=True, noisy=True, prioritised=True, warmup=1)
    for _ in range(40):
        agent.observe(steps([7], terminated=[True]))
    assert agent.think(SOMEWHERE).per_action[0, 0] == pytest.approx(7, abs=0.5)


def table_step(*, terminated):
    step = steps([-1], terminated=[terminated])
    return step._replace(observation=np.array([0]), next_observation=np.array([1]))


@pytest.mark.parametrize(("terminated", "expected"), [(False, 0.5 * (-1 + 0.9 * 10)), (True, -0.5)])
def test_q_learning_moves_towards_the_best_next_value(terminated, expected):
    agent = agent_of("q-learning", sizes=(2, 2), step_size=0.5, discount=0.9, epsilon=1)
    agent.q[1] = 10, -20
    agent.observe(table_step(terminated=terminated))
    assert agent.q[0].tolist() == [expected, 0]


def test_sarsa_learns_from_the_very_action_that_it_takes_next():
    agent = agent_of("sarsa", sizes=(2, 2), step_size=1, epsilon=1)
    agent.q[1] = 10, -20
    seen = set()
    for _ in range(20):
        agent.observe(table_step(terminated=False))
        seen.add((agent.sample(np.array([1])).item(), agent.q[0, 0]))
    assert seen == {(0, 9), (1, -21)}
