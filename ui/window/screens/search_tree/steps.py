"""A simulation cut into the steps that a lesson goes through."""

from enum import Enum, auto
from typing import NamedTuple

from ai.engine.trace import FrozenTree, Option, Simulation, Trace
from ai.engine.tree import NONE, ROOT
from game.position import Position

REMEMBERED_STEPS = 200


class Phase(Enum):
    SELECTION = auto()
    EXPANSION = auto()
    EVALUATION = auto()
    BACKUP = auto()


class Step(NamedTuple):
    """Between simulations a step has only its tree."""

    tree: FrozenTree
    phase: Phase | None = None
    simulation: Simulation | None = None
    node: int = ROOT  # the one that the step is about
    choice: Option | None = None  # what selection takes at that node

    @property
    def path(self) -> list[int]:
        """The nodes that the simulation has reached."""
        if not self.simulation:
            return []
        if not self.choice:
            return self.simulation.path
        return self.tree.path_to(self.node if self.choice.node == NONE else self.choice.node)

    @property
    def rollout(self) -> list[Position]:
        """The random game that this step plays, if it plays one."""
        line = self.simulation.rollout if self.simulation else []
        return line if self.phase is Phase.EVALUATION and len(line) > 1 else []


def steps_of(it: Simulation) -> list[Step]:
    choices = [
        Step(it.before, Phase.SELECTION, it, node, it.before.options(node)[0])
        for node in it.path[:-1]
    ]
    return [
        *choices,
        Step(it.expanded, Phase.EXPANSION, it, it.leaf),
        Step(it.expanded, Phase.EVALUATION, it, it.leaf),
        Step(it.after, Phase.BACKUP, it),
    ]


class Walk:
    """A place among the latest steps of a trace. Going past the last runs another simulation."""

    def __init__(self, trace: Trace) -> None:
        self.trace = trace
        self._steps = [Step(trace.now)]
        self._index = 0

    @property
    def step(self) -> Step:
        return self._steps[self._index]

    @property
    def can_go_back(self) -> bool:
        return self._index > 0

    @property
    def at_end(self) -> bool:
        return self._index == len(self._steps) - 1

    def back(self) -> None:
        self._index -= 1

    def forward(self) -> None:
        if self.at_end:
            self._steps = self._steps[-REMEMBERED_STEPS:]
            self._index = len(self._steps) - 1
            self._steps += steps_of(self.trace.simulate())
        self._index += 1

    def finish_simulation(self) -> None:
        self.forward()
        while self.step.phase is not Phase.BACKUP:
            self.forward()
