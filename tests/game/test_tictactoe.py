from collections import Counter

from game.position import Position
from game.rules import FIRST, SECOND
from game.tictactoe import RULES, winning_line
from tests.game.diagrams import after


def test_the_known_numbers_of_positions_and_endings():
    reached, layer = [], [Position.start(RULES)]
    while layer:
        reached += layer
        moved = (it.play(move) for it in layer if not it.is_over for move in it.legal_moves())
        layer = list({it.stones.tobytes(): it for it in moved}.values())
    endings = Counter((it.margin > 0) - (it.margin < 0) for it in reached if it.is_over)
    assert (len(reached), endings) == (5478, {FIRST: 626, SECOND: 316, 0: 16})


def test_a_quicker_win_counts_for_more():
    quick = after(Position.start(RULES), "A3 A2 B3 B2 C3")
    slow = after(Position.start(RULES), "A3 A2 B3 B2 A1 B1 C3")
    assert quick.margin > slow.margin > 0
    assert winning_line(quick.stones) == (0, 1, 2)
