"""Ending a game of Go as people do: leaving dead stones on the board, and agreeing on them."""

from collections.abc import Iterator

import numpy as np

from ai.engine.analysis import Analysis
from ai.engine.evaluator import Evaluator
from ai.engine.guided import GuidedSearch
from ai.engine.search import Budget, Stop, never
from game.go.board import is_self_atari, point_of
from game.go.editing import resumed, with_komi, with_turn
from game.go.scoring import Count, Group, chains, count, rooms, touching
from game.go.seki import holds_a_plain_seki
from game.position import Position
from game.rules import EMPTY, FIRST, SECOND, write_owners

JUDGING_VISITS = 400
CHECKING = Budget(visits=48)
ALIVE, DEAD, HOPELESS = 0.4, -0.2, -0.7  # mean ownership, for the stones' own side
OWNED = 0.15  # how sure the network must be of each point that is counted as someone's
AT_STAKE = 0.6  # the change in a point's ownership that makes it worth a move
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


def _dead_on_the_whole(position: Position, *forecasts: Analysis) -> frozenset[int]:
    return dead_by_ownership(position, np.mean([it.owners for it in forecasts], axis=0))


def _is_settled(counted: Count, owners: np.ndarray) -> bool:
    return bool(np.all((counted.owners * owners >= OWNED) | (counted.owners == EMPTY)))


def _is_cheap(instead: Analysis, best: Analysis) -> bool:
    side = best.position.to_play
    return (
        best.lead - instead.lead_of(side) < MOST_POINTS_LOST
        and best.win_rate - instead.win_rate_of(side) < MOST_RISK
    )


def _at_stake(counted: Count, ours: Analysis, theirs: Analysis) -> set[int]:
    """The cells that a move would win, or keep from the opponent's next."""
    side = ours.position.to_play
    after_a_pass = np.minimum(side * counted.owners, side * theirs.owners)
    return set(np.flatnonzero(side * ours.owners - after_a_pass > AT_STAKE).tolist())


def _around(position: Position, cells: set[int]) -> set[int]:
    """With their neighbours, and the liberties of their stones."""
    liberties = (it.liberties for it in chains(position) if it.stones & cells)
    return cells.union(touching(cells, position.setup.size), *liberties)


def _is_safe_to_fill(position: Position, cell: int, side: int) -> bool:
    board = position.state.board
    return position.stones.flat[cell] == EMPTY and not is_self_atari(
        board, point_of(board, cell), side
    )


def _safe_moves(position: Position) -> list[int]:
    moves = (it for it in position.sensible_moves() if it != position.pass_move)
    return [it for it in moves if _is_safe_to_fill(position, it, position.to_play)]


def _neutral_moves(position: Position, counted: Count) -> list[int]:
    return [it for it in _safe_moves(position) if counted.owners.flat[it] == EMPTY]


def _preparations(position: Position, counted: Count) -> list[int]:
    """Moves at home, such as connections, after which a neutral point can be filled."""
    side, neutral = position.to_play, np.flatnonzero(counted.owners == EMPTY).tolist()
    at_home = (it for it in _safe_moves(position) if counted.owners.flat[it] == side)
    return [
        move
        for move in at_home
        if any(_is_safe_to_fill(position.play(move), it, side) for it in neutral)
    ]


class Judge:
    """Has a search of its own, which cares for points more than the player's does."""

    def __init__(self, evaluator: Evaluator, seed: int | None = None) -> None:
        self._search = GuidedSearch(evaluator, lead_weight=0.5, seed=seed, cached=2048)

    def dead_stones(
        self, position: Position, visits: int = JUDGING_VISITS, stop: Stop = never
    ) -> frozenset[int]:
        """The cells of the stones that die whoever moves first, on the whole."""
        return _dead_on_the_whole(position, *self._forecasts(position, visits, stop))

    def _forecasts(self, position: Position, visits: int, stop: Stop) -> list[Analysis]:
        """If the player to move plays on; and if the opponent does."""
        turns = (resumed(with_turn(position, it * position.to_play)) for it in (1, -1))
        budget = Budget(max(1, visits // 2))
        return [self._search.run(self._made_even(it), budget, stop) for it in turns]

    def _made_even(self, position: Position) -> Position:
        """With nothing at stake, neither side would be expected to try."""
        lead = self._search.run(position, Budget(visits=1)).lead_of(FIRST)
        setup = position.rules.even_setup(position.setup._replace(komi=position.state.komi), lead)
        return with_komi(position, setup.komi)

    def tidy_move(self, analysis: Analysis, move: int, stop: Stop = never) -> int:
        """Pass once the count is final: no sooner, and no later."""
        position = analysis.position
        if position.state.used_count < EARLIEST_END * position.pass_move:
            return move  # however one-sided a small board looks, a person expects a game
        if move != position.pass_move:
            move = self._unless_needless(analysis, move, stop)
        return self._last_business(position, stop) if move == position.pass_move else move

    def _unless_needless(self, analysis: Analysis, move: int, stop: Stop) -> int:
        """Take the neutral points and then pass, rather than play needlessly in anyone's area."""
        position = analysis.position
        counted = count(position, dead_by_ownership(position, analysis.owners))
        neutral = _neutral_moves(position, counted)
        if move in neutral or len(neutral) > 2 * position.setup.size:
            return move
        best = self._search.run(position, CHECKING, stop)
        if not _is_settled(counted, best.owners):
            return move
        if neutral:
            instead = self._search.run_among(neutral, position, CHECKING, stop)
            tidy = instead.best_move
        else:
            tidy = position.pass_move
            instead = self._search.run(resumed(position.play(tidy)), CHECKING, stop)
        if tidy == position.last_move:  # the second pass, so the count is the result
            win_rate = (1 + np.sign(counted.margin) * position.to_play) / 2
            is_cheap = best.win_rate - win_rate < MOST_RISK
        else:
            is_cheap = _is_cheap(instead, best)
        return tidy if is_cheap and _is_settled(counted, instead.owners) else move

    def _last_business(self, position: Position, stop: Stop) -> int:
        """A move where the count could still change, or else the pass.

        A search that plays to win hardly notices the last points of a game that is decided.
        """
        ours, theirs = self._forecasts(position, JUDGING_VISITS, stop)
        counted = count(position, _dead_on_the_whole(position, ours, theirs))
        is_urgent = ours.best_move in _around(position, _at_stake(counted, ours, theirs))
        moves = [ours.best_move] if is_urgent else _neutral_moves(position, counted)
        moves = moves or _preparations(position, counted)
        if not moves:
            return position.pass_move
        best = self._search.run(position, CHECKING, stop)
        instead = self._search.run_among(moves, position, CHECKING, stop)
        return instead.best_move if _is_cheap(instead, best) else position.pass_move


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
