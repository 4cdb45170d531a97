"""Keyboard shortcuts, named as people write them: "P", "Ctrl+Z", "←", "Space"."""

from typing import NamedTuple

import pygame

from ui.window.toolkit.canvas import Action

_NAMES = {
    pygame.K_LEFT: "←",
    pygame.K_RIGHT: "→",
    pygame.K_UP: "↑",
    pygame.K_DOWN: "↓",
    pygame.K_RETURN: "Enter",
    pygame.K_KP_ENTER: "Enter",
    pygame.K_ESCAPE: "Esc",
}


class Key(NamedTuple):
    name: str
    label: str  # what it does, for the "?" list
    action: Action | None


def name_of(event: pygame.Event) -> str:
    # With typing switched off, an event does not say which letter Shift has made of a key.
    if event.unicode in ("?", "？") or (
        event.key == pygame.K_SLASH and event.mod & pygame.KMOD_SHIFT
    ):
        return "?"
    name = _NAMES.get(event.key) or pygame.key.name(event.key).title()
    return f"Ctrl+{name}" if event.mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI) else name
