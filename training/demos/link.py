"""The window's end of a worker process: it imports no torch, and sending never waits.

The pickles here pass only between our own two processes.
"""

import os
import pickle
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue
from threading import Thread
from typing import Any

from game.refusal import Refusal

_ENVIRONMENT = {
    "PYTHONPATH": str(Path(__file__).parents[2]),
    "PYTHONIOENCODING": "utf-8",
    "SDL_VIDEODRIVER": "dummy",  # gymnasium draws with pygame, and must open no window
    "SDL_NO_SIGNAL_HANDLERS": "1",
    "PYGAME_HIDE_SUPPORT_PROMPT": "1",
    "OMP_NUM_THREADS": "1",
}


class Link:
    def __init__(self) -> None:
        self._errors = tempfile.TemporaryFile()  # noqa: SIM115 (`replies` closes it)
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", "training.demos.worker"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._errors,
            env=os.environ | _ENVIRONMENT,
        )
        self._outbox: SimpleQueue[bytes] = SimpleQueue()
        Thread(target=self._write, daemon=True).start()

    def send(self, command: str, *arguments: Any) -> None:
        """Has the worker call its method of this name."""
        self._outbox.put(pickle.dumps((command, arguments)))

    def replies(self) -> Iterator[tuple[int, object]]:
        """Each reply with its serial number, until the worker ends and a Refusal says why."""
        assert self.process.stdout
        with self.process.stdout as pipe, suppress(EOFError, pickle.UnpicklingError):
            while True:
                yield pickle.load(pipe)
        raise Refusal("the worker stopped: {cause}", cause=self._cause())

    def close(self) -> None:
        self._outbox.put(b"")
        self.process.kill()
        Thread(target=self.process.wait).start()

    def _write(self) -> None:
        assert self.process.stdin
        with suppress(OSError), self.process.stdin as pipe:  # `replies` reports a dead worker
            for command in iter(self._outbox.get, b""):
                pipe.write(command)
                pipe.flush()

    def _cause(self) -> Refusal | str:
        status = self.process.wait()
        with self._errors as errors:
            errors.seek(0)
            lines = errors.read().decode(errors="replace").strip().splitlines()
        if status < 0:
            return Refusal("it was ended by signal {number}", number=-status)
        return lines[-1] if lines else Refusal("it ended with status {status}", status=status)
