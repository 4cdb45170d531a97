"""Telling stones that live in seki from those that live on their own."""

from collections.abc import Collection

from game.go.board import is_self_atari, point_of
from game.go.editing import with_stones, with_turn
from game.go.scoring import Group, chain_at, chains, count, touching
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


def _is_killing_shape(stones: frozenset[int], size: int) -> bool:
    """Whether capturing these stones leaves room for one eye only: a nakade."""
    most_neighbours = max(len(touching([it], size) & stones) for it in stones)
    has_square = any({it + 1, it + size, it + size + 1} <= stones for it in stones)
    return len(stones) - 1 <= most_neighbours + has_square


def holds_a_plain_seki(position: Position, chain: Group, dead: Collection[int]) -> bool:
    """Whether any attack on the chain must give up stones enough for it to live by taking them.

    It finds only two-liberty standoffs, which a network sees too seldom to be sure of.
    """
    size, attacking = position.setup.size, with_turn(position, -chain.colour)
    around = touching(chain.liberties, size)
    attackers = [it for it in chains(position) if it.colour != chain.colour and it.stones & around]
    if len(chain.liberties) != 2 or not attackers:
        return False
    for attacker in attackers:
        eyes = attacker.liberties - chain.liberties
        other_prey = (
            touching(attacker.stones, size).intersection(dead) - chain.stones - attacker.stones
        )
        if other_prey or not touching(eyes, size) <= attacker.stones:
            return False
    approaches = (
        chain_at(attacking.play(it), it) for it in chain.liberties if not attacking.objection(it)
    )
    return all(
        len(it.liberties) == 1 and not _is_killing_shape(it.stones, size) for it in approaches
    )
