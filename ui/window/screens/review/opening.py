"""The ways that a record gets into the window: a dialog, the clipboard, or a drop."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from pathlib import Path

import pygame

from game import sgf
from game.refusal import Refusal
from training.language import tr
from ui.review.study import Study
from ui.window.toolkit.file_dialogs import OpenFile
from ui.window.toolkit.keys import Key
from ui.window.toolkit.screen import Screen

Reader = Callable[[], Study]  # may be slow, so it is called in the background


def from_file(path: Path) -> Reader:
    return lambda: Study(sgf.read_file(path), path)


class Opener(Screen, ABC):
    @abstractmethod
    def open(self, read: Reader) -> None: ...

    def dropped(self, path: Path) -> None:
        self.open(from_file(path))

    def browse(self) -> None:
        self.app.push(OpenFile(self.app, tr("Open a game record"), ".sgf", self.dropped))

    def paste(self) -> None:
        text = pygame.scrap.get_text()
        if not text.strip():
            raise Refusal("there is no text on the clipboard")
        self.open(lambda: Study(sgf.parse_collection(text)))

    def keys(self) -> list[Key]:
        return [
            Key("Ctrl+O", tr("Open a game record"), self.browse),
            Key("Ctrl+V", tr("Paste a game record"), self.paste),
        ]
