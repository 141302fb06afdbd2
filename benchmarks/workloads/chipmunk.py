"""Spaces of pymunk (Chipmunk2D)."""

import pymunk

EVERYTHING = pymunk.ShapeFilter()
MOVERS, TARGETS = pymunk.ShapeFilter(group=1), pymunk.ShapeFilter(group=2)  # none meets its own


def moving_box(body, rect, shape_filter):
    x, y, w, h = rect
    body.position = x + w / 2, y + h / 2
    shape = pymunk.Poly.create_box(body, (w, h))
    shape.filter = shape_filter
    return shape


def _still_box(space, rect):
    x, y, w, h = rect
    return pymunk.Poly.create_box_bb(space.static_body, pymunk.BB(x, y, x + w, y + h))


def still_space(rects):
    space = pymunk.Space()
    shapes = [_still_box(space, rect) for rect in rects.tolist()]
    space.add(*shapes)
    return space, shapes
