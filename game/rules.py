"""The contract that every board game fulfils. Search, network and self-play know nothing else.

Two players alternate. A move is a cell's index, row by row from the top left; the index after the
last cell is the pass. A game's state is a record with at least `to_play` and `move_number`.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from types import ModuleType
from typing import Any, NamedTuple, cast

import numpy as np
from numba.extending import overload
from numba.np.numpy_support import from_dtype

from game.compiled import OPTIONS, Record

FIRST, EMPTY, SECOND = 1, 0, -1
LEGAL = 0
PLANE_ONE = 16  # input planes are bytes, and this one stands for 1.0


class Setup(NamedTuple):
    size: int
    komi: float = 0.0
    handicap: int = 0


def square_symmetries(size: int) -> np.ndarray:
    """[8, cells]: for each rotation and reflection, the cell that each cell comes from."""
    grid = np.arange(size * size).reshape(size, size)
    return np.array(
        [np.rot90(side, turns).ravel() for side in (grid, grid.T) for turns in range(4)]
    )


_rules_by_state: dict[Any, Rules] = {}


@dataclass(frozen=True, eq=False)
class Rules:
    name: str
    sides: tuple[str, str]  # what people call the first and the second player
    state: np.dtype
    kernels: ModuleType  # holds a compiled function for each one marked @contract below
    objections: tuple[str, ...]  # why a move is illegal, for `objection` codes from 1 up
    planes: int  # a multiple of 4, which int8 convolutions need to be fast
    sizes: range  # those that the engine plays
    default: Setup
    large_margin: float  # a comfortable win on the default board
    shape: Callable[[int], tuple[int, int]] = lambda size: (size, size)
    symmetries: Callable[[int], np.ndarray] = square_symmetries  # the identity comes first
    ends_by_agreement: bool = False  # by passes, and then a count without the dead stones
    fair_setup: Callable[[int], Setup] = Setup
    check_setup: Callable[[Setup], None] = lambda _: None  # raises a Refusal
    # How a self-play game starts, and how it is made fair given the first player's lead.
    training_setup: Callable[[int, np.random.Generator], Setup] = lambda size, _: Setup(size)
    even_setup: Callable[[Setup, float], Setup] = lambda setup, _: setup

    def __post_init__(self) -> None:
        _rules_by_state[from_dtype(self.state)] = self

    def cells(self, size: int) -> int:
        rows, columns = self.shape(size)
        return rows * columns


def contract[Function: Callable[..., Any]](declaration: Function) -> Function:
    """Forward calls, compiled or not, to the function of this name in the state's own game."""

    def kernel(state_type: Any) -> Callable[..., Any]:
        return getattr(_rules_by_state[state_type].kernels, declaration.__name__)

    kernels_by_dtype: dict[np.dtype, Callable[..., Any]] = {}

    @wraps(declaration)
    def from_python(state: Record, *arguments: Any) -> Any:
        if state.dtype not in kernels_by_dtype:
            kernels_by_dtype[state.dtype] = kernel(from_dtype(state.dtype))
        return kernels_by_dtype[state.dtype](state, *arguments)

    @overload(from_python, jit_options=OPTIONS, strict=False)
    def from_compiled(state: Any, *_arguments: Any) -> Callable[..., Any]:
        function = kernel(state)
        return lambda state, *arguments: function(state, *arguments)

    return cast(Function, from_python)


@contract
def reset(state: Record, size: int, komi: float, handicap: int) -> None:
    """Make the state the start of a game."""


@contract
def objection(state: Record, move: int) -> int:
    """LEGAL, or the number of the rule that forbids the move."""
    raise NotImplementedError


@contract
def play(state: Record, move: int) -> None:
    """Make a legal move."""


@contract
def is_over(state: Record) -> bool:
    raise NotImplementedError


@contract
def margin(state: Record) -> float:
    """By how much the first player wins if the game ends here: negative for a loss, 0 a draw."""
    raise NotImplementedError


@contract
def random_move(state: Record) -> int:
    """A move for a random rollout. Rollouts must end."""
    raise NotImplementedError


@contract
def write_stones(state: Record, stones: np.ndarray) -> None:
    """Fill stones[cells] with FIRST, SECOND or EMPTY."""


@contract
def write_owners(state: Record, owners: np.ndarray) -> None:
    """Fill owners[cells] with whom each cell counts for if the game ends here."""


@contract
def write_sensible(state: Record, sensible: np.ndarray) -> None:
    """Mark in sensible[cells + 1] the legal moves that are worth searching: at least one."""


@contract
def write_planes(state: Record, planes: np.ndarray) -> None:
    """Mark the network's input, as the player to move sees it, in zeroed planes[cells, planes]."""


@contract
def position_key(state: Record) -> np.uint64:
    """Equal for states that can share an evaluation."""
    raise NotImplementedError
