"""A training run as release 0.1 wrote it, which every later release must open. Never change it."""

import shutil
from pathlib import Path

from ai.engine.model import Shape, load_model
from ai.engine.player import EnginePlayer
from game.go.rules import RULES
from game.position import Position
from game.rules import Setup
from training.selfplay.folder import RunFolder
from training.selfplay.plan import Plan
from training.selfplay.trainer import train

RUN = Path(__file__).parent / "run-1"


def test_its_model_plays():
    model = load_model("go", RUN)
    assert (model.shape, model.training["games"]) == (Shape(1, 16), 171)
    decision = EnginePlayer(model, visits=20).choose(Position.start(RULES, Setup(5, 0.5)))
    assert decision.move in range(25)


def test_it_resumes_whole(tmp_path):
    folder = RunFolder(shutil.copytree(RUN, tmp_path / "run"))
    (last,) = train(Plan("go", 1, folder.path, actors=1), stop=lambda: True)
    assert (last.tally.games, last.tally.sizes, last.note) == (171, [5], "")
    assert sum(map(len, folder.positions(RULES))) == 20
    assert folder.metrics()[0]["positions"] == 3465
    assert folder.duels()[0][:2] == (24, 0)
