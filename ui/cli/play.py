"""`kosumi play`: the window, straight into a game."""

from pathlib import Path
from typing import Annotated, Any

import typer

from game.refusal import Refusal
from game.registry import GAMES, check_game, rules_of

GameArgument = Annotated[str, typer.Argument(help=" or ".join(GAMES), metavar="GAME")]
SizeOption = Annotated[int | None, typer.Option(help="Go: the board's side, 5 to 9.")]
KomiOption = Annotated[float | None, typer.Option(help="Go: the points that White is given.")]
HandicapOption = Annotated[int, typer.Option(help="Go: the stones that Black is given.")]
ModelOption = Annotated[Path | None, typer.Option(help="A model file, or a training run's folder.")]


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

    setup = checked_setup(game, size, komi, handicap)
    engine = Seat(DEFAULT_LEVEL if level is None else level, checked_model(game, model))
    other = PERSON if two_players else engine
    open_window(
        "play", game=game, seats=(other, PERSON) if second else (PERSON, other), setup=setup
    )


def checked_setup(game: str, size: int | None, komi: float | None, handicap: int) -> Any:
    """None without options, so that the window need not wait for the rules to load."""
    check_game(game)
    if size is None and komi is None and not handicap:
        return None
    from ui.live_game import usual_setup

    rules = rules_of(game)
    if not rules.ends_by_agreement:
        raise Refusal("{game} has no size, komi or handicap to choose", game=game)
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
    from ai.engine.model import load_model

    load_model(game, model)
    return str(model.resolve())
