import pytest

from game.refusal import Refusal
from ui.cli import build_app
from ui.seats import PERSON, Seat


@pytest.fixture
def run(monkeypatch):
    opened = []
    monkeypatch.setattr(
        "ui.window.app.open_window", lambda *name, **how: opened.append((name, how))
    )

    def run(line):
        build_app()(line.split(), standalone_mode=False)
        return opened.pop()

    return run


def test_options_choose_the_seats_and_the_board(run):
    name, how = run("play go --level 9 --second --size 7 --handicap 2")
    assert name == ("play",) and how["seats"] == (Seat(9), PERSON) and how["setup"] == (7, 0.5, 2)


def test_the_shipped_model_can_be_named(run):
    assert run("play tictactoe --level 2 --model shipped")[1]["seats"] == (PERSON, Seat(2))


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("play chess", "unknown game"),
        ("play go --level 0", "level must be from 1 to 10"),
        ("play go --two-players --level 3", "takes no --level"),
        ("play go --size 19", "from 5 to 9"),
        ("play go --komi nan", "komi must be"),
        ("watch go --size 5 --handicap 9", "up to 4 handicap stones"),
        ("watch tictactoe --komi 7", "no size, komi or handicap"),
        ("watch go --model missing.safetensors", "cannot read the model"),
    ],
)
def test_a_bad_option_is_refused_before_the_window_opens(run, line, cause):
    with pytest.raises(Refusal, match=cause):
        run(line)
