import pytest

from training.selfplay.recipe import learning_rate_scale


@pytest.mark.parametrize(("time_before", "falls_from"), [(0, 0.8), (1, 0.6), (100, 0.3)])
def test_the_rate_falls_over_a_fifth_of_the_whole_run(time_before, falls_from):
    times = falls_from, (1 + falls_from) / 2, 1
    rates = [learning_rate_scale(0, it, time_before) for it in times]
    assert rates == pytest.approx([1, 0.55, 0.1])
