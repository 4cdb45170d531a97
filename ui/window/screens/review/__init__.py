"""Reviewing: the library of earlier games, and the screen that studies one."""

from pathlib import Path
from typing import TYPE_CHECKING

from game.record import GameRecord
from ui.review.study import Study
from ui.window.screens.review.library import Library
from ui.window.screens.review.opening import from_file
from ui.window.screens.review.screen import Review
from ui.window.toolkit.screen import Screen

if TYPE_CHECKING:
    from ui.window.app import App


def open_review(app: "App", path: Path | None = None, record: GameRecord | None = None) -> Screen:
    if record:
        return Review(app, lambda: Study([record]))
    return Review(app, from_file(path)) if path else Library(app)
