"""The choices before a game: opponent, strength, colour, and in Go size, handicap and komi."""

import random
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

from ai.engine.levels import LEVELS
from game.position import Position
from game.refusal import Refusal
from game.registry import rules_of
from game.rules import FIRST, SECOND, Setup
from training.language import tr
from ui.engines import prepare
from ui.seats import PERSON, Seat
from ui.settings import EITHER_SIDE, Choices
from ui.window import theme
from ui.window.toolkit.canvas import Canvas
from ui.window.toolkit.controls import CAPTION_WIDTH, Button, captioned, choice
from ui.window.toolkit.dialogs import Dialog
from ui.window.toolkit.layout import FILL, Box
from ui.window.views import setup_form

if TYPE_CHECKING:
    from ui.window.app import App


class NewGame(Dialog):
    """Given a `position`, plays on from it."""

    def __init__(self, app: App, game: str = "go", position: Position | None = None) -> None:
        super().__init__(app)
        self.rules = position.rules if position else rules_of(game)
        self.position = position
        self.last = app.settings.new_game.get(self.rules.name, Choices(*self.rules.default))
        self.choices = replace(self.last, side=position.to_play) if position else self.last
        # The engine starts while the person is choosing; the play screen reports any failure.
        app.jobs.start(lambda _: prepare(self.rules.name), failed=lambda _: None)

    def buttons(self) -> Sequence[Button]:
        return [Button(tr("Cancel"), self.dismiss), Button(tr("Start"), self.start, accent=True)]

    def start(self) -> None:
        choices = self.choices
        other = Seat(choices.level) if choices.against_engine else PERSON
        first = (choices.side or random.choice((FIRST, SECOND))) == FIRST
        self.dismiss()
        self.app.open(
            "play",
            game=self.rules.name,
            seats=(PERSON, other) if first else (other, PERSON),
            setup=self.setup,
            position=self.position,
        )
        kept = replace(choices, side=self.last.side) if self.position else choices
        self.app.change_settings(new_game={self.rules.name: kept})

    @property
    def setup(self) -> Setup:
        """The usual one, if the settings file was edited to a board that is not offered."""
        setup = Setup(self.choices.size, self.choices.komi, self.choices.handicap)
        try:
            self.rules.check_setup(setup)
        except Refusal:
            return self.rules.default
        return setup if setup.size in self.rules.sizes else self.rules.default

    def draw(self, canvas: Canvas) -> None:
        rows = {
            self._draw_opponent: 38,
            self._draw_level: 38,
            self._draw_level_note: 14,
            self._draw_side: 38,
        }
        if self.rules.name == "go" and not self.position:
            rows[self._draw_setup] = setup_form.HEIGHT
        heights = rows.values()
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
        options = {FIRST: first, SECOND: second, EITHER_SIDE: tr("By chance")}
        self._draw_choice(canvas, box, tr("You play"), options, "side", self.choices.against_engine)

    def _draw_setup(self, canvas: Canvas, box: Box) -> None:
        setup_form.draw_setup(canvas, box, self.setup, lambda it: self._change(**it._asdict()))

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

    def _change(self, **changes: Any) -> None:
        self.choices = replace(self.choices, **changes)


class NewBoard(Dialog):
    """Only the board, for a game whose players are known."""

    def __init__(self, app: App, setup: Setup, start: Callable[[Setup], object]) -> None:
        super().__init__(app)
        self.setup, self._start = setup, start

    def buttons(self) -> Sequence[Button]:
        start = partial(self.dismiss, partial(self._start, self.setup))
        return [Button(tr("Cancel"), self.dismiss), Button(tr("Start"), start, accent=True)]

    def draw(self, canvas: Canvas) -> None:
        body = self.frame(canvas, tr("New game"), 560, setup_form.HEIGHT)
        setup_form.draw_setup(canvas, body, self.setup, partial(setattr, self, "setup"))
