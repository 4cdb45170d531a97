"""Muon (Jordan et al., 2024): momentum, made orthogonal, for convolution kernels.

torch's own always works in bf16, which is ten times slower on a CPU that lacks it.
"""

import torch
from torch import Tensor, nn

MOMENTUM = 0.95


def orthogonalised(matrix: Tensor) -> Tensor:
    """Five Newton-Schulz steps, which bring every singular value near 1."""
    x = matrix / (matrix.norm() + 1e-7)
    for _ in range(5):
        gram = x @ x.T
        x = 3.4445 * x + (2.0315 * gram @ gram - 4.775 * gram) @ x
    return x


class Muon:
    def __init__(
        self, kernels: list[nn.Parameter], weight_decay: float, dtype: torch.dtype
    ) -> None:
        self._velocities = {kernel: torch.zeros_like(kernel) for kernel in kernels}
        self._weight_decay, self._dtype = weight_decay, dtype

    @torch.no_grad()
    def step(self, rate: float) -> None:
        for kernel, velocity in self._velocities.items():
            assert kernel.grad is not None
            velocity.lerp_(kernel.grad, 1 - MOMENTUM)
            ahead = kernel.grad.lerp(velocity, MOMENTUM)  # Nesterov's
            update = orthogonalised(ahead.flatten(1).to(self._dtype)).view(kernel.shape)
            kernel.mul_(1 - rate * self._weight_decay).sub_(update, alpha=rate)
