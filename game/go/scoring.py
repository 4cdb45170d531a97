"""Counting a finished game by area, once its dead stones are agreed."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from game.compiled import new_record
from game.go.board import ALL, Chain, cell_of, point_of, trace_chain
from game.go.editing import with_stones
from game.go.moves import write_stones
from game.go.territory import fill_territory
from game.position import Position
from game.rules import EMPTY, FIRST, SECOND


@dataclass(frozen=True)
class Group:
    """A chain of stones and its liberties, as cells."""

    colour: int
    stones: frozenset[int]
    liberties: frozenset[int]


@dataclass(frozen=True, eq=False)
class Count:
    owners: np.ndarray  # [rows, columns]
    black: int  # stones and territory
    white: int
    komi: float  # with White's point for each handicap stone

    @property
    def margin(self) -> float:
        return self.black - self.white - self.komi


def touching(cells: Collection[int], size: int) -> set[int]:
    sideways = {it + step for it in cells for step in (-1, 1) if 0 <= it % size + step < size}
    return sideways | {
        it + step for it in cells for step in (-size, size) if 0 <= it + step < size**2
    }


def chain_at(position: Position, cell: int) -> Group:
    """The chain that the stone on this cell belongs to."""
    board, chain = position.state.board, new_record(Chain)
    trace_chain(board, point_of(board, int(cell)), chain, ALL)
    stones, liberties = (
        frozenset(cell_of(board, point) for point in points.tolist())
        for points in (chain.stones[: chain.length], chain.liberties[: chain.liberty_count])
    )
    return Group(int(position.stones.flat[cell]), stones, liberties)


def chains(position: Position) -> list[Group]:
    found: list[Group] = []
    remaining = set(np.flatnonzero(position.stones).tolist())
    while remaining:
        found.append(chain_at(position, min(remaining)))
        remaining -= found[-1].stones
    return found


def rooms(position: Position, colour: int) -> list[frozenset[int]]:
    """The parts into which the opponent's stones divide the board."""
    empty = np.flatnonzero(position.stones == EMPTY).tolist()
    filled = with_stones(position, dict.fromkeys(empty, colour))
    return [it.stones for it in chains(filled) if it.colour == colour]


def captures(position: Position, side: int) -> int:
    """How many stones this side has captured."""
    state = position.state
    return int(state.black_captures if side == FIRST else state.white_captures)


def count(position: Position, dead: Collection[int] = ()) -> Count:
    state = with_stones(position, dict.fromkeys(dead, EMPTY)).state
    fill_territory(state.board)
    owners = np.empty(position.pass_move, np.int8)
    write_stones(state, owners)
    black, white = (int(np.sum(owners == side)) for side in (FIRST, SECOND))
    return Count(owners.reshape(position.shape), black, white, float(state.komi))


def result_text(margin: float) -> str:
    """As SGF and GTP write it: B+3.5, W+1 or 0."""
    return "0" if margin == 0 else f"{'B' if margin > 0 else 'W'}+{abs(margin):g}"
