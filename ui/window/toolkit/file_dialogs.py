"""Choosing a file to open or to save. A path can also be typed or pasted."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar

from game.refusal import Refusal
from training.language import tr
from ui.window import theme
from ui.window.toolkit.canvas import Canvas
from ui.window.toolkit.controls import Button
from ui.window.toolkit.dialogs import Confirm, Prompt
from ui.window.toolkit.layout import FILL
from ui.window.toolkit.lists import Row, Scroller, draw_row

if TYPE_CHECKING:
    from ui.window.app import App

Chosen = Callable[[Path], object]


class FileDialog(Prompt):
    """Lists folders, and files that end in `suffix`. It starts where the last one left off."""

    last_folder: ClassVar[Path | None] = None

    def __init__(
        self, app: App, title: str, verb: str, suffix: str, chosen: Chosen, name: str = ""
    ) -> None:
        super().__init__(app, title, verb, lambda path: chosen(Path(path)), name)
        self.suffix = suffix
        self.folder = self.last_folder or Path.home()
        self.entries: list[tuple[bool, str]] = []  # (is a file, name), so that folders sort first
        self.scroller = Scroller()
        self.browse(self.folder)

    def choose(self, path: Path) -> None:
        raise NotImplementedError

    def browse(self, folder: Path) -> None:
        def show(entries: list[tuple[bool, str]]) -> None:
            self.folder = FileDialog.last_folder = folder
            self.entries, self.scroller.first = entries, 0

        self.cancel_jobs()
        self.run(lambda _: _list_folder(folder, self.suffix), show)

    def submit(self) -> None:
        # os.path, unlike pathlib, answers False for a name that the system would not accept.
        path = self.folder / os.path.expanduser(self.field.text.strip().strip('"'))  # noqa: PTH111
        if os.path.isdir(path):  # noqa: PTH112
            self.field.suggest("")
            self.browse(path.resolve())
        else:
            self.choose(path)

    def draw(self, canvas: Canvas) -> None:
        body = self.frame(canvas, self.title, 640, 440)
        top, listing, field = body.rows(34, FILL, theme.BUTTON_HEIGHT, gap=12)
        up, place = top.columns(96, FILL, gap=12)
        above = self.folder.parent
        Button(tr("Up"), partial(self.browse, above) if above != self.folder else None).draw(
            canvas, up
        )
        canvas.text(str(self.folder), place, theme.LABEL, theme.DIM, elide=True)
        canvas.rect(listing, theme.BACKGROUND, theme.CONTROL_RADIUS)
        for index, cell in self.scroller.visible(canvas, listing.inset(5), len(self.entries)):
            draw_row(canvas, cell, self._row(*self.entries[index]), elide=True)
        self.field.draw(canvas, field)

    def _row(self, is_file: bool, name: str) -> Row:
        if is_file:
            return Row(name, partial(self._pick, name), selected=name == self.field.text)
        return Row(name, lambda: self.browse(self.folder / name), detail=tr("folder"))

    def _pick(self, name: str) -> None:
        if name == self.field.text:  # the second click of a double click
            self.submit()
        self.field.suggest(name)


class OpenFile(FileDialog):
    def __init__(self, app: App, title: str, suffix: str, chosen: Chosen) -> None:
        super().__init__(app, title, tr("Open"), suffix, chosen)

    def dropped(self, path: Path) -> None:
        self.choose(path)

    def choose(self, path: Path) -> None:
        if not os.path.isfile(path):  # noqa: PTH113
            raise Refusal("there is no file named {name} here", name=path.name)
        self.dismiss(partial(self.accept, str(path)))


class SaveFile(FileDialog):
    """Suggests `name`, keeps its suffix, and asks before replacing a file."""

    def __init__(self, app: App, title: str, name: str, chosen: Chosen) -> None:
        super().__init__(app, title, tr("Save"), Path(name).suffix, chosen, name)

    def choose(self, path: Path) -> None:
        if not path.name.lower().endswith(self.suffix):
            path = Path(f"{path}{self.suffix}")  # not with_name: a drive that is missing has none
        save = partial(self.dismiss, partial(self.accept, str(path)))
        if os.path.lexists(path):
            text = tr("{name} already exists.", name=path.name)
            self.app.push(Confirm(self.app, tr("Replace the file?"), text, tr("Replace"), save))
        else:
            save()


def _list_folder(folder: Path, suffix: str) -> list[tuple[bool, str]]:
    try:
        with os.scandir(folder) as found:
            entries = [(not os.path.isdir(it), it.name) for it in found]  # noqa: PTH112
    except OSError as error:
        raise Refusal("cannot list {path}: {cause}", path=folder, cause=error.strerror) from error
    visible = [(file, name) for file, name in entries if not name.startswith(".")]
    wanted = [(file, name) for file, name in visible if not file or name.lower().endswith(suffix)]
    return sorted(wanted, key=lambda entry: (entry[0], entry[1].casefold()))
