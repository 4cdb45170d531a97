"""How often and how quickly each demo is solved: python -m benchmarks.demos [NAME...] [--env ID]

Times are the process's CPU seconds of training, so a busy machine changes them little.
"""

import argparse
import math
import time
from dataclasses import replace
from statistics import median
from typing import NamedTuple

from training.demos.catalogue import DEMOS, Demo, find_demo
from training.demos.loop import Training
from training.demos.progress import Outcome

SEEDS = range(2000, 2010)  # the settings were chosen on seeds below 100


class Result(NamedTuple):
    solved: bool
    seconds: float
    steps: int
    score: float


def train(demo: Demo, seed: int) -> Result:
    training = Training(demo, seed, clock=time.process_time)
    *_, last = training
    solved = last.outcome is Outcome.SOLVED
    return Result(solved, last.seconds, last.steps, training.checks[-1]["score"])


def median_seconds(results: list[Result]) -> float:
    """An unsolved run counts as for ever."""
    return median(it.seconds if it.solved else math.inf for it in results)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=list(DEMOS))
    parser.add_argument("--env", help="another environment")
    parser.add_argument("--steps", type=int, help="another budget")
    parser.add_argument("--seeds", type=int, default=len(SEEDS), help="use only so many")
    arguments = parser.parse_args()
    seeds = SEEDS[: arguments.seeds]
    print("| Demo | Solved | Median seconds | Longest run | Median steps | Median last score |")
    print("|---|---|---|---|---|---|")
    for demo in map(find_demo, arguments.names):
        demo = demo.on(arguments.env or demo.task.env)
        demo = replace(demo, budget=arguments.steps or demo.budget)
        results = [train(demo, seed) for seed in seeds]
        solved, seconds, steps, scores = zip(*results, strict=True)
        print(
            f"| `{demo.name}` | {sum(solved)} of {len(seeds)} | {median_seconds(results):.2f} "
            f"| {max(seconds):.2f} | {median(steps):,.0f} | {median(scores):.4g} |",
            flush=True,
        )


if __name__ == "__main__":
    main()
