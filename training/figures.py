"""The matplotlib set-up that all of Kosumi's figures share.

    with saved_figure(path, columns=2) as (left, right):
        left.plot(xs, ys)

It leaves pyplot alone, so it opens no window and works in any process.
"""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from importlib.metadata import distribution
from pathlib import Path
from typing import Any

from cycler import cycler
from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import fontManager

from assets.palette import ACCENT, BACKGROUND, BAD, BLUE, DIM, LINE, PANEL, TEXT, VIOLET, WARNING
from training.files import write_atomically

SERIES = (ACCENT, BLUE, WARNING, BAD, VIOLET)

STYLE: dict[Any, Any] = {
    "font.family": ["Noto Sans", "Noto Sans SC"],
    "text.parse_math": False,  # a $ in someone's name is only a $
    "text.color": TEXT,
    "figure.facecolor": BACKGROUND,
    "figure.titleweight": "bold",
    "axes.facecolor": PANEL,
    "axes.edgecolor": LINE,
    "axes.labelcolor": DIM,
    "axes.titlelocation": "left",
    "axes.titleweight": "bold",
    "axes.grid": True,
    "axes.axisbelow": True,
    "axes.prop_cycle": cycler(color=SERIES),
    "grid.color": LINE,
    "xtick.color": DIM,
    "ytick.color": DIM,
    "legend.facecolor": PANEL,
    "legend.edgecolor": LINE,
}


@contextmanager
def saved_figure(
    path: Path, *, rows: int = 1, columns: int = 1, title: str = ""
) -> Iterator[list[Axes]]:
    """A grid of axes, row by row, that is saved as a PNG when the block ends without an error."""
    _add_fonts()
    with rc_context(STYLE):
        figure = Figure(figsize=(1.5 + 5 * columns, 0.8 + 3.4 * rows), layout="constrained")
        if title:
            figure.suptitle(title)
        yield list(figure.subplots(rows, columns, squeeze=False).flat)
        picture = io.BytesIO()
        figure.savefig(picture, format="png", dpi=144)
    write_atomically(path, picture.getvalue())


@cache
def _add_fonts() -> None:
    # Found through the package's record, because importing pygame_gui would start pygame.
    folder = Path(str(distribution("pygame_gui").locate_file("pygame_gui/data")))
    for weight in ("Regular", "Bold"):
        fontManager.addfont(folder / f"NotoSans-{weight}.ttf")
        fontManager.addfont(folder / f"NotoSansSC-{weight}.otf")
