"""What search, network and self-play rely on, checked for every game in the registry."""

import numpy as np
import pytest

from game import rules as contract
from game.compiled import seed_compiled
from game.position import Position
from game.refusal import Refusal
from game.registry import GAMES, rules_of
from game.rules import EMPTY, FIRST, SECOND, Setup
from tests.game.diagrams import planes_of


@pytest.fixture(params=GAMES, scope="module")
def rules(request):
    return rules_of(request.param)


def rollout(position):
    while not position.is_over:
        position = position.play(contract.random_move(position.state))
        assert position.move_number < 10 * position.pass_move
    return position


@pytest.fixture(scope="module")
def games(rules):
    seed_compiled(0)
    setups = [rules.default, *(Setup(size) for size in rules.sizes)]
    return [rollout(Position.start(rules, setup)).history() for setup in setups * 2]


@pytest.fixture(scope="module")
def undecided(games):
    return [position for game in games for position in game[:-1]]


def test_a_game_starts_empty_with_the_first_player(rules):
    start = Position.start(rules)
    assert (start.to_play, start.move_number, start.is_over) == (FIRST, 0, False)
    assert not start.stones.any()
    assert rules.default.size in rules.sizes
    assert rules.planes % 4 == 0


def test_players_alternate_and_moves_are_counted(games):
    for game in games:
        assert [it.move_number for it in game] == list(range(len(game)))
        assert [it.to_play for it in game] == [(FIRST, SECOND)[n % 2] for n in range(len(game))]


def test_reset_forgets_the_game_before(games):
    for start, *_, end in games:
        state = end.copy_state()
        contract.reset(state, start.setup.size, float(start.setup.komi), 0)
        reused = Position(start.rules, start.setup, state)
        assert np.array_equal(planes_of(reused), planes_of(start))
        assert contract.position_key(state) == contract.position_key(start.state)
        assert reused.legal_moves() == start.legal_moves()


def test_questions_change_nothing(undecided):
    for position in undecided[::7]:
        before = position.state.tobytes()
        planes_of(position), position.legal_moves(), position.sensible_moves(), position.margin
        position.play(contract.random_move(position.state))
        assert position.state.tobytes() == before


def test_there_is_always_a_sensible_move_and_each_is_legal(undecided):
    for position in undecided[::3]:
        assert set() < set(position.sensible_moves()) <= set(position.legal_moves())


def test_an_illegal_move_is_refused_with_a_reason(undecided):
    for position in undecided[::9]:
        for move in set(range(-1, position.pass_move + 2)) - set(position.legal_moves()):
            with pytest.raises(Refusal, match=r"\w+ \w+"):
                position.play(move)


def test_both_sides_can_win_and_owners_are_sides(rules):
    seed_compiled(1)
    ends = [rollout(Position.start(rules)) for _ in range(30)]
    assert {FIRST, SECOND} <= {np.sign(end.margin) for end in ends}
    for end in ends:
        owners = np.full(end.pass_move, 9, np.int8)
        contract.write_owners(end.state, owners)
        assert set(owners) <= {FIRST, EMPTY, SECOND}


def test_different_boards_have_different_keys_and_planes(undecided):
    by_key, by_planes = {}, {}
    for position in undecided:
        board = position.setup, position.stones.tobytes(), position.to_play
        assert by_key.setdefault(contract.position_key(position.state), board) == board
        assert by_planes.setdefault(planes_of(position).tobytes(), board) == board


def test_symmetries_turn_games_into_equal_games(rules, games):
    for game in games[:3]:
        start, middle, end = game[0], len(game) // 2, game[-1]
        symmetries = rules.symmetries(start.setup.size)
        assert symmetries[0].tolist() == list(range(start.pass_move))
        for sources in symmetries:
            targets = [*np.argsort(sources), start.pass_move]
            turned = [start]
            for position in game[1:]:
                turned.append(turned[-1].play(targets[position.last_move]))
            assert (turned[-1].is_over, turned[-1].margin) == (True, end.margin)
            assert np.array_equal(turned[-1].stones.ravel(), end.stones.ravel()[sources])
            assert np.array_equal(planes_of(turned[middle]), planes_of(game[middle])[sources])


def test_every_move_has_a_name_that_reads_back(rules):
    start = Position.start(rules)
    moves = list(range(start.pass_move + 1))
    assert [start.parse_move(start.move_name(move).swapcase()) for move in moves] == moves


def test_training_starts_from_playable_setups(rules):
    random = np.random.default_rng(0)
    for size in list(rules.sizes) * 40:
        setup = rules.even_setup(rules.training_setup(size, random), random.normal(0, 50))
        assert setup.size == size
        assert Position.start(rules, setup).sensible_moves()
