"""What the desktop decides: whether there can be a window, its first size, and the language."""

import os

import pygame

from game.refusal import Refusal
from training.language import LANGUAGES
from ui.window import theme
from ui.window.toolkit.canvas import Canvas
from ui.window.views.boards.go import GoBoard


def create_window(size: tuple[int, int] | None) -> pygame.Window:
    pygame.display.init()
    # Without a display SDL falls back on a driver that shows nothing, and the window would hang.
    if pygame.display.get_driver() == "offscreen" and "SDL_VIDEODRIVER" not in os.environ:
        raise Refusal("there is no display to open a window on")
    if pygame.display.get_driver() == "x11":
        # Frames are drawn in memory; passing them through OpenGL would cost 90 MB and gain nothing.
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
    pygame.key.set_repeat(350, 50)
    window = pygame.Window(
        "Kosumi", size or _size_for_desktop(), resizable=True, allow_high_dpi=True
    )
    window.minimum_size = theme.SMALLEST_SIZE
    icon = Canvas(pygame.Surface((64, 64), pygame.SRCALPHA))
    GoBoard.token(icon, icon.box.centre, 0.44 * icon.box.width, side=-1)
    window.set_icon(icon.surface)
    return window


def _size_for_desktop() -> tuple[int, int]:
    desktop_width, desktop_height = pygame.display.get_desktop_sizes()[0]
    width, height = theme.DESIGN_SIZE
    room = min(desktop_width / width, 0.9 * desktop_height / height)
    zoom = max(min(room, 1), 0.8 * room, theme.SMALLEST_SIZE[0] / width)
    return round(width * zoom), round(height * zoom)


def system_language() -> str:
    preferred = (locale["language"] for locale in pygame.system.get_pref_locales())
    return next((language for language in preferred if language in LANGUAGES), "en")
