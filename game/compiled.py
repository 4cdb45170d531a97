"""How Kosumi uses numba: cached functions that free the GIL, over records with named fields.

A record travels as one pointer and compiled code never allocates, so there is no reference
counting, which would otherwise cost more than the rules do.
"""

import hashlib
import os
import random
import shutil
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import numba
import numba.extending
import numpy as np
from numba.core import cgutils
from platformdirs import user_cache_path

type Record = Any  # an element of a structured array

KEPT_VERSIONS = 8
OPTIONS: Any = {"nogil": True, "error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}


def _source_hash() -> str:
    """Numba's cache misses a change in a callee's file, so all compiled sources key the folder."""
    root = Path(__file__).parent.parent
    digest = hashlib.sha256()
    for layer in ("game", "ai", "training"):
        for path in sorted((root / layer).rglob("*.py")):
            source = path.read_bytes()
            if b"@compiled" in source or b"numba.extending" in source:
                digest.update(source)
    return digest.hexdigest()[:16]


def _cache_folder() -> Path:
    """This version's. Making it clears away all but the last few versions'."""
    folder = user_cache_path("kosumi") / "compiled" / _source_hash()
    if not folder.exists():
        for old in sorted(folder.parent.glob("*"), key=os.path.getmtime)[:-KEPT_VERSIONS]:
            shutil.rmtree(old, ignore_errors=True)
        with suppress(OSError):
            folder.mkdir(parents=True)
    return folder


_CACHE = _cache_folder()
numba.config.CACHE_DIR = str(_CACHE)  # type: ignore[attr-defined]


def _widened(argument: Any) -> Any:
    argument = numba.types.unliteral(argument)
    is_key = argument == numba.uint64
    return numba.int64 if isinstance(argument, numba.types.Integer) and not is_key else argument


def compiled[Function: Callable[..., Any]](function: Function) -> Function:
    dispatcher = numba.njit(cache=os.access(_CACHE, os.W_OK), **OPTIONS)(function)
    resolve = dispatcher.get_call_template
    # Left alone, numba compiles a function again for each integer width and constant it is given.
    dispatcher.get_call_template = lambda given, named: resolve(tuple(map(_widened, given)), named)
    return dispatcher


def inlined[Function: Callable[..., Any]](function: Function) -> Function:
    """For a helper that returns a view of an array, which only its caller's own code can hold."""
    return numba.njit(inline="always", **OPTIONS)(function)


def record(**fields: Any) -> np.dtype:
    """A record type. Each field is a type, or (type, length) for an array inside the record."""
    return np.dtype((np.record, np.dtype(list(fields.items()), align=True)))


def new_record(dtype: np.dtype) -> Record:
    return np.zeros(1, dtype)[0]


def intrinsic(definition: Callable[..., Any]) -> Callable[..., Any]:
    """Callers do not pass a definition's first argument, which type checkers cannot tell."""
    return numba.extending.intrinsic(definition)


def _on_stack(context: Any, builder: Any, record_type: Any) -> Any:
    with builder.goto_entry_block():
        pointer = builder.alloca(context.get_data_type(record_type))
    pointer.align = 8
    return pointer


@intrinsic
def scratch(_context: Any, dtype: Any) -> Any:
    """An uninitialised record on the stack, valid until the calling function returns."""

    def generate(context: Any, builder: Any, signature: Any, _arguments: Any) -> Any:
        return _on_stack(context, builder, signature.return_type)

    return dtype.dtype(dtype), generate


@intrinsic
def scratch_like(_context: Any, example: Any) -> Any:
    """The same, for code that does not know which game's record it has."""
    return example(example), lambda context, builder, *_: _on_stack(context, builder, example)


@intrinsic
def overwrite(_context: Any, target: Any, source: Any) -> Any:
    """Copy one record over another of its type."""

    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> None:
        size = context.get_constant(numba.intp, target.size)
        cgutils.raw_memcpy(builder, arguments[0], arguments[1], size, 1)

    return (numba.void(target, source), generate) if target == source else None


@compiled
def seed_compiled(seed: int) -> None:
    """Seed the random numbers that compiled code draws on this thread."""
    random.seed(seed)


@compiled
def random_below(limit: int) -> int:
    return int(random.getrandbits(31)) * limit >> 31
