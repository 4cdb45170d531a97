import numpy as np
import onnx
import pytest
import torch

from ai.engine.evaluator import Evaluator
from ai.engine.model import Shape
from ai.engine.network import grown
from game.go.rules import RULES
from training.selfplay.learner import network_of
from training.selfplay.samples import examples, random_samples


def some_planes(size):
    """From 32 games: the errors within one game go together."""
    random = np.random.default_rng(size)
    draws = (examples(RULES, random_samples(RULES, size, 32, random), random) for _ in range(8))
    return np.concatenate([it.planes for it in draws])


@pytest.fixture
def network(go_model):
    return network_of(RULES, go_model.shape, go_model.weights).eval()


@pytest.mark.parametrize("size", [5, 9])
@torch.no_grad()
def test_the_int8_graph_agrees_with_the_float_weights(go_model, network, size):
    planes = some_planes(size)
    exact = network(torch.from_numpy(planes))
    evaluate = Evaluator(go_model.graph)
    per_cell, per_board = evaluate(planes.reshape(len(planes), size * size, -1), (size, size))
    policy = torch.from_numpy(np.column_stack([per_cell[..., 0], per_board[:, 0]])).softmax(1)
    assert (policy - exact.policy.softmax(1)).abs().sum(1).mean() < 0.15
    assert np.abs(np.tanh(per_cell[..., 1] / 2) - np.tanh(exact.owners.numpy() / 2)).mean() < 0.04
    assert np.abs(np.tanh(per_board[:, 1] / 2) - np.tanh(exact.win.numpy() / 2)).mean() < 0.06
    assert np.abs(per_board[:, 2] - exact.lead.numpy()).mean() < 0.1 * exact.lead.std()


def test_int8_weights_cannot_saturate_a_cpu_without_vnni(go_model):
    constants = map(
        onnx.numpy_helper.to_array, onnx.load_from_string(go_model.graph).graph.initializer
    )
    largest = max(np.abs(it.astype(int)).max() for it in constants if it.dtype == np.int8)
    assert 0 < 2 * 255 * largest < 2**15


@torch.no_grad()
def test_a_grown_network_computes_what_the_small_one_did(network):
    planes = torch.from_numpy(some_planes(7))
    larger = grown(network, Shape(network.shape.blocks + 2, network.shape.channels + 16)).eval()
    for before, after in zip(network(planes), larger(planes), strict=True):
        assert torch.allclose(before, after, atol=1e-3)
