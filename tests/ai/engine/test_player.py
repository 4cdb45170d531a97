import numpy as np
import pytest

from ai.engine.ending import Judge, dead_by_ownership
from ai.engine.guided import GuidedSearch
from ai.engine.model import load_model
from ai.engine.perfect import exact_value, move_values
from ai.engine.player import EnginePlayer, RandomPlayer
from ai.engine.search import Budget
from game import tictactoe
from game.go.editing import resumed
from game.go.rules import RULES
from game.go.scoring import count
from game.position import Position
from game.refusal import Refusal
from game.rules import FIRST, SECOND, Setup
from tests.game.diagrams import after, board, marked
from training.arena.every_line import play_every_line
from training.arena.match import Match

EMPTY_GRID = Position.start(tictactoe.RULES)

FINISHED = """
    . . X X O O . . .
    . o X . X O . O .
    . . X . X O O x .
    . X . X X O . O .
    . X X X O O . O .
    . . X O O . O . .
    . . X X O . O . .
    . X . X X O . O .
    . . . X O O . . .
"""
NEUTRAL_POINT = FINISHED.replace("X X O O . . .", "X X a O . . .", 1)
LAST_CAPTURE = """
    . . X X X O . . .
    . . X O O X O O .
    . . X O a X O . .
    . X X X O O O . .
    . . . X O . . O .
    . X . X O . . . .
    . . . X O . O . .
    . X . X O . . . .
    . . . X O . . . .
"""
SEKI = """
    . X X X . O X . .
    O O O O O O X . .
    X X X X X X X . .
    . . . . . . . . .
    X X X X X X X X X
    O O O O O O O O O
    . . . . . . . . .
    . . O . . . O . .
    . . . . . . . . .
"""
FALSE_EYE = """
    . o . o X . . . .
    o o o X X . . . .
    X X X X . . . . .
    . . . . . . X X X
    X X X X X X X O O
    O O O O O O O O .
    . . . . . . . . .
    . . O . . . O . .
    . . . . . . . . .
"""


def test_tic_tac_toe_is_a_draw_and_an_edge_loses_to_a_corner():
    assert exact_value(EMPTY_GRID) == 0
    values = move_values(after(EMPTY_GRID, "A1"))
    assert [move for move, value in values.items() if value == 0] == [4]


@pytest.mark.parametrize("side", [FIRST, SECOND])
@pytest.mark.parametrize("visits", [1, 2000])
def test_shipped_tic_tac_toe_is_perfect_on_every_line(side, visits):
    player = EnginePlayer(load_model("tictactoe"), visits=visits, seed=1)
    lines = play_every_line(EMPTY_GRID, side, player)
    assert lines["games"] > 50
    assert lines["lost"] == lines["missed"] == 0


def test_the_lowest_tic_tac_toe_level_can_be_beaten():
    lines = play_every_line(EMPTY_GRID, SECOND, EnginePlayer(load_model("tictactoe"), 1, seed=1))
    assert lines["lost"] > lines["games"] / 3
    assert lines["missed"] > 0


def test_an_unknown_level_is_refused(go_model):
    with pytest.raises(Refusal, match="from 1 to 10"):
        EnginePlayer(go_model, 11)


def test_higher_levels_win(go_model):
    start = Position.start(RULES, Setup(7, 9))
    low, middle, high = (EnginePlayer(go_model, it, capture_dead=True, seed=it) for it in (1, 4, 8))
    assert Match(start, low, RandomPlayer(1)).play(4).wins >= 3
    assert Match(start, middle, low).play(4).wins >= 3
    assert Match(start, high, middle).play(4).wins >= 3


@pytest.mark.parametrize("diagram", [FINISHED, NEUTRAL_POINT, SEKI, FALSE_EYE])
def test_dead_stones_are_found_and_living_ones_left(go_evaluator, diagram):
    assert Judge(go_evaluator, seed=1).dead_stones(board(diagram, komi=7)) == marked(diagram, "xo")


@pytest.mark.parametrize(("life", "is_dead"), [(-0.4, False), (-0.9, True)])
def test_a_stone_on_an_open_border_is_dead_only_beyond_doubt(life, is_dead):
    diagram = """
        . O x . X
        . O O X .
        x O X X .
        . O X . .
        . O X . .
    """
    position, (on_the_border, enclosed) = board(diagram), sorted(marked(diagram, "x"))
    owners = np.tile([-1.0, -1, 1, 1, 1], (5, 1))
    owners.flat[[on_the_border, enclosed]] = life
    dead = dead_by_ownership(position, owners)
    assert dead == ({on_the_border, enclosed} if is_dead else {enclosed})


def test_stones_that_share_a_lost_room_die_together():
    diagram = """
        . . . . o
        . o . . .
        X X X X X
        O O O O O
        . O . O .
    """
    position, dead = board(diagram), marked(diagram, "o")
    owners = np.repeat([0.6, 0.6, 1, -1, -1], 5).reshape(5, 5)
    owners.flat[min(dead)] = -0.1
    assert dead_by_ownership(position, owners) == dead


@pytest.mark.parametrize("komi", [-30, 0.5, 40])
@pytest.mark.parametrize("side", [FIRST, SECOND])
@pytest.mark.parametrize("level", [2, 8])
def test_it_passes_on_a_finished_board_whether_ahead_or_behind(go_model, level, side, komi):
    position = after(board(FINISHED, -side, komi), "pass")
    player = EnginePlayer(go_model, level, may_resign=False, seed=1)
    assert player.choose(position).move == position.pass_move


def test_it_connects_so_as_to_take_a_neutral_point(go_evaluator):
    diagram = """
        . . . O O . O X .
        . O O . . O O X .
        . O X O O O X X .
        . O X X X X . . .
        . O X . . . X X .
        . O O X X . . X .
        O X O O X . X X .
        n X O X . X . . .
        X c X X X . . . .
    """
    position, judge = after(board(diagram, SECOND, komi=7), "pass"), Judge(go_evaluator, seed=1)
    analysis = GuidedSearch(go_evaluator, seed=1).run(position, Budget(visits=1))
    assert {judge.tidy_move(analysis, position.pass_move)} == marked(diagram, "c")


def test_it_takes_the_last_neutral_point_before_passing(go_model):
    position = after(board(NEUTRAL_POINT, SECOND, komi=7), "pass")
    assert {EnginePlayer(go_model, 8, seed=1).choose(position).move} == marked(NEUTRAL_POINT, "a")


@pytest.mark.parametrize("komi", [-40, 40])
@pytest.mark.parametrize("side", [FIRST, SECOND])
def test_a_decided_game_is_not_left_with_stones_to_capture(go_evaluator, side, komi):
    position = resumed(after(board(LAST_CAPTURE, -side, komi), "pass"))
    analysis = GuidedSearch(go_evaluator, seed=1).run(position, Budget(visits=1))
    move = Judge(go_evaluator, seed=1).tidy_move(analysis, position.pass_move)
    assert {move} == marked(LAST_CAPTURE, "a")


@pytest.mark.parametrize("side", [FIRST, SECOND])
def test_it_passes_rather_than_fill_a_seki(go_evaluator, side):
    position = board(SEKI, side, komi=7)
    analysis = GuidedSearch(go_evaluator, seed=1).run(position, Budget(visits=1))
    assert Judge(go_evaluator, seed=1).tidy_move(analysis, position.pass_move) == position.pass_move


@pytest.mark.parametrize("level", [1, 8])
def test_it_does_not_answer_an_early_pass_with_a_pass(go_model, level):
    position = after(Position.start(RULES), "E5 C3 pass")
    assert EnginePlayer(go_model, level, seed=1).choose(position).move != position.pass_move


def play_out(position, players):
    while (
        not position.is_over
        and (move := players[position.to_play].choose(position).move) is not None
    ):
        position = position.play(move)
    return position


def test_capture_dead_leaves_no_dead_stone_to_a_passing_opponent(go_model):
    position, player = (
        board(FINISHED, komi=7),
        EnginePlayer(go_model, 8, capture_dead=True, may_resign=False, seed=1),
    )
    while not position.is_over:
        position = position.play(player.choose(position).move).play(position.pass_move)
    assert not any(position.stones.flat[cell] == SECOND for cell in marked(FINISHED, "o"))
    assert count(position).owners[:, :2].min() == FIRST


def test_it_resigns_a_hopeless_game_but_not_at_once(go_model):
    players = {side: EnginePlayer(go_model, 8, seed=1) for side in (FIRST, SECOND)}
    end = play_out(Position.start(RULES, Setup(9, 60)), players)
    assert not end.is_over
    assert end.to_play == FIRST
    assert end.move_number >= 28


@pytest.mark.parametrize("level", [1, 6, 8])
def test_no_level_plays_the_same_game_twice(go_model, level):
    player = EnginePlayer(go_model, level, seed=1)
    games = [
        play_out(Position.start(RULES, Setup(7, 9)), {1: player, -1: player}) for _ in range(3)
    ]
    assert len({tuple(game.moves()) for game in games}) == 3


@pytest.mark.parametrize("level", [1, 8])
def test_it_plays_on_when_a_small_board_is_lost_from_the_first_move(go_model, level):
    position = after(Position.start(RULES, Setup(5, 0.5)), "C3")
    assert EnginePlayer(go_model, level, seed=1).choose(position).move in range(25)
