"""Gymnasium's environments as the agents meet them: in batches, with small numbers."""

import warnings
from typing import Any

import gymnasium as gym
import numpy as np
from gymnasium.spaces import Box, Discrete

import game.cruise_car
import game.mdp  # noqa: F401 (importing these two registers them)
from ai.agents.agent import Sizes, Transitions
from game.refusal import Refusal
from training.demos.catalogue import Demo, Family

TIME_LIMIT = 1000  # for an environment without one, where a greedy policy could loop for ever
LARGEST_OBSERVATION = 2048


def make_env(demo: Demo, **options: Any) -> gym.Env:
    try:
        with warnings.catch_warnings(action="ignore"):  # of old versions: the error says it too
            spec = gym.spec(demo.task.env)  # unlike `make`, this imports no module that an id names
            limit = demo.task.time_limit or spec.max_episode_steps or TIME_LIMIT
            return gym.make(spec.id, limit, disable_env_checker=True, **options)
    except (gym.error.Error, ImportError) as error:
        raise Refusal("cannot make {env}: {cause}", env=demo.task.env, cause=str(error)) from error


class Adapter:
    """Translates between an environment's spaces and an agent's, or refuses to."""

    def __init__(self, demo: Demo, env: gym.Env) -> None:
        _require_spaces(demo, env)
        self.observations, self.actions = env.observation_space, env.action_space
        self.tabular = demo.family in (Family.PLANNING, Family.TABLE)
        self.sizes = Sizes(*map(gym.spaces.flatdim, (self.observations, self.actions)))
        self.scale = np.array(demo.task.observation_scale, np.float32)

    def encode(self, observations: Any) -> np.ndarray:
        """A batch of observations, as state numbers for a table, or else as flat, small floats."""
        if self.tabular:
            return np.asarray(observations)
        if not isinstance(self.observations, Box):
            each = gym.vector.utils.iterate(
                gym.vector.utils.batch_space(self.observations), observations
            )
            return np.array([gym.spaces.flatten(self.observations, it) for it in each], np.float32)
        flat = np.asarray(observations, np.float32).reshape(-1, self.sizes.observation)
        return flat / self.scale

    def decode(self, actions: np.ndarray) -> np.ndarray:
        """A batch of actions, with smooth ones stretched from [-1, 1] to the space's bounds."""
        if not isinstance(self.actions, Box):
            return actions
        low, high = self.actions.low, self.actions.high
        return low + (high - low) * (actions.reshape(-1, *low.shape) + 1) / 2


class Worlds:
    """Copies of a demo's environment that step together, and start again by themselves."""

    def __init__(self, demo: Demo, count: int, seed: int, *, rendered: bool = False) -> None:
        self.single = make_env(demo)
        self.adapter = Adapter(demo, self.single)
        assert self.single.spec
        self.spec = self.single.spec
        self.envs = (
            gym.make_vec(self.spec, count)
            if self.spec.vector_entry_point and not rendered
            else gym.vector.SyncVectorEnv(
                [lambda: make_env(demo, render_mode="rgb_array" if rendered else None)] * count
            )
        )
        self.restart(seed=seed)

    def restart(self, **how: Any) -> None:
        raw, self.info = self.envs.reset(**how)
        self.observations = self.adapter.encode(raw)
        self.resetting = np.zeros(self.envs.num_envs, dtype=bool)

    def step(self, actions: np.ndarray) -> Transitions[np.ndarray]:
        raw, reward, terminated, truncated, self.info = self.envs.step(self.adapter.decode(actions))
        step = Transitions(
            observation=self.observations,
            action=actions,
            reward=reward.astype(np.float32),
            next_observation=self.adapter.encode(raw),
            terminated=terminated,
            ended=terminated | truncated,
            real=~self.resetting,
        )
        self.observations, self.resetting = step.next_observation, step.ended
        return step


def _require_spaces(demo: Demo, env: gym.Env) -> None:
    def require(holds: object, template: str) -> None:
        if not holds:
            raise Refusal(template, demo=demo.name, env=demo.task.env, limit=LARGEST_OBSERVATION)

    observations, actions = env.observation_space, env.action_space
    if demo.family is Family.CONTROL:
        smooth = isinstance(actions, Box) and actions.is_bounded()
        require(smooth, "{demo} needs bounded continuous actions, which {env} does not have")
    else:
        require(_counted(actions), "{demo} needs discrete actions, which {env} does not have")
    if demo.family in (Family.PLANNING, Family.TABLE):
        require(_counted(observations), "{demo} needs numbered states, which {env} does not have")
    if demo.family is Family.PLANNING:
        listed = all(hasattr(env.unwrapped, it) for it in ("P", "initial_state_distrib"))
        require(listed, "{demo} needs a table of outcomes, which {env} does not have")
    require(
        observations.is_np_flattenable and gym.spaces.flatdim(observations) <= LARGEST_OBSERVATION,
        "{demo} needs observations of at most {limit} numbers, which {env} does not have",
    )


def _counted(space: gym.Space) -> bool:
    return isinstance(space, Discrete) and space.start == 0
