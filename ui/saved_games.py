"""Unfinished games, a file each, and the library that finished ones move to.

Reading these needs no rules, so the home screen can show them before the engine has loaded.
"""

import os
import re
import uuid
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from game.refusal import Refusal
from training.files import write_atomically
from ui.folders import data_folder, paths_in
from ui.stored import check, read_stored, write_stored

VERSION = 1
_DIAGRAM = re.compile(r"([XO.]{1,19} ){0,18}[XO.]{1,19}")


@dataclass(frozen=True)
class SavedGame:
    sgf: str
    seats: list[dict[str, object]]
    dead: list[int] | None  # as marked so far, if the game is being counted
    # For the home screen:
    diagram: str
    move_number: int
    last_move: int | None

    def __post_init__(self) -> None:
        rows = self.diagram.split() if _DIAGRAM.fullmatch(self.diagram) else []
        check("diagram", self.diagram, len(set(map(len, rows))) == 1)
        for name, number in (("move_number", self.move_number), ("last_move", self.last_move or 0)):
            check(name, number, type(number) is int and number >= 0)


class Slot:
    """The place on disk of one game. Only one window ever writes to it."""

    def __init__(self, game: str) -> None:
        name = f"{datetime.now():%Y-%m-%d_%H%M%S}_{uuid.uuid4().hex[:6]}"
        self.path = _unfinished_folder(game) / f"{name}.json"
        self.library_path = library_folder(game) / f"{name}.sgf"

    @property
    def is_empty(self) -> bool:
        return not any(map(os.path.exists, (self.path, self.library_path)))

    def claim(self, path: Path) -> None:
        """Moves a saved game here, if it can. Either way, `self.path` is where it now is.

        A window that is still playing it carries on in a file of its own.
        """
        try:
            path.rename(self.path)
        except OSError:  # it stays where it is, and the next move will say if it cannot be saved
            self.path = path

    def store(self, saved: SavedGame) -> None:
        write_stored(self.path, VERSION, saved)

    def shelve(self, sgf: bytes) -> None:
        write_atomically(self.library_path, sgf)
        self.clear()

    def clear(self) -> None:
        with suppress(OSError):  # at worst, Continue offers a game that is over
            self.path.unlink()


def read_saved(path: Path) -> SavedGame | None:
    """None if another window has just taken it."""
    return read_stored(path, VERSION, SavedGame)


def latest_saved(game: str, complain: Callable[[Refusal], object]) -> SavedGame | None:
    for path in unfinished(game):
        try:
            if saved := read_saved(path):
                return saved
        except Refusal as refusal:
            complain(refusal)
    return None


def unfinished(game: str) -> list[Path]:
    return _newest_first(_unfinished_folder(game), "*.json")


def library(game: str) -> list[Path]:
    """The finished games, as SGF files."""
    return _newest_first(library_folder(game), "*.sgf")


def library_folder(game: str) -> Path:
    return data_folder() / "library" / game


def _unfinished_folder(game: str) -> Path:
    return data_folder() / "unfinished" / game


def _newest_first(folder: Path, pattern: str) -> list[Path]:
    written = {}
    for path in paths_in(folder, pattern):
        with suppress(OSError):  # another window has just moved it
            written[path] = path.stat().st_mtime_ns
    return sorted(written, key=written.__getitem__, reverse=True)
