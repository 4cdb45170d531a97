"""Small agents and transitions whose right answers can be worked out by hand."""

import numpy as np
import torch

from ai.agents.agent import Sizes, Transitions
from training.demos.algorithms import ALGORITHMS
from training.demos.catalogue import DEMOS


def agent_of(name, sizes=(1, 2), **settings):
    demo = DEMOS[name].changed(**settings)
    algorithm, kind = ALGORITHMS[demo.algorithm]
    torch.set_num_threads(1)
    torch.manual_seed(0)
    return algorithm(kind(**demo.settings), Sizes(*sizes), 0)


def steps(rewards, terminated=None, ended=None, real=None):
    """One transition for each reward, from observation [0] to [1]."""
    count = len(rewards)
    terminated = np.array(terminated or [False] * count)
    return Transitions(
        observation=np.zeros((count, 1), np.float32),
        action=np.zeros(count, np.int64),
        reward=np.array(rewards, np.float32),
        next_observation=np.ones((count, 1), np.float32),
        terminated=terminated,
        ended=np.array(ended) if ended else terminated,
        real=np.array(real or [True] * count),
    )


def ongoing_ended_and_timed_out(reward):
    return steps([reward] * 3, terminated=[False, True, False], ended=[False, True, True])


@torch.no_grad()
def always_output(network, outputs):
    """Zeroes a network but for its last bias."""
    for parameter in network.parameters():
        parameter.zero_()
    parameter[:] = torch.tensor(outputs)
