from itertools import combinations

import pytest

from ai.engine.trace import Trace
from ai.engine.tree import ROOT
from ai.engine.uct import RolloutSearch
from game.position import Position
from game.registry import rules_of
from game.rules import Setup
from ui.window.screens.search_tree import screen as screen_module
from ui.window.screens.search_tree.layout import arrange, excerpt, extent
from ui.window.screens.search_tree.steps import Phase


@pytest.fixture
def lesson(window, monkeypatch):
    monkeypatch.setattr("random.getrandbits", lambda _: 1)
    screen = window.open("search_tree")
    window.settle()
    return screen


def press_and_settle(window, *labels):
    for label in labels:
        window.click(label)
        window.settle()


def root_visits(screen):
    tree = screen.walk.step.tree
    return sorted(map(tree.visits, tree.children(ROOT)))


def test_a_simulation_goes_through_four_phases_and_only_the_last_counts_a_visit(
    window, lesson, monkeypatch
):
    monkeypatch.setattr("ui.window.screens.search_tree.inspector.ROLLOUT_SECONDS", 0.1)
    assert window.sees("The tree starts as one node")
    for words, simulations, nodes in (
        ("UCT tries every move once", 0, 1),
        ("becomes a new node", 0, 2),
        ("play at random", 0, 2),
        ("gains a visit", 1, 2),
    ):
        window.click("Next step")
        assert window.sees(words)
        assert window.sees(f"Simulations: {simulations} · nodes: {nodes}")
    window.click("Step back")
    assert window.sees("play at random")
    end = lesson.walk.step.rollout[-1]
    window.wait_for(f"{end.move_name(end.previous.last_move)} {end.move_name(end.last_move)}")


def test_selection_names_the_move_that_the_simulation_then_takes(window, lesson):
    press_and_settle(window, "Guided by the network", "+100")
    window.press("→")
    step = lesson.walk.step
    taken = step.tree.root.move_name(step.simulation.after.move(step.simulation.path[1]))
    assert window.sees(f"X takes {taken}, whose")


def test_a_larger_constant_spreads_the_same_number_of_visits_more_evenly(window, lesson):
    press_and_settle(window, "+1,000")
    spreads = []
    for across in (0.1, 0.99):
        window.click("Exploration c", across)
        window.settle()
        assert sum(root_visits(lesson)) == 1000
        spreads.append(root_visits(lesson))
    assert spreads[0][-1] > 2 * spreads[1][-1]


def test_a_move_on_the_board_becomes_the_root_until_it_is_taken_back(window, lesson):
    for across, down in ((0.2, 0.2), (0.2, 0.5), (0.5, 0.2), (0.5, 0.5)):
        window.click("board", across, down)
        window.settle()
    window.click("board", 0.8, 0.2)
    assert window.sees("That move ends the game")
    press_and_settle(window, "+100")
    assert window.sees("C3 leads with")
    window.click("C3", nth=-1)  # the table's row, since deeper cards can have the same name
    assert window.sees("After C3 Game over")
    press_and_settle(window, "Take back")
    assert lesson.walk.step.tree.root.moves() == [0, 3, 1]


def test_it_runs_by_itself_until_paused_or_at_its_limit(window, lesson, monkeypatch):
    monkeypatch.setattr(screen_module, "MOST_SIMULATIONS", 4)
    window.click("Keep going")
    window.click("Pause")
    assert not lesson.busy
    window.press("Space")
    window.settle()
    assert sum(root_visits(lesson)) == 4
    assert not window.can_click("Next step")
    assert window.can_click("Restart")


def test_a_game_opens_it_on_its_own_position_with_the_network(window):
    position = Position.start(rules_of("go"), Setup(7, 9.0)).play(24)
    window.open("play", position=position.play(25))
    window.wait_until(lambda: window.can_click("Analysis"))
    window.click("Analysis")
    window.click("Search tree")
    window.wait_for("Your game")
    tree = window.screen.walk.step.tree
    assert tree.is_guided
    assert tree.root.moves() == [24, 25]


def test_a_board_too_large_for_the_engine_is_refused(window):
    window.open("search_tree", position=Position.start(rules_of("go"), Setup(13, 7.0)))
    window.wait_for("boards from 5×5 to 9×9")
    assert len(window.app.stack) == 2


@pytest.mark.parametrize(
    "choices", [("Go 9×9",), ("Guided by the network",), ("Go 5×5", "Guided by the network")]
)
def test_every_phase_reads_well(window, lesson, choices):
    press_and_settle(window, *choices, "+100")
    for language in ("zh", "en"):
        window.app.change_settings(language=language)
        for _ in range(25):
            window.press("→")
            assert window.text_faults() == []
    while lesson.walk.step.phase is not Phase.EVALUATION:
        window.press("→")
    window.check_text()
    window.click("Whole tree")
    window.check_text()


def test_an_excerpt_keeps_the_path_and_fits_its_room():
    trace = Trace(RolloutSearch(seed=2), Position.start(rules_of("tictactoe")))
    for _ in range(300):
        it = trace.simulate()
        spine = it.path[-4:]
        places = arrange(it.after, excerpt(it.after, spine, columns=10, rows=4))
        columns, rows = extent(places)
        assert set(spine) <= places.keys()
        assert columns <= 10
        assert rows <= 4
        for a, b in combinations(places.values(), 2):
            assert a.row != b.row or abs(a.column - b.column) >= 1
