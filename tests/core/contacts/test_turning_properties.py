"""Turning bodies against a model that samples their motion finely."""

import math
from itertools import combinations_with_replacement

import pytest
from support import geometry
from support.random_shapes import KINDS, Dice, model_of, seeded

from abut import Tiles, World

SAMPLES = 48
SLACK = 1e-5


class Flight:
    """A body that moves and turns steadily for one step, and its twin in the model."""

    def __init__(self, dice, world, kind, group, parent=None):
        shape = dice.shape(kind, reach=22)
        self.model = model_of(shape, False)
        self.velocity = dice.motion(30) if parent is None else (0, 0)
        self.pivot = dice.pair(22)
        self.angle = self.spin = 0
        if not isinstance(shape, Tiles):
            self.angle = dice.choice([0, 90, dice.number(-180, 180)])
            self.spin = dice.choice([0, 4, 40, 150, 500]) * dice.uniform(-1, 1)
        self.parent = parent
        motion = {name: getattr(self, name) for name in ("velocity", "pivot", "angle", "spin")}
        self.body = world.add(shape, group, parent=parent and parent.body, **motion)

    def carry(self, shape, time, angle=0):
        turned = geometry.turned(shape, angle + self.spin * time, self.pivot)
        moved = geometry.moved(turned, self.velocity[0] * time, self.velocity[1] * time)
        return self.parent.carry(moved, time) if self.parent else moved

    def at(self, time):
        return self.carry(self.model, time, self.angle)


def check_first_touch(world, a, b):
    def gap(time):
        return geometry.gap(a.at(time), b.at(time))

    world.rules.detect("a", "b")
    begins = list(world.step().begin)
    first = begins[0].time if begins else 1.0
    assert len(begins) <= 1
    if begins:
        assert gap(first) <= SLACK, "a touch was invented"
        assert first == 0 or gap(first) >= -SLACK, "it began too late"
        for flight in (a, b) if first else ():
            assert geometry.touches(geometry.point(*begins[0].point), flight.at(first), 1e-3)
    for sample in range(SAMPLES + 1 if first else 0):
        assert gap(first * sample / SAMPLES) >= -SLACK, "a touch was missed"
    if abs(gap(1.0)) > SLACK:
        for body in a.body, b.body:
            body.velocity, body.spin = (0, 0), 0
        if a.parent:
            a.parent.body.velocity, a.parent.body.spin = (0, 0), 0
        assert len(world.step().stay) == (gap(1.0) < 0)


@pytest.mark.parametrize(("one", "other"), list(combinations_with_replacement(KINDS, 2))[:-1])
@seeded(0.06)
def test_no_touch_is_missed_and_none_is_invented(one, other, seed):
    dice, world = Dice(seed, on_grid=seed % 4 == 0), World(dt=1)
    check_first_touch(world, Flight(dice, world, one, "a"), Flight(dice, world, other, "b"))


@seeded(0.3)
def test_a_child_touches_along_the_path_that_its_parent_gives_it(seed):
    dice, world = Dice(seed), World(dt=1)
    parent = Flight(dice, world, "box", "parent")
    child = Flight(dice, world, dice.choice(KINDS[:-1]), "a", parent)
    check_first_touch(world, child, Flight(dice, world, None, "b"))


@seeded(0.5)
def test_a_turned_body_stands_where_the_model_does(seed):
    dice, world = Dice(seed), World(dt=1)
    flight = Flight(dice, world, dice.choice(KINDS[:-1]), "a")
    world.step()
    pieces = flight.at(1)
    for axis, (low, high) in enumerate([("left", "right"), ("top", "bottom")]):
        spans = [
            (p[axis] - piece.radius, p[axis] + piece.radius)
            for piece in pieces
            for p in piece.points
        ]
        assert getattr(flight.body, low) == pytest.approx(min(map(min, spans)), abs=1e-9)
        assert getattr(flight.body, high) == pytest.approx(max(map(max, spans)), abs=1e-9)
    probe = dice.shape(dice.choice(KINDS[:-1]), reach=40)
    gap = geometry.gap(probe, pieces)
    assert math.isclose(geometry.distance(probe, flight.body.shape), max(gap, 0), abs_tol=1e-9)
    if abs(gap) > SLACK:
        assert bool(world.query(probe)) == (gap < 0)
    dx, dy = dice.pair(60)
    hit, time = world.cast(probe, dx, dy), geometry.first_touch(probe, pieces, dx, dy)
    if gap > SLACK:
        assert (hit and hit.time) == (time and pytest.approx(time, abs=1e-6))
