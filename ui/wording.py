"""How moves, numbers and results are put into words."""

import re

from game.position import Position
from game.rules import FIRST, SECOND
from training.language import tr
from ui.live_game import LiveGame, is_go


def side_name(position: Position, side: int) -> str:
    return tr(position.side_name(side))


def move_name(position: Position, move: int) -> str:
    return tr("pass") if move == position.pass_move else position.move_name(move)


def terms(position: Position) -> list[str]:
    """The scoring, komi and handicap, for the header."""
    if not is_go(position):
        return []
    _, komi, handicap = position.setup
    stones = [tr("{count} handicap stones", count=handicap)] if handicap >= 2 else []
    return [tr("Area scoring"), tr("komi {komi:g}", komi=komi), *stones]


def player_name(game: LiveGame, side: int) -> str:
    seat = game.seat(side)
    if seat.name or not seat.is_person:
        return seat.title()
    return tr("You") if len(game.people) == 1 else side_name(game.position, side)


def last_event(position: Position) -> str:
    """The move that led here, and what it captured."""
    before, move = position.previous, position.last_move
    if before is None or move is None:
        return tr("{side} moves first.", side=side_name(position, position.to_play))
    side, point = side_name(position, before.to_play), position.move_name(move)
    if move == position.pass_move:
        return tr("{side} passed.", side=side)
    if taken := int(((before.stones != 0) & (position.stones == 0)).sum()):
        return tr(
            "{side} played {point} and captured {count}.", side=side, point=point, count=taken
        )
    return tr("{side} played {point}.", side=side, point=point)


def result(position: Position, text: str) -> str:
    """A result as SGF writes it, spelt out. Any other text stays as it is."""
    if text.lower() in ("0", "draw", "jigo"):
        return tr("A draw")
    found = re.fullmatch(r"([BW])\+(\d+(?:\.\d+)?|R|Resign|)", text, re.IGNORECASE)
    if not found:
        return text
    side = side_name(position, FIRST if found[1].upper() == "B" else SECOND)
    if found[2][:1].isdigit():
        return tr("{side} wins by {points:g}", side=side, points=float(found[2]))
    if found[2]:
        return tr("{side} wins by resignation", side=side)
    return tr("{side} wins", side=side)


def whose_turn(position: Position) -> str:
    return tr("{side} to play", side=side_name(position, position.to_play))


def signed(points: float) -> str:
    return f"{points:+z.1f}".replace("-", "−")
