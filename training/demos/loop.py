"""The one training loop. The window, the terminal and the experiments all read its records."""

import math
import time
from collections import deque
from collections.abc import Callable, Iterator

import numpy as np

from ai.agents.agent import Transitions
from training.demos.algorithms import build_agent
from training.demos.catalogue import Demo, Family
from training.demos.evaluation import Examiner
from training.demos.progress import Outcome, Progress
from training.demos.worlds import Worlds

CHECKS_IN_A_ROW = 3  # one good check is often a fluke
RECORDS_PER_CHECK = 8
RECENT_EPISODES = 10  # the training return is their mean
CONVERGED = 1e-8  # a planner is done when a sweep changes no value by more
DIVERGED = 30  # times the largest return that the rewards seen so far could add up to
COLLAPSED = 1e-5  # a network whose answers differ by less has stopped heeding what it sees

Shaping = Callable[[Transitions[np.ndarray]], np.ndarray]


class Training:
    """Iterate over it to train. The same demo and seed give the same run."""

    def __init__(
        self,
        demo: Demo,
        seed: int,
        *,
        stop_early: bool = True,  # otherwise only its budget, or an overflow, ends it
        shaping: Shaping | None = None,
        clock: Callable[[], float] = time.perf_counter,
    ) -> None:
        agent_seed, world_seed, exam_seed = np.random.SeedSequence(seed).generate_state(3).tolist()
        self.demo, self.stop_early = demo, stop_early
        self.shaping, self.clock = shaping, clock
        self.worlds = Worlds(demo, int(demo.settings.get("environments", 1)), world_seed)
        self.agent = build_agent(demo, self.worlds, agent_seed)
        self.examiner = Examiner(demo, exam_seed)
        self.solved_at = demo.task.solved_at or self.worlds.spec.reward_threshold
        self.steps, self.seconds = 0, 0.0
        self.checks: list[dict[str, float]] = []
        self._returns = np.zeros(self.worlds.envs.num_envs)
        self._recent_returns: deque[float] = deque(maxlen=RECENT_EPISODES)
        self._largest_reward = 1.0

    def __iter__(self) -> Iterator[Progress]:
        every, budget = self.demo.task.check_every, self.demo.budget
        measures: dict[str, float] = {}
        next_check = 0
        while True:
            measures |= self.agent.diagnose()
            outcome = Outcome.DIVERGED if self._diverged(measures) else None
            if not outcome and self.steps >= next_check:
                measures |= self._check(measures)
                outcome = self._verdict() if self.stop_early else None
                next_check = self.steps + every
            if not outcome and self.steps >= budget:
                # This check may come too soon after the last to count towards solving.
                measures |= {} if "score" in measures else self._check(measures)
                outcome = Outcome.OUT_OF_STEPS if self._can_be_solved else Outcome.UNJUDGED
            finite = {name: it for name, it in measures.items() if math.isfinite(it)}
            yield Progress(self.steps, self.seconds, finite, outcome, self.solved_at)
            if outcome:
                return
            measures = self._train(min(self.steps + every / RECORDS_PER_CHECK, next_check, budget))

    @np.errstate(all="ignore")  # numbers that overflow are reported, as divergence
    def _train(self, until: float) -> dict[str, float]:
        started, any_ended = self.clock(), False
        while self.steps < until:
            step = self.worlds.step(self.agent.sample(self.worlds.observations))
            self.agent.observe(step._replace(reward=self.shaping(step)) if self.shaping else step)

            self.steps += int(np.count_nonzero(step.real))
            self._largest_reward = max(self._largest_reward, float(abs(step.reward).max()))
            self._returns += step.reward
            if step.ended.any():
                any_ended = True
                self._recent_returns.extend(self._returns[step.ended])
                self._returns[step.ended] = 0
        self.seconds += self.clock() - started
        return {"return": float(np.mean(self._recent_returns))} if any_ended else {}

    @np.errstate(all="ignore")
    def _check(self, measures: dict[str, float]) -> dict[str, float]:
        planning = self.demo.family is Family.PLANNING
        found = (
            {"score": measures["optimal_value"]} if planning else self.examiner.check(self.agent)
        )
        self.checks.append(measures | found | {"heedless": self._heedless()})
        return found

    def _verdict(self) -> Outcome | None:
        recent = self.checks[1:][-CHECKS_IN_A_ROW:]  # the first check came before any training

        def always(holds: Callable[[dict[str, float]], bool]) -> bool:
            return len(recent) == CHECKS_IN_A_ROW and all(map(holds, recent))

        if always(self._passes):
            return Outcome.SOLVED
        if always(lambda it: bool(it["heedless"]) and not self._passes(it)):
            return Outcome.COLLAPSED
        return None

    def _passes(self, check: dict[str, float]) -> bool:
        if self.demo.family is Family.PLANNING:
            return check["change"] < CONVERGED
        return self.solved_at is not None and check["score"] >= self.solved_at

    @property
    def _can_be_solved(self) -> bool:
        return self.solved_at is not None or self.demo.family is Family.PLANNING

    def _heedless(self) -> bool:
        observations = self.worlds.observations
        answers = self.agent.think(observations).per_action
        varied = len(np.unique(observations, axis=0)) > 1
        return varied and bool(np.ptp(answers, axis=0).max() < COLLAPSED)

    def _diverged(self, measures: dict[str, float]) -> bool:
        settings = self.demo.settings
        horizon = 1 / max(1 - settings["discount"], 1e-3)
        untrained = 1 / settings.get("reward_scale", 1)  # the size of a new network's guesses
        limit = DIVERGED * max(self._largest_reward * horizon, untrained)
        values = [measures.get(name, 0) for name in ("mean_q", "max_q", "mean_value")]
        overflowed = not all(map(math.isfinite, measures.values()))
        return overflowed or (self.stop_early and max(map(abs, values)) > limit)
