"""Every demo: its algorithm, its task, and settings that work. Each setting is explained beside
its algorithm, in ai/agents. This module is light, so that the window can read it.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import Enum, auto

from game.refusal import Refusal
from training.demos import tasks
from training.demos.settings import checked, has_effect, spelled
from training.demos.tasks import Task


class Family(Enum):
    PLANNING = auto()  # works values out from a model
    TABLE = auto()  # learns a table of Q values
    VALUE = auto()  # learns a network of Q values
    POLICY = auto()  # learns the probability of each action
    CONTROL = auto()  # learns a continuous action


@dataclass(frozen=True)
class Demo:
    name: str
    title: str
    about: str
    family: Family
    algorithm: str
    task: Task
    budget: int  # steps
    settings: Mapping[str, float]
    controls: tuple[str, ...]  # the settings most worth changing

    def changed(self, **settings: float) -> Demo:
        merged = {**self.settings, **settings}
        known = [name for name in self.settings if has_effect(name, merged)]
        for name, value in settings.items():
            if name not in known and value != self.settings.get(name):
                raise Refusal(
                    "{demo} has no setting {name}; it has {known}",
                    demo=self.name,
                    name=spelled(name),
                    known=", ".join(map(spelled, known)),
                )
        return replace(self, settings={name: checked(name, it) for name, it in merged.items()})

    @property
    def on_its_own_task(self) -> bool:
        return self.task.env == DEMOS[self.name].task.env

    def on(self, env: str) -> Demo:
        """Set another task. Change its settings after this, which may replace them."""
        if env == self.task.env:
            return self
        elsewhere = self.family is Family.VALUE and env.partition("-v")[0] != "CartPole"
        general = _DQN_ELSEWHERE if elsewhere else {}
        return replace(self, task=tasks.task_for(env), settings={**self.settings, **general})


_DQN = {
    "learning_rate": 0.003,
    "discount": 0.99,
    "environments": 64,
    "hidden": 64,
    "reward_scale": 0.1,
    "buffer_size": 50_000,
    "batch_size": 128,
    "updates_per_step": 2,
    "warmup": 1000,
    "target_sync": 10,
    "epsilon": 0.04,
    "epsilon_steps": 6000,
    "hold_steps": 1,
    "return_steps": 1,
    "noise": 0.5,
    "beta_steps": 20_000,
    "double": False,
    "dueling": False,
    "noisy": False,
    "prioritised": False,
}
# CartPole forgives haste: a fall is never far away, and it sets the two actions' values far apart.
# Elsewhere the reward may take some finding, and large updates drown small gaps between actions.
_DQN_ELSEWHERE = {
    "learning_rate": 0.0003,
    "environments": 32,
    "buffer_size": 20_000,
    "updates_per_step": 4,
    "target_sync": 50,
    "epsilon": 0.01,
    "epsilon_steps": 10_000,
    "hold_steps": 8,
    "return_steps": 8,
}
_POLICY = {"discount": 0.98, "hidden": 64, "entropy_bonus": 0.01}
_CRITIC = _POLICY | {"reward_scale": 0.1, "critic_rate": 0.01, "entropy_bonus": 0.001}
_DDPG = {
    "learning_rate": 0.003,
    "discount": 0.97,
    "environments": 16,
    "hidden": 64,
    "reward_scale": 0.1,
    "buffer_size": 100_000,
    "batch_size": 128,
    "updates_per_step": 2,
    "warmup": 500,
    "tau": 0.03,
    "noise": 0.3,
    "noise_pull": 0.15,
    "action_penalty": 0.001,
}


def _table(name: str, title: str, about: str, task: Task, step_size: float) -> Demo:
    settings = {"step_size": step_size, "discount": 1.0, "epsilon": 0.1}
    return Demo(name, title, about, Family.TABLE, name, task, 100_000, settings, tuple(settings))


def _dqn(name: str, title: str, about: str, control: str = "target_sync", **changes: float) -> Demo:
    controls = ("learning_rate", "discount", control)
    task = tasks.CART_POLE
    return Demo(name, title, about, Family.VALUE, "dqn", task, 200_000, _DQN | changes, controls)


def _ddpg(name: str, title: str, about: str, task: Task, budget: int, **changes: float) -> Demo:
    controls = ("learning_rate", "discount", "noise")
    return Demo(name, title, about, Family.CONTROL, "ddpg", task, budget, _DDPG | changes, controls)


_DEMOS = (
    Demo(
        "mdp",
        "Markov decision process",
        "When the odds and rewards are known, values can be worked out sweep by sweep. "
        "Watch the optimal policy's values pull away from a random policy's.",
        Family.PLANNING,
        "planner",
        tasks.FOUR_STATES,
        budget=5000,
        settings={"discount": 0.9},
        controls=("discount",),
    ),
    _table(
        "q-learning",
        "Q-learning",
        "Each step moves a value towards the reward plus the best value that follows. "
        "It finds the shortest path, along the edge, and keeps falling off as it explores.",
        tasks.CLIFF,
        step_size=0.5,
    ),
    _table(
        "sarsa",
        "Sarsa",
        "Like Q-learning, but it counts on the action it will really take, slips included. "
        "So it learns a longer path, safely away from the cliff.",
        replace(tasks.CLIFF, solved_at=-17),
        step_size=0.2,
    ),
    _dqn(
        "dqn",
        "DQN",
        "A network learns each action's value from replayed memories, against a frozen copy of "
        "itself. At γ = 0.99, never falling is worth 100: any more is an overestimate.",
    ),
    _dqn(
        "double-dqn",
        "Double DQN",
        "One network picks the next action and the other scores it, so noise is less often "
        "mistaken for value. Compare its Q values with DQN's.",
        double=True,
    ),
    _dqn(
        "dueling-dqn",
        "Dueling DQN",
        "The network learns what a state is worth apart from what each action adds. "
        "Look how little the two bars differ while the pole is safe.",
        dueling=True,
    ),
    _dqn(
        "noisy-dqn",
        "Noisy DQN",
        "It explores through noise in its own weights, and learns how much to keep. "
        "Watch it turn the noise down, with no schedule to tell it to.",
        control="noise",
        noisy=True,
    ),
    _dqn(
        "per-dqn",
        "Prioritised replay",
        "Surprising memories are replayed more often, and weighted down to make up for it. "
        "Most of the surprises here are the rare falls.",
        prioritised=True,
    ),
    Demo(
        "pg",
        "Policy gradient",
        "It plays whole episodes, then makes the actions that led to more reward more likely. "
        "With no critic to ask, it learns nothing until an episode ends.",
        Family.POLICY,
        "reinforce",
        tasks.CART_POLE,
        budget=600_000,
        settings=_POLICY | {"learning_rate": 0.01, "discount": 0.99, "environments": 8},
        controls=("learning_rate", "discount", "entropy_bonus"),
    ),
    Demo(
        "actor-critic",
        "Actor-critic",
        "After every step, a critic says whether things went better than it expected, and the "
        "actor adjusts. Watch the critic's value drop before a fall.",
        Family.POLICY,
        "actor-critic",
        tasks.CART_POLE,
        budget=400_000,
        settings=_CRITIC | {"learning_rate": 0.0003, "environments": 64},
        controls=("learning_rate", "critic_rate", "discount"),
    ),
    Demo(
        "a2c",
        "A2C",
        "An actor-critic that collects several steps of real reward before it asks the critic. "
        "More steps mean less bias and more noise.",
        Family.POLICY,
        "a2c",
        replace(tasks.CART_POLE, check_every=4000),
        budget=300_000,
        settings=_CRITIC | {"learning_rate": 0.001, "environments": 16, "rollout_steps": 16},
        controls=("learning_rate", "discount", "rollout_steps"),
    ),
    Demo(
        "ppo",
        "PPO",
        "It learns from each batch several times, and clips the gain so that the policy cannot "
        "leap. Widen the clip range and see how steady it stays.",
        Family.POLICY,
        "ppo",
        tasks.CART_POLE,
        budget=200_000,
        settings=_CRITIC
        | {"learning_rate": 0.001, "environments": 16, "rollout_steps": 16}
        | {"epochs": 4, "clip": 0.2, "gae_lambda": 0.95},
        controls=("learning_rate", "clip", "epochs"),
    ),
    _ddpg(
        "ddpg",
        "DDPG",
        "An actor gives a continuous action, and follows a critic's slope to a better one. "
        "The motor is weak, so watch it learn to swing before it balances.",
        tasks.PENDULUM,
        budget=40_000,
        learning_rate=0.006,
        updates_per_step=1,
        warmup=300,
        tau=0.1,
    ),
    _ddpg(
        "mountain-car",
        "Mountain car",
        "The same DDPG, rewarded only at the flag. Slow, wandering noise rocks the car up there "
        "by luck; with too little, it learns to stand still.",
        tasks.MOUNTAIN_CAR,
        budget=100_000,
        discount=0.99,
        noise_pull=0.05,
        warmup=8000,
        reward_scale=0.05,
    ),
    _ddpg(
        "cruise-car",
        "Cruise car",
        "The same DDPG steers past obstacles that it knows only through three sensors. "
        "Click the field to move the goal or to drop an obstacle.",
        tasks.CRUISE_CAR,
        budget=150_000,
    ),
)
DEMOS = {demo.name: demo for demo in _DEMOS}


def find_demo(name: str) -> Demo:
    if name not in DEMOS:
        raise Refusal("no demo is called {name}; try {known}", name=name, known=", ".join(DEMOS))
    return DEMOS[name]
