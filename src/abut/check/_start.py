"""Where a hero starts."""

from __future__ import annotations

import math
from collections.abc import Iterator
from itertools import product

from abut._body import Body
from abut._shapes import Box
from abut._world import World
from abut.check._hero import Hero, Point
from abut.check._regions import OpenSpace
from abut.levels import Level, LevelError

_SIDE_STEPS = (0.0, -0.25, 0.25, -0.5, 0.5)  # in the hero's widths
_SHUFFLES = (*_SIDE_STEPS, -0.75, 0.75, -1.0, 1.0)  # seen from above, in widths and heights
_MOST_PROBES = 400  # along each side of the level


def starting_place(level: Level, hero: Hero, world: World, *, in_any_region: bool = False) -> Point:
    """The middle of the feet: at the spawn, or else on a safe floor where the game seems to be.

    Raises:
        LevelError: There is no room for the hero.
    """
    probe = world.add(hero.box_at((0.0, 0.0)), "player")
    where = "anywhere" if level.spawn is None else "at the spawn"
    try:
        if level.view == "top":
            places = _from_above(level, hero, world)
        elif level.spawn is not None:
            places = _near(level.spawn, level, hero, world, probe)
        else:
            places = _safe_floors(level, hero, world, probe)
            places = places if in_any_region else _likeliest_first(places, level, hero, world)
        for feet in places:
            probe.rect = box = hero.box_at(feet)
            if not world.query(box, solid_to=probe):
                return feet
    finally:
        probe.remove()
    raise LevelError(
        f"{level.path}: a hero of {hero.size[0]:g} by {hero.size[1]:g} does not fit {where}. "
        "Make it smaller with --size W H, or say where it starts with --spawn NAME"
    )


def _from_above(level: Level, hero: Hero, world: World) -> Iterator[Point]:
    """Around the spawn, or else as near to the middle of the tiles as is safe."""
    (w, h), space = hero.size, OpenSpace(level, world)
    if level.spawn is not None:
        x, y = level.spawn
        shares = sorted(product(_SHUFFLES, repeat=2), key=lambda pair: math.hypot(*pair))
        yield from ((x + across * w, y + down * h) for across, down in shares)
        return
    filled = [layer.bounds for layer in level.layers if layer.bounds] or [level.bounds]
    left, top, right, bottom = (
        math.fsum(edges) / len(edges) for edges in zip(*filled, strict=True)
    )
    column, row = space.cell_at(((left + right) / 2, (top + bottom) / 2))
    for region in space.regions():
        for cell in sorted(region, key=lambda c: ((c[0] - column) ** 2 + (c[1] - row) ** 2, c)):
            x, y = space.centre_of(cell)
            if not world.query(hero.box_at((x, y + h / 2)), groups=("hazard", "goal")):
                yield x, y + h / 2


def _likeliest_first(
    floors: Iterator[Point], level: Level, hero: Hero, world: World
) -> Iterator[Point]:
    """The roof of a closed room is a floor too, but not one to start on."""
    space, passed_over = OpenSpace(level, world), []
    elsewhere = set().union(*space.regions()[1:])
    for x, y in floors:
        if space.cell_at((x, y - hero.size[1] / 2)) in elsewhere:
            passed_over.append((x, y))
        else:
            yield x, y
    yield from passed_over


def _near(spawn: Point, level: Level, hero: Hero, world: World, probe: Body) -> Iterator[Point]:
    """Spawns are placed by eye, so one may be a little way into the ground or a wall."""
    depth = min(hero.size[1], level.tile_size[1]) / 2
    for share in _SIDE_STEPS:
        x = spawn[0] + share * hero.size[0]
        yield _landing((x, spawn[1] - depth), depth, hero, world, probe) or (x, spawn[1])


def _safe_floors(level: Level, hero: Hero, world: World, probe: Body) -> Iterator[Point]:
    """Floors within the level, column by column from the left, the lowest first."""
    left, top, right, bottom = level.bounds
    w = max(level.tile_size[0], (right - left) / _MOST_PROBES)
    h = max(level.tile_size[1], (bottom - top) / _MOST_PROBES)
    for column in range(int((right - left) / w) + 1):
        for row in range(int((bottom - top) / h) + 1):
            above = left + (column + 0.5) * w, bottom - (row + 0.5) * h
            feet = _landing(above, h, hero, world, probe)
            if feet is not None and feet[1] - hero.size[1] >= top:
                x, y, width, height = hero.box_at(feet)
                around = Box(x - w / 4, y - h / 4, width + w / 2, height + h / 2)
                if not world.query(around, groups=("hazard", "goal")):
                    yield feet


def _landing(feet: Point, drop: float, hero: Hero, world: World, probe: Body) -> Point | None:
    """Where feet that start in the open come to rest, if that is within `drop`."""
    soles = Box(feet[0] - hero.size[0] / 2, feet[1], hero.size[0], 0.0)
    hit = world.cast(soles, 0.0, drop, solid_to=probe)
    if hit is None or hit.normal == (0.0, 0.0):
        return None
    return feet[0], feet[1] + hit.time * drop
