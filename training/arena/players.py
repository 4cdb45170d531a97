"""Players as the command line names them: `kosumi:level=3`, `uct`, `gtp:gnugo --mode gtp`."""

import math
import os
import re
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from ai.engine.levels import TOP_LEVEL
from ai.engine.limits import FEWEST_SECONDS, MOST_SECONDS, MOST_THREADS, MOST_VISITS
from ai.engine.model import load_model
from ai.engine.player import EnginePlayer, PerfectPlayer, Player, RandomPlayer, RolloutPlayer
from ai.engine.search import Budget
from game.refusal import Refusal
from game.rules import Rules
from training.arena.gtp_player import PATIENCE, GtpPlayer

UCT_SIMULATIONS = 1000


def _number(kind: type, low: float, high: float) -> Callable[[str], Any]:
    def read(text: str) -> Any:
        try:
            if low <= kind(text) <= high:
                return kind(text)
        except ValueError:
            pass
        noun = "a whole number" if kind is int else "a number"
        raise Refusal("it must be {noun} from {low:,} to {high:,}", noun=noun, low=low, high=high)

    return read


_COUNT, _SECONDS = _number(int, 1, MOST_VISITS), _number(float, FEWEST_SECONDS, MOST_SECONDS)
OPTIONS: dict[str, dict[str, Callable[[str], Any]]] = {
    "kosumi": {
        "level": _number(int, 1, TOP_LEVEL),
        "model": lambda text: Path(os.path.expanduser(text)),  # noqa: PTH111 (never raises)
        "visits": _COUNT,
        "seconds": _SECONDS,
        "threads": _number(int, 1, MOST_THREADS),
        "resign": _number(int, 0, 1),
    },
    "uct": {"simulations": _COUNT, "seconds": _SECONDS, "exploration": _number(float, 0, 1000)},
    "random": {},
    "perfect": {},
}


@contextmanager
def open_player(
    spec: str, rules: Rules, seed: int | None = None, patience: float = PATIENCE
) -> Iterator[Player]:
    """The player that `spec` names. Another engine's process ends with the block."""
    kind, _, details = spec.partition(":")
    kind = kind.strip().lower()
    if kind != "gtp":
        yield _built_in(kind, _read_options(kind, details), rules, seed)
    elif rules.name != "go":
        raise Refusal("GTP engines play only Go")
    else:
        with closing(GtpPlayer(details, patience)) as player:
            yield player


def _read_options(kind: str, details: str) -> dict[str, Any]:
    if kind not in OPTIONS:
        message = "unknown player {kind!r}: choose {known} or gtp:COMMAND"
        raise Refusal(message, kind=kind, known=", ".join(OPTIONS))
    options = {}
    # Only a comma before the next name separates, since a path may hold one.
    for item in filter(None, re.split(r",\s*(?=\w+\s*=|$)", details.strip())):
        name, _, text = map(str.strip, item.partition("="))
        if name not in OPTIONS[kind]:
            known = ", ".join(OPTIONS[kind]) or "none"
            message = "{kind} has no option {name!r}; it takes {known}"
            raise Refusal(message, kind=kind, name=name, known=known)
        try:
            options[name] = OPTIONS[kind][name](text)
        except Refusal as cause:
            raise Refusal("{item!r} will not do: {cause}", item=item, cause=cause) from cause
    return options


def _built_in(kind: str, options: dict[str, Any], rules: Rules, seed: int | None) -> Player:
    if kind == "kosumi":
        model = load_model(rules.name, options.pop("model", None))
        may_resign = bool(options.pop("resign", True))
        return EnginePlayer(model, **options, capture_dead=True, may_resign=may_resign, seed=seed)
    if kind == "uct":
        seconds = options.pop("seconds", math.inf)
        simulations = options.pop(
            "simulations", UCT_SIMULATIONS if seconds == math.inf else math.inf
        )
        return RolloutPlayer(Budget(simulations, seconds), **options, seed=seed)
    return PerfectPlayer(seed) if kind == "perfect" else RandomPlayer(seed)
