"""What a training run reports as it goes."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum


class Outcome(StrEnum):
    SOLVED = "solved"
    OUT_OF_STEPS = "out of steps"
    UNJUDGED = "no target"  # out of steps, on a task with no score that counts as solved
    DIVERGED = "diverged"  # its values left the range that the rewards allow
    COLLAPSED = "collapsed"  # its network gives one answer, whatever it sees

    @property
    def is_breakdown(self) -> bool:
        return self in (Outcome.DIVERGED, Outcome.COLLAPSED)


@dataclass(frozen=True)
class Progress:
    steps: int
    seconds: float  # of training alone, without the checks
    measures: dict[str, float]  # only a check has a "score"
    outcome: Outcome | None = None  # only the last record has one
    solved_at: float | None = None  # the score to reach, if the task has one


def curve(records: Iterable[Progress], measure: str) -> list[tuple[int, float]]:
    return [(it.steps, it.measures[measure]) for it in records if measure in it.measures]
