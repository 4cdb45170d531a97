"""Another program that speaks GTP, and what it means when that program misbehaves."""

import os
import shlex
import subprocess
import threading
import time
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from queue import Empty, Queue
from typing import IO

from ai.engine.search import Stop, never
from game.refusal import Refusal

LONGEST_LINE = 10_000
POLL_SECONDS = 0.02


class EngineFault(Refusal):
    """An opponent died, stalled, or broke the protocol or the rules."""


class CommandRejected(EngineFault):
    """The engine is well, but its answer was an error."""


class Cancelled(Exception):
    """The answer is no longer wanted."""


def split_command(command: str) -> list[str]:
    try:
        # On Windows a backslash is part of a path, not an escape.
        words = shlex.split(command.replace("\\", "\\\\") if os.name == "nt" else command)
    except ValueError as error:
        raise Refusal("a quote is not closed in {command!r}", command=command) from error
    if not words or "\0" in command:
        raise Refusal("give the command that starts the GTP engine")
    return [os.path.expanduser(words[0]), *words[1:]]  # noqa: PTH111 (Path would drop a "./")


class GtpProcess:
    def __init__(self, command: str, patience: float) -> None:
        """An engine that takes more than `patience` seconds over an answer has stalled."""
        words = split_command(command)
        self.name, self._patience = words[0], patience
        pipe = subprocess.PIPE
        try:
            self._process = subprocess.Popen(
                words, stdin=pipe, stdout=pipe, stderr=pipe, encoding="utf-8", errors="replace"
            )
        except OSError as error:
            message = "cannot start {name}: {cause}"
            raise Refusal(message, name=self.name, cause=error.strerror) from error
        self._answers: Queue[str | None] = Queue()
        self._owed = 0  # answers, including those to commands that were cancelled
        self._last_words: deque[str] = deque(maxlen=1)
        threading.Thread(target=self._read_answers, daemon=True).start()
        self._listener = threading.Thread(target=self._read_complaints, daemon=True)
        self._listener.start()

    def ask(self, command: str, stop: Stop = never) -> str:
        assert self._process.stdin
        with suppress(OSError, ValueError):  # a dead engine shows when its answer is awaited
            self._process.stdin.write(command + "\n")
            self._process.stdin.flush()
        self._owed += 1
        while self._owed:
            answer = self._await_answer(command, stop)
            self._owed -= 1
        if answer.startswith("?"):
            message = "{name} rejected {command!r}: {cause}"
            cause = answer[1:200].strip()
            raise CommandRejected(message, name=self.name, command=command, cause=cause)
        return answer[1:].strip()

    def close(self) -> None:
        with suppress(subprocess.TimeoutExpired, OSError):
            assert self._process.stdin
            if not self._process.stdin.closed:
                with self._process.stdin as commands:
                    commands.write("quit\n")
            self._process.wait(0 if self._owed else 1)
        self._process.kill()
        self._process.wait()

    def _await_answer(self, command: str, stop: Stop) -> str:
        deadline = time.monotonic() + self._patience
        while time.monotonic() < deadline:
            if stop():
                raise Cancelled
            with suppress(Empty):
                if (answer := self._answers.get(timeout=POLL_SECONDS)) is not None:
                    return answer
                self._answers.put(None)
                raise self._death(command)
        message = "{name} stalled: no answer to {command!r} in {seconds:g} s"
        raise EngineFault(message, name=self.name, command=command, seconds=self._patience)

    def _death(self, command: str) -> EngineFault:
        self._listener.join(0.5)
        words = "".join(self._last_words).strip()[:200]
        message = "{name} died at {command!r}: {words}" if words else "{name} died at {command!r}"
        return EngineFault(message, name=self.name, command=command, words=words)

    def _read_answers(self) -> None:
        """An answer runs from "=" or "?" to an empty line. Banners around it are skipped."""
        answer = ""
        for line in _lines(self._process.stdout):
            if answer and not line.strip():
                self._answers.put(answer)
                answer = ""
            elif answer or line.startswith(("=", "?")):
                answer = (answer + line)[:LONGEST_LINE]
        self._answers.put(None)

    def _read_complaints(self) -> None:
        self._last_words.extend(filter(str.strip, _lines(self._process.stderr)))


def _lines(stream: IO[str] | None) -> Iterator[str]:
    assert stream
    with stream:
        yield from iter(lambda: stream.readline(LONGEST_LINE), "")
