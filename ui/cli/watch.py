"""`kosumi watch`: the window, straight into self-play."""

from dataclasses import replace

from ui.cli.options import (
    GameArgument,
    HandicapOption,
    KomiOption,
    ModelOption,
    SizeOption,
    checked_model,
    checked_setup,
)


def watch(
    game: GameArgument,
    size: SizeOption = None,
    komi: KomiOption = None,
    handicap: HandicapOption = 0,
    model: ModelOption = None,
) -> None:
    """Watch the engine play itself in the window."""
    from ui.seats import SELF_PLAY
    from ui.window.app import open_window

    setup = checked_setup(game, size, komi, handicap)
    seat = replace(SELF_PLAY[0], model=checked_model(game, model))
    open_window("watch", game=game, seats=(seat, seat), setup=setup)
