"""The settings dialog. Every change applies, and is stored, at once."""

from training.language import LANGUAGES, current_language, tr
from ui.settings import THINKING_SECONDS
from ui.window import theme
from ui.window.sound import play_click
from ui.window.toolkit.canvas import Canvas
from ui.window.toolkit.controls import Span, choice, slider, switch
from ui.window.toolkit.dialogs import Dialog
from ui.window.toolkit.layout import FILL


class SettingsDialog(Dialog):
    def draw(self, canvas: Canvas) -> None:
        settings, change = self.app.settings, self.app.change_settings
        body = self.frame(canvas, tr("Settings"), 480, 244)
        language, thinking, note, coordinates, sound, teaching = body.rows(38, 36, 26, 34, 34, 34)
        caption, languages = language.columns(140, FILL, gap=0)
        canvas.text(tr("Language"), caption, theme.LABEL)
        choice(canvas, languages, LANGUAGES, current_language(), lambda it: change(language=it))
        slider(
            canvas,
            thinking,
            tr("Thinking time"),
            settings.thinking_seconds,
            Span(*THINKING_SECONDS, logarithmic=True),
            lambda it: change(thinking_seconds=it),
            shown=tr("{seconds:g} s", seconds=settings.thinking_seconds),
            label_width=132,
        )
        canvas.paragraph(tr("For each move at level 10, and for hints."), note, theme.SMALL)
        switch(
            canvas,
            coordinates,
            tr("Coordinates on the board"),
            settings.coordinates,
            lambda on: change(coordinates=on),
        )
        switch(canvas, sound, tr("Stone sound"), settings.sound, self._set_sound)
        switch(
            canvas,
            teaching,
            tr("Teaching: offer to take back a costly move"),
            settings.teaching,
            lambda on: change(teaching=on),
        )

    def _set_sound(self, on: bool) -> None:
        if on:
            play_click()
        self.app.change_settings(sound=on)
