import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sgfmill import sgf as sgfmill

from game import sgf
from game.record import GameRecord
from game.refusal import Refusal
from game.registry import GAMES, rules_of
from game.rules import EMPTY, FIRST, SECOND, Setup
from game.sgf import source

SEEDED = settings(derandomize=True, deadline=None, database=None)
MOVES = ";B[dd];W[ff];B[fd]"


def summary(record):
    end = record.end.position
    stones = [int((end.stones == side).sum()) for side in (FIRST, SECOND)]
    return end.setup.size, end.move_number, stones, end.to_play


@pytest.mark.parametrize(
    "text",
    [
        f"(;SZ[9]{MOVES})",
        f"\ufeff(\r\n;SZ [ 9 ]\r\n{MOVES}\r\n)\r\n",
        f"From: a friend (see below)\n\n(;SZ[9:9]{MOVES})\n-- \nBye [now]",
        "(;SiZe[9];Black[dd];White[ff];Black[fd])",
        "(;SZ[9]B[dd];W[ff];B[fd])",
        "(;SZ[9]HA[no];B[DD];W[f f];C[a pause];B[fd])",
        "(;SZ[9](;B[dd](;W[ff](;B[fd])(;B[aa]))(;W[bb])))",
        f"(;SZ[9]C[not (;B[aa\\]) this]{MOVES})",
    ],
)
def test_spellings_of_one_game(text):
    assert summary(sgf.parse(text.encode())) == (9, 3, [2, 1], SECOND)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("(;;B[pp];W[tt];B[])", (19, 3, [1, 0], SECOND)),
        ("(;SZ[5]AB[cb:aa]AW[ee]PL[W];AE[aa])", (5, 0, [5, 1], SECOND)),
        ("(;SZ[9]HA[2]AB[cc][gg])", (9, 0, [2, 0], SECOND)),
        ("(;SZ[9]HA[2];AB[cc][gg])", (9, 0, [2, 0], SECOND)),
        ("(;SZ[9]HA[3];W[ee])", (9, 1, [3, 1], FIRST)),
        ("(;SZ[9]HA[2];B[cc];B[gg];W[ee])", (9, 3, [2, 1], FIRST)),
        ("(;SZ[5]AB[ad][be]AW[bd][cd][de];B[ce];W[ae];B[be])", (5, 3, [2, 3], SECOND)),
    ],
)
def test_passes_set_up_stones_handicaps_and_repetition(text, expected):
    assert summary(sgf.parse(text)) == expected


@pytest.mark.parametrize(
    ("header", "komi"),
    [
        ("", 0),
        ("KM[]", 0),
        ("KM[6,5]", 6.5),
        ("KM[ -3.50 ]", -3.5),
        ("KM[650]", 6.5),
        ("KM[375]", 7.5),
        ("KM[350]", 7),
        ("KM[750]RU[Chinese]", 7.5),
        ("KM[3.75]", 7.5),
        ("KM[50]AP[foxwq]", 0.5),
        ("KM[50]", 50),
    ],
)
def test_komi(header, komi):
    record = sgf.parse(f"(;SZ[9]{header})")
    assert record.setup.komi == sgf.parse(sgf.serialise(record)).setup.komi == komi


@pytest.mark.parametrize("komi", [3.75, 2.75, 1e-5, 6.1234567, 25, 375, -400])
def test_any_komi_survives_saving(komi):
    record = GameRecord.start(rules_of("go"), Setup(9, komi))
    assert sgf.parse(sgf.serialise(record)).setup.komi == komi


CHINESE = "李明", "白棋在右下角的选择有些保守，黑棋中盘以后一直保持领先。"
JAPANESE = "山田表", "白は右下の隅で少し損をしましたが、終盤で逆転しました。"


@pytest.mark.parametrize(
    ("words", "encoding", "declared"),
    [
        (CHINESE, "gbk", ""),
        (("朱镕基", ""), "gbk", "CA[gb2312]"),
        (CHINESE, "utf-8", ""),
        (CHINESE, "utf-16", "CA[UTF-8]"),
        (JAPANESE, "shift_jis", ""),  # the name's last byte is a backslash
        (JAPANESE, "shift_jis", "CA[Shift_JIS]"),
        (("Søren", ""), "latin-1", "CA[ISO-8859-1]"),
        (("Zoë", ""), "utf-8", ""),
        (("Zoë", ""), "utf-8-sig", "CA[ISO-8859-1]"),
        (("Søren", ""), "cp1252", ""),
        (("柯洁", ""), "gbk", ""),
        (("ゾウさん", ""), "shift_jis", ""),  # the first letter's last byte is a bracket
    ],
)
def test_encodings(words, encoding, declared):
    name, comment = words
    record = sgf.parse(f"(;SZ[9]PB[{name}]C[{comment}]{declared}{MOVES})".encode(encoding))
    assert (record.player(FIRST), record.root.comment) == words


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b" \n", "empty"),
        (b"Dear Sir", "not an SGF"),
        (bytes(range(256)), "not an SGF"),
        (b"(;GM[3];B[aa])", "another game"),
        (b"(;SZ[9];B[aa];W[b", "cut off"),
        (b"(;SZ[9];B[aa]", "cut off"),
        (b"(;SZ[9];B[aa] 42 ;W[bb])", "damaged at '42"),
        (b"(;SZ[9];b[aa])", "damaged"),
        (b"(;SZ[9];B[aa];W[aa])", r"move 2 \(A9\) is impossible: .* occupied"),
        (b"(;SZ[9];B[aa](;W[bb])(;W[aa]))", r"move 2 \(A9\) of a variation"),
        (b"(;SZ[9]AW[ab][ba];B[aa])", "move 1 .* no liberties"),
        (b"(;SZ[9];B[aa];W[jj])", "move 2: 'jj' is not a point"),
        (b"(;SZ[9];B[aa]W[bb])", "move 1: a semicolon is missing"),
        (b"(;SZ[9:13])", "not square"),
        (b"(;SZ[25])", "from 2 to 19"),
        (b"(;SZ[nine])", "'nine' is not a number"),
        (b"(;KM[lots])", "'lots' is not a number"),
        pytest.param(b"(;KM[%bx])" % (b"1" * 500_000), "is not a number", id="endless komi"),
        (b"(;CA[UTF-8]PB[\xba\xda])", "not in the encoding UTF-8"),
        (b"(;CA[Klingon]PB[\xba\xda])", "not in the encoding Klingon"),
        (b"(;GM[0]GAME[tictactoe];B[aa];B[bb])", "move 2 .* turn"),
    ],
)
def test_refusals_name_the_cause(content, cause):
    with pytest.raises(Refusal, match=cause):
        sgf.parse(content)


@pytest.mark.parametrize(
    ("start", "piece", "count"),
    [
        (b"(;C[", b"x", source.MAX_BYTES),
        (b"(", b";", source.MAX_NODES + 1),
        (b"", b"(;)", source.MAX_NODES + 1),
        (b"(;TR", b"[]", source.MAX_VALUES + 1),
        (b"(", b";AB[aa:ss]", source.MAX_VALUES // 361 + 1),
        (b"", b"(;", source.MAX_DEPTH + 1),
        (b"(", b";", source.MAX_DEPTH + 1),
    ],
)
def test_limits_are_stated(start, piece, count):
    with pytest.raises(Refusal, match=r"limit of \d"):
        sgf.parse_collection(start + piece * count + b")")


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(Refusal, match=r"cannot read .*gone\.sgf: No such file"):
        sgf.load(tmp_path / "gone.sgf")


def test_a_collection_loses_no_game_even_a_damaged_one():
    games = sgf.parse_collection(f"(;SZ[9]{MOVES})\n(;SZ[9];B[aa];W[aa])\nand (;SZ[5]PB[Ann])")
    for first, damaged, last in (games, sgf.parse_collection(sgf.serialise(*games))):
        assert (summary(first)[1], last.player(FIRST)) == (3, "Ann")
        assert str(damaged.refusal).startswith("game 2: move 2")
    with pytest.raises(Refusal, match="holds 3 games"):
        sgf.parse(sgf.serialise(*games))


def test_a_damaged_game_s_old_encoding_does_not_spoil_the_saved_collection():
    games = sgf.parse_collection("(;CA[gbk];B[aa];W[aa])(;CA[gbk]PB[李明])".encode("gbk"))
    assert sgf.parse_collection(sgf.serialise(*games))[1].player(FIRST) == "李明"


def test_unknown_properties_keep_their_exact_spelling():
    kept = rb"XYZ[a\:b:c][]", b"LB[aa:1][bb:2]", b"AP[Editor:1.0]"
    saved = sgf.serialise(sgf.parse(b"(;SZ[9]" + kept[2] + b";B[aa]" + kept[0] + kept[1] + b")"))
    assert all(text in saved for text in kept)


def test_the_first_stored_form_of_tictactoe_opens():
    record = sgf.parse("(;FF[4]CA[UTF-8]GAME[tictactoe]GM[0]SZ[3];B[bb];W[aa])")
    assert record.rules.name == "tictactoe"
    assert record.end.position.stones.tolist() == [[-1, 0, 0], [0, 1, 0], [0, 0, 0]]


TRICKY = st.sampled_from("[]\\:;()<&$ 围é")
NAMES = st.text(TRICKY | st.characters(categories=("L", "N", "P", "S")), max_size=8)
COMMENTS = st.lists(NAMES, max_size=3).map("\n".join)


@st.composite
def records(draw):
    rules = rules_of(draw(st.sampled_from(list(GAMES))))
    setup = rules.default
    if rules.name == "go":
        komi = draw(st.integers(-800, 800)) / 2
        setup = Setup(draw(st.integers(5, 19)), komi, draw(st.sampled_from([0, 2, 4])))
    record = GameRecord.start(rules, setup)
    record.set_player(FIRST, draw(NAMES))
    nodes = [record.root]
    for _ in range(draw(st.integers(0, 15))):
        node = draw(st.sampled_from(nodes[::-1]))
        if node.position.is_over:
            continue
        if rules.name == "go" and draw(st.integers(0, 5)) == 5:
            stones = st.dictionaries(st.integers(0, 24), st.sampled_from([FIRST, SECOND, EMPTY]))
            node = node.set_up(draw(stones), draw(st.sampled_from([FIRST, SECOND])))
        else:
            node = node.play(draw(st.sampled_from(node.position.legal_moves())))
        node.comment = draw(COMMENTS)
        node.set_text("ZZ", draw(NAMES))
        nodes.append(node)
    return record


def outline(record):
    return [
        (it.move, it.stones, it.turn, it.properties, len(it.children), it.position.stones.tolist())
        for it in record.root.walk()
    ]


@settings(SEEDED, max_examples=80)
@given(records())
def test_a_saved_record_opens_the_same_here_and_in_sgfmill(record):
    saved = sgf.serialise(record)
    again = sgf.parse(saved)
    assert (again.rules, again.setup) == (record.rules, record.setup)
    assert outline(again) == outline(record)

    theirs = sgfmill.Sgf_game.from_bytes(saved)
    size = theirs.get_size()
    assert (size, theirs.get_komi()) == record.setup[:2]
    assert (theirs.get_player_name("b") or "") == record.player(FIRST)
    pairs = [(record.root, theirs.get_root())]
    for node, other in pairs:
        pairs += zip(node.children, other, strict=True)
        assert (other.get("C") if other.has_property("C") else "") == node.comment
        colour, point = other.get_move()
        cell = (size - 1 - point[0]) * size + point[1] if point else size * size
        assert node.move == (colour and (FIRST if colour == "b" else SECOND, cell))
        assert sum(map(len, other.get_setup_stones())) == len(node.stones)
