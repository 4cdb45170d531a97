"""The process that trains and renders for the window. A `Link` starts it and talks to it.

Commands are calls of `Worker`'s public methods. The main thread obeys them and plays the rollout,
while training, an experiment or an export runs on a thread of its own.
"""

import os
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import Any

from ai.agents.agent import Weights
from game.cruise_car import FIELD
from game.refusal import Refusal
from training.demos.algorithms import load_weights
from training.demos.catalogue import Demo
from training.demos.experiments import Experiment
from training.demos.findings import Findings
from training.demos.loop import Training
from training.demos.messages import Exported, Report
from training.demos.pace import Pace, Stopped
from training.demos.progress import Outcome
from training.demos.rollout import Rollout
from training.demos.run import Run
from training.demos.trials import run_experiment
from training.language import set_language
from training.link import WorkerEnd

REST_SECONDS = 0.6  # on an episode's last frame, so that its end can be seen
WIDEST_PICTURE = 1200


class Worker:
    def __init__(self, window: WorkerEnd) -> None:
        self._window = window
        self._pace = Pace(serial=0)
        self._rollout: Rollout | None = None
        self._latest: Weights | None = None
        self._pinned: Weights | None = None
        self._restart_options: dict[str, bool] = {}
        self._width = 600
        self._next_frame = 0.0

    def begin(self, serial: int) -> None:
        """Drop what it is doing. Replies from now on carry this number."""
        self._pace.stop()
        self._pace = Pace(serial)
        self._rollout = self._latest = self._pinned = None

    def train(self, demo: Demo, seed: int) -> None:
        self._play(Rollout(demo, seed))
        self._in_background(self._train, demo, seed)

    def watch(self, run: Run) -> None:
        rollout = Rollout(run.demo, run.seed)
        load_weights(rollout.agent, run.snapshots[run.steps])
        self._play(rollout)

    def experiment(self, experiment: Experiment, seeds: range) -> None:
        self._in_background(self._experiment, experiment, seeds)

    def pace(self, paused: bool, slowdown: float) -> None:
        self._pace.change(paused, slowdown)

    def show(self, weights: Weights | None) -> None:
        """Start an episode with these weights, or else with the latest as they change."""
        self._pinned = weights
        if self._rollout:
            self._rollout.restart(**self._restart_options)
            self._send_frame(self._rollout)

    def resize(self, width: int) -> None:
        """Our own environments draw themselves at any size."""
        self._width = min(width, WIDEST_PICTURE)

    def edit_course(self, edit: str, across: float, down: float) -> None:
        """Call the cruise car's `move_goal` or `drop_obstacle`, and keep that course."""
        if self._rollout:
            point = complex(across * FIELD.real, (1 - down) * FIELD.imag)
            getattr(self._rollout.env, edit)(point)
            self._restart_options = {"keep_layout": True}
            self._send_frame(self._rollout)

    def new_course(self) -> None:
        self._restart_options = {}
        self.show(self._pinned)

    def export(self, results: Run | Findings, folder: Path, language: str) -> None:
        set_language(language)
        self._in_background(self._export, results, folder)

    def serve(self, commands: SimpleQueue[tuple[str, tuple]]) -> None:
        while True:
            playing = self._rollout and not self._pace.paused
            patience = max(self._next_frame - time.monotonic(), 0) if playing else None
            with self._reporting(self._pace):
                try:
                    name, arguments = commands.get(timeout=patience)
                except Empty:
                    self._advance()
                else:
                    getattr(self, name)(*arguments)

    def _train(self, pace: Pace, demo: Demo, seed: int) -> None:
        training = Training(demo, seed, clock=time.thread_time)  # which leaves out the rendering
        for progress in training:
            weights = training.agent.weights()
            self._send(pace, Report(progress, weights))
            if pace is self._pace and progress.outcome is not Outcome.DIVERGED:
                self._latest = weights
            pace.wait(progress)

    def _experiment(self, pace: Pace, experiment: Experiment, seeds: range) -> None:
        for trial in run_experiment(experiment, seeds, pace.wait):
            self._send(pace, trial)
            pace.wait()

    def _export(self, pace: Pace, results: Run | Findings, folder: Path) -> None:
        # matplotlib takes a while to import, and most workers never need it.
        from training.demos.export import export_run
        from training.demos.export_findings import export_findings

        try:
            if isinstance(results, Run):
                export_run(results, folder)
            else:
                export_findings(results, folder)
        except Refusal as refusal:
            self._send(pace, Exported(folder, refusal))
        else:
            self._send(pace, Exported(folder, None))

    def _play(self, rollout: Rollout) -> None:
        self._restart_options = {}
        self._send_frame(rollout)
        self._rollout = rollout

    def _advance(self) -> None:
        assert self._rollout
        if self._rollout.ended:
            self._rollout.restart(**self._restart_options)
        else:
            self._rollout.advance()
        self._send_frame(self._rollout, due=self._next_frame)

    def _send_frame(self, rollout: Rollout, due: float | None = None) -> None:
        """Keeps to the beat from when this frame was due, unless it is badly late."""
        now = time.monotonic()
        gap = REST_SECONDS if rollout.ended else 1 / rollout.frames_per_second
        self._next_frame = max((due or now) + gap, now)
        if weights := self._pinned or self._latest:
            rollout.agent.load(weights)
        rollout.env.render_width = self._width
        self._send(self._pace, rollout.frame())

    def _in_background(self, work: Callable[..., None], *arguments: Any) -> None:
        def run(pace: Pace) -> None:
            with self._reporting(pace):
                work(pace, *arguments)

        threading.Thread(target=run, args=[self._pace], daemon=True).start()

    def _send(self, pace: Pace, message: object) -> None:
        self._window.reply((pace.serial, message))

    @contextmanager
    def _reporting(self, pace: Pace) -> Iterator[None]:
        """A refusal goes to the window. Any other error ends the process, with its cause last."""
        try:
            yield
        except Stopped:
            pass
        except Refusal as refusal:
            self._send(pace, refusal)
        except Exception:
            traceback.print_exc()
            os._exit(1)


def main() -> None:
    window = WorkerEnd()
    commands: SimpleQueue[tuple[str, tuple]] = SimpleQueue()

    def listen() -> None:
        try:
            for command in window.commands:
                commands.put(command)
        finally:
            os._exit(0)  # the window has gone, however it went

    threading.Thread(target=listen, daemon=True).start()
    Worker(window).serve(commands)


if __name__ == "__main__":
    main()
