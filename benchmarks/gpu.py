"""What a GPU can do for 9×9 self-play: evaluations, and the learner's samples, each alone."""

import argparse
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import torch

from ai.engine.model import Shape
from game.go.rules import RULES
from training.selfplay import recipe
from training.selfplay.learner import Learner, network_of
from training.selfplay.samples import Examples, examples, random_samples
from training.selfplay.server import LANES, Server

RANDOM = np.random.default_rng(1)


def rate(work: Callable[[], object], threads: int = 1, seconds: float = 1) -> float:
    """Calls a second, after some to warm up."""

    def calls(_: int) -> float:
        for _ in range(4):
            work()
        began, done = time.perf_counter(), 0
        while time.perf_counter() - began < seconds:
            work()
            done += 1
        return done / (time.perf_counter() - began)

    with ThreadPoolExecutor(threads) as pool:
        return sum(pool.map(calls, range(threads)))


def some_examples(size: int, count: int) -> Examples:
    return examples(RULES, np.resize(random_samples(RULES, size, 256, RANDOM), count), RANDOM)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--network", type=int, nargs=2, default=recipe.STAGES[-1].shape)
    shape, scale = Shape(*parser.parse_args().network), recipe.ON_GPU
    print(f"{shape} on {torch.cuda.get_device_name()}, each second:")
    learner = Learner(RULES, network_of(RULES, shape))
    planes = some_examples(9, scale.games).planes
    server = Server(learner.average, [planes.shape])
    evaluations = scale.games * rate(lambda: server.evaluate(planes), LANES)
    print(f"  {evaluations:,.0f} evaluations")
    others = int(scale.batch * recipe.OTHER_SIZES)
    batches = [some_examples(9, scale.batch - others), some_examples(7, others)]
    print(f"  {scale.batch * rate(lambda: learner.step(batches, 0.1, 0)):,.0f} samples learned")


if __name__ == "__main__":
    main()
