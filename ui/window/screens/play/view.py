"""What the play screen draws that the watch screen does not."""

from typing import TYPE_CHECKING

from training.language import tr
from ui.engines import perfect_outcomes
from ui.window import theme
from ui.window.toolkit.canvas import Canvas
from ui.window.toolkit.controls import switch
from ui.window.toolkit.layout import FILL, Box
from ui.window.views import overlays
from ui.window.views.boards import BOARDS
from ui.window.views.boards.board import Board

if TYPE_CHECKING:
    from ui.window.screens.play.screen import Play


def draw_moves(canvas: Canvas, box: Box, screen: Play) -> None:
    canvas.panel(box)
    title, listing = box.inset(20, 14).rows(32, FILL)
    line = screen.game.positions
    canvas.text(tr("Moves") if len(line) > 1 else tr("How to play"), title, theme.HEADING)
    if len(line) > 1:
        screen.move_list.draw(canvas, listing.inset(-8, 0), line, screen.viewed, screen.go_to)
    else:
        canvas.paragraph(BOARDS[screen.name].how_to_play(), listing)


def draw_switches(canvas: Canvas, box: Box, screen: Play) -> None:
    left, right = box.columns(FILL, FILL)
    teaching, change = screen.app.settings.teaching, screen.app.change_settings
    switch(canvas, left, tr("Analysis"), screen.analysing, screen.set_analysing)
    switch(canvas, right, tr("Teaching"), teaching, lambda on: change(teaching=on))


def draw_marks(board: Board, screen: Play) -> None:
    position, current, cell = screen.position, screen.looking_at is None, board.hovered
    if mistake := screen.explained or (screen.offer if current else None):
        overlays.draw_mistake(board, mistake)
        return
    if current and screen.may_move and cell is not None and not position.objection(cell):
        board.piece(cell, position.to_play, 0.45)
    if screen.analysing and not screen.shows_count:
        screen.draw_analysis_overlay(board)
    elif screen.app.settings.teaching and position.to_play in screen.game.people:
        overlays.draw_outcomes(board, perfect_outcomes(position))
    if current and screen.hint is not None:
        overlays.draw_suggestion(board, screen.hint)
