"""Where self-play games start, so that the network also meets what people and peers play."""

from collections import deque
from collections.abc import Callable

import numpy as np

from game.position import Position
from game.rules import Rules, Setup, random_move
from training.selfplay.samples import position_of

FORKS = 0.25  # the share of games that start where an earlier search was surprised
RANDOM_STARTS = 0.6
MESSY = 0.1  # start deep in a random game: short, and full of life, death and seki
EVENED = 0.65  # the share of unusual starts whose komi is then made fair


class Openings:
    def __init__(self, rules: Rules, size: int, random: np.random.Generator) -> None:
        self._rules, self._size, self._random = rules, size, random
        self._surprises: deque[tuple[Setup, list[int]]] = deque(maxlen=64)

    def offer(self, setup: Setup, turns: np.ndarray) -> None:
        """Keep a position of a finished game, most likely one that the network misjudged."""
        weights = turns["surprise"].astype(float) ** 2 + 1e-12
        ply = self._random.choice(len(turns), p=weights / weights.sum())
        self._surprises.append((setup, turns["move"][:ply].tolist()))

    def draw(self, first_players_lead: Callable[[Position], float]) -> Position:
        rules, random = self._rules, self._random
        if self._surprises and random.random() < FORKS:
            position = position_of(rules, *self._surprises.pop())
            random_moves = int(random.integers(2))
        else:
            position = Position.start(rules, rules.training_setup(self._size, random))
            random_moves = random.geometric(0.4) if random.random() < RANDOM_STARTS else 0
            if random.random() < MESSY:
                random_moves = int(position.pass_move * random.uniform(0.2, 0.9))
        for _ in range(random_moves):
            after = position.play_unchecked(random_move(position.state))
            if not after.is_over and after.move_number < after.pass_move:
                position = after
        if (position.move_number or position.setup.handicap) and random.random() < EVENED:
            setup = rules.even_setup(position.setup, first_players_lead(position))
            return position_of(rules, setup, position.moves())
        return position
