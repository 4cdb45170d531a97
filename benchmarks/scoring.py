"""Our count beside GNU Go's, on games that ended with dead stones still on the board.

GNU Go plays a game out before it counts, and gives nobody the eyes in a seki. Where its result is
not the area count with its own dead stones removed, the game is marked as unsettled.
"""

import argparse
import shlex
from collections.abc import Iterator
from contextlib import closing
from itertools import count as numbers
from pathlib import Path

import numpy as np

from ai.engine.model import load_model
from ai.engine.player import EnginePlayer, Player
from benchmarks.go_strength import GNU_GO
from game import sgf
from game.go.rules import RULES
from game.go.scoring import count, result_text
from game.position import Position
from game.record import GameRecord
from training.arena.gtp_player import GtpPlayer
from training.arena.gtp_process import GtpProcess
from training.arena.match import two_stone_opening
from training.files import write_atomically

RULE_OPTIONS = "--mode gtp --chinese-rules --positional-superko --never-resign"
DEAD_STONES, UNSETTLED = "final_status_list dead", "unsettled"


def play_out(player: Player, seed: int) -> Position:
    """From four random stones: with two, GNU Go would play some games twice."""
    random = np.random.default_rng(seed)
    position = two_stone_opening(two_stone_opening(Position.start(RULES), random), random)
    while not position.is_over:
        move = player.choose(position).move
        assert move is not None
        position = position.play(move)
    return position


def finished_games(given: argparse.Namespace) -> Iterator[tuple[Path, GameRecord]]:
    """Each is kept with GNU Go's result, so that the next run need not play it again."""
    model, gnu_go = load_model("go", given.model), f"{shlex.quote(given.gnugo)} {RULE_OPTIONS}"
    with (
        closing(GtpPlayer(f"{gnu_go} --level {given.gnugo_level}")) as peer,
        closing(GtpProcess(f"{gnu_go} --level 10", 600)) as referee,
    ):
        for number in numbers(given.first):
            path = given.folder / f"{given.players}-{number:03}.sgf"
            if not path.exists():
                ours = EnginePlayer(model, 1 + number % 4, seed=number)
                record = GameRecord.leading_to(
                    play_out(peer if given.players == "gnugo" else ours, number)
                )
                write_atomically(path, sgf.serialise(record))
                referee.ask(f"loadsgf {path}")
                dead = map(record.end.position.parse_move, referee.ask(DEAD_STONES).split())
                as_it_stands = result_text(count(record.end.position, set(dead)).margin)
                referee.ask(f"loadsgf {path}")
                record.result = referee.ask("final_score").removesuffix(".0")
                record.end.comment = "" if record.result == as_it_stands else UNSETTLED
                write_atomically(path, sgf.serialise(record))
            yield path, sgf.load(path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("players", choices=("gnugo", "weak"), help="GNU Go, or our levels 1 to 4")
    parser.add_argument("folder", type=Path, help="where the games are kept")
    parser.add_argument("--games", type=int, default=300)
    parser.add_argument("--first", type=int, default=0, help="the first game's number and seed")
    parser.add_argument("--model", type=Path)
    parser.add_argument("--gnugo", default=GNU_GO)
    parser.add_argument("--gnugo-level", type=int, default=10)
    given = parser.parse_args()
    player = EnginePlayer(load_model("go", given.model), visits=400, may_resign=False, seed=1)
    agreed = passed = counted = settled = agreed_settled = 0
    for path, record in finished_games(given):
        end = record.end.position
        ours = result_text(count(end, player.judge.dead_stones(end)).margin)
        if ours == record.result == result_text(count(end).margin):
            continue  # no dead stones
        counted += 1
        agreed += ours == record.result
        if record.end.comment != UNSETTLED:
            settled += 1
            agreed_settled += ours == record.result
        assert end.previous
        passed += player.choose(end.previous).move == end.pass_move
        if ours != record.result:
            print(f"{path.name}: {ours}, and GNU Go {record.result} {record.end.comment}")
        if counted == given.games:
            break
    print(f"Of {counted} games, the counts agree in {agreed}; we too would pass in {passed}.")
    print(f"Of the {settled} that were settled, the counts agree in {agreed_settled}.")


if __name__ == "__main__":
    main()
