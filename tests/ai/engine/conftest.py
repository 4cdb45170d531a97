import pytest

from ai.engine.evaluator import Evaluator
from ai.engine.model import load_model


@pytest.fixture(scope="session")
def go_model():
    return load_model("go")


@pytest.fixture(scope="session")
def go_evaluator(go_model):
    return Evaluator(go_model.graph)
