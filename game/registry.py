"""The board games, by name. Importing this does not import numba."""

from importlib import import_module
from typing import TYPE_CHECKING

from game.refusal import Refusal

if TYPE_CHECKING:
    from game.rules import Rules

GAMES = {
    "go": "game.go.rules",
    "tictactoe": "game.tictactoe",
}


def check_game(name: str) -> str:
    if name not in GAMES:
        raise Refusal("unknown game {name!r}: choose {known}", name=name, known=" or ".join(GAMES))
    return name


def rules_of(name: str) -> Rules:
    return import_module(GAMES[check_game(name)]).RULES
