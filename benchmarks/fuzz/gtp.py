"""GTP sessions: each command gets one well-formed answer, and a failed one changes nothing."""

import io
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr
from pathlib import Path
from random import Random

from ai.engine.model import load_model
from ai.engine.player import EnginePlayer
from benchmarks.fuzz import records
from benchmarks.fuzz.common import ODD_NUMBERS, mistyped, odd_word, tiny_searches
from ui.gtp.protocol import parse_command
from ui.gtp.server import Server

Case = tuple[list[str], bytes]  # the lines, and the record that loadsgf finds

# How often each is sent. A capital stands for an argument of that kind.
COMMANDS = {
    "play C V": 60,
    "play C pass": 5,
    "genmove C": 8,
    "undo": 6,
    "komi N": 2,
    "loadsgf game.sgf": 0.5,
    "loadsgf game.sgf N": 0.5,
    "loadsgf N": 0.2,
    "boardsize N": 0.5,
    "quit": 0.02,
    **dict.fromkeys(["clear_board", "list_commands", "name", "known_command N", "# N", ""], 0.3),
    **dict.fromkeys(["fixed_handicap N", "place_free_handicap N", "set_free_handicap V V V"], 1),
    **dict.fromkeys(["time_settings N N N", "time_left C N N"], 1),
    **dict.fromkeys(["reg_genmove C", "kgs-genmove_cleanup C"], 1),
    **dict.fromkeys(["lz-analyze", "lz-analyze C N", "lz-analyze C interval N"], 0.4),
    **dict.fromkeys(["final_score", "final_status_list dead", "final_status_list seki"], 0.4),
}
ANSWER = re.compile(r"([=?])(\d*) (.*\n(?:.+\n)*)\n")


def generate(chance: Random) -> Case:
    size, slips = chance.choice([5, 5, 5, 6, 7, 8, 9]), chance.choice([0, 0.1, 0.5])
    arguments: dict[str, Callable[[], str]] = {
        "C": lambda: chance.choice(["b", "w", "Black", "WHITE"]),
        "V": lambda: f"{chance.choice('abcdefghj'[:size])}{chance.randint(1, size)}",
        "N": lambda: chance.choice([str(chance.randint(0, 10)), chance.choice(ODD_NUMBERS)]),
    }
    lines = [f"boardsize {size}"]
    for form in chance.choices([*COMMANDS], [*COMMANDS.values()], k=chance.choice([5, 40, 200])):
        words = [arguments[it]() if it in arguments else it for it in form.split()]
        if chance.random() < 0.2:
            words.insert(0, str(chance.randrange(1000)))
        if chance.random() < slips:
            words.insert(chance.randint(0, len(words)), odd_word(chance))
        line = chance.choice(" \t").join(words)
        lines.append(mistyped(chance, line) if chance.random() < slips else line)
    return lines, records.generate(chance)


@contextmanager
def checker() -> Iterator[Callable[[Case], str]]:
    model = load_model("go")
    players = [EnginePlayer(model, seed=0), EnginePlayer(model, 2, capture_dead=True, seed=0)]

    def check(case: Case) -> str:
        lines, record = case
        Path("game.sgf").write_bytes(record)
        script = [it for line in lines for it in (line, "showboard")]
        written: list[str] = []
        with redirect_stderr(io.StringIO()):
            server = Server(players[len(record) % 2], has_own_budget=len(record) % 3 > 0)
            server.serve(script, written.append)
        _check_answers(script, "".join(written))
        return "answered"

    with tiny_searches():
        yield check


def _check_answers(script: list[str], output: str) -> None:
    start, board, has_failed = 0, "", False
    for command in filter(None, map(parse_command, script)):
        answer = ANSWER.match(output, start)
        assert answer and answer[2] == command.id, (command, output[start:][:200])
        start = answer.end()
        if command.name == "quit":
            break
        if answer[1] == "?":
            has_failed = True
        elif command.name == "showboard":
            assert not has_failed or answer[3] == board, "a failed command changed the board"
            board, has_failed = answer[3], False
    assert start == len(output), output[start:][:200]
