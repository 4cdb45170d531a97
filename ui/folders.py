"""Where a person's settings and games are kept."""

import os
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
