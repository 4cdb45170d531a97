"""Time to solved beside Stable-Baselines3: python -m benchmarks.demo_peers [NAME...]

Needs `pip install stable-baselines3`. Both sides run in this process on one thread, seed by seed,
are judged by the same examiner, and are charged the process's CPU time for training alone.
"""

import argparse
import math
import sys
import time
from collections.abc import Callable
from dataclasses import replace
from statistics import median
from typing import Any, NamedTuple

import gymnasium as gym
import numpy as np
import stable_baselines3 as sb3
import torch
from stable_baselines3.common.callbacks import BaseCallback
from stable_baselines3.common.noise import NormalActionNoise, OrnsteinUhlenbeckActionNoise
from stable_baselines3.common.vec_env import DummyVecEnv

from benchmarks.demos import SEEDS, Result, median_seconds, train
from training.demos.catalogue import DEMOS, Demo
from training.demos.evaluation import Examiner
from training.demos.loop import CHECKS_IN_A_ROW

TIME_LIMIT = 60  # seconds of training for one of the peer's runs
ALGORITHMS = {"dqn": sb3.DQN, "ddpg": sb3.DDPG, "ppo": sb3.PPO, "a2c": sb3.A2C}


class Recipe(NamedTuple):
    steps: int
    environments: int
    options: dict[str, Any]
    scaled: bool = False  # with our scaling of observations and rewards


def published(demo: Demo) -> Recipe:
    """RL Baselines3 Zoo's settings for the same environment."""
    match demo.name:
        case "dqn":
            options: dict[str, Any] = {
                "learning_rate": 2.3e-3,
                "batch_size": 64,
                "buffer_size": 100_000,
                "learning_starts": 1000,
                "target_update_interval": 10,
                "train_freq": 256,
                "gradient_steps": 128,
                "exploration_fraction": 0.16,
                "exploration_final_eps": 0.04,
                "policy_kwargs": {"net_arch": [256, 256]},
            }
            return Recipe(50_000, 1, options)
        case "ddpg":
            options = {
                "gamma": 0.98,
                "buffer_size": 200_000,
                "learning_starts": 10_000,
                "action_noise": NormalActionNoise(np.zeros(1), np.full(1, 0.1)),
                "policy_kwargs": {"net_arch": [400, 300]},
            }
            return Recipe(20_000, 1, options)
        case "ppo":
            options = {
                "n_steps": 32,
                "batch_size": 256,
                "n_epochs": 20,
                "gamma": 0.98,
                "gae_lambda": 0.8,
                "learning_rate": lambda left: 0.001 * left,
                "clip_range": lambda left: 0.2 * left,
            }
            return Recipe(100_000, 8, options)
    return Recipe(500_000, 8, {})


def ours(demo: Demo) -> Recipe:
    """Our settings, as far as the peer has a place for them."""
    given: Any = demo.settings
    options = {
        "learning_rate": given["learning_rate"],
        "gamma": given["discount"],
        "policy_kwargs": {"net_arch": [given["hidden"]] * 2, "activation_fn": torch.nn.ReLU},
    }
    if "buffer_size" in given:
        options |= {
            "buffer_size": given["buffer_size"],
            "batch_size": given["batch_size"],
            "learning_starts": given["warmup"],
            "gradient_steps": given["updates_per_step"],
            "train_freq": 1,
        }
    else:
        options |= {"n_steps": given["rollout_steps"], "ent_coef": given["entropy_bonus"]}
    return Recipe(demo.budget, given["environments"], options | _particular(demo), scaled=True)


def _particular(demo: Demo) -> dict[str, Any]:
    given: Any = demo.settings
    match demo.name:
        case "dqn":
            steps_per_update = given["environments"] // given["updates_per_step"]
            return {
                "target_update_interval": given["target_sync"] * steps_per_update,
                "exploration_fraction": given["epsilon_steps"] / demo.budget,
                "exploration_final_eps": given["epsilon"],
            }
        case "ddpg":
            sigma = np.full(1, given["noise"])
            noise = OrnsteinUhlenbeckActionNoise(np.zeros(1), sigma, given["noise_pull"], dt=1)
            return {"tau": given["tau"], "action_noise": noise}
        case "ppo":
            return {
                "batch_size": given["environments"] * given["rollout_steps"],
                "n_epochs": given["epochs"],
                "clip_range": given["clip"],
                "gae_lambda": given["gae_lambda"],
            }
    return {"use_rms_prop": False}


class Referee(BaseCallback):
    """Stops the peer when it has solved the task as a demo must, or is out of time."""

    def __init__(self, demo: Demo, seed: int) -> None:
        super().__init__()
        self.task = demo.task
        self.examiner = Examiner(demo, seed + 1_000_000)
        self.result = Result(False, 0, 0, math.nan)
        self.passes = 0

    def _on_training_start(self) -> None:
        self.resumed = time.process_time()

    def _on_step(self) -> bool:
        if self.num_timesteps < self.result.steps + self.task.check_every:
            return True
        seconds = self.result.seconds + time.process_time() - self.resumed
        score = self.examiner.score(self._predict)
        self.passes = self.passes + 1 if score >= self.task.solved_at else 0
        self.result = Result(self.passes == CHECKS_IN_A_ROW, seconds, self.num_timesteps, score)
        self.resumed = time.process_time()
        return not self.result.solved and seconds < TIME_LIMIT

    def _predict(self, observations: np.ndarray) -> np.ndarray:
        actions, _ = self.model.predict(observations, deterministic=True)
        smooth = isinstance(self.model.action_space, gym.spaces.Box)
        return self.model.policy.scale_action(actions) if smooth else actions


def train_peer(demo: Demo, recipe: Recipe, seed: int) -> Result:
    scale = np.float32(demo.task.observation_scale)

    def make() -> gym.Env:
        env = gym.make(demo.task.env, disable_env_checker=True)
        if not recipe.scaled:
            return env
        env = gym.wrappers.TransformObservation(env, lambda it: it / scale, None)
        return gym.wrappers.TransformReward(env, lambda it: it * demo.settings["reward_scale"])

    unscaled = replace(demo, task=replace(demo.task, observation_scale=(1,) * len(scale)))
    referee = Referee(demo if recipe.scaled else unscaled, seed)
    envs = DummyVecEnv([make] * recipe.environments)
    model = ALGORITHMS[demo.name]("MlpPolicy", envs, seed=seed, device="cpu", **recipe.options)
    model.learn(recipe.steps, referee)
    return referee.result


def compare(demo: Demo) -> None:
    recipes: list[Callable[[Demo], Recipe]] = [published, ours]
    runs = []
    for seed in SEEDS:
        runs.append([train(demo, seed), *(train_peer(demo, it(demo), seed) for it in recipes)])
        print(demo.name, seed, *runs[-1], file=sys.stderr)
    own, *peers = map(list, zip(*runs, strict=True))
    cells = [f"{median_seconds(own):.2f} s, {sum(it.solved for it in own)} solved"]
    for results in peers:
        # An unsolved run of the peer's counts as the time it had, which is a lower bound.
        seconds = median(it.seconds for it in results)
        bound = "" if seconds == median_seconds(results) else "≥ "
        cells.append(f"{bound}{seconds:.2f} s, {sum(it.solved for it in results)} solved")
        cells.append(f"{bound}{seconds / median_seconds(own):.1f}×")
    print(f"| `{demo.name}` |", " | ".join(cells), "|", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=list(ALGORITHMS))
    names = parser.parse_args().names
    print(f"Stable-Baselines3 {sb3.__version__}; medians of {len(SEEDS)} seeds\n")
    print("| Demo | Kosumi | Peer, published settings | Lead | Peer, our settings | Lead |")
    print("|---|---|---|---|---|---|")
    for name in names:
        compare(DEMOS[name])


if __name__ == "__main__":
    main()
