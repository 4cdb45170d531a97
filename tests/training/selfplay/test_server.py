"""These use CUDA where there is any, and compare it with float32 on the CPU."""

import numpy as np
import pytest
import torch

from ai.engine.model import Shape, load_model
from game.go.rules import RULES
from training.selfplay.learner import Learner, network_of, weights_of
from training.selfplay.samples import examples, random_samples
from training.selfplay.server import LANES, Server

GAMES = 16


def some_examples(size, seed=0):
    random = np.random.default_rng(seed)
    batch = examples(RULES, random_samples(RULES, size, GAMES, random), random)
    policy = np.eye(size * size + 1, dtype=np.float32)[np.full(GAMES, size * size)]
    return batch._replace(policy=policy, counted=np.ones(GAMES, np.float32))


def shipped():
    model = load_model("go")
    return network_of(RULES, model.shape, model.weights)


@torch.no_grad()
def assert_serves(hatch, learner):
    exact = network_of(RULES, learner.average.shape, weights_of(learner.average)).eval()
    for seed in range(LANES):
        for size in (5, 9):
            planes = some_examples(size, seed).planes
            policy, _, owners, win, lead = exact(torch.from_numpy(planes))
            per_cell, per_board = hatch(planes.reshape(GAMES, size * size, -1), (size, size))
            assert np.allclose(per_cell, np.stack([policy[:, :-1], owners], 2), 0.02, 0.1)
            assert np.allclose(per_board, np.stack([policy[:, -1], win, lead], 1), 0.02, 0.1)


def test_a_hatch_gives_the_answers_of_the_latest_network_whatever_its_shape():
    learner = Learner(RULES, network_of(RULES, Shape(2, 16)))
    server = Server(learner.average, [(GAMES, size, size, RULES.planes) for size in (5, 9)])
    hatch = server.open_hatch()
    assert_serves(hatch, learner)
    for network in (network_of(RULES, Shape(2, 16)), shipped()):
        learner = Learner(RULES, network)
        server.adopt(learner.average)
        assert_serves(hatch, learner)
    hatch.close()
    server.close()


def losses_of_a_few_steps():
    torch.manual_seed(1)
    learner = Learner(RULES, network_of(RULES, Shape(2, 16)))
    batches = [[some_examples(9, seed), some_examples(5 + seed, seed)] for seed in range(2)]
    losses = [learner.step(batches[step % 2], 4.0 * (step < 16), step) for step in range(20)]
    return np.array(losses)[:, :4]


def test_each_step_learns_from_its_own_batch_at_its_own_rate():
    losses = losses_of_a_few_steps()
    assert losses[14].sum() < 0.9 * losses[0].sum()
    assert losses[18] == pytest.approx(losses[16], rel=0.01)
    assert losses[17] != pytest.approx(losses[16], rel=0.01)


@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs CUDA")
def test_the_gpu_learns_what_the_cpu_does(monkeypatch):
    on_gpu = losses_of_a_few_steps()
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    assert on_gpu == pytest.approx(losses_of_a_few_steps(), rel=0.05, abs=0.03)
