"""Running a network's int8 graph."""

import os

import numpy as np

# Before the import, which would otherwise store an identifier for this machine and report usage.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import onnxruntime

onnxruntime.disable_telemetry_events()  # Windows has its own


class Evaluator:
    """Uses only the calling thread, without the GIL, so several threads can share one."""

    def __init__(self, graph: bytes) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        self._session = onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"])

    def __call__(self, planes: np.ndarray, shape: tuple[int, int]) -> tuple[np.ndarray, np.ndarray]:
        """[batch, cells, planes] to [batch, cells, (policy, owner)], [batch, (pass, win, lead)]."""
        batch, cells, _ = planes.shape
        per_cell, per_board = self._session.run(None, {"planes": planes.reshape(batch, *shape, -1)})
        return per_cell.reshape(batch, cells, -1), per_board
