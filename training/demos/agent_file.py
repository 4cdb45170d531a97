"""A trained agent on disk: safetensors weights, with its demo and settings as metadata."""

import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import safetensors.numpy
from safetensors import SafetensorError, safe_open

from game.refusal import Refusal
from training.demos.catalogue import find_demo
from training.demos.run import Run
from training.demos.settings import LARGEST_SEED, checked
from training.files import write_atomically

SUFFIX = ".safetensors"
FILE_NAME = f"agent{SUFFIX}"  # in an exported folder
VERSION = 1
KEY = "kosumi-agent"
LARGEST_FILE = 100 * 2**20


def save_agent(run: Run, path: Path) -> None:
    about = {
        "version": VERSION,
        "demo": run.demo.name,
        "env": run.demo.task.env,
        "settings": dict(run.demo.settings),
        "seed": run.seed,
        "steps": run.steps,
    }
    content = safetensors.numpy.save(run.snapshots[run.steps], {KEY: json.dumps(about)})
    write_atomically(path, content)


def load_agent(path: Path) -> Run:
    """A run with no records and one snapshot. The folder that it was exported to will do."""
    try:
        return _read(path / FILE_NAME if path.is_dir() else path)
    except OSError as error:
        cause = error.strerror or str(error)
        raise Refusal("cannot read {path}: {cause}", path=path, cause=cause) from error
    except (SafetensorError, LookupError, TypeError, ValueError, ArithmeticError) as error:
        raise Refusal("{path} is not an agent that a demo saved", path=path) from error


def _read(path: Path) -> Run:
    if path.stat().st_size > LARGEST_FILE:
        raise ValueError("too large")
    with safe_open(path, "numpy") as file:
        about = json.loads(file.metadata()[KEY])
        weights = {name: file.get_tensor(name) for name in file.keys()}  # noqa: SIM118
    if about["version"] != VERSION:
        raise Refusal("{path} was saved by another version of Kosumi", path=path)
    seed, steps = int(about["seed"]), int(about["steps"])
    if not (0 <= seed <= LARGEST_SEED and all(np.isfinite(it).all() for it in weights.values())):
        raise ValueError("damaged")
    demo, saved = find_demo(about["demo"]), dict(about["settings"])
    settings = {name: checked(name, saved.get(name, it)) for name, it in demo.settings.items()}
    demo = replace(demo.on(str(about["env"])), settings=settings)
    return Run(demo, seed, snapshots={steps: weights})
