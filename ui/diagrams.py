"""Boards as text: rows of X (the first player), O and dots, with spaces between the rows."""

import numpy as np

SIDES = {"X": 1, ".": 0, "O": -1}


def stones_of(diagram: str) -> np.ndarray:
    return np.array([[SIDES[mark] for mark in row] for row in diagram.split()], np.int8)


def diagram_of(stones: np.ndarray) -> str:
    marks = {side: mark for mark, side in SIDES.items()}
    return " ".join("".join(marks[side] for side in row) for row in stones.tolist())
