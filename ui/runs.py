"""The training runs in a person's data folder. Each is a numbered folder."""

import shutil
from pathlib import Path

from game.refusal import Refusal
from training.files import writing
from training.selfplay.folder import RunFolder
from ui.folders import data_folder, paths_in


def runs_folder() -> Path:
    return (data_folder() / "runs").resolve()  # so that a dropped folder can be recognised


def saved_runs() -> list[Path]:
    """The newest first."""
    paths = [it for it in paths_in(runs_folder()) if RunFolder(it).model_path.exists()]
    return sorted(paths, key=lambda it: (_number(it), it.name), reverse=True)


def new_run() -> Path:
    """Makes the folder at once, so that another window takes another number."""
    path = runs_folder() / str(1 + max(map(_number, paths_in(runs_folder())), default=0))
    with writing(path):
        path.mkdir(parents=True)
    return path


def delete_run(path: Path, game: str) -> None:
    with RunFolder(path).claimed(game):
        pass  # which refuses a run that another window is training
    try:
        shutil.rmtree(path)
    except OSError as error:
        raise Refusal("cannot delete {path}: {cause}", path=path, cause=error.strerror) from error


def _number(path: Path) -> int:
    return int(path.name) if path.name.isdecimal() else 0
