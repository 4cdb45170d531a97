"""Ending a game of Go as people do: leaving dead stones on the board, and agreeing on them."""

from collections.abc import Iterator

import numpy as np

from ai.engine.analysis import Analysis
from ai.engine.evaluator import Evaluator
from ai.engine.guided import GuidedSearch
from ai.engine.search import Budget, Stop, never
from game.go.board import is_self_atari, point_of
from game.go.editing import resumed, with_komi, with_turn
from game.go.scoring import Count, Group, chains, count, rooms
from game.go.seki import holds_a_plain_seki
from game.position import Position
from game.rules import EMPTY, FIRST, SECOND, write_owners

JUDGING_VISITS = 400
CHECKING = Budget(visits=48)
ALIVE, DEAD, HOPELESS = 0.4, -0.2, -0.7  # mean ownership, for the stones' own side
OWNED = 0.15  # how sure the network must be of each point that is counted as someone's
EARLIEST_END = 0.3  # the share of the board that stones have used
MOST_POINTS_LOST, MOST_RISK = 3.0, 0.15  # what tidiness may seem to cost


def _doomed(position: Position, owners: np.ndarray, colour: int) -> Iterator[Group]:
    """Stones that share a room die together. Where its border is open, only the hopeless do."""

    def life(cells: frozenset[int]) -> float:
        return colour * owners.flat[list(cells)].mean()

    own_chains = [it for it in chains(position) if it.colour == colour]
    for room in rooms(position, colour):
        inside = [it for it in own_chains if it.stones <= room]
        is_lost = life(room) < DEAD and all(life(it.stones) < ALIVE for it in inside)
        yield from (it for it in inside if is_lost or life(it.stones) < HOPELESS)


def dead_by_ownership(position: Position, owners: np.ndarray) -> frozenset[int]:
    """Whole chains. Stones in seki live."""
    doomed = [*_doomed(position, owners, FIRST), *_doomed(position, owners, SECOND)]
    cells = frozenset(cell for chain in doomed for cell in chain.stones)
    return cells.difference(
        *(it.stones for it in doomed if holds_a_plain_seki(position, it, cells))
    )


def _is_settled(counted: Count, owners: np.ndarray) -> bool:
    return bool(np.all((counted.owners * owners >= OWNED) | (counted.owners == EMPTY)))


def _neutral_moves(position: Position, counted: Count) -> list[int]:
    board = position.state.board
    return [
        move
        for move in position.sensible_moves()
        if move != position.pass_move
        and counted.owners.flat[move] == EMPTY
        and not is_self_atari(board, point_of(board, move), position.to_play)
    ]


class Judge:
    """Has a search of its own, which cares for points more than the player's does."""

    def __init__(self, evaluator: Evaluator, seed: int | None = None) -> None:
        self._search = GuidedSearch(evaluator, lead_weight=0.5, seed=seed, cached=2048)

    def dead_stones(
        self, position: Position, visits: int = JUDGING_VISITS, stop: Stop = never
    ) -> frozenset[int]:
        """The cells of the stones that die whoever moves first, on the whole."""
        turns = (resumed(with_turn(position, side)) for side in (FIRST, SECOND))
        budget = Budget(max(1, visits // 2))
        owners = [self._search.run(self._made_even(it), budget, stop).owners for it in turns]
        return dead_by_ownership(position, np.mean(owners, axis=0))

    def _made_even(self, position: Position) -> Position:
        """With nothing at stake, neither side would be expected to try."""
        lead = self._search.run(position, Budget(visits=1)).lead_of(FIRST)
        setup = position.rules.even_setup(position.setup._replace(komi=position.state.komi), lead)
        return with_komi(position, setup.komi)

    def tidy_move(self, analysis: Analysis, move: int, stop: Stop = never) -> int:
        """Take the neutral points and then pass, rather than play needlessly in anyone's area."""
        position = analysis.position
        if position.state.used_count < EARLIEST_END * position.pass_move:
            return move  # however one-sided a small board looks, a person expects a game
        counted = count(position, dead_by_ownership(position, analysis.owners))
        neutral = _neutral_moves(position, counted)
        passes = move == position.pass_move
        if (not neutral) if passes else (move in neutral or len(neutral) > 2 * position.setup.size):
            return move
        best = self._search.run(position, CHECKING, stop)
        if not (passes or _is_settled(counted, best.owners)):
            return move
        if neutral:
            instead = self._search.run_among(neutral, position, CHECKING, stop)
            tidy = instead.best_move
        else:
            tidy = position.pass_move
            instead = self._search.run(resumed(position.play(tidy)), CHECKING, stop)
        if tidy == position.last_move:  # the second pass, so the count is the result
            win_rate, points_lost = (1 + np.sign(counted.margin) * position.to_play) / 2, 0.0
        else:
            win_rate = instead.win_rate_of(position.to_play)
            points_lost = best.lead - instead.lead_of(position.to_play)
        is_cheap = points_lost < MOST_POINTS_LOST and best.win_rate - win_rate < MOST_RISK
        return tidy if is_cheap and (passes or _is_settled(counted, instead.owners)) else move


def capturing_move(position: Position) -> int:
    """A move towards removing stones that are dead beyond doubt, or the pass if there are none."""
    owners = np.empty(position.pass_move, np.int8)
    write_owners(position.state, owners)
    dead = [
        it for it in chains(position) if it.colour != position.to_play == owners[min(it.stones)]
    ]
    liberties = (
        cell
        for it in sorted(dead, key=lambda it: len(it.liberties))
        for cell in sorted(it.liberties)
    )
    return next((cell for cell in liberties if not position.objection(cell)), position.pass_move)
