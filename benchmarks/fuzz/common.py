"""What the targets share: odd words, typing slips, and a search that hardly searches."""

# ruff: noqa: SIM905 (one word a line would fill pages)

from contextlib import AbstractContextManager
from random import Random
from typing import Any
from unittest.mock import patch

from ai.engine.search import Budget, Search

# Any of these may end up as a path, so none leads out of the working folder.
ODD_NUMBERS = [
    *"0 -0 1 -1 2 3 5 7 9 10 11 19 20 81 400 401 -400 0.5 -7.5 3.75 6,5 1e-9 1e3 1e308".split(),
    *f"inf -inf nan 1_0 0x10 +2 ٣ ² ７ ½ {2**31} {2**63} {-(2**64)}".split(),
    "9" * 5000,
]
ODD_TEXTS = [
    *"x . - -- ~ = , : ; # \\ ' \" [ ] ( ) {x} {0} %s $x^$ <b> [b] é 围棋 이 😀 İ".split(),
    *("", " ", "\t", "\n", "\r", "\u3000", "\ufeff", "\x1b[2J", "\udcff", "x" * 300, "5 " * 60),
]
VISITS = 3


def odd_word(chance: Random) -> str:
    return chance.choice(chance.choice([ODD_NUMBERS, ODD_TEXTS]))


def mistyped(chance: Random, text: str) -> str:
    start = chance.randint(0, len(text))
    end = start + chance.randint(0, 2)
    return chance.choice([text.upper(), text[:start], text[:start] + odd_word(chance) + text[end:]])


def tiny_searches() -> AbstractContextManager[Any]:
    """So that the time goes on handling input, whatever budget that input asks for."""
    run = Search.run

    def briefly(search: Search, position: Any, budget: Budget, *rest: Any) -> Any:
        return run(search, position, budget._replace(visits=min(budget.visits, VISITS)), *rest)

    return patch.object(Search, "run", briefly)
