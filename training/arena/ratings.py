"""Elo ratings from the results of duels."""

from typing import NamedTuple

import numpy as np


class Duel(NamedTuple):
    player: int
    opponent: int
    score: float  # the player's: a draw is half a win
    games: int


def elo_ratings(duels: list[Duel]) -> dict[int, float]:
    """A Bradley-Terry fit, with the lowest-numbered player at 0.

    Each duel is given one extra draw, so that a clean sweep is a finite difference.
    """
    players = sorted({side for duel in duels for side in (duel.player, duel.opponent)})
    if not players:
        return {}
    sides = np.zeros((len(duels), len(players)))
    for row, duel in enumerate(duels):
        sides[row, [players.index(duel.player), players.index(duel.opponent)]] = 1, -1
    sides = sides[:, 1:]
    scores, games = np.array([(duel.score + 0.5, duel.games + 1) for duel in duels]).T
    strengths = np.zeros(len(players) - 1)
    for _ in range(50):  # Newton's method
        expected = 1 / (1 + np.exp(-sides @ strengths))
        curvature = sides.T @ (sides * (games * expected * (1 - expected))[:, None])
        gradient = sides.T @ (scores - games * expected)
        strengths += np.linalg.lstsq(curvature, gradient)[0].clip(-1, 1)
    return dict(zip(players, [0.0, *(strengths * 400 / np.log(10)).tolist()], strict=True))
