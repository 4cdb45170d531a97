"""Reviewing files one after another, with one engine for them all."""

import math
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Event

from ai.engine.analysis import Analysis
from ai.engine.evaluator import Evaluator
from ai.engine.guided import GuidedSearch
from ai.engine.model import load_model
from ai.engine.review import analyse_line, positions_to_review
from game.position import Position
from game.record import GameRecord
from training.cores import usable_cores
from ui.review import words
from ui.review.report import Report

STRETCHES = 4  # of a game, searched side by side; within each, the tree carries over


class Reviewer:
    def __init__(self, visits: int, threads: int = 1, model: Path | None = None) -> None:
        self._visits, self._threads, self._model = visits, threads, model
        self._evaluators: dict[str, Evaluator] = {}

    def report_on(
        self, record: GameRecord, progress: Callable[[float], object] = lambda _: None
    ) -> Report:
        """With one thread a search, a record gets the same report on any number of cores."""
        progress(0)
        if not words.can_analyse(record):
            return Report(record, {})
        positions = positions_to_review(node.position for node in record.main_line())
        analyses: dict[Position, Analysis] = {}
        ended = Event()

        def analyse(search: GuidedSearch, stretch: list[Position]) -> None:
            for position, analysis in analyse_line(search, stretch, self._visits, ended.is_set):
                analyses[position] = analysis
                progress(len(analyses) / len(positions))

        length = math.ceil(len(positions) / STRETCHES)
        stretches = [positions[it : it + length] for it in range(0, len(positions), length)]
        with ThreadPoolExecutor(usable_cores()) as pool:
            try:
                list(pool.map(analyse, [self._search(record) for _ in stretches], stretches))
            finally:  # Ctrl+C reaches this thread alone
                ended.set()
        return Report(record, {position: analyses[position] for position in positions})

    def _search(self, record: GameRecord) -> GuidedSearch:
        game = record.rules.name
        if game not in self._evaluators:
            self._evaluators[game] = Evaluator(load_model(game, self._model).graph)
        return GuidedSearch(self._evaluators[game], self._threads, seed=0)
