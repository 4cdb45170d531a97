"""An experiment's results, gathered as its seeds finish."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from training.demos.experiments import RANDOM, Experiment


class Trial(NamedTuple):
    """One variant on one seed."""

    variant: str
    seed: int
    curves: dict[str, list[float]]  # by measure, at each of the experiment's xs
    failed: bool = False  # its numbers overflowed, so its curves stay at their last values


class Spread(NamedTuple):
    """Over the seeds, at each of the experiment's xs."""

    lower_quartile: np.ndarray
    median: np.ndarray
    upper_quartile: np.ndarray


class Standing(NamedTuple):
    variant: str
    final: float  # the median seed's last score
    mean: float  # the median seed's mean score, which rewards learning early
    failures: int


@dataclass
class Findings:
    experiment: Experiment
    seeds: range
    trials: list[Trial] = field(default_factory=list)

    @property
    def variants(self) -> list[str]:
        return [*self.experiment.variants, RANDOM]

    @property
    def share_done(self) -> float:
        return len(self.trials) / (len(self.variants) * len(self.seeds))

    def spreads(self, measure: str) -> dict[str, Spread]:
        """For each variant that has this measure so far."""
        return {
            variant: Spread(*np.percentile(curves, [25, 50, 75], axis=0))
            for variant in self.variants
            if (curves := self._curves(variant, measure))
        }

    def standings(self) -> list[Standing]:
        return [
            Standing(
                variant,
                final=float(np.median([it[-1] for it in scores])),
                mean=float(np.median(np.mean(scores, axis=1))),
                failures=sum(it.failed for it in self.trials if it.variant == variant),
            )
            for variant in self.variants
            if (scores := self._curves(variant, "score"))
        ]

    def _curves(self, variant: str, measure: str) -> list[list[float]]:
        trials = (it for it in self.trials if it.variant == variant)
        return [it.curves[measure] for it in trials if measure in it.curves]
