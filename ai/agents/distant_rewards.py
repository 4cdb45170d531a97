"""Two aids for DQN where the reward is far away: one to find it, and one to pass the news back."""

from collections import deque

import numpy as np

from ai.agents.agent import Transitions


class Persistence:
    """Repeats each exploring action for a random while (after Dabney et al., 2021).

    Random actions that change at every step mostly cancel out, and get nowhere.
    """

    def __init__(self, longest: int, environments: int, random: np.random.Generator) -> None:
        self.longest, self.random = longest, random
        self.held = np.zeros(environments, dtype=np.int64)
        self.steps_left = np.zeros(environments, dtype=np.int64)

    def hold(self, actions: np.ndarray, explores: np.ndarray) -> np.ndarray:
        """These actions, except where an earlier one is still being repeated."""
        free = self.steps_left == 0
        self.held = np.where(free, actions, self.held)
        repeats = explores * self.random.integers(self.longest, size=len(actions))
        self.steps_left = np.where(free, repeats, self.steps_left - 1)
        return self.held

    def release(self, ended: np.ndarray) -> None:
        self.steps_left[ended] = 0


class MultiStep:
    """Joins n steps into one transition, whose reward is r₁ + γr₂ + … (Hessel et al., 2018)."""

    def __init__(self, steps: int, discount: float) -> None:
        self.discount = discount
        self.latest: deque[Transitions[np.ndarray]] = deque(maxlen=steps)

    def join(self, step: Transitions[np.ndarray]) -> Transitions[np.ndarray] | None:
        """The transition that this step completes, once there have been n."""
        self.latest.append(step)
        if len(self.latest) != self.latest.maxlen:
            return None
        joined, *later = self.latest
        for delay, it in enumerate(later, start=1):
            going = ~joined.ended
            joined = joined._replace(
                reward=joined.reward + self.discount**delay * it.reward * going,
                next_observation=it.next_observation,
                terminated=joined.terminated | (it.terminated & going),
                ended=joined.ended | it.ended,
                # A time limit on the way leaves no state n steps on, to take the value of.
                real=joined.real & (going | joined.terminated),
            )
        return joined
