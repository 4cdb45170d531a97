"""`kosumi match`."""

from __future__ import annotations

from contextlib import ExitStack
from enum import StrEnum
from itertools import count, islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from game.refusal import Refusal
from game.registry import rules_of
from ui.cli.options import GameArgument
from ui.cli.output import JsonFlag, print_json
from ui.folders import first_free

if TYPE_CHECKING:
    from game.position import Position
    from game.rules import Rules
    from training.arena.match import Match
    from training.arena.referee import Game

PLAYERS = (
    "kosumi[:level=L,model=PATH,visits=N,seconds=S,threads=N,resign=0], "
    "uct[:simulations=N,seconds=S,exploration=C], random, perfect or gtp:COMMAND."
)


class Side(StrEnum):
    BOTH = "both"
    BLACK = "black"
    WHITE = "white"


def match(
    game: GameArgument,
    a: Annotated[str, Argument(help=PLAYERS)],
    b: Annotated[str, Argument(help="The same choices.")],
    games: Annotated[int, Option(min=1, help="How many to play.")] = 10,
    size: Annotated[int | None, Option(help="Go: the board; 9 unless given.")] = None,
    komi: Annotated[float | None, Option(help="Go: 7, or 0.5 with a handicap.")] = None,
    handicap: Annotated[int, Option(help="Go: Black's stones.")] = 0,
    side: Annotated[Side, Option(help="A's colour; black is X in tic-tac-toe.")] = Side.BOTH,
    openings: Annotated[
        bool, Option("--openings", help="Start each pair of games from two random inner stones.")
    ] = False,
    seed: Annotated[int | None, Option(min=0, help="Repeats openings and our own players.")] = None,
    timeout: Annotated[float, Option(min=0.01, help="Seconds a GTP engine may stall.")] = 120,
    out: Annotated[Path | None, Option(help="A folder to keep each game in, as SGF.")] = None,
    json: JsonFlag = False,
) -> None:
    """Play two engines against each other, and report A's score."""
    from game.rules import FIRST, SECOND
    from training.arena.match import Match
    from training.arena.players import open_player

    rules = rules_of(game)
    start = _start(rules, size, komi, handicap)
    a_side = {Side.BLACK: FIRST, Side.WHITE: SECOND}.get(side)
    with ExitStack() as stack:
        players = [
            stack.enter_context(
                open_player(spec, rules, seed if seed is None else 2 * seed + n, timeout)
            )
            for n, spec in enumerate((a, b))
        ]
        series = Match(start, *players, a_side=a_side, openings=openings, seed=seed)
        try:
            for finished, its_side in islice(series.games(), games):
                _report_game(series, finished, its_side, json)
                if out:
                    _keep(finished, {its_side: a, -its_side: b}, out)
        except Refusal as cause:
            message = "the match stopped with {done} of {games} games played: {cause}"
            raise Refusal(message, done=series.score.games, games=games, cause=cause) from cause
        finally:
            _report_match(series, a, b, json)


def _start(rules: Rules, size: int | None, komi: float | None, handicap: int) -> Position:
    from game.go.rules import HANDICAP_KOMI
    from game.position import Position
    from game.rules import Setup

    usual = rules.default
    if komi is None:
        komi = HANDICAP_KOMI if handicap else usual.komi
    setup = Setup(usual.size if size is None else size, komi, handicap)
    if rules.name != "go" and setup != usual:
        raise Refusal("--size, --komi and --handicap are for Go")
    return Position.start(rules, setup)


def _report_game(series: Match, game: Game, a_side: int, json: bool) -> None:
    number, position = series.score.games, game.position
    colour, moves = position.side_name(a_side), position.move_number
    outcome = ("draw", "win", "loss")[game.winner * a_side]
    if json:
        print_json(game=number, side=colour, outcome=outcome, result=game.result, moves=moves)
    else:
        by = f" ({game.result})" if position.rules.ends_by_agreement else ""
        print(f"Game {number}: {outcome} for A as {colour}{by} in {moves} moves", flush=True)


def _report_match(series: Match, a: str, b: str, json: bool) -> None:
    score, times = series.score, [watch.mean for watch in series.watches]
    if json:
        print_json(
            **score._asdict(),
            score=round(score.share, 4),
            interval=[round(it, 4) for it in score.interval],
            seconds_a_move=[round(it, 4) for it in times],
        )
    elif score.games:
        print(f"\nA  {a}  {times[0]:.3f} s a move\nB  {b}  {times[1]:.3f} s a move\nA: {score}")


def _keep(game: Game, names: dict[int, str], folder: Path) -> None:
    from game import sgf
    from training.files import write_atomically

    record = game.record()
    for side, name in names.items():
        record.set_player(side, name)
    path = first_free(folder, (f"game-{number:04}.sgf" for number in count(1)))
    write_atomically(path, sgf.serialise(record))
