"""Reviewing a game: how each position stands, and what each move cost."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from ai.engine.analysis import Analysis
from ai.engine.perfect import is_solvable, move_values
from ai.engine.search import Budget, Search, Stop, never
from game.go.editing import resumed
from game.position import Position
from game.rules import FIRST, SECOND

REVIEW_VISITS = 400
WORST = 3
NOTICEABLE_POINTS = 1.0  # less is within the search's own noise
COSTLY_POINTS, COSTLY_CHANCES = 3.0, 0.08
RUINOUS_POINTS = 8.0  # costly even when the game is already decided


@dataclass(frozen=True)
class Verdict:
    """On one move, for the side that made it."""

    position: Position  # after the move
    side: int
    move: int
    points: float | None  # lost; None in a solved game, where only the outcome matters
    chances: float  # the win rate lost
    better_line: tuple[int, ...]  # starts with the best move, which may be the one played
    punishment: tuple[int, ...]  # how the opponent is expected to go on

    @property
    def better(self) -> int:
        return self.better_line[0]

    @property
    def is_costly(self) -> bool:
        if self.points is None:
            return self.chances > 0
        swings = self.points >= COSTLY_POINTS and self.chances >= COSTLY_CHANCES
        return swings or self.points >= RUINOUS_POINTS


def look_at(search: Search, position: Position, budget: Budget, stop: Stop = never) -> Analysis:
    """Inside the search a second pass ends the game with every stone alive; here it does not."""
    as_played = resumed(position) if position.rules.ends_by_agreement else position
    return search.run(as_played, budget, stop)


def positions_to_review(line: Iterable[Position]) -> list[Position]:
    """The line's own, and those that moves were made from: they differ for a move out of turn."""
    return list(dict.fromkeys(it for step in line for it in (step.previous, step) if it))


def analyse_line(
    search: Search, line: Iterable[Position], visits: int = REVIEW_VISITS, stop: Stop = never
) -> Iterator[tuple[Position, Analysis]]:
    """Each position as it is finished, in playing order so that the tree carries over."""
    for position in line:
        analysis = look_at(search, position, Budget(visits), stop)
        if stop():
            return
        yield position, analysis


def verdict_on(position: Position, analyses: Mapping[Position, Analysis]) -> Verdict | None:
    """On the move that led here, once the positions before and after it have been analysed."""
    before, move = position.previous, position.last_move
    if before is None or move is None or before.to_play == position.to_play:
        return None
    if before not in analyses or position not in analyses:
        return None
    side, earlier, later = before.to_play, analyses[before], analyses[position]
    better, punishment = _best_line(earlier), _best_line(later) if later.candidates else ()
    if is_solvable(position.rules):
        outcomes = move_values(before)
        best = max((move, *better[:1], *outcomes), key=outcomes.__getitem__)
        chances = (outcomes[best] - outcomes[move]) / 2
        return Verdict(position, side, move, None, chances, (best,), punishment)
    if move == better[0]:
        return Verdict(position, side, move, 0.0, 0.0, better, punishment)
    points = max(earlier.lead - later.lead_of(side), 0.0)
    chances = max(earlier.win_rate - later.win_rate_of(side), 0.0)
    return Verdict(position, side, move, points, chances, better, punishment)


def _best_line(analysis: Analysis) -> tuple[int, ...]:
    return analysis.candidates[0].line if analysis.candidates else (analysis.best_move,)


def verdicts_on(line: Iterable[Position], analyses: Mapping[Position, Analysis]) -> list[Verdict]:
    return [it for position in dict.fromkeys(line) if (it := verdict_on(position, analyses))]


def worst_moves(verdicts: Iterable[Verdict], side: int) -> list[Verdict]:
    """Up to three, the dearest first."""
    faults = [
        it
        for it in verdicts
        if it.side == side and (it.is_costly or (it.points or 0) >= NOTICEABLE_POINTS)
    ]
    faults.sort(key=lambda it: it.points or it.chances, reverse=True)
    return faults[:WORST]


def mistakes_among(verdicts: Sequence[Verdict]) -> list[Verdict]:
    """The costly moves and each side's worst, in playing order."""
    worst = {it for side in (FIRST, SECOND) for it in worst_moves(verdicts, side)}
    return [it for it in verdicts if it.is_costly or it in worst]
