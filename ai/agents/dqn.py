"""Deep Q-learning (Mnih et al., 2015). Double, dueling, noisy and prioritised are switches."""

from copy import deepcopy
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn

from ai.adam import Adam
from ai.agents.agent import Sizes, Thought, Transitions
from ai.agents.buffers import PrioritisedBuffer, ReplayBuffer
from ai.agents.distant_rewards import MultiStep, Persistence
from ai.agents.networks import Batch, Follower, chosen, td_target
from ai.agents.q_network import QNetwork
from ai.agents.replay import ReplayAgent, ReplaySettings


@dataclass(frozen=True, kw_only=True)
class DqnSettings(ReplaySettings):
    target_sync: int  # updates between copies to the target network; 1 is as good as having none
    epsilon: float  # the share of random actions, which falls from 1 to this...
    epsilon_steps: int  # ...in this many steps
    hold_steps: int  # an exploring action lasts up to this many steps; 1 in the paper
    return_steps: int  # n: steps of real reward in a target; 1 in the paper
    double: bool  # the online network picks the next action, and the target scores it
    dueling: bool  # Q = V + A − mean A
    noisy: bool  # explore by learned noise in the last layer, in place of ε
    noise: float  # how strong that noise is at first
    prioritised: bool  # replay surprising transitions more often
    beta_steps: int  # steps until importance weights fully correct for that


class Dqn(ReplayAgent):
    settings: DqnSettings
    network: QNetwork

    def __init__(self, settings: DqnSettings, sizes: Sizes, seed: int) -> None:
        super().__init__(settings, sizes, seed)
        noise = settings.noise if settings.noisy else None
        self.network = QNetwork(sizes, settings.hidden, dueling=settings.dueling, noise=noise)
        self.target = deepcopy(self.network)
        self.follower = Follower(self.target, self.network)
        self.optimiser = Adam(self.network.parameters(), settings.learning_rate)
        self.noise = torch.Generator().manual_seed(seed)
        self.buffer = (
            PrioritisedBuffer(settings.buffer_size, self.random, settings.beta_steps)
            if settings.prioritised
            else ReplayBuffer(settings.buffer_size, self.random)
        )
        self.persistence = Persistence(settings.hold_steps, settings.environments, self.random)
        self.multi_step = MultiStep(settings.return_steps, settings.discount)
        self.updates = 0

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
        discount = self.settings.discount**self.settings.return_steps
        return td_target(reward, next_value, batch.terminated, discount)

    def observe(self, step: Transitions[np.ndarray]) -> None:
        if self.settings.hold_steps > 1:
            self.persistence.release(step.ended | ~step.real)
        if joined := self.multi_step.join(step):
            super().observe(joined)

    @property
    def epsilon(self) -> float:
        progress = min(1, self.buffer.pushed / self.settings.epsilon_steps)
        return 1 + progress * (self.settings.epsilon - 1)

    def sample(self, observations: np.ndarray) -> np.ndarray:
        actions = self.explore(observations)
        if self.settings.hold_steps > 1:
            return self.persistence.hold(actions, explores=actions != self.predict(observations))
        return actions

    @torch.no_grad()
    def explore(self, observations: np.ndarray) -> np.ndarray:
        if self.settings.noisy:
            return self.network(torch.from_numpy(observations), self.noise).numpy().argmax(axis=1)
        return self.epsilon_greedy(observations, self.epsilon)

    @torch.no_grad()
    def think(self, observations: np.ndarray) -> Thought:
        q = self.unscaled(self.network(torch.from_numpy(observations)))
        return Thought(q, q.max(axis=1))

    def diagnose(self) -> dict[str, float]:
        if self.network.noise:
            return super().diagnose() | {"noise": self.network.noise.sigma.abs().mean().item()}
        return super().diagnose() | {"epsilon": self.epsilon}
