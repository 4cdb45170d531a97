"""What the agent makes of the moment on show: Q values, probabilities, or its action."""

from training.demos.catalogue import Demo, Family
from training.demos.messages import Frame
from training.language import tr
from ui.window import theme
from ui.window.toolkit.canvas import Canvas
from ui.window.toolkit.charts import compact
from ui.window.toolkit.controls import bar
from ui.window.toolkit.layout import FILL, Box

MOST_ROWS = 4
CAPTIONS = {
    Family.POLICY: "What it thinks now: probabilities",
    Family.CONTROL: "What it thinks now: its action, from −1 to 1",
}


def draw_thoughts(canvas: Canvas, box: Box, demo: Demo, frame: Frame) -> None:
    caption, body = box.rows(22, FILL, gap=0)
    text = CAPTIONS.get(demo.family, "What it thinks now: Q values")
    canvas.text(tr(text), caption, theme.SMALL, theme.DIM)

    numbers = frame.per_action
    value = frame.value if demo.family in CAPTIONS else None  # otherwise it is just the best Q
    ranked = sorted(range(len(numbers)), key=lambda action: -numbers[action])
    shown = sorted(ranked[: MOST_ROWS - (value is not None)])
    count = len(shown) + (value is not None)
    rows = body.rows(*[min(body.height / count, 28)] * count, gap=0)
    for action, row in zip(shown, rows, strict=False):
        names = demo.task.actions
        name = tr(names[action]) if names else tr("Action {number}", number=action)
        if demo.family is Family.CONTROL:
            _draw_lever(canvas, row, name, numbers[action])
        else:
            _draw_option(canvas, row, name, numbers, action, demo.family is Family.POLICY)
    if value is not None:
        _draw_row(canvas, rows[-1], tr("Critic's value"), _figure(value))


def _draw_option(
    canvas: Canvas, box: Box, name: str, numbers: list[float], action: int, probability: bool
) -> None:
    number, best = numbers[action], action == numbers.index(max(numbers))
    low, high = (0, 1) if probability else (1.05 * min(0, *numbers), 1.05 * max(0, *numbers))
    track = _draw_row(canvas, box, name, f"{number:.0%}" if probability else _figure(number), best)
    share = (number - low) / (high - low) if high > low else 0
    bar(canvas, track, share, theme.ACCENT if best else theme.DIM)


def _draw_lever(canvas: Canvas, box: Box, name: str, push: float) -> None:
    track = _draw_row(canvas, box, name, _figure(push))
    canvas.rect(track, theme.LINE, 4)
    reach = track.width * abs(push) / 2
    canvas.rect(
        track._replace(x=track.centre[0] - reach * (push < 0), width=reach), theme.ACCENT, 4
    )
    canvas.rule(track.at(0.5, -0.2), track.at(0.5, 1.2), theme.TEXT)


def _draw_row(canvas: Canvas, box: Box, name: str, figure: str, bold: bool = False) -> Box:
    """Returns the room between the name and the figure, in line with the sliders' tracks."""
    style = theme.LABEL_BOLD if bold else theme.LABEL
    left, middle, right = box.columns(126, FILL, 64, gap=0)
    canvas.text(name, left, style)
    canvas.text(figure, right, style, align="right")
    return middle.centred(middle.width, 12)


def _figure(number: float) -> str:
    return f"{number:.2f}".replace("-", "−") if abs(number) < 1000 else compact(number)
