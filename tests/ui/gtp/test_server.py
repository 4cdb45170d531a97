import re
import subprocess
import sys
import threading
import tomllib
from operator import length_hint
from pathlib import Path

import pytest

from ai.engine.model import load_model
from ai.engine.player import EnginePlayer
from tests.game.go.test_counting import SEKI
from ui.gtp.server import READ_AHEAD, Server

ROOT = Path(__file__).parents[3]


@pytest.fixture(scope="module")
def model():
    return load_model("go")


@pytest.fixture
def player(model):
    return EnginePlayer(model, visits=8, seed=0)


@pytest.fixture
def talk(player):
    """Sends commands, separated by ";", to one server, and returns its answers."""
    server = Server(player)

    def talk(script):
        written = []
        server.serve(script.split(";"), written.append)
        *answers, rest = "".join(written).split("\n\n")
        assert rest == ""
        return [answer.rstrip() for answer in answers]

    return talk


def plays(diagram):
    rows = [row.split() for row in diagram.strip().splitlines()]
    stones = [
        f"play {'b' if mark in 'Xx' else 'w'} {'ABCDEFGHJ'[column]}{len(rows) - row}"
        for row, marks in enumerate(rows)
        for column, mark in enumerate(marks)
        if mark in "XxOo"
    ]
    return ";".join([f"boardsize {len(rows)}", *stones])


def test_ids_comments_tabs_and_case(talk):
    script = (
        "1 protocol_version\r\n;\n;# nothing;\t22\tNAME # why;3 PLAY Black e5;n\x01ame;7;quit;name"
    )
    assert talk(script) == ["=1 2", "=22 Kosumi", "=3", "= Kosumi", "?7 unknown command", "="]


def test_the_version_is_the_package_s(talk):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    assert talk("version") == [f"= {project['version']}"]


def test_it_knows_what_it_lists(talk):
    listed = talk("list_commands")[0][2:].split()
    assert {"genmove", "undo", "lz-analyze", "time_left"} < set(listed)
    assert {*talk(";".join(f"known_command {name}" for name in listed))} == {"= true"}
    assert talk("known_command dance") == ["= false"]


@pytest.mark.parametrize(
    ("script", "error"),
    [
        ("dance", "unknown command"),
        ("boardsize 19", "unacceptable size"),
        ("boardsize nine", "syntax error"),
        ("boardsize", "syntax error"),
        ("komi nan", "syntax error"),
        ("play red e5", "syntax error"),
        ("play b i5", "syntax error"),
        ("play b t19", "illegal move"),
        ("play b e5;play w e5", "illegal move"),
        ("play b a2;play b b1;play w a1", "illegal move"),
        ("play b a2;play b b1;play w b2;play w c1;play b d5;play w a1;play b b1", "illegal move"),
        ("undo", "cannot undo"),
        ("fixed_handicap 2;undo", "cannot undo"),
        ("fixed_handicap 1", "invalid number of stones"),
        ("boardsize 7;fixed_handicap 5", "invalid number of stones"),
        ("place_free_handicap 81", "invalid number of stones"),
        ("play b e5;fixed_handicap 2", "board not empty"),
        ("set_free_handicap a1 A1", "bad vertex list"),
        ("set_free_handicap a1 pass", "bad vertex list"),
        ("set_free_handicap a1", "bad vertex list"),
        ("final_status_list undead", "syntax error"),
        ("loadsgf nowhere.sgf", "cannot load file"),
        ("lz-analyze b soon", "syntax error"),
    ],
)
def test_errors_use_the_specification_s_words_and_change_nothing(talk, script, error):
    *set_up, last = script.split(";")
    *_, before, answer, after = talk(";".join([*set_up, "showboard", last, "showboard"]))
    assert (answer, after) == (f"? {error}", before)


def test_one_colour_may_move_twice_and_komi_outlasts_boardsize_and_undo(talk):
    board = talk("komi 2;boardsize 5;play b a1;play b b1;play w c3;komi 3.5;undo;showboard")[-1]
    assert board.splitlines()[-3:] == [" 2 . . . . .", " 1 X X . . .", "White to play, komi 3.5"]


def test_genmove_plays_its_move_and_reg_genmove_does_not(talk):
    assert "X" not in talk("reg_genmove b;showboard")[-1]
    move = talk("genmove w")[0][2:]
    assert talk(f"play b {move};undo;play b {move}") == ["? illegal move", "=", "="]


def test_handicaps(talk):
    assert talk("fixed_handicap 3") == ["= C3 G7 C7"]
    assert len(talk("clear_board;place_free_handicap 20")[-1].split()[1:]) == 9
    board = talk("clear_board;set_free_handicap a1 b2;showboard")[-1]
    assert (board.count("X"), "White to play" in board) == (2, True)


def test_loadsgf_stops_before_the_move_asked_for(talk, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("game.sgf").write_text("(;SZ[5]KM[1.5];B[aa];W[bb];B[cc])")
    _, whole, _, part = talk("loadsgf game.sgf;showboard;loadsgf game.sgf 3;showboard")
    assert (whole.count("X"), part.count("X"), part.count("O")) == (2, 1, 1)
    assert part.endswith("Black to play, komi 1.5")


def test_loadsgf_says_why_on_standard_error(talk, capsys):
    assert talk("loadsgf nowhere.sgf") == ["? cannot load file"]
    assert capsys.readouterr().err == "there is no file nowhere.sgf\n"


ONE_DEAD_STONE = """
    . . . X O . .
    . X . X O . O
    X X X X O O .
    . o . X O . O
    X . X X O O .
    . X . X O . O
    . . . X O . .
"""


def test_the_count_leaves_out_dead_stones(talk):
    talk(plays(ONE_DEAD_STONE) + ";komi 0.5")
    score, dead, alive = talk("final_score;final_status_list dead;final_status_list alive")
    assert (score, dead) == ("= B+6.5", "= B4")
    assert "B4" not in alive
    assert "D4" in alive


def test_even_a_ridiculous_komi_is_accepted_and_counted(talk):
    talk(plays(ONE_DEAD_STONE))
    assert talk("komi 1000;play b pass;undo;final_score") == ["=", "=", "=", "= W+993"]


def test_stones_in_seki_are_listed_apart(talk, player, monkeypatch):
    monkeypatch.setattr(player.judge, "dead_stones", lambda _: frozenset())
    seki = talk(plays(SEKI) + ";final_status_list seki")[-1]
    assert sorted(seki[2:].splitlines()) == ["A7 A6 A5 B5", "C7 C6 C5"]


def test_cleaning_up_captures_before_it_passes(talk):
    talk(plays(ONE_DEAD_STONE) + ";komi 0.5")
    for _ in range(12):
        if talk("play w pass;kgs-genmove_cleanup b")[-1] == "= pass":
            break
    assert re.search(r" 4 \S [.X] ", talk("showboard")[0])


def test_the_clock_limits_thinking(talk, player):
    talk("time_settings 0 2 1;genmove b")
    assert 1 < player.budget.seconds < 2
    talk("time_settings 600 0 0;time_left b 1 0;genmove b")
    assert player.budget.seconds < 0.05
    talk("time_settings 0 1 0;genmove b")
    assert player.budget.seconds == float("inf")


def test_analysis_runs_until_the_next_command(player):
    written, reported_thrice = [], threading.Event()

    def lines():
        yield "5 lz-analyze w interval 1"
        reported_thrice.wait(60)
        yield "name"

    def write(text):
        written.append(text)
        if len(written) > 3:
            reported_thrice.set()

    Server(player).serve(lines(), write)
    first, *reports, blank, name = written
    assert (first, blank, name) == ("=5 \n", "\n", "= Kosumi\n\n")
    info = (
        r"info move (\w+) visits \d+ winrate \d+ prior \d+ lcb \d+ order \d+ pv \1( [A-J]\d| pass)*"
    )
    assert len(reports) >= 3
    assert all(re.fullmatch(rf"({info}\s)+".replace(r"\1", r"\2"), it) for it in reports)


def test_a_flood_of_commands_is_not_all_held_in_memory(player):
    lines, unread = iter(["name"] * 3 * READ_AHEAD), []
    Server(player).serve(lines, lambda _: unread.append(length_hint(lines)))
    assert unread[READ_AHEAD] >= READ_AHEAD - 2


def test_nothing_is_left_to_compile_once_the_clock_runs():
    script = """
from numba.core.dispatcher import Dispatcher
from ai.engine.model import load_model
from ai.engine.player import EnginePlayer
from ai.engine.warm_up import warm_up
from ui.gtp.server import Server
player = EnginePlayer(load_model("go"), visits=2, may_resign=False, seed=0)
warm_up("go")
Dispatcher.compile = None
game = ["boardsize 7", "fixed_handicap 2", *["genmove w", "genmove b"] * 30]
Server(player).serve(game, len)
"""
    subprocess.run([sys.executable, "-c", script], cwd=ROOT, timeout=200, check=True)


def test_the_command_writes_nothing_but_answers():
    script = b"name\r\n\xff\xfe\nboardsize 5\ngenmove b\n"
    command = [sys.executable, ROOT / "main.py", "gtp", "--visits", "4"]
    ran = subprocess.run(command, input=script, capture_output=True, timeout=200, check=True)
    assert re.fullmatch(rb"= Kosumi\n\n\? unknown command\n\n= \n\n= [A-E]\d\n\n", ran.stdout)
