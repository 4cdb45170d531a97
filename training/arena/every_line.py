"""Testing a player of a small game against everything that an opponent can do."""

from collections import Counter

from ai.engine.perfect import exact_value
from ai.engine.player import Player
from game.position import Position


def play_every_line(position: Position, side: int, player: Player) -> Counter[str]:
    """Counts the `games`, those `lost`, and the moves that let a forced win go, as `missed`."""
    if position.is_over:
        return Counter(games=1, lost=int(position.margin * side < 0))
    if position.to_play != side:
        lines = (play_every_line(position.play(it), side, player) for it in position.legal_moves())
        return sum(lines, Counter())
    move = player.choose(position).move
    assert move is not None
    after = position.play(move)
    missed = exact_value(position) == 1 and exact_value(after) != -1
    return play_every_line(after, side, player) + Counter(missed=int(missed))
