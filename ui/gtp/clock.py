"""One player's clock under Canadian byo-yomi, and how much of it to spend on a move."""

from dataclasses import dataclass

LAG = 0.05  # seconds a move that the controller may count and we cannot see
SAFE_SHARE = 0.8
FEWEST_MOVES = 15  # that main time must always last for


@dataclass
class Clock:
    """Runs by itself, for controllers that never send time_left."""

    period: float
    period_stones: int
    left: float
    stones: int = 0  # to play in the time left; 0 during main time

    def allowance(self, empty_points: int) -> float:
        """Seconds to think about the next move."""
        per_stone = self.period / self.period_stones if self.period_stones else 0.0
        if self.stones:
            seconds = self.left / self.stones
        else:
            seconds = self.left / (FEWEST_MOVES + empty_points / 3) + per_stone
        return max(SAFE_SHARE * seconds - LAG, 0.0)

    def spend(self, seconds: float) -> None:
        self.left -= seconds
        if not self.stones and self.left <= 0 and self.period_stones:
            self.left, self.stones = self.left + self.period, self.period_stones
        if self.stones:
            self.stones -= 1
            if not self.stones:
                self.left, self.stones = self.period, self.period_stones
