"""Turning the torch network into an int8 ONNX graph that stays channels-last from end to end.

Activations are unsigned bytes. Weights keep to 7 bits, so that the paired products that CPUs
without VNNI add in 16 bits cannot saturate.
"""

from typing import Any, NamedTuple

import numpy as np
import onnx
import torch
from onnx import TensorProto, helper, numpy_helper
from torch import Tensor, nn

from ai.engine.network import Block, ConvNorm, Network
from game.rules import PLANE_ONE

LARGEST_WEIGHT = 63
ROUNDING_SAMPLES = 24
CLIPPED_SHARE = 1e-4
CONTRIB = "com.microsoft"


class Activation(NamedTuple):
    """A byte tensor in the graph, and the float values that it takes on the sample positions."""

    name: str
    scale: float
    zero: int
    samples: list[Tensor]  # [batch, channels, rows, columns], one for each board size


def _near_highest(values: Tensor) -> float:
    """A few outliers would coarsen the steps for all the rest, and so are clipped."""
    flat = values.permute(0, 2, 3, 1).flatten()
    return flat.topk(1 + int(CLIPPED_SHARE * len(flat))).values[-1].item()


class Graph:
    def __init__(self) -> None:
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[TensorProto] = []

    def node(self, op: str, *inputs: Any, name: str = "", **attributes: Any) -> str:
        name = name or f"n{len(self.nodes)}"
        names = [it if isinstance(it, str) else self._constant(it) for it in inputs]
        self.nodes.append(helper.make_node(op, names, [name], **attributes))
        return name

    def _constant(self, value: Any) -> str:
        self.constants.append(numpy_helper.from_array(np.asarray(value), f"c{len(self.constants)}"))
        return self.constants[-1].name

    def int8_node(
        self, op: str, inputs: list[Any], samples: list[Tensor], *rest: Any, **attributes: Any
    ) -> Activation:
        """An operation whose bytes span the samples' range. Clipping at zero is a free ReLU."""
        low = min([0, *(-_near_highest(-sample) for sample in samples if sample.min() < 0)])
        high = max(1e-4, *(_near_highest(sample) for sample in samples))
        scale = (high - low) / 255
        zero = round(-low / scale)
        arguments = (*inputs, np.float32(scale), np.uint8(zero), *rest)
        return Activation(
            self.node(op, *arguments, domain=CONTRIB, **attributes), scale, zero, samples
        )


def _operand(x: Activation) -> list[Any]:
    return [x.name, np.float32(x.scale), np.uint8(x.zero)]


def _int8_weights(weight: Tensor, x: Activation) -> tuple[np.ndarray, np.ndarray]:
    """A kernel as bytes, and a scale for each output channel.

    Rounded one input at a time, the later weights making up for each error as far as their inputs
    move with its own (GPTQ, Frantar et al. 2022). That halves the error in win rate and lead.
    """
    side = weight.shape[-1]
    patches = [
        nn.functional.unfold(it[:ROUNDING_SAMPLES], side, padding=side // 2) for it in x.samples
    ]
    inputs = torch.cat([it.transpose(1, 2).flatten(0, 1) for it in patches])
    moments = (inputs.T @ inputs).double()
    moments += torch.eye(len(moments)) * (0.02 * moments.diag().mean() + 1e-6)
    spread = torch.linalg.cholesky(moments.inverse(), upper=True)
    spread = (spread / spread.diag()[:, None]).float().contiguous().numpy()
    scales = (weight.flatten(1).abs().amax(1).clamp(min=1e-5) / LARGEST_WEIGHT).numpy()
    steps = np.ascontiguousarray(weight.flatten(1).numpy().T / scales)
    for index, row in enumerate(steps):
        error = row - row.round().clip(-LARGEST_WEIGHT, LARGEST_WEIGHT)
        steps[index:] -= spread[index, index:, None] * error
    return steps.T.round().astype(np.int8).reshape(weight.shape), scales


def _conv(
    graph: Graph, x: Activation, weight: Tensor, bias: Tensor | None, relu: bool
) -> Activation:
    padding = weight.shape[-1] // 2
    samples = [nn.functional.conv2d(it, weight, bias, padding=padding) for it in x.samples]
    weights, scales = _int8_weights(weight, x)
    offsets = np.zeros(len(weight)) if bias is None else bias.numpy() / (scales * x.scale)
    return graph.int8_node(
        "QLinearConv",
        [*_operand(x), weights, scales, np.zeros(len(weight), np.int8)],
        [it.relu() for it in samples] if relu else samples,
        offsets.round().clip(-(2**30), 2**30).astype(np.int32),
        pads=[padding] * 4,
        channels_last=1,
    )


def _conv_norm(graph: Graph, x: Activation, layer: ConvNorm, relu: bool) -> Activation:
    fused = layer.folded()
    return _conv(graph, x, fused.weight, fused.bias, relu)


def _add(graph: Graph, a: Activation, b: Activation, relu: bool) -> Activation:
    totals = list(map(torch.add, a.samples, b.samples, strict=True))
    return graph.int8_node(
        "QLinearAdd", _operand(a) + _operand(b), [it.relu() for it in totals] if relu else totals
    )


def _mean(graph: Graph, x: Activation) -> Activation:
    means = [it.mean((2, 3), keepdim=True) for it in x.samples]
    return graph.int8_node("QLinearGlobalAveragePool", _operand(x), means, channels_last=1)


def _block(graph: Graph, x: Activation, block: Block) -> Activation:
    hidden = _conv_norm(graph, x, block.first, relu=True)
    change = _conv_norm(graph, hidden, block.second, relu=False)
    if block.pool is not None:
        weight = block.pool.weight[:, :, None, None]
        bias = _conv(graph, _mean(graph, hidden), weight, None, relu=False)
        change = _add(graph, change, bias, relu=False)
    return _add(graph, x, change, relu=True)


def _linear(graph: Graph, x: str, layer: nn.Linear, outputs: int, name: str = "") -> str:
    weight, bias = layer.weight[:outputs].numpy(), layer.bias[:outputs].numpy()
    return graph.node("Gemm", x, weight, bias, transB=1, name=name)


def _heads(graph: Graph, x: Activation, network: Network) -> None:
    weights, scales = _int8_weights(network.per_cell.weight[:2, :, None, None], x)
    bias = network.per_cell.bias[:2].numpy()
    inputs = (x.name, weights[:, :, 0, 0].T, np.float32(x.scale), scales, "", "", bias)
    graph.node("MatMulIntegerToFloat", *inputs, domain=CONTRIB, name="per_cell")
    pooled = graph.node("Flatten", graph.node("DequantizeLinear", *_operand(_mean(graph, x))))
    summary = _linear(graph, pooled, network.summary, network.summary.out_features)
    _linear(graph, graph.node("Relu", summary), network.per_board, 3, name="per_board")


@torch.no_grad()
def int8_graph(network: Network, sample_planes: list[np.ndarray]) -> bytes:
    """The graph of a network in eval mode on the CPU, with ranges taken from sample positions.

    Input `planes`: [batch, rows, columns, planes] bytes. Outputs `per_cell`: [batch, rows,
    columns, (policy, ownership)] and `per_board`: [batch, (pass, win, lead)].
    """
    graph = Graph()
    samples = [torch.from_numpy(it).permute(0, 3, 1, 2) / PLANE_ONE for it in sample_planes]
    x = _conv_norm(graph, Activation("planes", 1 / PLANE_ONE, 0, samples), network.stem, relu=True)
    for block in network.blocks:
        assert isinstance(block, Block)
        x = _block(graph, x, block)
    _heads(graph, _conv_norm(graph, x, network.head, relu=True), network)
    board = ["batch", "rows", "columns"]
    inputs = [
        helper.make_tensor_value_info("planes", TensorProto.UINT8, [*board, samples[0].shape[1]])
    ]
    outputs = [
        helper.make_tensor_value_info("per_cell", TensorProto.FLOAT, [*board, 2]),
        helper.make_tensor_value_info("per_board", TensorProto.FLOAT, ["batch", 3]),
    ]
    proto = helper.make_graph(graph.nodes, "kosumi", inputs, outputs, graph.constants)
    opsets = [helper.make_opsetid("", 17), helper.make_opsetid(CONTRIB, 1)]
    return helper.make_model(proto, opset_imports=opsets, ir_version=8).SerializeToString()
