"""A progress bar on standard error, which leaves no trace."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn


@contextmanager
def progress_bar(*, hidden: bool) -> Iterator[Callable[[float, str], None]]:
    """Gives a function that shows the share done and a few words."""
    console = Console(stderr=True)
    columns = BarColumn(24), TimeElapsedColumn(), TextColumn("{task.description}", markup=False)
    hidden = hidden or not console.is_terminal
    with Progress(*columns, console=console, transient=True, disable=hidden) as progress:
        bar = progress.add_task("", total=1)
        yield lambda share, words: progress.update(bar, completed=share, description=words)
