"""How a run's settings follow its progress, counted in positions played."""

from collections.abc import Collection
from typing import NamedTuple

from ai.engine.model import Shape
from game.rules import Rules

BATCH = 256  # the learning rates are for this many samples
OTHER_SIZES = 1 / 6  # the share of play, and of a batch, that is not on the largest board
REUSE = 6  # how often the learner sees each position
LARGEST_WINDOW = 1_000_000
MOST_SIMULATIONS = 400
FINAL_DROP = 0.2  # the share of a run over which the learning rate falls away
LONGEST_DROP = 0.7  # of the minutes that it is resumed for


class Scale(NamedTuple):
    """How much is done at once. A GPU idles unless it is given much."""

    batch: int
    batches_ahead: int  # made ready by other threads
    games: int  # of an actor's, on the largest board
    other_games: int  # on each of the others
    shortest_order: float  # seconds

    def games_at_once(self, sizes: Collection[int]) -> dict[int, int]:
        return {it: self.games if it == max(sizes) else self.other_games for it in sorted(sizes)}


ON_CPU = Scale(BATCH, 0, 32, 32, 0.5)
ON_GPU = Scale(4 * BATCH, 4, 256, 96, 3.0)


class Stage(NamedTuple):
    positions: int
    shape: Shape
    simulations: int


# A small network with shallow searches learns the basics soonest, and then levels off.
STAGES = (
    Stage(0, Shape(4, 32), 24),
    Stage(500_000, Shape(4, 32), 32),
    Stage(1_000_000, Shape(6, 48), 48),
    Stage(5_000_000, Shape(8, 64), 64),
    Stage(16_000_000, Shape(8, 64), 96),
)


TINY_BOARD_STAGE = Stage(0, Shape(2, 32), 32)


def stage_at(rules: Rules, positions: int) -> Stage:
    if rules.cells(max(rules.sizes)) <= 16:
        return TINY_BOARD_STAGE
    return [stage for stage in STAGES if stage.positions <= positions][-1]


def considered_moves(simulations: int) -> int:
    return 8 if simulations < 96 else 16


def publishing_interval(seconds: float) -> float:
    """How long actors keep their weights: a young network changes by the second."""
    return min(3 + seconds / 30, 30)


def order_seconds(seconds: float, scale: Scale) -> float:
    """How long an actor plays at a stretch. After each, it waits out the learner's step."""
    return max(scale.shortest_order, publishing_interval(seconds) / 15)


def window_at(positions: int) -> int:
    """How many of the latest positions are learned from."""
    return min(positions, 10_000 + int(0.3 * positions), LARGEST_WINDOW)


def learning_rate_scale(positions: int, time_used: float, time_before: float = 0) -> float:
    """Both times are in multiples of the minutes that were asked for."""
    falling = min(FINAL_DROP * (1 + time_before), LONGEST_DROP)
    drop = min(1, 0.1 + 0.9 * max(0, 1 - time_used) / falling)
    return drop / (1 + positions / 200_000) ** 0.5


def size_shares(sizes: tuple[int, ...]) -> dict[int, float]:
    """Most games are on the largest board, and odd boards, which people play, come next."""
    weights = {size: 2.0 if size % 2 else 1.0 for size in sizes if size != max(sizes)}
    weights[max(sizes)] = max(1, (1 / OTHER_SIZES - 1) * sum(weights.values()))
    return {size: weight / sum(weights.values()) for size, weight in weights.items()}
