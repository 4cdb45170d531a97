"""The games that a person has finished, newest first, and the ways to open any other."""

import re
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from game import sgf
from game.go.rules import RULES as GO
from game.position import Position
from game.record import GameRecord
from game.refusal import Refusal
from game.registry import GAMES
from training.language import tr
from ui.live_game import usual_setup
from ui.review import words
from ui.review.study import Study
from ui.saved_games import library
from ui.window import theme
from ui.window.screens.opening import Opener
from ui.window.screens.review.screen import Review
from ui.window.toolkit.canvas import Canvas
from ui.window.toolkit.controls import Button, highlighted
from ui.window.toolkit.dialogs import Message, sentence
from ui.window.toolkit.jobs import Job
from ui.window.toolkit.layout import FILL, Box
from ui.window.toolkit.lists import Scroller
from ui.window.views.boards import draw_position
from ui.window.views.titles import game_title

if TYPE_CHECKING:
    from ui.window.app import App

COLUMNS, ROW_HEIGHT = 3, 145
MOST_SUMMARIES = 200  # kept in memory; the others are read again when scrolled to


class Summary(NamedTuple):
    record: GameRecord
    end: Position


class Library(Opener):
    """Reads only the games in view, so it opens as quickly with thousands as with one."""

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.paths: list[Path] | None = None
        self._summaries: dict[Path, Summary | Refusal] = {}
        self._scroller = Scroller()
        self._reading: Job | None = None

    def shown(self) -> None:
        self.run(lambda _: _finished_games(), self._list)

    def review(self, path: Path) -> None:
        """Without its path, so that saving offers a copy and leaves the library as it is."""
        self.app.push(Review(self.app, lambda: Study(sgf.read_file(path))))

    def ask_for_empty_board(self) -> None:
        def start(size: int) -> None:
            record = partial(GameRecord.start, GO, usual_setup(size))
            self.app.push(Review(self.app, lambda: Study([record()]), setting_up=True))

        sizes = (Button(f"{size}×{size}", partial(start, size)) for size in GO.sizes)
        self.app.push(Message(self.app, tr("Set up a position"), tr("On which board?"), *sizes))

    def draw(self, canvas: Canvas) -> None:
        body = self.header(canvas, tr("Review a game"))
        body = body.centred(min(body.width, 1400), body.height)
        top, heading, listing = body.rows(74, 30, FILL, gap=12)
        self._draw_ways_in(canvas, top)
        canvas.text(tr("Your finished games"), heading, theme.HEADING)
        if self.paths:
            self._draw_games(canvas, listing, self.paths)
        elif self.paths is not None:
            canvas.panel(listing)
            text = tr("None yet. Each game that you play to its end is kept here.")
            canvas.text(text, listing, theme.BODY, theme.DIM, "centre")

    def _draw_ways_in(self, canvas: Canvas, box: Box) -> None:
        canvas.panel(box)
        hint, *places = box.inset(20, 16).columns(FILL, 170, 130, 170)
        canvas.text(tr("Drop an SGF file anywhere on this window."), hint, theme.BODY, theme.DIM)
        buttons = [
            Button(tr("Set up a position"), self.ask_for_empty_board),
            Button(tr("Paste"), self.paste),
            Button(tr("Open a file…"), self.browse, accent=True),
        ]
        for button, place in zip(buttons, places, strict=True):
            button.draw(canvas, place)

    def _draw_games(self, canvas: Canvas, box: Box, paths: list[Path]) -> None:
        in_view = []
        for row, line in self._scroller.visible(canvas, box, -(-len(paths) // COLUMNS), ROW_HEIGHT):
            cards = line._replace(height=ROW_HEIGHT - 12).columns(*[FILL] * COLUMNS, gap=12)
            for path, card in zip(paths[row * COLUMNS :], cards, strict=False):
                in_view.append(path)
                self._draw_card(canvas, card, path)
        unread = [path for path in in_view if path not in self._summaries]
        if unread and not (self._reading and self._reading.active):
            self._reading = self.run(lambda _: {it: _summary(it) for it in unread}, self._remember)

    def _draw_card(self, canvas: Canvas, box: Box, path: Path) -> None:
        colour = highlighted(theme.PANEL) if canvas.hovers(box) else theme.PANEL
        canvas.panel(box, colour)
        canvas.clickable(box, path.name, partial(self.review, path))
        picture, text = box.inset(12).columns(box.height - 24, FILL, gap=16)
        name, result, about, date = text.rows(*[FILL] * 4, gap=0)
        summary = self._summaries.get(path)
        if isinstance(summary, Summary):
            draw_position(canvas, picture, summary.end, behind=colour)
            length = tr("{count} moves", count=summary.end.move_number)
            canvas.text(words.pairing(summary.record), name, theme.STRONG, elide=True)
            canvas.text(words.result(summary.record), result, theme.LABEL, theme.ACCENT, elide=True)
            canvas.text(f"{game_title(summary.end)} · {length}", about, theme.SMALL, theme.DIM)
            canvas.text(_when(path), date, theme.SMALL, theme.DIM, elide=True)
        elif summary:
            canvas.paragraph(sentence(summary), box.inset(16), theme.SMALL, elide=True)

    def _list(self, paths: list[Path]) -> None:
        self.paths, self._summaries = paths, {}

    def _remember(self, summaries: dict[Path, Summary | Refusal]) -> None:
        self._summaries = dict([*self._summaries.items(), *summaries.items()][-MOST_SUMMARIES:])


def _finished_games() -> list[Path]:
    """Their names start with the time."""
    return sorted((it for game in GAMES for it in library(game)), key=lambda it: it.name)[::-1]


def _summary(path: Path) -> Summary | Refusal:
    try:
        record = next(it for it in sgf.read_file(path) if isinstance(it, GameRecord))
    except Refusal as refusal:
        return refusal
    end = record.end.position
    _ = end.stones, end.is_over  # compiled here, not while drawing
    return Summary(record, end)


def _when(path: Path) -> str:
    return re.sub(r"^(\d{4}-\d\d-\d\d)_(\d\d)(\d\d).*", r"\1 \2:\3", path.stem)
