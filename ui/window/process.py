"""Settings of the whole process that suit a window with heavy work behind it."""

import sys

from numpy._core.multiarray import _set_madvise_hugepage

from training.allocator import return_freed_memory


def tune_process() -> None:
    # Python on another thread, such as the compiler, must hand the GIL back well within a frame.
    sys.setswitchinterval(0.001)
    # In huge pages, a search would take all of its cache at once, however little it used.
    _set_madvise_hugepage(False)
    return_freed_memory()
