import cmath
import math

import gymnasium as gym
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from game.cruise_car import SECTORS, SENSOR_RANGE, CruiseCar, Obstacle


def car_among(*obstacles):
    """At 10 + 10j, heading right, with the goal straight ahead."""
    car = CruiseCar()
    car.reset(seed=0)
    car.position, car.heading, car.goal, car.obstacles = 10 + 10j, 0, 20 + 10j, [*obstacles]
    return car


def drive(car, action):
    """To the end of the episode."""
    rewards, ended = [], False
    while not ended:
        _, reward, ended, _, info = car.step(np.array(action))
        rewards.append(reward)
    return rewards, info["is_success"]


def test_it_is_a_proper_gymnasium_environment():
    check_env(gym.make("kosumi/CruiseCar-v0").unwrapped, skip_close_check=True)


@pytest.mark.parametrize(
    ("centre", "readings"),
    [(14 + 10j, [3, 5, 5]), (10 + 13j, [5, 2, 5]), (10 + 7j, [5, 5, 2]), (7 + 10j, [5, 5, 5])],
)
def test_it_senses_ahead_left_and_right_but_not_behind(centre, readings):
    assert car_among(Obstacle(centre, 1)).sense() == pytest.approx(readings)


def test_its_sensors_agree_with_a_search_of_each_rim():
    random = np.random.default_rng(0)
    rim = np.exp(1j * np.linspace(0, math.tau, 4000))
    for _ in range(50):
        offset = cmath.rect(random.uniform(1.6, 6), random.uniform(-math.pi, math.pi))
        points = offset + 1.5 * rim
        inside = [
            (first <= np.angle(points)) & (np.angle(points) <= last) for first, last in SECTORS
        ]
        expected = [abs(points[it]).min(initial=SENSOR_RANGE) for it in inside]
        car = car_among(Obstacle(10 + 10j + offset, 1.5))
        assert car.sense() == pytest.approx(expected, abs=0.01)


def test_speed_and_steering_change_by_limited_steps():
    car = car_among(Obstacle(0, 1))
    car.step(np.array([7.0, -7.0]))
    assert (car.speed, math.degrees(car.steering)) == pytest.approx((0.5, -10))


def test_nearing_the_goal_earns_reward_and_a_collision_costs_it():
    rewards, arrived = drive(car_among(Obstacle(0, 1)), [1.0, 0.0])
    assert arrived and min(rewards) > 0
    rewards, arrived = drive(car_among(Obstacle(15 + 10j, 1)), [1.0, 0.0])
    assert not arrived and rewards[-1] < -9


def test_driving_straight_at_the_goal_mostly_fails_on_ever_new_layouts():
    car, goals, arrivals = CruiseCar(), set(), 0
    for seed in range(100):
        car.reset(seed=seed)
        car.heading = cmath.phase(car.goal - car.position)
        goals.add(car.goal)
        arrivals += drive(car, [1.0, 0.0])[1]
    assert len(goals) == 100
    assert arrivals < 25


def test_an_edited_course_can_be_kept_and_never_buries_the_car():
    car = car_among()
    car.move_goal(5 + 5j)
    car.drop_obstacle(car.position)
    car.drop_obstacle(20 + 5j)
    car.reset(options={"keep_layout": True})
    assert (car.goal, [it.centre for it in car.obstacles]) == (5 + 5j, [20 + 5j])
