"""`kosumi review`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from ai.engine.limits import MOST_VISITS
from game.refusal import Refusal
from training.files import require_room
from training.language import LANGUAGES, set_language
from ui.cli.options import ModelOption, ThreadsOption
from ui.cli.output import JsonFlag


def review(
    files: Annotated[list[Path], Argument(help="SGF files.", metavar="FILE...")],
    visits: Annotated[int, Option(min=1, max=MOST_VISITS, help="For each move.")] = 400,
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
    if out:
        require_room(out)

    from ui.cli.progress_bar import progress_bar

    with progress_bar(hidden=json) as show:
        from ui.cli.review_printer import ReviewPrinter
        from ui.review.batch import Reviewer

        printer = ReviewPrinter(Reviewer(visits, threads, model), moves, json, out)
        printer.review(files, show)
    if printer.has_failed:
        raise Exit(1)
