"""The system's clipboard, which another program may be holding, or have filled with anything."""

import pygame

from game.refusal import Refusal


def copy(text: str) -> None:
    try:
        pygame.scrap.put_text(text.replace("\0", ""))
    except pygame.error as error:
        raise Refusal("the clipboard cannot be used: {cause}", cause=error) from error


def paste() -> str:
    try:
        text = pygame.scrap.get_text()
    except (pygame.error, UnicodeDecodeError) as error:
        raise Refusal("the clipboard cannot be used: {cause}", cause=error) from error
    if not text:
        raise Refusal("there is no text on the clipboard")
    return text
