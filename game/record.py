"""The record of a game of any kind: a tree of moves, set-up stones, comments and other properties.

Nothing here recurses, so a line may be as long and as deeply nested as it likes.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from sgfmill import sgf_grammar

from game.go import editing, scoring
from game.position import Position
from game.refusal import Refusal
from game.rules import FIRST, SECOND, Rules, Setup


def result_text(rules: Rules, margin: float, resigned: int | None = None) -> str:
    """As SGF writes it, from the first player's margin. Only Go is won by points."""
    if resigned:
        return "W+R" if resigned == FIRST else "B+R"
    text = scoring.result_text(margin)
    return text if rules.ends_by_agreement else text[:2]


class Move(NamedTuple):
    side: int
    cell: int  # or the pass


@dataclass(eq=False, repr=False)
class Node:
    """One step of a game. The first child continues the main line; the others are variations."""

    record: GameRecord
    parent: Node | None = None
    move: Move | None = None
    stones: dict[int, int] = field(default_factory=dict)  # set up on cells, before the move
    turn: int | None = None  # the side to play next, where the record says so
    properties: dict[str, list[str]] = field(default_factory=dict)  # the rest, as SGF spells them
    children: list[Node] = field(default_factory=list)
    _position: Position | None = None

    def text(self, name: str) -> str:
        """A property such as "PB", as its author typed it; empty if there is none."""
        values = self.properties.get(name, ())
        return "\n".join(sgf_grammar.text_value(value.encode()).decode() for value in values)

    def set_text(self, name: str, text: str) -> None:
        if text:
            self.properties[name] = [
                sgf_grammar.escape_text(text.encode(errors="replace")).decode()
            ]
        else:
            self.properties.pop(name, None)

    @property
    def comment(self) -> str:
        return self.text("C")

    @comment.setter
    def comment(self, text: str) -> None:
        self.set_text("C", text)

    @property
    def position(self) -> Position:
        """The position after this node. Each node works its own out once."""
        waiting = []
        node: Node | None = self
        while node and node._position is None:
            waiting.append(node)
            node = node.parent
        position = node._position if node and node._position else self.record.empty_board()
        for step in reversed(waiting):
            position = step._position = step.applied_to(position)
        return position

    def applied_to(self, position: Position) -> Position:
        """The position after this node, given the one before it."""
        if position.rules.name != "go":
            return self._applied_strictly_to(position)
        if self.stones:
            position = editing.with_stones(position, self.stones)
        if self.move:
            position = editing.with_turn(position, self.move.side)
            position = editing.play_recorded(position, self.move.cell)
        return editing.with_turn(position, self.turn or self._implied_turn() or position.to_play)

    def _applied_strictly_to(self, position: Position) -> Position:
        if self.stones or self.turn:
            raise Refusal("positions can be set up only in Go")
        if not self.move:
            return position
        if position.is_over or self.move.side != position.to_play:
            raise Refusal("it is not that player's turn")
        return position.play(self.move.cell)

    def _implied_turn(self) -> int | None:
        if self.move:
            return None
        if self.children and self.children[0].move:
            return self.children[0].move.side
        handicap = self.record.setup.handicap
        is_handicap = handicap >= 2 and list(self.stones.values()) == [FIRST] * handicap
        return SECOND if is_handicap else None

    def add_child(self, move: Move | None = None) -> Node:
        """A new last child, not checked against the rules."""
        self.children.append(Node(self.record, self, move))
        return self.children[-1]

    def child_for(self, cell: int) -> Node | None:
        """The child in which the side to play makes this move, and nothing else happens."""
        move = Move(self.position.to_play, cell)
        return next((it for it in self.children if it.move == move and not it.stones), None)

    def play(self, cell: int) -> Node:
        """The child for this move, added if it is new and legal."""
        if known := self.child_for(cell):
            return known
        if refusal := self.position.objection(cell):
            raise refusal
        return self.add_child(Move(self.position.to_play, int(cell)))

    def set_up(self, stones: dict[int, int], turn: int | None = None) -> Node:
        """Change stones or the turn: in this node if no move depends on it, else in a new child."""
        node = self.add_child() if self.move or self.children else self
        node.stones.update(stones)
        node.turn, node._position = turn or node.turn, None
        return node

    def remove(self) -> None:
        """Cut this node, and all that follows it, out of the record."""
        if self.parent:
            self.parent.children.remove(self)

    def promote(self) -> None:
        """Make the line that leads here the main line."""
        for node in self.path():
            if node.parent:
                node.parent.children.remove(node)
                node.parent.children.insert(0, node)

    def checkpoint(self) -> Callable[[], None]:
        """A function that undoes any later edits to the nodes on the way here."""
        saved = {
            it: (it.children.copy(), it.stones.copy(), it.turn, it.properties.copy(), it._position)
            for it in self.path()
        }

        def restore() -> None:
            for it, fields in saved.items():
                it.children, it.stones, it.turn, it.properties, it._position = fields

        return restore

    def path(self) -> list[Node]:
        """From the root to this node."""
        nodes = [self]
        while nodes[-1].parent:
            nodes.append(nodes[-1].parent)
        return nodes[::-1]

    def line(self) -> list[Node]:
        """From the root through this node, and on by first children to the end."""
        nodes = self.path()
        while nodes[-1].children:
            nodes.append(nodes[-1].children[0])
        return nodes

    def walk(self) -> Iterator[Node]:
        """This node and all below it, parents first and the main line first."""
        waiting = [self]
        while waiting:
            node = waiting.pop()
            yield node
            waiting.extend(reversed(node.children))


class GameRecord:
    """The root holds what is known about the game, and never a move."""

    def __init__(self, rules: Rules, setup: Setup) -> None:
        """A record with an empty board. See `start` for one with its handicap stones."""
        rules.check_setup(setup._replace(handicap=0))
        self.rules, self.setup = rules, setup
        self.root = Node(self)

    @classmethod
    def start(cls, rules: Rules, setup: Setup | None = None) -> GameRecord:
        return cls.leading_to(Position.start(rules, setup))

    @classmethod
    def leading_to(cls, position: Position) -> GameRecord:
        """The record of a position's history."""
        first, *later = position.history()
        record = cls(position.rules, position.setup)
        node = record.root
        node.stones = {cell: int(side) for cell, side in enumerate(first.stones.flat) if side}
        if first.to_play != (node._implied_turn() or FIRST):
            node.turn = first.to_play
        for step in later:
            assert step.previous and step.last_move is not None
            node = node.add_child(Move(step.previous.to_play, step.last_move))
        if position.previous and position.previous.to_play == position.to_play:
            node.set_up({}, position.to_play)
        return record

    def set_komi(self, komi: float) -> None:
        self.rules.check_setup(self.setup._replace(komi=komi, handicap=0))
        self.setup = self.setup._replace(komi=komi)
        for node in self.root.walk():
            node._position = None

    def empty_board(self) -> Position:
        _, komi, handicap = self.setup
        position = Position.start(self.rules, self.setup._replace(handicap=0))
        return editing.with_komi(position, komi, handicap) if handicap else position

    def main_line(self) -> list[Node]:
        return self.root.line()

    @property
    def end(self) -> Node:
        return self.main_line()[-1]

    def player(self, side: int) -> str:
        return " ".join(self.root.text("PB" if side == FIRST else "PW").splitlines())

    def set_player(self, side: int, name: str) -> None:
        self.root.set_text("PB" if side == FIRST else "PW", name)

    @property
    def result(self) -> str:
        """As SGF writes it, with B for the first player: B+3.5, W+R, 0; empty if unknown."""
        return self.root.text("RE").strip()

    @result.setter
    def result(self, text: str) -> None:
        self.root.set_text("RE", text)

    def set_own_result(self, text: str) -> None:
        """For a game played here, which also names the rules that it is counted by."""
        self.result = text
        if self.rules.ends_by_agreement:
            self.root.set_text("RU", "Chinese")

    @property
    def winner(self) -> int | None:
        """FIRST, SECOND, 0 for a draw (also written Draw or Jigo), or None if unknown."""
        return {"B+": FIRST, "W+": SECOND, "0": 0, "DR": 0, "JI": 0}.get(self.result[:2].upper())
