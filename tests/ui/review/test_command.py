import json

import pytest

from game import sgf
from game.refusal import Refusal
from training.language import set_language
from ui.cli import build_app

# Black's second move, in the corner, is as good as a pass.
BLUNDER = "(;SZ[9]KM[7]RU[Japanese]PB[$x^ \x1b[1m]PW[李];B[ee];W[cd];B[aa]C[oops]XX[1];W[gf])"


@pytest.fixture
def review(tmp_path, monkeypatch, capsys):
    """Writes the records that it is given by name, and runs the command on them."""
    monkeypatch.chdir(tmp_path)

    def review(*options, **records):
        for name, text in records.items():
            (tmp_path / f"{name}.sgf").write_text(text, encoding="utf-8")
        arguments = ["review", *(f"{name}.sgf" for name in records), "--visits", "32", *options]
        return build_app()(arguments, standalone_mode=False) or 0, *capsys.readouterr()

    yield review
    set_language("en")


def test_json_gives_the_facts_and_finds_the_blunder(review):
    status, out, _ = review("--json", game=BLUNDER)
    facts = json.loads(out)
    expected = {"size": 9, "komi": 7, "white": "李", "moves": 4, "stones": [2, 2], "to_play": "B"}
    assert status == 0
    assert expected.items() <= facts.items()
    assert (len(facts["win_rates"]), len(facts["points_lost"])) == (5, 4)
    assert (facts["worst"][0]["number"], facts["worst"][0]["move"]) == (3, "A9")
    assert facts["worst"][0]["points_lost"] > 2


def test_the_report_is_the_same_on_any_number_of_cores(review, monkeypatch):
    reports = set()
    for cores in (1, 4):
        monkeypatch.setattr("ui.review.batch.usable_cores", lambda cores=cores: cores)
        reports.add(review("--json", game=BLUNDER)[1])
    assert len(reports) == 1


def test_the_report_names_the_blunder_and_the_rules_and_cannot_steer_the_terminal(review):
    _, out, _ = review("--moves", game=BLUNDER)
    assert "Move 3, A9, lost" in out
    assert "area counts; the record's rules are Japanese" in out
    assert "\x1b" not in out
    assert "第 3 手 A9 损失了" in review("--language", "zh", game=BLUNDER)[1]


def test_bad_files_and_bad_games_are_named_and_the_rest_are_done(review):
    several = "(;SZ[19];B[pd])(;SZ[9];B[aa];W[aa])(;SZ[5])"
    status, out, errors = review("--json", empty="", several=several, game=BLUNDER)
    lines = [json.loads(line) for line in out.splitlines()]
    assert [(it["size"], "worst" in it) for it in lines] == [(19, False), (5, True), (9, True)]
    first, second = errors.splitlines()
    assert "empty.sgf: the file is empty" in first
    assert "several.sgf: game 2: move 2" in second
    assert status == 1


def test_the_annotated_record_keeps_everything_and_is_never_overwritten(review, tmp_path):
    review("--out", "out", game=BLUNDER + "(;SZ[13])")
    record, large = sgf.read_file(tmp_path / "out" / "game-review.sgf")
    blunder = record.main_line()[3]
    assert blunder.comment.startswith("oops\nKosumi: Black ")
    assert (blunder.properties["XX"], len(blunder.parent.children)) == (["1"], 2)
    assert (record.end.position.move_number, large.setup.size) == (4, 13)
    assert (tmp_path / "out" / "game-game1-review.png").read_bytes().startswith(b"\x89PNG")

    review("--out", "out", game=sgf.serialise(record).decode())
    again = sgf.load(tmp_path / "out" / "game-review-2.sgf")
    assert sgf.serialise(again) == sgf.serialise(record)


def test_a_bad_model_is_named_once_for_all_the_files(review):
    with pytest.raises(Refusal, match="cannot read the model"):
        review("--model", "gone", one=BLUNDER, two=BLUNDER)


@pytest.mark.filterwarnings("error:Glyph")
def test_a_figure_draws_no_empty_boxes_for_a_name_that_its_fonts_lack(review, tmp_path):
    review("--out", "out", game="(;SZ[5]PB[이세돌];B[cc])")
    assert (tmp_path / "out" / "game-review.png").exists()
