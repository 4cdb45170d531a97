import json

import numpy as np
import pytest
import safetensors.numpy

from game.refusal import Refusal
from tests.ai.agents.samples import agent_of
from training.demos.agent_file import KEY, load_agent, save_agent
from training.demos.algorithms import load_weights
from training.demos.catalogue import DEMOS
from training.demos.run import Run

ABOUT = {"version": 1, "demo": "sarsa", "env": "Taxi-v4", "settings": {}, "seed": 1, "steps": 5}


def test_an_agent_comes_back_with_its_settings_and_environment(tmp_path):
    demo = DEMOS["dqn"].on("Acrobot-v1").changed(dueling=True, hidden=8)
    weights = agent_of("dqn", sizes=(6, 3), dueling=True, hidden=8).weights()
    save_agent(Run(demo, 7, snapshots={0: {}, 90: weights}), tmp_path / "agent")
    loaded = load_agent(tmp_path / "agent")
    assert (loaded.demo, loaded.seed, loaded.steps) == (demo, 7, 90)
    np.testing.assert_equal(loaded.snapshots[90], weights)


def test_an_agent_keeps_settings_that_are_no_longer_the_usual_ones(tmp_path):
    saved = {"epsilon": 0.04, "learning_rate": 0.003}  # ε is idle here, and no n-step is named
    content = file_of(demo="noisy-dqn", env="Acrobot-v1", settings=saved)
    (tmp_path / "agent.safetensors").write_bytes(content)
    assert load_agent(tmp_path).demo.settings == DEMOS["noisy-dqn"].settings


def file_of(value=0.0, **changes):
    return safetensors.numpy.save({"q": np.full(2, value)}, {KEY: json.dumps(ABOUT | changes)})


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "not an agent"),
        (file_of()[:-3], "not an agent"),
        (safetensors.numpy.save({"q": np.zeros(2)}), "not an agent"),
        (file_of(np.nan), "not an agent"),
        (file_of(settings=[1]), "not an agent"),
        (file_of(version=2), "another version"),
        (file_of(settings={"epsilon": 5}), "epsilon must be from"),
    ],
    ids=["empty", "cut", "foreign", "nan", "malformed", "newer", "out of range"],
)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, content, cause):
    (tmp_path / "agent").write_bytes(content)
    with pytest.raises(Refusal) as refused:
        load_agent(tmp_path / "agent")
    assert cause in str(refused.value)


def test_weights_of_another_shape_are_refused():
    with pytest.raises(Refusal, match="do not fit"):
        load_weights(agent_of("dqn", hidden=8), agent_of("dqn", hidden=9).weights())
