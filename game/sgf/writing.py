"""Writing game records as SGF, always in UTF-8."""

from sgfmill import sgf_grammar

from game.record import GameRecord, Node
from game.sgf.reading import Properties, Unreadable
from game.sgf.values import SET_UP, SIDES, komi_text, point_text

_LETTERS = {side: letter for letter, side in SIDES.items()}


def serialise(*games: GameRecord | Unreadable) -> bytes:
    return b"".join(
        game.source + b"\n" if isinstance(game, Unreadable) else _game_text(game) for game in games
    )


def _game_text(record: GameRecord) -> bytes:
    pieces = []
    waiting: list[Node | str] = [")", record.root, "("]
    while waiting:
        node = waiting.pop()
        if isinstance(node, str):
            pieces.append(node)
            continue
        properties = (f"{name}[{']['.join(values)}]" for name, values in _properties(node).items())
        pieces.append(";" + "".join(properties))
        for child in reversed(node.children):
            waiting += [")", child, "("] if len(node.children) > 1 else [child]
    return sgf_grammar.block_format([piece.encode() for piece in pieces]) + b"\n"


def _header(record: GameRecord) -> Properties:
    size, komi, handicap = record.setup
    form = {"FF": ["4"], "CA": ["UTF-8"]}
    if record.rules.name != "go":
        return form | {"GM": ["0"], "GAME": [record.rules.name], "SZ": [str(size)]}
    header = {"GM": ["1"], "SZ": [str(size)], "KM": [komi_text(komi)]}
    return form | header | ({"HA": [str(handicap)]} if handicap else {})


def _properties(node: Node) -> Properties:
    shape = node.record.rules.shape(node.record.setup.size)
    properties = {} if node.parent else _header(node.record)
    for name, side in SET_UP.items():
        if cells := sorted(cell for cell, stone in node.stones.items() if stone == side):
            properties[name] = [point_text(cell, shape) for cell in cells]
    if node.turn:
        properties["PL"] = [_LETTERS[node.turn]]
    if node.move:
        properties[_LETTERS[node.move.side]] = [point_text(node.move.cell, shape)]
    return properties | {name: it for name, it in node.properties.items() if name not in properties}
