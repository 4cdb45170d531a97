"""Our JSON files, which carry a version, and which people may have edited."""

import json
from collections.abc import Callable
from dataclasses import asdict
from itertools import count
from pathlib import Path
from typing import Any

from game.refusal import Refusal
from training.files import free_paths, write_atomically, writing


def write_stored(path: Path, version: int, content: Any) -> None:
    """`content` is a dataclass."""
    write_atomically(path, json.dumps({"version": version, **asdict(content)}, indent=2))


def read_stored[Content](path: Path, version: int, make: Callable[..., Content]) -> Content | None:
    """`make` is given the fields. A damaged file is set aside, and a Refusal says why."""
    try:
        fields = json.loads(path.read_bytes())
        found = fields.pop("version", None)
        if not (type(found) is int and found > version):
            check("version", found, found == version)
            return make(**fields)
    except FileNotFoundError, NotADirectoryError:
        return None
    except (Refusal, OSError, ValueError, TypeError, AttributeError, RecursionError) as error:
        raise damaged(path, error) from error
    raise Refusal("{path} needs a newer Kosumi", path=path)


def check(name: str, value: object, is_valid: bool) -> None:
    if not is_valid:
        spelt = json.dumps(value, ensure_ascii=False)
        raise Refusal("{name} cannot be {value}", name=name, value=spelt[:40])


def damaged(path: Path, error: Exception) -> Refusal:
    """Renames the file, so that nothing overwrites it, and says so."""
    names = (f"{path.name}.damaged-{number}" for number in count(1))
    with writing(path):
        aside = path.rename(next(free_paths(path.parent, names)))
    template = "{name} could not be read ({cause}), and was set aside as {path}"
    return Refusal(template, name=path.name, cause=_cause(error), path=aside)


def _cause(error: Exception) -> object:
    match error:
        case Refusal():
            return error
        case OSError():
            return error.strerror
        case json.JSONDecodeError():
            return Refusal("line {line} is not valid JSON", line=error.lineno)
        case UnicodeDecodeError():
            return Refusal("its text is not UTF-8")
    return Refusal("it is not laid out as Kosumi writes it")
