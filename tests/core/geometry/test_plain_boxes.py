"""Boxes meet boxes and plain tiles in closed form, which must agree with the long way."""

from support.games import PHASES, describe
from support.random_shapes import Dice, seeded

import abut


def world_with_target(dice, as_tile):
    """A single tile has the same outline as a box, and goes the long way."""
    world = abut.World(dt=1)
    world.rules.detect("shot", "target")
    corner, size = dice.pair(5), (dice.number(1, 12), dice.number(1, 12))
    world.add(abut.Tiles(["#"], size, corner) if as_tile else (*corner, *size), "target")
    return world


def hits(dice, as_tile):
    world = world_with_target(dice, as_tile)
    for _ in range(20):
        box = abut.Box(*dice.pair(15), dice.number(0, 6), dice.number(0, 6))
        for hit in world.raycast(dice.pair(20), dice.pair(20)), world.cast(box, *dice.motion(30)):
            yield hit and (hit.time, hit.point, hit.normal)


def events(dice, as_tile):
    world = world_with_target(dice, as_tile)
    for _ in range(20):
        shot = (*dice.pair(15), dice.number(1, 6), dice.number(1, 6))
        world.add(shot, "shot", velocity=dice.motion(12))
    for _ in range(4):
        step = world.step()
        for phase in step.end, step.begin, step.stay:
            yield [(contact.other.id, contact.time) for contact in phase]


@seeded(1)
def test_rays_and_casts_hit_a_box_as_they_do_a_tile(seed):
    box, tile = (list(hits(Dice(seed, seed % 2), as_tile)) for as_tile in (False, True))
    assert box == tile


@seeded(1)
def test_contacts_begin_and_end_on_a_box_when_they_do_on_a_tile(seed):
    """On whole numbers, since the two ways measure from different bodies, and so round apart."""
    box, tile = (list(events(Dice(seed, on_grid=True), as_tile)) for as_tile in (False, True))
    assert box == tile


def contacts_with_tiles(dice, detour):
    """A layer whose legend reaches out of its cells gets no shortcut, used or not."""
    world = abut.World(dt=1, y_up=dice.choice([False, True]))
    world.rules.detect("shot", "tiles")
    world.rules.block("walker", by="tiles")
    rows = ["".join(dice.choices("   #", k=12)) for _ in range(12)]
    legend = {"?": abut.Box(-1e-9, 0, 1, 1)} if detour else None
    tiles_first = dice.choice([False, True])
    if tiles_first:
        world.add(abut.Tiles(rows, 8, (-48, -48), legend), "tiles")
    for group in ["shot", "walker"] * 15:
        box = (*dice.pair(40), dice.number(0, 9), dice.number(0, 9))
        world.add(box, group, velocity=dice.motion(3), gravity=dice.choice([0, 1]))
    if not tiles_first:
        world.add(abut.Tiles(rows, 8, (-48, -48), legend), "tiles")
    for _ in range(10):
        step = world.step()
        yield [[describe(contact) for contact in getattr(step, phase)] for phase in PHASES]


@seeded(0.5)
def test_a_box_meets_and_leaves_plain_tiles_as_it_does_any_others(seed):
    quick, long = (list(contacts_with_tiles(Dice(seed, seed % 2), way)) for way in (False, True))
    assert quick == long


def begins_of_movers(dice, fast):
    world = abut.World(dt=1)
    world.rules.detect("box", "box")
    if not fast:
        world._disable_fast_paths()
    for _ in range(40):
        world.add((*dice.pair(50), 9, 9), "box", velocity=dice.motion(10))
    return [describe(contact) for _ in range(3) for contact in world.step().begin]


@seeded(0.2)
def test_two_moving_boxes_begin_with_the_same_bits_as_the_long_way(seed):
    assert begins_of_movers(Dice(seed), True) == begins_of_movers(Dice(seed), False)
