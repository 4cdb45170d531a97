"""Uses the real window as a person would: by what it says, with mouse and keyboard events."""

import os
import time
from functools import cache
from itertools import combinations

import pygame
from fontTools.ttLib import TTFont

from ui.window.app import App
from ui.window.toolkit import lettering

SIZES = [(1024, 640), (2560, 1440)]
KEYS = {"←": "left", "→": "right", "↑": "up", "↓": "down", "Enter": "return", "Esc": "escape"}


class Driver:
    def __init__(self, size=(1024, 640)):
        assert os.environ.get("KOSUMI_HOME"), "it would use the real settings and games"
        self.app = App(size)
        pygame.event.clear()
        self.step()

    @property
    def screen(self):
        return self.app.top

    @property
    def texts(self):
        return [it.text for it in self.app.canvas.inscriptions]

    def sees(self, text):
        return text in " ".join(self.texts)

    def can_click(self, label):
        return any(it.label == label and (it.click or it.drag) for it in self.app.canvas.areas)

    def step(self):
        self.app.step(patience=0)

    def wait_until(self, condition, seconds=60):
        deadline = time.monotonic() + seconds
        while not condition():
            assert time.monotonic() < deadline, f"gave up waiting; the screen says {self.texts}"
            self.app.step(patience=0.02)

    def wait_for(self, text, seconds=60):
        self.wait_until(lambda: self.sees(text), seconds)

    def settle(self):
        """Waits until no screen has background work left."""
        self.wait_until(lambda: not any(screen.busy for screen in self.app.stack))

    def open(self, name, **arguments):
        depth = len(self.app.stack)
        self.app.open(name, **arguments)
        self.wait_until(lambda: len(self.app.stack) > depth)
        return self.app.stack[depth]

    def show(self, screen):
        self.app.push(screen)
        self.step()
        return screen

    def box_of(self, label, nth=0):
        boxes = [it.box for it in self.app.canvas.areas if it.label == label]
        assert boxes, f"no {label!r} among {[it.label for it in self.app.canvas.areas]}"
        return boxes[nth]

    def click(self, label, across=0.5, down=0.5, nth=0):
        """Clicks a control; `across` and `down` say where on a slider, chart or board."""
        self.click_at(self.box_of(label, nth).at(across, down))

    def click_at(self, point):
        self.drag(point, point)

    def drag(self, start, end):
        first, last = self._pixel(start), self._pixel(end)
        self.send(
            pygame.Event(pygame.MOUSEBUTTONDOWN, pos=first, button=1),
            *[pygame.Event(pygame.MOUSEMOTION, pos=last)] * (first != last),
            pygame.Event(pygame.MOUSEBUTTONUP, pos=last, button=1),
        )

    def hover(self, point):
        self.send(pygame.Event(pygame.MOUSEMOTION, pos=self._pixel(point)))

    def wheel(self, notches):
        self.send(pygame.Event(pygame.MOUSEWHEEL, y=-notches))

    def press(self, name):
        bare = name.removeprefix("Ctrl+")
        key = pygame.key.key_code(KEYS.get(bare, bare.lower()))
        mod = pygame.KMOD_CTRL if bare != name else 0
        self.send(pygame.Event(pygame.KEYDOWN, key=key, mod=mod, unicode=name))

    def type(self, text):
        self.send(pygame.Event(pygame.TEXTINPUT, text=text))

    def drop(self, path):
        self.send(pygame.Event(pygame.DROPFILE, file=str(path)))

    def resize(self, size):
        self.app.window.size = size
        self.send(pygame.Event(pygame.WINDOWSIZECHANGED))

    def send(self, *events):
        for event in events:
            pygame.event.post(event)
        self.step()

    def screenshot(self, path):
        pygame.image.save(self.app.canvas.surface, path)

    def text_faults(self):
        """Text in this frame that is clipped, off the window, overlapping or lacks a glyph."""
        canvas = self.app.canvas
        faults = []
        for text, box, clipped in canvas.inscriptions:
            inside = canvas.box.inset(-1)
            if clipped or not (inside.holds(box.at(0, 0)) and inside.holds(box.at(1, 1))):
                faults.append(f"clipped: {text}")
            for run, file in lettering.runs(text, bold=False):
                faults += [f"no glyph: {it} in {text}" for it in run if ord(it) not in glyphs(file)]
        for first, second in combinations(canvas.inscriptions, 2):
            if first.box.inset(0.5).overlaps(second.box.inset(0.5)):
                faults.append(f"overlap: {first.text} and {second.text}")
        return faults

    def check_text(self):
        """Fails on any text fault on this screen, small or large, in English or Chinese."""
        size = self.app.window.size
        for other_size in SIZES:
            for language in ("zh", "en"):
                self.app.change_settings(language=language)
                self.resize(other_size)
                assert self.text_faults() == [], (other_size, language)
        self.resize(size)

    def _pixel(self, point):
        return tuple(round(it * self.app.canvas.scale) for it in point)


@cache
def glyphs(file):
    with TTFont(file, lazy=True) as font:
        return frozenset(font.getBestCmap())
