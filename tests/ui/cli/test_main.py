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
        ("gtp --visits 1000000", "240000"),
        ("review game.sgf --visits 1000000", "240000"),
        (f"match go random random --games {2**64}", "--games"),
        ("match go random random --timeout nan", "--timeout must be from"),
        ("review gone\x1b[2J.sgf", "gone [2J.sgf"),
        ("train go --minutes 1 --out run --sizes " + "5\t" * 60 + "x", "--sizes takes"),
    ],
    ids=lambda text: text[-24:],
)
def test_bad_input_gets_one_line_on_standard_error(monkeypatch, capsys, line, cause):
    assert exit_status(monkeypatch, *line.split(" ")) != 0
    out, error = capsys.readouterr()
    assert (out, error.count("\n")) == ("", 1) and cause in error


def test_output_survives_a_pipe_that_cannot_spell_it(monkeypatch):
    monkeypatch.setattr(sys, "stdout", pipe := io.TextIOWrapper(io.BytesIO(), "cp1252"))
    words = "match", "tictactoe", "random\u3000", "random", "--games", "1"
    assert exit_status(monkeypatch, *words) == 0
    pipe.flush()
    assert b"random\\u3000" in pipe.buffer.getvalue()


def test_progress_goes_to_the_terminal_and_results_to_their_own_file(monkeypatch, capsys):
    monkeypatch.setenv("TTY_COMPATIBLE", "1")
    monkeypatch.setenv("TERM", "xterm")
    assert exit_status(monkeypatch, "match", "tictactoe", "random", "random", "--games", "2") == 0
    out, terminal = capsys.readouterr()
    assert out.startswith("Game 1: ") and "\x1b" not in out
    assert "Game 2 of 2 · move" in terminal and "Game 1: " not in terminal
