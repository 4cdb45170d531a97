"""All that the window can say is in Chinese too."""

import ast
import json
from collections import Counter
from functools import cache
from pathlib import Path
from string import Formatter

from game.registry import GAMES, rules_of

ROOT = Path(__file__).parents[1]
SPEAKERS = {"tr", "Refusal", "EngineFault", "CommandRejected"}
TEMPLATE_NAMES = {"message", "template"}
TERMINAL_ONLY = ("ui/cli/", "ui/gtp/", "training/arena/players.py")
PARTS = [json.loads(it.read_bytes()) for it in (ROOT / "assets/translations/zh").glob("*.json")]
CHINESE = {english: chinese for part in PARTS for english, chinese in part.items()}


@cache
def sources():
    return {
        path.relative_to(ROOT).as_posix(): list(ast.walk(ast.parse(path.read_bytes())))
        for layer in ("game", "ai", "training", "ui")
        for path in (ROOT / layer).rglob("*.py")
    }


def templates_in(node):
    match node:
        case ast.Call(func=ast.Name(id=name), args=[first, *_]) if name in SPEAKERS:
            return literals(first)
        case ast.Assign(targets=[ast.Name(id=name)], value=value) if name in TEMPLATE_NAMES:
            return literals(value)
    return []


def literals(node):
    match node:
        case ast.Constant(value=str(text)):
            return [text]
        case ast.IfExp(body=either, orelse=other):
            return literals(either) + literals(other)
    return []


def fields_of(template):
    return {name for _, name, _, _ in Formatter().parse(template) if name is not None}


def test_every_template_that_the_window_can_show_is_translated():
    shown = {
        template: file
        for file, nodes in sources().items()
        if not file.startswith(TERMINAL_ONLY)
        for node in nodes
        for template in templates_in(node)
    }
    for rules in map(rules_of, GAMES):
        shown |= dict.fromkeys([*rules.sides, *rules.objections], rules.name)
    assert "New game" in shown
    assert {template: file for template, file in shown.items() if template not in CHINESE} == {}


def test_a_translation_has_the_fields_of_its_template():
    assert [it for it in CHINESE if fields_of(it) != fields_of(CHINESE[it])] == []


def test_no_template_is_translated_twice_or_has_left_the_code():
    assert [
        it for it, times in Counter(it for part in PARTS for it in part).items() if times > 1
    ] == []
    written = {text for nodes in sources().values() for node in nodes for text in literals(node)}
    assert CHINESE.keys() - written == set()
