"""Fuzzing what Kosumi reads. Each target is a module with two functions:

generate(chance) gives one case, drawn from a `random.Random`;
checker() is a context that gives a function which raises if a case goes wrong.
"""

from collections.abc import Callable, Iterator
from contextlib import chdir, contextmanager
from importlib import import_module
from pathlib import Path
from random import Random
from typing import Any

TARGETS = ("gtp", "records", "options")


def case_of(target: str, seed: int, number: int) -> Any:
    """Each case has a generator of its own, so that any one can be run again alone."""
    return import_module(f"{__name__}.{target}").generate(Random(f"{seed} {number}"))


@contextmanager
def checker_of(target: str, folder: Path) -> Iterator[Callable[[Any], str]]:
    """Works in the folder, which must be empty. The check says in a word how each case ended."""
    with chdir(folder), import_module(f"{__name__}.{target}").checker() as check:
        yield check
