"""What a screen shows while the engine starts."""

import time
from collections.abc import Callable

from training.language import tr
from ui.engines import readiness
from ui.window import theme
from ui.window.toolkit.canvas import Canvas
from ui.window.toolkit.controls import bar
from ui.window.toolkit.screen import Screen

REDRAW_SECONDS = 0.2


class Loading:
    """Has the screen drawn again and again until it `is_ready`."""

    def __init__(self, screen: Screen, is_ready: Callable[[], object]) -> None:
        self._screen, self._is_ready, self._since = screen, is_ready, time.monotonic()
        self._wait()

    def _wait(self) -> None:
        if not self._is_ready():
            self._screen.after(REDRAW_SECONDS, self._wait)

    def draw(self, canvas: Canvas, title: str, game: str) -> None:
        box, seconds = self._screen.header(canvas, title), int(time.monotonic() - self._since)
        canvas.panel(box)
        heading, track, note = box.centred(520, 140).rows(30, 8, 70, gap=16)
        starting = readiness[game] < 1
        text = tr("Starting the engine…") if starting else tr("Opening…")
        canvas.text(text, heading, theme.HEADING, align="centre")
        bar(canvas, track, readiness[game])
        if seconds >= 2:
            why = tr("The first start compiles it for this computer; later ones take a moment.")
            lines = [why] * starting + [tr("{seconds:g} s", seconds=seconds)]
            canvas.paragraph("\n".join(lines), note, theme.LABEL, align="centre")
