"""Self-play on one core with a 4×32 network, beside onnxruntime alone on the same batches."""

import argparse
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
import torch

from ai.engine.evaluator import Evaluator
from ai.engine.model import Model, Shape, load_model
from game.go.rules import RULES
from training.selfplay import recipe
from training.selfplay.actor import Actor, Harvest, Order
from training.selfplay.learner import Learner, network_of
from training.selfplay.samples import examples, random_samples

SIZE, GAMES_AT_ONCE = 9, recipe.ON_CPU.games
SHIPPED_SIMULATIONS = 64
RANDOM = np.random.default_rng(1)


def cpu_rate(work: Callable[[], object], seconds: float) -> float:
    """Calls a second of CPU time, after one to warm up."""
    work()
    began, calls = time.process_time(), 0
    while time.process_time() - began < seconds:
        work()
        calls += 1
    return calls / (time.process_time() - began)


def play_a_round(actor: Actor, order: Order) -> list[Harvest]:
    """Until as many games have ended as it plays at once, however slow the CPU."""
    harvests: list[Harvest] = []
    while sum(it.games for it in harvests) < GAMES_AT_ONCE:
        harvests.append(actor.play(order))
    return harvests


def measure(model: Model, simulations: int, seconds: float) -> None:
    actor = Actor("go", (SIZE,), seed=1)
    order = Order(model.graph, simulations, seconds)
    play_a_round(actor, order)  # to spread the games over their stages
    harvests = play_a_round(actor, order)
    played = np.concatenate([it.samples for it in harvests])
    samples = np.resize(played, recipe.BATCH)
    planes = (
        examples(RULES, samples, RANDOM).planes[:GAMES_AT_ONCE].reshape(GAMES_AT_ONCE, SIZE**2, -1)
    )
    evaluate = Evaluator(model.graph)
    alone = GAMES_AT_ONCE * cpu_rate(lambda: evaluate(planes, (SIZE, SIZE)), seconds / 4)
    learner = Learner(RULES, network_of(RULES, model.shape, model.weights))
    steps = cpu_rate(lambda: learner.step([examples(RULES, samples, RANDOM)], 0, 0), seconds / 4)
    cpu_seconds = sum(it.cpu_seconds for it in harvests)
    evaluations = sum(it.evaluations for it in harvests) / cpu_seconds
    positions = len(played) / cpu_seconds
    print(f"{model.shape}, {simulations} simulations, each second of one core:")
    print(f"  self-play   {evaluations:,.0f} evaluations, {positions:,.0f} positions")
    print(f"  onnxruntime {alone:,.0f} evaluations; self-play is at {evaluations / alone:.0%}")
    actors = steps * recipe.BATCH / recipe.REUSE / positions
    print(f"  learner     {steps * recipe.BATCH:,.0f} samples, enough for {actors:.1f} actors")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--small", type=Path, help="a trained 4×32 model; else random weights")
    parser.add_argument("--seconds", type=float, default=8)
    arguments = parser.parse_args()
    torch.set_num_threads(1)
    if arguments.small:
        small = load_model("go", arguments.small)
    else:
        planes = examples(RULES, random_samples(RULES, SIZE, 64, RANDOM), RANDOM).planes
        small = Learner(RULES, network_of(RULES, Shape(4, 32))).model([planes], {})
    measure(small, recipe.STAGES[0].simulations, arguments.seconds)
    measure(load_model("go"), SHIPPED_SIMULATIONS, arguments.seconds)


if __name__ == "__main__":
    main()
