"""Who is ahead, now and through the game."""

from collections.abc import Collection, Mapping, Sequence

from ai.engine.analysis import Analysis
from game.position import Position
from game.rules import FIRST, SECOND
from training.language import tr
from ui.live_game import is_go
from ui.window import theme
from ui.window.toolkit.canvas import Canvas
from ui.window.toolkit.charts import Plot, Series
from ui.window.toolkit.layout import FILL, Box
from ui.window.views.moves import GoTo
from ui.wording import side_name

LEAD_SCALES = (10, 20, 40, 60, 100)


def draw_win_graph(
    canvas: Canvas,
    box: Box,
    line: Sequence[Position],
    analyses: Mapping[Position, Analysis],
    viewed: int,
    go_to: GoTo,
    mistakes: Collection[int] = (),
    with_lead: bool = False,
) -> None:
    """The first player's win rate at each analysed position."""
    canvas.panel(box)
    top, field, foot = box.inset(20, 10).rows(36, FILL, 15 * with_lead, gap=3)
    position = line[viewed]
    _draw_standing(canvas, top, position, analyses.get(position))
    room = max(len(line) - 1, min(position.pass_move, 24))
    names = [side_name(position, side) for side in (FIRST, SECOND)]
    field, legend = field.columns(FILL, max(canvas.measure(it, theme.SMALL) for it in names))
    for name, place in zip(names, legend.rows(16, FILL, 16)[::2], strict=True):
        canvas.text(name, place, theme.SMALL, theme.DIM, "right")
    plot = Plot(field.inset(0, 4), (0, room), (0, 1))
    canvas.rule(field.at(0, 0.5), legend.at(1, 0.5))
    known = {index: analyses[it] for index, it in enumerate(line) if it in analyses}
    if with_lead:
        _draw_leads(canvas, plot, foot, {index: it.lead_of(FIRST) for index, it in known.items()})
    rates = {index: it.win_rate_of(FIRST) for index, it in known.items()}
    plot.curve(canvas, Series("", list(rates), list(rates.values())))
    for index in rates.keys() & set(mistakes):
        canvas.circle(plot.point(index, rates[index]), 5.5, theme.BAD)
    if viewed in rates:
        canvas.circle(plot.point(viewed, rates[viewed]), 4, theme.TEXT)
    plot.pickable(canvas, tr("Win rate"), lambda x: go_to(min(round(x), len(line) - 1)))


def _draw_leads(canvas: Canvas, plot: Plot, legend: Box, leads: dict[int, float]) -> None:
    largest = max(map(abs, leads.values()), default=0)
    scale = next((it for it in LEAD_SCALES if it >= largest), LEAD_SCALES[-1])
    curve = Series("", list(leads), list(leads.values()), theme.mix(theme.PANEL, theme.BLUE, 0.7))
    plot._replace(y_range=(-scale, scale)).curve(canvas, curve)
    taken = canvas.text(tr("Win rate"), legend, theme.SMALL, theme.ACCENT)
    text = tr("Lead (±{points})", points=scale)
    canvas.text(text, legend._replace(x=taken.right + 14), theme.SMALL, theme.BLUE)


def _draw_standing(canvas: Canvas, box: Box, position: Position, analysis: Analysis | None) -> None:
    if analysis is None:
        canvas.text(tr("Win rate"), box, theme.TITLE, theme.DIM)
        return
    side = FIRST if round(analysis.win_rate_of(FIRST), 2) >= 0.5 else SECOND  # no flicker at 50%
    rate, lead = analysis.win_rate_of(side), analysis.lead_of(side)
    taken = canvas.text(f"{side_name(position, side)} {rate:.0%}", box, theme.TITLE)
    if is_go(position):
        text = (
            tr("leads by {points:.1f}", points=lead)
            if lead >= 0
            else tr("trails by {points:.1f}", points=-lead)
        )
    else:
        text = tr("a draw counts as half")
    canvas.text(text, box._replace(x=taken.right + 18), theme.LABEL, theme.DIM)
    if analysis.visits > 1:
        canvas.text(
            tr("{count:,} visits", count=analysis.visits), box, theme.SMALL, theme.DIM, "right"
        )
