"""Finding out before the work, not after it, that its results could not be saved."""

from pathlib import Path

from game.refusal import Refusal
from training.files import write_atomically

LEAST_ROOM = 500_000  # bytes: about what one demo exports


def require_room(folder: Path) -> None:
    probe = folder / ".kosumi-probe"
    try:
        write_atomically(probe, bytes(LEAST_ROOM))
    except Refusal as refusal:
        cause = refusal.fields["cause"]
        raise Refusal("cannot write {path}: {cause}", path=folder, cause=cause) from refusal
    probe.unlink(missing_ok=True)
