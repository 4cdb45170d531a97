"""The arguments and options that several commands take, and their checks."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ai.engine.limits import FEWEST_SECONDS, MOST_SECONDS, MOST_THREADS
from game.refusal import Refusal
from game.registry import GAMES, check_game, rules_of

if TYPE_CHECKING:
    from game.rules import Rules, Setup

GameArgument = Annotated[str, typer.Argument(help=" or ".join(GAMES), metavar="GAME")]
SizeOption = Annotated[int | None, typer.Option(help="Go: the board's side, 5 to 9.")]
KomiOption = Annotated[float | None, typer.Option(help="Go: the points that White is given.")]
HandicapOption = Annotated[int, typer.Option(help="Go: the stones that Black is given.")]
ModelOption = Annotated[Path | None, typer.Option(help="A model file, or a training run's folder.")]
ThreadsOption = Annotated[int, typer.Option(min=1, max=MOST_THREADS, help="Threads that search.")]


def check_seconds(option: str, seconds: float) -> None:
    """Typer's own range lets "nan" through."""
    if not FEWEST_SECONDS <= seconds <= MOST_SECONDS:
        message = "{option} must be from {low} to {high:,}, not {given}"
        raise Refusal(message, option=option, low=FEWEST_SECONDS, high=MOST_SECONDS, given=seconds)


def check_has_setup(rules: Rules) -> None:
    if not rules.ends_by_agreement:
        raise Refusal("{game} has no size, komi or handicap to choose", game=rules.name)


def checked_setup(game: str, size: int | None, komi: float | None, handicap: int) -> Setup | None:
    """None without options, so that the window need not wait for the rules to load."""
    check_game(game)
    if size is None and komi is None and not handicap:
        return None
    from ui.live_game import usual_setup

    rules = rules_of(game)
    check_has_setup(rules)
    if size is not None and size not in rules.sizes:
        low, high = rules.sizes[0], rules.sizes[-1]
        raise Refusal(
            "--size must be from {low} to {high}, not {size}", low=low, high=high, size=size
        )
    setup = usual_setup(size or rules.default.size, handicap)
    setup = setup if komi is None else setup._replace(komi=komi)
    rules.check_setup(setup)
    return setup


def checked_model(game: str, model: Path | None) -> str | None:
    if model is None:
        return None
    from ai.engine.model import SHIPPED, load_model

    load_model(game, model)
    return None if model == SHIPPED else str(model.resolve())
