"""What every command's output has in common."""

import json
import sys
from typing import Annotated

import typer

from ui.printable import printable

JsonFlag = Annotated[bool, typer.Option("--json", help="Print JSON Lines, the result last.")]


def print_json(**fields: object) -> None:
    print(json.dumps(fields), flush=True)


def complain(message: str) -> None:
    print("kosumi:", *printable(message).split(), file=sys.stderr)
