"""From a file's bytes to the text of each game in it, within limits that keep reading quick."""

import re
from codecs import BOM_UTF8
from collections.abc import Iterator

from sgfmill import sgf_grammar

from game.refusal import Refusal

MAX_MEGABYTES = 4
MAX_BYTES = MAX_MEGABYTES << 20
MAX_NODES = 100_000  # in a file
MAX_VALUES = 400_000  # each point of a rectangle of stones is one, as it is when saved
MAX_DEPTH = 10_000  # nodes in one line of play, and so variations within variations

# Programs name the old standard, and write the characters that Windows added to it.
_SUPERSETS = {"gb2312": "gb18030", "gbk": "gb18030", "shift_jis": "cp932", "euc-kr": "cp949"}
_CHARSET = re.compile(rb"(?<![A-Za-z])CA\s*\[\s*([A-Za-z][\w-]{0,30})\s*\]")
# The second byte of a Chinese or Japanese character can look like a bracket.
_BETWEEN_BRACKETS = re.compile(rb"(?:[\x80-\xff][\x30-\xff]|[^][])++")
_GAME_START = re.compile(rb"\(\s*+;")
_STRUCTURE = re.compile(rb"\[(?:[^\\\]]++|\\.)*+\]?|[();]", re.DOTALL)


def as_utf8(content: bytes | str) -> bytes:
    if len(content) > MAX_BYTES:
        raise Refusal("it is larger than the limit of {limit} MB", limit=MAX_MEGABYTES)
    if not content.strip():
        raise Refusal("the file is empty")
    if isinstance(content, str):
        return content.encode(errors="replace")
    if content.isascii() and b"\0" not in content:
        return content
    # An editor that saves with a byte-order mark leaves the old CA in place.
    named = not content.startswith(BOM_UTF8) and _CHARSET.search(content)
    encoding = named[1].decode() if named else _detected_encoding(content)
    if not encoding:
        raise Refusal("this is not an SGF game record")
    try:
        return content.decode(_SUPERSETS.get(encoding.lower(), encoding)).encode()
    except (LookupError, UnicodeError) as error:
        raise Refusal(
            "its text is not in the encoding {encoding}: name the right one in CA[…]",
            encoding=encoding,
        ) from error


def _detected_encoding(content: bytes) -> str | None:
    """From the foreign text alone, since the moves would drown out a short name."""
    import chardet  # slow to import, and most records are plain ASCII

    if b"\0" not in content:  # in UTF-16 no text is plain
        content = b"".join(it for it in _BETWEEN_BRACKETS.findall(content) if not it.isascii())
    return chardet.detect(content, max_bytes=MAX_BYTES)["encoding"]


def labelled_utf8(text: bytes) -> bytes:
    """A game's text after `as_utf8`, with a CA that says so."""
    return _CHARSET.sub(b"CA[UTF-8]", text, count=1)


def split_games(text: bytes) -> Iterator[tuple[bytes, Refusal | None]]:
    """Each game's text, and whether it is cut off. What lies between games is left out."""
    end = nodes = values = 0
    while start := _GAME_START.search(text, end):
        depth, end = 0, len(text)
        for token in _STRUCTURE.finditer(text, start.start()):
            kind = token[0]
            if kind == b";":
                nodes += 1
            elif kind == b"(":
                depth += 1
            elif kind != b")":
                values += 1
            elif (depth := depth - 1) == 0:
                end = token.end()
                break
            if nodes > MAX_NODES or values > MAX_VALUES or depth > MAX_DEPTH:
                raise too_large(nodes, values)
        cut_off = Refusal("the record is cut off before its end") if depth else None
        yield text[start.start() : end], cut_off


def too_large(nodes: int = 0, values: int = 0) -> Refusal:
    if nodes > MAX_NODES:
        return Refusal("it has more than the limit of {limit:,} moves", limit=MAX_NODES)
    if values > MAX_VALUES:
        return Refusal("it has more than the limit of {limit:,} properties", limit=MAX_VALUES)
    return Refusal("its variations nest deeper than the limit of {limit:,}", limit=MAX_DEPTH)


def parse_tree(source: bytes) -> sgf_grammar.Coarse_game_tree:
    try:
        tree = sgf_grammar.parse_sgf_game(source)
    except ValueError as error:
        _, understood = sgf_grammar.tokenise(source)
        if rest := source[understood:].strip():
            text = rest[:60].decode(errors="ignore")[:20]
            raise Refusal("the record is damaged at {text!r}", text=text) from error
        raise Refusal("the record is damaged: {cause}", cause=error) from error
    waiting = [(tree, 0)]
    while waiting:
        branch, depth = waiting.pop()
        depth += len(branch.sequence)
        if depth > MAX_DEPTH:
            raise Refusal("a line of play is longer than the limit of {limit:,}", limit=MAX_DEPTH)
        waiting.extend((child, depth) for child in branch.children)
    return tree
