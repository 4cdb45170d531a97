"""What a side keeps even if it always passes: Benson's unconditional life."""

from game.bits import Bits, bits_of, count, lowest
from game.compiled import compiled
from game.go.bitboard import View, around, first_group, liberties, spread


@compiled
def _has_two_eyes(view: View, chain: Bits, regions: Bits) -> bool:
    """A region is an eye of each chain that has all its empty points as liberties."""
    eyes = regions & ~spread(view.empty & ~liberties(view, chain), regions)
    points = eyes & view.empty
    return bool(points & ~spread(lowest(points), eyes))


@compiled
def safe_points(view: View) -> Bits:
    """The stones that cannot be captured, and the territory in which nothing else can live."""
    rest, by_a_wall = view.other | view.empty, around(view.own)
    alive, eyes = view.own, rest & ~spread(view.empty & ~by_a_wall, rest)
    while True:  # drop the chains that are short of two eyes, and the eyes by them
        if count(eyes & view.empty) < 2:
            return bits_of(0)
        untested = spread(around(eyes), alive)
        weak = alive ^ untested
        while untested:
            chain = first_group(untested)
            if not _has_two_eyes(view, chain, eyes):
                weak |= chain
            untested ^= chain
        if not weak:
            break
        alive ^= weak
        eyes &= ~spread(around(weak), eyes)
    safe, enclosed = alive, rest & ~spread(around(view.own ^ alive), rest)
    while enclosed:
        region = first_group(enclosed)
        # With two points away from the walls, the opponent might have room for two eyes.
        if count(region & ~by_a_wall) <= 1:
            safe |= region
        enclosed ^= region
    return safe
