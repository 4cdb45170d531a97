"""The root of a self-play search: Gumbel sampling with sequential halving.

From Danihelka et al. (2022), "Policy improvement by planning with Gumbel". It improves the policy
with a few dozen simulations, where visit counts would need hundreds.
"""

import math
import random

import numpy as np

from ai.engine.tree import NONE, ROOT, Tree, add_child
from game.compiled import Record, compiled, record, scratch

C_VISIT, C_SCALE = 50, 0.1
SMALLEST_Q_RANGE = 0.04  # keeps noise from being stretched into a preference
# Unlike the paper's: targets build on the priors, which would only ever sharpen, so the
# priors are softened first. And the move itself is stronger for trusting the search more.
TARGET_TEMPERATURE = 1.2
TRUST_IN_PLAY = 2.0

Sigma = record(slope=np.float64, mixed_value=np.float64)


def halving_schedule(simulations: int, most_considered: int) -> np.ndarray:
    """[considered, simulation]: the visits that a move must have to get the next simulation."""
    table = np.zeros((most_considered + 1, simulations), np.int64)
    table[1] = np.arange(simulations)
    for considered in range(2, most_considered + 1):
        phases = math.ceil(math.log2(considered))
        visits, remaining, sequence = 0, considered, list[int]()
        while len(sequence) < simulations:
            for _ in range(max(1, simulations // (phases * remaining))):
                sequence += [visits] * remaining
                visits += 1
            remaining = max(2, remaining // 2)
        table[considered] = sequence[:simulations]
    return table


@compiled
def sample_considered(tree: Tree, noisy_logits: np.ndarray, most: int) -> int:
    """Gumbel top-k: give the root a child for each of `most` moves drawn without replacement."""
    for move, prior in enumerate(tree.priors[ROOT]):
        gumbel = -math.log(1e-300 - math.log(1 - random.random()))
        noisy_logits[move] = math.log(prior) + gumbel if prior > 0 else -np.inf
    ceiling = np.inf
    for considered in range(most):
        best, best_logit = NONE, -np.inf
        for move, logit in enumerate(noisy_logits):
            if best_logit < logit < ceiling:
                best, best_logit = move, logit
        if best == NONE:
            return considered
        add_child(tree, ROOT, best)
        ceiling = best_logit
    return most


@compiled
def cool(tree: Tree, noisy_logits: np.ndarray, temperature: float) -> None:
    """Keep only this much of the noise in choosing among the considered moves."""
    for move, prior in enumerate(tree.priors[ROOT]):
        if prior > 0:
            noisy_logits[move] += (1 - temperature) * (math.log(prior) - noisy_logits[move])


@compiled
def _fit_sigma(tree: Tree, sigma: Record) -> None:
    root = tree.nodes[ROOT]
    lowest, highest, most_visits = np.inf, -np.inf, 0
    visited_prior = weighted_q = 1e-30
    child = root.first_child
    while child != NONE:
        node = tree.nodes[child]
        if node.visits:
            q = node.utility
            lowest, highest = min(lowest, q), max(highest, q)
            most_visits = max(most_visits, node.visits)
            visited_prior += node.prior
            weighted_q += node.prior * q
        child = node.sibling
    mixed = ((root.visits - 1) * weighted_q / visited_prior - root.first_utility) / root.visits
    sigma.mixed_value = mixed
    spread = max(max(highest, mixed) - min(lowest, mixed), SMALLEST_Q_RANGE)
    sigma.slope = (C_VISIT + most_visits) * C_SCALE / spread


@compiled
def _sigma_of_completed_q(sigma: Record, node: Record) -> float:
    """Less that of an unvisited move, which changes no softmax and no argmax."""
    return sigma.slope * (node.utility - sigma.mixed_value) if node.visits else 0.0


@compiled
def best_considered(tree: Tree, noisy_logits: np.ndarray, visits: int) -> int:
    """The child with the highest g + logits + trust × σ(q) among those with this many visits."""
    sigma = scratch(Sigma)
    _fit_sigma(tree, sigma)
    best, best_score = NONE, -np.inf
    child = tree.nodes[ROOT].first_child
    while child != NONE:
        node = tree.nodes[child]
        score = noisy_logits[node.move] + TRUST_IN_PLAY * _sigma_of_completed_q(sigma, node)
        if node.visits == visits and score > best_score:
            best, best_score = child, score
        child = node.sibling
    return best


@compiled
def write_improved_policy(tree: Tree, policy: np.ndarray) -> None:
    """softmax(logits / temperature + σ(completed Q))."""
    sigma = scratch(Sigma)
    _fit_sigma(tree, sigma)
    for move in range(len(policy)):
        policy[move] = tree.priors[ROOT, move] ** (1 / TARGET_TEMPERATURE)
    child = tree.nodes[ROOT].first_child
    while child != NONE:
        node = tree.nodes[child]
        policy[node.move] *= math.exp(_sigma_of_completed_q(sigma, node))
        child = node.sibling
    total = policy.sum()
    for move in range(len(policy)):
        policy[move] /= total
