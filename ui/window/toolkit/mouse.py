"""Turns mouse events into clicks, drags and wheel turns on a frame's areas."""

from collections.abc import Callable

import pygame

from ui.window.toolkit.canvas import Area, Canvas
from ui.window.toolkit.layout import Point


class Mouse:
    BUTTON_EVENTS = (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)

    def __init__(self, window: pygame.Window) -> None:
        self.position: Point | None = None
        self._window = window
        self._held: Area | None = None

    def handle(self, event: pygame.Event, canvas: Canvas, wheel: Callable[[int], object]) -> None:
        if event.type == pygame.WINDOWLEAVE:
            self.position = None
        elif event.type == pygame.MOUSEWHEEL and event.y:
            turned = (it.wheel for it in self._under(canvas) if it.wheel)
            next(turned, wheel)(-event.y)
        elif event.type == pygame.MOUSEMOTION:
            self._drag(canvas, self._move(event, canvas))
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            point = self._move(event, canvas)
            self._held = next((it for it in self._under(canvas) if it.click or it.drag), None)
            self._drag(canvas, point)
        elif event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_LEFT:
            point = self._move(event, canvas)
            area, self._held = self._still_held(canvas), None
            if area and area.click and area.box.holds(point):
                area.click(point)

    def _move(self, event: pygame.Event, canvas: Canvas) -> Point:
        # On a high-density display the system's points are larger than pixels.
        units_per_point = canvas.box.width / self._window.size[0]
        self.position = event.pos[0] * units_per_point, event.pos[1] * units_per_point
        return self.position

    def _under(self, canvas: Canvas) -> list[Area]:
        return [area for area in reversed(canvas.areas) if area.box.holds(self.position)]

    def _drag(self, canvas: Canvas, point: Point) -> None:
        area = self._still_held(canvas)
        if area and area.drag:
            area.drag(point)

    def _still_held(self, canvas: Canvas) -> Area | None:
        """The pressed area as the latest frame drew it, if it is still there."""
        held = self._held
        same = (it for it in canvas.areas if held and (it.box, it.label) == (held.box, held.label))
        return next(same, None)
