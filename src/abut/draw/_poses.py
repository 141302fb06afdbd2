"""Where to draw a body, between its last two steps."""

from __future__ import annotations

import math

from abut._body import Body
from abut._shapes import Shape, moved, turned
from abut.draw._view import Point


def drawn_shape(body: Body, shape: Shape, y_up: bool) -> Shape:
    """From its `shape`."""
    (x, y, *_), (drawn_x, drawn_y, *_) = body.rect, body.draw_rect
    if body.draw_angle != body.angle:
        shape = turned(shape, *body.center, *_turn_back(body, y_up))
    return moved(shape, drawn_x - x, drawn_y - y)


def drawn_pivot(body: Body, y_up: bool) -> Point:
    (x, y), (pivot_x, pivot_y), (drawn_x, drawn_y) = body.center, body.pivot, body.draw_center
    arm = complex(pivot_x - x, pivot_y - y) * complex(*_turn_back(body, y_up))
    return drawn_x + arm.real, drawn_y + arm.imag


def cos_sin(degrees: float) -> tuple[float, float]:
    return math.cos(math.radians(degrees)), math.sin(math.radians(degrees))


def _turn_back(body: Body, y_up: bool) -> tuple[float, float]:
    degrees = body.draw_angle - body.angle
    return cos_sin(-degrees if y_up else degrees)
