"""What the play screen says, most pressing first."""

from functools import partial
from typing import TYPE_CHECKING

from training.language import tr
from ui import wording
from ui.live_game import LiveGame, Phase
from ui.window import theme
from ui.window.toolkit.dialogs import sentence
from ui.window.views.notice import Notice, explanation_notice, mistake_notice

if TYPE_CHECKING:
    from ui.window.screens.play.screen import Play


def notice_for(screen: Play) -> Notice:
    game, position = screen.game, screen.position
    if screen.objection:
        return Notice(sentence(screen.objection), _turn(game), theme.BAD)
    if shown := screen.explained or (screen.offer if screen.looking_at is None else None):
        return explanation_notice(shown)
    if screen.looking_at is None and (pressing := _pressing(screen)):
        return pressing
    # At the end of the game, the person's own move is the one before the engine's reply.
    recent = (screen.viewed - 1, screen.viewed) if screen.looking_at is None else (screen.viewed,)
    if mistake := next(filter(None, map(screen.mistakes().get, recent)), None):
        return mistake_notice(mistake, partial(screen.explain, mistake))
    if screen.looking_at is not None:
        headline = tr("Looking back at move {number}", number=position.move_number)
        return Notice(headline, wording.last_event(position), theme.BLUE)
    return Notice(_turn(game), wording.last_event(position))


def _pressing(screen: Play) -> Notice | None:
    game, position = screen.game, screen.position
    if game.phase is Phase.OVER:
        kept = "" if screen.unsaved else tr("The game is kept in your library.")
        return Notice(_turn(game), kept, theme.ACCENT)
    if game.phase is Phase.COUNTING and game.dead is None:
        return Notice(_turn(game), tr("Finding the dead stones…"))
    if game.phase is Phase.COUNTING:
        return Notice(_turn(game), tr("Click a stone to mark it dead or alive."))
    if screen.engine_failed:
        return Notice(
            tr("The engine did not move"), tr("Click to ask it again."), theme.BAD, screen.carry_on
        )
    if screen.hinting and screen.hinting.active:
        return Notice(tr("Looking for a good move…"), wording.last_event(position))
    if screen.hint is not None:
        headline = tr("Kosumi suggests {move}", move=wording.move_name(position, screen.hint))
        return Notice(
            headline, tr("Click here to play it."), theme.ACCENT, partial(screen.play, screen.hint)
        )
    if position.last_move == position.pass_move and game.awaits_person:
        text = tr("Pass too to end the game and count, or play on.")
        return Notice(wording.last_event(position), text, theme.WARNING)
    if (
        position.previous
        and position.previous.last_move == position.pass_move
        and game.awaits_person
    ):
        text = tr("{turn}: the game ends only when both pass in a row.", turn=_turn(game))
        return Notice(wording.last_event(position), text)
    return None


def _turn(game: LiveGame) -> str:
    if game.phase is not Phase.PLAYING:
        return (
            wording.result(game.position, game.result)
            if game.phase is Phase.OVER
            else tr("Both players passed")
        )
    side = wording.side_name(game.position, game.position.to_play)
    if game.awaits_engine:
        return tr("{side} is thinking…", side=side)
    return tr("Your turn") if len(game.people) == 1 else wording.whose_turn(game.position)
