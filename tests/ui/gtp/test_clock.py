import pytest

from ui.gtp.clock import LAG, Clock


@pytest.mark.parametrize(
    "clock", [Clock(0, 0, 60), Clock(1, 1, 1, 1), Clock(10, 5, 3), Clock(30, 25, 0.5)]
)
def test_a_long_game_is_never_lost_on_time(clock):
    for move in range(70):
        spent = clock.allowance(max(81 - 2 * move, 10)) + LAG
        assert spent < clock.left + (0 if clock.stones else clock.period)
        clock.spend(spent)


def test_main_time_runs_into_byo_yomi_which_starts_again_after_its_stones():
    clock = Clock(10, 2, 1)
    clock.spend(3)
    assert (clock.left, clock.stones) == (8, 1)
    clock.spend(7)
    assert (clock.left, clock.stones) == (10, 2)
