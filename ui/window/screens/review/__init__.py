"""Reviewing: the library of earlier games, and the screen that studies one."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from ui.review.study import Study
from ui.window.screens.review.library import Library
from ui.window.screens.review.screen import Review
from ui.window.toolkit.screen import Screen

if TYPE_CHECKING:
    from ui.window.app import App


def open_review(app: App, source: Path | str | None = None) -> Screen:
    return Library(app) if source is None else Review(app, partial(Study.of, source))
