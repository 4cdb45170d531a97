"""Deep Q-learning (Mnih et al., 2015). Double, dueling, noisy and prioritised are switches."""

from copy import deepcopy
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn

from ai.agents.agent import Sizes, Thought, Transitions
from ai.agents.buffers import PrioritisedBuffer, ReplayBuffer
from ai.agents.networks import Adam, Batch, DeepAgent, DeepSettings, Follower, chosen, td_target
from ai.agents.q_network import QNetwork


@dataclass(frozen=True, kw_only=True)
class DqnSettings(DeepSettings):
    buffer_size: int  # transitions remembered
    batch_size: int  # transitions in an update
    updates_per_step: int  # updates each time the environments step
    warmup: int  # steps before the first update
    target_sync: int  # updates between copies to the target network; 1 is as good as having none
    epsilon: float  # the share of random actions, which falls from 1 to this...
    epsilon_steps: int  # ...in this many steps
    double: bool = False  # the online network picks the next action, and the target scores it
    dueling: bool = False  # Q = V + A − mean A
    noisy: bool = False  # explore by learned noise in the last layer, in place of ε
    noise: float = 0.5  # how strong that noise is at first
    prioritised: bool = False  # replay surprising transitions more often
    beta_steps: int = 20_000  # steps until importance weights fully correct for that


class Dqn(DeepAgent):
    settings: DqnSettings
    network: QNetwork

    def __init__(self, settings: DqnSettings, sizes: Sizes, seed: int) -> None:
        super().__init__(settings, sizes, seed)
        noise = settings.noise if settings.noisy else None
        self.network = QNetwork(sizes, settings.hidden, dueling=settings.dueling, noise=noise)
        self.target = deepcopy(self.network)
        self.follower = Follower(self.target, self.network)
        self.optimiser = Adam(self.network, settings.learning_rate)
        self.noise = torch.Generator().manual_seed(seed)
        self.buffer = (
            PrioritisedBuffer(settings.buffer_size, self.random, settings.beta_steps)
            if settings.prioritised
            else ReplayBuffer(settings.buffer_size, self.random)
        )
        self.updates = 0
        self.last_update: tuple[Tensor, Tensor] | None = None

    def update(self) -> None:
        batch, rows, weights = self.buffer.sample(self.settings.batch_size)
        q = chosen(self.network(batch.observation, self.noise), batch.action)
        target = self.targets(batch)
        # Huber's loss is the squared error, except that a large error counts only in proportion.
        loss = nn.functional.huber_loss(q, target, weight=weights)  # type: ignore[call-arg]
        self.optimiser.descend(loss)

        if isinstance(self.buffer, PrioritisedBuffer):
            self.buffer.reprioritise(rows, (q.detach() - target).numpy())
        self.updates += 1
        if self.updates % self.settings.target_sync == 0:
            self.follower.follow()
        self.last_update = loss, q

    @torch.no_grad()
    def targets(self, batch: Batch) -> Tensor:
        next_q = self.target(batch.next_observation)
        if self.settings.double:
            next_value = chosen(next_q, self.network(batch.next_observation).argmax(dim=1))
        else:
            next_value = next_q.amax(dim=1)
        reward = batch.reward * self.settings.reward_scale
        return td_target(reward, next_value, batch.terminated, self.settings.discount)

    def observe(self, step: Transitions[np.ndarray]) -> None:
        self.buffer.push(step)
        if self.buffer.pushed >= self.settings.warmup:
            for _ in range(self.settings.updates_per_step):
                self.update()

    @property
    def epsilon(self) -> float:
        progress = min(1, self.buffer.pushed / self.settings.epsilon_steps)
        return 1 + progress * (self.settings.epsilon - 1)

    @torch.no_grad()
    def sample(self, observations: np.ndarray) -> np.ndarray:
        if self.settings.noisy:
            return self.network(torch.from_numpy(observations), self.noise).numpy().argmax(axis=1)
        return self.epsilon_greedy(observations, self.epsilon)

    @torch.no_grad()
    def think(self, observations: np.ndarray) -> Thought:
        q = self.unscaled(self.network(torch.from_numpy(observations)))
        return Thought(q, q.max(axis=1))

    def diagnose(self) -> dict[str, float]:
        report = self.q_report(*self.last_update) if self.last_update else {}
        if self.network.noise:
            report["noise"] = self.network.noise.sigma.abs().mean().item()
        else:
            report["epsilon"] = self.epsilon
        return report | {"buffer_fill": len(self.buffer) / self.buffer.capacity}
