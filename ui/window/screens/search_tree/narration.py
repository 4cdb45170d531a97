"""What each step of a simulation does, in plain sentences."""

import math

from ai.engine.trace import FrozenTree, Option, Simulation
from ai.engine.tree import NONE, ROOT
from game.position import Position
from game.rules import FIRST, SECOND
from training.language import tr
from ui.window import theme
from ui.window.screens.search_tree.steps import Phase, Step
from ui.window.toolkit.canvas import Canvas
from ui.window.toolkit.layout import FILL, Box
from ui.wording import move_name, side_name


def figure(number: float | None, signed: bool = True) -> str:
    if number is None or number == math.inf:
        return "–" if number is None else "∞"
    return f"{number:{'+' if signed and abs(number) >= 0.005 else ''}z.2f}".replace("-", "−")


def node_name(tree: FrozenTree, node: int) -> str:
    return tr("root") if node == ROOT else move_name(tree.root, tree.move(node))


def draw_narration(canvas: Canvas, box: Box, step: Step) -> None:
    """The four phases, with this step's lit, over what it does."""
    names = {
        Phase.SELECTION: tr("Selection"),
        Phase.EXPANSION: tr("Expansion"),
        Phase.EVALUATION: tr("Evaluation") if step.tree.is_guided else tr("Rollout"),
        Phase.BACKUP: tr("Backup"),
    }
    top, words = box.rows(28, FILL, gap=8)
    for (phase, name), cell in zip(names.items(), top.columns(*[FILL] * 4), strict=True):
        lit = phase is step.phase
        look = (theme.STRONG, theme.ACCENT) if lit else (theme.BODY, theme.DIM)
        label, underline = cell.rows(FILL, 3, gap=2)
        canvas.text(f"{phase.value}  {name}", label, *look)
        canvas.rect(underline, theme.ACCENT if lit else theme.LINE, 1.5)
    canvas.paragraph(narrate(step), words, colour=theme.TEXT)


def narrate(step: Step) -> str:
    if not step.simulation:
        return _state_of(step.tree)
    if step.choice:
        return _selection(step.tree, step.node, step.choice)
    if step.phase is Phase.EXPANSION:
        return _expansion(step.simulation)
    if step.phase is Phase.EVALUATION:
        return _evaluation(step.simulation)
    return _backup(step.simulation)


def _state_of(tree: FrozenTree) -> str:
    favourite = max(tree.children(ROOT), key=tree.visits, default=None)
    if favourite is None:
        return tr(
            "The tree starts as one node, the root: the position on the board, judged once. Each "
            "simulation walks down the tree, adds a node, judges it, and carries the verdict "
            "back up."
        )
    return tr(
        "{move} leads with {visits:,} of {total:,} simulations, and is worth {value} to {side}. "
        "Visits gather where the results are good, so the most visited move is the one to trust.",
        move=node_name(tree, favourite),
        visits=tree.visits(favourite),
        total=tree.visits(ROOT) - 1,
        value=figure(tree.value(favourite)),
        side=side_name(tree.root, tree.root.to_play),
    )


def _selection(tree: FrozenTree, node: int, choice: Option) -> str:
    position = tree.position(node)
    side, move = side_name(position, position.to_play), move_name(position, choice.move)
    if choice.bonus == math.inf:
        return tr(
            "{side} has not tried {move} here. UCT tries every move once before it repeats any: "
            "with no visits, a move's exploration bonus is infinite.",
            side=side,
            move=move,
        )
    verdict = tr(
        "{side} takes {move}, whose value of {value} plus bonus of {bonus} is the highest score.",
        side=side,
        move=move,
        value=figure(choice.value),
        bonus=figure(choice.bonus, signed=False),
    )
    return f"{verdict} {_reason(tree.options(node), choice, position)}"


def _reason(options: list[Option], choice: Option, position: Position) -> str:
    best = max(options, key=lambda it: it.value)
    if choice.node == NONE:
        return tr(
            "It is untried, so its value is a guess from the position's own, "
            "and its bonus comes from the network's prior of {prior:.0%}.",
            prior=choice.prior,
        )
    if best.value <= choice.value:
        return tr("No move has a better value: the search is exploiting what it knows.")
    return tr(
        "{other} has a better value but a smaller bonus: the search is exploring.",
        other=move_name(position, best.move),
    )


def _expansion(it: Simulation) -> str:
    move = node_name(it.after, it.leaf)
    if len(it.after) == len(it.before):
        return tr("The game is over after {move}, so there is no node to add.", move=move)
    return tr(
        "The walk has left the tree, so the position after {move} becomes a new node. "
        "It has no visits and no value yet.",
        move=move,
    )


def _evaluation(it: Simulation) -> str:
    leaf = it.after.position(it.leaf)
    worth = {"value": figure(it.result_at(it.leaf)), "side": side_name(leaf, -leaf.to_play)}
    if leaf.is_over:
        return tr(
            "The game is over, so nothing need be guessed. {result} "
            "That is worth {value} to {side}, who moved into this node.",
            result=_result(leaf),
            **worth,
        )
    if it.rollout:
        return tr(
            "Both sides play at random until the game ends, at move {count} from here. {result} "
            "That is worth {value} to {side}, who moved into this node.",
            count=len(it.rollout) - 1,
            result=_result(it.rollout[-1]),
            **worth,
        )
    return tr(
        "No game is played out. The network looks once, and values the position at {value} for "
        "{side}, who moved into it. It also gives each reply a prior, and likes {reply} best.",
        reply=move_name(leaf, int(it.after.priors(it.leaf).argmax())),
        **worth,
    )


def _result(end: Position) -> str:
    if end.margin == 0:
        return tr("It is a draw.")
    return tr("{side} wins.", side=side_name(end, FIRST if end.margin > 0 else SECOND))


def _backup(it: Simulation) -> str:
    first = it.path[1]
    return tr(
        "Each node on the path gains a visit and averages in the result. Its sign flips at every "
        "level, since one side's gain is the other's loss. {move} is now worth {value} to {side}.",
        move=node_name(it.after, first),
        value=figure(it.after.value(first)),
        side=side_name(it.after.root, it.after.root.to_play),
    )
