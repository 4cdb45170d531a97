import json
import shlex
import sys
from contextlib import closing
from itertools import islice
from pathlib import Path

import numpy as np
import pytest

from ai.engine.player import RandomPlayer
from game import sgf
from game.go.rules import RULES as GO
from game.position import Position
from game.refusal import Refusal
from game.rules import FIRST, SECOND, Setup
from tests.game.diagrams import after, board
from training.arena.gtp_player import GtpPlayer
from training.arena.gtp_process import EngineFault, GtpProcess
from training.arena.match import Match, two_stone_opening
from training.arena.players import open_player
from training.arena.referee import play_game
from training.arena.score import Score
from ui.cli import build_app


def scripted(moves="", dead="-"):
    script = Path(__file__).with_name("scripted_engine.py")
    return shlex.join([Path(sys.executable).as_posix(), script.as_posix(), dead, *moves.split()])


def run_match(*arguments):
    build_app()(["match", *map(str, arguments), "--json"], standalone_mode=False)


def result(capsys):
    return json.loads(capsys.readouterr().out.splitlines()[-1])


def test_perfect_play_draws_itself_and_never_loses(capsys):
    run_match("tictactoe", "perfect", "perfect", "--games", 6)
    assert result(capsys)["draws"] == 6
    run_match(
        "tictactoe", "random", "uct:simulations=2000,exploration=1", "--games", 8, "--seed", 1
    )
    score = result(capsys)
    assert (score["wins"], score["losses"] + score["draws"]) == (0, 8)
    assert score["losses"] > 3


def test_games_are_kept_with_colours_alternating_and_none_overwritten(tmp_path, capsys):
    for _ in range(2):
        options = "--size", 5, "--komi", 0.5, "--games", 2, "--seed", 0, "--out", tmp_path
        run_match("go", "kosumi:visits=20", "random", *options)
        assert result(capsys)["wins"] == 2
    records = [sgf.load(path) for path in sorted(tmp_path.iterdir())]
    assert [it.player(FIRST) for it in records] == ["kosumi:visits=20", "random"] * 2
    assert [it.result[0] for it in records] == ["B", "W"] * 2
    assert records[0].root.text("RU") == "Chinese"
    assert sgf.serialise(records[0]) == sgf.serialise(records[2])


def test_each_opening_is_two_inner_stones_played_with_both_colours():
    match = Match(Position.start(GO), RandomPlayer(1), RandomPlayer(2), openings=True, seed=0)
    games = [(game.position.moves()[:2], side) for game, side in islice(match.games(), 4)]
    first, second = games[0][0], games[2][0]
    assert games == [(first, FIRST), (first, SECOND), (second, FIRST), (second, SECOND)]
    assert first != second
    assert all(2 <= it <= 6 for move in first + second for it in divmod(move, 9))


def test_an_opening_takes_the_edge_where_nothing_else_is_legal(monkeypatch):
    monkeypatch.setattr(Position, "legal_moves", lambda it: [it.move_number])
    assert two_stone_opening(Position.start(GO), np.random.default_rng(0)).moves() == [0, 1]


def test_intervals():
    assert Score(95, 0, 5).interval == pytest.approx((0.888, 0.978), abs=0.001)
    assert Score(1, 2, 1).share == 0.5


@pytest.mark.parametrize(
    ("spec", "cause"),
    [
        ("kasumi", "unknown player"),
        ("kosumi:depth=3", "no option 'depth'"),
        ("kosumi:level=11", "from 1 to 10"),
        ("kosumi:visits=many", "whole number"),
        ("kosumi:seconds=nan", "a number from"),
        ("kosumi:model=a,b/gone,visits=3", r"cannot read the model a,b.gone"),
        ("uct:simulations=1000000", "from 1 to 240,000"),
        ("kosumi:visits=1000000,", "from 1 to 240,000"),
        ("perfect", "too large"),
        ("gtp:", "give the command"),
        ("gtp:no-such-engine-anywhere", "cannot start"),
    ],
)
def test_a_bad_player_is_refused(spec, cause):
    with pytest.raises(Refusal, match=cause), open_player(spec, GO) as player:
        Match(Position.start(GO), player, player)


def test_a_folder_that_cannot_be_written_is_refused_before_any_game(tmp_path, capsys):
    (tmp_path / "file").touch()
    with pytest.raises(Refusal, match=r"^cannot write"):
        run_match("tictactoe", "random", "random", "--out", tmp_path / "file" / "games")
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize(
    ("moves", "cause"),
    [
        ("die", "Scripted died at 'genmove b': out of memory"),
        ("stall", "Scripted stalled"),
        ("Z9", "illegal move, 'Z9'"),
        ("C3 C3", "illegal move, 'C3': that point is occupied"),
    ],
)
def test_a_faulty_opponent_is_named_and_finished_games_are_kept(moves, cause, tmp_path, capsys):
    players = f"gtp:{scripted()}", f"gtp:{scripted('resign ' + moves)}"
    with pytest.raises(Refusal, match=f"1 of 3 games played: .*{cause}"):
        run_match("go", *players, "--games", 3, "--timeout", 2, "--out", tmp_path)
    assert result(capsys)["wins"] == 1
    assert sgf.load(tmp_path / "game-0001.sgf").result == "B+R"


# White's A3 is dead. Left standing, it would turn Black's win by 5 into a loss by 6.
DEAD_STONE = """
    . . X O .
    . . X O .
    O . X O .
    . . X O .
    . . X O .
"""


def referee(black, white):
    with closing(GtpPlayer(black)) as first, closing(GtpPlayer(white)) as second:
        return play_game(board(DEAD_STONE), {FIRST: first, SECOND: second})


def test_stones_that_both_call_dead_are_removed():
    game = referee(scripted(dead="A3"), scripted(dead="a3"))
    assert (game.result, game.position.move_number) == ("B+5", 2)


def test_a_disputed_stone_must_be_captured():
    capturing = "pass cleanup:A4 cleanup:A2 cleanup:B3"
    assert referee(scripted(capturing, dead="A3"), scripted()).result == "B+5"
    assert referee(scripted(dead="A3"), scripted()).result == "W+6"


def test_the_engine_is_told_only_what_is_new_and_everything_after_an_undo(monkeypatch):
    told, ask = [], GtpProcess.ask
    with closing(GtpPlayer(scripted("E5 A1 A2"))) as player:
        monkeypatch.setattr(GtpProcess, "ask", lambda *it: told.append(it[1]) or ask(*it))
        start = Position.start(GO, Setup(9, 0.5, 2))
        for position in (start, after(start, "E5 D4"), start):
            player.choose(position)
    set_up = ["boardsize 9", "clear_board", "komi 0.5", "set_free_handicap G7 C3", "genmove w"]
    assert told == [*set_up, "play b D4", "genmove w", *set_up]


def test_a_stopped_question_returns_at_once_and_its_late_answer_is_dropped():
    start = Position.start(GO)
    with closing(GtpPlayer(scripted("E5"))) as player:
        player.choose(start, stop=lambda: True)
        assert player.choose(start).move == start.parse_move("E5")
    with pytest.raises(EngineFault, match="died"):
        player.choose(start)
