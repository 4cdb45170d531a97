"""The training loop: actors play, the learner learns, and the run's folder keeps both."""

import copy
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import asdict
from pathlib import Path

import numpy as np
import torch

from ai.engine.model import Model, Shape, load_model
from game.refusal import Refusal
from game.registry import rules_of
from game.rules import Setup
from training.arena.ratings import elo_ratings
from training.cores import usable_cores
from training.selfplay import recipe
from training.selfplay.actor import Harvest, Order
from training.selfplay.cluster import RayCrew
from training.selfplay.crew import Crew, LocalCrew
from training.selfplay.feed import Feed
from training.selfplay.figure import draw_run
from training.selfplay.folder import TOTALS, RunFolder
from training.selfplay.human_games import read_human_games
from training.selfplay.learner import Learner, network_of
from training.selfplay.plan import Plan, Status, Tally
from training.selfplay.pretraining import move_prediction, pretrain, split_games
from training.selfplay.rating import rate_latest_snapshot
from training.selfplay.replay import Replay
from training.selfplay.samples import examples, random_samples
from training.selfplay.server import Server

SAVE_SECONDS = 30
STATUS_SECONDS = 0.5
SNAPSHOT_GROWTH = 1.35  # each snapshot comes this much later than the last
PRETRAINING_SHARE = 0.5  # of the minutes, at most
LATEST_GROWTH = 0.6  # of the minutes
FIRST_SAMPLES = 1000
SERVED_STEPS = 250  # how long the GPU evaluates with one set of weights
MOST_STEPS_OWED = 400  # a learner that falls further behind lets the positions go


def train(plan: Plan, stop: Callable[[], bool] = lambda: False) -> Iterator[Status]:
    """Train until the plan's minutes are up or `stop` says so. The last status follows the save."""
    folder = RunFolder(plan.folder)
    origin = load_model(plan.game, plan.from_model) if plan.from_model else None
    plan.check(rules_of(plan.game).sizes)
    with folder.claimed(plan.game):
        yield from Trainer(plan, folder, origin).run(stop)


def _inherited_tally(origin: Model, sizes: list[int]) -> Tally:
    parent = dict(origin.training)
    return Tally(sizes, earlier=[*parent.pop("earlier"), parent])


class Trainer:
    def __init__(self, plan: Plan, folder: RunFolder, origin: Model | None) -> None:
        self.plan, self.folder, self.rules = plan, folder, rules_of(plan.game)
        self._began = time.monotonic()
        self.random = np.random.default_rng(plan.seed)
        torch.manual_seed(self.random.integers(1 << 32))
        torch.set_num_threads(min(max(1, usable_cores() // 2), 8))
        self.tally = Tally(list(self.rules.sizes))
        self._resumed_model = folder.latest_model()
        if self._resumed_model:
            origin = load_model(plan.game, self._resumed_model)
            self.tally = Tally(**origin.training)
        elif origin:
            self.tally = _inherited_tally(origin, origin.training["sizes"])
        self.tally.sizes = sorted(set(plan.sizes)) or self.tally.sizes
        if origin:
            network = network_of(self.rules, origin.shape, origin.weights)
        else:
            network = network_of(self.rules, self._wanted_shape())
        if plan.shape and not plan.shape.holds(network.shape):
            raise Refusal(
                "a {old} network cannot shrink to {new}", old=network.shape, new=plan.shape
            )
        self.learner = Learner(self.rules, network)
        self.scale = recipe.ON_GPU if self.learner.device.type == "cuda" else recipe.ON_CPU
        self.server: Server | None = None
        self.replay = Replay(self.rules)
        self.feed = Feed(self.rules, self.replay, self.scale, self.random)
        for samples in folder.positions(self.rules):
            self.replay.push(samples)
        self.unsaved: list[np.ndarray] = []
        self.losses: dict[str, float] = {}
        self.rating = self._latest_rating()
        self.latest_game: tuple[Setup, list[int]] | None = None
        self.steps_owed = self.time_used = 0.0
        self._trouble = ""
        self._seconds_before = self.tally.seconds
        self._time_before = self.tally.overall("seconds") / (60 * plan.minutes)

    def run(self, stop: Callable[[], bool]) -> Iterator[Status]:
        with closing(self._crew()) as crew:
            self._publish()
            if not self._resumed_model:
                if self.plan.from_sgf:
                    yield from self._learn_from_people(self.plan.from_sgf, crew, stop)
                self._snapshot()
            elif self.plan.from_model or self.plan.from_sgf:
                yield self._status(
                    crew, "This run has begun already, and goes on from its own model."
                )
            self._save()
            yield from self._loop(crew, stop)
        self._save()
        self._snapshot()
        with self._side_file():
            draw_run(self.folder)
        yield self._status(crew)

    def _loop(self, crew: Crew, stop: Callable[[], bool]) -> Iterator[Status]:
        tally = self.tally
        saved = published = reported = tally.seconds
        snapshot = max(self.folder.snapshots(), default=0)
        while self.time_used < 1 and not stop():
            cpu_before = time.process_time()
            can_learn = self.steps_owed >= 1 and len(self.replay) >= FIRST_SAMPLES
            for harvest in crew.harvest(self._order, timeout=0 if can_learn else 0.1):
                self._take(harvest)
            if can_learn:
                self._learn()
            self._read_clock()
            due = max(snapshot * SNAPSHOT_GROWTH, snapshot + 10)
            is_due = tally.seconds >= due and bool(self.losses)
            if tally.seconds - saved >= SAVE_SECONDS or is_due:
                saved = published = tally.seconds
                self._save()
            elif tally.seconds - published >= recipe.publishing_interval(tally.overall("seconds")):
                published = tally.seconds
                self._publish()
            if is_due:
                snapshot = int(tally.seconds)
                self._snapshot()
            tally.cpu_seconds += time.process_time() - cpu_before
            if tally.seconds - reported >= STATUS_SECONDS:
                reported = tally.seconds
                yield self._status(crew)

    def _learn_from_people(
        self, records: Path, crew: Crew, stop: Callable[[], bool]
    ) -> Iterator[Status]:
        found = read_human_games(records, self.rules, self.tally.sizes)
        for line in found.skipped:
            yield self._status(crew, f"Skipped: {line}")
        if not found.games:
            message = "{path} has no game to learn from ({skipped} skipped)"
            raise Refusal(message, path=records, skipped=len(found.skipped))
        learned, held_out = split_games(found.games)
        self.tally.human_games = len(learned)
        seconds = 60 * self.plan.minutes * PRETRAINING_SHARE
        for step, losses in enumerate(pretrain(self.learner, learned, seconds, self.random)):
            self._note_losses(losses)
            self._read_clock()
            if stop():
                break
            if step % 10 == 0:
                yield self._status(crew)
        self._publish()
        note = f"Read {len(found.games)} games and skipped {len(found.skipped)}."
        if held_out:
            share = move_prediction(self.learner, held_out, self.random)
            note += f" It predicts {share:.1%} of the moves in {len(held_out)} held-out games."
        yield self._status(crew, note)

    def _read_clock(self) -> None:
        elapsed = time.monotonic() - self._began
        self.tally.seconds = self._seconds_before + elapsed
        self.time_used = min(1, elapsed / (60 * self.plan.minutes))

    def _crew(self) -> Crew:
        arguments = self.plan.game, tuple(self.tally.sizes), int(self.random.integers(1 << 32))
        if self.plan.ray:
            return RayCrew(*arguments, self.plan.actors, self.plan.ray)
        if self.scale is recipe.ON_GPU:
            batches = [
                (games, *self.rules.shape(size), self.rules.planes)
                for size, games in self.scale.games_at_once(self.tally.sizes).items()
            ]
            self.server = Server(self.learner.average, batches)
        return LocalCrew(*arguments, self.plan.actors or usable_cores(), self.server)

    def _wanted_shape(self) -> Shape:
        return self.plan.shape or recipe.stage_at(self.rules, self.tally.overall("positions")).shape

    def _order(self) -> Order:
        stage = recipe.stage_at(self.rules, self.tally.overall("positions"))
        seconds = recipe.order_seconds(self.tally.overall("seconds"), self.scale)
        return Order(self.model.graph, self.plan.simulations or stage.simulations, seconds)

    def _take(self, harvest: Harvest) -> None:
        self.replay.push(harvest.samples)
        self.unsaved.append(harvest.samples)
        self.latest_game = harvest.latest_game or self.latest_game
        self.tally.games += harvest.games
        self.tally.positions += len(harvest.samples)
        self.tally.evaluations += harvest.evaluations
        self.tally.cpu_seconds += harvest.cpu_seconds
        earned = len(harvest.samples) * recipe.REUSE / self.scale.batch
        self.steps_owed = min(self.steps_owed + earned, MOST_STEPS_OWED)

    def _learn(self) -> None:
        experience = self.tally.overall("positions")
        window = recipe.window_at(experience)
        # An experienced network would forget much in learning from a few fresh games.
        window_filled = min(1, len(self.replay) / window)
        rate = recipe.learning_rate_scale(experience, self.time_used, self._time_before)
        rate *= window_filled * (self.scale.batch / recipe.BATCH) ** 0.5
        losses = self.learner.step(self.feed.next(window), rate, self.tally.overall("steps"))
        if not np.isfinite(losses).all():
            raise Refusal("training diverged; the run's last save is whole, and can be resumed")
        self.tally.steps += 1
        self.steps_owed -= 1
        self._note_losses(losses._asdict())
        if self.server and self.tally.steps % SERVED_STEPS == 0:
            self.server.adopt(self.learner.average)

    def _note_losses(self, losses: dict[str, float]) -> None:
        for name, loss in losses.items():
            self.losses[name] = 0.98 * self.losses.setdefault(name, loss) + 0.02 * loss

    def _publish(self) -> None:
        shape, current = self._wanted_shape(), self.learner.network.shape
        # A grown network is slower at once, and stronger only after a while.
        if shape != current and shape.holds(current) and self.time_used < LATEST_GROWTH:
            self.learner.grow(shape)
        if self.server:
            self.server.adopt(self.learner.average)
        planes = []
        for size in self.tally.sizes:
            count = 128 if size == max(self.tally.sizes) else 24
            samples = self.replay.of_size(size, count, self.random)
            if not len(samples):
                samples = random_samples(self.rules, size, count, self.random)
            planes.append(examples(self.rules, samples, self.random).planes)
        self.model = self.learner.model(planes, asdict(self.tally))

    def _save(self) -> None:
        self._publish()
        tally = self.tally
        if self.unsaved:
            window = recipe.window_at(tally.overall("positions"))
            self.folder.save_positions(np.concatenate(self.unsaved), tally.positions, window)
            self.unsaved.clear()
        self.folder.save_model(self.model)
        if self.losses:
            row = {name: getattr(tally, name) for name in TOTALS}
            row |= {f"{name}_loss": loss for name, loss in self.losses.items()}
            with self._side_file():
                self.folder.add_metrics({name: round(value, 4) for name, value in row.items()})

    def _snapshot(self) -> None:
        if int(self.tally.seconds) not in self.folder.snapshots():
            self.folder.save_snapshot(int(self.tally.seconds), self.model)
            with self._side_file():
                rate_latest_snapshot(self.folder, self.rules, max(self.tally.sizes), self.random)
                self.rating = self._latest_rating()

    @contextmanager
    def _side_file(self) -> Iterator[None]:
        """Metrics held open by a spreadsheet, say, are worth a word and not the run."""
        try:
            yield
        except Refusal as refusal:
            self._trouble = f"Training goes on, but {refusal}"

    def _latest_rating(self) -> float | None:
        ratings = elo_ratings(self.folder.duels())
        return ratings[max(ratings)] if ratings else None

    def _status(self, crew: Crew, note: str = "") -> Status:
        trouble, self._trouble = self._trouble, ""
        return Status(
            tally=copy.copy(self.tally),
            time_used=self.time_used,
            shape=self.model.shape,
            losses=dict(self.losses),
            rating=self.rating,
            actors=len(crew),
            actors_lost=crew.lost,
            latest_game=self.latest_game,
            note=note or trouble,
        )
