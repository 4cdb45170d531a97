"""Uses the window at random: briefly for the tests, and at length for `benchmarks.window_use`."""

import random
import string
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import pygame

from ai.engine.search import Budget
from ui.window.toolkit.file_dialogs import FileDialog

SIZES = {(1024, 640): 20, (1280, 800): 4, (1024, 900): 3, (1700, 640): 3, (2560, 1440): 1}
KEYS = ["Esc", "Enter", "Space", "Backspace", "←", "→", "Home", "End", "Ctrl+Z", "Ctrl+V", "?"]
# A file dialog must not wander out of the folder it was given, nor a typed command run a program.
NOT_CLICKED = {"Up", "上一级"}
# These lead away, and used freely would let no game reach its end.
SELDOM = {"Back", "返回", "Search tree", "搜索树", "Esc", "Ctrl+O", "Ctrl+S", "Ctrl+V"}
TYPED = ["棋 谱", "{name}", "<b>&", "$x^", "\u202e", "\0", "😀" * 40, string.digits * 40]
RECORDS = {
    "variations.sgf": "(;SZ[9]KM[7]PB[李明];B[ee];W[cd];B[aa]C[oops]TR[aa](;W[gf];B[dg])(;W[gg]))",
    "several.sgf": "(;SZ[5]AB[cc];W[];B[])(;SZ[19];B[pd])(;B[aa];W[aa])(;GM[0]GAME[tictactoe])",
    "cut off.sgf": "(;SZ[9];B[e",
}


def use_at_random(window, screen, seed, actions):
    """Opens the screen, and opens it again whenever chance has led back home."""
    chance = random.Random(seed)
    with _sandbox() as records:
        for _ in range(actions):
            _arrive(window, screen, chance)
            _act(window, chance, records)
            assert window.app.running


@contextmanager
def _sandbox():
    """A folder of records for the file dialogs, and an engine that does not dawdle."""
    with (
        TemporaryDirectory() as folder,
        patch.object(FileDialog, "last_folder", Path(folder)),
        patch("ui.window.screens.play.screen.REPLY_SECONDS", 0),
        patch("ui.engines.PONDERING", Budget(visits=600, seconds=0.2)),
    ):
        for name, text in RECORDS.items():
            Path(folder, name).write_text(text, "utf-8")
        yield [Path(folder, name) for name in RECORDS]


def _arrive(window, screen, chance):
    if len(window.app.stack) == 1:
        window.app.change_settings(language=chance.choice(["en", "zh"]), thinking_seconds=0.1)
        game = {"game": chance.choice(["go", "go", "tictactoe"])}
        window.open(screen, **game if screen in ("new_game", "play", "watch") else {})
    # Only the header: it is loading. Now and then that is interrupted too.
    if len(window.app.canvas.areas) <= 2 and chance.random() < 0.8:
        window.wait_until(lambda: len(window.app.canvas.areas) != 2 or not window.screen.busy)


def _act(window, chance, records):
    areas = [it for it in window.app.canvas.areas if it.label not in NOT_CLICKED]
    (area,) = chance.choices(areas, map(_appeal, areas))
    start, end = (area.box.inset(1).at(chance.random(), chance.random()) for _ in range(2))
    # A path that was copied from one text field could be saved to from another.
    shortcuts = [it for it in window.app.keys() if it.label or it.name != "Ctrl+C"]  # noqa: SIM118
    keys = [key.name for key in shortcuts] * 3 + KEYS
    has_strayed = len(window.app.stack) > 2
    deeds = {
        lambda: window.click_at(start): 60,
        lambda: window.drag(start, end): 2,
        lambda: window.hover(start): 4,
        lambda: window.wheel(chance.choice([-5, -1, 1, 5])): 4,
        lambda: window.press(*chance.choices(keys, map(_eagerness, keys))): 25,
        lambda: window.press("Esc"): 4 * has_strayed,
        lambda: window.type(chance.choice(TYPED)): 2,
        lambda: window.resize(*chance.choices(list(SIZES), SIZES.values())): 2,
        lambda: window.drop(chance.choice(records)): 0.2,
        lambda: window.send(pygame.Event(pygame.WINDOWLEAVE)): 0.8,
    }
    chance.choices(list(deeds), deeds.values())[0]()
    if chance.random() < 0.05:
        window.app.step(patience=0.02)


def _appeal(area):
    """Large areas, such as a board, take more clicks than a button."""
    return (area.box.width * area.box.height) ** 0.4 * _eagerness(area.label)


def _eagerness(name):
    return 0.15 if name in SELDOM else 1
