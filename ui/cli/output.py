"""What every command's output has in common."""

import json
import os
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Annotated

import typer

from ui.printable import printable

JsonFlag = Annotated[bool, typer.Option("--json", help="Print JSON Lines, the result last.")]


def print_json(**fields: object) -> None:
    print(json.dumps(fields), flush=True)


def complain(message: str) -> None:
    print("kosumi:", *printable(message).split(), file=sys.stderr)


def free_paths(folder: Path, names: Iterable[str]) -> Iterator[Path]:
    """Those that overwrite nothing. The folder is not listed, which would slow as it fills."""
    return (folder / name for name in names if not os.path.lexists(folder / name))
