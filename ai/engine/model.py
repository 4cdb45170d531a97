"""A trained network as it is stored: one safetensors file, which torch is not needed to read.

It holds the float weights, their int8 ONNX graph, and a record of how they were trained.
"""

import json
import zlib
from dataclasses import dataclass, field
from importlib.resources import files
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import safetensors
import safetensors.numpy

from game.refusal import Refusal

FORMAT_VERSION = 1
SHIPPED = Path("shipped")
RUN_MODEL = "model.safetensors"  # a training run's latest model, inside its folder
_GRAPH, _ABOUT = "int8.onnx", "about.json"


class Shape(NamedTuple):
    blocks: int
    channels: int

    def __str__(self) -> str:
        return f"{self.blocks}x{self.channels}"

    def holds(self, other: Shape) -> bool:
        return self.blocks >= other.blocks and self.channels >= other.channels


@dataclass(frozen=True, eq=False)
class Model:
    game: str
    shape: Shape
    weights: dict[str, np.ndarray] = field(repr=False)
    graph: bytes = field(repr=False)
    training: dict[str, Any]

    def to_bytes(self) -> bytes:
        about = {
            "version": FORMAT_VERSION,
            "game": self.game,
            "shape": self.shape,
            "training": self.training,
            "checksum": _checksum(self.weights, self.graph),
        }
        extras = {_GRAPH: self.graph, _ABOUT: json.dumps(about).encode()}
        tensors = {name: np.frombuffer(data, np.uint8) for name, data in extras.items()}
        return safetensors.numpy.save(self.weights | tensors)


def _checksum(weights: dict[str, np.ndarray], graph: bytes) -> int:
    return zlib.crc32(b"".join([graph, *(weights[name].tobytes() for name in sorted(weights))]))


def load_model(game: str, path: Path | None = None) -> Model:
    """The model in a file or a run's folder; without a path, the one that ships with Kosumi."""
    shipped = files("assets") / "models" / f"{game}.safetensors"
    source = shipped if path is None or path == SHIPPED else path
    try:
        if source.is_dir():
            source = source / RUN_MODEL
        weights = safetensors.numpy.load(source.read_bytes())
        about = json.loads(weights.pop(_ABOUT).tobytes())
        if about["version"] > FORMAT_VERSION:
            raise Refusal("the model {path} needs a newer Kosumi", path=source)
        graph = weights.pop(_GRAPH).tobytes()
        if about["checksum"] != _checksum(weights, graph):
            raise Refusal("the model {path} is damaged", path=source)
        model = Model(about["game"], Shape(*about["shape"]), weights, graph, about["training"])
    except OSError as error:
        message = "cannot read the model {path}: {cause}"
        raise Refusal(message, path=source, cause=error.strerror) from error
    except (safetensors.SafetensorError, KeyError, TypeError, ValueError) as error:
        raise Refusal("{path} is cut off, or is not a Kosumi model", path=source) from error
    if model.game != game:
        message = "the model {path} plays {its_game}, not {game}"
        raise Refusal(message, path=source, its_game=model.game, game=game)
    return model
