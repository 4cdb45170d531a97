from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest

from game.refusal import Refusal
from training.demos.algorithms import build_agent
from training.demos.catalogue import DEMOS
from training.demos.charts import charts_for
from training.demos.loop import Training
from training.demos.progress import Outcome, curve
from training.demos.run import MOST_SNAPSHOTS, Run
from training.demos.worlds import Worlds


def train(demo, seed=1, **changes):
    run, training = Run(replace(demo, **changes), seed), Training(replace(demo, **changes), seed)
    for progress in training:
        run.add(progress, training.agent.weights())
    return run


@pytest.mark.parametrize("name", [name for name in DEMOS if name != "mdp"])
def test_each_agent_learns_its_task(name):
    demo = DEMOS[name]
    run = train(demo)
    steps, scores = zip(*curve(run.records, "score"), strict=True)
    assert run.outcome is Outcome.SOLVED
    assert scores[0] < demo.task.solved_at <= min(scores[-3:])
    assert min(b - a for a, b in pairwise(steps)) >= demo.task.check_every
    assert all(curve(run.records, it) for chart in charts_for(demo) for it in chart.measures)
    assert 0 in run.snapshots and run.steps == steps[-1] and len(run.snapshots) <= MOST_SNAPSHOTS


def test_the_planner_finds_the_mdps_values():
    run = train(DEMOS["mdp"])
    found = run.snapshots[run.steps]
    assert run.outcome is Outcome.SOLVED
    assert found["random_values"] == pytest.approx([4.725, 5.725, 6.225, 5.725], abs=1e-6)
    assert found["q"].max(axis=1) == pytest.approx([13.5505, 14.6495, 15.9462, 16.8473], abs=5e-5)
    assert found["q"].argmax(axis=1).tolist() == [0, 0, 1, 1]


def test_the_planner_solves_any_world_that_lists_its_outcomes():
    assert train(DEMOS["mdp"].on("CliffWalking-v1")).score == pytest.approx(-(1 - 0.9**13) / 0.1)


@pytest.mark.parametrize("name", ["sarsa", "noisy-dqn", "per-dqn", "ppo", "cruise-car"])
def test_the_same_seed_gives_the_same_run(name):
    first, again, other = (
        [it.measures for it in train(DEMOS[name], seed, budget=1400).records] for seed in (3, 3, 4)
    )
    assert first == again != other


def test_a_check_forced_by_the_budget_does_not_count_towards_solving():
    solved = train(DEMOS["q-learning"])
    cut_short = train(DEMOS["q-learning"], budget=solved.steps - 1)
    assert (cut_short.score, cut_short.outcome) == (-13, Outcome.OUT_OF_STEPS)


def test_a_run_ends_at_its_budget_with_a_check():
    run = train(DEMOS["ppo"], budget=300)
    assert run.outcome is Outcome.OUT_OF_STEPS
    assert 300 <= run.records[-1].steps < 316 and "score" in run.records[-1].measures


@pytest.mark.parametrize(
    ("name", "settings", "outcome"),
    [
        ("dqn", {"learning_rate": 1, "target_sync": 1}, Outcome.DIVERGED),
        ("dqn", {"learning_rate": 0.3, "discount": 0.98}, Outcome.COLLAPSED),
        ("ppo", {"learning_rate": 1, "epochs": 5}, Outcome.COLLAPSED),
    ],
)
def test_a_wild_learning_rate_is_stopped_and_named(name, settings, outcome):
    run = train(DEMOS[name].changed(**settings))
    assert run.outcome is outcome
    assert f"Learning rate nearer to {DEMOS[name].settings['learning_rate']}" in run.verdict()
    assert all(np.isfinite(it).all() for it in run.snapshots[run.steps].values())


@pytest.mark.parametrize(
    ("env", "verdict"),
    [("FrozenLake-v1", "Try more steps."), ("Blackjack-v1", "no score that counts as solved.")],
)
def test_a_seed_is_not_blamed_where_no_seed_could_do(env, verdict):
    assert train(DEMOS["dqn"].on(env), budget=10).verdict().endswith(verdict)


def test_dqn_finds_acrobots_goal_while_it_explores():
    demo = DEMOS["dqn"].on("Acrobot-v1").changed(environments=20)
    worlds = Worlds(demo, 20, seed=0)
    agent = build_agent(demo, worlds, seed=0)
    found = sum(worlds.step(agent.sample(worlds.observations)).terminated.sum() for _ in range(500))
    assert found >= 2  # plain ε-greedy finds it in about one episode of fifty


def test_a_time_limit_keeps_the_last_observation_and_the_reset_is_not_a_step():
    worlds = Worlds(DEMOS["q-learning"], count=1, seed=0)
    *_, last, reset, first = (worlds.step(np.array([0])) for _ in range(102))  # always up
    assert (last.ended, last.terminated, last.real, last.next_observation) == (1, 0, 1, 0)
    assert not reset.real
    assert (first.real, first.observation) == (True, 36)


@pytest.mark.parametrize(
    ("name", "env"), [("dqn", "Blackjack-v1"), ("a2c", "FrozenLake-v1"), ("sarsa", "Taxi-v4")]
)
def test_other_kinds_of_observation_can_be_trained_on(name, env):
    assert curve(train(DEMOS[name].on(env), budget=1200).records, "loss")


@pytest.mark.parametrize(
    ("name", "env", "cause"),
    [
        ("dqn", "Pendulum-v1", "discrete actions"),
        ("ddpg", "CartPole-v1", "continuous actions"),
        ("sarsa", "CartPole-v1", "numbered states"),
        ("dqn", "Nowhere-v0", "cannot make Nowhere-v0"),
        ("dqn", "this:CartPole-v1", "cannot make"),  # gymnasium would import the module `this`
    ],
)
def test_an_unsuitable_environment_is_refused(name, env, cause, capsys):
    with pytest.raises(Refusal) as refused:
        Training(DEMOS[name].on(env), seed=0)
    assert cause in str(refused.value)
    assert capsys.readouterr().out == ""
