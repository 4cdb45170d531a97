"""`kosumi train`."""

import re
import signal
import sys
import threading
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from game.refusal import Refusal
from game.registry import check_game
from ui.cli.options import GameArgument
from ui.cli.output import JsonFlag, print_json

if TYPE_CHECKING:
    from ai.engine.model import Shape
    from training.selfplay.plan import Plan, Status

JSON_EVERY, LOG_EVERY = 4, 20  # statuses, which come twice a second


def _parse_sizes(text: str) -> tuple[int, ...]:
    if span := re.fullmatch(r"\s*(\d\d?)-(\d\d?)\s*", text):
        low, high = sorted(map(int, span.groups()))
        return tuple(range(low, high + 1))
    sizes = text.replace(",", " ").split()
    if not all(size.isdecimal() and len(size) <= 2 for size in sizes):
        raise Refusal("--sizes takes sizes such as 9, 7,9 or 5-9, not {text!r}", text=text)
    return tuple(map(int, sizes))


def _parse_shape(text: str) -> Shape:
    from ai.engine.model import Shape

    found = re.fullmatch(r"(\d\d?)[x×](\d{1,3})", text)
    shape = Shape(*map(int, found.groups())) if found else Shape(0, 0)
    if shape.blocks not in range(1, 21) or shape.channels not in range(16, 257, 16):
        raise Refusal(
            "--network takes 1 to 20 blocks by 16 to 256 channels in steps of 16, "
            "such as 6x48, not {text!r}",
            text=text,
        )
    return shape


def _figures(status: Status) -> dict[str, object]:
    tally = status.tally
    return {
        "games": tally.games,
        "positions": tally.positions,
        "evaluations": tally.evaluations,
        "steps": tally.steps,
        "seconds": round(tally.seconds, 1),
        "network": str(status.shape),
        "rating": None if status.rating is None else round(status.rating),
        "actors": status.actors,
        "actors_lost": status.actors_lost,
        **{f"{name}_loss": round(loss, 4) for name, loss in status.losses.items()},
    }


def _summary(status: Status) -> str:
    parts = [f"{status.tally.games:,} games", f"network {status.shape}"]
    if status.losses:
        parts.append(f"policy loss {status.losses['policy']:.2f}")
    if status.rating is not None:
        parts.append(f"{status.rating:+.0f} Elo")
    return " · ".join(parts)


def _catch_interruptions() -> threading.Event:
    stop = threading.Event()
    for interruption in (signal.SIGINT, signal.SIGTERM):
        signal.signal(interruption, lambda *_: stop.set())
    return stop


def _train(plan: Plan, as_json: bool) -> Status:
    from ui.cli.progress_bar import progress_bar

    with progress_bar(hidden=as_json) as show:
        from training.selfplay import trainer  # torch takes seconds to load

        stop = _catch_interruptions()  # only from here is there anything to save
        for count, status in enumerate(trainer.train(plan, stop.is_set), 1):
            show(status.time_used, _summary(status))
            if status.note:
                print(status.note, file=sys.stderr)
            if as_json and count % JSON_EVERY == 0:
                print_json(**_figures(status))
            elif not as_json and not sys.stderr.isatty() and count % LOG_EVERY == 0:
                print(f"{status.time_used:4.0%} {_summary(status)}", file=sys.stderr)
    return status


def train(
    game: GameArgument,
    out: Annotated[Path, typer.Option(help="The run's folder. The same folder resumes.")],
    minutes: Annotated[float, typer.Option(help="How long to train.")],
    sizes: Annotated[str, typer.Option(help="Board sizes, such as 9, 7,9 or 5-9.")] = "",
    from_model: Annotated[
        Path | None, typer.Option(help="Start a new run from a model, a run, or 'shipped'.")
    ] = None,
    from_sgf: Annotated[
        Path | None, typer.Option(help="Start a new run by learning from this folder's games.")
    ] = None,
    network: Annotated[str, typer.Option(help="Blocks x channels. Default: it grows.")] = "",
    simulations: Annotated[
        int | None, typer.Option(min=2, max=400, help="For each move. Default: they rise.")
    ] = None,
    actors: Annotated[
        int | None, typer.Option(min=1, max=1024, help="Default: one for each core.")
    ] = None,
    ray: Annotated[str | None, typer.Option(help="Run the actors on this Ray cluster.")] = None,
    seed: Annotated[int | None, typer.Option(min=0)] = None,
    as_json: JsonFlag = False,
) -> None:
    """Train the engine by self-play. Ctrl+C saves and stops."""
    from training.selfplay.plan import Plan

    shape = _parse_shape(network) if network else None
    plan = Plan(
        check_game(game), minutes, out, _parse_sizes(sizes), from_model, from_sgf,
        shape, simulations, actors, ray, seed,
    )  # fmt: skip
    last = _train(plan, as_json)
    if as_json:
        print_json(**_figures(last))
    else:
        print(f"{_summary(last)}\nSaved in {out}")
