"""The process that trains for the window. It is sent a Plan and a language.

It replies with each Status, the History whenever that gains a snapshot, and any Refusal. When the
window hangs up, closes or is killed, it saves the run and ends, and its actors with it.
"""

import os
import signal
import time
from contextlib import suppress
from threading import Event, Thread

from game.refusal import Refusal
from training.language import set_language
from training.link import WorkerEnd
from training.selfplay.folder import RunFolder
from training.selfplay.history import read_history
from training.selfplay.plan import Plan

SAVING_SECONDS = 120  # a worker that takes longer is stuck, and the last save still stands


def _train(plan: Plan, window: WorkerEnd, begun: Event, stop: Event) -> None:
    from training.selfplay.trainer import train  # takes seconds, in which it may be stopped

    begun.set()
    folder, reported = RunFolder(plan.folder), None
    for status in train(plan, stop.is_set):
        if folder.snapshots() != reported:
            reported = folder.snapshots()
            with suppress(Refusal):  # the trainer reports a damaged side file, and goes on
                window.reply(read_history(folder))
        window.reply(status)
    window.reply(read_history(folder))


def _await_hang_up(window: WorkerEnd, begun: Event, stop: Event) -> None:
    next(window.commands, None)
    if not begun.is_set():
        os._exit(0)  # there is nothing to save yet
    stop.set()
    time.sleep(SAVING_SECONDS)
    os._exit(1)


def main() -> None:
    window, begun, stop = WorkerEnd(), Event(), Event()
    for interruption in (signal.SIGINT, signal.SIGTERM):
        signal.signal(interruption, lambda *_: stop.set())
    if command := next(window.commands, None):
        _, (plan, language) = command
        set_language(language)
        Thread(target=_await_hang_up, args=(window, begun, stop), daemon=True).start()
        try:
            _train(plan, window, begun, stop)
        except Refusal as refusal:
            window.reply(refusal)


if __name__ == "__main__":
    main()
