"""Work on other threads, whose results are handed back to the drawing thread."""

import time
from collections.abc import Callable, Iterator
from functools import partial
from queue import SimpleQueue
from threading import Event, Thread
from typing import Any

from ui.window.toolkit.canvas import Action


class Job:
    """Once a job is cancelled nothing more is heard from it, not even what it has already sent."""

    def __init__(self, deliver: Callable[[Job, Action], None]) -> None:
        self.cancelled = Event()
        self.finished = False
        self._deliver = deliver

    @property
    def active(self) -> bool:
        return not (self.finished or self.cancelled.is_set())

    def cancel(self) -> None:
        self.cancelled.set()

    def stopped(self) -> bool:
        return self.cancelled.is_set()

    def refresh(self) -> None:
        """Asks for a new frame."""
        self.post(lambda: None)

    def post(self, callback: Callable[..., object], *arguments: Any) -> None:
        """Has the drawing thread call `callback(*arguments)` and then redraw."""
        self._deliver(self, partial(callback, *arguments))


class Jobs:
    def __init__(self, wake: Action) -> None:
        self._wake = wake
        self._inbox: SimpleQueue[tuple[Job, Action]] = SimpleQueue()
        self._threads: list[Thread] = []

    def start(
        self,
        work: Callable[[Job], Any],
        done: Callable[[Any], object] | None = None,
        failed: Callable[[Exception], object] | None = None,
    ) -> Job:
        job = Job(self._enqueue)

        def finish(callback: Callable[[Any], object] | None, outcome: Any) -> None:
            job.finished = True
            if callback:
                callback(outcome)

        def run() -> None:
            try:
                job.post(finish, done, work(job))
            except Exception as error:
                job.post(finish, failed or reraise, error)

        thread = Thread(target=run, daemon=True)
        self._threads = [*filter(Thread.is_alive, self._threads), thread]
        thread.start()
        return job

    def arrivals(self) -> Iterator[Action]:
        """The callbacks that are waiting now; those posted meanwhile wait for the next frame."""
        for _ in range(self._inbox.qsize()):
            job, callback = self._inbox.get()
            if not job.cancelled.is_set():
                yield callback

    def join(self, seconds: float) -> bool:
        """Waits for the threads to end, and says whether they all did."""
        deadline = time.monotonic() + seconds
        for thread in self._threads:
            thread.join(max(deadline - time.monotonic(), 0))
        return not any(thread.is_alive() for thread in self._threads)

    def _enqueue(self, job: Job, callback: Action) -> None:
        if not job.cancelled.is_set():
            self._inbox.put((job, callback))
            self._wake()


def reraise(error: Exception) -> None:
    raise error
