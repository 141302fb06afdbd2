"""Random rooms in which solids and blocked bodies of every shape turn."""

import math

import pytest
from support import geometry
from support.random_shapes import KINDS, Dice, cells_of, seeded

from abut import COMPILED, Box, Polygon, Tiles, World

WALLS = [(-110, -110, 50, 220), (60, -110, 50, 220), (-110, -110, 220, 50), (-110, 60, 220, 50)]
SLACK = 1e-5
STEPS = 40 if COMPILED else 10


def convex_shape(dice):
    shape = dice.shape(dice.choice(["box", "circle", "capsule"]), reach=40)
    if isinstance(shape, Box) and dice.random() < 0.5:
        x, y, w, h = shape
        return Polygon([(x, y), (x + w + 4, y + h / 2), (x, y + h + 4)])
    return shape


def outline(body):
    """What is solid from every side."""
    shape = body.shape
    if not isinstance(shape, Tiles):
        return shape
    return [part for cell, part in cells_of(shape, False).items() if shape[cell] != "-"]


class Room:
    def __init__(self, seed, solids_turn, rule=None, actors=2):
        dice = Dice(seed, on_grid=seed % 3 == 0)
        self.world = world = World(dt=1 / 60)
        world.rules.block("actor", by="solid", bounce=dice.choice([0, 0, 0.5]))
        if rule:
            getattr(world.rules, rule)("actor", "actor")
        self.solids = [world.add(wall, "solid") for wall in WALLS]
        for _ in range(dice.randint(1, 4)):
            solid = world.add(dice.shape(dice.choice(KINDS), reach=40), "solid")
            if not isinstance(solid.shape, Tiles):
                solid.pivot = [part + dice.number(-12, 12) for part in solid.center]
                solid.angle = dice.number(-180, 180)
                solid.spin = solids_turn * dice.choice([30, 300, 3000]) * dice.uniform(-1, 1)
            self.solids.append(solid)
        self.actors = []
        direction = dice.choice(["down", "down", "up", "left", "right"])
        for _ in range(4 * actors):
            actor = world.add(
                convex_shape(dice), "actor", angle=dice.choice([0, dice.number(0, 360)])
            )
            if len(self.actors) == actors or self.is_inside(actor, self.solids + self.actors):
                actor.remove()
                continue
            actor.velocity, actor.gravity = dice.motion(400), dice.choice([0, 900])
            actor.spin = dice.choice([0, 0, 200, 2000]) * dice.uniform(-1, 1)
            actor.gravity_direction = direction
            self.actors.append(actor)

    def is_inside(self, actor, others):
        mine = outline(actor)
        return any(
            geometry.overlaps(mine, outline(other), SLACK)
            for other in others
            if other is not actor and geometry.touches(actor.rect, other.rect)
        )


@pytest.mark.parametrize("rule", [None, "push", "collide"])
@seeded(0.15)
def test_bodies_that_turn_among_still_solids_are_never_inside_one_or_crushed(rule, seed):
    room = Room(seed, solids_turn=False, rule=rule, actors=4 if rule else 2)
    for _ in range(STEPS):
        assert room.world.step().crushed == []
        for actor in room.actors:
            assert not room.is_inside(actor, room.solids + (room.actors if rule else []))
            assert max(map(abs, actor.center)) < 60


@pytest.mark.parametrize("rule", [None, "push", "collide"])
@seeded(0.15)
def test_only_a_crushed_body_ends_inside_a_turning_solid(rule, seed):
    room = Room(seed, solids_turn=True, rule=rule, actors=4 if rule else 2)
    for _ in range(STEPS):
        room.world.step()
        for actor in [actor for actor in room.actors if actor.crushed]:
            room.actors.remove(actor)
            actor.remove()
        for actor in room.actors:
            assert not room.is_inside(actor, room.solids + (room.actors if rule else []))
            assert max(map(abs, actor.center)) < 60


@seeded(0.3)
def test_one_turning_solid_in_the_open_crushes_nothing_and_passes_through_nothing(seed):
    dice, world = Dice(seed), World(dt=1 / 60)
    world.rules.block("actor", by="solid")
    spin = dice.choice([-1, 1]) * dice.choice([60, 600, 3600, 9000])
    bar = world.add((0, -0.5, 400, dice.choice([0, 1, 8])), "solid", pivot=(0, 0), spin=spin)
    actor = world.add(convex_shape(dice), "actor", angle=dice.number(0, 360))
    actor.center = dice.number(40, 100), math.copysign(dice.number(30, 40), spin)
    for step in range(1, STEPS):
        assert world.step().crushed == []
        assert not geometry.overlaps(actor.shape, bar.shape, SLACK)
        if math.hypot(*actor.center) < 380:
            bearing = math.degrees(math.atan2(actor.center[1], actor.center[0]))
            assert (bearing - step * spin / 60) * math.copysign(1, spin) % 360 < 50


@seeded(0.15)
def test_a_restored_world_turns_alike_and_so_does_one_with_no_fast_path(seed):
    world = Room(seed, solids_turn=True, rule=[None, "push"][seed % 2], actors=3).world
    twin = World()
    twin._disable_fast_paths()
    for step in range(STEPS):
        if step % 10 == 0:
            twin.restore(world.snapshot())
        world.step()
        twin.step()
        assert twin.digest() == world.digest()
