"""A worker process, and the pipes between it and the window. Neither end imports torch.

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
from threading import Lock, Thread
from typing import IO, Any

from game.refusal import Refusal

_ENVIRONMENT = {
    "PYTHONPATH": str(Path(__file__).parents[1]),
    "PYTHONIOENCODING": "utf-8",
    "SDL_VIDEODRIVER": "dummy",  # gymnasium draws with pygame, and must open no window
    "SDL_NO_SIGNAL_HANDLERS": "1",
    "PYGAME_HIDE_SUPPORT_PROMPT": "1",
    "OMP_NUM_THREADS": "1",
}


class Link:
    """The window's end, which starts a module as the worker. Sending never waits."""

    def __init__(self, module: str) -> None:
        self._errors = tempfile.TemporaryFile()  # noqa: SIM115 (`replies` closes it)
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", module],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._errors,
            env=os.environ | _ENVIRONMENT,
        )
        self._outbox: SimpleQueue[bytes] = SimpleQueue()
        Thread(target=self._write, daemon=True).start()

    def send(self, command: str, *arguments: Any) -> None:
        self._outbox.put(pickle.dumps((command, arguments)))

    def replies(self) -> Iterator[Any]:
        """Until the worker ends. Unless it ended well, a Refusal then says why."""
        assert self.process.stdout
        with self._errors:
            yield from _unpickled(self.process.stdout)
            if self.process.wait():
                raise Refusal("the worker stopped: {cause}", cause=self._cause())

    def hang_up(self) -> None:
        """The worker sees just what it would if the window were killed, and can still reply."""
        self._outbox.put(b"")

    def close(self) -> None:
        self.hang_up()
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
        if status < 0:
            return Refusal("it was ended by signal {number}", number=-status)
        self._errors.seek(0)
        lines = self._errors.read().decode(errors="replace").strip().splitlines()
        return lines[-1] if lines else Refusal("it ended with status {status}", status=status)


class WorkerEnd:
    """Takes the standard streams for itself, so that no library or child process disturbs them."""

    def __init__(self) -> None:
        self.commands: Iterator[tuple[str, tuple]] = _unpickled(os.fdopen(os.dup(0), "rb"))
        """It ends when the window hangs up or goes, however it went."""
        self._replies, self._sending = os.fdopen(os.dup(1), "wb"), Lock()
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)

    def reply(self, message: object) -> None:
        with self._sending, suppress(OSError):  # nobody may be listening
            pickle.dump(message, self._replies, pickle.HIGHEST_PROTOCOL)
            self._replies.flush()


def _unpickled(pipe: IO[bytes]) -> Iterator[Any]:
    with pipe, suppress(EOFError, pickle.UnpicklingError):
        while True:
            yield pickle.load(pipe)
