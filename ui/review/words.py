"""A review in words, the same in the terminal, in an annotated record and in the window."""

import re

from ai.engine.analysis import Analysis
from ai.engine.review import Verdict
from game.record import GameRecord
from game.rules import FIRST, SECOND
from training.language import tr
from ui import wording
from ui.printable import printable

_AREA_RULES = re.compile(
    r"chinese|area|aga|nz|new zealand|tromp|goe|\bing\b|中国|中國", re.IGNORECASE
)


def player_name(record: GameRecord, side: int) -> str:
    return printable(record.player(side)).strip() or wording.side_name(record.root.position, side)


def pairing(record: GameRecord) -> str:
    first, second = (player_name(record, side) for side in (FIRST, SECOND))
    return tr("{first} against {second}", first=first, second=second)


def result(record: GameRecord) -> str:
    return wording.result(record.root.position, printable(record.result)[:24])


def can_analyse(record: GameRecord) -> bool:
    return record.setup.size in record.rules.sizes


def caveat(record: GameRecord) -> str:
    """What a reader must know before trusting the numbers, or why there are none."""
    sizes, rules = record.rules.sizes, printable(record.root.text("RU")).strip()[:20]
    if record.setup.size > sizes[-1]:
        return tr("Analysis stops at {size}×{size}.", size=sizes[-1])
    if record.setup.size < sizes[0]:
        return tr("Analysis starts at {size}×{size}.", size=sizes[0])
    if not record.rules.ends_by_agreement or _AREA_RULES.search(rules):
        return ""
    if rules:
        return tr("Leads are area counts; the record's rules are {rules}.", rules=rules)
    return tr("Leads are area counts; the record names no rules.")


def standing(analysis: Analysis) -> str:
    position, rate = analysis.position, analysis.win_rate_of(FIRST)
    side = wording.side_name(position, FIRST)
    if not position.rules.ends_by_agreement:
        return f"{side} {rate:.0%}"
    return tr(
        "{side} {rate:.0%}, lead {lead:+z.1f}", side=side, rate=rate, lead=analysis.lead_of(FIRST)
    )


def cost(verdict: Verdict) -> str:
    number, move = verdict.position.move_number, wording.move_name(verdict.position, verdict.move)
    if verdict.points is None:
        return tr("Move {number}, {move}, was a mistake", number=number, move=move)
    template = "Move {number}, {move}, lost {points:.1f} points"
    return tr(template, number=number, move=move, points=verdict.points)


def better(verdict: Verdict) -> str:
    """The better move, as the subject of a sentence."""
    is_pass = verdict.better == verdict.position.pass_move
    return tr("Passing") if is_pass else verdict.position.move_name(verdict.better)


def summary(verdict: Verdict) -> str:
    return tr("{cost}. {better} was better.", cost=cost(verdict), better=better(verdict))
