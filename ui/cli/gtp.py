"""`kosumi gtp`."""

import sys
from typing import Annotated

from typer import Option

from ai.engine.levels import TOP_LEVEL
from ai.engine.limits import MOST_VISITS
from game.refusal import Refusal
from ui.cli.options import ModelOption, ThreadsOption, check_seconds


def gtp(
    model: ModelOption = None,
    visits: Annotated[int | None, Option(min=1, max=MOST_VISITS, help="Visits a move.")] = None,
    seconds: Annotated[
        float | None, Option(help="Seconds a move: 1, or as the clock allows.")
    ] = None,
    level: Annotated[int | None, Option(help="Strength, from 1 to 10.")] = None,
    threads: ThreadsOption = 1,
    capture_dead: Annotated[
        bool, Option("--capture-dead", help="Capture every dead enemy stone before passing.")
    ] = False,
    resign: Annotated[bool, Option(help="Whether to resign hopeless games.")] = True,
    seed: Annotated[int | None, Option(min=0, help="Repeats the engine's random choices.")] = None,
) -> None:
    """Be a Go engine for Sabaki, GoGui and other programs, on standard input and output."""
    limits = [it for it in (visits, seconds, level) if it is not None]
    if len(limits) > 1:
        raise Refusal("give only one of --visits, --seconds and --level")
    if seconds is not None:
        check_seconds("--seconds", seconds)

    from ui.cli.progress_bar import GETTING_READY, progress_bar

    # A controller that shares its terminal with us wants nothing drawn there.
    with progress_bar(hidden=not sys.stdin.isatty()) as show:
        from ai.engine.model import load_model
        from ai.engine.player import EnginePlayer
        from ai.engine.warm_up import warm_up
        from ui.gtp.server import Server

        player = EnginePlayer(
            load_model("go", model),
            TOP_LEVEL if level is None else level,
            visits=visits,
            seconds=seconds,
            threads=threads,
            capture_dead=capture_dead,
            may_resign=resign,
            seed=seed,
        )
        warm_up("go", lambda share: show(share, GETTING_READY))
    # A stream of our own: Python cannot end while a thread waits on sys.stdin.
    lines = open(sys.stdin.fileno(), encoding="utf-8", errors="replace", closefd=False)  # noqa: SIM115
    Server(player, has_own_budget=bool(limits)).serve(lines, _write)


def _write(text: str) -> None:
    sys.stdout.buffer.write(text.encode())  # bytes, so that Windows adds no carriage returns
    sys.stdout.buffer.flush()
