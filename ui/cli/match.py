"""`kosumi match`."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack
from enum import StrEnum
from itertools import count, islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from game.refusal import Refusal
from game.registry import rules_of
from training.files import free_paths, require_room
from ui.cli.options import GameArgument, check_has_setup, check_seconds
from ui.cli.output import JsonFlag, print_json

if TYPE_CHECKING:
    from game.position import Position
    from game.rules import Rules
    from training.arena.match import Match
    from training.arena.referee import Game

MOST_GAMES = 1_000_000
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
    games: Annotated[int, Option(min=1, max=MOST_GAMES, help="How many to play.")] = 10,
    size: Annotated[int | None, Option(help="Go: the board; 9 unless given.")] = None,
    komi: Annotated[float | None, Option(help="Go: 7, or 0.5 with a handicap.")] = None,
    handicap: Annotated[int, Option(help="Go: Black's stones.")] = 0,
    side: Annotated[Side, Option(help="A's side; black is the first player.")] = Side.BOTH,
    openings: Annotated[
        bool, Option("--openings", help="Start each pair of games from two random inner stones.")
    ] = False,
    seed: Annotated[int | None, Option(min=0, help="Repeats openings and our own players.")] = None,
    timeout: Annotated[float, Option(help="Seconds a GTP engine may stall.")] = 120,
    out: Annotated[Path | None, Option(help="A folder to keep each game in, as SGF.")] = None,
    json: JsonFlag = False,
) -> None:
    """Play two engines against each other, and report A's score."""
    from ui.cli.progress_bar import progress_bar

    check_seconds("--timeout", timeout)
    with progress_bar(hidden=json) as show, ExitStack() as stack:
        from game.rules import FIRST, SECOND
        from training.arena.match import Match
        from training.arena.players import open_player

        rules = rules_of(game)
        start = _start(rules, size, komi, handicap)
        seeds = (None, None) if seed is None else (2 * seed, 2 * seed + 1)
        first, second = (
            stack.enter_context(open_player(spec, rules, its_seed, timeout))
            for spec, its_seed in zip((a, b), seeds, strict=True)
        )
        a_side = {Side.BLACK: FIRST, Side.WHITE: SECOND}.get(side)
        series = Match(start, first, second, a_side=a_side, openings=openings, seed=seed)
        paths = _paths_in(out) if out else None
        try:
            for finished, its_side in _play(series, games, show):
                _report_game(series, finished, its_side, json)
                if paths:
                    _keep(finished, {its_side: a, -its_side: b}, next(paths))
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
    if setup != usual:
        check_has_setup(rules)
    return Position.start(rules, setup)


def _play(
    series: Match, games: int, show: Callable[[float, str], None]
) -> Iterator[tuple[Game, int]]:
    def follow(position: Position) -> None:
        done = series.score.games
        show(done / games, f"Game {done + 1} of {games} · move {position.move_number + 1}")

    return islice(series.games(follow), games)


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


def _paths_in(folder: Path) -> Iterator[Path]:
    require_room(folder)
    return free_paths(folder, (f"game-{number:04}.sgf" for number in count(1)))


def _keep(game: Game, names: dict[int, str], path: Path) -> None:
    from game import sgf
    from training.files import write_atomically

    record = game.record()
    for side, name in names.items():
        record.set_player(side, name)
    write_atomically(path, sgf.serialise(record))
