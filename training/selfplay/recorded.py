"""Running a function of tensors as a CUDA graph.

A small network is hundreds of tiny kernels, which Python takes longer to launch than a GPU takes
to run. A graph is one launch.
"""

from collections import Counter
from collections.abc import Callable, Sequence

import numpy as np
import torch
from torch import Tensor

REHEARSALS = 2  # ordinary calls, in which libraries choose their kernels and make their buffers

Function = Callable[..., Sequence[Tensor]]


class Recorded:
    """Takes and returns arrays. On a CPU it only calls the function.

    The function must do the same for all inputs of one shape, and never wait for a result.
    """

    def __init__(self, function: Function, device: torch.device) -> None:
        self._function, self._device = function, device
        self._calls: Counter[object] = Counter()
        self._graphs: dict[object, tuple[torch.cuda.CUDAGraph, list[Tensor], Sequence[Tensor]]] = {}
        if device.type == "cuda":
            self._stream = torch.cuda.Stream()
            self._done = torch.cuda.Event(blocking=True)  # or waiting would take a core

    def __call__(self, *arrays: np.ndarray) -> list[np.ndarray]:
        given = [torch.from_numpy(it) for it in arrays]
        if self._device.type != "cuda":
            return [it.numpy() for it in self._function(*given)]
        with torch.cuda.stream(self._stream):
            outputs = self._launch(given)
            self._done.record(self._stream)
            self._done.synchronize()
            return [it.cpu().numpy() for it in outputs]

    def _launch(self, given: list[Tensor]) -> Sequence[Tensor]:
        shapes = tuple(it.shape for it in given)
        if shapes not in self._graphs:
            self._stream.wait_stream(torch.cuda.default_stream())
            inputs = [it.to(self._device) for it in given]
            self._calls[shapes] += 1
            if self._calls[shapes] <= REHEARSALS:
                return self._function(*inputs)
            graph = torch.cuda.CUDAGraph()
            with torch.cuda.graph(graph, stream=self._stream, capture_error_mode="thread_local"):
                self._graphs[shapes] = graph, inputs, self._function(*inputs)
        graph, inputs, outputs = self._graphs[shapes]
        for place, tensor in zip(inputs, given, strict=True):
            place.copy_(tensor, non_blocking=True)
        graph.replay()
        return outputs
