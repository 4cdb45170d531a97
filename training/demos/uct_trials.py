"""The UCT experiment: the engine's own search, marked against perfect tic-tac-toe."""

from collections.abc import Iterator

import numpy as np

from ai.engine.perfect import perfect_moves
from ai.engine.search import Budget
from ai.engine.uct import RolloutSearch
from game.position import Position
from game.registry import rules_of
from training.demos.experiments import RANDOM, Experiment
from training.demos.findings import Trial

PUZZLES = 200  # for each seed
MOST_STONES = 4  # with more, so little is left to search that every constant gets it right


def uct_trials(experiment: Experiment, seeds: range) -> Iterator[Trial]:
    for seed in seeds:
        random = np.random.default_rng(seed)
        puzzles = [_puzzle(random) for _ in range(PUZZLES)]
        guessed = np.mean([random.choice(it.legal_moves()) in perfect_moves(it) for it in puzzles])
        yield Trial(RANDOM, seed, {"score": [float(guessed)] * len(experiment.xs)})
        for name, exploration in experiment.variants.items():
            assert isinstance(exploration, float)
            search = RolloutSearch(exploration, seed)
            marks = [_marks(search, puzzle, experiment.xs) for puzzle in puzzles]
            yield Trial(name, seed, {"score": np.mean(marks, axis=0).tolist()})


def _puzzle(random: np.random.Generator) -> Position:
    """An opening, reached by random moves, in which some move is a mistake."""
    while True:
        position = Position.start(rules_of("tictactoe"))
        for _ in range(random.integers(1, MOST_STONES + 1)):
            position = position.play(random.choice(position.legal_moves()))
        if len(perfect_moves(position)) < len(position.legal_moves()):
            return position


def _marks(search: RolloutSearch, puzzle: Position, simulations: tuple[int, ...]) -> list[bool]:
    """Whether its choice is perfect, each time that one search reaches these counts."""
    search.forget()
    perfect = perfect_moves(puzzle)
    return [search.run(puzzle, Budget(visits)).best_move in perfect for visits in simulations]
