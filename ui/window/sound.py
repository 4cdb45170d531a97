"""The click of a stone on wood, synthesised."""

from contextlib import suppress
from functools import cache
from threading import Lock, Thread

import numpy as np
import pygame

RATE = 44_100
# A struck board rings briefly at a few pitches: (hertz, loudness, seconds to fade).
RESONANCES = ((420, 0.5, 0.014), (1150, 0.8, 0.009), (2300, 0.6, 0.005), (3900, 0.35, 0.003))
VOLUME = 0.12

_opening = Lock()


def play_click() -> None:
    # Opening an audio device can take a large part of a second.
    Thread(target=_play, daemon=True).start()


def click_samples() -> np.ndarray:
    time = np.arange(RATE // 10) / RATE
    ringing = sum(
        loudness * np.sin(2 * np.pi * hertz * time) * np.exp(-time / fade)
        for hertz, loudness, fade in RESONANCES
    )
    return np.asarray(ringing * VOLUME * 2**15).astype("<i2")


def _play() -> None:
    with _opening, suppress(pygame.error):
        if sound := load_click():
            sound.play()


@cache
def load_click() -> pygame.mixer.Sound | None:
    try:
        pygame.mixer.init(RATE, size=-16, channels=1, allowedchanges=0)
    except pygame.error, NotImplementedError:
        return None  # no audio device
    return pygame.mixer.Sound(buffer=click_samples().tobytes())
