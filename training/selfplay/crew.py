"""A run's actors, as processes on this machine."""

import multiprocessing
import os
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection, wait
from typing import TYPE_CHECKING, Protocol

from game.refusal import Refusal
from training.selfplay.actor import Actor, Harvest, Order
from training.selfplay.hatch import Hatch

if TYPE_CHECKING:  # the actors import this file, and do without torch
    from training.selfplay.server import Server

MOST_FAILURES = 5  # in a row, with no harvest between them
MOST_ON_WINDOWS = 60  # it waits on 63 handles at most


class Crew(Protocol):
    lost: int  # actors that have died and been replaced

    def __len__(self) -> int: ...

    def harvest(self, next_order: Callable[[], Order], timeout: float) -> list[Harvest]:
        """Collect what is ready, waiting up to `timeout`, and keep every actor at work."""

    def close(self) -> None: ...


def _serve(
    connection: Connection, game: str, sizes: tuple[int, ...], seed: int, hatch: Hatch | None
) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the trainer saves first, and then ends us
    if hasattr(os, "nice"):
        os.nice(10)  # the learner comes first, and actors take what it leaves
    actor = Actor(game, sizes, seed, hatch)
    with suppress(EOFError, OSError):  # the trainer has gone
        while True:
            connection.send(actor.play(connection.recv()))


class LocalCrew:
    def __init__(
        self, game: str, sizes: tuple[int, ...], seed: int, actors: int, server: Server | None
    ) -> None:
        self._game, self._sizes, self._seed, self._server = game, sizes, seed, server
        self._processes: dict[Connection, multiprocessing.process.BaseProcess] = {}
        self._idle: list[Connection] = []
        self._failures = self.lost = 0
        for _ in range(min(actors, MOST_ON_WINDOWS) if sys.platform == "win32" else actors):
            self._hire()

    def __len__(self) -> int:
        return len(self._processes)

    def _hire(self) -> None:
        context = multiprocessing.get_context("spawn")
        ours, theirs = context.Pipe()
        self._seed += 1
        hatch = self._server.open_hatch() if self._server else None
        arguments = (theirs, self._game, self._sizes, self._seed, hatch)
        self._processes[ours] = context.Process(target=_serve, args=arguments, daemon=True)
        self._processes[ours].start()
        theirs.close()
        if hatch:
            hatch.close()
        self._idle.append(ours)

    def _replace(self, connection: Connection) -> None:
        process = self._processes.pop(connection)
        connection.close()
        process.join()
        self.lost += 1
        self._failures += 1
        if self._failures > MOST_FAILURES * (len(self) + 1):
            raise Refusal(
                "the actors keep dying, the last with status {code}", code=process.exitcode
            )
        self._hire()

    def _send_orders(self, next_order: Callable[[], Order]) -> None:
        while self._idle:
            with suppress(OSError):  # a dead actor is noticed when its harvest is due
                self._idle.pop().send(next_order())

    def harvest(self, next_order: Callable[[], Order], timeout: float) -> list[Harvest]:
        self._send_orders(next_order)
        ready = wait(list(self._processes), timeout)
        harvests = []
        for connection in [it for it in self._processes if it in ready]:
            try:
                harvests.append(connection.recv())
            except EOFError, OSError:
                self._replace(connection)
            else:
                self._failures = 0
                self._idle.append(connection)
        self._send_orders(next_order)
        return harvests

    def close(self) -> None:
        for connection, process in self._processes.items():
            process.kill()
            process.join()
            connection.close()
        if self._server:
            self._server.close()
