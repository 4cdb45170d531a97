"""Settings of the whole process that suit a window with heavy work behind it."""

import ctypes
import platform
import sys

from numpy._core.multiarray import _set_madvise_hugepage  # type: ignore[attr-defined]

M_MMAP_THRESHOLD = -3


def tune_process() -> None:
    # Python on another thread, such as the compiler, must hand the GIL back well within a frame.
    sys.setswitchinterval(0.001)
    # In huge pages, a search would take all of its cache at once, however little it used.
    _set_madvise_hugepage(False)
    # Left alone, glibc keeps each thread's freed search trees, and memory grows with every game.
    if sys.platform == "linux" and platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(M_MMAP_THRESHOLD, 1 << 20)
