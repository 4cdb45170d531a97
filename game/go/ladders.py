"""Reading ladders, which are longer than a small network can see. Each view is the prey's."""

import numpy as np

from game.bits import Bits, bits_of, count, low_word, lowest
from game.compiled import Record, compiled, record, scratch
from game.go.bitboard import (
    View,
    around,
    liberties,
    liberty_count,
    spread,
    swapped,
    with_stone,
)

MAX_OPEN_LINES = 32
MAX_ATARIS = 100

# Views still to be read, each with the chased chain on two liberties.
OpenLines = record(words=(np.int64, (MAX_OPEN_LINES, 3, 2)))


@compiled
def _store(lines: Record, line: int, view: View) -> None:
    for part, points in enumerate(view):
        lines.words[line, part, 0] = low_word(points)
        lines.words[line, part, 1] = low_word(points >> 64)


@compiled
def _stored(lines: Record, line: int, part: int) -> Bits:
    return bits_of(lines.words[line, part, 0]) | bits_of(lines.words[line, part, 1]) << 64


@compiled
def _can_capture_a_chaser(view: View, chain: Bits) -> bool:
    chasers = around(chain) & view.other
    while chasers:
        if liberty_count(swapped(view), lowest(chasers), 2) < 2:
            return True
        chasers ^= lowest(chasers)
    return False


@compiled
def _run_from_atari(view: View, prey: Bits) -> tuple[View, int]:
    """The chain extended, and its liberties: 3 if it is out, by that or by a capture."""
    chain = spread(prey, view.own)
    way_out = liberties(view, chain)
    if count(way_out) != 1 or _can_capture_a_chaser(view, chain):
        return view, 3
    after = with_stone(view, way_out)
    return after, liberty_count(after, chain, 3)


@compiled
def is_caught(view: View, prey: Bits) -> bool:
    """Whether the chain `prey`, in atari and to move, dies in a ladder."""
    view, left = _run_from_atari(view, prey)
    if left != 2:
        return left < 2
    lines, waiting = scratch(OpenLines), 0
    for _ in range(MAX_ATARIS):
        ataris = liberties(view, spread(prey, view.own))
        for atari in (lowest(ataris), ataris ^ lowest(ataris)):
            chaser = with_stone(swapped(view), atari)
            if liberty_count(chaser, atari, 2) < 2:
                continue
            after, left = _run_from_atari(swapped(chaser), prey)
            if left < 2:
                return True
            if left == 2 and waiting < MAX_OPEN_LINES:
                _store(lines, waiting, after)
                waiting += 1
        if waiting == 0:
            break
        waiting -= 1
        view = View(
            _stored(lines, waiting, 0), _stored(lines, waiting, 1), _stored(lines, waiting, 2)
        )
    return False


@compiled
def starts_ladder(view: View, prey: Bits, atari: Bits) -> bool:
    """Whether playing `atari`, one of its two liberties, captures the chain `prey`."""
    chaser = with_stone(swapped(view), atari)
    return liberty_count(chaser, atari, 1) > 0 and is_caught(swapped(chaser), prey)
