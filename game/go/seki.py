"""Telling stones that live in seki from those that live on their own."""

from collections.abc import Collection

from game.go.board import is_self_atari, point_of
from game.go.editing import with_stones
from game.go.scoring import Group, chains, count
from game.position import Position
from game.rules import EMPTY, FIRST, SECOND


def chains_in_seki(position: Position, dead: Collection[int]) -> list[Group]:
    """Those with a neutral liberty that neither side can afford to fill."""
    cleared = with_stones(position, dict.fromkeys(dead, EMPTY))
    board, owners = cleared.state.board, count(cleared).owners

    def is_standoff(cell: int) -> bool:
        fatal = (is_self_atari(board, point_of(board, cell), side) for side in (FIRST, SECOND))
        return owners.flat[cell] == EMPTY and all(fatal)

    return [chain for chain in chains(cleared) if any(map(is_standoff, chain.liberties))]
