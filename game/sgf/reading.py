"""Reading SGF into game records, with every move of every variation checked."""

from dataclasses import dataclass
from pathlib import Path

from sgfmill.sgf_grammar import Coarse_game_tree

from game.go.editing import handicap_cells
from game.go.moves import most_handicap
from game.position import Position
from game.record import GameRecord, Move, Node
from game.refusal import Refusal
from game.registry import GAMES, rules_of
from game.rules import FIRST, SECOND, Setup
from game.sgf import source, values

Properties = dict[str, list[str]]
_TURNS = {"B": FIRST, "1": FIRST, "W": SECOND, "2": SECOND}


@dataclass(frozen=True)
class Unreadable:
    """A game of a collection that cannot be opened. Its text is kept, so that saving loses none."""

    refusal: Refusal
    source: bytes


Collection = list[GameRecord | Unreadable]


@dataclass
class _Tally:
    """Of the stones that a file sets up, since a few letters can fill a whole board."""

    stones: int = 0

    def add(self, stones: int) -> None:
        self.stones += stones
        if self.stones > source.MAX_VALUES:
            raise source.too_large(values=self.stones)


def read_file(path: Path) -> Collection:
    """All the games in a file, of which at least one can be read."""
    try:
        with path.open("rb") as file:
            return parse_collection(file.read(source.MAX_BYTES + 1))
    except (OSError, Refusal) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise Refusal("cannot read {path}: {cause}", path=path, cause=cause) from error


def load(path: Path) -> GameRecord:
    """The game in a file that should hold just one."""
    games = read_file(path)
    try:
        return _only(games)
    except Refusal as cause:
        raise Refusal("cannot read {path}: {cause}", path=path, cause=cause) from cause


def parse(content: bytes | str) -> GameRecord:
    """The game in a text that should hold just one."""
    return _only(parse_collection(content))


def _only(games: Collection) -> GameRecord:
    if len(games) > 1 or isinstance(games[0], Unreadable):
        raise Refusal("it holds {count} games where one is needed", count=len(games))
    return games[0]


def parse_collection(content: bytes | str) -> Collection:
    """All the games in a text, of which at least one can be read."""
    sources = list(source.split_games(source.as_utf8(content)))
    if not sources:
        raise Refusal("this is not an SGF game record")
    games: Collection = []
    tally = _Tally()
    for number, (text, refusal) in enumerate(sources, 1):
        try:
            if refusal:
                raise refusal
            games.append(_build(source.parse_tree(text), tally))
        except Refusal as cause:
            numbered = Refusal("game {number}: {cause}", number=number, cause=cause)
            kept = source.labelled_utf8(text)
            games.append(Unreadable(numbered if len(sources) > 1 else cause, kept))
    if isinstance(games[0], Unreadable) and all(isinstance(it, Unreadable) for it in games):
        raise games[0].refusal
    return games


def _decoded(raw: dict[str, list[bytes]]) -> Properties:
    if "" in raw:  # the grammar drops small letters, which old files mix into names
        raise Refusal("the record is damaged: a property's name has no capital letter")
    return {name: [value.decode() for value in found] for name, found in raw.items()}


def _take(properties: Properties, name: str, default: str = "") -> str:
    return properties.pop(name, [""])[0].strip() or default


def _empty_record(root: Properties) -> GameRecord:
    number = _take(root, "GM", "1")
    name = "go" if number == "1" else _take(root, "GAME")
    if name not in GAMES:
        raise Refusal("this is a record of another game (GM[{number}])", number=number[:20])
    rules = rules_of(name)
    for rewritten in ("FF", "CA"):
        root.pop(rewritten, None)
    if name != "go":
        root.pop("SZ", None)
        return GameRecord(rules, rules.default)
    size = values.size_of(_take(root, "SZ", "19"))
    komi = values.komi_of(_take(root, "KM"), "".join(root.get("AP", [])))
    return GameRecord(rules, Setup(size, komi, values.handicap_of(_take(root, "HA"))))


def _build(tree: Coarse_game_tree, tally: _Tally) -> GameRecord:
    root = _decoded(tree.sequence[0])
    record = _empty_record(root)
    moves_in_root = {name: root.pop(name) for name in values.SIDES if name in root}
    first = _fill(record.root, root, 0)
    tally.add(len(first.stones))
    if moves_in_root:
        first = _fill(first.add_child(), moves_in_root, 0)
    waiting = [(first, tree, 1, len(moves_in_root))]
    while waiting:
        node, branch, skipped, moves = waiting.pop()
        for raw in branch.sequence[skipped:]:
            node = _fill(node.add_child(), _decoded(raw), moves)
            moves += node.move is not None
            tally.add(len(node.stones))
        waiting.extend((node, child, 0, moves) for child in reversed(branch.children))
    _place_implied_handicap(record)
    _check_moves(record)
    return record


def _fill(node: Node, properties: Properties, moves_before: int) -> Node:
    shape = node.record.rules.shape(node.record.setup.size)
    for name, side in values.SET_UP.items():
        if name in properties:
            node.stones.update(dict.fromkeys(values.cells_of(properties.pop(name), shape), side))
    node.turn = _TURNS.get(_take(properties, "PL")[:1].upper())
    try:
        for name, side in values.SIDES.items():
            for text in properties.pop(name, ()):
                if node.move:
                    raise Refusal("a semicolon is missing between two moves")
                node.move = Move(side, values.move_of(text, shape))
    except Refusal as cause:
        raise Refusal("move {number}: {cause}", number=moves_before + 1, cause=cause) from cause
    node.properties = properties
    return node


def _place_implied_handicap(record: GameRecord) -> None:
    """Some servers give only the number of stones, and start with White's move."""
    size, _, handicap = record.setup
    first = next((node for node in record.main_line() if node.move or node.stones), None)
    white_starts = first and first.move and first.move.side == SECOND and not first.stones
    if white_starts and 2 <= handicap <= most_handicap(size):
        record.root.stones = dict.fromkeys(handicap_cells(size, handicap), FIRST)


def _check_moves(record: GameRecord) -> None:
    """Play through the tree without keeping its positions, which a large one has no room for."""
    waiting = [(record.root, record.empty_board())]
    while waiting:
        node, before = waiting.pop()
        try:
            after = node.applied_to(before)
        except Refusal as cause:
            raise _impossible(node, before, cause) from cause
        waiting.extend((child, after) for child in reversed(node.children))


def _impossible(node: Node, before: Position, cause: Refusal) -> Refusal:
    if not node.move:
        return cause
    return Refusal(
        "move {number} ({move}) is impossible: {cause}"
        if node in node.record.main_line()
        else "move {number} ({move}) of a variation is impossible: {cause}",
        number=before.move_number + 1,
        move=before.move_name(node.move.cell),
        cause=cause,
    )
