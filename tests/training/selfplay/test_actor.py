import numpy as np
import pytest

from ai.engine.model import load_model
from game.go.planes import LAST_MOVE, MINE, SAFELY_MINE, SAFELY_THEIRS, THEIRS
from game.go.rules import RULES
from game.rules import Setup
from training.selfplay.actor import Actor, Order, value_targets
from training.selfplay.replay import Replay
from training.selfplay.samples import checked, examples, game_samples, position_of, sample_type


@pytest.fixture(scope="module")
def samples():
    actor, order = Actor("go", (5, 6), seed=1), Order(load_model("go").graph, 8, 0.2)
    harvests = [actor.play(order)]
    while sum(it.games for it in harvests) < 60 or len(set(harvests[-1].samples["size"])) < 2:
        harvests.append(actor.play(order))
    return np.concatenate([it.samples for it in harvests])


def test_value_targets_mix_td_lambda_with_the_result():
    last = 0.08 * 0.5 + 0.92 * 1
    first = 0.08 * -1 + 0.92 * last
    expected = [0.85 * first + 0.15, 0.85 * last + 0.15]
    assert value_targets(np.array([-1.0, 0.5]), 1.0) == pytest.approx(expected)


def test_samples_replay_to_positions_where_their_policy_is_legal(samples):
    for sample in samples[::7]:
        setup = Setup(int(sample["size"]), float(sample["komi"]), int(sample["handicap"]))
        position = position_of(RULES, setup, sample["moves"][: sample["ply"]].tolist())
        assert set(np.flatnonzero(sample["policy"])) <= set(position.sensible_moves())


def test_targets_are_for_the_player_to_move(samples):
    fives = samples[samples["size"] == 5]
    batch = examples(RULES, fives, np.random.default_rng(1))
    planes = batch.planes.reshape(len(fives), 25, -1)
    assert batch.owners[planes[..., SAFELY_MINE] > 0].mean() > 0.95
    assert batch.owners[planes[..., SAFELY_THEIRS] > 0].mean() < 0.05
    assert np.corrcoef(batch.win, batch.lead)[0, 1] > 0.5
    assert not batch.policy[:, :25][(planes[..., MINE] | planes[..., THEIRS]) > 0].any()


def test_planes_and_targets_turn_together():
    sample = game_samples(RULES, Setup(9), np.array([1, 20, 33]), np.array([1]))
    sample["policy"][0, 1], sample["owners"][0, 1] = 255, 1
    batch = examples(RULES, sample.repeat(64), np.random.default_rng(1))
    marked = batch.planes[..., LAST_MOVE].reshape(64, 81).argmax(1)
    assert len(set(marked)) == 8
    assert np.array_equal(marked, batch.policy.argmax(1))
    assert np.array_equal(marked, batch.owners.argmax(1))


def test_replay_draws_from_its_window_a_batch_of_the_usual_size_and_one_of_another():
    pushed = np.zeros(300, sample_type(RULES))
    pushed["lead"], pushed["size"] = np.arange(300), [5, 7, 9, 9, 9] * 60
    replay, random = Replay(RULES, capacity=100), np.random.default_rng(1)
    for part in np.split(pushed, 10):
        replay.push(part)
    usual, other = replay.batches(120, 40, random)
    assert usual["size"].tolist() == [9] * 100
    assert other["size"].tolist() in ([5] * 20, [7] * 20)
    assert min(*usual["lead"], *other["lead"]) >= 260
    assert set(replay.of_size(5, 2000, random)["lead"]) == set(range(200, 300, 5))


@pytest.mark.parametrize(
    ("field", "value"), [("size", 19), ("ply", 200), ("moves", 90), ("win", np.nan)]
)
def test_a_damaged_sample_is_caught_before_it_is_replayed(samples, field, value):
    damaged = checked(RULES, samples).copy()
    damaged[field][-1] = value
    with pytest.raises(ValueError, match="sample"):
        checked(RULES, damaged)
