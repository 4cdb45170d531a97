"""A position of any game, for Python code: it never changes, so threads can share it."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import SupportsIndex

import numpy as np

from game import rules as contract
from game.compiled import Record
from game.refusal import Refusal
from game.rules import FIRST, LEGAL, Rules, Setup

COLUMNS = "ABCDEFGHJKLMNOPQRST"  # Go players skip I


@dataclass(frozen=True, eq=False)
class Position:
    rules: Rules
    setup: Setup
    state: Record = field(repr=False)
    previous: Position | None = field(default=None, repr=False)
    last_move: int | None = None  # played by previous.to_play

    @classmethod
    def start(cls, rules: Rules, setup: Setup | None = None) -> Position:
        setup = setup or rules.default
        rules.check_setup(setup)
        state = np.zeros(1, rules.state)[0]
        contract.reset(state, int(setup.size), float(setup.komi), int(setup.handicap))
        return cls(rules, setup, state)

    @cached_property
    def to_play(self) -> int:
        """FIRST (1) or SECOND (-1)."""
        return int(self.state.to_play)

    @property
    def move_number(self) -> int:
        return int(self.state.move_number)

    @property
    def shape(self) -> tuple[int, int]:
        return self.rules.shape(self.setup.size)

    @property
    def pass_move(self) -> int:
        return self.rules.cells(self.setup.size)

    @cached_property
    def stones(self) -> np.ndarray:
        """[rows, columns] of FIRST, SECOND or EMPTY, the top row first."""
        stones = np.empty(self.pass_move, np.int8)
        contract.write_stones(self.state, stones)
        stones.flags.writeable = False
        return stones.reshape(self.shape)

    @property
    def is_over(self) -> bool:
        return contract.is_over(self.state)

    @property
    def margin(self) -> float:
        """The first player's, if the game ended here with nothing to agree on."""
        return contract.margin(self.state)

    def side_name(self, side: int) -> str:
        return self.rules.sides[0 if side == FIRST else 1]

    def objection(self, move: int) -> Refusal | None:
        """Why the move is illegal, if it is. Whether the game is over is the caller's matter."""
        if not 0 <= move <= self.pass_move:
            return Refusal("that point is off the board")
        code = contract.objection(self.state, int(move))
        return None if code == LEGAL else Refusal(self.rules.objections[code - 1])

    def legal_moves(self) -> list[int]:
        return [move for move in range(self.pass_move + 1) if not self.objection(move)]

    def sensible_moves(self) -> list[int]:
        sensible = np.empty(self.pass_move + 1, np.bool_)
        contract.write_sensible(self.state, sensible)
        return np.flatnonzero(sensible).tolist()

    def copy_state(self) -> Record:
        return np.frombuffer(bytearray(self.state.tobytes()), self.rules.state)[0]

    def play(self, move: SupportsIndex) -> Position:
        if refusal := self.objection(int(move)):
            raise refusal
        return self.play_unchecked(move)

    def play_unchecked(self, move: SupportsIndex) -> Position:
        state = self.copy_state()
        contract.play(state, int(move))
        return Position(self.rules, self.setup, state, self, int(move))

    def history(self) -> list[Position]:
        """The positions from the start, or the last setting up of stones, to this one."""
        line = [self]
        while line[-1].previous:
            line.append(line[-1].previous)
        return line[::-1]

    def moves(self) -> list[int]:
        return [step.last_move for step in self.history() if step.last_move is not None]

    def move_name(self, move: int) -> str:
        """Such as "E5" or "pass"."""
        rows, columns = self.shape
        row, column = divmod(move, columns)
        return "pass" if move == self.pass_move else f"{COLUMNS[column]}{rows - row}"

    def parse_move(self, name: str) -> int:
        for move in range(self.pass_move + 1):
            if self.move_name(move).lower() == name.lower():
                return move
        raise Refusal("{name!r} is not a point on this board", name=name)
