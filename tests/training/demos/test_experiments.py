from dataclasses import replace

import numpy as np
import pytest

from ai.agents.agent import Transitions
from training.demos.catalogue import DEMOS
from training.demos.experiments import EXPERIMENTS, RANDOM, Learner
from training.demos.findings import Findings, Trial
from training.demos.trials import run_experiment, shaped_reward


def briefly(name, xs, **changes):
    experiment = replace(EXPERIMENTS[name], xs=xs, **changes)
    return Findings(experiment, range(1), list(run_experiment(experiment, range(1))))


@pytest.mark.parametrize("name", ["replay", "dqn-family", "policy-gradients", "shaping"])
def test_every_variant_is_a_different_run_beside_a_measured_random_policy(name):
    findings = briefly(name, (0, 3000))
    assert findings.share_done == 1
    assert 12 < findings.spreads("score")[RANDOM].median[0] < 35
    assert len({str(trial.curves) for trial in findings.trials}) == len(findings.variants)


def test_a_blow_up_is_followed_to_the_end_and_only_an_overflow_is_cut_short():
    dqn = DEMOS["dqn"]
    variants = {
        "overflows": Learner(replace(dqn, settings=dqn.settings | {"learning_rate": 1e30})),
        "blows up": Learner(dqn.changed(learning_rate=0.1, target_sync=1)),
    }
    findings = briefly("replay", (0, 1500), variants=variants)
    assert [it.failures for it in findings.standings()] == [1, 0, 0]
    assert findings.spreads("predicted")["blows up"].median[1] > 1000


def test_uct_beats_chance_and_improves_with_simulations_unless_it_never_explores():
    found = briefly("uct-exploration", (10, 1000), variants={"0": 0.0, "√2": 1.414}).spreads(
        "score"
    )
    assert found[RANDOM].median[0] < found["√2"].median[0] < 0.9 < found["√2"].median[1]
    assert found["0"].median[1] < found["√2"].median[1]


def test_the_shaped_reward_falls_from_one_to_nothing_at_the_limits():
    observations = np.array([[0, 9, 0, 9], [-2.4, 0, 0, 0], [2.4, 0, -2.095, 0]])
    step = Transitions(None, None, np.ones(3), observations, None, None, None)
    assert shaped_reward(step) == pytest.approx([1, 0.5, 0], abs=1e-6)


def test_findings_are_medians_and_quartiles_over_seeds():
    trials = [Trial("Both", seed, {"score": [0, it]}) for seed, it in enumerate([1, 2, 3, 4, 90])]
    findings = Findings(EXPERIMENTS["replay"], range(5), trials)
    assert [it[1] for it in findings.spreads("score")["Both"]] == [2, 3, 4]
    assert findings.standings() == [("Both", 3, 1.5, 0)]
