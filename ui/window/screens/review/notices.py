"""What the review screen says about the move on the board."""

from functools import partial
from typing import TYPE_CHECKING

from ai.engine.review import Verdict
from training.language import tr
from ui import wording
from ui.review import words
from ui.window import theme
from ui.window.views.notice import Notice, explanation_notice, mistake_notice

if TYPE_CHECKING:
    from ui.window.screens.review.screen import Review


def notice_for(screen: Review, mistake: Verdict | None) -> Notice:
    study, position = screen.study, screen.study.position
    if shown := screen.explained:
        return explanation_notice(shown, partial(screen.go_to, study.index))
    if mistake:
        return mistake_notice(mistake, partial(screen.explain, mistake))
    if not study.node.move:
        return _before_any_move(screen)
    headline = tr(
        "Move {number}: {event}", number=position.move_number, event=wording.last_event(position)
    )
    return Notice(headline, _assessment(screen), theme.BLUE if study.fork else theme.TEXT)


def _before_any_move(screen: Review) -> Notice:
    study, caveat = screen.study, words.caveat(screen.study.record)
    if not study.node.parent and (slip := screen.turning_point()):
        headline = tr(
            "{side}'s biggest drop: move {number}, {move}",
            side=wording.side_name(slip.position, slip.side),
            number=slip.position.move_number,
            move=wording.move_name(slip.position, slip.move),
        )
        hint = tr("Click to see why, or step on with →.")
        return Notice(headline, caveat or hint, theme.WARNING, partial(screen.explain, slip))
    hint = tr("Step on with →, or click the board to try a move.")
    return Notice(wording.whose_turn(study.position), caveat or hint)


def _assessment(screen: Review) -> str:
    study = screen.study
    if study.node is study.main_line[-1] and study.record.result:
        return tr("The record's result: {result}", result=words.result(study.record))
    verdict = screen.findings.verdicts.get(study.position)
    if verdict is None:
        return "" if screen.can_analyse else words.caveat(study.record)
    if verdict.move == verdict.better:
        return tr("Kosumi would play the same.")
    better = wording.move_name(verdict.position, verdict.better)
    if verdict.points is None or verdict.points < 0.05:
        return tr("As good as Kosumi's choice, {move}.", move=better)
    return tr(
        "It lost {points:.1f} points to Kosumi's choice, {move}.",
        points=verdict.points,
        move=better,
    )
