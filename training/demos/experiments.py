"""Every experiment: what it compares, and the charts that show it. `trials` runs them."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from game.refusal import Refusal
from training.demos.catalogue import DEMOS, Demo
from training.demos.charts import Chart

RANDOM = "Random policy"
DEFAULT_SEEDS = 5
MOST_SEEDS = 100


class Learner(NamedTuple):
    demo: Demo
    shaped: bool = False  # trained on the shaped reward


@dataclass(frozen=True)
class Experiment:
    name: str
    title: str
    about: str
    variants: Mapping[str, Learner | float]  # by label; a float is UCT's exploration constant
    xs: tuple[int, ...]  # where each curve is measured
    charts: tuple[Chart, ...]  # of one measure each; the first is the score


def _steps(last: int) -> tuple[int, ...]:
    return tuple(range(0, last + 1, 4096))


def _demos(*names: str) -> dict[str, Learner]:
    return {DEMOS[name].title: Learner(DEMOS[name]) for name in names}


def _dqn(*, replay: bool, target: bool) -> Learner:
    demo = DEMOS["dqn"]
    if not replay:  # it remembers only the latest step of each environment
        demo = demo.changed(buffer_size=demo.settings["environments"])
    return Learner(demo if target else demo.changed(target_sync=1))


_SCORE = Chart("Greedy score", ("score",))
_RETURN = Chart("Training return", ("return",))
_PREDICTED = Chart("Predicted value, cut off at 200", ("predicted",), y_range=(0, 200))
_OBTAINED = Chart("Discounted return obtained", ("obtained",), y_range=(0, 200))

_EXPERIMENTS = (
    Experiment(
        "replay",
        "With and without replay",
        "DQN with and without its replay buffer, and with and without its target network. "
        "Look for which of the two it misses more, and for values above the true limit of 100.",
        {
            "Both": _dqn(replay=True, target=True),
            "No target network": _dqn(replay=True, target=False),
            "No replay": _dqn(replay=False, target=True),
            "Neither": _dqn(replay=False, target=False),
        },
        _steps(82_000),
        (_SCORE, _PREDICTED),
    ),
    Experiment(
        "dqn-family",
        "The DQN family",
        "Five DQNs with the same settings. Each predicts the worth of an episode's first state, "
        "and then plays it out: a prediction above the return obtained is an overestimate.",
        _demos("dqn", "double-dqn", "dueling-dqn", "noisy-dqn", "per-dqn"),
        _steps(82_000),
        (_SCORE, _PREDICTED, _OBTAINED),
    ),
    Experiment(
        "policy-gradients",
        "Policy gradients",
        "Four ways to learn a policy directly, with DQN beside them, each on its own settings. "
        "Compare the steps that each needs, and whether it keeps what it has learned.",
        _demos("pg", "actor-critic", "a2c", "ppo", "dqn"),
        _steps(62_000),
        (_SCORE, _RETURN),
    ),
    Experiment(
        "shaping",
        "Reward shaping",
        "The plain reward is 1 for every step. The shaped one pays less as the pole leans and "
        "the cart strays, so a mistake shows at once. Both are judged on the plain reward.",
        {
            "Plain reward": Learner(DEMOS["actor-critic"]),
            "Shaped reward": Learner(DEMOS["actor-critic"], shaped=True),
        },
        _steps(82_000),
        (_SCORE, _RETURN),
    ),
    Experiment(
        "uct-exploration",
        "UCT exploration",
        "How often tree search finds a perfect tic-tac-toe move, where a mistake is possible. "
        "With too small a constant it trusts its first luck; with a large one it settles slowly.",
        {f"c = {constant:g}": constant for constant in (0.0, 0.5, 1.414, 4.0, 16.0)},
        (10, 25, 50, 100, 200, 400, 700, 1000),
        (Chart("Share of perfect moves", ("score",), "simulations"),),
    ),
)
EXPERIMENTS = {experiment.name: experiment for experiment in _EXPERIMENTS}


def find_experiment(name: str) -> Experiment:
    if name not in EXPERIMENTS:
        known = ", ".join(EXPERIMENTS)
        raise Refusal("no experiment is called {name}; try {known}", name=name, known=known)
    return EXPERIMENTS[name]


def for_comparison(demo: Demo, xs: tuple[int, ...]) -> Demo:
    """The demo, checked at these steps and stopped after the last."""
    return replace(demo, budget=xs[-1], task=replace(demo.task, check_every=xs[1]))
