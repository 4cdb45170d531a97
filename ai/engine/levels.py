"""The ten levels of strength. Importing this does not import numba."""

import math
from typing import NamedTuple

from game.refusal import Refusal


class Level(NamedTuple):
    visits: float
    # Without search, it notices only this share of the moves and plays the likeliest of those. So
    # it overlooks things as a beginner does, and still plays moves that someone might.
    attention: float = 1.0


LEVELS = {
    1: Level(1, 0.06),
    2: Level(1, 0.14),
    3: Level(1, 0.28),
    4: Level(1, 0.48),
    5: Level(1, 0.72),
    6: Level(1, 0.93),
    7: Level(10),
    8: Level(48),
    9: Level(256),
    10: Level(math.inf),
}
TOP_LEVEL = max(LEVELS)


def level_of(number: int) -> Level:
    if number not in LEVELS:
        raise Refusal("the level must be from 1 to {top}, not {level}", top=TOP_LEVEL, level=number)
    return LEVELS[number]
