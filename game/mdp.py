"""A Markov decision process small enough to solve by hand: four states and two actions."""

import cmath
from typing import Any, NamedTuple

import gymnasium as gym
import numpy as np

from assets.palette import ACCENT, BACKGROUND, DIM, LINE, TEXT, WARNING
from game.sketch import Sketch

# PROBABILITIES[state][action] is the chance of reaching each state next.
PROBABILITIES = (
    ((0.8, 0.1, 0.05, 0.05), (0.2, 0.7, 0.05, 0.05)),
    ((0.7, 0.2, 0.05, 0.05), (0.3, 0.6, 0.05, 0.05)),
    ((0.6, 0.3, 0.05, 0.05), (0.4, 0.5, 0.05, 0.05)),
    ((0.5, 0.4, 0.05, 0.05), (0.5, 0.4, 0.05, 0.05)),
)
REWARDS = ((1, -1), (2, 0), (0, 3), (-2, 4))
STATES, ACTIONS = range(4), range(2)


class Model(NamedTuple):
    """All there is to know about a world with few states."""

    probabilities: np.ndarray  # [state, action, next state]; what is missing ends the episode
    rewards: np.ndarray  # [state, action], on average
    start: np.ndarray  # [state]: the chance of starting there


def model_of(env: Any) -> Model:
    """The model of an environment that lists its outcomes as gymnasium's toy worlds do."""
    states, actions = env.observation_space.n, env.action_space.n
    probabilities, rewards = np.zeros((states, actions, states)), np.zeros((states, actions))
    for state, action in np.ndindex(states, actions):
        for probability, next_state, reward, terminated in env.P[state][action]:
            rewards[state, action] += probability * reward
            probabilities[state, action, next_state] += 0 if terminated else probability
    return Model(probabilities, rewards, env.initial_state_distrib)


class FourStates(gym.Env):
    metadata = {"render_modes": ["rgb_array"], "render_fps": 2}  # noqa: RUF012
    render_width = 720

    def __init__(self, render_mode: str | None = None) -> None:
        self.render_mode = render_mode
        self.observation_space = gym.spaces.Discrete(len(STATES))
        self.action_space = gym.spaces.Discrete(len(ACTIONS))
        self.initial_state_distrib = np.array([1.0, 0, 0, 0])
        self.P = [[_outcomes(state, action) for action in ACTIONS] for state in STATES]
        self.state = 0
        self.last_move: tuple[int, int] | None = None

    def reset(self, *, seed: int | None = None, options: dict | None = None) -> tuple[int, dict]:
        super().reset(seed=seed)
        self.state, self.last_move = 0, None
        return self.state, {}

    def step(self, action: int) -> tuple[int, float, bool, bool, dict]:
        origin, self.last_move = self.state, (self.state, action)
        self.state = int(self.np_random.choice(STATES, p=PROBABILITIES[origin][action]))
        return self.state, float(REWARDS[origin][action]), False, False, {}

    def render(self) -> Any:
        """The states in a row, and where the last action could have led, by line thickness."""
        sketch = Sketch(12 + 4j, self.render_width)
        if self.last_move:
            origin, action = self.last_move
            for state, chance in enumerate(PROBABILITIES[origin][action]):
                colour = ACCENT if state == self.state else LINE
                sketch.line(_arc(origin, state), 0.03 + 0.12 * chance, colour)
            sketch.text(_place(self.state) - 1.05j, f"{REWARDS[origin][action]:+}", 0.45, WARNING)
        for state in STATES:
            here = state == self.state
            sketch.disc(_place(state), 0.62, ACCENT if here else DIM)
            sketch.disc(_place(state), 0.57, ACCENT if here else BACKGROUND)
            sketch.text(_place(state), str(state), 0.55, BACKGROUND if here else TEXT)
        return sketch.pixels()


def _outcomes(state: int, action: int) -> list[tuple[float, int, int, bool]]:
    chances, reward = PROBABILITIES[state][action], REWARDS[state][action]
    return [(chance, next_state, reward, False) for next_state, chance in enumerate(chances)]


def _place(state: int) -> complex:
    return complex(1.5 + 3 * state, 1.6)


def _arc(origin: int, state: int) -> list[complex]:
    start, end = _place(origin), _place(state)
    if origin == state:
        return [start + 0.8j + cmath.rect(0.45, turn) for turn in np.linspace(0, cmath.tau, 48)]
    rise = 3j + 1.6j * abs(state - origin)
    return [start + (end - start) * t + rise * t * (1 - t) for t in np.linspace(0, 1, 48)]


gym.register("kosumi/FourStates-v0", f"{__name__}:FourStates", max_episode_steps=50)
