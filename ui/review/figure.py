"""A review as a picture: the win rate, the lead and each move's cost, through the game."""

from pathlib import Path

from matplotlib.axes import Axes
from matplotlib.font_manager import FontProperties, findfont, get_font
from matplotlib.ticker import MaxNLocator, PercentFormatter

from assets import palette
from game.record import GameRecord
from game.rules import FIRST, SECOND
from training import figures
from training.language import tr
from ui import wording
from ui.review import words
from ui.review.report import Report


def save_figure(report: Report, path: Path) -> None:
    rates, leads = report.series()
    first = tr(report.line[0].side_name(FIRST))
    rows = 3 if report.record.rules.ends_by_agreement else 1
    with figures.saved_figure(path, rows=rows) as axes:
        axes[0].figure.suptitle(_title(report))
        _draw_curve(axes[0], report, rates, 0.5, palette.ACCENT)
        axes[0].set(title=tr("Win rate for {side}", side=first), ylim=(-0.08, 1.12))
        axes[0].yaxis.set_major_formatter(PercentFormatter(1))
        if rows > 1:
            _draw_curve(axes[1], report, leads, 0, palette.BLUE)
            axes[1].set_title(tr("Lead for {side}, by area", side=first))
            _draw_losses(axes[2], report)
        for one in axes:
            one.set_xlim(-0.8, len(rates))
            one.xaxis.set_major_locator(MaxNLocator(integer=True))
        axes[-1].set_xlabel(tr("Move number"))


def _title(report: Report) -> str:
    """The players, or just their sides if a name is in a script that our fonts lack."""
    families = figures.STYLE["font.family"]
    fonts = [get_font(findfont(FontProperties(family=[it]))) for it in families]
    title = words.pairing(report.record)[:60]
    if all(any(font.get_char_index(ord(letter)) for font in fonts) for letter in title):
        return title
    return words.pairing(GameRecord(report.record.rules, report.record.setup))


def _draw_curve(axes: Axes, report: Report, values: list[float], even: float, colour: str) -> None:
    axes.axhline(even, color=palette.DIM, linewidth=0.8)
    axes.plot(values, color=colour)
    numbers = [it.position.move_number for it in report.worst()]
    axes.plot(numbers, [values[number] for number in numbers], "o", color=palette.BAD)


def _draw_losses(axes: Axes, report: Report) -> None:
    for side, fill in ((FIRST, "black"), (SECOND, palette.TEXT)):
        own = [it for it in report.verdicts if it.side == side]
        numbers, points = [it.position.move_number for it in own], [it.points or 0 for it in own]
        label = tr(report.line[0].side_name(side))
        axes.bar(numbers, points, color=fill, edgecolor=palette.DIM, linewidth=0.6, label=label)
    for it in report.worst():
        place = it.position.move_number, it.points or 0
        name = wording.move_name(it.position, it.move)
        axes.annotate(name, place, (0, 3), textcoords="offset points", ha="center", size=8)
    axes.margins(y=0.15)
    axes.set_title(tr("Points lost"))
    if report.verdicts:
        axes.legend()
