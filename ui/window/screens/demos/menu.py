"""The list of demos and experiments."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from training.demos.catalogue import DEMOS, Demo
from training.demos.experiments import EXPERIMENTS, Experiment
from training.language import tr
from ui.window.toolkit.canvas import Canvas
from ui.window.toolkit.layout import Box
from ui.window.toolkit.lists import Row, Scroller


class Elsewhere(NamedTuple):
    """An entry that opens another screen, by its name in SCREENS."""

    name: str
    title: str


Entry = Demo | Experiment | Elsewhere


def _demos(*names: str) -> list[Entry]:
    return [DEMOS[name] for name in names]


MENU: dict[str, list[Entry]] = {
    "Tables": _demos("mdp", "q-learning", "sarsa"),
    "Values": _demos("dqn", "double-dqn", "dueling-dqn", "noisy-dqn", "per-dqn"),
    "Policies": _demos("pg", "actor-critic", "a2c", "ppo", "ddpg", "mountain-car", "cruise-car"),
    "Tree search": [Elsewhere("search_tree", "Inside the search")],
    "Experiments": [*EXPERIMENTS.values()],
}


def neighbour(name: str, offset: int) -> Entry:
    """The demo or experiment so many rows from this one."""
    pages = [it for group in MENU.values() for it in group if not isinstance(it, Elsewhere)]
    return pages[([it.name for it in pages].index(name) + offset) % len(pages)]


def draw_menu(
    canvas: Canvas, box: Box, scroller: Scroller, chosen: str, choose: Callable[[Entry], object]
) -> None:
    rows = []
    for heading, entries in MENU.items():
        rows.append(Row(tr(heading)))
        rows += [Row(tr(it.title), partial(choose, it), it.name == chosen) for it in entries]
    canvas.panel(box)
    inside = box.inset(10)
    scroller.menu(canvas, inside, rows, height=min(max(inside.height / len(rows), 25), 33))
