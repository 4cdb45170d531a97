"""What a training run is asked to do, and what it reports. Neither needs torch or numba."""

import math
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ai.engine.model import Shape
from game.refusal import Refusal


@dataclass(frozen=True)
class Plan:
    game: str
    minutes: float
    folder: Path
    sizes: tuple[int, ...] = ()  # by default the run's own, or else all
    from_model: Path | None = None
    from_sgf: Path | None = None
    shape: Shape | None = None  # by default it grows with the run
    simulations: int | None = None  # likewise
    actors: int | None = None  # by default one a core
    ray: str | None = None
    seed: int | None = None

    def check(self, playable: range) -> None:
        if not 0 < self.minutes < math.inf:
            raise Refusal("the minutes must be more than 0, not {minutes}", minutes=self.minutes)
        for size in set(self.sizes) - set(playable):
            message = "{game} is trained on sizes {low} to {high}, not {size}"
            raise Refusal(message, game=self.game, low=playable[0], high=playable[-1], size=size)


@dataclass
class Tally:
    """A run's totals. Each model carries them as the record of its training."""

    sizes: list[int]
    seconds: float = 0.0
    cpu_seconds: float = 0.0
    games: int = 0
    positions: int = 0
    evaluations: int = 0
    steps: int = 0
    human_games: int = 0  # learned from before self-play
    earlier: list[dict[str, Any]] = field(default_factory=list)  # the runs that led to this one

    def overall(self, name: str) -> Any:
        return getattr(self, name) + sum(run[name] for run in self.earlier)


@dataclass(frozen=True)
class Status:
    tally: Tally
    time_used: float  # the share of the plan's minutes
    shape: Shape
    losses: dict[str, float]  # recent means; empty before the first step
    rating: float | None  # the latest snapshot's Elo above the first
    actors: int
    actors_lost: int
    latest_game: tuple[Any, list[int]] | None  # its Setup and moves
    note: str = ""  # something to tell the person once
