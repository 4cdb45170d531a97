"""Supervised learning of policy and value from people's games, as the first AlphaGo began."""

import time
from collections.abc import Iterator

import numpy as np
import torch

from training.selfplay import recipe
from training.selfplay.learner import Learner
from training.selfplay.replay import Replay
from training.selfplay.samples import examples

EPOCHS = 8  # each symmetry about once
HELD_OUT = 0.1


def split_games(games: list[np.ndarray]) -> tuple[list[np.ndarray], list[np.ndarray]]:
    """Those to learn from, and every tenth to be tested on."""
    every = round(1 / HELD_OUT)
    return [it for index, it in enumerate(games, 1) if index % every], games[every - 1 :: every]


def pretrain(
    learner: Learner, games: list[np.ndarray], seconds: float, random: np.random.Generator
) -> Iterator[dict[str, float]]:
    """Yields each step's losses."""
    samples = np.concatenate(games)
    replay = Replay(learner.rules, len(samples))
    replay.push(samples)
    steps, began = max(1, EPOCHS * len(samples) // recipe.BATCH), time.monotonic()
    for step in range(steps):
        done = max(step / steps, (time.monotonic() - began) / seconds)
        if done >= 1:
            return
        drawn = replay.batches(recipe.BATCH, len(replay), random)
        batches = [examples(learner.rules, it, random) for it in drawn]
        yield learner.step(batches, recipe.learning_rate_scale(0, done), step)._asdict()


@torch.no_grad()
def move_prediction(
    learner: Learner, games: list[np.ndarray], random: np.random.Generator
) -> float:
    """The share of the games' moves that are the network's first choice."""
    hits = []
    for game in games:
        batch = examples(learner.rules, game, random)
        predicted = learner.average(torch.from_numpy(batch.planes).to(learner.device))
        hits.append(predicted.policy.argmax(1).cpu().numpy() == batch.policy.argmax(1))
    return float(np.concatenate(hits).mean())
