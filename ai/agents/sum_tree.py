"""Drawing rows in proportion to their priorities, in logarithmic time."""

import numpy as np


class SumTree:
    """A binary tree in an array: node n holds the sum of nodes 2n and 2n + 1; node 1 is the root.

    Each method walks the levels once for a whole batch of rows.
    """

    def __init__(self, capacity: int) -> None:
        self.depth = (capacity - 1).bit_length()
        self.first_leaf = 1 << self.depth
        self.sums = np.zeros(2 * self.first_leaf)

    @property
    def total(self) -> float:
        return float(self.sums[1])

    def get(self, rows: np.ndarray) -> np.ndarray:
        return self.sums[self.first_leaf + rows]

    def set(self, rows: np.ndarray, priorities: np.ndarray | float) -> None:
        left, right = self.sums[0::2], self.sums[1::2]
        nodes = self.first_leaf + rows
        self.sums[nodes] = priorities
        for _ in range(self.depth):
            nodes >>= 1
            self.sums[nodes] = left[nodes] + right[nodes]

    def find(self, shares: np.ndarray) -> np.ndarray:
        """The rows at which the running sum of priorities passes these shares of the total."""
        remaining = shares * self.total
        nodes = np.ones(len(shares), dtype=np.int64)
        for _ in range(self.depth):
            nodes <<= 1
            left = self.sums[nodes]
            goes_right = remaining >= left
            remaining -= left * goes_right
            nodes += goes_right
        return nodes - self.first_leaf
