"""DQN's network, with its dueling and noisy forms."""

import torch
from torch import Tensor, nn

from ai.agents.agent import Sizes
from ai.agents.networks import Mlp


class NoisyLinear(nn.Linear):
    """A layer whose weights are μ + σ·noise, with both μ and σ learned (Fortunato et al., 2018).

    The noise is factorised: weight (i, j) gets the product of input j's noise and output i's.
    """

    def __init__(self, inputs: int, outputs: int, noise: float) -> None:
        super().__init__(inputs, outputs)
        self.weight_sigma = nn.Parameter(torch.full((outputs, inputs), noise / inputs**0.5))
        self.bias_sigma = nn.Parameter(torch.full((outputs,), noise / inputs**0.5))

    def shake(self, inputs: Tensor, random: torch.Generator) -> Tensor:
        """What the noise adds to the layer's output. Each row of the batch gets its own."""
        widths = [self.in_features, self.out_features]
        normal = torch.randn(len(inputs), sum(widths), generator=random)
        noise_in, noise_out = normal.abs().sqrt_().copysign_(normal).split(widths, dim=1)
        return noise_out * nn.functional.linear(
            inputs * noise_in, self.weight_sigma, self.bias_sigma
        )


class QNetwork(nn.Module):
    """Observations [batch, observation] to Q values [batch, action]."""

    def __init__(self, sizes: Sizes, hidden: int, *, dueling: bool, noise: float | None) -> None:
        super().__init__()
        self.dueling = dueling
        outputs = sizes.action + 1 if dueling else sizes.action
        self.body = Mlp(sizes.observation, hidden, hidden)
        self.head = (
            nn.Linear(hidden, outputs) if noise is None else NoisyLinear(hidden, outputs, noise)
        )

    def forward(self, observations: Tensor, random: torch.Generator | None = None) -> Tensor:
        """A noisy network is only noisy when it is given a source of noise."""
        features = self.body(observations).relu_()
        head = self.head
        outputs = head(features)
        if random and isinstance(head, NoisyLinear):
            outputs = outputs + head.shake(features, random)
        return dueling_q(outputs[:, :1], outputs[:, 1:]) if self.dueling else outputs


def dueling_q(value: Tensor, advantages: Tensor) -> Tensor:
    """Q = V + A − mean A. Without the mean, V and A could drift apart (Wang et al., 2016)."""
    return value + advantages - advantages.mean(dim=1, keepdim=True)
