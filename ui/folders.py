"""Where a person's settings and games are kept."""

import os
from collections.abc import Iterable
from glob import glob
from pathlib import Path

from platformdirs import user_data_path


def data_folder() -> Path:
    """The system's usual place, unless KOSUMI_HOME names another."""
    named = os.path.expanduser(os.environ.get("KOSUMI_HOME", ""))  # noqa: PTH111 (never raises)
    return Path(named or user_data_path("Kosumi", appauthor=False)).absolute()


def paths_in(folder: Path, pattern: str = "*") -> list[Path]:
    """Empty if the folder cannot be read; writing to it will say why."""
    return [folder / name for name in glob(pattern, root_dir=folder)]  # noqa: PTH207


def first_free(folder: Path, names: Iterable[str]) -> Path:
    """The first name that overwrites nothing, even where capitals make no difference."""
    taken = {path.name.casefold() for path in paths_in(folder)}
    return folder / next(name for name in names if name.casefold() not in taken)
