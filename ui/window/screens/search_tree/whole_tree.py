"""Every node as a dot, so that the tree's shape shows where the search has spent its visits."""

import math
from collections.abc import Callable
from functools import lru_cache

import pygame

from ai.engine.trace import FrozenTree
from ai.engine.tree import ROOT
from training.language import tr
from ui.window import theme
from ui.window.screens.search_tree.layout import arrange, extent
from ui.window.screens.search_tree.narration import node_name
from ui.window.screens.search_tree.steps import Step
from ui.window.toolkit.canvas import Area, Canvas
from ui.window.toolkit.layout import Box, Point

TALLEST_ROW, WIDEST_COLUMN = 110, 60
LABEL_WIDTH = 34


def draw_whole_tree(
    canvas: Canvas, box: Box, step: Step, focus: int, pick: Callable[[int], object]
) -> None:
    tree = step.tree
    points = _points(tree, box.inset(20, 14))
    picture = _picture(tree, box, canvas.surface.size)
    canvas.surface.blit(picture, canvas.pixels(box))
    canvas.line([points[node] for node in step.path], theme.ACCENT, 2.5)
    for node in step.path:
        canvas.circle(points[node], 4, theme.ACCENT)
    canvas.circle(points[focus], 9, theme.TEXT, outline=2)
    _name_first_moves(canvas, tree, points)

    def pick_nearest(point: Point) -> None:
        pick(min(points, key=lambda node: math.dist(points[node], point)))

    canvas.areas.append(Area(box, tr("Every node"), click=pick_nearest))


@lru_cache(2)
def _points(tree: FrozenTree, box: Box) -> dict[int, Point]:
    places = arrange(tree, range(len(tree)))
    columns, rows = extent(places)
    pitch = min(box.width / max(columns - 1, 1), WIDEST_COLUMN)
    drop = min(box.height / max(rows - 1, 1), TALLEST_ROW)
    left = box.centre[0] - pitch * (columns - 1) / 2
    return {node: (left + pitch * it.column, box.y + drop * it.row) for node, it in places.items()}


@lru_cache(1)
def _picture(tree: FrozenTree, box: Box, window_size: tuple[int, int]) -> pygame.Surface:
    """Thousands of edges are too many to draw again each time the pointer moves."""
    canvas, points = Canvas(pygame.Surface(window_size)), _points(tree, box.inset(20, 14))
    canvas.rect(box, theme.PANEL)
    drawn = set()
    for node in sorted(range(1, len(tree)), key=tree.visits):
        weight = math.sqrt(tree.visits(node) / tree.visits(ROOT))
        start, end = points[tree.parent(node)], points[node]
        if weight < 0.04:
            # Most edges are hairs that fall on top of one another.
            hair = round(start[0] / 2), round(end[0] / 2), end[1]
            if hair not in drawn:
                drawn.add(hair)
                first, last = (pygame.Vector2(it) * canvas.scale for it in (start, end))
                pygame.draw.aaline(canvas.surface, theme.FAINT, first, last)
        else:
            canvas.line(
                [start, end], theme.mix(theme.FAINT, theme.BLUE, min(3 * weight, 1)), 5 * weight
            )
            canvas.circle(end, 1 + 5 * weight, theme.TEXT)
    canvas.circle(points[ROOT], 6, theme.TEXT)
    return canvas.surface.subsurface(canvas.pixels(box))


def _name_first_moves(canvas: Canvas, tree: FrozenTree, points: dict[int, Point]) -> None:
    """The most visited, as far as there is room."""
    taken: list[Box] = []
    for node in sorted(tree.children(ROOT), key=tree.visits, reverse=True)[:9]:
        x, y = points[node]
        tag = Box.around((x, y - 18), LABEL_WIDTH, 17)
        if not any(map(tag.overlaps, taken)):
            taken.append(tag)
            canvas.rect(tag, theme.LINE, 6)
            canvas.text(node_name(tree, node), tag, theme.CAPTION, align="centre")
