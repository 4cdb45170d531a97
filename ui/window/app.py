"""The window: a stack of screens, and the loop that feeds them events and draws them."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from pkgutil import resolve_name
from threading import Lock
from typing import Any

import pygame

from game.refusal import Refusal
from training.language import current_language, set_language, tr
from ui.settings import Settings, load_settings, store_settings
from ui.window import theme
from ui.window.display import create_window, system_language
from ui.window.process import tune_process
from ui.window.screens import SCREENS
from ui.window.toolkit.canvas import Canvas
from ui.window.toolkit.dialogs import KeyList, Prompt, sentence
from ui.window.toolkit.jobs import Job, Jobs
from ui.window.toolkit.keys import Key, name_of
from ui.window.toolkit.mouse import Mouse
from ui.window.toolkit.screen import Screen
from ui.window.toolkit.toast import Toast

FRAME_SECONDS = 1 / 62
WAKE = pygame.event.custom_type()
_importing = Lock()


def open_window(screen: str | None = None, **arguments: Any) -> None:
    """Runs the window until it is closed, starting on a screen from SCREENS or else at home."""
    tune_process()
    app = App()
    try:
        if screen:
            app.open(screen, **arguments)
        else:
            app.step()
            app.jobs.start(lambda _: _screen_class("new_game"))  # so that the first click is quick
        while app.running:
            app.step()
    finally:
        ended = app.shut_down()
    if not ended:
        os._exit(0)  # the compiler cannot be interrupted, and crashes if Python ends around it


class App:
    def __init__(self, size: tuple[int, int] | None = None) -> None:
        self.window = create_window(size)
        self.canvas = Canvas(self.window.get_surface())
        self.mouse = Mouse(self.window)
        self.jobs = Jobs(wake=lambda: pygame.event.post(pygame.Event(WAKE)))
        self.stack: list[Screen] = []
        self.settings = Settings()
        self.running = True
        self.frames = 0
        self._toast: Toast | None = None
        self._opening: Job | None = None
        self._typing: bool | None = None
        self._stale = self._animating = False
        self._drawn_at = self._beat = time.monotonic()
        set_language(system_language())
        with self._explaining():
            self.settings = load_settings()
        set_language(self.settings.language or current_language())
        self.push(resolve_name(SCREENS["home"])(self))

    @property
    def top(self) -> Screen:
        return self.stack[-1]

    @property
    def screen(self) -> Screen:
        """The screen in view, under whatever dialogs are open."""
        return self._in_view()[0]

    def open(self, name: str, **arguments: Any) -> None:
        """Pushes a screen from SCREENS, once its module has been imported in the background."""
        if self._opening:
            self._opening.cancel()
        self._opening = self.top.run(
            lambda _: _screen_class(name), lambda make: self.push(make(self, **arguments))
        )

    def push(self, screen: Screen) -> None:
        if self.stack and not screen.is_dialog:
            self.screen.hidden()
        self.stack.append(screen)
        self._stale = True
        screen.shown()

    def remove(self, screen: Screen) -> None:
        """Closes a screen and all above it, without asking."""
        uncovered = False
        while screen in self.stack:
            leaving = self.stack.pop()
            uncovered |= not leaving.is_dialog
            leaving.cancel_jobs()
            leaving.hidden()
            leaving.closed()
        if uncovered and self.running:
            self.screen.shown()

    def back(self) -> None:
        screen = self.top
        if len(self.stack) > 1:
            screen.ask_to_leave(lambda: self.remove(screen))

    def quit(self) -> None:
        """Ends the loop once every screen, from the top down, has agreed to leave."""

        def ask(screens: list[Screen]) -> None:
            if screens:
                screens[-1].ask_to_leave(lambda: ask(screens[:-1]))
            else:
                self.running = False

        ask(self.stack.copy())

    def shut_down(self) -> bool:
        """Closes every screen and the window, and says whether all background work has ended."""
        self.running = False
        self.window.hide()
        self.remove(self.stack[0])
        ended = self.jobs.join(seconds=2)
        self.window.destroy()
        return ended

    def toast(self, text: str, colour: theme.Colour = theme.ACCENT) -> None:
        self._toast = Toast.of(text, colour)

    def complain(self, refusal: Refusal) -> None:
        self.toast(sentence(refusal), theme.WARNING)

    def change_settings(self, **changes: Any) -> None:
        self.settings = self.settings.changed(**changes)
        if "language" in changes:
            set_language(self.settings.language)
        store_settings(**changes)

    def keys(self) -> list[Key]:
        """The shortcuts in force. Where two share a name, the first wins."""
        return [
            *self.top.keys(),
            Key("Esc", tr("Back"), self.back),
            Key("?", tr("List these keys"), None if self.top.is_dialog else self.list_keys),
        ]

    def list_keys(self) -> None:
        self.push(KeyList(self, self.keys()))

    def step(self, patience: float = 0.5) -> None:
        """Waits up to `patience` seconds for something to happen, and draws a frame if it did."""
        if not (self._stale or self._animating):
            self._handle(pygame.event.wait(max(round(1000 * patience), 1)))
        if patience:
            self._keep_the_beat()
        for event in pygame.event.get():
            self._handle(event)
        for callback in self.jobs.arrivals():
            self._stale = True
            with self._explaining():
                callback()
        if self._toast and time.monotonic() > self._toast.until:
            self._toast, self._stale = None, True
        if self._stale or self._animating:
            self._allow_typing()
            self._animate()
            self._draw()
            self.window.flip()
            self.frames += 1

    def _keep_the_beat(self) -> None:
        """Counted from when the last frame was due, so that waking late does not slow the rate."""
        now = time.monotonic()
        self._beat = max(self._beat + FRAME_SECONDS, now - FRAME_SECONDS)
        time.sleep(max(self._beat - now, 0))

    def _handle(self, event: pygame.Event) -> None:
        if event.type in (pygame.NOEVENT, WAKE):
            return
        if self._stale and event.type in Mouse.BUTTON_EVENTS:
            self._draw()  # a click must meet the controls as they are now, not as they last were
        self._stale = True
        with self._explaining():
            match event.type:
                case pygame.QUIT:
                    self.quit()
                case pygame.KEYDOWN:
                    self._press(name_of(event))
                case pygame.TEXTINPUT:
                    self.top.typed(event.text)
                case pygame.DROPFILE:
                    self.top.dropped(Path(event.file))
                case _:
                    self.mouse.handle(event, self.canvas, self.top.wheel)

    def _press(self, name: str) -> None:
        key = next((key for key in self.keys() if key.name == name), None)
        if key and key.action:
            key.action()

    def _allow_typing(self) -> None:
        """A Chinese input method would swallow the keys that are shortcuts."""
        wanted = isinstance(self.top, Prompt) or current_language() != "zh"
        if wanted != self._typing:
            self._typing = wanted
            (pygame.key.start_text_input if wanted else pygame.key.stop_text_input)()

    def _animate(self) -> None:
        now = time.monotonic()
        seconds = now - self._drawn_at if self._animating else 0
        self._drawn_at, self._animating = now, False
        for screen in self._in_view():
            with self._explaining():
                self._animating |= screen.animate(seconds)

    def _draw(self) -> None:
        self.canvas = canvas = Canvas(self.window.get_surface())
        canvas.surface.fill(theme.BACKGROUND)
        for screen in self._in_view():
            if screen.is_dialog:
                canvas.veil()
            canvas.pointer = self.mouse.position if screen is self.top else None
            screen.draw(canvas)
        if self._toast:
            self._toast.draw(canvas)
        self._stale = False

    def _in_view(self) -> list[Screen]:
        return self.stack[max(i for i, it in enumerate(self.stack) if not it.is_dialog) :]

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            self.complain(refusal)
        except OSError as error:  # such as no room for a worker's temporary file
            self.complain(Refusal("the system refused: {cause}", cause=error.strerror))


def _screen_class(name: str) -> Any:
    with _importing:  # two threads importing numba at once can each find it half made
        return resolve_name(SCREENS[name])
