"""One node in full: its board, its figures, and the moves from it."""

from collections.abc import Callable

from ai.engine.trace import FrozenTree
from ai.engine.tree import ROOT
from game.position import Position
from training.language import tr
from ui.window import theme
from ui.window.screens.search_tree.narration import figure, node_name
from ui.window.screens.search_tree.options import draw_options, percent
from ui.window.screens.search_tree.steps import Phase, Step
from ui.window.toolkit.canvas import Canvas
from ui.window.toolkit.charts import compact
from ui.window.toolkit.controls import Button
from ui.window.toolkit.layout import FILL, Box
from ui.window.toolkit.lists import Scroller
from ui.window.views import overlays
from ui.window.views.boards import draw_position
from ui.window.views.boards.board import Board
from ui.wording import move_name, side_name, whose_turn

ROLLOUT_SECONDS = 1.8


class Inspector:
    def __init__(
        self, pick: Callable[[int], object], search_from: Callable[[Position], object]
    ) -> None:
        self._pick, self._search_from = pick, search_from
        self._scroller = Scroller()
        self._step: Step | None = None
        self._node = ROOT
        self._played = 0.0  # the share of the rollout that has been shown

    def animate(self, step: Step, seconds: float) -> bool:
        if step is not self._step:
            self._step, self._played, self._scroller.first = step, 0.0, 0
        elif step.rollout:
            self._played = min(self._played + seconds / ROLLOUT_SECONDS, 1)
        return bool(step.rollout) and self._played < 1

    def draw(self, canvas: Canvas, box: Box, step: Step, node: int, take_back: Button) -> None:
        if node != self._node:
            self._node, self._scroller.first = node, 0
        upper, lower = box.rows(324, FILL, gap=12)
        canvas.panel(upper)
        canvas.panel(lower)
        top, foot = upper.inset(16, 14).rows(256, FILL, gap=10)
        picture, figures = top.columns(256, FILL, gap=16)
        hint, button = foot.columns(256, FILL, gap=16)
        _draw_figures(canvas, figures, step.tree, node)
        canvas.text(tr("Click a point to search from that move."), hint, theme.SMALL, theme.DIM)
        take_back.draw(canvas, button)
        if step.rollout and node == step.node:
            self._draw_rollout(canvas, picture, lower.inset(20, 12), step.rollout)
            return
        judged = step.simulation if step.phase is Phase.EVALUATION and node == step.node else None
        tree = judged.after if judged else step.tree
        self._draw_board(canvas, picture, tree, node, step)
        if tree.options(node):
            draw_options(canvas, lower.inset(20, 10), tree, node, self._scroller, self._pick)
        else:
            over = tree.position(node).is_over
            text = tr("No moves follow.") if over else tr("Nothing is known about this node yet.")
            canvas.text(text, lower, theme.LABEL, theme.DIM, "centre")

    def _draw_board(
        self, canvas: Canvas, box: Box, tree: FrozenTree, node: int, step: Step
    ) -> None:
        position = tree.position(node)
        board = draw_position(canvas, box, position, coordinates=True, behind=theme.PANEL)
        if tree.is_guided and tree.visits(node) == 1:
            overlays.draw_policy(board, tree.priors(node))
        else:
            _draw_visits(board, tree, node)
        if step.choice and node == step.node:
            overlays.draw_suggestion(board, step.choice.move, theme.BLUE)
        if not position.is_over:
            board.on_click(lambda cell: self._search_from(position.play(cell)))

    def _draw_rollout(self, canvas: Canvas, picture: Box, box: Box, line: list[Position]) -> None:
        line = line[: 1 + int(self._played * (len(line) - 1))]
        draw_position(canvas, picture, line[-1], coordinates=True, behind=theme.PANEL)
        title, words = box.rows(26, FILL, gap=2)
        canvas.text(tr("The random moves"), title, theme.STRONG)
        names = (move_name(it, it.last_move) for it in line[1:] if it.last_move is not None)
        self._scroller.text(canvas, words, " ".join(names), theme.LABEL, theme.DIM)


def _draw_figures(canvas: Canvas, box: Box, tree: FrozenTree, node: int) -> None:
    position = tree.position(node)
    siblings = [] if node == ROOT else tree.options(tree.parent(node))
    own = next((it for it in siblings if it.node == node), None)
    figures = {
        tr("Visits"): f"{tree.visits(node):,}",
        tr("Value"): figure(tree.value(node)),
        tr("Prior"): percent(own.prior) if own and tree.is_guided else "–",
        tr("Bonus"): figure(own.bonus if own else None, signed=False),
    }
    title, turn, _, *rows, _, note = box.rows(30, 20, 8, *[27] * len(figures), 8, FILL, gap=0)
    name = tr("After {move}", move=node_name(tree, node))
    canvas.text(tr("The root") if node == ROOT else name, title, theme.HEADING)
    to_play = whose_turn(position)
    canvas.text(tr("Game over") if position.is_over else to_play, turn, theme.SMALL, theme.DIM)
    for (label, text), row in zip(figures.items(), rows, strict=True):
        canvas.text(label, row, theme.LABEL, theme.DIM)
        canvas.text(text, row, theme.LABEL, align="right")
    mover = side_name(position, -position.to_play)
    text = tr("The value is for {side}: +1 is a win, −1 a loss.", side=mover)
    canvas.paragraph(text, note, theme.SMALL)


def _draw_visits(board: Board, tree: FrozenTree, node: int) -> None:
    visits = {tree.move(child): tree.visits(child) for child in tree.children(node)}
    for move, count in visits.items():
        if count and move < board.stones.size:
            depth = count / max(visits.values())
            overlays.draw_badge(board, move, theme.mix(overlays.PALE, theme.ACCENT, depth))
            board.label(move, compact(count), theme.BACKGROUND, 0.3 if count < 1000 else 0.26)
