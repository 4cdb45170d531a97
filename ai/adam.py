"""torch's fused AdamW. Its usual class spends a second on importing a compiler."""

from collections.abc import Iterable

import torch
from torch import Tensor
from torch.optim.adam import adam


class Adam:
    def __init__(
        self, parameters: Iterable[Tensor], learning_rate: float, weight_decay: float = 0
    ) -> None:
        self.parameters = list(parameters)
        self.learning_rate, self.weight_decay = learning_rate, weight_decay
        self.means = [torch.zeros_like(it) for it in self.parameters]
        self.squares = [torch.zeros_like(it) for it in self.parameters]
        self.counts = [it.new_zeros(()) for it in self.parameters]

    def descend(self, loss: Tensor) -> None:
        """Move these parameters, and no others, one step down the loss."""
        self.step([it.contiguous() for it in torch.autograd.grad(loss, self.parameters)])

    @torch.no_grad()
    def step(self, gradients: list[Tensor], rate_scale: Tensor | float = 1) -> None:
        adam(
            self.parameters,
            gradients,
            exp_avgs=self.means,
            exp_avg_sqs=self.squares,
            max_exp_avg_sqs=[],
            state_steps=self.counts,
            lr=self.learning_rate * rate_scale,
            beta1=0.9,
            beta2=0.999,
            eps=1e-8,
            weight_decay=self.weight_decay,
            decoupled_weight_decay=True,
            amsgrad=False,
            maximize=False,
            fused=True,
        )
