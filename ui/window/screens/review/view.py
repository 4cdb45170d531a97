"""The review screen's layout: its header, its board, and the column of panels."""

from functools import partial
from typing import TYPE_CHECKING

from game.rules import FIRST, SECOND
from training.language import tr
from ui import wording
from ui.live_game import is_go
from ui.review import words
from ui.window import theme
from ui.window.screens.engine_screen import SIDE_WIDTH, board_and_side
from ui.window.screens.review import marks, notices, setting_up, tabs
from ui.window.toolkit.canvas import Canvas
from ui.window.toolkit.controls import Button, button_row, switch
from ui.window.toolkit.layout import FILL, Box
from ui.window.views import moves, notice, overlays, players
from ui.window.views.boards import draw_position
from ui.window.views.titles import game_title
from ui.window.views.win_graph import draw_win_graph

if TYPE_CHECKING:
    from ui.window.screens.review.screen import Review


def draw_review(canvas: Canvas, screen: Review) -> None:
    body = screen.header(canvas, "")
    board, side = board_and_side(body)
    tools = Box(body.right - SIDE_WIDTH, body.y - 46, SIDE_WIDTH - 40, 32)
    _draw_title(canvas, Box(body.x + 24, tools.y, tools.x - body.x - 40, 32), screen)
    _draw_tools(canvas, tools, screen)
    _draw_side(canvas, side, screen)
    _draw_board(canvas, board, screen)


def _draw_title(canvas: Canvas, box: Box, screen: Review) -> None:
    study = screen.study
    scoring, *terms = wording.terms(study.position) or [""]
    notes = [scoring * screen.can_analyse, *terms, tr("not saved") * study.is_unsaved]
    note = " · ".join(filter(None, notes))
    name, aside = box.columns(FILL, canvas.measure(note, theme.SMALL) + 2, gap=16)
    subject = study.path.name if study.path else game_title(study.position)
    title = f"{tr('Review')} · {subject}"
    canvas.text(title, name, theme.HEADING, elide=True)
    canvas.text(note, aside, theme.SMALL, theme.DIM, "right")


def _draw_tools(canvas: Canvas, box: Box, screen: Review) -> None:
    analysis, files = box.columns(FILL, 312)
    if screen.can_analyse:
        switch(canvas, analysis, tr("Analysis"), screen.analysing, screen.set_analysing)
    button_row(
        canvas,
        files,
        Button(tr("Open"), screen.browse),
        Button(tr("Paste"), screen.paste),
        Button(tr("Copy"), screen.copy),
        Button(tr("Save"), screen.save),
    )


def _draw_side(canvas: Canvas, box: Box, screen: Review) -> None:
    study, mistakes = screen.study, screen.mistakes()
    heights = players.HEIGHT, FILL, tabs.HEIGHT, notice.HEIGHT, theme.BUTTON_HEIGHT
    top, graph, middle, card, foot = box.rows(*heights, gap=12)
    names = [words.player_name(study.record, side) for side in (FIRST, SECOND)]
    doing = None if study.position.is_over else tr("to play")
    players.draw_players(canvas, top, study.position, names, doing)
    if screen.brush is not None:
        setting_up.draw_tools(canvas, graph._replace(height=foot.bottom - graph.y), screen)
        return
    ringed = {index for index, it in enumerate(study.positions) if it in mistakes}
    _draw_overview(canvas, graph, screen, ringed)
    tabs.draw_tabs(canvas, middle, screen)
    strip = notices.notice_for(screen, mistakes.get(study.position)).draw(canvas, card)
    moves.draw_strip(canvas, strip, study.positions, study.index, screen.go_to, ringed)
    steps, actions = foot.columns(168, FILL, gap=12)
    moves.draw_steps(canvas, steps, study.positions, study.index, screen.go_to)
    button_row(canvas, actions, *_actions(screen))


def _actions(screen: Review) -> list[Button]:
    position = screen.study.position
    play_on = partial(screen.app.open, "new_game", position=position)
    go_only = [
        Button(tr("Pass"), partial(screen.play, position.pass_move)),
        Button(tr("Set up"), partial(screen.set_brush, FIRST)),
    ]
    return [
        Button(tr("Undo"), screen.undo_action()),
        *(go_only if is_go(position) else []),
        *([Button(tr("Play on"), play_on if screen.can_go_on else None)] * screen.can_analyse),
    ]


def _draw_overview(canvas: Canvas, box: Box, screen: Review, ringed: set[int]) -> None:
    line, index = screen.study.positions, screen.study.index
    if not screen.can_analyse:
        canvas.panel(box)
        screen.move_list.draw(canvas, box.inset(12), line, index, screen.go_to)
        return
    analyses = screen.analyst.analyses
    draw_win_graph(canvas, box, line, analyses, index, screen.go_to, ringed, is_go(line[0]))


def _draw_board(canvas: Canvas, box: Box, screen: Review) -> None:
    position = screen.study.position
    board = draw_position(canvas, box, position, screen.app.settings.coordinates)
    board.on_click(screen.click)
    if screen.explained:
        overlays.draw_mistake(board, screen.explained)
        return
    side = position.to_play if screen.brush is None else screen.brush
    if side and board.hovered is not None and not board.side_at(board.hovered):
        board.piece(board.hovered, side, 0.45)
    if screen.brush is not None:
        return
    analysis = screen.analyst.analyses.get(position) if screen.analysing else None
    if analysis and tabs.chosen(screen) is not tabs.Tab.NOTES:
        screen.panel.draw_overlay(board, position, analysis)
    else:
        marks.draw_markup(board, screen.study.node)
    marks.draw_continuations(board, screen.study)
