"""A board of the engine's sizes as sets of points, in which a whole chain is a few instructions."""

from typing import NamedTuple

import numpy as np

from game.bits import Bits, bits_of, count, lowest, lowest_index
from game.compiled import Record, compiled
from game.go.board import point_of
from game.rules import EMPTY

LARGEST_SIZE = 9
ROW = LARGEST_SIZE + 1  # the spare bit keeps one row's end from touching the next's start


class View(NamedTuple):
    """The board as one side sees it."""

    own: Bits
    other: Bits
    empty: Bits


@compiled
def points_holding(value: int, points: np.ndarray, board: Record) -> Bits:
    """Where an array that is laid out like the board's points has this value."""
    if board.size > LARGEST_SIZE:
        raise ValueError("the engine's boards go up to 9×9")
    found = bits_of(0)
    for row in range(board.size - 1, -1, -1):
        start, word = point_of(board, 0) + row * (board.size + 1), 0
        for column in range(LARGEST_SIZE):  # a fixed length is quicker, and the rest is cut off
            word |= (points[np.uint32(start + column)] == value) << column
        found = found << ROW | bits_of(word & (1 << board.size) - 1)
    return found


@compiled
def view_of(board: Record, colour: int) -> View:
    return View(
        points_holding(colour, board.points, board),
        points_holding(-colour, board.points, board),
        points_holding(EMPTY, board.points, board),
    )


@compiled
def swapped(view: View) -> View:
    return View(view.other, view.own, view.empty)


@compiled
def bit_at(size: int, cell: int) -> Bits:
    return bits_of(1) << cell // size * ROW + cell % size


@compiled
def lowest_cell(size: int, points: Bits) -> int:
    index = lowest_index(points)
    return index - (ROW - size) * (index // ROW)


@compiled
def around(points: Bits) -> Bits:
    """Their neighbours, with some that are off the board."""
    return points << 1 | points >> 1 | points << ROW | points >> ROW


@compiled
def twice_around(points: Bits) -> Bits:
    """What has two or more of these points for neighbours."""
    left, right, up, down = points << 1, points >> 1, points << ROW, points >> ROW
    return left & right | up & down | (left | right) & (up | down)


@compiled
def spread(seeds: Bits, within: Bits) -> Bits:
    """All of `within` that is connected to the seeds in it."""
    reached = seeds & within
    while True:
        further = (reached | around(reached)) & within
        if further == reached:
            return reached
        reached = further


@compiled
def first_group(points: Bits) -> Bits:
    return spread(lowest(points), points)


@compiled
def liberties(view: View, stones: Bits) -> Bits:
    return around(stones) & view.empty


@compiled
def liberty_count(view: View, stone: Bits, enough: int) -> int:
    """Of the chain that holds this stone of one's own, up to `enough`."""
    while count(liberties(view, stone)) < enough:
        further = stone | around(stone) & view.own
        if further == stone:
            return count(liberties(view, stone))
        stone = further
    return enough


@compiled
def with_stone(view: View, point: Bits) -> View:
    after = View(view.own | point, view.other, view.empty ^ point)
    pressed, captured = around(point) & view.other & ~around(after.empty), bits_of(0)
    while pressed:
        if liberty_count(swapped(after), lowest(pressed), 1) == 0:
            captured |= spread(lowest(pressed), view.other)
        pressed ^= lowest(pressed)
    return View(after.own, view.other ^ captured, after.empty | captured)


@compiled
def _short_of_liberties(view: View, untested: Bits, enough: int) -> Bits:
    found = bits_of(0)
    while untested:
        point = lowest(untested)
        if liberty_count(with_stone(view, point), point, enough) < enough:
            found |= point
        untested ^= point
    return found


@compiled
def suicides(view: View) -> Bits:
    return _short_of_liberties(view, view.empty & ~around(view.empty), 1)


@compiled
def self_ataris(view: View) -> Bits:
    """Where a stone of one's own would have one liberty at most."""
    return _short_of_liberties(view, view.empty & ~twice_around(view.empty), 2)
