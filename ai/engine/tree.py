"""The search tree: selection, expansion and backup, in preallocated arrays.

A node's values are those of the player who moved into it, so its parent takes the highest. Wins
run from -1 to 1. A child exists only once it has been tried, in the order of the priors.
"""

import math
from typing import Any, NamedTuple

import numpy as np

from game.compiled import Record, compiled, inlined, overwrite, record
from game.rules import Rules, play

ROOT, NONE = 0, -1
EXPLORATION = 1.1
LEAD_WEIGHT = 0.15
POLICY_TEMPERATURE = 1.5  # self-play trains a policy that is too sure of itself to search with
FIRST_PLAY_REDUCTION = 0.2
VIRTUAL_LOSS = 0.5

Node = record(
    parent=np.int32,
    first_child=np.int32,
    sibling=np.int32,
    move=np.int16,
    untried=np.int16,  # the best move that has no child yet
    expanded=np.uint8,
    visits=np.int32,
    pending=np.int32,  # simulations through here that wait for the network
    renumbered=np.int32,
    prior=np.float32,
    tried_prior=np.float32,
    first_utility=np.float32,
    utility=np.float64,  # the mean, which selection reads far more often than backup changes it
    utility_squares=np.float64,
    win_sum=np.float64,
    lead_sum=np.float64,
)
Header = record(
    length=np.int64,
    classic=np.uint8,  # UCT, with no use for priors; otherwise PUCT
    exploration=np.float64,
    lead_weight=np.float64,
    large_margin=np.float64,
    temperature=np.float64,  # of the policy
)


class Tree(NamedTuple):
    nodes: np.ndarray  # [capacity] of Node
    priors: np.ndarray  # [capacity, moves]; zero for a move that is not searched
    owner_sums: np.ndarray  # [cells + 1]: the leaves' ownership for the first player; their count
    header: Any


def large_margin(rules: Rules, size: int) -> float:
    return rules.large_margin * size / rules.default.size


def new_forest(
    rules: Rules,
    size: int,
    trees: int,
    capacity: int,
    exploration: float = EXPLORATION,
    lead_weight: float = LEAD_WEIGHT,
    classic: bool = False,
    temperature: float = POLICY_TEMPERATURE,
) -> Tree:
    """Several trees, stacked along a first axis."""
    moves = rules.cells(size) + 1
    headers = np.zeros(trees, Header)
    headers[:] = (0, classic, exploration, lead_weight, large_margin(rules, size), temperature)
    nodes, priors = (
        np.zeros((trees, capacity), Node),
        np.zeros((trees, capacity, moves), np.float32),
    )
    return Tree(nodes, priors, np.zeros((trees, moves), np.float32), headers)


@inlined
def tree_of(forest: Tree, index: int) -> Tree:
    return Tree(
        forest.nodes[index], forest.priors[index], forest.owner_sums[index], forest.header[index]
    )


def tree_at(forest: Tree, index: int) -> Tree:
    """The same, from Python."""
    return Tree(*(part[index] for part in forest))


def new_tree(rules: Rules, size: int, capacity: int, *tuning: Any) -> Tree:
    return tree_at(new_forest(rules, size, 1, capacity, *tuning), 0)


@compiled
def add_child(tree: Tree, parent: int, move: int) -> int:
    index = tree.header.length
    tree.header.length += 1
    node = tree.nodes[index]
    node.parent, node.move = parent, move
    node.first_child = node.sibling = node.untried = NONE
    node.expanded = node.visits = node.pending = 0
    node.prior = node.tried_prior = node.first_utility = 0
    node.utility = node.utility_squares = node.win_sum = node.lead_sum = 0
    if parent != NONE:
        node.prior = tree.priors[parent, move]
        node.sibling = tree.nodes[parent].first_child
        tree.nodes[parent].first_child = index
        tree.nodes[parent].tried_prior += node.prior
    return index


@compiled
def plant(tree: Tree) -> None:
    """Start again from a bare root."""
    tree.header.length = 0
    tree.owner_sums[:] = 0
    add_child(tree, NONE, NONE)


@compiled
def _next_untried(tree: Tree, index: int, last: int) -> int:
    ceiling = np.inf if last == NONE else tree.priors[index, last]
    best, best_prior = NONE, 0.0
    for move in range(tree.priors.shape[1]):
        prior = tree.priors[index, move]
        # Without short cuts, which the CPU would keep guessing wrongly.
        better = (prior > best_prior) & ((prior < ceiling) | (prior == ceiling) & (move > last))
        best, best_prior = (move, prior) if better else (best, best_prior)
    return best


@compiled
def expand(tree: Tree, leaf: int) -> None:
    """Open a leaf whose priors have been written."""
    tree.nodes[leaf].expanded = True
    tree.nodes[leaf].untried = _next_untried(tree, leaf, NONE)


@compiled
def exploration_scale(header: Record, parent: Record) -> float:
    visits = parent.visits + parent.pending
    if header.classic:
        return header.exploration * math.sqrt(math.log(np.float32(max(visits, 1))))
    return (header.exploration + 0.4 * math.log1p(visits / 500)) * math.sqrt(visits)


@compiled
def exploration_bonus(header: Record, scale: float, prior: float, visits: int) -> float:
    """UCT: c √(ln N / n). PUCT: c P √N / (1 + n)."""
    if header.classic:  # the scale comes in last, so that the rest need not wait for its logarithm
        return scale * float(np.float32(1) / math.sqrt(np.float32(visits)))
    return scale * prior / (1 + visits)


@compiled
def first_play_utility(parent: Record) -> float:
    """What an untried move is assumed to be worth."""
    return -parent.utility - FIRST_PLAY_REDUCTION * math.sqrt(parent.tried_prior)


@compiled
def select_child(tree: Tree, index: int) -> int:
    header, parent = tree.header, tree.nodes[index]
    scale = exploration_scale(header, parent)
    best, best_score = NONE, -np.inf
    if parent.untried != NONE:
        bonus = exploration_bonus(header, scale, tree.priors[index, parent.untried], 0)
        best_score = np.inf if header.classic else first_play_utility(parent) + bonus
    child = parent.first_child if best_score < np.inf else NONE
    while child != NONE:
        node = tree.nodes[np.uint32(child)]  # unsigned, or numba checks for a negative index
        visits, utility = node.visits + node.pending, node.utility
        if node.pending:
            utility = utility if node.visits else first_play_utility(parent)
            utility -= VIRTUAL_LOSS * node.pending / visits
        score = utility + exploration_bonus(header, scale, node.prior, visits)
        if score > best_score:
            best, best_score = child, score
        child = node.sibling
    if best == NONE:
        best = add_child(tree, index, parent.untried)
        parent.untried = _next_untried(tree, index, parent.untried)
    return best


@compiled
def descend(tree: Tree, state: Record, first_child: int) -> int:
    """Walk from the root to a leaf, playing the moves on `state`. The first step may be given."""
    index = ROOT
    while tree.nodes[index].expanded:
        forced = index == ROOT and first_child != NONE
        child = first_child if forced else select_child(tree, index)
        tree.nodes[index].pending += 1
        index = child
        play(state, tree.nodes[index].move)
    tree.nodes[index].pending += 1
    return index


@compiled
def back_up(tree: Tree, leaf: int, win: float, lead: float) -> None:
    """End a simulation, given the values for the player to move at its leaf."""
    header = tree.header
    share = lead / header.large_margin
    utility = (1 - header.lead_weight) * win + header.lead_weight * share / math.sqrt(1 + share**2)
    tree.nodes[leaf].first_utility = -utility
    index = leaf
    while index != NONE:
        utility, win, lead = -utility, -win, -lead
        node = tree.nodes[index]
        node.pending -= 1
        node.visits += 1
        node.utility += (utility - node.utility) / node.visits
        node.utility_squares += utility * utility
        node.win_sum += win
        node.lead_sum += lead
        index = node.parent


@compiled
def abandon(tree: Tree, leaf: int) -> None:
    """End a simulation without a value."""
    while leaf != NONE:
        tree.nodes[leaf].pending -= 1
        leaf = tree.nodes[leaf].parent


@compiled
def _renumbered(tree: Tree, index: int) -> int:
    return NONE if index == NONE else tree.nodes[index].renumbered


@compiled
def make_root(tree: Tree, root: int) -> None:
    """Keep only the subtree at `root`. Children follow their parents, so it packs in place."""
    kept = 0
    for index in range(tree.header.length):
        node = tree.nodes[index]
        keep = index == root or _renumbered(tree, node.parent) != NONE
        node.renumbered = kept if keep else NONE
        kept += keep
    tree.nodes[root].sibling = NONE
    for node in tree.nodes[root : tree.header.length]:
        node.parent = _renumbered(tree, node.parent)
        node.first_child = _renumbered(tree, node.first_child)
        node.sibling = _renumbered(tree, node.sibling)
    for index in range(root, tree.header.length):
        place = tree.nodes[index].renumbered
        if place != NONE and place != index:
            overwrite(tree.nodes[place], tree.nodes[index])
            for move in range(tree.priors.shape[1]):
                tree.priors[place, move] = tree.priors[index, move]
    tree.header.length = kept
    count = max(tree.owner_sums[-1], 1)
    for cell in range(len(tree.owner_sums)):
        tree.owner_sums[cell] /= count  # the old root's ownership lives on as one opinion
