"""The first screen."""

from ui.window import theme
from ui.window.toolkit.canvas import Canvas
from ui.window.toolkit.screen import Screen


class Home(Screen):
    def draw(self, canvas: Canvas) -> None:
        canvas.text("Kosumi", canvas.box.inset(64, 48).rows(50)[0], theme.BRAND)
