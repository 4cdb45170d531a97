"""The tabbed panel: the engine's moves, the worst mistakes, notes and variations, and games."""

from enum import Enum, auto
from functools import partial
from typing import TYPE_CHECKING

from ai.engine.review import WORST, Verdict, worst_moves
from game.record import GameRecord, Node
from game.rules import FIRST, SECOND
from game.sgf import Unreadable
from training.language import tr
from ui import wording
from ui.review import words
from ui.window import theme
from ui.window.toolkit.canvas import Canvas
from ui.window.toolkit.controls import Button, bar, button_row
from ui.window.toolkit.dialogs import sentence, tell_why
from ui.window.toolkit.layout import FILL, Box
from ui.window.toolkit.lists import Row, draw_row
from ui.window.views import candidates
from ui.window.views.boards import BOARDS

if TYPE_CHECKING:
    from ui.window.screens.review.screen import Review

BAR_HEIGHT = 30
HEIGHT = BAR_HEIGHT + theme.GAP + candidates.HEIGHT
MOST_VARIATIONS = 5  # shown as buttons at once


class Tab(Enum):
    ENGINE = auto()
    MISTAKES = auto()
    NOTES = auto()
    GAMES = auto()


def chosen(screen: Review) -> Tab:
    return screen.tab if screen.tab in _titles(screen) else Tab.NOTES


def draw_tabs(canvas: Canvas, box: Box, screen: Review) -> None:
    top, panel = box.rows(BAR_HEIGHT, FILL)
    names, shortcut = top.columns(FILL, 140)
    _draw_bar(canvas, names, screen)
    if screen.study.fork:
        Button(tr("Back to the game"), screen.visit_action(screen.study.fork)).draw(
            canvas, shortcut
        )
    elif screen.can_analyse:
        Button(tr("Next mistake"), screen.next_mistake_action()).draw(canvas, shortcut)
    _PAGES[chosen(screen)](canvas, panel, screen)


def _titles(screen: Review) -> dict[Tab, str]:
    titles = {Tab.ENGINE: tr("Engine"), Tab.MISTAKES: tr("Mistakes")} if screen.can_analyse else {}
    titles[Tab.NOTES] = tr("Notes")
    if len(screen.study.games) > 1:
        titles[Tab.GAMES] = tr("{count:,} games", count=len(screen.study.games))
    return titles


def _draw_bar(canvas: Canvas, box: Box, screen: Review) -> None:
    titles, node = _titles(screen), screen.study.node
    widths = [canvas.measure(title, theme.LABEL_BOLD) + 20 for title in titles.values()]
    for (tab, title), place in zip(titles.items(), box.columns(*widths, gap=0), strict=True):
        is_open = tab is chosen(screen)
        colour = theme.TEXT if is_open or canvas.hovers(place) else theme.DIM
        canvas.text(title, place, theme.LABEL_BOLD, colour, "centre")
        if is_open:
            canvas.rect(place.inset(10, 0).rows(FILL, 2)[1], theme.ACCENT, 1)
        if tab is Tab.NOTES and (node.comment or len(_alternatives(node)) > 1):
            canvas.circle((place.right - 5, place.y + 8), 3, theme.WARNING)
        canvas.clickable(place, title, partial(setattr, screen, "tab", tab))


def _draw_engine(canvas: Canvas, box: Box, screen: Review) -> None:
    position = screen.study.position
    analysis = screen.analyst.analyses.get(position)
    screen.panel.draw(canvas, box, position, analysis, screen.search_tree_button(position))


def _draw_mistakes(canvas: Canvas, box: Box, screen: Review) -> None:
    canvas.panel(box)
    record, line = screen.study.record, screen.game_positions
    table, foot = box.inset(20, 10).rows(FILL, 22, gap=0)
    canvas.rule(table.at(0.5, 0.05), table.at(0.5, 0.95))
    done, verdicts = screen.findings.share_done(line), screen.findings.along(line)
    for side, column in zip((FIRST, SECOND), table.columns(FILL, FILL, gap=24), strict=True):
        head, *rows = column.rows(30, *[FILL] * WORST, gap=0)
        token, name = head.columns(18, FILL)
        BOARDS[record.rules.name].token(canvas, token.centre, 8, side)
        canvas.text(words.player_name(record, side), name, theme.LABEL_BOLD, elide=True)
        worst = worst_moves(verdicts, side)
        for verdict, row in zip(worst, rows, strict=False):
            _draw_mistake(canvas, row, screen, verdict)
        if not worst and done == 1:
            canvas.text(tr("No mistakes"), rows[0], theme.LABEL, theme.DIM)
    if done < 1:
        bar(canvas, foot.centred(foot.width, 4), done)
    else:
        canvas.text(words.caveat(record), foot, theme.SMALL, theme.DIM, elide=True)


def _draw_mistake(canvas: Canvas, box: Box, screen: Review, verdict: Verdict) -> None:
    if canvas.hovers(box) or verdict.position is screen.study.position:
        canvas.rect(box.inset(-8, 2), theme.LINE, theme.CONTROL_RADIUS)
    move, cost, better = box.columns(72, 48, FILL, gap=0)
    played = wording.move_name(verdict.position, verdict.move)
    canvas.text(f"{verdict.position.move_number}. {played}", move, theme.LABEL, elide=True)
    if verdict.points is not None:
        canvas.text(wording.signed(-verdict.points), cost, theme.LABEL, theme.WARNING)
    advice = tr("better: {move}", move=wording.move_name(verdict.position, verdict.better))
    canvas.text(advice, better, theme.SMALL, theme.DIM)
    canvas.clickable(box, words.cost(verdict), partial(screen.explain, verdict))


def _alternatives(node: Node) -> list[Node]:
    return node.parent.children if node.parent else []


def _draw_notes(canvas: Canvas, box: Box, screen: Review) -> None:
    canvas.panel(box)
    study, node = screen.study, screen.study.node
    text, foot = box.inset(20, 14).rows(FILL, 34)
    if len(_alternatives(node)) > 1:
        text, variations = text.rows(FILL, 30)
        _draw_variations(canvas, variations, screen)
    comment = node.comment or (not node.parent and _game_facts(study.record))
    if comment:
        screen.comment_scroller.text(canvas, text, comment, theme.LABEL)
    else:
        hint = tr("No comment here. Click the board to try a move of your own.")
        canvas.paragraph(hint, text, theme.LABEL)
    edit = screen.then_refresh
    button_row(
        canvas,
        foot,
        Button(tr("Edit comment") if node.comment else tr("Add a comment"), screen.edit_comment),
        Button(tr("Make main line"), partial(edit, study.promote) if study.fork else None),
        Button(tr("Delete from here"), partial(edit, study.remove) if node.parent else None),
    )


def _game_facts(record: GameRecord) -> str:
    facts = (record.root.text(name) for name in ("GN", "EV", "DT", "PC", "GC"))
    return "\n".join(filter(None, [*facts, words.result(record)]))


def _draw_variations(canvas: Canvas, box: Box, screen: Review) -> None:
    node = screen.study.node
    siblings = _alternatives(node)
    first = max(min(siblings.index(node) - 2, len(siblings) - MOST_VARIATIONS), 0)
    caption, *places = box.columns(84, *[FILL] * MOST_VARIATIONS)
    canvas.text(tr("Variations"), caption, theme.SMALL, theme.DIM)
    for it, place in zip(siblings[first:], places, strict=False):
        name = wording.move_name(node.position, it.move.cell) if it.move else tr("Set up")
        Button(name, partial(screen.visit, it), accent=it is node).draw(canvas, place)


def _draw_games(canvas: Canvas, box: Box, screen: Review) -> None:
    canvas.panel(box)
    games = screen.study.games
    for index, place in screen.games_scroller.visible(canvas, box.inset(10, 14), len(games)):
        draw_row(canvas, place, _game_row(screen, index + 1, games[index]), elide=True)


def _game_row(screen: Review, number: int, game: GameRecord | Unreadable) -> Row:
    if isinstance(game, Unreadable):
        explain = partial(tell_why, screen.app, tr("The record cannot be opened"), game.refusal)
        return Row(sentence(game.refusal), explain)
    label, is_open = f"{number}. {words.pairing(game)}", game is screen.study.record
    return Row(label, partial(screen.visit, game.root), is_open, words.result(game))


_PAGES = {
    Tab.ENGINE: _draw_engine,
    Tab.MISTAKES: _draw_mistakes,
    Tab.NOTES: _draw_notes,
    Tab.GAMES: _draw_games,
}
