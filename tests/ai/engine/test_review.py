from itertools import count

import numpy as np
import pytest

from ai.engine.analysis import Analysis, Candidate
from ai.engine.evaluator import Evaluator
from ai.engine.guided import GuidedSearch
from ai.engine.model import load_model
from ai.engine.review import (
    analyse_line,
    mistakes_among,
    positions_to_review,
    verdicts_on,
    worst_moves,
)
from game import sgf
from game.position import Position
from game.registry import rules_of
from game.rules import FIRST, SECOND
from tests.game.diagrams import after


def search_for(game):
    return GuidedSearch(Evaluator(load_model(game).graph), seed=0)


def opinion(position, black_lead, best):
    lead = black_lead * position.to_play
    rate = 0.5 + lead / 40
    candidate = Candidate(best, 100, rate, lead, 0.5, 0, 0, (best,))
    return Analysis(position, 100, rate, lead, [candidate], np.zeros(82), np.zeros((9, 9)))


def test_a_move_loses_what_its_side_s_lead_falls_by_unless_it_was_the_best():
    line = after(Position.start(rules_of("go")), "A1 B1 C1 D1 E1 F1 G1 H1 J1").history()
    black_leads = [0, -2, 3, -1, -3, -3.5, -3, -12, -14, -15.5]
    analyses = {it: opinion(it, lead, 40) for it, lead in zip(line, black_leads, strict=True)}
    analyses[line[6]] = opinion(line[6], -3, line[7].last_move)
    verdicts = verdicts_on(line, analyses)
    assert [it.points for it in verdicts] == [2, 5, 4, 0, 0.5, 0.5, 0, 0, 1.5]
    assert [it.points for it in worst_moves(verdicts, FIRST)] == [4, 2, 1.5]
    assert [it.points for it in worst_moves(verdicts, SECOND)] == [5]
    assert [it.position.move_number for it in mistakes_among(verdicts)] == [1, 2, 3, 9]


def test_tictactoe_is_judged_by_perfect_play():
    line = after(Position.start(rules_of("tictactoe")), "B2 B3 A3 C1 A1 C3 A2").history()
    analyses = dict(analyse_line(search_for("tictactoe"), line, visits=4))
    (mistake,) = mistakes_among(verdicts_on(line, analyses))
    assert (mistake.position.move_number, mistake.chances) == (2, 0.5)
    assert mistake.better in (0, 2, 6, 8)


def test_a_move_out_of_turn_is_judged_as_the_mover_s():
    line = [it.position for it in sgf.parse("(;SZ[7];B[dd];B[aa];W[cc])").main_line()]
    verdicts = verdicts_on(line, dict(analyse_line(search_for("go"), positions_to_review(line), 8)))
    assert [it.side for it in verdicts] == [FIRST, FIRST, SECOND]


@pytest.mark.parametrize("checks", [0, 100])
def test_a_stopped_review_yields_only_finished_positions(checks):
    line, calls = after(Position.start(rules_of("go")), "E5 C3 G7 C7 G3").history(), count()
    found = list(analyse_line(search_for("go"), line, 100, stop=lambda: next(calls) >= checks))
    assert len(found) < len(line)
    assert all(analysis.visits >= 100 for _, analysis in found)
