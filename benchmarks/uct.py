"""UCT simulations a second of CPU, beside OpenSpiel's C++ MCTS (pip install open_spiel)."""

import math
import time
from collections.abc import Callable

import pyspiel

from ai.engine.search import Budget
from ai.engine.uct import RolloutSearch
from game.position import Position
from game.registry import rules_of

CASES = (
    ("go", "go(board_size=9,komi=7.0)", 5_000, 3),
    ("tictactoe", "tic_tac_toe", 1_000, 300),
    ("tictactoe", "tic_tac_toe", 100_000, 5),
)


def seconds_each(search: Callable[[], object], repeats: int) -> float:
    search()
    began = time.process_time()
    for _ in range(repeats):
        search()
    return (time.process_time() - began) / repeats


def compare(game: str, peers_name: str, simulations: int, repeats: int) -> None:
    start, search = Position.start(rules_of(game)), RolloutSearch(seed=1)
    peers_game = pyspiel.load_game(peers_name)
    rollouts = pyspiel.RandomRolloutEvaluator(1, 1)
    bot = pyspiel.MCTSBot(peers_game, rollouts, math.sqrt(2), simulations, 1000, False, 1, False)

    def ours() -> None:
        search.forget()
        search.run(start, Budget(simulations))

    kosumi = simulations / seconds_each(ours, repeats)
    peer = simulations / seconds_each(lambda: bot.step(peers_game.new_initial_state()), repeats)
    print(f"{game}, {simulations:,} a search: {kosumi:,.0f} to {peer:,.0f}, {kosumi / peer:.1f}×")


if __name__ == "__main__":
    for case in CASES:
        compare(*case)
