"""A training run's folder. Every file is replaced whole, so a kill at any moment loses little.

run.json            the format's version and the game
model.safetensors   the latest model; training resumes from it
positions/          the samples still in the learner's window
snapshots/          earlier models, named by the seconds of training
duels.json          the snapshots' results against each other
metrics.csv         losses and rates over time
progress.png        the same, drawn
"""

import csv
import io
import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from filelock import FileLock, Timeout

from ai.engine.model import RUN_MODEL, Model, load_model
from game.refusal import Refusal
from game.rules import Rules
from training.arena.ratings import Duel
from training.files import write_atomically, writing
from training.selfplay.samples import checked

FORMAT_VERSION = 1
MOST_METRIC_ROWS = 2000
TOTALS = "seconds", "games", "positions", "evaluations", "steps"
METRICS = [*TOTALS, *(f"{it}_loss" for it in ("policy", "win", "lead", "ownership", "reply"))]


class RunFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.model_path = path / RUN_MODEL
        self.figure_path = path / "progress.png"

    def game(self) -> str | None:
        """None if no run has started here."""
        if not (self.path / "run.json").exists():
            return None
        with self._reading("run.json") as path:
            about = json.loads(path.read_bytes())
            if about["version"] > FORMAT_VERSION:
                raise Refusal("the run in {path} needs a newer Kosumi", path=self.path)
            return about["game"]

    @contextmanager
    def claimed(self, game: str) -> Iterator[None]:
        """Start or reopen a run, and keep other trainers out."""
        lock = FileLock(self.path / ".lock", timeout=0)
        with writing(self.path):
            self.path.mkdir(parents=True, exist_ok=True)
            try:
                lock.acquire()
            except Timeout:
                raise Refusal("another trainer is using {path}", path=self.path) from None
        try:
            self._start_or_check(game)
            yield
        finally:
            lock.release()

    def _start_or_check(self, game: str) -> None:
        its_game = self.game()
        if its_game is None:
            if self.snapshots():  # a run that has lost its run.json, if it is this game's
                load_model(game, self.latest_model())
            elif any(not it.name.startswith(".") for it in self.path.iterdir()):
                raise Refusal("{path} holds other files: choose an empty folder", path=self.path)
            about = {"version": FORMAT_VERSION, "game": game}
            write_atomically(self.path / "run.json", json.dumps(about))
        elif its_game != game:
            message = "{path} holds a run of {its_game}, not {game}"
            raise Refusal(message, path=self.path, its_game=its_game, game=game)
        for leftover in self.path.rglob(".*.partial"):
            leftover.unlink()

    @contextmanager
    def _reading(self, name: str) -> Iterator[Path]:
        try:
            yield self.path / name
        except (OSError, ValueError, KeyError, TypeError, EOFError, csv.Error) as error:
            message = "{path} is damaged or unreadable ({cause}): move it away to go on without it"
            raise Refusal(message, path=self.path / name, cause=str(error)) from error

    def latest_model(self) -> Path | None:
        """If the model has been moved away, the last snapshot stands in for it."""
        return (
            self.model_path
            if self.model_path.exists()
            else max(self.snapshots().values(), default=None)
        )

    def save_model(self, model: Model) -> None:
        write_atomically(self.model_path, model.to_bytes())

    def snapshots(self) -> dict[int, Path]:
        """By the seconds of training, in order."""
        paths = (self.path / "snapshots").glob("*.safetensors")
        return dict(sorted((int(path.stem), path) for path in paths if path.stem.isdecimal()))

    def save_snapshot(self, seconds: int, model: Model) -> None:
        write_atomically(self.path / "snapshots" / f"{seconds:06}.safetensors", model.to_bytes())

    def _position_files(self) -> list[Path]:
        return sorted(it for it in (self.path / "positions").glob("*.npy") if it.stem.isdecimal())

    def positions(self, rules: Rules) -> Iterator[np.ndarray]:
        for file in self._position_files():
            with self._reading(f"positions/{file.name}") as path:
                yield checked(rules, np.load(path, allow_pickle=False))

    def save_positions(self, samples: np.ndarray, played: int, window: int) -> None:
        """Add the samples up to number `played`, and delete those that have left the window."""
        content = io.BytesIO()
        np.save(content, samples, allow_pickle=False)
        write_atomically(self.path / "positions" / f"{played:012}.npy", content.getvalue())
        for file in self._position_files():
            if int(file.stem) <= played - window:
                file.unlink()

    def duels(self) -> list[Duel]:
        with self._reading("duels.json") as path:
            return [Duel(**it) for it in json.loads(path.read_bytes())] if path.exists() else []

    def save_duels(self, duels: list[Duel]) -> None:
        write_atomically(self.path / "duels.json", json.dumps([it._asdict() for it in duels]))

    def metrics(self) -> list[dict[str, float]]:
        with self._reading("metrics.csv"):
            return [{name: float(row[name]) for name in METRICS} for row in self._metric_rows()]

    def _metric_rows(self) -> list[dict[str, str]]:
        """With any columns that someone has added."""
        path = self.path / "metrics.csv"
        lines = path.read_text("utf-8-sig").splitlines() if path.exists() else []
        header, *rows = [row for row in csv.reader(lines) if "".join(row).strip()] or [METRICS]
        names = [it.strip().lower() if it.strip().lower() in METRICS else it for it in header]
        if missing := [it for it in METRICS if it not in names]:
            raise ValueError(f"its first row has no column {missing[0]}")
        if len(set(names)) < len(names):
            raise ValueError("two of its columns have one name")
        return [dict(zip(names, row, strict=True)) for row in rows]

    def add_metrics(self, row: dict[str, float]) -> None:
        self.metrics()  # a damaged file is left as it is
        rows = self._metric_rows()
        text = io.StringIO()
        writer = csv.DictWriter(text, list(rows[0]) if rows else METRICS)
        writer.writeheader()
        writer.writerows([*(rows[::2] if len(rows) >= MOST_METRIC_ROWS else rows), row])
        write_atomically(self.path / "metrics.csv", text.getvalue())
