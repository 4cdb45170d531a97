"""`kosumi review`."""

from __future__ import annotations

from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option

from game.refusal import Refusal
from training.files import write_atomically
from training.language import LANGUAGES, set_language
from ui.cli.options import ModelOption, ThreadsOption
from ui.cli.output import JsonFlag, complain, print_json
from ui.folders import first_free

if TYPE_CHECKING:
    from game.record import GameRecord
    from ui.review.batch import Reviewer
    from ui.review.report import Report


def review(
    files: Annotated[list[Path], Argument(help="SGF files.", metavar="FILE...")],
    visits: Annotated[int, Option(min=1, help="Visits for each move.")] = 400,
    threads: ThreadsOption = 1,
    model: ModelOption = None,
    moves: Annotated[bool, Option("--moves", help="Also print a line for every move.")] = False,
    out: Annotated[
        Path | None, Option(help="A folder for an annotated SGF and a figure of each game.")
    ] = None,
    language: Annotated[str, Option(help="Of the report and figure: en or zh.")] = "en",
    window: Annotated[bool, Option("--window", help="Open the file in the window.")] = False,
    json: JsonFlag = False,
) -> None:
    """Analyse game records, and name each player's worst moves."""
    if window:
        if len(files) > 1 or json or out or model:
            raise Refusal("--window takes one file, and no --json, --out or --model")
        from ui.window.app import open_window

        open_window("review", source=files[0])
        return

    if language not in LANGUAGES:
        raise Refusal("--language must be {known}", known=" or ".join(LANGUAGES))
    set_language(language)

    from ui.review.batch import Reviewer

    printer = _Printer(Reviewer(visits, threads, model), moves, json, out)
    for path in files:
        try:
            printer.review_file(path)
        except Refusal as refusal:
            printer.fail(refusal)
    if printer.has_failed:
        raise Exit(1)


class _Printer:
    def __init__(self, reviewer: Reviewer, moves: bool, json: bool, out: Path | None) -> None:
        self._reviewer, self._moves, self._json, self._out = reviewer, moves, json, out
        self.has_failed = False

    def fail(self, refusal: Refusal) -> None:
        complain(str(refusal))
        self.has_failed = True

    def review_file(self, path: Path) -> None:
        from game import sgf

        games = sgf.read_file(path)
        for number, game in enumerate(games, 1):
            if isinstance(game, sgf.Unreadable):
                self.fail(Refusal("cannot read {path}: {cause}", path=path, cause=game.refusal))
                continue
            report = self._review_game(game, path, number, len(games))
            if self._out and report.analyses:
                stem = f"{path.stem}-game{number}" if len(games) > 1 else path.stem
                self._illustrate(report, _free_path(self._out, f"{stem}-review", ".png"))
        if self._out:
            annotated = _free_path(self._out, f"{path.stem}-review", ".sgf")
            write_atomically(annotated, sgf.serialise(*games))
            self._say(f"Wrote {annotated}\n")

    def _review_game(self, record: GameRecord, path: Path, number: int, total: int) -> Report:
        from ui.cli.progress_bar import progress_bar

        title = f"{path}, game {number} of {total}" if total > 1 else str(path)
        with progress_bar(hidden=self._json) as show:
            report = self._reviewer.report_on(record, lambda share: show(share, title))
        if self._json:
            print_json(file=str(path), game=number, **report.facts())
        self._say("\n".join([title, *report.lines(self._moves), ""]))
        return report

    def _illustrate(self, report: Report, picture: Path) -> None:
        from ui.review.annotation import annotate
        from ui.review.figure import save_figure

        annotate(report.record, report.analyses)
        save_figure(report, picture)
        self._say(f"Wrote {picture}")

    def _say(self, text: str) -> None:
        if not self._json:
            print(text, flush=True)


def _free_path(folder: Path, stem: str, suffix: str) -> Path:
    """Earlier reviews may have been edited since, so none is overwritten."""
    names = (f"{stem}-{number}{suffix}" if number > 1 else stem + suffix for number in count(1))
    return first_free(folder, names)
