"""Writing game records as SGF, always in UTF-8."""

from sgfmill import sgf_grammar

from game.record import GameRecord, Node
from game.sgf.reading import Properties, Unreadable
from game.sgf.values import SET_UP, SIDES, point_text

_LETTERS = {side: letter for letter, side in SIDES.items()}


def serialise(*games: GameRecord | Unreadable) -> bytes:
    return b"".join(
        game.source + b"\n" if isinstance(game, Unreadable) else _game_text(game) for game in games
    )


def _game_text(record: GameRecord) -> bytes:
    tree = sgf_grammar.make_coarse_game_tree(record.root, lambda node: node.children, _properties)
    # The encoding comes first, so that a reader meets it before any text.
    start = b"(;FF[4]CA[UTF-8]"
    return start + sgf_grammar.serialise_game_tree(tree).removeprefix(b"(;")


def _header(record: GameRecord) -> Properties:
    size, komi, handicap = record.setup
    if record.rules.name != "go":
        return {"GM": ["0"], "GAME": [record.rules.name], "SZ": [str(size)]}
    # With its decimal point, a large komi is not taken for hundredths.
    header = {
        "GM": ["1"],
        "SZ": [str(size)],
        "KM": [f"{komi:g}" if abs(komi) < 25 else f"{komi:.2f}"],
    }
    return header | ({"HA": [str(handicap)]} if handicap else {})


def _properties(node: Node) -> dict[str, list[bytes]]:
    shape = node.record.rules.shape(node.record.setup.size)
    properties = node.properties | ({} if node.parent else _header(node.record))
    for name, side in SET_UP.items():
        if cells := sorted(cell for cell, stone in node.stones.items() if stone == side):
            properties[name] = [point_text(cell, shape) for cell in cells]
    if node.turn:
        properties["PL"] = [_LETTERS[node.turn]]
    if node.move:
        properties[_LETTERS[node.move.side]] = [point_text(node.move.cell, shape)]
    return {name: [value.encode() for value in found] for name, found in properties.items()}
