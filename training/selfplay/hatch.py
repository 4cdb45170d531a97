"""How an actor has its batches evaluated by another process: through shared memory."""

import math
from collections.abc import Callable, Sequence
from contextlib import suppress
from multiprocessing import Pipe
from multiprocessing.connection import Connection
from multiprocessing.sharedctypes import RawArray
from typing import Any

import numpy as np

PER_CELL, PER_BOARD = 2, 3  # the numbers that an Evaluator returns

BatchShape = tuple[int, int, int, int]  # games, rows, columns, planes


class Hatch:
    """One end. The actor calls its own as it would an Evaluator, and the other end serves."""

    def __init__(self, connection: Connection, memory: Sequence[Any]) -> None:
        self._connection, self._memory = connection, memory

    def __call__(self, planes: np.ndarray, shape: tuple[int, int]) -> tuple[np.ndarray, np.ndarray]:
        """The answers last until the next call."""
        batch = (len(planes), *shape, planes.shape[-1])
        question, per_cell, per_board = self._arrays(batch)
        question[:] = planes.reshape(batch)
        self._connection.send(batch)
        self._connection.recv_bytes()
        return per_cell, per_board

    def serve(self, evaluate: Callable[[np.ndarray], Sequence[np.ndarray]]) -> None:
        """Until the actor has gone."""
        with self._connection, suppress(EOFError, OSError):
            while True:
                question, per_cell, per_board = self._arrays(self._connection.recv())
                per_cell[:], per_board[:] = evaluate(question)
                self._connection.send_bytes(b".")

    def close(self) -> None:
        self._connection.close()

    def _arrays(self, batch: BatchShape) -> list[np.ndarray]:
        layouts = zip(_layouts(batch), self._memory, strict=True)
        return [np.ndarray(shape, dtype, memory) for (shape, dtype), memory in layouts]


def _layouts(batch: BatchShape) -> list[tuple[tuple[int, ...], np.dtype]]:
    games, rows, columns, _ = batch
    return [
        (batch, np.dtype(np.uint8)),
        ((games, rows * columns, PER_CELL), np.dtype(np.float32)),
        ((games, PER_BOARD), np.dtype(np.float32)),
    ]


def new_hatch(largest: BatchShape) -> tuple[Hatch, Hatch]:
    memory = [RawArray("B", math.prod(shape) * it.itemsize) for shape, it in _layouts(largest)]
    one, other = Pipe()
    return Hatch(one, memory), Hatch(other, memory)
