"""Who owns each point: by Benson's unconditional life, and by the area count."""

import numpy as np

from game.compiled import Record, compiled, inlined, record, scratch
from game.go.board import (
    EDGE,
    MAX_CELLS,
    MAX_POINTS,
    Board,
    count_around,
    neighbours,
    point_count,
)
from game.rules import EMPTY, FIRST, SECOND

NO_GROUP = -1

# Group g is made of members[starts[g]:starts[g + 1]].
Groups = record(
    total=np.int64,
    group_of=(np.int16, MAX_POINTS),
    members=(np.int16, MAX_CELLS),
    starts=(np.int16, MAX_CELLS + 1),
)
# For a chain: whether it may still be alive. For a region: whether only such chains enclose it.
Health = record(sound=(np.uint8, MAX_CELLS), eyes=(np.int16, MAX_CELLS))


@compiled
def find_groups(board: Record, groups: Record) -> None:
    """Split the board into connected groups of like points: chains, and empty regions."""
    for point in range(MAX_POINTS):
        groups.group_of[point] = NO_GROUP
    total = found = visited = 0
    for start in range(point_count(board)):
        if board.points[start] == EDGE or groups.group_of[start] != NO_GROUP:
            continue
        groups.starts[total], groups.group_of[start], groups.members[found] = found, total, start
        found += 1
        while visited < found:
            for point in neighbours(board, groups.members[visited]):
                if board.points[point] == board.points[start] and groups.group_of[point] != total:
                    groups.group_of[point], groups.members[found] = total, point
                    found += 1
            visited += 1
        total += 1
    groups.total, groups.starts[total] = total, found


@inlined
def members(groups: Record, group: int) -> np.ndarray:
    return groups.members[groups.starts[group] : groups.starts[group + 1]]


@compiled
def _touches(board: Record, groups: Record, point: int, group: int) -> bool:
    up, left, right, down = neighbours(board, point)
    of = groups.group_of
    return of[up] == group or of[left] == group or of[right] == group or of[down] == group


@compiled
def _credit_eye(board: Record, groups: Record, region: int, colour: int, health: Record) -> None:
    """A region is an eye of each chain that has all its empty points as liberties."""
    points = members(groups, region)
    for first in points:
        if board.points[first] != EMPTY:
            continue
        around = neighbours(board, first)
        for side in range(4):
            chain = groups.group_of[around[side]]
            vital = board.points[around[side]] == colour
            for earlier in range(side):
                vital &= groups.group_of[around[earlier]] != chain
            for point in points:
                if not vital:
                    break
                if board.points[point] == EMPTY:
                    vital = _touches(board, groups, point, chain)
            if vital:
                health.eyes[chain] += 1
        return


@compiled
def _strike_out(board: Record, groups: Record, colour: int, health: Record) -> bool:
    """One round of Benson's algorithm: drop chains short of two eyes, and the regions by them."""
    for group in range(groups.total):
        health.eyes[group] = 0
    for group in range(groups.total):
        if health.sound[group] and board.points[members(groups, group)[0]] != colour:
            _credit_eye(board, groups, group, colour, health)
    changed = False
    for group in range(groups.total):
        stones = members(groups, group)
        if health.sound[group] and board.points[stones[0]] == colour and health.eyes[group] < 2:
            health.sound[group], changed = False, True
            for stone in stones:
                for point in neighbours(board, stone):
                    if board.points[point] != EDGE:
                        health.sound[groups.group_of[point]] = False
    return changed


@compiled
def _mark_safe(board: Record, colour: int, safe: Record) -> None:
    own_stones = scratch(Board)
    own_stones.size = board.size
    for point in range(MAX_POINTS):
        own_stones.points[point] = EMPTY if board.points[point] == -colour else board.points[point]
    groups, health = scratch(Groups), scratch(Health)
    find_groups(own_stones, groups)
    for group in range(groups.total):
        health.sound[group] = True
    while _strike_out(board, groups, colour, health):
        pass
    for group in range(groups.total):
        if not health.sound[group]:
            continue
        # With two points away from the walls, the opponent might have room for two eyes.
        inner = 0
        for point in members(groups, group):
            inner += count_around(board, point, colour) == 0
        if inner <= 1:
            for point in members(groups, group):
                safe.points[point] = colour


@compiled
def find_safe(board: Record, safe: Record) -> None:
    """Mark on the board `safe` what each colour keeps even if it always passes."""
    safe.size = board.size
    for point in range(MAX_POINTS):
        safe.points[point] = EMPTY
    for colour in (FIRST, SECOND):
        _mark_safe(board, colour, safe)


@compiled
def fill_territory(board: Record) -> None:
    """Give each empty region that only one colour borders to that colour."""
    groups = scratch(Groups)
    find_groups(board, groups)
    for group in range(groups.total):
        region = members(groups, group)
        if board.points[region[0]] != EMPTY:
            continue
        black = white = False
        for point in region:
            black |= count_around(board, point, FIRST) > 0
            white |= count_around(board, point, SECOND) > 0
        for point in region:
            board.points[point] = black * FIRST + white * SECOND
