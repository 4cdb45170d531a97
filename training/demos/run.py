"""What is kept of one demo's training: its records, and snapshots of the agent along the way."""

from dataclasses import dataclass, field

from ai.agents.agent import Weights
from training.demos.catalogue import DEMOS, Demo, Family
from training.demos.progress import Outcome, Progress, curve
from training.demos.settings import SETTINGS
from training.language import tr

MOST_SNAPSHOTS = 48


@dataclass
class Run:
    demo: Demo
    seed: int
    records: list[Progress] = field(default_factory=list)
    snapshots: dict[int, Weights] = field(default_factory=dict)  # by steps, in order

    def add(self, progress: Progress, weights: Weights) -> None:
        self.records.append(progress)
        if progress.outcome is not Outcome.DIVERGED:
            self.snapshots[progress.steps] = weights
        if len(self.snapshots) > MOST_SNAPSHOTS:
            kept = list(self.snapshots)
            crowded = min(range(1, len(kept) - 1), key=lambda i: kept[i + 1] - kept[i - 1])
            del self.snapshots[kept[crowded]]

    @property
    def steps(self) -> int:
        """The latest snapshot's."""
        return max(self.snapshots, default=0)

    @property
    def outcome(self) -> Outcome | None:
        return self.records[-1].outcome if self.records else None

    @property
    def solved_at(self) -> float | None:
        """Another environment's own threshold is known only once training has begun."""
        return self.records[0].solved_at if self.records else self.demo.task.solved_at

    @property
    def went_badly(self) -> bool:
        return self.outcome in (Outcome.OUT_OF_STEPS, Outcome.DIVERGED, Outcome.COLLAPSED)

    @property
    def score(self) -> float:
        """The last check's."""
        return curve(self.records, "score")[-1][1]

    def snapshot_near(self, steps: float) -> int:
        return min(self.snapshots, key=lambda it: abs(it - steps))

    def verdict(self) -> str:
        """How the run ended and, if badly, what to try."""
        last = self.records[-1]
        endings = {
            Outcome.SOLVED: "Solved in {steps:,} steps and {seconds:.2f} s.",
            Outcome.OUT_OF_STEPS: "Not solved in {steps:,} steps.",
            Outcome.UNJUDGED: "Trained for {steps:,} steps. "
            "This task has no score that counts as solved.",
            Outcome.DIVERGED: "Diverged at step {steps:,}: its values grew without bound.",
            Outcome.COLLAPSED: "Collapsed at step {steps:,}: it acts alike whatever it sees.",
        }
        if self.demo.family is Family.PLANNING:
            endings[Outcome.SOLVED] = "Converged in {steps:,} sweeps."
        assert last.outcome
        ending = tr(endings[last.outcome], steps=last.steps, seconds=last.seconds)
        return f"{ending} {_advice(self.demo, last.outcome)}" if self.went_badly else ending


def _advice(demo: Demo, outcome: Outcome) -> str:
    """Blames a short budget, or the setting that is furthest along its slider from the usual."""
    if outcome is Outcome.OUT_OF_STEPS and demo.budget < DEMOS[demo.name].budget:
        return tr("Try more steps.")
    usual = DEMOS[demo.name].on(demo.task.env).settings
    distances = {
        name: abs(SETTINGS[name].share(value) - SETTINGS[name].share(usual[name]))
        for name, value in demo.settings.items()
        if name in SETTINGS and value != usual[name]
    }
    if not distances:
        return tr("Try another seed.")
    suspect = max(distances, key=distances.__getitem__)
    label = tr(SETTINGS[suspect].label)
    return tr("Try setting {setting} nearer to {value:g}.", setting=label, value=usual[suspect])
