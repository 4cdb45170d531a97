"""Records: each is refused, or else replays, is the same once saved, and can be reviewed."""

# ruff: noqa: SIM905 (one word a line would fill pages)

import json
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import product
from pathlib import Path
from random import Random
from string import ascii_lowercase

from benchmarks.fuzz.common import ODD_NUMBERS, VISITS, odd_word
from game import sgf
from game.record import GameRecord
from game.refusal import Refusal
from ui.review.annotation import annotate
from ui.review.batch import Reviewer
from ui.review.figure import save_figure

ENCODINGS = ["UTF-8"] * 8 + "utf-8-sig utf-16 gbk Shift_JIS euc-kr latin-1 big5 utf-7".split()
HEADER = "PB PW RU RE AP C HA KM KM KM GN XX".split()
TEXTS = "李明 山田表 ゾウ 이세돌 Zoë Chinese foxwq B+R W+3.5 0 a\\]b CA[gbk".split()
PIECES = (
    "( ) ; (; (;) [ ] \\ B[ W[] ;B[] (;W[] ;AB[aa:ee] AE[aa] PL[W] SZ[ CA[ KM[ 1 \0 \xff".split()
)
LARGEST_REVIEWED = 300  # nodes
FIGURE_EVERY = 400  # reviews, since drawing is slow


def generate(chance: Random) -> bytes:
    encoding = chance.choice(ENCODINGS)
    games = (_game(chance, encoding) for _ in range(chance.choice([1, 1, 1, 2, 4])))
    content = chance.choice(["", "\r\n", "From: 李 (x)\n"]).join(games).encode(encoding, "replace")
    for _ in range(chance.choice([0, 0, 0, 1, 1, 4])):
        content = _damaged(chance, content)
    return content


def _game(chance: Random, encoding: str) -> str:
    is_go = chance.random() < 0.9
    size = chance.choice([2, 3, 5, 5, 5, 6, 7, 8, 9, 9, 13, 19]) if is_go else 3
    points = ["".join(it) for it in product(ascii_lowercase[:size], repeat=2)]
    chance.shuffle(points)
    text = f"(;SZ[{size}]" if is_go else "(;GM[0]GAME[tictactoe]"
    if chance.random() < 0.6:
        text += f"CA[{encoding if chance.random() < 0.9 else odd_word(chance)}]"
    for name in chance.sample(HEADER, chance.randint(0, 4)):
        text += f"{name}[{chance.choice(ODD_NUMBERS if name in ('HA', 'KM') else TEXTS)}]"
    if is_go and chance.random() < 0.3:
        text += _set_up(chance, points)
    oddness, depth, sides = chance.choice([0, 0.05, 0.3]), 1, chance.choice(["BW", "BW", "WB"])
    for number in range(min(chance.choice([0, 2, 6, 15, 50]), len(points))):
        if chance.random() < oddness:
            turn = chance.choice(["(", "(", ")(" if depth > 1 else "("])
            text, depth = text + turn, depth + (turn == "(")
        text += f";{sides[number % 2]}[{points[number]}]"
        if chance.random() < oddness:
            text += _oddity(chance, points)
    return text + ")" * depth


def _set_up(chance: Random, points: list[str]) -> str:
    """Any stones at all, even a full board or a chain with no liberties."""
    text = ""
    for name in chance.sample(["AB", "AW", "AE"], chance.randint(1, 3)):
        stones = points[-chance.choice([1, 2, len(points) // 2, len(points)]) :]
        rectangle = ":".join(chance.choices(points, k=2))
        some = chance.sample(stones, chance.randint(1, len(stones)))
        text += f"{name}[{chance.choice([rectangle, ']['.join(some)])}]"
    return text


def _oddity(chance: Random, points: list[str]) -> str:
    side, set_up = chance.choice("BW"), _set_up(chance, points)
    comment, again = f"C[{odd_word(chance)} ]", f";{side}[{chance.choice(points)}]"
    return chance.choice(
        [";", ";B[];W[tt]", f";{side}[]", f"PL[{side}]", set_up, ";" + set_up, comment, again]
    )


def _damaged(chance: Random, content: bytes) -> bytes:
    start = chance.randint(0, len(content))
    end = start + chance.choice([0, 0, 1, 8, len(content)])
    copied = content[max(start - chance.randint(1, 12), 0) : start]
    piece = chance.choice([chance.choice(PIECES).encode("latin-1"), chance.randbytes(2), copied])
    times = chance.choices([0, 1, 30, 3000, 90_000], [30, 60, 8, 1, 0.1])[0]
    return content[:start] + piece * times + content[end:]


@contextmanager
def checker() -> Iterator[Callable[[bytes], str]]:
    reviewer = Reviewer(VISITS)

    def check(content: bytes) -> str:
        try:
            games = sgf.parse_collection(content)
        except Refusal as refusal:
            assert 0 < len(str(refusal)) < 300, str(refusal)[:400]
            return "refused"
        _check_saving(games)
        record = next(it for it in games if isinstance(it, GameRecord))
        if len(list(record.root.walk())) > LARGEST_REVIEWED:
            return "read"
        report = reviewer.report_on(record)
        json.dumps(report.facts(), allow_nan=False)
        assert all(line.isprintable() for line in report.lines(every_move=True))
        if not report.analyses:
            return "read"
        main_line = record.main_line()
        annotate(record, report.analyses)
        assert record.main_line() == main_line
        _check_saving(games)
        if sum(content) % FIGURE_EVERY == 0:
            with warnings.catch_warnings(action="error", category=UserWarning):
                save_figure(report, Path("figure.png"))
        return "reviewed"

    yield check


def _check_saving(games: sgf.Collection) -> None:
    again = sgf.parse_collection(sgf.serialise(*games))
    assert [*map(_outline, again)] == [*map(_outline, games)], "saving changed the record"


def _outline(game: GameRecord | sgf.Unreadable) -> object:
    if isinstance(game, sgf.Unreadable):
        return game.source.strip()
    nodes = [(it.move, it.stones, it.properties, len(it.children)) for it in game.root.walk()]
    boards = [(it.position.to_play, it.position.stones.tobytes()) for it in game.main_line()]
    return game.setup, nodes, boards
