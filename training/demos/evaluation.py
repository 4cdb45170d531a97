"""Measuring a policy on episodes that it is never trained on."""

from collections.abc import Callable

import numpy as np

from ai.agents.agent import Agent
from training.demos.catalogue import Demo
from training.demos.worlds import Worlds

EPISODES = 20

Policy = Callable[[np.ndarray], np.ndarray]


class Examiner:
    """Each of its checks plays new episodes."""

    def __init__(self, demo: Demo, seed: int) -> None:
        self.demo = demo
        self.worlds = Worlds(demo, EPISODES, seed)
        self.worlds.envs.action_space.seed(seed)

    def check(self, agent: Agent) -> dict[str, float]:
        """The greedy policy's score, and the return that it expected beside the one it got."""
        self.worlds.restart()
        expected = agent.think(self.worlds.observations).value
        measures = self._play(agent.predict)
        return measures | ({} if expected is None else {"predicted": float(expected.mean())})

    def score(self, policy: Policy) -> float:
        self.worlds.restart()
        return self._play(policy)["score"]

    def random_score(self) -> float:
        """The score of random discrete actions."""
        return self.score(lambda _: self.worlds.envs.action_space.sample())

    def _play(self, policy: Policy) -> dict[str, float]:
        playing = np.ones(EPISODES, dtype=bool)
        rewards, successes = [], 0
        while playing.any():
            step = self.worlds.step(policy(self.worlds.observations))
            rewards.append(step.reward[playing].sum(dtype=float) / EPISODES)
            if "is_success" in self.worlds.info:
                successes += int(np.count_nonzero(self.worlds.info["is_success"] & playing))
            playing &= ~step.ended
        discounts = self.demo.settings["discount"] ** np.arange(len(rewards))
        score = successes / EPISODES if self.demo.task.scores_success else sum(rewards)
        return {"score": round(float(score), 6), "obtained": float(discounts @ rewards)}
