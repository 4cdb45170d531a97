import io
import sys

import pytest

from ui.cli import main


def exit_status(monkeypatch, *words):
    monkeypatch.setattr(sys, "argv", ["kosumi", *words])
    with pytest.raises(SystemExit) as ended:
        main()
    return ended.value.code or 0


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("play go --model gone.safetensors", "cannot read the model"),
        (f"watch go --model {'x' * 300}", "x" * 300),
        ("play go --level high", "--level"),
        ("watch go --colour red", "--colour"),
        ("match tictactoe kosumi:model=~nobody-here/model random", "cannot read the model"),
    ],
    ids=["no model", "long name", "not a number", "no such option", "no such user"],
)
def test_bad_input_gets_one_line_on_standard_error(monkeypatch, capsys, line, cause):
    assert exit_status(monkeypatch, *line.split()) != 0
    out, error = capsys.readouterr()
    assert (out, error.count("\n")) == ("", 1) and cause in error


def test_output_survives_a_pipe_that_cannot_spell_it(monkeypatch):
    monkeypatch.setattr(sys, "stdout", pipe := io.TextIOWrapper(io.BytesIO(), "cp1252"))
    words = "match", "tictactoe", "random\u3000", "random", "--games", "1"
    assert exit_status(monkeypatch, *words) == 0
    pipe.flush()
    assert b"random\\u3000" in pipe.buffer.getvalue()
