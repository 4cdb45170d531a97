"""The GTP engines on this computer that need no set-up."""

import os
import shutil

# Debian keeps games off many people's path, and a Mac app does not inherit Homebrew's.
_OTHER_FOLDERS = ["/usr/games", "/usr/local/bin", "/opt/homebrew/bin"]
_KNOWN = {
    "GNU Go": ("gnugo", "--mode gtp --chinese-rules"),
    "Pachi": ("pachi", "-t 2"),
    "Fuego": ("fuego", "--quiet"),
}


def installed_engines() -> dict[str, str]:
    """Each one's command, by its name."""
    path = os.pathsep.join([*os.get_exec_path(), *_OTHER_FOLDERS])
    return {
        name: f'"{found}" {options}'
        for name, (program, options) in _KNOWN.items()
        if (found := shutil.which(program, path=path))
    }
