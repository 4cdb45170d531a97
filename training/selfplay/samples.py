"""Training samples. Each holds its game's moves, and the rules rebuild the planes when needed."""

from functools import cache
from typing import Any, NamedTuple

import numpy as np

from ai.engine.batch import Batch, new_batch, write_turned_planes
from ai.engine.tree import large_margin
from game.compiled import Record, compiled, new_record, record
from game.position import Position
from game.rules import Rules, Setup, play, reset

NO_REPLY = 255
FULL_BYTE = 255


def longest_game(cells: Any) -> Any:
    """Self-play stops here and counts the board as it stands."""
    return 2 * cells


@cache
def sample_type(rules: Rules) -> np.dtype:
    """Values are for the player to move."""
    cells = rules.cells(max(rules.sizes))
    return record(
        komi=np.float32,
        win=np.float32,  # -1 to 1
        lead=np.float32,
        size=np.uint8,
        handicap=np.uint8,
        ply=np.uint8,
        reply=np.uint8,  # the opponent's next move
        counted=np.uint8,  # whether `lead` and `owners` are known
        moves=(np.uint8, longest_game(cells)),
        policy=(np.uint8, cells + 1),  # square roots of probabilities; zeros without a search
        owners=(np.int8, cells),
    )


def checked(rules: Rules, samples: np.ndarray) -> np.ndarray:
    """Compiled code trusts its indices, so samples from a file must not reach it unchecked."""
    if samples.dtype != sample_type(rules) or not np.isin(samples["size"], rules.sizes).all():
        raise ValueError("these are not this game's samples")
    cells = np.array([rules.cells(size) for size in range(max(rules.sizes) + 1)])[samples["size"]]
    sound = (samples["moves"].max(1) <= cells) & (samples["ply"] < longest_game(cells))
    if not (
        sound
        & (samples["handicap"] <= 9)
        & np.isfinite(samples["win"] + samples["lead"] + samples["komi"])
    ).all():
        raise ValueError("a sample is out of range")
    return samples


def game_samples(rules: Rules, setup: Setup, moves: np.ndarray, plies: np.ndarray) -> np.ndarray:
    """Samples of the positions before these plies, still without their targets."""
    samples = np.zeros(len(plies), sample_type(rules))
    samples["size"], samples["komi"], samples["handicap"] = setup
    samples["ply"] = plies
    samples["moves"][:, : len(moves)] = moves
    samples["reply"] = np.append(moves, NO_REPLY)[plies + 1]
    return samples


def pack_policy(policy: np.ndarray) -> np.ndarray:
    return np.rint(np.sqrt(policy) * FULL_BYTE)


def position_of(rules: Rules, setup: Setup, moves: list[int]) -> Position:
    position = Position.start(rules, setup)
    for move in moves:
        position = position.play_unchecked(move)
    return position


def random_samples(rules: Rules, size: int, count: int, random: np.random.Generator) -> np.ndarray:
    """Positions of random games, without targets, for when there are no others yet."""
    games = []
    for _ in range(4):
        position = Position.start(rules, rules.fair_setup(size))
        while not position.is_over and position.move_number < position.pass_move:
            position = position.play_unchecked(random.choice(position.sensible_moves()))
        plies = random.integers(position.move_number, size=count // 4)
        games.append(game_samples(rules, position.setup, np.array(position.moves()), plies))
    return np.concatenate(games)


class Examples(NamedTuple):
    """Samples of one board size as the network learns them, each turned at random."""

    planes: np.ndarray  # [batch, rows, columns, planes] bytes
    policy: np.ndarray  # [batch, moves]
    reply: np.ndarray  # [batch, moves], one-hot or all zero
    owners: np.ndarray  # [batch, cells], 0 to 1
    win: np.ndarray  # [batch], 0 to 1
    lead: np.ndarray  # [batch], in large margins
    counted: np.ndarray  # [batch]


@compiled
def _replay(samples: np.ndarray, symmetries: np.ndarray, state: Record, batch: Batch) -> None:
    for slot, sample in enumerate(samples):
        reset(state, sample["size"], np.float64(sample.komi), sample.handicap)
        for ply in range(sample.ply):
            play(state, sample.moves[ply])
        write_turned_planes(batch, slot, state, symmetries[slot])


def examples(rules: Rules, samples: np.ndarray, random: np.random.Generator) -> Examples:
    size, count = int(samples["size"][0]), len(samples)
    cells, batch = rules.cells(size), new_batch(rules, size, count)
    symmetries = random.integers(len(batch.symmetries), size=count)
    _replay(samples, symmetries, new_record(rules.state), batch)
    sources = np.column_stack([batch.symmetries[symmetries], np.full(count, cells)])
    policy = np.take_along_axis(samples["policy"], sources, 1).astype(np.float32) ** 2
    owners = np.take_along_axis(samples["owners"], sources[:, :-1], 1).astype(np.float32)
    return Examples(
        planes=batch.planes.reshape(count, *rules.shape(size), -1),
        policy=policy / np.maximum(policy.sum(1, keepdims=True), 1),
        reply=(sources == samples["reply"][:, None]).astype(np.float32),
        owners=(owners + 1) / 2,
        win=(samples["win"] + 1) / 2,
        lead=samples["lead"] / large_margin(rules, size),
        counted=samples["counted"].astype(np.float32),
    )
