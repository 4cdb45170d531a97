"""Who plays a side. Importing this does not import the engine."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from ai.engine.levels import TOP_LEVEL, level_of
from training.language import tr

if TYPE_CHECKING:
    from ai.engine.player import Player

DEFAULT_LEVEL = 4


@dataclass(frozen=True)
class Seat:
    """A person, unless it has a level or a player."""

    level: int | None = None
    model: str | None = None  # a file or a run's folder, in place of the shipped model
    name: str = ""
    player: Player | None = None  # any other engine, which whoever made it must close

    def __post_init__(self) -> None:
        if self.level is not None:
            level_of(self.level)

    @property
    def is_person(self) -> bool:
        return self.level is None and self.player is None

    def title(self) -> str:
        if self.name or self.is_person:
            return self.name or tr("Player")
        return tr("Engine") if self.player else tr("Kosumi · level {level}", level=self.level)

    def stored(self) -> dict[str, Any]:
        """A ready-made player cannot be stored, so Kosumi takes over when its game is continued."""
        seat = Seat(TOP_LEVEL) if self.player else self
        return {"level": seat.level, "model": seat.model, "name": seat.name}

    @classmethod
    def restored(cls, stored: dict[str, Any]) -> Seat:
        model = stored["model"]
        return cls(stored["level"], None if model is None else str(model), str(stored["name"]))


Seats = tuple[Seat, Seat]  # the first player's, then the second's

PERSON = Seat()
DEFAULT_SEATS = PERSON, Seat(DEFAULT_LEVEL)
SELF_PLAY = Seat(TOP_LEVEL, name="Kosumi"), Seat(TOP_LEVEL, name="Kosumi")
