"""Preferences that outlast the window."""

import json
from dataclasses import asdict, dataclass, fields, replace
from pathlib import Path
from typing import Any

from game.refusal import Refusal
from training.files import write_atomically
from training.language import LANGUAGES
from ui.folders import data_folder, set_aside

VERSION = 1
THINKING_SECONDS = (0.1, 10.0)


@dataclass(frozen=True)
class Settings:
    language: str = ""  # empty follows the system
    thinking_seconds: float = 1.0
    coordinates: bool = True
    sound: bool = True
    teaching: bool = False
    gtp_command: str = ""  # the last one that was typed

    def __post_init__(self) -> None:
        shortest, longest = THINKING_SECONDS
        if self.language not in ("", *LANGUAGES):
            raise ValueError("language")
        if not shortest <= self.thinking_seconds <= longest:
            raise ValueError("thinking_seconds")
        for field in fields(self):
            if field.type in (bool, str) and type(getattr(self, field.name)) is not field.type:
                raise ValueError(field.name)


def load_settings() -> Settings:
    """The stored settings. A damaged file is set aside and reported by a Refusal."""
    try:
        stored = json.loads(_path().read_bytes())
        if stored["version"] != VERSION:
            raise ValueError("version")
        return Settings(**{name: stored[name] for name in asdict(Settings()) if name in stored})
    except (FileNotFoundError, NotADirectoryError):
        return Settings()
    except (OSError, ValueError, TypeError, KeyError, RecursionError) as error:
        raise Refusal(
            "the settings could not be read, and were set aside as {path}", path=set_aside(_path())
        ) from error


def store_settings(**changes: Any) -> None:
    """Writes only these changes over what is stored, which another window may have altered."""
    settings = replace(load_settings(), **changes)
    write_atomically(_path(), json.dumps({"version": VERSION, **asdict(settings)}, indent=2))


def _path() -> Path:
    return data_folder() / "settings.json"
