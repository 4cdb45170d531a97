"""Playing a snapshot's greedy policy in one rendered environment, a step at a time."""

from typing import Any

import gymnasium as gym
import numpy as np

from game.refusal import Refusal
from training.demos.algorithms import build_agent
from training.demos.catalogue import Demo
from training.demos.messages import Frame
from training.demos.worlds import Worlds


class Rollout:
    def __init__(self, demo: Demo, seed: int) -> None:
        self.demo = demo
        self.worlds = Worlds(demo, 1, seed, rendered=True)
        self.agent = build_agent(demo, self.worlds, seed)
        assert isinstance(self.worlds.envs, gym.vector.SyncVectorEnv)
        self.env: Any = self.worlds.envs.envs[0].unwrapped
        self.frames_per_second: float = self.env.metadata.get("render_fps", 30)
        self.steps, self.score = 0, 0.0

    @property
    def ended(self) -> bool:
        return bool(self.worlds.resetting[0])

    def restart(self, **options: Any) -> None:
        self.worlds.restart(options=options or None)
        self.steps, self.score = 0, 0.0

    def advance(self) -> None:
        step = self.worlds.step(np.nan_to_num(self.agent.predict(self.worlds.observations)))
        self.steps += 1
        self.score += float(step.reward[0])

    def frame(self) -> Frame:
        try:
            pixels = np.ascontiguousarray(self.env.render())
        except gym.error.Error as error:
            raise Refusal(
                "cannot draw {env}: {cause}", env=self.demo.task.env, cause=str(error)
            ) from error
        per_action, value = self.agent.think(self.worlds.observations)
        return Frame(
            pixels=pixels,
            per_action=np.nan_to_num(per_action[0]).tolist(),
            value=None if value is None else float(value[0]),
            state=int(self.worlds.observations[0]) if self.worlds.adapter.tabular else None,
            steps=self.steps,
            score=self.score,
        )
