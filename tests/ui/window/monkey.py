"""Uses the window at random."""

import random
import string
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import pygame

from ui.window.toolkit.file_dialogs import FileDialog

SIZES = [(1024, 640), (1280, 800), (1024, 900), (1700, 640)]
KEYS = ["Esc", "Enter", "Space", "Backspace", "←", "→", "Home", "End", "Ctrl+Z", "Ctrl+V", "?"]
# A file dialog must not wander out of the folder it was given, nor a typed command run a program.
NOT_CLICKED = {"Up", "上一级"}
TYPED = ["棋 谱", "{name}", "<b>&", "$x^", "\u202e", "\0", "😀" * 40, string.digits * 40]


def use_at_random(window, screen, seed, actions):
    """Opens the screen, and opens it again whenever chance has led back home."""
    chance = random.Random(seed)
    with TemporaryDirectory() as folder, patch.object(FileDialog, "last_folder", Path(folder)):
        for _ in range(actions):
            _arrive(window, screen, chance)
            _act(window, chance)
            assert window.app.running


def _arrive(window, screen, chance):
    if len(window.app.stack) == 1:
        window.app.change_settings(language=chance.choice(["en", "zh"]))
        window.open(screen)
    if len(window.app.canvas.areas) <= 2:  # only the header: it is loading
        window.wait_until(lambda: len(window.app.canvas.areas) != 2 or not window.screen.busy)


def _act(window, chance):
    canvas = window.app.canvas
    areas = [it for it in canvas.areas if it.label not in NOT_CLICKED]
    # Large areas, such as a board, take more clicks than a button.
    (area,) = chance.choices(areas, [(it.box.width * it.box.height) ** 0.4 for it in areas])
    point = area.box.inset(1).at(chance.random(), chance.random())
    # A path that was copied from one text field could be saved to from another.
    shortcuts = [it for it in window.app.keys() if it.label or it.name != "Ctrl+C"]  # noqa: SIM118
    keys = [key.name for key in shortcuts if key.name != "Esc"]
    deeds = {
        lambda: window.click_at(point): 60,
        lambda: window.hover(point): 6,
        lambda: window.wheel(chance.choice([-5, -1, 1, 5])): 4,
        lambda: window.press(chance.choice(keys)): 16,
        lambda: window.press(chance.choice(KEYS)): 6,
        lambda: window.type(chance.choice(TYPED)): 2,
        lambda: window.resize(chance.choice(SIZES)): 2,
        lambda: window.send(pygame.Event(pygame.WINDOWLEAVE)): 1,
        lambda: window.app.step(patience=0.02): 6,
    }
    chance.choices(list(deeds), list(deeds.values()))[0]()
