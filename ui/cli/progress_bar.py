"""A progress bar on standard error, which leaves no trace."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

GETTING_READY = "Getting ready"


@contextmanager
def progress_bar(*, hidden: bool) -> Iterator[Callable[[float, str], None]]:
    """Gives a function that shows the share done and a few words."""
    console = Console(stderr=True, soft_wrap=True)
    columns = BarColumn(24), TimeElapsedColumn(), TextColumn("{task.description}", markup=False)
    hidden = hidden or not console.is_terminal
    # Printing goes above the bar if it shares the terminal, and else to its own file or pipe.
    shared = sys.stdout.isatty()
    with Progress(
        *columns, console=console, transient=True, disable=hidden, redirect_stdout=shared
    ) as progress:
        bar = progress.add_task(GETTING_READY, total=1)
        yield lambda share, words: progress.update(bar, completed=share, description=words)
