"""Network-guided simulations: leaves wait in a batch, and their evaluations stay in a cache."""

import math
from typing import Any, NamedTuple

import numpy as np

from ai.engine.tree import Tree, back_up, descend, expand
from game.compiled import Record, compiled, overwrite, random_below, record, scratch_like
from game.rules import (
    LEGAL,
    Rules,
    is_over,
    margin,
    objection,
    position_key,
    write_planes,
    write_sensible,
)

FINISHED, QUEUED, BLOCKED = range(3)
UPRIGHT = 0  # the symmetry that turns nothing
SMALLEST_PRIOR = 1e-12
OWNED = 127  # ownership is cached in bytes

Request = record(key=np.uint64, leaf=np.int64, symmetry=np.int64, to_play=np.int64)
Entry = record(key=np.uint64, win=np.float32, lead=np.float32)


class Batch(NamedTuple):
    requests: np.ndarray  # [slots] of Request
    planes: np.ndarray  # [slots, cells, planes], each turned by its request's symmetry
    sensible: np.ndarray  # [slots, moves]
    symmetries: np.ndarray  # [symmetries, cells]
    upright: np.ndarray  # [cells, planes], working space


class Cache(NamedTuple):
    entries: np.ndarray  # [capacity] of Entry, for the player to move
    priors: np.ndarray  # [capacity, moves]
    owners: np.ndarray  # [capacity, cells], for the first player


def new_batch(rules: Rules, size: int, slots: int) -> Batch:
    cells = rules.cells(size)
    return Batch(
        np.zeros(slots, Request),
        np.zeros((slots, cells, rules.planes), np.uint8),
        np.zeros((slots, cells + 1), np.bool_),
        rules.symmetries(size),
        np.zeros((cells, rules.planes), np.uint8),
    )


def new_cache(rules: Rules, size: int, capacity: int) -> Cache:
    cells = rules.cells(size)
    priors, owners = (
        np.zeros((capacity, cells + 1), np.float32),
        np.zeros((capacity, cells), np.int8),
    )
    return Cache(np.zeros(capacity, Entry), priors, owners)


@compiled
def write_turned_planes(batch: Batch, slot: int, state: Record, symmetry: int) -> None:
    batch.upright[:] = 0
    write_planes(state, batch.upright)
    for cell, source in enumerate(batch.symmetries[symmetry]):
        for plane in range(batch.upright.shape[1]):
            batch.planes[slot, cell, plane] = batch.upright[source, plane]


@compiled
def _place_of(cache: Cache, key: np.uint64) -> Any:
    return np.int64(key % np.uint64(len(cache.entries)))


@compiled
def _is_cached(cache: Cache, key: np.uint64, state: Record) -> bool:
    place = _place_of(cache, key)
    if cache.entries[place].key != key:
        return False
    # The same position, reached another way, can forbid other moves.
    for move, prior in enumerate(cache.priors[place]):
        if prior > 0 and objection(state, move) != LEGAL:
            return False
    return True


@compiled
def _use_entry(tree: Tree, leaf: int, cache: Cache, place: int) -> None:
    cells = cache.owners.shape[1]
    for move in range(cells + 1):
        tree.priors[leaf, move] = cache.priors[place, move]
    for cell in range(cells):
        tree.owner_sums[cell] += cache.owners[place, cell] / OWNED
    tree.owner_sums[cells] += 1
    expand(tree, leaf)
    back_up(tree, leaf, np.float64(cache.entries[place].win), np.float64(cache.entries[place].lead))


@compiled
def simulate(
    tree: Tree, root: Record, first_child: int, batch: Batch, slot: int, cache: Cache
) -> int:
    """Start a simulation. It is FINISHED, QUEUED in the slot, or BLOCKED by one that is queued."""
    state = scratch_like(root)
    overwrite(state, root)
    request = batch.requests[slot]
    request.leaf = leaf = descend(tree, state, first_child)
    if is_over(state):
        lead = margin(state) * state.to_play
        back_up(tree, leaf, np.sign(lead), lead)
        return FINISHED
    if tree.nodes[leaf].pending > 1:
        return BLOCKED
    key = position_key(state) + np.uint64(1)  # 0 marks an empty entry, and suits an empty board
    if _is_cached(cache, key, state):
        _use_entry(tree, leaf, cache, _place_of(cache, key))
        return FINISHED
    request.key, request.to_play = key, state.to_play
    request.symmetry = random_below(len(batch.symmetries))
    write_turned_planes(batch, slot, state, request.symmetry)
    write_sensible(state, batch.sensible[slot])
    return QUEUED


@compiled
def _masked_softmax(logits: np.ndarray, mask: np.ndarray, temperature: float) -> None:
    highest = -np.inf
    for move in range(len(logits)):
        if mask[move]:
            highest = max(highest, logits[move])
    total = 0.0
    for move in range(len(logits)):
        excess = np.float32((logits[move] - highest) * (1 / temperature))
        logits[move] = math.exp(excess) + SMALLEST_PRIOR if mask[move] else 0
        total += logits[move]
    for move in range(len(logits)):
        logits[move] *= 1 / total


@compiled
def _signed(logit: float) -> float:
    """2 sigmoid(logit) - 1."""
    return 1 - 2 / (1 + math.exp(logit))


@compiled
def finish(
    tree: Tree, batch: Batch, slot: int, cache: Cache, per_cell: np.ndarray, per_board: np.ndarray
) -> None:
    """End a queued simulation with the network's outputs for the batch."""
    request = batch.requests[slot]
    place = _place_of(cache, request.key)
    entry, priors = cache.entries[place], cache.priors[place]
    for cell, source in enumerate(batch.symmetries[request.symmetry]):
        priors[source] = per_cell[slot, cell, 0]
        cache.owners[place, source] = OWNED * request.to_play * _signed(per_cell[slot, cell, 1])
    priors[-1] = per_board[slot, 0]
    _masked_softmax(priors, batch.sensible[slot], tree.header.temperature)
    entry.key = request.key
    entry.win = _signed(per_board[slot, 1])
    entry.lead = per_board[slot, 2] * tree.header.large_margin
    _use_entry(tree, request.leaf, cache, place)
