"""What can be shown on top of a board."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

import numpy as np

from training.language import tr
from ui.window import theme
from ui.window.toolkit.charts import compact
from ui.window.toolkit.layout import Box
from ui.window.views.boards.board import Board
from ui.window.views.boards.go import SHELL, SLATE

if TYPE_CHECKING:
    from ai.engine.analysis import Candidate
    from ai.engine.review import Verdict
    from game.position import Position

MOST_CANDIDATES = 6
PUNISHMENT_MOVES = 5
PALE = (208, 221, 196)


def draw_candidates(board: Board, candidates: Sequence[Candidate]) -> None:
    """The mover's win rate over the visits. The more a move was searched, the deeper its colour."""
    most = max((it.visits for it in candidates), default=0)
    for rank, it in enumerate(candidates[:MOST_CANDIDATES]):
        if it.move < board.stones.size and (rank < 3 or it.visits >= most / 100):
            depth = 1 if rank == 0 else 0.7 * (it.visits / max(most, 1)) ** 0.5
            draw_badge(board, it.move, theme.mix(PALE, theme.ACCENT, depth))
            board.label(it.move, f"{it.win_rate:.0%}", theme.BACKGROUND, 0.24, drop=-0.09)
            board.label(it.move, compact(it.visits), theme.BACKGROUND, 0.18, drop=0.17)


def draw_policy(board: Board, policy: np.ndarray) -> None:
    """The network's first impression: policy[cells + 1], of which the last is the pass."""
    shares = policy[: board.stones.size]
    for cell in np.flatnonzero(shares >= 0.005).tolist():
        depth = float(shares[cell] / shares.max()) ** 0.5
        draw_badge(board, cell, theme.mix(theme.PALE_BLUE, theme.BLUE, depth))
        board.label(cell, f"{shares[cell]:.0%}", theme.BACKGROUND, 0.24)


def draw_territory(board: Board, ownership: np.ndarray) -> None:
    """Ownership runs from 1, the first player's, to −1. Stones are marked only when lost."""
    for cell, owner in enumerate(ownership.ravel().tolist()):
        if abs(owner) > 0.15 and owner * board.side_at(cell) <= 0:
            draw_owner(board, cell, owner)


def draw_owner(board: Board, cell: int, owner: float) -> None:
    square = Box.around(board.point(cell), board.pitch * (0.08 + 0.26 * abs(owner)))
    board.canvas.rect(square, SLATE if owner > 0 else SHELL, board.pitch / 24)


def draw_line(board: Board, position: Position, moves: Sequence[int]) -> None:
    """Numbered pieces for the moves expected next, up to the first that reuses a cell."""
    used = set()
    for number, move in enumerate(moves, 1):
        if move in used:
            break
        if move < board.stones.size:
            used.add(move)
            side = position.to_play if number % 2 else -position.to_play
            board.piece(move, side, 0.85)
            board.label(move, str(number), board.ink_on(side))


def draw_mistake(board: Board, mistake: Verdict) -> None:
    """On the position after it: the move ringed, the better one, and what can follow."""
    draw_line(board, mistake.position, mistake.punishment[:PUNISHMENT_MOVES])
    draw_suggestion(board, mistake.move, theme.BAD)
    draw_suggestion(board, mistake.better)


def draw_outcomes(board: Board, outcomes: Mapping[int, int]) -> None:
    """Whether each move wins (1), draws (0) or loses (−1) with perfect play."""
    verdicts = {
        1: (tr("wins"), theme.ACCENT),
        0: (tr("draws"), theme.DIM),
        -1: (tr("loses"), theme.BAD),
    }
    for cell, outcome in outcomes.items():
        board.label(cell, *verdicts[outcome], size=0.22)


def draw_suggestion(board: Board, cell: int, colour: theme.Colour = theme.ACCENT) -> None:
    if cell < board.stones.size:
        point, radius = board.point(cell), 0.47 * board.pitch
        board.canvas.circle(point, radius, colour, opacity=0.3 * (not board.side_at(cell)))
        board.canvas.circle(point, radius, colour, outline=min(board.pitch / 16, 5))


def draw_badge(board: Board, cell: int, colour: theme.Colour) -> None:
    board.canvas.circle(board.point(cell), min(0.96 * board.PIECE * board.pitch, 55), colour)
