"""Command lines: each runs, or is refused in one line. The options are read from the commands.

`match`, `review` and `gtp` run for real, in miniature. The window, training and the demos stop
where their work would begin, so nothing reaches a Ray cluster, and no GTP opponent is ever started.
"""

import io
import json
import os
import re
import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, chdir, contextmanager, redirect_stderr, redirect_stdout
from functools import cache
from itertools import islice
from pathlib import Path
from random import Random
from typing import Any
from unittest.mock import Mock, patch

from typer.main import get_command

from benchmarks.fuzz.common import ODD_NUMBERS, mistyped, odd_word, tiny_searches
from game.registry import GAMES
from training.arena import players
from training.arena.match import Match
from training.demos.catalogue import DEMOS
from training.demos.experiments import EXPERIMENTS
from ui.cli import build_app, main

FILES = {
    "game.sgf": "(;SZ[5]KM[2];B[cc];W[aa])",
    "large.sgf": "(;SZ[19];B[pd])(;B[aa];W[aa])",
    "empty": "",
    "script": "name\nboardsize 5\ngenmove b\n",
}
PATHS = [*FILES, "new", "new", "shipped", "shipped", ".", "new/deeper", "empty/below", "家 x"]
SENSIBLE = {
    "game": [*GAMES],
    "files": ["game.sgf", "game.sgf", "large.sgf"],
    "language": ["en", "zh"],
    "side": ["both", "black", "white"],
    "size": ["2", "5", "5", "6"],
    "sizes": ["9", "5-9", "7,9"],
    "network": ["1x16", "6x48"],
    "env": ["CartPole-v1", "Pendulum-v1", "FrozenLake-v1"],
}
NAMES = {"demo": [*DEMOS], "experiment": [*EXPERIMENTS]}
WHERE_WORK_BEGINS = (
    "ui.window.app.open_window",
    "training.selfplay.trainer.Trainer",
    "training.demos.loop.Training",
    "training.demos.trials.run_experiment",
)
MOST_GAMES = 2


class Begun(BaseException):
    """The options were accepted."""


@cache
def _parameters() -> dict[str, list[Any]]:
    group: Any = get_command(build_app())
    return {name: command.params for name, command in group.commands.items()}


def generate(chance: Random) -> list[str]:
    command = chance.choice([*_parameters(), "match", "match"])
    parameters, slips = _parameters()[command], chance.choice([0, 0.1, 0.4])
    words = [command]
    for parameter in parameters:
        is_option = parameter.param_type_name == "option"
        if is_option and not parameter.required and chance.random() > 2.5 / len(parameters):
            continue
        if is_option:
            words.append(chance.choice(parameter.opts + parameter.secondary_opts))
        if not (is_option and parameter.is_flag):
            value = _value(chance, command, parameter)
            if chance.random() < slips:
                value = chance.choice([odd_word(chance), mistyped(chance, value)])
            words.append(value)
    if chance.random() < slips:
        index = chance.randrange(len(words))
        words[index : index + chance.randint(0, 1)] = [mistyped(chance, chance.choice(words))]
    # Any word may be taken for a folder to write in, and all must stay inside ours.
    return [re.sub(r"(^|=)[/\\]+", r"\1", re.sub(r"\.\.+", ".", word)) for word in words]


def _value(chance: Random, command: str, parameter: Any) -> str:
    if parameter.name in ("a", "b"):
        return _player(chance)
    if known := NAMES.get(command) if parameter.name == "name" else SENSIBLE.get(parameter.name):
        return chance.choice(known)
    is_path = parameter.type_descriptor.annotation is Path
    return chance.choice(PATHS) if is_path else _number(chance)


def _number(chance: Random) -> str:
    return str(chance.randint(1, 4)) if chance.random() < 0.7 else chance.choice(ODD_NUMBERS)


def _player(chance: Random) -> str:
    kind = chance.choice([*players.OPTIONS, *players.OPTIONS, "gtp"])
    if kind == "gtp":
        return f"gtp:{mistyped(chance, 'no-engine --mode gtp')}"
    names = [name for name in players.OPTIONS[kind] if chance.random() < 0.3]
    values = (chance.choice(PATHS) if name == "model" else _number(chance) for name in names)
    return f"{kind}:{','.join(map('='.join, zip(names, values, strict=True)))}".rstrip(":")


@contextmanager
def checker() -> Iterator[Callable[[list[str]], str]]:
    games = Match.games
    no_programs = Mock(Popen=Mock(side_effect=FileNotFoundError(2, "No such file")))
    with (
        patch("training.arena.gtp_process.subprocess", no_programs),
        patch("ui.cli.train.signal"),
        patch.dict(os.environ, KOSUMI_HOME=str(Path("home").absolute())),
        patch.object(Match, "games", lambda *it: islice(games(*it), MOST_GAMES)),
        tiny_searches(),
        ExitStack() as stack,
    ):
        for name in WHERE_WORK_BEGINS:
            stack.enter_context(patch(name, side_effect=Begun))
        yield _check


def _check(words: list[str]) -> str:
    try:
        status, out, errors = _run(words)
    except Begun:
        return "accepted"
    if "--json" in words:
        assert all(isinstance(json.loads(line), dict) for line in out.splitlines())
    if not status:
        return "run"
    lines = errors.splitlines()
    assert status in (1, 2) and lines, (status, errors)
    assert all(line.startswith("kosumi: ") and line.isprintable() for line in lines), errors
    assert len(lines) == 1 or "review" in words, errors  # which names each bad file
    return "refused"


def _run(words: list[str]) -> tuple[object, str, str]:
    shutil.rmtree("work", ignore_errors=True)
    Path("work").mkdir()
    for name, text in FILES.items():
        Path("work", name).write_text(text)
    printed = io.BytesIO()
    out, errors = io.TextIOWrapper(printed, "utf-8", write_through=True), io.StringIO()
    with (
        chdir("work"),
        Path("script").open() as script,
        patch.multiple(sys, argv=["kosumi", *words], stdin=script),
        redirect_stdout(out),
        redirect_stderr(errors),
    ):
        try:
            main()
        except SystemExit as ended:
            return ended.code, printed.getvalue().decode(), errors.getvalue()
    raise AssertionError("main returned without an exit status")
