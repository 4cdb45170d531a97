"""Every setting that a person can change: its label and its range.

The command line makes an option of each, and the window a slider of a demo's `controls`.
"""

import math
from collections.abc import Mapping
from typing import NamedTuple

from game.refusal import Refusal


class Setting(NamedTuple):
    label: str
    low: float
    high: float
    logarithmic: bool = False  # how a slider should space it

    @property
    def whole(self) -> bool:
        return isinstance(self.high, int)

    def share(self, value: float) -> float:
        """How far along its range a value lies."""
        warp = math.log if self.logarithmic else float
        return (warp(value) - warp(self.low)) / (warp(self.high) - warp(self.low))


SETTINGS = {
    "learning_rate": Setting("Learning rate", 1e-5, 1.0, logarithmic=True),
    "critic_rate": Setting("Critic's rate", 1e-5, 1.0, logarithmic=True),
    "step_size": Setting("Step size α", 0.01, 1.0),
    "discount": Setting("Discount γ", 0.0, 1.0),
    "epsilon": Setting("Exploration ε", 0.0, 1.0),
    "epsilon_steps": Setting("Steps for ε to fall", 1, 10_000_000, logarithmic=True),
    "environments": Setting("Environments", 1, 256, logarithmic=True),
    "hidden": Setting("Hidden units", 1, 1024, logarithmic=True),
    "reward_scale": Setting("Reward scale", 1e-4, 100.0, logarithmic=True),
    "buffer_size": Setting("Buffer size", 1, 1_000_000, logarithmic=True),
    "batch_size": Setting("Batch size", 1, 4096, logarithmic=True),
    "updates_per_step": Setting("Updates per step", 1, 64, logarithmic=True),
    "warmup": Setting("Warm-up steps", 1, 1_000_000, logarithmic=True),
    "target_sync": Setting("Target sync", 1, 1000, logarithmic=True),
    "hold_steps": Setting("Longest repeat", 1, 256, logarithmic=True),
    "return_steps": Setting("Steps in a target", 1, 32, logarithmic=True),
    "beta_steps": Setting("Steps for β to rise", 1, 10_000_000, logarithmic=True),
    "tau": Setting("Target rate τ", 0.001, 1.0, logarithmic=True),
    "noise": Setting("Noise σ", 0.0, 2.0),
    "noise_pull": Setting("Noise pull θ", 0.0, 1.0),
    "action_penalty": Setting("Action penalty", 0.0, 1.0),
    "entropy_bonus": Setting("Entropy bonus", 0.0, 0.2),
    "rollout_steps": Setting("Rollout steps", 1, 256, logarithmic=True),
    "epochs": Setting("Epochs", 1, 64, logarithmic=True),
    "clip": Setting("Clip range", 0.01, 1.0),
    "gae_lambda": Setting("GAE λ", 0.0, 1.0),
}
# For those that have a slider in the window.
MEANINGS = {
    "learning_rate": "How far each update moves the weights. Too far, and it unlearns.",
    "critic_rate": "The critic's own learning rate. It must keep ahead of the actor.",
    "step_size": "How far a value moves towards its target.",
    "discount": "A reward one step later is worth this much of one now.",
    "epsilon": "The share of actions that are chosen at random.",
    "target_sync": "Updates between copies to the target network. 1 is like having none.",
    "noise": "How strong the noise that makes it explore is.",
    "entropy_bonus": "A reward for staying undecided, which keeps it exploring.",
    "rollout_steps": "Steps of real reward before it asks the critic.",
    "epochs": "How many times it learns from each batch.",
    "clip": "A probability gains nothing by changing more than this share.",
}
SWITCHES = {
    "double": "double targets",
    "dueling": "a dueling network",
    "noisy": "learned noise in place of ε",
    "prioritised": "prioritised replay",
}
# DQN's settings that matter only with a switch on, or only with it off.
_NEEDS = {
    "noise": ("noisy", True),
    "epsilon": ("noisy", False),
    "epsilon_steps": ("noisy", False),
    "beta_steps": ("prioritised", True),
}
LARGEST_SEED = 2**32 - 1


def checked(name: str, value: float) -> float:
    """The value as its setting's own type, if it is in range."""
    if name in SWITCHES:
        return bool(value)
    setting = SETTINGS[name]
    if not setting.low <= value <= setting.high:
        raise Refusal(
            "{name} must be from {low} to {high}, not {value}",
            name=spelled(name),
            low=f"{setting.low:.10g}",
            high=f"{setting.high:.10g}",
            value=value,
        )
    return round(value) if setting.whole else float(value)


def has_effect(name: str, settings: Mapping[str, float]) -> bool:
    switch, needed = _NEEDS.get(name, ("", True))
    return settings.get(switch, needed) == needed


def spelled(name: str) -> str:
    """As the command line spells it."""
    return name.replace("_", "-")
