"""Many self-play games at once, each asking the network one question a batch."""

from typing import NamedTuple

import numpy as np

from ai.engine.batch import QUEUED, Batch, Cache, finish, simulate
from ai.engine.gumbel import best_considered, cool, sample_considered, write_improved_policy
from ai.engine.tree import NONE, ROOT, Tree, plant, tree_of
from game.compiled import Record, compiled, record
from game.rules import Rules, is_over, play
from training.selfplay.samples import longest_game

DECIDED, UNDECIDED = 0.93, 0.8  # wins beyond which, and back within which, a game counts as such
DECIDED_MOVES = 4
# Openings need variety, but later slips would only blur who was winning.
NOISE_HALF_LIFE, LEAST_NOISE = 8, 0.1

Table = record(
    considered=np.int64,  # root moves in the search under way
    decided_moves=np.int64,
    may_hurry=np.uint8,  # whether to finish the game without search once it is decided
    ended=np.uint8,
)
# What the player to move made of one position.
Turn = record(
    move=np.int64, searched=np.uint8, win=np.float32, lead=np.float32, surprise=np.float32
)


class Tables(NamedTuple):
    tables: np.ndarray  # [games] of Table
    states: np.ndarray  # [games]
    turns: np.ndarray  # [games, plies] of Turn
    policies: np.ndarray  # [games, plies, moves]
    noisy_logits: np.ndarray  # [games, moves]
    schedule: np.ndarray  # see halving_schedule


def new_tables(rules: Rules, size: int, games: int, schedule: np.ndarray) -> Tables:
    moves, plies = rules.cells(size) + 1, longest_game(rules.cells(size))
    return Tables(
        np.zeros(games, Table),
        np.zeros(games, rules.state),
        np.zeros((games, plies), Turn),
        np.zeros((games, plies, moves), np.float32),
        np.zeros((games, moves)),
        schedule,
    )


@compiled
def _note_search(turn: Record, tree: Tree, chosen: int) -> None:
    node = tree.nodes[chosen]
    turn.move, turn.searched = node.move, True
    turn.win, turn.lead = node.win_sum / node.visits, node.lead_sum / node.visits
    turn.surprise = abs(node.utility + tree.nodes[ROOT].first_utility)


@compiled
def _note_instinct(turn: Record, tree: Tree) -> None:
    root = tree.nodes[ROOT]
    turn.move, turn.searched, turn.surprise = root.untried, False, 0
    turn.win, turn.lead = -root.win_sum, -root.lead_sum


@compiled
def _make_move(room: Tables, game: int, tree: Tree) -> None:
    table, state = room.tables[game], room.states[game]
    turn = room.turns[game, state.move_number]
    threshold = UNDECIDED if table.decided_moves >= DECIDED_MOVES else DECIDED
    table.decided_moves = table.decided_moves + 1 if abs(turn.win) > threshold else 0
    table.considered = 0
    play(state, turn.move)
    table.ended = is_over(state) or state.move_number == room.turns.shape[1]
    plant(tree)


@compiled
def _next_child(room: Tables, game: int, tree: Tree) -> int:
    """The root's child to simulate next; or NONE for a bare root, after a move if one is due."""
    table, ply = room.tables[game], room.states[game].move_number
    turn, noisy_logits = room.turns[game, ply], room.noisy_logits[game]
    done = tree.nodes[ROOT].visits - 1
    if done < 0:
        return NONE
    if table.may_hurry and table.decided_moves >= DECIDED_MOVES:
        _note_instinct(turn, tree)
    else:
        if table.considered == 0:
            table.considered = sample_considered(tree, noisy_logits, len(room.schedule) - 1)
            cool(tree, noisy_logits, max(0.5 ** (ply / NOISE_HALF_LIFE), LEAST_NOISE))
        visits = room.schedule[table.considered]
        if done < (len(visits) if table.considered > 1 else 1):
            return best_considered(tree, noisy_logits, visits[done])
        _note_search(turn, tree, best_considered(tree, noisy_logits, visits[done - 1] + 1))
        write_improved_policy(tree, room.policies[game, ply])
    _make_move(room, game, tree)
    return NONE


@compiled
def gather(room: Tables, forest: Tree, batch: Batch, cache: Cache) -> int:
    """Play each game on until it needs the network or ends. Returns how many have ended."""
    ended = 0
    for game, table in enumerate(room.tables):
        tree = tree_of(forest, game)
        while not table.ended:
            child = _next_child(room, game, tree)
            if (
                table.ended
                or simulate(tree, room.states[game], child, batch, game, cache) == QUEUED
            ):
                break
        ended += table.ended
    return ended


@compiled
def answer(
    room: Tables,
    forest: Tree,
    batch: Batch,
    cache: Cache,
    per_cell: np.ndarray,
    per_board: np.ndarray,
) -> None:
    for game, table in enumerate(room.tables):
        if not table.ended:
            finish(tree_of(forest, game), batch, game, cache, per_cell, per_board)
