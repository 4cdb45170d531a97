"""Who takes each seat: the person, a snapshot, Kosumi or a GTP engine."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ai.engine.levels import LEVELS, TOP_LEVEL
from game.registry import rules_of
from training.arena.gtp_player import GtpPlayer
from training.arena.installed import installed_engines
from training.language import tr
from ui.live_game import usual_setup
from ui.seats import DEFAULT_LEVEL, PERSON, Seat
from ui.window import theme
from ui.window.screens.train.clock import clock
from ui.window.screens.train.dashboard import snapshot_name
from ui.window.toolkit.canvas import Canvas
from ui.window.toolkit.controls import Button, Span, button_row, captioned, choice, slider
from ui.window.toolkit.dialogs import Dialog, Prompt
from ui.window.toolkit.jobs import Job
from ui.window.toolkit.layout import FILL, Box
from ui.window.views.setup_form import draw_size

if TYPE_CHECKING:
    from ui.window.app import App

INSTINCT, SHORT_SEARCH = 6, 8  # levels


class Kind(Enum):
    PERSON = auto()
    SNAPSHOT = auto()
    KOSUMI = auto()
    GTP = auto()


@dataclass(frozen=True)
class Sitter:
    """Only the detail that belongs to its kind counts."""

    kind: Kind
    snapshot: int = 0
    level: int = DEFAULT_LEVEL
    command: str = ""


class Seating(Dialog):
    """The GTP engines that it starts are left on `engines`, to be closed after the game."""

    def __init__(
        self,
        app: App,
        game: str,
        size: int,
        snapshots: Mapping[int, Path],
        sitters: Sequence[Sitter],
        engines: ExitStack,
    ) -> None:
        super().__init__(app)
        self.rules, self.size, self.snapshots = rules_of(game), size, snapshots
        self.installed = installed_engines()
        command = app.settings.gtp_command or next(iter(self.installed.values()), "")
        self.sitters = [replace(it, command=command) for it in sitters]
        self.thinking = SHORT_SEARCH
        self._engines = engines

    def buttons(self) -> Sequence[Button]:
        ready = all(it.command for it in self.sitters if it.kind is Kind.GTP) and not self.busy
        start = partial(self.run, self._take_seats, self._begin) if ready else None
        label = tr("Starting…") if self.busy else tr("Start")
        return [Button(tr("Cancel"), self.dismiss), Button(label, start, accent=True)]

    def _take_seats(self, job: Job) -> tuple[Seat, ...]:
        with ExitStack() as started:
            seats = tuple(self._seat(it, started, job) for it in self.sitters)
            if not job.stopped():
                self._engines.push(started.pop_all())
        return seats

    def _seat(self, sitter: Sitter, started: ExitStack, job: Job) -> Seat:
        if sitter.kind is Kind.SNAPSHOT:
            model = str(self.snapshots[sitter.snapshot])
            return Seat(self.thinking, model, snapshot_name(sitter.snapshot))
        if sitter.kind is Kind.GTP:
            player = started.enter_context(closing(GtpPlayer(sitter.command, stop=job.stopped)))
            return Seat(name=player.name, player=player)
        return PERSON if sitter.kind is Kind.PERSON else Seat(sitter.level)

    def _begin(self, seats: tuple[Seat, ...]) -> None:
        self.dismiss()
        screen = "play" if PERSON in seats else "watch"
        setup = usual_setup(self.size) if self.rules.name == "go" else self.rules.default
        self.app.open(screen, game=self.rules.name, seats=seats, setup=setup)

    def change(self, index: int, **changes: Any) -> None:
        self.sitters[index] = replace(self.sitters[index], **changes)

    def draw(self, canvas: Canvas) -> None:
        body = self.frame(canvas, tr("Who plays?"), 600, 318)
        first, swap, second, _, last = body.rows(84, 32, 84, FILL, 38, gap=16)
        for index, box in enumerate((first, second)):
            self._draw_sitter(canvas, box, index)
        Button(tr("Swap sides"), self.sitters.reverse).draw(canvas, swap.columns(FILL, 128)[1])
        if self.snapshots:
            levels = {
                INSTINCT: tr("Instinct"),
                SHORT_SEARCH: tr("Short search"),
                TOP_LEVEL: tr("Full search"),
            }
            box = captioned(canvas, last, tr("Snapshots use"))
            choice(canvas, box, levels, self.thinking, partial(setattr, self, "thinking"))
        else:
            draw_size(canvas, last, self.size, partial(setattr, self, "size"))

    def _draw_sitter(self, canvas: Canvas, box: Box, index: int) -> None:
        sitter, change = self.sitters[index], partial(self.change, index)
        upper, lower = box.rows(38, 38)
        kinds = {
            Kind.PERSON: tr("You"),
            Kind.SNAPSHOT: tr("A snapshot"),
            Kind.KOSUMI: "Kosumi",
            Kind.GTP: tr("A GTP engine"),
        }
        if not self.snapshots:
            del kinds[Kind.SNAPSHOT]
        if self.rules.name != "go":
            del kinds[Kind.GTP]
        upper = captioned(canvas, upper, tr(self.rules.sides[index]))
        choice(canvas, upper, kinds, sitter.kind, lambda kind: change(kind=kind))
        detail = lower._replace(x=upper.x, width=upper.width)
        if sitter.kind is Kind.SNAPSHOT:
            every = list(self.snapshots)
            slider(
                canvas,
                detail,
                tr("Trained for"),
                every.index(sitter.snapshot),
                Span(0, len(every) - 1, step=1),
                lambda it: change(snapshot=every[int(it)]),
                clock(sitter.snapshot),
                label_width=96,
                value_width=64,
            )
        elif sitter.kind is Kind.KOSUMI:
            span = Span(min(LEVELS), TOP_LEVEL, step=1)
            slider(
                canvas,
                detail,
                tr("Level"),
                sitter.level,
                span,
                lambda it: change(level=int(it)),
                label_width=96,
                value_width=64,
            )
        elif sitter.kind is Kind.GTP:
            self._draw_engines(canvas, detail, sitter.command, lambda it: change(command=it))

    def _draw_engines(
        self, canvas: Canvas, box: Box, command: str, choose: Callable[[str], object]
    ) -> None:
        def accept(typed: str) -> None:
            choose(typed)
            self.app.change_settings(gtp_command=typed)

        prompt = Prompt(self.app, tr("The command that starts it"), tr("Use"), accept, command)
        buttons = [
            *(
                Button(name, partial(choose, it), it == command)
                for name, it in self.installed.items()
            ),
            Button(tr("Command…"), partial(self.app.push, prompt)),
        ]
        offered, words = box.columns(108 * len(buttons), FILL, gap=12)
        button_row(canvas, offered, *buttons)
        text = command or tr("Give the command that starts it.")
        canvas.text(text, words, theme.SMALL, theme.DIM, elide=True)
