"""DQN's network, with its dueling and noisy forms."""

import torch
from torch import Tensor, nn

from ai.agents.agent import Sizes
from ai.agents.networks import Mlp


class WeightNoise(nn.Module):
    """What a layer's output gains when its weights are μ + σ·noise (Fortunato et al., 2018).

    σ is learned. Weight (i, j)'s noise is the product of input i's and output j's, and each row
    of a batch gets its own.
    """

    def __init__(self, inputs: int, outputs: int, strength: float) -> None:
        super().__init__()
        self.sigma = nn.Parameter(torch.full((inputs, outputs), strength / inputs**0.5))
        self.bias_sigma = nn.Parameter(torch.full((outputs,), strength / inputs**0.5))

    def forward(self, inputs: Tensor, random: torch.Generator) -> Tensor:
        widths = list(self.sigma.shape)
        normal = torch.randn(len(inputs), sum(widths), generator=random)
        noise_in, noise_out = normal.abs().sqrt_().copysign_(normal).split(widths, dim=1)
        return noise_out * torch.addmm(self.bias_sigma, inputs * noise_in, self.sigma)


class QNetwork(Mlp):
    """Observations [batch, observation] to Q values [batch, action]."""

    def __init__(self, sizes: Sizes, hidden: int, *, dueling: bool, noise: float | None) -> None:
        outputs = sizes.action + 1 if dueling else sizes.action
        super().__init__(sizes.observation, hidden, hidden, outputs)
        self.dueling = dueling
        self.noise = None if noise is None else WeightNoise(hidden, outputs, noise)

    def forward(self, inputs: Tensor, random: torch.Generator | None = None) -> Tensor:
        """A noisy network is only noisy when it is given a source of noise."""
        features = self.features(inputs)
        outputs = self.last_layer(features)
        if random and self.noise:
            outputs = outputs + self.noise(features, random)
        return dueling_q(outputs[:, :1], outputs[:, 1:]) if self.dueling else outputs


def dueling_q(value: Tensor, advantages: Tensor) -> Tensor:
    """Q = V + A − mean A. Without the mean, V and A could drift apart (Wang et al., 2016)."""
    return value + advantages - advantages.mean(dim=1, keepdim=True)
