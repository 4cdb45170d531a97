"""The card that says what is going on."""

from typing import NamedTuple

from ai.engine.review import Verdict
from training.language import tr
from ui.review import words
from ui.window import theme
from ui.window.theme import Colour
from ui.window.toolkit.canvas import Action, Canvas
from ui.window.toolkit.layout import FILL, Box

HEIGHT = 112


class Notice(NamedTuple):
    headline: str
    detail: str = ""
    colour: Colour = theme.TEXT
    action: Action | None = None  # for a click on the words

    def draw(self, canvas: Canvas, box: Box) -> Box:
        """Returns the room under the words, which suits a move strip."""
        canvas.panel(box)
        text, rest = box.inset(20, 12).rows(50, FILL, gap=6)
        headline, detail = text.rows(FILL, FILL, gap=0)
        canvas.text(self.headline, headline, theme.STRONG, self.colour)
        lit = self.action and canvas.hovers(text)
        canvas.text(self.detail, detail, theme.LABEL, theme.TEXT if lit else theme.DIM)
        canvas.clickable(text, self.headline, self.action)
        return rest.inset(-5, 0)


def mistake_notice(mistake: Verdict, explain: Action) -> Notice:
    text = tr("{better} was better. Click to see why.", better=words.better(mistake))
    return Notice(words.cost(mistake), text, theme.WARNING, explain)


def explanation_notice(mistake: Verdict, close: Action | None = None) -> Notice:
    text = tr(
        "{better} was better. The numbers show what can follow.", better=words.better(mistake)
    )
    return Notice(words.cost(mistake), text, theme.WARNING, close)
