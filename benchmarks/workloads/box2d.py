"""Worlds of pyb2d3 (Box2D v3), in metres, with no sleeping and no continuous collision."""

import pyb2d3 as b2

PIXEL = 1 / 64  # in metres: the quickest scale for boxes of this size, given its fixed margins
SKIN = 0.01  # Box2D reports a touch from twice this far away, in metres


def new_world(gravity=0):
    world = b2.World(gravity=(0, gravity * PIXEL))
    world.sleeping_enabled = world.continuous_enabled = False
    return world


def shape_def(group=0, friction=0, restitution=0, **settings):
    """Shapes of one group, other than 0, never meet."""
    material = b2.surface_material(friction=friction, restitution=restitution)
    return b2.shape_def(filter=b2.make_filter(group_index=-group), material=material, **settings)


def plan(rect, kind, skin=0.0, **settings):
    """The body definition and the polygon of a box."""
    x, y, w, h = (length * PIXEL for length in rect)
    body_def = b2.body_def(
        type=kind, position=(x + w / 2, y + h / 2), fixed_rotation=True, **settings
    )
    return body_def, b2.box(w / 2 - skin, h / 2 - skin)


def add(world, plan, definition):
    body = world.create_body_from_def(plan[0])
    return body, body.create_polygon_shape(definition, plan[1])


def add_still(world, rects):
    definition = shape_def()
    return [add(world, plan(rect, b2.BodyType.STATIC), definition)[1] for rect in rects.tolist()]
