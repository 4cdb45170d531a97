"""Go, as the engine's contract sees it. Black is the first player."""

import sys

import numpy as np

from game.go.area import margin, write_owners
from game.go.board import MAX_SIZE
from game.go.choices import random_move, write_sensible
from game.go.moves import (
    OBJECTIONS,
    State,
    is_over,
    most_handicap,
    objection,
    play,
    reset,
    write_stones,
)
from game.go.planes import PLANES, position_key, write_planes
from game.refusal import Refusal
from game.rules import Rules, Setup

__all__ = [
    "RULES",
    "is_over",
    "margin",
    "objection",
    "play",
    "position_key",
    "random_move",
    "reset",
    "write_owners",
    "write_planes",
    "write_sensible",
    "write_stones",
]

HANDICAP_KOMI = 0.5
MAX_KOMI = 400
_FAIR_KOMI = {5: 25.0, 6: 4.0, 7: 9.0, 8: 10.0}


def fair_komi(size: int) -> float:
    """The komi that makes perfect play a draw, as far as anyone knows."""
    return _FAIR_KOMI.get(size, 7.0)


def _check_setup(setup: Setup) -> None:
    if not 2 <= setup.size <= MAX_SIZE:
        raise Refusal("the board size must be from 2 to 19, not {size}", size=setup.size)
    if not abs(setup.komi) <= MAX_KOMI:
        raise Refusal("komi must be from -400 to 400, not {komi}", komi=setup.komi)
    most = most_handicap(setup.size)
    if not 0 <= setup.handicap <= most:
        raise Refusal("this board takes up to {most} handicap stones", most=most)


def _training_setup(size: int, random: np.random.Generator) -> Setup:
    kind = random.random()
    if kind < 0.08:
        stones = min(1 + random.geometric(0.55), most_handicap(size))
        return Setup(size, HANDICAP_KOMI, int(stones))
    usual = fair_komi(size) if random.random() < 0.7 else 7.0
    spread = 0.0 if kind < 0.5 else 1.5 if kind < 0.9 else 10.0
    return Setup(size, usual + round(2 * random.normal(0, spread)) / 2)


def _even_setup(setup: Setup, lead: float) -> Setup:
    limit = setup.size**2
    return setup._replace(komi=min(max(round(2 * (setup.komi + lead)) / 2, -limit), limit))


RULES = Rules(
    name="go",
    sides=("Black", "White"),
    state=State,
    kernels=sys.modules[__name__],
    objections=OBJECTIONS,
    planes=PLANES,
    sizes=range(5, 10),
    default=Setup(9, 7.0),
    large_margin=12.0,
    ends_by_agreement=True,
    fair_setup=lambda size: Setup(size, fair_komi(size)),
    check_setup=_check_setup,
    training_setup=_training_setup,
    even_setup=_even_setup,
)
