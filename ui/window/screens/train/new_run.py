"""The page that starts a run: how it learns, and the choice of game, size and minutes."""

from functools import partial

import numpy as np

from game.registry import GAMES, rules_of
from training.cores import usable_cores
from training.language import tr
from ui.window import theme
from ui.window.screens.train.clock import minutes_slider
from ui.window.toolkit.canvas import Action, Canvas
from ui.window.toolkit.controls import CAPTION_WIDTH, Button, Span, captioned, choice, slider
from ui.window.toolkit.layout import FILL, Box
from ui.window.views.boards import BOARDS


class NewRun:
    def __init__(self) -> None:
        self.actors = usable_cores()
        self.choose_game("go")

    def choose_game(self, game: str) -> None:
        """The smallest board comes first, since it shows progress soonest."""
        self.game, self.sizes = game, rules_of(game).sizes
        self.size = self.sizes[0]
        self.minutes = 5.0 if len(self.sizes) > 1 else 1.0

    def draw(self, canvas: Canvas, box: Box, start: Action | None) -> None:
        upper, lower = box.rows(FILL, 208, gap=12)
        canvas.panel(upper)
        inside = upper.inset(28)
        picture, form = inside.columns(min(inside.height, inside.width - 540), FILL, gap=32)
        stones = np.zeros(rules_of(self.game).shape(self.size), np.int8)
        BOARDS[self.game](canvas, picture, stones, behind=theme.PANEL).draw()
        self._draw_form(canvas, form, start)
        _draw_method(canvas, lower)

    def _draw_form(self, canvas: Canvas, box: Box, start: Action | None) -> None:
        title, blurb, game, size, minutes, actors, _, foot = box.rows(
            32, 70, 38, 38, 38, 38, FILL, theme.BUTTON_HEIGHT, gap=12
        )
        canvas.text(tr("Start from nothing"), title, theme.DISPLAY)
        text = tr(
            "A new network knows only the rules, and learns by playing itself. The smaller the "
            "board, the sooner it shows. You can pause, and add more minutes, at any time."
        )
        canvas.paragraph(text, blurb)
        games = {it: BOARDS[it].title() for it in GAMES}
        choice(canvas, captioned(canvas, game, tr("Game")), games, self.game, self.choose_game)
        sizes = {it: f"{it}×{it}" for it in self.sizes}
        choose_size = partial(setattr, self, "size")
        choice(canvas, captioned(canvas, size, tr("Board")), sizes, self.size, choose_size)
        label_width = CAPTION_WIDTH - 8
        minutes_slider(
            canvas, minutes, self.minutes, partial(setattr, self, "minutes"), label_width
        )
        slider(
            canvas,
            actors,
            tr("Cores"),
            self.actors,
            Span(1, usable_cores(), step=1),
            lambda count: setattr(self, "actors", int(count)),
            label_width=label_width,
        )
        Button(tr("Start training"), start, accent=True).draw(canvas, foot)


def _draw_method(canvas: Canvas, box: Box) -> None:
    stages = {
        tr("It plays itself"): tr(
            "For each move a short search, guided by the network, finds something a little "
            "better than the network's first instinct."
        ),
        tr("It learns from those games"): tr(
            "The network is trained to predict what the search chose and who won. "
            "A better network makes a better search, and so round it goes."
        ),
        tr("It is rated as it goes"): tr(
            "Now and then a snapshot is kept, and plays earlier ones for a rating. "
            "You can play any snapshot, or watch two play each other."
        ),
    }
    cards = box.columns(*[FILL] * len(stages), gap=12)
    for number, (card, (title, text)) in enumerate(zip(cards, stages.items(), strict=True), 1):
        canvas.panel(card)
        top, words = card.inset(20).rows(32, FILL, gap=12)
        badge, heading = top.columns(32, FILL, gap=12)
        canvas.circle(badge.centre, 16, theme.LINE)
        canvas.text(str(number), badge, theme.STRONG, theme.ACCENT, "centre")
        canvas.text(title, heading, theme.STRONG)
        canvas.paragraph(text, words)
