"""GTP 2's lines: how a command is read, and how its answer is framed."""

import math
import re
from typing import NamedTuple

from game.rules import FIRST, SECOND

COLOURS = {"b": FIRST, "black": FIRST, "w": SECOND, "white": SECOND}
_IGNORED = re.compile(r"#.*|[\x00-\x08\x0a-\x1f\x7f\ufeff]")


class Failure(Exception):
    """A command's error answer, in the specification's words where it has them.

    Controllers match those words exactly, so anything more is a `detail` for standard error.
    """

    def __init__(self, text: str, detail: str = "") -> None:
        super().__init__(text)
        self.detail = detail


class Command(NamedTuple):
    id: str
    name: str
    arguments: list[str]


def parse_command(line: str) -> Command | None:
    """None for a line that gets no answer: an empty one, or a comment."""
    words = _IGNORED.sub("", line).split()
    if not words:
        return None
    number = words.pop(0) if words[0].isascii() and words[0].isdigit() else ""
    return Command(number, words[0].lower() if words else "", words[1:])


def colour(word: str) -> int:
    if word.lower() not in COLOURS:
        raise Failure("syntax error")
    return COLOURS[word.lower()]


def integer(word: str) -> int:
    if not re.fullmatch(r"[-+]?[0-9]{1,10}", word):
        raise Failure("syntax error")
    return int(word)


def real(word: str) -> float:
    try:
        value = float(word)
    except ValueError:
        value = math.nan
    if not math.isfinite(value):
        raise Failure("syntax error")
    return value


def vertex(word: str) -> str:
    """A point of some board, or the pass."""
    if not re.fullmatch(r"pass|[a-hj-z][0-9]{1,2}", word.lower()):
        raise Failure("syntax error")
    return word
