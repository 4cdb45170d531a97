"""Files as release 0.1 wrote them, which every later release must open. Never change them."""

import shutil
from pathlib import Path

import pytest

from game import sgf
from game.rules import FIRST, Setup
from tests.ai.agents.samples import agent_of
from training.demos.agent_file import load_agent
from training.demos.algorithms import load_weights
from ui.live_game import LiveGame, Phase
from ui.saved_games import latest_saved, library
from ui.seats import PERSON, Seat
from ui.settings import Settings, load_settings

HERE = Path(__file__).parent


@pytest.fixture(autouse=True)
def data_folder(home_folder):
    shutil.copytree(HERE / "data-folder-1", home_folder)


def test_settings():
    assert load_settings() == Settings("zh", 2.5, False, False, True, "gnugo --mode gtp")


def test_an_unfinished_game():
    assert latest_saved("go", pytest.fail).move_number == 13
    live = LiveGame.continued("go", pytest.fail)
    assert (live.seats, live.position.setup) == ((PERSON, Seat(3)), Setup(5, 0.5))
    assert (live.phase, live.dead, live.result) == (Phase.COUNTING, {14}, "B+4.5")


@pytest.mark.parametrize(("game", "moves", "result"), [("go", 13, "B+4.5"), ("tictactoe", 5, "B+")])
def test_a_library_game(game, moves, result):
    record = sgf.load(*library(game))
    assert (record.rules.name, record.player(FIRST)) == (game, "Player")
    assert (record.end.position.move_number, record.result) == (moves, result)


def test_a_demos_agent():
    run = load_agent(HERE / "agent-1.safetensors")
    assert (run.demo.name, run.seed, run.steps) == ("dqn", 7, 90)
    load_weights(agent_of("dqn", sizes=(4, 2), hidden=8), run.snapshots[90])
