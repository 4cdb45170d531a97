"""The learner: gradient steps on the network, and a moving average of it for the actors."""

import copy
from functools import partial
from typing import Any, NamedTuple, cast

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from ai.adam import Adam
from ai.engine.model import Model, Shape
from ai.engine.network import Network, Prediction, grown
from ai.engine.quantise import int8_graph
from game.rules import Rules
from training.allocator import keep_freed_memory
from training.selfplay.muon import Muon
from training.selfplay.recorded import Recorded
from training.selfplay.samples import Examples

MUON_RATE, ADAM_RATE = 0.015, 0.002
WEIGHT_DECAY = 0.02
WARM_UP_STEPS = 30
LONGEST_AVERAGE = 300  # steps


class Losses(NamedTuple):
    policy: Any
    win: Any
    lead: Any
    ownership: Any
    reply: Any


LOSS_WEIGHTS = Losses(policy=1.0, win=1.5, lead=0.5, ownership=1.5, reply=0.15)


def losses(predicted: Prediction, target: Any) -> Losses:
    """`target` is Examples, as tensors."""
    binary = functional.binary_cross_entropy_with_logits
    lead = functional.huber_loss(predicted.lead, target.lead, reduction="none", delta=0.5)
    return Losses(
        policy=functional.cross_entropy(predicted.policy, target.policy),
        win=binary(predicted.win, target.win),
        lead=2 * (lead * target.counted).mean(),
        ownership=binary(predicted.owners, target.owners, target.counted[:, None]),
        reply=functional.cross_entropy(predicted.reply, target.reply),
    )


def network_of(rules: Rules, shape: Shape, weights: dict[str, np.ndarray] | None = None) -> Network:
    network = Network(rules.planes, shape)
    if weights is not None:
        network.load_state_dict({name: torch.tensor(array) for name, array in weights.items()})
    return network


def weights_of(network: Network) -> dict[str, np.ndarray]:
    return {name: it.cpu().numpy().copy() for name, it in network.state_dict().items()}


def _has_fast_bfloat16(device: torch.device) -> bool:
    if device.type == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return torch.cpu._is_avx512_bf16_supported()


def _number(value: float) -> np.ndarray:
    return np.array(value, np.float32)


class Learner:
    def __init__(self, rules: Rules, network: Network) -> None:
        self.rules = rules
        self.device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
        keep_freed_memory()
        self._bfloat16 = _has_fast_bfloat16(self.device)
        self._loss_weights = torch.tensor(LOSS_WEIGHTS, device=self.device)
        self._adopt(network)

    def _adopt(self, network: Network) -> None:
        average = copy.deepcopy(network)
        self.network, self.average = network.to(self.device), average.to(self.device).eval()
        kernels = [it for it in network.parameters() if it.dim() == 4]
        others = [it for it in network.parameters() if it.dim() != 4]
        self._muon = Muon(
            kernels, WEIGHT_DECAY, torch.bfloat16 if self._bfloat16 else torch.float32
        )
        self._adam = Adam(others, ADAM_RATE, WEIGHT_DECAY)
        for parameter in network.parameters():
            parameter.grad = torch.zeros_like(parameter)  # recordings need them to stay in place
        self._learn_usual = Recorded(partial(self._add_gradients, True), self.device)
        self._learn_other = Recorded(partial(self._add_gradients, False), self.device)
        self._update = Recorded(self._apply_gradients, self.device)
        self._pairs = [
            (mean, live)
            for mean, live in zip(
                average.state_dict().values(), network.state_dict().values(), strict=True
            )
            if live.is_floating_point()
        ]
        self._fresh_steps = 0

    def grow(self, shape: Shape) -> None:
        self._adopt(grown(self.average.cpu(), shape))

    def step(self, batches: list[Examples], rate_scale: float, steps: int) -> Losses:
        """One update, from a batch of the usual board size and perhaps one of another.

        `steps` is how many came before, which sets the length of the average.
        """
        self._fresh_steps += 1
        rate_scale *= min(1, self._fresh_steps / WARM_UP_STEPS)
        usual, *others = batches
        (parts,) = self._learn_usual(_number(1), *usual)
        for other in others:
            self._learn_other(_number(len(other.win) / len(usual.win)), *other)
        self._update(_number(rate_scale), _number(1 / min(1 + steps / 20, LONGEST_AVERAGE)))
        return Losses(*parts.tolist())

    def _add_gradients(self, is_usual: bool, weight: Tensor, *examples: Any) -> list[Tensor]:
        # Other sizes go by the usual size's statistics. Their own would hide the size, which play
        # does not.
        self.network.train(is_usual)
        target = Examples(*examples)
        with torch.autocast(self.device.type, torch.bfloat16, enabled=self._bfloat16):
            predicted = self.network(target.planes)
        parts = torch.stack(losses(predicted, target))
        (weight * (parts * self._loss_weights).sum()).backward()
        return [parts.detach()]

    def _apply_gradients(self, rate_scale: Tensor, newest_share: Tensor) -> list[Tensor]:
        nn.utils.clip_grad_norm_(self.network.parameters(), 3.0, foreach=True)
        self._muon.step(MUON_RATE * rate_scale)
        self._adam.step([cast(Tensor, it.grad) for it in self._adam.parameters], rate_scale)
        self.network.zero_grad(set_to_none=False)
        for mean, live in self._pairs:
            mean.lerp_(live, newest_share)
        return []

    def model(self, sample_planes: list[np.ndarray], training: dict[str, Any]) -> Model:
        """The averaged network, ready to play."""
        network = copy.deepcopy(self.average).cpu()
        graph = int8_graph(network, sample_planes)
        return Model(self.rules.name, network.shape, weights_of(network), graph, training)
