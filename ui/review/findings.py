"""A review that fills in while a person is already looking at it."""

from collections.abc import Callable, Iterable

from ai.engine.analysis import Analysis
from ai.engine.review import REVIEW_VISITS, Verdict, positions_to_review, verdict_on
from ai.engine.search import Budget, Stop
from game.position import Position
from ui.engines import Analyst


class Findings:
    """Verdicts rest on each position's first full look, so they hold still as analysis deepens."""

    def __init__(self, analyst: Analyst) -> None:
        self._analyst = analyst
        self._looks: dict[Position, Analysis] = {}
        self.verdicts: dict[Position, Verdict] = {}

    def cover(self, line: Iterable[Position], stop: Stop, report: Callable[[], object]) -> None:
        for position in positions_to_review(line):
            is_new = position not in self._looks
            if is_new:
                analysis = self._analyst.analyse(position, Budget(REVIEW_VISITS), stop)
                if stop():
                    return
                self._looks[position] = analysis
            if position not in self.verdicts and (verdict := verdict_on(position, self._looks)):
                self.verdicts[position] = verdict
            if is_new:
                report()

    def along(self, line: Iterable[Position]) -> list[Verdict]:
        return [self.verdicts[it] for it in dict.fromkeys(line) if it in self.verdicts]

    def share_done(self, line: list[Position]) -> float:
        return sum(position in self._looks for position in line) / len(line)
