"""Who owns each empty point, on a board of any size."""

import numpy as np

from game.compiled import Record, compiled, inlined, record, scratch
from game.go.board import (
    EDGE,
    MAX_CELLS,
    MAX_POINTS,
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
