import threading

import numpy as np
import pytest

from ai.engine import search as search_module
from ai.engine.analysis import children
from ai.engine.guided import GuidedSearch
from ai.engine.perfect import perfect_moves
from ai.engine.search import Budget
from ai.engine.uct import RolloutSearch
from game import tictactoe
from game.go.editing import with_komi
from game.go.rules import RULES
from game.position import Position
from game.refusal import Refusal
from game.rules import Setup
from tests.game.diagrams import after, board, marked

START = Position.start(RULES)


def assert_consistent(tree):
    """Each visit to an open node, after its first, went on to one child."""
    nodes = tree.nodes[: tree.header.length]
    assert not nodes["pending"].any()
    for index in np.flatnonzero(nodes["expanded"]):
        below = list(children(tree, index))
        assert nodes["visits"][index] == 1 + nodes["visits"][below].sum()
        assert (nodes["parent"][below] == index).all()
        assert np.array_equal(nodes["prior"][below], tree.priors[index, nodes["move"][below]])


@pytest.mark.parametrize("threads", [1, 3])
def test_it_spends_exactly_its_visits(go_evaluator, threads):
    search = GuidedSearch(go_evaluator, threads, seed=1)
    analysis = search.run(START, Budget(visits=600))
    assert analysis.visits == 600 == 1 + sum(it.visits for it in analysis.candidates)
    assert_consistent(search.tree)


def test_an_interruption_ends_every_thread(go_evaluator):
    search, before = GuidedSearch(go_evaluator, threads=3), set(threading.enumerate())

    def interrupt():
        if threading.current_thread() in before and search.visits > 50:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        search.run(START, Budget(visits=20_000), interrupt)
    for helper in set(threading.enumerate()) - before:
        helper.join()
    assert search.visits < 10_000


def test_one_visit_is_the_policys_top_move(go_evaluator):
    analysis = GuidedSearch(go_evaluator).run(START, Budget(visits=1))
    assert analysis.candidates == []
    assert analysis.best_move == analysis.policy.argmax()
    assert analysis.policy.sum() == pytest.approx(1)


def test_the_subtree_is_kept_for_the_next_move_but_not_for_another_komi(go_evaluator):
    search = GuidedSearch(go_evaluator, seed=1)
    best = search.run(START, Budget(visits=400)).candidates[0]
    kept = search.run(START.play(best.move), Budget(visits=1))
    assert kept.visits == best.visits
    assert_consistent(search.tree)
    deeper = search.run(kept.position, Budget(visits=10))
    assert deeper.visits > kept.visits
    assert deeper.owners.flat[best.move] > 0.2
    assert search.run(with_komi(kept.position, 0.5), Budget(visits=1)).visits == 1


def test_it_stops_when_told_and_when_its_memory_is_used(go_evaluator, monkeypatch):
    assert GuidedSearch(go_evaluator).run(START, Budget(), stop=lambda: True).visits == 1
    monkeypatch.setattr(search_module, "CAPACITY", search_module.SPARE_NODES + 200)
    search = GuidedSearch(go_evaluator)
    search.run(START, Budget())
    assert search.is_full
    assert search.tree.header.length < len(search.tree.nodes)


def test_komi_moves_the_lead(go_evaluator):
    search = GuidedSearch(go_evaluator, seed=1)
    low, high = (search.run(with_komi(START, it), Budget(visits=100)) for it in (0.5, 14.5))
    assert low.win_rate > 0.55 > 0.5 > high.win_rate
    assert 5 < low.lead - high.lead < 22


def test_it_finds_the_vital_point(go_evaluator):
    diagram = """
        . a . O X . .
        O O O O X . .
        X X X X X . .
        . . X . X X X
        X X X X O O O
        O O O O O . .
        . . O . O . .
    """
    analysis = GuidedSearch(go_evaluator, seed=1).run(board(diagram, komi=7), Budget(visits=400))
    assert {analysis.best_move} == marked(diagram, "a")
    assert analysis.owners[1, 0] > 0.3 > -0.5 > analysis.owners[6, 0]


def test_it_searches_only_the_moves_it_is_given(go_evaluator):
    analysis = GuidedSearch(go_evaluator).run_among([0, 1], START, Budget(visits=30))
    assert {it.move for it in analysis.candidates} <= {0, 1}


def test_a_board_beyond_the_network_is_refused(go_evaluator):
    with pytest.raises(Refusal, match="5×5 to 9×9"):
        GuidedSearch(go_evaluator).run(Position.start(RULES, Setup(13)), Budget(visits=1))


def test_uct_tries_every_move_once_and_then_finds_the_only_defence():
    position = after(Position.start(tictactoe.RULES), "A1")
    search = RolloutSearch(seed=1)
    assert [it.visits for it in search.run(position, Budget(visits=9)).candidates] == [1] * 8
    assert [search.run(position, Budget(visits=20_000)).best_move] == perfect_moves(position)
    assert_consistent(search.tree)


def test_more_exploration_spreads_ucts_visits():
    start = Position.start(tictactoe.RULES)
    greedy, curious = (RolloutSearch(c, seed=1).run(start, Budget(visits=2000)) for c in (0.1, 20))
    assert greedy.candidates[0].visits > 2 * curious.candidates[0].visits
