"""What a worker sends to the window, besides an experiment's findings and refusals."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from ai.agents.agent import Weights
from game.refusal import Refusal
from training.demos.progress import Progress


class Report(NamedTuple):
    progress: Progress
    weights: Weights


class Frame(NamedTuple):
    """One moment of a rollout, and what the agent makes of it."""

    pixels: np.ndarray  # [height, width, RGB]
    per_action: list[float]
    value: float | None
    state: int | None  # for a table
    steps: int  # in this episode
    score: float  # its return so far


class Exported(NamedTuple):
    folder: Path
    refusal: Refusal | None
