"""The ways that a record gets into the window: a dialog, the clipboard, or a drop."""

from pathlib import Path

from training.language import tr
from ui.window.toolkit import clipboard
from ui.window.toolkit.file_dialogs import OpenFile
from ui.window.toolkit.keys import Key
from ui.window.toolkit.screen import Screen


class Opener(Screen):
    """Importing this does not load the rules, so home can be one."""

    def open(self, source: Path | str) -> None:
        """A file, or the text of one."""
        self.app.open("review", source=source)

    def dropped(self, path: Path) -> None:
        self.open(path)

    def browse(self) -> None:
        self.app.push(OpenFile(self.app, tr("Open a game record"), ".sgf", self.open))

    def paste(self) -> None:
        self.open(clipboard.paste())

    def keys(self) -> list[Key]:
        return [
            Key("Ctrl+O", tr("Open a game record"), self.browse),
            Key("Ctrl+V", tr("Paste a game record"), self.paste),
        ]
