"""Reviewing files one after another, with one engine for them all."""

from collections.abc import Callable
from pathlib import Path

from ai.engine.evaluator import Evaluator
from ai.engine.guided import GuidedSearch
from ai.engine.model import load_model
from ai.engine.review import analyse_line
from game.record import GameRecord
from ui.review import words
from ui.review.report import Report


class Reviewer:
    def __init__(self, visits: int, threads: int = 1, model: Path | None = None) -> None:
        self._visits, self._threads, self._model = visits, threads, model
        self._evaluators: dict[str, Evaluator] = {}

    def report_on(
        self, record: GameRecord, progress: Callable[[float], object] = lambda _: None
    ) -> Report:
        """The same record gets the same report, on one thread, whatever came before it."""
        progress(0)
        analyses = {}
        if words.can_analyse(record):
            line = [node.position for node in record.main_line()]
            for position, analysis in analyse_line(self._search(record), line, self._visits):
                analyses[position] = analysis
                progress(len(analyses) / len(line))
        return Report(record, analyses)

    def _search(self, record: GameRecord) -> GuidedSearch:
        game = record.rules.name
        if game not in self._evaluators:
            self._evaluators[game] = Evaluator(load_model(game, self._model).graph)
        return GuidedSearch(self._evaluators[game], self._threads, seed=0)
