"""The torch that the deep agents share: a small network and its slow copy."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, pairwise

import numpy as np
import torch
from torch import Tensor, nn

from ai.agents.agent import Agent, Settings, Transitions, Weights

Batch = Transitions[Tensor]


@dataclass(frozen=True, kw_only=True)
class DeepSettings(Settings):
    learning_rate: float
    reward_scale: float = 1.0  # networks learn best when the values they fit are small
    hidden: int = 64  # units in each of the two hidden layers


class DeepAgent(Agent):
    network: nn.Module  # the part that `think` uses

    def weights(self) -> Weights:
        return {name: it.numpy().copy() for name, it in self.network.state_dict().items()}

    def load(self, weights: Weights) -> None:
        self.network.load_state_dict({name: torch.tensor(it) for name, it in weights.items()})

    def unscaled(self, values: Tensor) -> np.ndarray:
        """Values in the environment's own units."""
        return values.detach().numpy() / self.settings.reward_scale


class Mlp(nn.Module):
    """Linear layers of these widths, with a ReLU between each pair.

    At this size, calling `nn.Linear` and `nn.ReLU` would cost as much as their arithmetic.
    """

    def __init__(self, *widths: int) -> None:
        super().__init__()
        layers = [(_initial(n, (n, m)), _initial(n, (m,))) for n, m in pairwise(widths)]
        self.layers = nn.ParameterList(chain(*layers))
        *self._hidden, self._last = layers

    def forward(self, inputs: Tensor) -> Tensor:
        return self.last_layer(self.features(inputs))

    def features(self, inputs: Tensor) -> Tensor:
        for weight, bias in self._hidden:
            inputs = torch.addmm(bias, inputs, weight).relu_()
        return inputs

    def last_layer(self, features: Tensor) -> Tensor:
        weight, bias = self._last
        return torch.addmm(bias, features, weight)


def _initial(inputs: int, shape: tuple[int, ...]) -> nn.Parameter:
    """First weights for a layer with so many inputs, as `nn.Linear` draws them."""
    return nn.Parameter(torch.empty(shape).uniform_(-1, 1) / inputs**0.5)


class Follower:
    """Keeps a target network trailing behind an online one."""

    def __init__(self, target: nn.Module, online: nn.Module) -> None:
        self.slow, self.fast = (list(it.state_dict().values()) for it in (target, online))

    def follow(self, share: float = 1.0) -> None:
        """Move every weight of the target this share of the way."""
        torch._foreach_lerp_(self.slow, self.fast, share)


def chosen(per_action: Tensor, actions: Tensor) -> Tensor:
    """From each row of [batch, action], the number for that row's action."""
    return per_action.gather(1, actions.unsqueeze(1)).squeeze(1)


def td_target(reward: Tensor, next_value: Tensor, terminated: Tensor, discount: float) -> Tensor:
    """r + γ·V(s′), where a true ending has no V(s′), and a time limit still has."""
    return reward + discount * next_value.masked_fill(terminated, 0)


def as_batch(arrays: Sequence[np.ndarray]) -> Batch:
    return Transitions(*map(torch.from_numpy, arrays))
