"""The choices before a game: opponent, strength, colour, and in Go size, handicap and komi."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, ClassVar

from ai.engine.levels import LEVELS
from game.go.moves import most_handicap
from game.position import Position
from game.registry import rules_of
from game.rules import FIRST, SECOND, Setup
from training.language import tr
from ui.engines import prepare
from ui.live_game import usual_setup
from ui.seats import DEFAULT_LEVEL, PERSON, Seat
from ui.window import theme
from ui.window.toolkit.canvas import Canvas
from ui.window.toolkit.controls import CAPTION_WIDTH, Button, Span, captioned, choice, slider
from ui.window.toolkit.dialogs import Dialog
from ui.window.toolkit.layout import FILL, Box

if TYPE_CHECKING:
    from ui.window.app import App

EITHER = 0


@dataclass(frozen=True)
class Choices:
    setup: Setup
    against_engine: bool = True
    level: int = DEFAULT_LEVEL
    side: int = FIRST


class NewGame(Dialog):
    """Given a `position`, plays on from it; given an `opponent`, asks nothing about who plays."""

    last: ClassVar[dict[str, Choices]] = {}

    def __init__(
        self,
        app: "App",
        game: str = "go",
        position: Position | None = None,
        opponent: Seat | None = None,
    ) -> None:
        super().__init__(app)
        self.rules = position.rules if position else rules_of(game)
        self.position, self.opponent = position, opponent
        self.choices = self.last.get(self.rules.name, Choices(self.rules.default))
        if position:
            self.choices = replace(self.choices, side=position.to_play)
        # The engine starts while the person is choosing; the play screen reports any failure.
        app.jobs.start(lambda _: prepare(self.rules.name), failed=lambda _: None)

    def buttons(self) -> Sequence[Button]:
        return [Button(tr("Cancel"), self.dismiss), Button(tr("Start"), self.start, accent=True)]

    def start(self) -> None:
        choices = self.last[self.rules.name] = self.choices
        other = self.opponent or (Seat(choices.level) if choices.against_engine else PERSON)
        first = (choices.side or random.choice((FIRST, SECOND))) == FIRST
        self.dismiss()
        self.app.open(
            "play",
            game=self.rules.name,
            seats=(PERSON, other) if first else (other, PERSON),
            setup=choices.setup,
            position=self.position,
        )

    def draw(self, canvas: Canvas) -> None:
        rows = [self._draw_side]
        if not self.opponent:
            rows = [self._draw_opponent, self._draw_level, self._draw_level_note, *rows]
        if self.rules.name == "go" and not self.position:
            rows += [self._draw_size, self._draw_handicap, self._draw_komi]
        heights = [14 if row == self._draw_level_note else 38 for row in rows]
        title = tr("Play on from here") if self.position else tr("New game")
        body = self.frame(canvas, title, 560, sum(heights) + 12 * len(rows))
        for draw_row, box in zip(rows, body.rows(*heights, gap=12), strict=True):
            draw_row(canvas, box)

    def _draw_opponent(self, canvas: Canvas, box: Box) -> None:
        options = {True: "Kosumi", False: tr("Another person")}
        self._draw_choice(canvas, box, tr("Opponent"), options, "against_engine")

    def _draw_level(self, canvas: Canvas, box: Box) -> None:
        options = {level: str(level) for level in LEVELS}
        self._draw_choice(canvas, box, tr("Level"), options, "level", self.choices.against_engine)

    def _draw_level_note(self, canvas: Canvas, box: Box) -> None:
        _, box = box._replace(y=box.y - 4).columns(CAPTION_WIDTH, FILL, gap=0)
        canvas.text(tr("first-day beginner"), box, theme.SMALL, theme.DIM)
        canvas.text(tr("full strength"), box, theme.SMALL, theme.DIM, "right")

    def _draw_side(self, canvas: Canvas, box: Box) -> None:
        first, second = map(tr, self.rules.sides)
        options = {FIRST: first, SECOND: second, EITHER: tr("By chance")}
        enabled = self.choices.against_engine or self.opponent is not None
        self._draw_choice(canvas, box, tr("You play"), options, "side", enabled)

    def _draw_size(self, canvas: Canvas, box: Box) -> None:
        options = {size: f"{size}×{size}" for size in self.rules.sizes}
        box, setup = captioned(canvas, box, tr("Board")), self.choices.setup
        choice(canvas, box, options, setup.size, lambda size: self._set_up(size, setup.handicap))

    def _draw_handicap(self, canvas: Canvas, box: Box) -> None:
        box, setup = captioned(canvas, box, tr("Handicap")), self.choices.setup
        options = {0: tr("None")} | {it: str(it) for it in range(2, most_handicap(setup.size) + 1)}
        choice(
            canvas, box, options, setup.handicap, lambda stones: self._set_up(setup.size, stones)
        )

    def _draw_komi(self, canvas: Canvas, box: Box) -> None:
        setup = self.choices.setup
        slider(
            canvas,
            box,
            tr("Komi"),
            setup.komi,
            Span(-10, 25, step=0.5),
            lambda komi: self._change(setup=setup._replace(komi=komi)),
            label_width=CAPTION_WIDTH - 8,
        )

    def _draw_choice(
        self,
        canvas: Canvas,
        box: Box,
        caption: str,
        options: dict[Any, str],
        field: str,
        enabled: bool = True,
    ) -> None:
        choose = (lambda value: self._change(**{field: value})) if enabled else None
        choice(
            canvas, captioned(canvas, box, caption), options, getattr(self.choices, field), choose
        )

    def _set_up(self, size: int, handicap: int) -> None:
        self._change(setup=usual_setup(size, min(handicap, most_handicap(size))))

    def _change(self, **changes: Any) -> None:
        self.choices = replace(self.choices, **changes)
