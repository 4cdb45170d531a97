import dataclasses

import numpy as np
import pytest
import safetensors.numpy

from ai.engine import model as model_format
from ai.engine.model import RUN_MODEL, load_model
from game.refusal import Refusal


def test_a_model_survives_its_file_and_is_found_in_a_runs_folder(go_model, tmp_path):
    (tmp_path / RUN_MODEL).write_bytes(go_model.to_bytes())
    again = load_model("go", tmp_path)
    assert (again.shape, again.graph) == (go_model.shape, go_model.graph)
    assert again.training == go_model.training
    assert all(np.array_equal(again.weights[name], it) for name, it in go_model.weights.items())


@pytest.mark.parametrize("game", ["go", "tictactoe"])
def test_shipped_models_come_from_self_play_alone(game):
    training = load_model(game).training
    assert training["games"] > 0
    assert not any(run["human_games"] for run in [training, *training["earlier"]])


def test_bad_models_are_refused_with_the_cause(go_model, tmp_path, monkeypatch):
    whole = go_model.to_bytes()
    middle = whole.index(go_model.graph) + len(go_model.graph) // 2
    contents = [
        ("cut off", whole[:-100]),
        ("cut off", b""),
        ("damaged", whole[:middle] + bytes(64) + whole[middle + 64 :]),
        ("not a Kosumi model", safetensors.numpy.save({"weight": np.zeros(3)})),
        ("plays tictactoe, not go", dataclasses.replace(go_model, game="tictactoe").to_bytes()),
    ]
    with monkeypatch.context() as future:
        future.setattr(model_format, "FORMAT_VERSION", 99)
        contents.append(("newer Kosumi", go_model.to_bytes()))
    for cause, content in contents:
        (tmp_path / "model").write_bytes(content)
        with pytest.raises(Refusal, match=cause):
            load_model("go", tmp_path / "model")
    for name in ("missing", "long" * 100):
        with pytest.raises(Refusal, match="cannot read the model"):
            load_model("go", tmp_path / name)
