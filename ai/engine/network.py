"""The policy and value network, in torch. Playing uses its int8 form and never imports this."""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.utils.fusion import fuse_conv_bn_eval

from ai.engine.model import Shape
from game.rules import PLANE_ONE

VALUE_WIDTH = 96


class Prediction(NamedTuple):
    """All for the player to move. Moves are the cells and then the pass."""

    policy: Tensor  # [batch, moves] logits
    reply: Tensor  # [batch, moves] logits of the opponent's answer, which only training uses
    owners: Tensor  # [batch, cells] logits
    win: Tensor  # [batch] logit
    lead: Tensor  # [batch] in large margins


def board_mean(x: Tensor) -> Tensor:
    """As a sum, whose gradient stays channels-last where a mean's is copied to another layout."""
    return x.permute(0, 2, 3, 1).flatten(1, 2).sum(1) / x[0, 0].numel()


class ConvNorm(nn.Module):
    """With a ReLU, before which a residual may be added."""

    def __init__(self, inputs: int, outputs: int, kernel: int = 3) -> None:
        super().__init__()
        self.conv = nn.Conv2d(inputs, outputs, kernel, padding=kernel // 2, bias=False)
        self.norm = nn.BatchNorm2d(outputs, momentum=1.0)  # the learner averages the statistics

    def forward(self, x: Tensor, skip: Tensor | None = None) -> Tensor:
        x = self.norm(self.conv(x))
        return (x if skip is None else x.add_(skip)).relu_()

    def folded(self) -> nn.Conv2d:
        """The convolution and the norm as one, in eval mode."""
        return fuse_conv_bn_eval(self.conv, self.norm)


class Block(nn.Module):
    """A residual block. With `pools`, the whole board's average also biases every cell."""

    def __init__(self, channels: int, pools: bool) -> None:
        super().__init__()
        self.first = ConvNorm(channels, channels)
        self.second = ConvNorm(channels, channels)
        self.pool = nn.Linear(channels, channels, bias=False) if pools else None
        nn.init.constant_(self.second.norm.weight, 0.3)

    def forward(self, x: Tensor) -> Tensor:
        hidden = self.first(x)
        if self.pool is not None:
            x = x + self.pool(board_mean(hidden))[:, :, None, None]
        return self.second(hidden, x)


class Network(nn.Module):
    def __init__(self, planes: int, shape: Shape) -> None:
        super().__init__()
        self.shape = shape
        channels = shape.channels
        self.stem = ConvNorm(planes, channels)
        self.blocks = nn.Sequential(*(Block(channels, i % 2 == 1) for i in range(shape.blocks)))
        self.head = ConvNorm(channels, channels, kernel=1)
        self.per_cell = nn.Linear(channels, 3)  # policy, ownership, reply
        self.summary = nn.Linear(channels, VALUE_WIDTH)
        self.per_board = nn.Linear(VALUE_WIDTH, 4)  # pass, win, lead, pass in reply
        self.to(memory_format=torch.channels_last)

    def forward(self, planes: Tensor) -> Prediction:
        """planes: [batch, rows, columns, planes] bytes."""
        x = planes.permute(0, 3, 1, 2).to(self.stem.conv.weight.dtype) / PLANE_ONE
        x = self.head(self.blocks(self.stem(x)))
        cells = x.permute(0, 2, 3, 1).flatten(1, 2)
        policy, owners, reply = self.per_cell(cells).float().unbind(2)
        with torch.autocast(x.device.type, enabled=False):  # half a point is beyond bf16
            board = self.per_board(self.summary(board_mean(x).float()).relu())
        return Prediction(
            policy=torch.cat([policy, board[:, :1]], 1),
            reply=torch.cat([reply, board[:, 3:]], 1),
            owners=owners,
            win=board[:, 1],
            lead=board[:, 2],
        )


@torch.no_grad()
def grown(small: Network, shape: Shape) -> Network:
    """A deeper or wider network that computes the same, since nothing reads its new parts yet."""
    large = Network(small.stem.conv.in_channels, shape)
    weights = large.state_dict()
    for name, old in small.state_dict().items():
        if old.dim() >= 2:
            weights[name][: len(old)] = 0
        weights[name][tuple(slice(length) for length in old.shape)] = old
    for block in large.blocks[small.shape.blocks :].children():
        for silenced in (block.get_submodule("second.norm"), block.pool):
            if isinstance(silenced, nn.Module):
                nn.init.zeros_(silenced.get_parameter("weight"))
    return large
