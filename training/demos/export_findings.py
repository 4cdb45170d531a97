"""Saving an experiment as a figure, and as tables of every seed and of their spread."""

from pathlib import Path

from assets.palette import DIM
from training.demos.csv_file import write_csv
from training.demos.experiments import RANDOM
from training.demos.findings import Findings, Spread
from training.figures import SERIES, saved_figure
from training.language import tr


def export_findings(findings: Findings, folder: Path) -> None:
    name = findings.experiment.name
    save_trials(findings, folder / f"{name}.csv")
    save_spreads(findings, folder / f"{name}-summary.csv")
    save_figure(findings, folder / f"{name}.png")


def save_trials(findings: Findings, path: Path) -> None:
    experiment = findings.experiment
    measures = [chart.measures[0] for chart in experiment.charts]
    rows = (
        [variant, seed, x, *(curves[it][i] if it in curves else None for it in measures), failed]
        for variant, seed, curves, failed in findings.trials
        for i, x in enumerate(experiment.xs)
    )
    write_csv(path, ["variant", "seed", _x_name(findings), *measures, "stopped_early"], rows)


def save_spreads(findings: Findings, path: Path) -> None:
    rows = (
        [variant, chart.measures[0], *point]
        for chart in findings.experiment.charts
        for variant, spread in findings.spreads(chart.measures[0]).items()
        for point in zip(findings.experiment.xs, *spread, strict=True)
    )
    write_csv(path, ["variant", "measure", _x_name(findings), *Spread._fields], rows)


def save_figure(findings: Findings, path: Path) -> None:
    experiment = findings.experiment
    seeds = len({trial.seed for trial in findings.trials})
    title = f"{tr(experiment.title)} · {tr('median and quartiles (seeds: {count})', count=seeds)}"
    colours = dict(zip(experiment.variants, SERIES, strict=False)) | {RANDOM: DIM}
    dashes = dict(zip(findings.variants, ("-", "--", "-.", ":", "-", "--"), strict=False))
    with saved_figure(path, columns=len(experiment.charts), title=title) as grid:
        for chart, axes in zip(experiment.charts, grid, strict=True):
            axes.set(title=tr(chart.title), xlabel=tr(chart.x_label))
            for variant, (low, median, high) in findings.spreads(chart.measures[0]).items():
                colour = colours[variant]
                axes.fill_between(experiment.xs, low, high, color=colour, alpha=0.15, linewidth=0)
                axes.plot(experiment.xs, median, dashes[variant], color=colour, label=tr(variant))
            if chart.y_range:
                axes.set_ylim(chart.y_range)
        lines = grid[0].get_lines()
        grid[0].figure.legend(handles=lines, loc="outside lower center", ncols=3)


def _x_name(findings: Findings) -> str:
    return findings.experiment.charts[0].x_label.removeprefix("environment ")
