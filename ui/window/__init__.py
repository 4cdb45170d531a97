"""The window: `app` runs a stack of `screens`, built from `views` and the `toolkit`."""

import os

# These must be set before pygame is imported.
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
os.environ.setdefault("SDL_VIDEO_X11_WMCLASS", "Kosumi")
os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
