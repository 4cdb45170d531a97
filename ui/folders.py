"""Where a person's settings and games are kept."""

import os
from itertools import count
from pathlib import Path

from platformdirs import user_data_path

from game.refusal import Refusal


def data_folder() -> Path:
    """The system's usual place, unless KOSUMI_HOME names another."""
    return Path(os.environ.get("KOSUMI_HOME") or user_data_path("Kosumi", appauthor=False))


def set_aside(path: Path) -> Path:
    """Renames a damaged file, so that nothing overwrites it, and returns its new path."""
    names = (path.with_name(f"{path.name}.damaged-{number}") for number in count(1))
    try:
        return path.rename(next(name for name in names if not name.exists()))
    except OSError as error:
        raise Refusal("cannot write {path}: {cause}", path=path, cause=error.strerror) from error
