"""The first screen: a card for each game, and one for each of the other things to do."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from game.refusal import Refusal
from training.language import current_language, tr
from ui.diagrams import stones_of
from ui.saved_games import SavedGame, latest_saved
from ui.window import theme
from ui.window.screens.opening import Opener
from ui.window.toolkit.canvas import Canvas
from ui.window.toolkit.controls import Button
from ui.window.toolkit.dialogs import Message, sentence
from ui.window.toolkit.layout import FILL, Box
from ui.window.views import card_art
from ui.window.views.boards import BOARDS

if TYPE_CHECKING:
    from ui.window.app import App


class Card(NamedTuple):
    screen: str
    title: str
    blurb: str
    art: Callable[[Canvas, Box], None]


def cards() -> list[Card]:
    return [
        Card(
            "demos",
            tr("Algorithm demos"),
            tr("DQN, policy gradients, tree search"),
            card_art.cart_and_pole,
        ),
        Card(
            "train",
            tr("Train your own"),
            tr("From random moves, by self-play"),
            card_art.learning_curve,
        ),
        Card("review", tr("Review a game"), tr("Open or drop an SGF file"), card_art.game_graph),
    ]


class Home(Opener):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.saved: dict[str, SavedGame | None] = {}

    def shown(self) -> None:
        self.saved = {game: latest_saved(game, self._report_damage) for game in BOARDS}

    def draw(self, canvas: Canvas) -> None:
        page = canvas.box.centred(min(canvas.box.width - 128, 1320), 702)
        top, games, others = page.rows(84, 300, 270, gap=24)
        self._draw_masthead(canvas, top)
        for game, box in zip(BOARDS, games.columns(*[FILL] * len(BOARDS), gap=24), strict=True):
            self._draw_game(canvas, box, game)
        offered = cards()
        for card, box in zip(offered, others.columns(*[FILL] * len(offered), gap=24), strict=True):
            self._draw_card(canvas, box, card)

    def _draw_masthead(self, canvas: Canvas, box: Box) -> None:
        first, second = box.rows(48, 26, gap=4)
        name, rules, language, settings = first.columns(FILL, 112, 76, 96, gap=10)
        canvas.text("Kosumi", name, theme.BRAND)
        motto = tr("Play an AI that taught itself. Then teach one of your own.")
        canvas.text(motto, second, theme.LEAD, theme.DIM)
        other, label = ("zh", "中文") if current_language() == "en" else ("en", "English")
        for button, place in (
            (Button(tr("Rules of Go"), partial(self.app.open, "lesson")), rules),
            (Button(label, partial(self.app.change_settings, language=other)), language),
            (Button(tr("Settings"), partial(self.app.open, "settings")), settings),
        ):
            button.draw(canvas, place.rows(FILL, 38, gap=0)[1])

    def _draw_game(self, canvas: Canvas, box: Box, game: str) -> None:
        view, saved = BOARDS[game], self.saved.get(game)
        canvas.panel(box)
        inside = box.inset(20)
        picture, words = inside.columns(min(inside.height, inside.width / 2), FILL, gap=24)
        board = view(
            canvas, picture, stones_of(saved.diagram if saved else view.SAMPLE), behind=theme.PANEL
        )
        board.draw(saved.last_move if saved else None)
        buttons = [
            Button(tr("New game"), partial(self.app.open, "new_game", game=game), accent=not saved),
            Button(tr("Watch self-play"), partial(self.app.open, "watch", game=game)),
        ]
        if saved:
            label = tr("Continue · move {number}", number=saved.move_number)
            resume = partial(self.app.open, "play", game=game, resume=True)
            buttons.insert(0, Button(label, resume, accent=True))
        canvas.clickable(picture, view.title(), buttons[0].action)
        title, blurb, _, *places = words.rows(44, 18, FILL, *[theme.BUTTON_HEIGHT] * len(buttons))
        canvas.text(view.title(), title, theme.DISPLAY)
        canvas.text(view.blurb(), blurb._replace(y=blurb.y - 4), colour=theme.DIM)
        for button, place in zip(buttons, places, strict=True):
            button.draw(canvas, place)

    def _draw_card(self, canvas: Canvas, box: Box, card: Card) -> None:
        canvas.panel(box, theme.mix(theme.PANEL, theme.LINE, 0.5 * canvas.hovers(box)))
        picture, _, title, blurb = box.inset(20).rows(FILL, 12, 32, 26, gap=0)
        canvas.panel(picture, theme.BACKGROUND)
        card.art(canvas, picture.inset(20))
        canvas.text(card.title, title, theme.HEADING)
        canvas.text(card.blurb, blurb, theme.LABEL, theme.DIM)
        canvas.clickable(box, card.title, partial(self.app.open, card.screen))

    def _report_damage(self, refusal: Refusal) -> None:
        self.app.push(Message(self.app, tr("A damaged save"), sentence(refusal)))
