"""Go boards drawn in ASCII: X is Black, O is White, and other marks name empty points."""

import numpy as np

from game.go.editing import with_stones, with_turn
from game.go.rules import RULES
from game.position import Position
from game.rules import EMPTY, FIRST, SECOND, Setup, write_planes

STONES = {"X": FIRST, "O": SECOND}


def marked(diagram, marks):
    return {cell for cell, mark in enumerate(diagram.split()) if mark in marks}


def board(diagram, to_play=FIRST, komi=0.0):
    """Small x and o are stones too, for a test to pick out with `marked`."""
    marks = diagram.split()
    stones = {cell: STONES.get(mark.upper(), EMPTY) for cell, mark in enumerate(marks)}
    start = Position.start(RULES, Setup(round(len(marks) ** 0.5), komi))
    assert start.pass_move == len(marks)
    return with_turn(with_stones(start, stones), to_play)


def after(position, moves):
    for name in moves.split():
        position = position.play(position.parse_move(name))
    return position


def planes_of(position):
    planes = np.zeros((position.pass_move, position.rules.planes), np.uint8)
    write_planes(position.state, planes)
    return planes


def cells_in_plane(position, plane):
    return set(np.flatnonzero(planes_of(position)[:, plane]).tolist())


def looks_like(position, diagram):
    return position.stones.tolist() == board(diagram).stones.tolist()
