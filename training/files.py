"""Writing files so that a crash or a full disk leaves the earlier ones whole."""

import os
import uuid
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from game.refusal import Refusal

LEAST_ROOM = 500_000  # bytes: about what one demo exports


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Turns the system's errors into a refusal that names the path."""
    try:
        yield
    except OSError as error:
        raise Refusal("cannot write {path}: {cause}", path=path, cause=error.strerror) from error


@contextmanager
def _partial_file(folder: Path, content: bytes) -> Iterator[Path]:
    """A hidden file, all on the disk, that is removed afterwards unless it has been renamed."""
    if not folder.exists():  # if it is a file, opening says so more plainly than mkdir would
        folder.mkdir(parents=True, exist_ok=True)
    partial = folder / f".{uuid.uuid4().hex}.partial"
    try:
        with partial.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        yield partial
    finally:
        partial.unlink(missing_ok=True)


def write_atomically(path: Path, content: bytes | str) -> None:
    data = content.encode() if isinstance(content, str) else content
    with writing(path), _partial_file(path.parent, data) as partial:
        partial.replace(path)


def require_room(folder: Path) -> None:
    """Find out before the work, not after it, that its results could not be saved."""
    with writing(folder), _partial_file(folder, bytes(LEAST_ROOM)):
        pass


def free_paths(folder: Path, names: Iterable[str]) -> Iterator[Path]:
    """Those that overwrite nothing. The folder is not listed, which would slow as it fills."""
    return (folder / name for name in names if not os.path.lexists(folder / name))
