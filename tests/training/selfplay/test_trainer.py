import json
import multiprocessing
import signal
import subprocess
import sys
import threading
from pathlib import Path
from unittest.mock import Mock

import pytest

from ai.engine.model import SHIPPED, Shape, load_model
from ai.engine.player import EnginePlayer, RandomPlayer
from game.position import Position
from game.refusal import Refusal
from game.tictactoe import RULES
from training.arena.match import Match
from training.arena.ratings import Duel, elo_ratings
from training.selfplay import recipe
from training.selfplay.folder import RunFolder
from training.selfplay.plan import Plan
from training.selfplay.trainer import train

MAIN = Path(__file__).parents[3] / "main.py"


def train_until(done, folder, game="tictactoe", **settings):
    statuses = []
    plan = Plan(game, 3, folder, actors=1, seed=1, **settings)
    statuses.extend(train(plan, stop=lambda: bool(statuses) and done(statuses[-1])))
    return statuses


def test_it_learns_resumes_grows_and_outlives_an_actor(tmp_path):
    first = train_until(lambda it: it.tally.steps >= 400, tmp_path)[-1]
    player = EnginePlayer(load_model("tictactoe", tmp_path), visits=1, seed=1)
    score = Match(Position.start(RULES), player, RandomPlayer(1)).play(100)
    assert score.wins >= 75
    assert score.losses <= 10  # a random player loses 44
    assert first.rating > 50
    folder = RunFolder(tmp_path)
    assert folder.metrics()[-1]["games"] == first.tally.games
    assert folder.figure_path.read_bytes().startswith(b"\x89PNG")
    assert sum(map(len, folder.positions(RULES))) > 10_000

    killed = []

    def kill_the_actor_and_see_it_replaced(status):
        if not killed:
            killed.extend(child.kill() for child in multiprocessing.active_children())
        return status.actors_lost and status.tally.games > first.tally.games + 500

    last = train_until(kill_the_actor_and_see_it_replaced, tmp_path, shape=Shape(3, 32))[-1]
    assert last.tally.steps >= first.tally.steps
    assert load_model("tictactoe", tmp_path).shape == Shape(3, 32)
    assert multiprocessing.active_children() == []
    assert "torch._dynamo" not in sys.modules  # slow to load, and its triton complains at exit


def test_actors_that_are_served_as_on_a_gpu_outlive_growth_and_a_kill(tmp_path, monkeypatch):
    monkeypatch.setattr(recipe, "ON_CPU", recipe.ON_GPU._replace(shortest_order=0.2))
    monkeypatch.setattr(recipe, "ON_GPU", recipe.ON_CPU)
    killed_at = []

    def kill_the_actor_and_grow(status):
        if status.tally.steps and not killed_at:
            killed_at.append(status.tally.games)
            assert any("serve" in it.name for it in threading.enumerate())
            for child in multiprocessing.active_children():
                child.kill()
            monkeypatch.setattr(recipe, "TINY_BOARD_STAGE", recipe.Stage(0, Shape(3, 32), 8))
        grown = status.shape == Shape(3, 32)
        return grown and status.actors_lost and status.tally.games > killed_at[0] + 1000

    last = train_until(kill_the_actor_and_grow, tmp_path)[-1]
    assert (last.shape, last.actors_lost) == (Shape(3, 32), 1)
    assert last.time_used < 1
    assert not any("serve" in it.name for it in threading.enumerate())


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
def test_ctrl_c_saves_a_run_that_started_from_the_shipped_model(tmp_path):
    options = ["--minutes", "3", "--out", tmp_path, "--from-model", "shipped", "--actors", "1"]
    command = [sys.executable, MAIN, "train", "tictactoe", "--json", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as trainer:
        next(line for line in trainer.stdout if json.loads(line)["games"])
        with pytest.raises(Refusal, match="another trainer"):
            train_until(bool, tmp_path)
        trainer.send_signal(signal.SIGINT)
        result = json.loads(trainer.stdout.readlines()[-1])
    assert trainer.returncode == 0
    record = load_model("tictactoe", tmp_path).training
    assert record["games"] == result["games"]
    assert record["earlier"][-1]["games"] == load_model("tictactoe", SHIPPED).training["games"]


def test_the_rate_counts_the_time_that_the_first_model_had_trained(tmp_path, monkeypatch):
    scale = Mock(wraps=recipe.learning_rate_scale)
    monkeypatch.setattr(recipe, "learning_rate_scale", scale)
    train_until(lambda it: it.losses, tmp_path, from_model=SHIPPED)
    *_, time_before = scale.call_args.args
    assert time_before == pytest.approx(load_model("tictactoe").training["seconds"] / 180)


def test_it_stops_on_time_even_before_the_first_game(tmp_path):
    *_, last = train(Plan("tictactoe", 0.001, tmp_path, actors=1))
    assert last.time_used == 1
    assert load_model("tictactoe", tmp_path).training["games"] == last.tally.games


def test_it_learns_from_records_and_names_those_it_skips(tmp_path):
    records = tmp_path / "records"
    records.mkdir()
    game = "(;GM[1]SZ[5]KM[7]RE[B+R];B[cc];W[cb];B[db];W[bb];B[bc];W[ab];B[da])"
    (records / "many.SGF").write_text(game * 200)
    (records / "cut.sgf").write_text(game[:20])
    (records / "large.sgf").write_text(game.replace("SZ[5]", "SZ[19]"))
    (records / "set-up.sgf").write_text(game.replace(";B[cc]", "AB[ee];B[cc]"))
    settings = {"sizes": (5,), "from_sgf": records, "shape": Shape(1, 16)}
    statuses = train_until(lambda it: "Read" in it.note, tmp_path / "run", "go", **settings)
    *skipped, summary = (it.note for it in statuses if it.note)
    for name, note in zip(("cut.sgf", "large.sgf", "set-up.sgf"), skipped, strict=True):
        assert name in note
    assert "Read 200 games and skipped 3" in summary
    assert float(summary.split("predicts ")[1].split("%")[0]) > 30


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"minutes": 0}, "more than 0"),
        ({"minutes": float("nan")}, "more than 0"),
        ({"sizes": (4,)}, "5 to 9, not 4"),
        ({"from_model": Path("nowhere")}, "cannot read the model"),
    ],
)
def test_a_bad_plan_is_refused_before_anything_is_written(tmp_path, settings, cause):
    with pytest.raises(Refusal, match=cause):
        next(train(Plan(**{"game": "go", "minutes": 1, "folder": tmp_path / "run", **settings})))
    assert not (tmp_path / "run").exists()


def test_a_folder_of_other_things_is_left_alone(tmp_path):
    (tmp_path / "metrics.csv").write_text("mine")
    with pytest.raises(Refusal, match="holds other files"):
        train_until(bool, tmp_path)
    with RunFolder(tmp_path / "go").claimed("go"):
        pass
    with pytest.raises(Refusal, match="run of go, not tictactoe"):
        train_until(bool, tmp_path / "go")
    assert (tmp_path / "metrics.csv").read_text() == "mine"


def test_ratings_add_up_along_a_chain():
    ratings = elo_ratings([Duel(10, 0, 7600, 10_000), Duel(20, 10, 7600, 10_000)])
    assert ratings == pytest.approx({0: 0, 10: 200, 20: 400}, abs=2)


def test_a_run_outlives_a_lost_model_and_damaged_side_files(tmp_path):
    first = train_until(lambda it: it.losses, tmp_path)[-1]
    (tmp_path / "model.safetensors").unlink()
    (tmp_path / "metrics.csv").write_text("seconds\nnot a number")
    statuses = train_until(lambda it: it.losses, tmp_path)
    assert statuses[0].tally.games >= first.tally.games > 0
    assert "metrics.csv is damaged" in statuses[-1].note
