import csv
import json
import sys
from dataclasses import replace

import pytest
from PIL import Image

from training.demos.catalogue import DEMOS
from training.demos.experiments import EXPERIMENTS
from ui.cli import main


@pytest.fixture
def kosumi(monkeypatch, capsys):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["kosumi", *map(str, arguments)])
        with pytest.raises(SystemExit) as ended:
            main()
        return ended.value.code or 0, *capsys.readouterr()

    return run


def result_of(output):
    return [json.loads(line) for line in output.splitlines()][-1]


def table(path):
    return list(csv.DictReader(path.read_text().splitlines()))


def test_a_demo_exports_files_and_its_agent_can_be_scored_again(kosumi, tmp_path):
    status, output, _ = kosumi("demo", "q-learning", "--headless", "--json", "--out", tmp_path)
    result = result_of(output)
    assert (status, result["solved"], result["score"]) == (0, True, -13)
    assert result["seconds"] > 0
    last = table(tmp_path / "curves.csv")[-1]
    assert (int(last["steps"]), last["score"]) == (result["steps"], "-13")
    with Image.open(tmp_path / "rollout.gif") as gif, Image.open(tmp_path / "curves.png") as png:
        assert (gif.n_frames, gif.info["duration"], png.format) == (14, 250, "PNG")

    _, output, _ = kosumi("demo", "--load", tmp_path / "agent.safetensors", "--json")
    assert result_of(output) == {"steps": result["steps"], "score": -13}


def test_settings_are_options(kosumi):
    _, output, _ = kosumi("demo", "mdp", "--headless", "--discount", 0)
    assert output.splitlines()[4].split() == ["3", "1.0000", "4.0000", "1"]


def test_running_out_of_steps_is_not_an_error(kosumi):
    status, output, _ = kosumi("demo", "dqn", "--json", "--double", "--steps", 100)
    assert (status, result_of(output)["solved"]) == (0, False)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("demo dqm --headless", "try mdp, q-learning, sarsa, dqn"),
        ("demo --headless", "name a demo"),
        ("demo dqn --headless --discount 1.5", "discount must be from 0 to 1, not 1.5"),
        ("demo dqn --headless --learning-rate nan", "learning-rate must be from"),
        ("demo ppo --headless --tau 0.1", "ppo has no setting tau"),
        ("demo dqn --headless --beta-steps 9", "dqn has no setting beta-steps"),
        ("demo noisy-dqn --headless --epsilon 0.5", "noisy-dqn has no setting epsilon"),
        ("demo ddpg --env CartPole-v1", "continuous actions"),
        ("demo dqn --headless --learning-rate 1", "Try setting Learning rate nearer to 0.003"),
        ("demo --headless --load missing.safetensors", "cannot read missing.safetensors"),
        ("experiment reply --out .", "try replay, dqn-family"),
    ],
)
def test_bad_input_gets_one_line(kosumi, arguments, cause):
    status, output, error = kosumi(*arguments.split())
    assert (status, output, error.count("\n")) == (1, "", 1)
    assert cause in error


@pytest.mark.parametrize("command", ["demo dqn", "experiment replay"])
def test_a_bad_folder_is_refused_before_any_training(kosumi, tmp_path, command):
    (tmp_path / "file").write_text("kept")
    status, output, error = kosumi(*command.split(), "--json", "--out", tmp_path / "file" / "out")
    assert (status, output, error.count("\n")) == (1, "", 1)
    assert f"cannot write {tmp_path / 'file' / 'out'}: " in error


def test_a_setting_outlasts_those_for_another_environment(kosumi, monkeypatch):
    opened = []
    monkeypatch.setattr("ui.window.app.open_window", lambda _, first: opened.append(first.demo))
    kosumi("demo", "dqn", "--env", "Acrobot-v1", "--return-steps", 2)
    assert (opened[0].settings["return_steps"], opened[0].settings["hold_steps"]) == (2, 8)
    for name in ("CartPole", "CartPole-v0"):
        assert DEMOS["dqn"].on(name).settings == DEMOS["dqn"].settings


def test_an_experiment_saves_every_seed_and_their_spread(kosumi, tmp_path, monkeypatch):
    monkeypatch.setitem(EXPERIMENTS, "shaping", replace(EXPERIMENTS["shaping"], xs=(0, 500)))
    status, output, _ = kosumi("experiment", "shaping", "--seeds", 3, "--out", tmp_path)
    assert status == 0 and "Shaped reward" in output

    def ends(name):
        rows = table(tmp_path / name)
        return [it for it in rows if (it["variant"], it["steps"]) == ("Plain reward", "500")]

    scores = sorted(float(row["score"]) for row in ends("shaping.csv"))
    assert len(scores) == 3
    assert float(ends("shaping-summary.csv")[0]["median"]) == scores[1]
    with Image.open(tmp_path / "shaping.png") as figure:
        assert figure.width > 1000
