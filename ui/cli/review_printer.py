"""What `kosumi review` prints and writes for its files."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import count
from pathlib import Path

from game import sgf
from game.refusal import Refusal
from training.files import free_paths, write_atomically
from ui.cli.output import complain, print_json
from ui.printable import printable
from ui.review.annotation import annotate
from ui.review.batch import Reviewer
from ui.review.report import Report

Show = Callable[[float, str], None]  # the share done, and what is being done


class ReviewPrinter:
    """What cannot be read is named and passed over. A bad model or a full disk ends it all."""

    def __init__(self, reviewer: Reviewer, moves: bool, json: bool, out: Path | None) -> None:
        self._reviewer, self._moves, self._json, self._out = reviewer, moves, json, out
        self.has_failed = False

    def review(self, paths: Sequence[Path], show: Show) -> None:
        for index, path in enumerate(paths):
            try:
                games = sgf.read_file(path)
            except Refusal as refusal:
                self._fail(refusal)
            else:
                self._review_file(path, games, _part_of(show, index, len(paths)))

    def _review_file(self, path: Path, games: sgf.Collection, show: Show) -> None:
        for number, game in enumerate(games, 1):
            if isinstance(game, sgf.Unreadable):
                self._fail(Refusal("cannot read {path}: {cause}", path=path, cause=game.refusal))
                continue
            several = len(games) > 1
            title = printable(f"{path}, game {number} of {len(games)}" if several else str(path))
            progress = partial(_part_of(show, number - 1, len(games)), words=title)
            report = self._reviewer.report_on(game, progress)
            if self._json:
                print_json(file=str(path), game=number, **report.facts())
            self._say(title, *report.lines(self._moves), "")
            if self._out and report.analyses:
                annotate(game, report.analyses)
                stem = f"{path.stem}-game{number}" if several else path.stem
                self._illustrate(report, _free_path(self._out, stem, ".png"))
        if self._out:
            annotated = _free_path(self._out, path.stem, ".sgf")
            write_atomically(annotated, sgf.serialise(*games))
            self._say(f"Wrote {annotated}", "")

    def _illustrate(self, report: Report, picture: Path) -> None:
        from ui.review.figure import save_figure  # matplotlib is slow to load

        save_figure(report, picture)
        self._say(f"Wrote {picture}")

    def _fail(self, refusal: Refusal) -> None:
        complain(str(refusal))
        self.has_failed = True

    def _say(self, *lines: str) -> None:
        if not self._json:
            print(*map(printable, lines), sep="\n", flush=True)


def _part_of(show: Show, index: int, parts: int) -> Callable[..., None]:
    return lambda share, words: show((index + share) / parts, words)


def _free_path(folder: Path, name: str, suffix: str) -> Path:
    """Earlier reviews may have been edited since, so none is overwritten."""
    endings = (f"-{number}" if number > 1 else "" for number in count(1))
    return next(free_paths(folder, (f"{name}-review{ending}{suffix}" for ending in endings)))
