"""The environments that the demos are set, and what counts as solving each."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Task:
    env: str  # a gymnasium id
    solved_at: float | None = None  # None: the environment's own threshold, if it has one
    check_every: int = 2048  # steps, at least
    actions: tuple[str, ...] = ()  # their names
    # The typical size of each number. A space's bounds are no guide: they are often far wider.
    observation_scale: tuple[float, ...] = (1.0,)
    time_limit: int | None = None  # None: the environment's own
    scores_success: bool = False  # score the share of episodes that succeed, not their return


FOUR_STATES = Task("kosumi/FourStates-v0", check_every=5)
CLIFF = Task(
    "CliffWalking-v1", -13, actions=("Go up", "Go right", "Go down", "Go left"), time_limit=100
)
CART_POLE = Task(
    "CartPole-v1",
    475,
    actions=("Push left", "Push right"),
    observation_scale=(1.0, 1.0, 0.1, 1.0),
)
PENDULUM = Task("Pendulum-v1", -200, 500, ("Torque",), observation_scale=(1.0, 1.0, 4.0))
MOUNTAIN_CAR = Task(
    "MountainCarContinuous-v0", 90, actions=("Throttle",), observation_scale=(1.0, 0.07)
)
CRUISE_CAR = Task("kosumi/CruiseCar-v0", 0.9, actions=("Throttle", "Steering"), scores_success=True)

_KNOWN = {it.env: it for it in (FOUR_STATES, CLIFF, CART_POLE, PENDULUM, MOUNTAIN_CAR, CRUISE_CAR)}


def task_for(env: str) -> Task:
    return _KNOWN.get(env, Task(env))
