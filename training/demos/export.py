"""Saving a run: its curves as PNG and CSV, a rollout as a GIF, and the agent."""

import io
import math
from itertools import count
from pathlib import Path

from PIL import Image

from training.demos.agent_file import FILE_NAME, save_agent
from training.demos.charts import MEASURES, charts_for
from training.demos.csv_file import write_csv
from training.demos.progress import curve
from training.demos.rollout import Rollout
from training.demos.run import Run
from training.figures import saved_figure
from training.files import write_atomically
from training.language import tr

FEW_POINTS = 30  # each of so few gets a dot
GIF_SECONDS = 15
GIF_FRAMES_PER_SECOND = 30  # at most: many viewers slow a faster GIF right down


def export_run(run: Run, folder: Path) -> None:
    save_agent(run, folder / FILE_NAME)
    save_table(run, folder / "curves.csv")
    save_curves(run, folder / "curves.png")
    save_rollout(run, folder / "rollout.gif")


def save_table(run: Run, path: Path) -> None:
    names = [name for name in MEASURES if curve(run.records, name)]
    rows = ([it.steps, it.seconds, *map(it.measures.get, names)] for it in run.records)
    write_csv(path, ["steps", "seconds", *names], rows)


def save_curves(run: Run, path: Path) -> None:
    charts = charts_for(run.demo)
    title = f"{tr(run.demo.title)} · {run.demo.task.env} · {tr('Seed {seed}', seed=run.seed)}"
    with saved_figure(path, rows=math.ceil(len(charts) / 2), columns=2, title=title) as grid:
        for chart, axes in zip(charts, grid, strict=False):
            axes.set(title=tr(chart.title), xlabel=tr(chart.x_label))
            for name in chart.measures:
                if points := curve(run.records, name):
                    marker = "." if len(points) < FEW_POINTS else ""
                    axes.plot(*zip(*points, strict=True), marker=marker, label=tr(MEASURES[name]))
            if len(axes.lines) > 1:
                axes.legend()
        for axes in grid[len(charts) :]:
            axes.remove()


def save_rollout(run: Run, path: Path) -> None:
    """One episode of the latest snapshot, at its natural speed."""
    rollout = Rollout(run.demo, run.seed)
    rollout.agent.load(run.snapshots[run.steps])
    stride = math.ceil(rollout.frames_per_second / GIF_FRAMES_PER_SECOND)
    pictures = []
    for step in count():
        last = rollout.ended or step >= GIF_SECONDS * rollout.frames_per_second
        if last or step % stride == 0:
            picture = Image.fromarray(rollout.frame().pixels)
            pictures.append(picture.quantize(method=Image.Quantize.FASTOCTREE))
        if last:
            break
        rollout.advance()
    gif = io.BytesIO()
    duration = 1000 * stride / rollout.frames_per_second
    pictures[0].save(
        gif, "GIF", save_all=True, append_images=pictures[1:], duration=duration, loop=0
    )
    write_atomically(path, gif.getvalue())
