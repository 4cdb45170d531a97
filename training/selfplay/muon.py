"""Muon (Jordan et al., 2024): momentum, made orthogonal, for convolution kernels.

torch's own always works in bf16, which is ten times slower on a CPU that lacks it.
"""

import torch
from torch import Tensor, nn

MOMENTUM = 0.95


def orthogonalised(matrices: Tensor) -> Tensor:
    """Five Newton-Schulz steps, which bring every singular value near 1."""
    x = matrices / (matrices.norm(dim=(1, 2), keepdim=True) + 1e-7)
    for _ in range(5):
        gram = x @ x.mT
        x = 3.4445 * x + (2.0315 * gram @ gram - 4.775 * gram) @ x
    return x


def _as_matrix(kernel: Tensor | None) -> Tensor:
    """A view, since kernels are stored channels-last."""
    assert kernel is not None
    return kernel.permute(0, 2, 3, 1).view(len(kernel), -1)


class Muon:
    """Kernels of one shape are worked on together."""

    def __init__(
        self, kernels: list[nn.Parameter], weight_decay: float, dtype: torch.dtype
    ) -> None:
        shapes = dict.fromkeys(it.shape for it in kernels)
        self._groups = [[it for it in kernels if it.shape == shape] for shape in shapes]
        self._velocities = [
            it[0].new_zeros(len(it), *_as_matrix(it[0]).shape) for it in self._groups
        ]
        self._weight_decay, self._dtype = weight_decay, dtype

    @torch.no_grad()
    def step(self, rate: Tensor) -> None:
        kept = 1 - rate * self._weight_decay
        for kernels, velocity in zip(self._groups, self._velocities, strict=True):
            gradients = torch.stack([_as_matrix(it.grad) for it in kernels])
            velocity.lerp_(gradients, 1 - MOMENTUM)
            ahead = gradients.lerp(velocity, MOMENTUM)  # Nesterov's
            updates = rate * orthogonalised(ahead.to(self._dtype)).float()
            for kernel, update in zip(kernels, updates, strict=True):
                _as_matrix(kernel).mul_(kept).sub_(update)
