"""Telling glibc's allocator when to hand memory back to the system. Others are left alone."""

import ctypes
import platform
import sys

M_TRIM_THRESHOLD, M_MMAP_THRESHOLD = -1, -3


def _set(parameter: int, value: int) -> None:
    if sys.platform == "linux" and platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(parameter, value)


def keep_freed_memory() -> None:
    """For the learner: getting each step's activations anew would cost a fifth of the step."""
    _set(M_TRIM_THRESHOLD, 1 << 29)
    _set(M_MMAP_THRESHOLD, 1 << 25)


def return_freed_memory() -> None:
    """For the window: each thread would keep its old search trees, and grow with every game."""
    _set(M_MMAP_THRESHOLD, 1 << 20)
