"""Random games, refereed by a board that shares no code with ours."""

import random
from itertools import chain

import pytest
from sgfmill.boards import Board

from game.go import scoring
from game.go.rules import RULES
from game.position import Position
from game.rules import EMPTY, FIRST, SECOND, Setup

COLOURS = {FIRST: "b", SECOND: "w", EMPTY: None}
GAMES_BY_SIZE = {2: 200, 3: 300, 5: 1500, 6: 400, 7: 200, 8: 100, 9: 200}
GAMES_BY_SIZE |= dict.fromkeys(range(10, 20), 3)


def snapshot(board):
    return tuple(map(tuple, board.board))


def attempt(board, cell, side, seen):
    """The board after the move, or why there is none."""
    row, column = divmod(cell, board.side)
    after = board.copy()
    after.play(row, column, COLOURS[side])
    if after.get(row, column) is None:
        return "suicide"
    return "repetition" if snapshot(after) in seen else after


def our_verdict(position, cell):
    if objection := position.objection(cell):
        return "suicide" if "liberties" in str(objection) else "repetition"
    return None


def play_and_compare(size, chance, verdicts):
    position, board = Position.start(RULES, Setup(size)), Board(size)
    seen = {snapshot(board)}
    for _ in range(chance.randint(size * size // 2, 2 * size * size + 8)):
        empty = [cell for cell, stone in enumerate(chain(*board.board)) if not stone]
        cell = chance.choice(empty)
        if chance.random() < 0.04:
            position = position.play(position.pass_move)
            continue
        outcome = attempt(board, cell, position.to_play, seen)
        verdict = outcome if isinstance(outcome, str) else None
        assert our_verdict(position, cell) == verdict
        verdicts.add(verdict)
        if not verdict:
            position, board = position.play(cell), outcome
            seen.add(snapshot(board))
            assert [[COLOURS[it] for it in row] for row in position.stones.tolist()] == board.board
    assert scoring.count(position).margin == board.area_score()


@pytest.mark.parametrize("size", GAMES_BY_SIZE)
def test_stones_legality_and_area_agree(size):
    verdicts = set()
    for seed in range(GAMES_BY_SIZE[size]):
        play_and_compare(size, random.Random(seed), verdicts)
    if size <= 7:
        assert verdicts == {None, "suicide", "repetition"}
