"""A car that must reach a goal past round obstacles, which it knows only through three sensors.

A point or a direction is a complex number, x + yj.
"""

import cmath
import math
from typing import Any, NamedTuple

import gymnasium as gym
import numpy as np

from assets.palette import ACCENT, BACKGROUND, BAD, BLUE, DIM, LINE, TEXT, WARNING
from game.sketch import Sketch

FIELD = 30 + 20j
TICK = 0.1  # seconds
TOP_SPEED, SPEED_CHANGE = 4.0, 0.5
FULL_LOCK, STEERING_CHANGE = math.radians(40), math.radians(10)
WHEELBASE = 1.0
CAR_RADIUS, GOAL_RADIUS = 0.45, 1.2

SENSOR_RANGE = 5.0
# From and to, anticlockwise from the car's heading: ahead, left and right.
SECTORS = [(math.radians(a), math.radians(b)) for a, b in ((-15, 15), (15, 90), (-90, -15))]

OBSTACLES = 4
GAP = 2.5  # at least this much room between obstacles, and around the start and the goal
SAFE_CLEARANCE = 1.0
GOAL_REWARD, CRASH_REWARD = 10.0, -10.0


class Obstacle(NamedTuple):
    centre: complex
    radius: float

    def distance(self, point: complex) -> float:
        return abs(point - self.centre) - self.radius


class CruiseCar(gym.Env):
    """Observation: how near an obstacle is ahead, left and right (0 for none in range, 1 for
    touching), speed, steering angle, and the cosine and sine of the goal's bearing.

    Action: the change of speed and of steering, as shares of ±0.5 and ±10°.
    """

    metadata = {"render_modes": ["rgb_array"], "render_fps": 20}  # noqa: RUF012
    render_width = 600

    def __init__(self, render_mode: str | None = None) -> None:
        self.render_mode = render_mode
        self.observation_space = gym.spaces.Box(-1, 1, (7,))
        self.action_space = gym.spaces.Box(-1, 1, (2,))

    def reset(
        self, *, seed: int | None = None, options: dict | None = None
    ) -> tuple[np.ndarray, dict]:
        """The option `keep_layout` starts again with the same goal and obstacles."""
        super().reset(seed=seed)
        if not (options and options.get("keep_layout")):
            self._lay_out()
        self.position = self.start
        self.heading = cmath.phase(self.goal - self.start) + self.np_random.uniform(-0.5, 0.5)
        self.speed = self.steering = 0.0
        self.trail = [self.position]
        return self._observe(), {}

    def step(self, action: np.ndarray) -> tuple[np.ndarray, float, bool, bool, dict]:
        before = abs(self.goal - self.position)
        self._drive(*action.tolist())
        remaining = abs(self.goal - self.position)
        clearance = self.clearance()

        crashed = clearance <= 0
        arrived = remaining <= GOAL_RADIUS and not crashed
        crowding = max(0.0, 1 - clearance / SAFE_CLEARANCE)
        reward = before - remaining - 0.3 * crowding
        reward += GOAL_REWARD * arrived + CRASH_REWARD * crashed
        return self._observe(), reward, crashed or arrived, False, {"is_success": arrived}

    def clearance(self) -> float:
        return min(it.distance(self.position) for it in self.obstacles) - CAR_RADIUS

    def sense(self) -> list[float]:
        """The distance to the nearest part of any obstacle, in each sector."""
        nearest = [SENSOR_RANGE] * len(SECTORS)
        for obstacle in self.obstacles:
            if obstacle.distance(self.position) < SENSOR_RANGE:
                distance, bearing = cmath.polar(self._relative(obstacle.centre))
                for index, (first, last) in enumerate(SECTORS):
                    # The nearest part lies along the ray that points most nearly at the centre.
                    miss = bearing - _clamp(bearing, first, last)
                    along, across = distance * math.cos(miss), distance * math.sin(miss)
                    if along > 0 and abs(across) < obstacle.radius:
                        hit = along - math.sqrt(obstacle.radius**2 - across**2)
                        nearest[index] = _clamp(hit, 0, nearest[index])
        return nearest

    def move_goal(self, point: complex) -> None:
        self.goal = point

    def drop_obstacle(self, point: complex) -> None:
        """Add one here, unless that would bury the car or its start."""
        obstacle = Obstacle(point, 1.2)
        if min(map(obstacle.distance, (self.position, self.start))) > CAR_RADIUS:
            self.obstacles.append(obstacle)

    def render(self) -> Any:
        sketch = Sketch(FIELD, self.render_width)
        for (first, last), reach in zip(SECTORS, self.sense(), strict=True):
            rim = [self._absolute(cmath.rect(reach, it)) for it in np.linspace(first, last, 16)]
            colour = WARNING if reach < SENSOR_RANGE else BLUE
            sketch.polygon([self.position, *rim], colour + "30")
            sketch.line([self.position, *rim, self.position], 0.05, colour + "90")
        for centre, radius in self.obstacles:
            sketch.disc(centre, radius, DIM)
            sketch.disc(centre, radius - 0.08, LINE)
        for share, colour in ((1, ACCENT), (0.75, BACKGROUND), (0.4, ACCENT)):
            sketch.disc(self.goal, share * GOAL_RADIUS, colour)
        sketch.line(self.trail, 0.1, BLUE)
        body = (0.7, -0.5 + 0.45j, -0.25, -0.5 - 0.45j)
        sketch.polygon(map(self._absolute, body), TEXT if self.clearance() > 0 else BAD)
        return sketch.pixels()

    def _drive(self, throttle: float, turn: float) -> None:
        self.speed = _clamp(self.speed + SPEED_CHANGE * _clamp(throttle, -1, 1), 0, TOP_SPEED)
        steering = self.steering + STEERING_CHANGE * _clamp(turn, -1, 1)
        self.steering = _clamp(steering, -FULL_LOCK, FULL_LOCK)
        self.heading += TICK * self.speed * math.tan(self.steering) / WHEELBASE
        ahead = self._absolute(TICK * self.speed)
        # The car slides along the fence, which its sensors do not see.
        self.position = complex(
            _clamp(ahead.real, 0, FIELD.real), _clamp(ahead.imag, 0, FIELD.imag)
        )
        self.trail.append(self.position)

    def _observe(self) -> np.ndarray:
        nearness = [1 - reach / SENSOR_RANGE for reach in self.sense()]
        bearing = cmath.phase(self._relative(self.goal))
        motion = [self.speed / TOP_SPEED, self.steering / FULL_LOCK]
        return np.array([*nearness, *motion, math.cos(bearing), math.sin(bearing)], np.float32)

    def _lay_out(self) -> None:
        uniform = self.np_random.uniform
        self.start, self.goal = complex(2.5, uniform(4, 16)), complex(27.5, uniform(4, 16))
        self.obstacles: list[Obstacle] = []
        while len(self.obstacles) < OBSTACLES:
            spread = 7 if self.obstacles else 1.5  # the first one stands in the way
            on_the_way = self.start + (self.goal - self.start) * uniform(0.2, 0.8)
            new = Obstacle(on_the_way + 1j * uniform(-spread, spread), uniform(0.9, 1.6))
            room = [new.distance(self.start), new.distance(self.goal)]
            room += [new.distance(old.centre) - old.radius for old in self.obstacles]
            if min(room) >= GAP and new.radius < new.centre.imag < FIELD.imag - new.radius:
                self.obstacles.append(new)

    def _relative(self, point: complex) -> complex:
        """As the driver sees it: x is ahead, and y is to the left."""
        return (point - self.position) * cmath.rect(1, -self.heading)

    def _absolute(self, point: complex) -> complex:
        return self.position + point * cmath.rect(1, self.heading)


def _clamp(value: float, low: float, high: float) -> float:
    return low if value < low else high if value > high else value


gym.register("kosumi/CruiseCar-v0", f"{__name__}:CruiseCar", max_episode_steps=200)
