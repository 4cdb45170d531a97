import gymnasium as gym
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from game.mdp import model_of


def test_it_is_a_proper_gymnasium_environment():
    check_env(gym.make("kosumi/FourStates-v0").unwrapped, skip_close_check=True)


def test_its_steps_follow_its_model():
    env = gym.make("kosumi/FourStates-v0").unwrapped
    env.reset(seed=0)
    arrivals = np.zeros(4)
    for _ in range(3000):
        env.state = 1
        state, reward, *_ = env.step(0)
        arrivals[state] += 1
    assert reward == 2
    assert arrivals / 3000 == pytest.approx([0.7, 0.2, 0.05, 0.05], abs=0.025)


def test_a_model_gives_an_ending_no_future():
    model = model_of(gym.make("CliffWalking-v1").unwrapped)
    above_goal, down, left = 35, 2, 3
    assert model.probabilities[above_goal, down].sum() == 0
    assert model.probabilities[above_goal, left, 34] == 1
    assert model.rewards[34, down] == -100
