"""What `kosumi review` prints about one game."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from ai.engine.analysis import Analysis
from ai.engine.review import Verdict, verdicts_on, worst_moves
from game.position import Position
from game.record import GameRecord
from game.rules import FIRST, SECOND
from training.language import tr
from ui import wording
from ui.review import words

LETTERS = {FIRST: "B", SECOND: "W"}


@dataclass(frozen=True)
class Report:
    record: GameRecord
    analyses: Mapping[Position, Analysis]  # empty where the engine cannot analyse

    @cached_property
    def line(self) -> list[Position]:
        """The position before the first move, and the one after each move."""
        moved = [node.position for node in self.record.main_line() if node.move]
        return [moved[0].previous or moved[0], *moved] if moved else [self.record.end.position]

    @cached_property
    def verdicts(self) -> list[Verdict]:
        return verdicts_on(self.line, self.analyses)

    def worst(self) -> list[Verdict]:
        return [it for side in (FIRST, SECOND) for it in worst_moves(self.verdicts, side)]

    def series(self) -> tuple[list[float], list[float]]:
        """The first player's win rates and leads, from the start."""
        analyses = [self.analyses[position] for position in self.line]
        return [it.win_rate_of(FIRST) for it in analyses], [it.lead_of(FIRST) for it in analyses]

    def facts(self) -> dict[str, Any]:
        record, end = self.record, self.record.end.position
        facts = {
            "size": record.setup.size,
            "komi": record.setup.komi,
            "black": record.player(FIRST),
            "white": record.player(SECOND),
            "moves": end.move_number,
            "stones": [int((end.stones == side).sum()) for side in (FIRST, SECOND)],
            "to_play": LETTERS[end.to_play],
            "result": record.result,
            "note": words.caveat(record),
        }
        return facts | self._findings() if self.analyses else facts

    def _findings(self) -> dict[str, Any]:
        rates, leads = self.series()
        lost = {it.position: round(it.points or 0, 2) for it in self.verdicts}
        return {
            "win_rates": [round(it, 3) for it in rates],
            "leads": [round(it, 2) for it in leads],
            "points_lost": [lost.get(position) for position in self.line[1:]],
            "worst": [
                {
                    "number": it.position.move_number,
                    "side": LETTERS[it.side],
                    "move": it.position.move_name(it.move),
                    "points_lost": lost[it.position],
                    "better": it.position.move_name(it.better),
                }
                for it in self.worst()
            ],
        }

    def lines(self, every_move: bool = False) -> Iterator[str]:
        record, (size, komi, _) = self.record, self.record.setup
        terms = [f"{size}×{size}", tr("komi {komi:g}", komi=komi)]
        length = tr("{count} moves", count=len(self.line) - 1)
        about = [*terms[: 2 * record.rules.ends_by_agreement], length, words.result(record)]
        yield " · ".join(filter(None, [words.pairing(record), *about]))
        yield from filter(None, [words.caveat(record)])
        if not self.analyses:
            return
        yield tr("At the end: {standing}", standing=words.standing(self.analyses[self.line[-1]]))
        if every_move:
            yield from map(self._move_line, self.verdicts)
        for side in (FIRST, SECOND):
            name, worst = words.player_name(record, side), worst_moves(self.verdicts, side)
            yield tr("Worst moves of {name}:" if worst else "{name} made no mistake.", name=name)
            yield from (f"  {words.summary(it)}" for it in worst)

    def _move_line(self, verdict: Verdict) -> str:
        played = f"{LETTERS[verdict.side]} {wording.move_name(verdict.position, verdict.move):4}"
        lost = f"{-(verdict.points or 0):z6.1f}"
        standing = words.standing(self.analyses[verdict.position])
        return f"{verdict.position.move_number:5} {played} {lost}  {standing}"
