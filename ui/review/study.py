"""The records that a person has open: where they are in one, and what they have changed."""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from game import sgf
from game.go import editing, scoring
from game.position import Position
from game.record import GameRecord, Node
from game.refusal import Refusal

UNDO_STEPS = 200


class Study:
    """It follows one line of the tree, and remembers that line when stepping back along it."""

    def __init__(self, games: sgf.Collection, path: Path | None = None) -> None:
        """At least one of the games is readable. All of them are saved together."""
        self.games, self.path = games, path
        self._undos: deque[tuple[Callable[[], None], Node, object]] = deque(maxlen=UNDO_STEPS)
        self.edition = self.saved_edition = object()  # a new one for each change
        self._komi_change: tuple[GameRecord, object] | None = None  # the latest
        self.visit(next(it for it in games if isinstance(it, GameRecord)).root)

    @classmethod
    def of(cls, source: Path | str) -> Study:
        """A file, or the text of one."""
        if isinstance(source, Path):
            return cls(sgf.read_file(source), source)
        return cls(sgf.parse_collection(source))

    @property
    def node(self) -> Node:
        return self.line[self.index]

    @property
    def record(self) -> GameRecord:
        return self.node.record

    @property
    def position(self) -> Position:
        return self.positions[self.index]

    @property
    def is_unsaved(self) -> bool:
        return self.edition is not self.saved_edition

    @property
    def can_undo(self) -> bool:
        return bool(self._undos)

    def visit(self, node: Node) -> None:
        self.line, self.main_line = node.line(), node.record.main_line()
        self.positions = [it.position for it in self.line]
        self.index = self.line.index(node)

    def go_to(self, index: int) -> None:
        self.index = min(max(index, 0), len(self.line) - 1)

    @property
    def fork(self) -> Node | None:
        """The node at which the way here left the main line, if it did."""
        steps = zip(self.line[: self.index + 1], [*self.main_line, None], strict=False)
        return next((node.parent for node, main in steps if node is not main), None)

    def sibling(self, step: int) -> Node | None:
        """The next (1) or previous (−1) alternative to the move on the board."""
        siblings = self.node.parent.children if self.node.parent else [self.node]
        index = siblings.index(self.node) + step
        return siblings[index] if 0 <= index < len(siblings) else None

    def play(self, move: int) -> None:
        """Follows the record if it has this move, and otherwise adds a variation."""
        if self.position.is_over and not self.position.rules.ends_by_agreement:
            raise Refusal("the game is over")
        if known := self.node.child_for(move):
            self.visit(known)
            return
        with self._editing():
            self.visit(self.node.play(move))

    def set_up(self, stones: dict[int, int], turn: int | None = None) -> None:
        groups = scoring.chains(editing.with_stones(self.position, stones))
        if any(stones.values()) and not all(it.liberties for it in groups):
            raise Refusal("that would leave stones with no liberties")
        with self._editing():
            self.visit(self.node.set_up(stones, turn or self.position.to_play))

    def set_comment(self, text: str) -> None:
        if text != self.node.comment:
            with self._editing():
                self.node.comment = text

    def set_komi(self, komi: float) -> None:
        """Changes that follow one another, as a slider makes them, are undone together."""
        follows_another = self._komi_change == (self.record, self.edition)
        with self._editing(partial(self.record.set_komi, self.record.setup.komi)):
            self.record.set_komi(komi)
            self.visit(self.node)
        if follows_another:
            self._undos.pop()
        self._komi_change = self.record, self.edition

    def promote(self) -> None:
        with self._editing():
            self.node.promote()
            self.visit(self.node)

    def remove(self) -> None:
        if parent := self.node.parent:
            with self._editing():
                self.node.remove()
                self.visit(parent)

    def undo(self) -> None:
        restore, node, self.edition = self._undos.pop()
        restore()
        self.visit(node)

    def as_sgf(self) -> bytes:
        return sgf.serialise(*self.games)

    @contextmanager
    def _editing(self, restore: Callable[[], None] | None = None) -> Iterator[None]:
        before = restore or self.node.checkpoint(), self.node, self.edition
        yield
        self._undos.append(before)
        self.edition = object()
