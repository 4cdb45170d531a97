"""`kosumi play`: the window, straight into a game."""

from typing import Annotated

import typer

from game.refusal import Refusal
from ui.cli.options import (
    GameArgument,
    HandicapOption,
    KomiOption,
    ModelOption,
    SizeOption,
    checked_model,
    checked_setup,
)


def play(
    game: GameArgument,
    level: Annotated[int | None, typer.Option(help="The engine's strength, 1 to 10.")] = None,
    second: Annotated[bool, typer.Option("--second", help="Play White, or O.")] = False,
    two_players: Annotated[
        bool, typer.Option("--two-players", help="Play another person.")
    ] = False,
    size: SizeOption = None,
    komi: KomiOption = None,
    handicap: HandicapOption = 0,
    model: ModelOption = None,
) -> None:
    """Play a game in the window."""
    from ui.seats import DEFAULT_LEVEL, PERSON, Seat
    from ui.window.app import open_window

    if two_players and (level is not None or model or second):
        raise Refusal("--two-players takes no --level, --model or --second")
    setup = checked_setup(game, size, komi, handicap)
    engine = Seat(DEFAULT_LEVEL if level is None else level, checked_model(game, model))
    other = PERSON if two_players else engine
    open_window(
        "play", game=game, seats=(other, PERSON) if second else (PERSON, other), setup=setup
    )
