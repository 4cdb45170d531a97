"""Handing a record to other programs, as a file or on the clipboard."""

from collections.abc import Callable
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

from training.files import write_atomically
from training.language import tr
from ui.window.toolkit import clipboard
from ui.window.toolkit.file_dialogs import SaveFile

if TYPE_CHECKING:
    from ui.window.app import App


def save_sgf(
    app: App, stem: str, content: bytes, then: Callable[[Path], object] = lambda _: None
) -> None:
    """Asks where, suggesting `stem`, and tells `then` the path once it is written."""

    def write(path: Path) -> None:
        write_atomically(path, content)
        app.toast(tr("Saved as {name}", name=path.name))
        then(path)

    app.push(SaveFile(app, tr("Save as SGF"), f"{stem}.sgf", write))


def dated(game: str) -> str:
    return f"{game}-{datetime.now():%Y-%m-%d-%H%M}"


def copy_sgf(app: App, content: bytes) -> None:
    clipboard.copy(content.decode())
    app.toast(tr("The game is on the clipboard, as SGF"))
