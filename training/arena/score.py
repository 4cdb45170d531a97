"""What a number of games says about two players."""

import math
from typing import NamedTuple

Z_95 = 1.96


class Score(NamedTuple):
    wins: int = 0
    draws: int = 0
    losses: int = 0

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

    @property
    def share(self) -> float:
        """Of the points; a draw is half a win."""
        return (self.wins + self.draws / 2) / self.games if self.games else 0.5

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval for the share. Draws only make it cautious."""
        if not self.games:
            return 0.0, 1.0
        share, spread = self.share, Z_95**2 / self.games
        centre = share + spread / 2
        radius = math.sqrt(spread * share * (1 - share) + spread**2 / 4)
        low, high = (centre - radius) / (1 + spread), (centre + radius) / (1 + spread)
        return max(low, 0.0), min(high, 1.0)

    def plus(self, outcome: int) -> Score:
        """With one more game: 1 for a win, 0 for a draw, -1 for a loss."""
        return Score(
            self.wins + (outcome > 0), self.draws + (outcome == 0), self.losses + (outcome < 0)
        )

    def __str__(self) -> str:
        low, high = self.interval
        return (
            f"{self.wins} won, {self.draws} drawn, {self.losses} lost: "
            f"{self.share:.1%} (95% interval {low:.0%} to {high:.0%})"
        )
