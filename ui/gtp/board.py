"""The game as the controller has described it."""

import os
from pathlib import Path

from game import sgf
from game.go import editing
from game.go.moves import most_handicap
from game.go.rules import MAX_KOMI, RULES
from game.position import Position
from game.record import GameRecord
from game.refusal import Refusal
from game.rules import FIRST, SECOND, Setup
from ui.gtp.protocol import Failure

SMALLEST_FOR_FIXED_HANDICAP = 7


class Board:
    """Each method is the command of its name."""

    def __init__(self) -> None:
        self.position = Position.start(RULES)
        self.given_komi = self.position.setup.komi

    def boardsize(self, size: int) -> None:
        if size not in RULES.sizes:
            raise Failure("unacceptable size")
        self.position = Position.start(RULES, Setup(size, self.position.setup.komi))

    def komi(self, komi: float) -> None:
        """The protocol has even a ridiculous one accepted. The rules' largest decides as well."""
        self.given_komi, held = komi, min(max(komi, -MAX_KOMI), MAX_KOMI)
        self.position = editing.with_komi(self.position, held, self.position.setup.handicap)

    def turned_to(self, side: int) -> Position:
        return editing.with_turn(self.position, side)

    def play(self, side: int, vertex: str) -> None:
        try:
            self.position = self.turned_to(side).play(self.position.parse_move(vertex))
        except Refusal as error:
            raise Failure("illegal move") from error

    def undo(self) -> None:
        if not self.position.previous:
            raise Failure("cannot undo")
        self.position = self.position.previous
        self.komi(self.given_komi)

    def fixed_handicap(self, stones: int) -> str:
        size = self.position.setup.size
        if size < SMALLEST_FOR_FIXED_HANDICAP or stones > most_handicap(size):
            raise Failure("invalid number of stones")
        return self.place_free_handicap(stones)

    def place_free_handicap(self, stones: int) -> str:
        """The protocol lets an engine take fewer stones than it is offered."""
        size = self.position.setup.size
        if not 2 <= stones < size * size:
            raise Failure("invalid number of stones")
        cells = editing.handicap_cells(size, min(stones, most_handicap(size)))
        vertices = [self.position.move_name(cell) for cell in cells]
        self.set_free_handicap(*vertices)
        return " ".join(vertices)

    def set_free_handicap(self, *vertices: str) -> None:
        if self.position.stones.any():
            raise Failure("board not empty")
        try:
            cells = {self.position.parse_move(vertex) for vertex in vertices}
        except Refusal as error:
            raise Failure("bad vertex list") from error
        pass_move = self.position.pass_move
        if pass_move in cells or not 2 <= len(vertices) == len(cells) < pass_move:
            raise Failure("bad vertex list")
        placed = editing.with_stones(self.turned_to(SECOND), dict.fromkeys(cells, FIRST))
        self.position = editing.with_komi(placed, placed.setup.komi, len(cells))

    def loadsgf(self, name: str, before_move: int | None = None) -> None:
        try:
            line = _first_game(name).main_line()
        except Refusal as error:
            raise Failure("cannot load file", str(error)) from error
        self.position = line[-1].position
        self.given_komi = self.position.setup.komi
        for node in line:
            if node.parent and node.move and node.position.move_number == before_move:
                self.position = editing.with_turn(node.parent.position, node.move.side)
                break

    def showboard(self) -> str:
        position, size = self.position, self.position.setup.size
        letters = " ".join(position.move_name(cell)[0] for cell in range(size))
        rows = [
            f"{size - row:2} {' '.join('.XO'[stone] for stone in stones)}"
            for row, stones in enumerate(position.stones)
        ]
        turn = f"{position.side_name(position.to_play)} to play, komi {self.given_komi:g}"
        return "\n".join(["", f"   {letters}", *rows, turn])


def _first_game(name: str) -> GameRecord:
    # Reading a pipe or a terminal would never end.
    if not os.path.isfile(name):  # noqa: PTH113 (never raises)
        raise Refusal("there is no file {name}", name=name)
    record, sizes = sgf.read_file(Path(name))[0], RULES.sizes
    if isinstance(record, sgf.Unreadable):
        raise record.refusal
    if record.rules is not RULES or record.setup.size not in sizes:
        message = "{name} is not a Go record of {low}×{low} to {high}×{high}"
        raise Refusal(message, name=name, low=sizes[0], high=sizes[-1])
    return record
