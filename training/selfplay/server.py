"""Evaluating the actors' batches on the learner's GPU, in threads of the learner's process.

Processes would take turns on the GPU, and each would need a gigabyte for its own torch.
"""

import copy
from queue import SimpleQueue
from threading import Thread

import numpy as np
import torch
from torch import Tensor, nn

from ai.engine.network import ConvNorm, Network
from training.selfplay.hatch import BatchShape, Hatch, new_hatch
from training.selfplay.recorded import REHEARSALS, Recorded

LANES = 6  # batches on the GPU at once, since one alone does not fill it


class FusedLayer(nn.Module):
    """A ConvNorm that has finished learning, as a single kernel of cuDNN's."""

    def __init__(self, layer: ConvNorm) -> None:
        super().__init__()
        self.conv = layer.folded().to(torch.float16, memory_format=torch.channels_last)  # type: ignore[call-overload]

    def forward(self, x: Tensor, skip: Tensor | None = None) -> Tensor:
        conv = self.conv
        settings = conv.bias, conv.stride, conv.padding, conv.dilation, conv.groups
        if skip is None:
            return torch.cudnn_convolution_relu(x, conv.weight, *settings)
        return torch.cudnn_convolution_add_relu(x, conv.weight, skip, 1, *settings)


def frozen(network: Network) -> Network:
    """A copy that only evaluates, as fast as its device can."""
    network = copy.deepcopy(network).requires_grad_(False).eval()
    if network.stem.conv.weight.is_cuda:
        for name, module in list(network.named_modules()):
            if isinstance(module, ConvNorm):
                network.set_submodule(name, FusedLayer(module))
        network.blocks.half()
        network.per_cell.half()
    return network


class Server:
    def __init__(self, network: Network, batches: list[BatchShape]) -> None:
        self._batches, self._device = batches, network.stem.conv.weight.device
        self._lanes: SimpleQueue[Recorded] = SimpleQueue()
        self._threads: list[Thread] = []
        self._start_lanes(frozen(network))

    def _start_lanes(self, network: Network) -> None:
        """All is recorded now, since two threads cannot record at once."""
        self._network = network
        for _ in range(LANES):
            lane = Recorded(self._outputs, self._device)
            for batch in self._batches * (REHEARSALS + 1):
                lane(np.zeros(batch, np.uint8))
            self._lanes.put(lane)

    def _outputs(self, planes: Tensor) -> tuple[Tensor, Tensor]:
        predicted = self._network(planes)
        return (
            torch.stack([predicted.policy[:, :-1], predicted.owners], 2),
            torch.stack([predicted.policy[:, -1], predicted.win, predicted.lead], 1),
        )

    def adopt(self, network: Network) -> None:
        """Use these weights from now on."""
        newer = frozen(network)
        lanes = [self._lanes.get() for _ in range(LANES)]
        if newer.shape != self._network.shape:
            self._start_lanes(newer)
            return
        try:
            self._network.load_state_dict(newer.state_dict())
            torch.get_device_module(self._device).synchronize()
        finally:
            for lane in lanes:
                self._lanes.put(lane)

    def evaluate(self, planes: np.ndarray) -> list[np.ndarray]:
        lane = self._lanes.get()
        try:
            return lane(planes)
        finally:
            self._lanes.put(lane)

    def open_hatch(self) -> Hatch:
        """The end for a new actor."""
        ours, theirs = new_hatch(max(self._batches))
        self._threads.append(Thread(target=ours.serve, args=(self.evaluate,), daemon=True))
        self._threads[-1].start()
        return theirs

    def close(self) -> None:
        """After the actors have ended."""
        for thread in self._threads:
            thread.join(timeout=5)
