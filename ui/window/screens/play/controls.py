"""The play screen's keys and buttons, as the state of the game allows them."""

from functools import partial
from typing import TYPE_CHECKING

from training.language import tr
from ui.live_game import Phase, is_go
from ui.window.toolkit.canvas import Action
from ui.window.toolkit.controls import Button
from ui.window.toolkit.keys import Key

if TYPE_CHECKING:
    from ui.window.screens.play.screen import Play


def keys_for(screen: Play) -> list[Key]:
    passing = [Key("P", tr("Pass"), _pass_action(screen))] if is_go(screen.game.position) else []
    engine_move = screen.carry_on if screen.engine_failed else None
    if screen.may_move:
        engine_move = partial(screen.ask_hint, then_play=True)
    return [
        Key("Ctrl+Z", tr("Undo"), screen.undo if screen.game.can_undo else None),
        *passing,
        Key("H", tr("Hint"), screen.ask_hint if screen.may_move else None),
        Key("Enter", tr("Have the engine make this move"), engine_move),
        Key(
            "Space",
            tr("Show or hide the analysis"),
            partial(screen.set_analysing, not screen.analysing),
        ),
    ]


def _pass_action(screen: Play) -> Action | None:
    return partial(screen.play, screen.game.position.pass_move) if screen.may_move else None


def buttons_for(screen: Play) -> list[Button]:
    game = screen.game
    undo = Button(tr("Undo"), screen.undo if game.can_undo else None)
    save = Button(tr("Save"), screen.export)
    if screen.offer:
        return [
            Button(tr("Keep my move"), screen.keep_move),
            Button(tr("Take it back"), screen.undo, True),
        ]
    if game.phase is Phase.COUNTING:
        accept = None if game.dead is None else screen.accept_count
        return [
            undo._replace(label=tr("Resume play")),
            Button(tr("Accept the count"), accept, True),
        ]
    if game.phase is Phase.OVER:
        rematch = Button(tr("Rematch"), partial(screen.ask_to_leave, screen.rematch), True)
        return [undo, save, screen.review_button(), rematch]
    passing = [Button(tr("Pass"), _pass_action(screen))] if is_go(game.position) else []
    hint = Button(tr("Hint"), screen.ask_hint if screen.may_move else None)
    return [undo, *passing, hint, Button(tr("Resign"), screen.resign), save]
