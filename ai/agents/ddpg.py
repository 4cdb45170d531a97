"""Deep deterministic policy gradient (Lillicrap et al., 2016): Q-learning for smooth actions."""

from copy import deepcopy
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn

from ai.adam import Adam
from ai.agents.agent import Sizes, Thought, Transitions
from ai.agents.buffers import ReplayBuffer
from ai.agents.networks import Batch, Follower, Mlp, td_target
from ai.agents.replay import ReplayAgent, ReplaySettings


@dataclass(frozen=True, kw_only=True)
class DdpgSettings(ReplaySettings):
    tau: float  # τ: how far the target networks follow at each update
    noise: float  # σ: the size of each kick that the exploration noise gets
    noise_pull: float  # θ: how quickly that noise returns to zero
    action_penalty: float  # keeps the actor off the flat ends of tanh, where it cannot learn


class ActorAndCritic(nn.Module):
    def __init__(self, sizes: Sizes, hidden: int) -> None:
        super().__init__()
        self.actor = Mlp(sizes.observation, hidden, hidden, sizes.action)  # before its tanh
        self.critic = Mlp(sizes.observation + sizes.action, hidden, hidden, 1)

    def act(self, observations: Tensor) -> Tensor:
        return self.actor(observations).tanh()

    def q(self, observations: Tensor, actions: Tensor) -> Tensor:
        return self.critic(torch.cat([observations, actions], dim=1)).squeeze(1)


class Ddpg(ReplayAgent):
    settings: DdpgSettings
    network: ActorAndCritic

    def __init__(self, settings: DdpgSettings, sizes: Sizes, seed: int) -> None:
        super().__init__(settings, sizes, seed)
        self.network = ActorAndCritic(sizes, settings.hidden)
        self.target = deepcopy(self.network)
        self.follower = Follower(self.target, self.network)
        self.actor_optimiser = Adam(self.network.actor.parameters(), settings.learning_rate)
        self.critic_optimiser = Adam(self.network.critic.parameters(), settings.learning_rate)
        self.buffer = ReplayBuffer(settings.buffer_size, self.random)
        self.noise = np.zeros((settings.environments, sizes.action), dtype=np.float32)

    def update(self) -> None:
        batch = self.buffer.sample(self.settings.batch_size).batch

        # The critic learns what the actions that were taken are worth.
        q = self.network.q(batch.observation, batch.action)
        critic_loss = nn.functional.mse_loss(q, self.targets(batch))
        self.critic_optimiser.descend(critic_loss)

        # The actor shifts its actions towards those that the critic values more.
        push = self.network.actor(batch.observation)
        worth = self.network.q(batch.observation, push.tanh()).mean()
        self.actor_optimiser.descend(self.settings.action_penalty * push.square().mean() - worth)

        self.follower.follow(self.settings.tau)
        self.last_update = critic_loss, q

    @torch.no_grad()
    def targets(self, batch: Batch) -> Tensor:
        next_q = self.target.q(batch.next_observation, self.target.act(batch.next_observation))
        reward = batch.reward * self.settings.reward_scale
        return td_target(reward, next_q, batch.terminated, self.settings.discount)

    def observe(self, step: Transitions[np.ndarray]) -> None:
        self.noise[step.ended] = 0
        super().observe(step)

    def sample(self, observations: np.ndarray) -> np.ndarray:
        # Ornstein-Uhlenbeck noise wanders, so that it pushes the same way for a while.
        kick = self.random.normal(0, self.settings.noise, self.noise.shape)
        self.noise += kick - self.settings.noise_pull * self.noise
        actions = self.predict(observations) if self.last_update else 0  # warm-up is noise alone
        return (actions + self.noise).clip(-1, 1)

    @torch.no_grad()
    def predict(self, observations: np.ndarray) -> np.ndarray:
        return self.network.act(torch.from_numpy(observations)).numpy()

    @torch.no_grad()
    def think(self, observations: np.ndarray) -> Thought:
        actions = self.predict(observations)
        q = self.network.q(torch.from_numpy(observations), torch.from_numpy(actions))
        return Thought(actions, self.unscaled(q))

    def diagnose(self) -> dict[str, float]:
        return super().diagnose() | {"noise": float(np.abs(self.noise).mean())}
