"""Building the agent that a demo names. Importing this imports torch."""

from threading import Lock
from typing import Any

import torch

from ai.agents.a2c import A2c, A2cSettings
from ai.agents.actor_critic import ActorCritic
from ai.agents.agent import Agent, Settings, Weights
from ai.agents.ddpg import Ddpg, DdpgSettings
from ai.agents.dqn import Dqn, DqnSettings
from ai.agents.planner import Planner
from ai.agents.policy import CriticSettings, PolicySettings
from ai.agents.ppo import Ppo, PpoSettings
from ai.agents.reinforce import Reinforce
from ai.agents.tables import QLearning, Sarsa, TableSettings
from game.mdp import model_of
from game.refusal import Refusal
from training.demos.catalogue import Demo
from training.demos.worlds import Worlds

ALGORITHMS: dict[str, tuple[Any, Any]] = {
    "planner": (Planner, Settings),
    "q-learning": (QLearning, TableSettings),
    "sarsa": (Sarsa, TableSettings),
    "dqn": (Dqn, DqnSettings),
    "reinforce": (Reinforce, PolicySettings),
    "actor-critic": (ActorCritic, CriticSettings),
    "a2c": (A2c, A2cSettings),
    "ppo": (Ppo, PpoSettings),
    "ddpg": (Ddpg, DdpgSettings),
}

# torch draws first weights from one generator for all threads. Later, each agent has its own.
_SHARED_GENERATOR = Lock()


def build_agent(demo: Demo, worlds: Worlds, seed: int) -> Agent:
    torch.set_num_threads(1)  # networks this small are slower on more
    torch.set_flush_denormal(True)  # Adam's averages for idle units decay into slow arithmetic
    algorithm, settings = ALGORITHMS[demo.algorithm]
    model = [model_of(worlds.single.unwrapped)] if algorithm is Planner else []
    with _SHARED_GENERATOR:
        torch.manual_seed(seed)
        return algorithm(settings(**demo.settings), worlds.adapter.sizes, seed, *model)


def load_weights(agent: Agent, weights: Weights) -> None:
    """For weights from a file, which may be anything."""

    def layout(arrays: Weights) -> dict[str, tuple]:
        return {name: (it.shape, it.dtype) for name, it in arrays.items()}

    if layout(weights) != layout(agent.weights()):
        raise Refusal("the saved weights do not fit the agent that the file describes")
    agent.load(weights)
