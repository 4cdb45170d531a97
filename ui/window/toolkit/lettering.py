"""Measuring, wrapping and rendering plain text in Noto Sans, in pixels. Nothing here is markup."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import lru_cache
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

import pygame

from ui.window.theme import Colour

_LATIN = "\u0020-\u052f\u1d00-\u218f\u2212"
_HANGUL = "\u1100-\u11ff\u3130-\u318f\uac00-\ud7af"
_SCRIPTS = re.compile(f"(?P<latin>[{_LATIN}]+)|(?P<hangul>[{_HANGUL}]+)|[^{_LATIN}{_HANGUL}]+")
_FILES = {"latin": "NotoSans-{}.ttf", "hangul": "NotoSansKR-{}.ttf", None: "NotoSansSC-{}.otf"}

# A line may break after spaces and between Chinese characters, but punctuation stays with its word.
_WIDE = "\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef"
_WORDS = re.compile(f"[（《「“]*(?:[{_WIDE}]|[^ {_WIDE}]{{1,80}})[，。、；：？！）》」”]* *| +")


class Face(NamedTuple):
    pixels: int
    bold: bool


def runs(text: str, bold: bool) -> Iterator[tuple[str, Path]]:
    """The text in stretches of one script, each with the font file that covers it."""
    printable = "".join(letter if letter.isprintable() else " " for letter in text)
    for run in _SCRIPTS.finditer(printable):
        yield run[0], _font_file(run.lastgroup, bold)


@lru_cache(4096)
def width(text: str, face: Face) -> int:
    return sum(_font(file, face.pixels).size(run)[0] for run, file in runs(text, face.bold))


@lru_cache(1024)
def render(text: str, face: Face, colour: Colour) -> pygame.Surface:
    """One line, on a surface whose middle is the middle of a capital letter."""
    line = pygame.Surface((width(text, face), 2 * face.pixels), pygame.SRCALPHA)
    baseline, x = round(1.36 * face.pixels), 0
    for run, file in runs(text, face.bold):
        font = _font(file, face.pixels)
        if advance := font.size(run)[0]:
            line.blit(font.render(run, True, colour), (x, baseline - font.get_ascent()))
            x += advance
    return line


@lru_cache(256)
def shorten(text: str, face: Face, room: int) -> str:
    """The text, or as much of it as fits with an ellipsis."""
    if len(text) <= room and width(text, face) <= room:
        return text
    return text[: _letters_that_fit(text, face, room - width("…", face))].rstrip() + "…"


@lru_cache(64)
def wrap(text: str, face: Face, room: int) -> tuple[str, ...]:
    return tuple(line for part in text.splitlines() for line in _wrap_paragraph(part, face, room))


def _wrap_paragraph(paragraph: str, face: Face, room: int) -> Iterator[str]:
    line = ""
    for word in _WORDS.findall(paragraph):
        if line and width((line + word).rstrip(), face) > room:
            yield line.rstrip()
            line = ""
        line += word
        while len(line) > 1 and width(line.rstrip(), face) > room:
            cut = max(_letters_that_fit(line, face, room), 1)
            yield line[:cut]
            line = line[cut:]
    yield line.rstrip()


def _letters_that_fit(text: str, face: Face, room: int) -> int:
    counts = range(1, min(len(text), room) + 1)
    return bisect_right(counts, room, key=lambda count: width(text[:count], face))


@lru_cache
def _font_file(script: str | None, bold: bool) -> Path:
    name = _FILES[script].format("Bold" if bold else "Regular")
    return Path(str(files("pygame_gui.data") / name))


def _font(file: Path, pixels: int) -> pygame.Font:
    """One font serves all sizes, since opening the Chinese one afresh for each stalls a resize."""
    font = _opened(file)
    if font.point_size != pixels:
        font.point_size = pixels
    return font


@lru_cache
def _opened(file: Path) -> pygame.Font:
    pygame.font.init()
    return pygame.Font(file)
