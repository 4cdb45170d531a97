"""What a screen shows while the engine starts."""

from training.language import tr
from ui.window import theme
from ui.window.toolkit.canvas import Canvas
from ui.window.toolkit.controls import bar
from ui.window.toolkit.layout import Box


def draw_loading(canvas: Canvas, box: Box, progress: float, seconds: float) -> None:
    canvas.panel(box)
    title, track, note = box.centred(min(box.width - 40, 520), 140).rows(30, 8, 70, gap=16)
    canvas.text(tr("Starting the engine…"), title, theme.HEADING, align="centre")
    bar(canvas, track, progress)
    if seconds > 2:
        text = tr("The first start compiles it for this computer; later ones take a moment.")
        rest = canvas.paragraph(text, note, theme.LABEL, align="centre")
        canvas.paragraph(
            tr("{seconds:g} s", seconds=int(seconds)), rest, theme.LABEL, align="centre"
        )
