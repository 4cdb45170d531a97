"""What a search has found, read out of its tree."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ai.engine.tree import NONE, ROOT, Tree
from game.compiled import compiled
from game.position import Position

LONGEST_LINE = 16
TRUSTED_SHARE = 0.15  # of the most visited move's visits
CONFIDENCE = 3.0  # standard errors


@dataclass(frozen=True)
class Candidate:
    """A move, valued for the player who would make it."""

    move: int
    visits: int
    win_rate: float  # 0 to 1; a draw is half a win
    lead: float
    prior: float
    utility: float  # what the search maximises: mostly the win, and a little the lead
    lower_bound: float  # of the utility
    line: tuple[int, ...]  # the expected moves, starting with this one


@dataclass(frozen=True, eq=False)
class Analysis:
    position: Position
    visits: int
    win_rate: float  # for the player to move, like the lead
    lead: float
    candidates: list[Candidate]  # the best first; none after a single visit
    policy: np.ndarray  # [moves]: the network's instinct, zero for moves it does not consider
    owners: np.ndarray  # [rows, columns]: from 1, the first player's, to -1

    @property
    def best_move(self) -> int:
        return self.candidates[0].move if self.candidates else int(self.policy.argmax())

    def win_rate_of(self, side: int) -> float:
        return self.win_rate if side == self.position.to_play else 1 - self.win_rate

    def lead_of(self, side: int) -> float:
        return self.lead * side * self.position.to_play


def children(tree: Tree, index: int) -> Iterator[int]:
    siblings = tree.nodes["sibling"]
    child = int(tree.nodes["first_child"][index])
    while child != NONE:
        yield child
        child = int(siblings[child])


@compiled
def _follow_most_visited(nodes: np.ndarray, index: int, line: np.ndarray) -> int:
    length = 0
    while index != NONE and length < len(line):
        line[length] = nodes[index].move
        length += 1
        index = child = nodes[index].first_child
        while child != NONE:
            index = child if nodes[child].visits > nodes[index].visits else index
            child = nodes[child].sibling
    return length


def _expected_line(tree: Tree, index: int) -> tuple[int, ...]:
    line = np.empty(LONGEST_LINE, np.int64)
    return tuple(line[: _follow_most_visited(tree.nodes, index, line)].tolist())


def _candidate(tree: Tree, index: int, policy: np.ndarray) -> Candidate:
    node = dict(zip(tree.nodes.dtype.names or (), tree.nodes[index].item(), strict=True))
    visits = node["visits"]
    utility = node["utility"]
    # A few visits that happen to agree must not look certain.
    variance = max(node["utility_squares"] / visits - utility**2, 0) + 1 / visits**2
    return Candidate(
        move=node["move"],
        visits=visits,
        win_rate=(node["win_sum"] / visits + 1) / 2,
        lead=node["lead_sum"] / visits,
        prior=float(policy[node["move"]]),
        utility=utility,
        lower_bound=utility - CONFIDENCE * math.sqrt(variance / visits),
        line=_expected_line(tree, index),
    )


def read_analysis(tree: Tree, position: Position) -> Analysis:
    root, visits = tree.nodes[ROOT], tree.nodes["visits"]
    policy = (tree.priors[ROOT] * root.expanded).astype(float) ** tree.header.temperature
    policy /= policy.sum() or 1
    candidates = [
        _candidate(tree, child, policy) for child in children(tree, ROOT) if visits[child]
    ]
    candidates.sort(key=lambda it: (it.visits, it.utility), reverse=True)
    if candidates:
        if not tree.header.classic:
            trusted = [it for it in candidates if it.visits >= TRUSTED_SHARE * candidates[0].visits]
            best = max(trusted, key=lambda it: it.lower_bound)
            candidates.sort(key=lambda it: it is not best)
        win_rate, lead = candidates[0].win_rate, candidates[0].lead
    else:
        win_rate, lead = (1 - root.win_sum / root.visits) / 2, -root.lead_sum / root.visits
    owners = tree.owner_sums[:-1] / max(tree.owner_sums[-1], 1)
    return Analysis(
        position=position,
        visits=int(root.visits),
        win_rate=float(win_rate),
        lead=float(lead),
        candidates=candidates,
        policy=policy,
        owners=owners.reshape(position.shape),
    )
