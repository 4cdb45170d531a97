"""How long a review and reading records take: python -m benchmarks.review [FOLDER_OF_SGF]."""

import sys
import time
from contextlib import suppress
from pathlib import Path
from statistics import median

from ai.engine.model import load_model
from ai.engine.player import EnginePlayer
from game import sgf
from game.go.rules import RULES
from game.position import Position
from game.record import GameRecord
from game.refusal import Refusal
from game.sgf import source
from ui.review.batch import Reviewer

MOVES, VISITS, GAMES = 60, 400, 3
PAST_THE_LIMITS = {
    "size": b"(;C[" + b"x" * source.MAX_BYTES + b"])",
    "moves": b"(;B[])" * (source.MAX_NODES + 1),
    "properties": b"(;TR" + b"[aa]" * (source.MAX_VALUES + 1) + b")",
    "nesting": b"(;B[]" * (source.MAX_DEPTH + 1),
    "length": b"(" + b";B[]" * (source.MAX_NODES - 1) + b")",
}


def amateur_game(seed: int) -> GameRecord:
    """A weak level's moves surprise the search, so little of one tree serves the next."""
    player = EnginePlayer(load_model("go"), level=4, capture_dead=True, seed=seed)
    position = Position.start(RULES)
    while position.move_number < MOVES:
        position = position.play(player.choose(position).move)
    return GameRecord.leading_to(position)


def time_reviews(records: list[GameRecord]) -> None:
    reviewer, waits, costs = Reviewer(VISITS), [], []
    for record in records:
        wall, processor = time.perf_counter(), time.process_time()
        reviewer.report_on(record)
        waits.append(time.perf_counter() - wall)
        costs.append(time.process_time() - processor)
    print(f"{median(waits):.2f} s, using {median(costs):.2f} s of processor")


def time_reading(folder: Path) -> None:
    started = time.perf_counter()
    games = sum(len(sgf.read_file(path)) for path in folder.glob("*.sgf"))
    print(f"{games} records read and checked in {time.perf_counter() - started:.2f} s")


def time_refusals() -> None:
    for limit, content in PAST_THE_LIMITS.items():
        started, outcome = time.perf_counter(), "refused"
        with suppress(Refusal):
            sgf.parse_collection(content)
            outcome = "ACCEPTED"
        print(f"Past the limit of {limit}: {outcome} in {time.perf_counter() - started:.2f} s")


def main() -> None:
    records = [amateur_game(seed) for seed in range(GAMES)]
    Reviewer(visits=32).report_on(records[0])
    print(f"{MOVES} moves at {VISITS} visits, network {load_model('go').shape}, median of {GAMES}")
    time_reviews(records)
    time_refusals()
    for folder in sys.argv[1:]:
        time_reading(Path(folder))


if __name__ == "__main__":
    main()
