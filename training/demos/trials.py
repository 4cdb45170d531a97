"""Running an experiment, one variant and one seed at a time."""

from collections.abc import Callable, Iterator

import numpy as np

from ai.agents.agent import Transitions
from training.demos.evaluation import Examiner
from training.demos.experiments import RANDOM, Experiment, Learner, for_comparison
from training.demos.findings import Trial
from training.demos.loop import Training
from training.demos.progress import Progress, curve
from training.demos.tasks import CART_POLE

# Where CartPole ends an episode, in the units that agents see.
_CART_LIMIT, _, _POLE_LIMIT, _ = np.array([2.4, 1, 0.2095, 1]) / CART_POLE.observation_scale


def run_experiment(
    experiment: Experiment, seeds: range, pace: Callable[[Progress], object] = lambda _: None
) -> Iterator[Trial]:
    """Every variant on the first seed, then on the next. `pace` is called often while training."""
    learners = {name: it for name, it in experiment.variants.items() if isinstance(it, Learner)}
    if not learners:
        from training.demos.uct_trials import uct_trials  # only this one needs the engine

        yield from uct_trials(experiment, seeds)
        return
    for seed in seeds:
        score = Examiner(next(iter(learners.values())).demo, seed).random_score()
        yield Trial(RANDOM, seed, {"score": [score] * len(experiment.xs)})
        for name, learner in learners.items():
            yield Trial(name, seed, *_train(experiment, learner, seed, pace))


def shaped_reward(step: Transitions[np.ndarray]) -> np.ndarray:
    """CartPole's 1 for a step, less a share for how near the cart and the pole are to failing."""
    cart, _, pole, _ = np.abs(step.next_observation).T
    return (step.reward - 0.5 * cart / _CART_LIMIT - 0.5 * pole / _POLE_LIMIT).astype(np.float32)


def _train(
    experiment: Experiment, learner: Learner, seed: int, pace: Callable[[Progress], object]
) -> tuple[dict[str, list[float]], bool]:
    demo = for_comparison(learner.demo, experiment.xs)
    shaping = shaped_reward if learner.shaped else None
    records = []
    for progress in Training(demo, seed, stop_early=False, shaping=shaping):
        records.append(progress)
        pace(progress)
    curves = {
        measure: np.interp(experiment.xs, *np.transpose(points)).tolist()
        for chart in experiment.charts
        for measure in chart.measures
        if (points := curve(records, measure))
    }
    return curves, any(it.outcome and it.outcome.is_breakdown for it in records)
