"""What the policy-gradient agents share: a softmax policy, perhaps a critic, and advantages."""

from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn

from ai.adam import Adam
from ai.agents.agent import Sizes, Thought
from ai.agents.networks import Batch, DeepAgent, DeepSettings, Mlp, chosen, td_target


@dataclass(frozen=True, kw_only=True)
class PolicySettings(DeepSettings):
    entropy_bonus: float  # a reward for staying undecided, which keeps it exploring


class PolicyAgent(DeepAgent):
    settings: PolicySettings

    def __init__(self, settings: PolicySettings, sizes: Sizes, seed: int) -> None:
        super().__init__(settings, sizes, seed)
        self.actor = Mlp(sizes.observation, settings.hidden, settings.hidden, sizes.action)
        self.network = nn.ModuleDict({"actor": self.actor})
        self.actor_optimiser = Adam(self.actor.parameters(), settings.learning_rate)
        self.last_update: dict[str, Tensor] = {}

    def judge(self, observations: Tensor, actions: Tensor) -> tuple[Tensor, Tensor]:
        """log π(a|s) for each of these actions, and the policy's mean entropy."""
        log_policy = self.actor(observations).log_softmax(dim=1)
        entropy = -(log_policy.exp() * log_policy).sum() / len(actions)
        return chosen(log_policy, actions), entropy

    def improve(self, objective: Tensor, entropy: Tensor) -> None:
        """One step up the objective and the entropy bonus."""
        loss = -objective.mean() - self.settings.entropy_bonus * entropy
        self.actor_optimiser.descend(loss)
        self.last_update |= {"policy_loss": loss, "entropy": entropy}

    @torch.no_grad()
    def sample(self, observations: np.ndarray) -> np.ndarray:
        # The largest of logit + Gumbel noise is an exact draw from the softmax.
        logits = self.actor(torch.from_numpy(observations)).numpy()
        return (logits + self.random.gumbel(size=logits.shape)).argmax(axis=1)

    @torch.no_grad()
    def think(self, observations: np.ndarray) -> Thought:
        return Thought(self.actor(torch.from_numpy(observations)).softmax(dim=1).numpy(), None)

    def diagnose(self) -> dict[str, float]:
        return {name: it.item() for name, it in self.last_update.items()}


@dataclass(frozen=True, kw_only=True)
class CriticSettings(PolicySettings):
    critic_rate: float  # the critic's learning rate: it must keep ahead of the actor


class CriticAgent(PolicyAgent):
    """A policy with a second network, which learns what each state is worth."""

    settings: CriticSettings

    def __init__(self, settings: CriticSettings, sizes: Sizes, seed: int) -> None:
        super().__init__(settings, sizes, seed)
        self.critic = Mlp(sizes.observation, settings.hidden, settings.hidden, 1)
        self.network.add_module("critic", self.critic)
        self.critic_optimiser = Adam(self.critic.parameters(), settings.critic_rate)

    def value(self, observations: Tensor) -> Tensor:
        return self.critic(observations.flatten(end_dim=-2)).view(observations.shape[:-1])

    @torch.no_grad()
    def one_step_targets(self, batch: Batch) -> Tensor:
        reward = batch.reward * self.settings.reward_scale
        next_value = self.value(batch.next_observation)
        return td_target(reward, next_value, batch.terminated, self.settings.discount)

    def fit_critic(self, values: Tensor, targets: Tensor) -> None:
        loss = nn.functional.mse_loss(values, targets)
        self.critic_optimiser.descend(loss)
        mean_value = values.detach().mean() / self.settings.reward_scale
        self.last_update |= {"loss": loss, "mean_value": mean_value}

    @torch.no_grad()
    def think(self, observations: np.ndarray) -> Thought:
        value = self.unscaled(self.value(torch.from_numpy(observations)))
        return super().think(observations)._replace(value=value)


def discounted_sums(terms: Tensor, ended: Tensor, decay: float) -> Tensor:
    """Each term plus the decayed terms after it in its episode. All are [time, environment].

    Of rewards, with decay γ, these are returns. Of TD errors, with decay γλ, they are generalised
    advantage estimates (Schulman et al., 2016).
    """
    sums, carries = terms.numpy().copy(), decay * ~ended.numpy()
    for time in reversed(range(len(sums) - 1)):
        sums[time] += carries[time] * sums[time + 1]
    return torch.from_numpy(sums)


def normalised(values: Tensor) -> Tensor:
    return (values - values.mean()) / (values.std(correction=0) + 1e-8)
