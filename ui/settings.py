"""Preferences that outlast the window. Importing this does not import the engine."""

from dataclasses import dataclass, field, fields, replace
from pathlib import Path
from typing import Any

from ai.engine.levels import LEVELS
from training.language import LANGUAGES
from ui.folders import data_folder
from ui.seats import DEFAULT_LEVEL
from ui.stored import check, read_stored, write_stored

VERSION = 1
THINKING_SECONDS = (0.1, 10.0)
EITHER_SIDE = 0
_JSON_TYPES: dict[object, tuple] = {bool: (bool,), str: (str,), int: (int,), float: (int, float)}


@dataclass(frozen=True)
class Choices:
    """What New game asks."""

    size: int
    komi: float
    handicap: int
    against_engine: bool = True
    level: int = DEFAULT_LEVEL
    side: int = 1  # the person's: first, −1 for second, or EITHER_SIDE

    def __post_init__(self) -> None:
        _check_types(self)
        check("level", self.level, self.level in LEVELS)
        check("side", self.side, abs(self.side) <= 1)


@dataclass(frozen=True)
class Settings:
    language: str = ""  # empty follows the system
    thinking_seconds: float = 1.0
    coordinates: bool = True
    sound: bool = True
    teaching: bool = False
    gtp_command: str = ""  # the last one that was typed
    new_game: dict[str, Choices] = field(default_factory=dict)  # the last, by game

    def __post_init__(self) -> None:
        _check_types(self)
        shortest, longest = THINKING_SECONDS
        seconds = self.thinking_seconds
        check("language", self.language, self.language in ("", *LANGUAGES))
        check("thinking_seconds", seconds, shortest <= seconds <= longest)

    def changed(self, **changes: Any) -> Settings:
        """The choices for one game leave those for the others as they are."""
        return replace(self, **changes | {"new_game": self.new_game | changes.get("new_game", {})})


def load_settings() -> Settings:
    """A damaged file is set aside and reported by a Refusal."""
    return read_stored(_path(), VERSION, _restored) or Settings()


def store_settings(**changes: Any) -> None:
    """Writes only these changes over what is stored, which another window may have altered."""
    write_stored(_path(), VERSION, load_settings().changed(**changes))


def _restored(**stored: Any) -> Settings:
    known, games = _known(Settings, stored), stored.get("new_game", {})
    known["new_game"] = {game: Choices(**_known(Choices, it)) for game, it in games.items()}
    return Settings(**known)


def _known(kind: type, stored: dict[str, Any]) -> dict[str, Any]:
    """Names that are unknown here may be a later release's."""
    return {it.name: stored[it.name] for it in fields(kind) if it.name in stored}


def _check_types(record: Any) -> None:
    for it in fields(record):
        if kinds := _JSON_TYPES.get(it.type):
            value = getattr(record, it.name)
            check(it.name, value, type(value) in kinds)


def _path() -> Path:
    return data_folder() / "settings.json"
