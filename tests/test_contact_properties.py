"""Contacts between every two kinds of shape agree with the brute-force model."""

import math
from itertools import combinations_with_replacement

import pytest
from hypothesis import strategies as st
from support import geometry
from support.random_shapes import KINDS, Dice, cells_of, model_of, seeded

from abut import Tiles, World

NEAR = 1e-5  # the core and the model may differ on whether shapes this close are touching


def expected_events(spans, in_contact):
    """The phases of a step's events, and the span of touching that a begin stands for."""
    continues = in_contact and bool(spans) and spans[0][0] == 0
    if continues and spans[0][1] == 1:
        return ["stay"], None
    fresh = spans[continues:]
    return ["end"] * in_contact + ["begin"] * bool(fresh), fresh[0] if fresh else None


def check_begin(contact, a, b, y_up, on_grid):
    def then(shape, body):
        return geometry.moved(shape, body.vx * (contact.time - 1), body.vy * (contact.time - 1))

    mine, theirs = then(model_of(a.shape, y_up), a), then(model_of(b.shape, y_up), b)
    assert geometry.touches(mine, theirs, NEAR)
    assert math.hypot(*contact.normal) == pytest.approx(1)
    if contact.time > 0:
        spot = geometry.point(*contact.point)
        assert geometry.touches(spot, mine, NEAR)
        assert geometry.touches(spot, theirs, NEAR)
    if contact.time > 0 and not on_grid:
        nudged = geometry.moved(mine, *[1e-5 * part for part in contact.normal])
        assert geometry.gap(nudged, theirs) == pytest.approx(1e-5, rel=0.01)
    if isinstance(a.shape, Tiles) != isinstance(b.shape, Tiles):
        layer, other = (a, theirs) if isinstance(a.shape, Tiles) else (b, mine)
        cells = cells_of(layer.shape, y_up).items()
        touched = [cell for cell, tile in cells if geometry.touches(then(tile, layer), other, NEAR)]
        assert contact.cell in (touched[:1] if contact.time > 0 else touched)


@pytest.mark.parametrize("kinds", list(combinations_with_replacement(KINDS, 2)), ids="-".join)
@seeded(0.3, y_up=st.booleans(), on_grid=st.booleans())
def test_two_moving_shapes_meet_when_and_where_the_model_says(kinds, seed, y_up, on_grid):
    dice, world = Dice(seed, on_grid), World(dt=1, y_up=y_up)
    world.rules.detect("a", "a")
    a, b = [world.add(dice.shape(kind), "a") for kind in dice.sample(kinds, 2)]
    in_contact = False
    for _ in range(4):
        a.velocity, b.velocity = dice.motion(dice.choice([3, 30])), dice.motion(3)
        if math.dist(a.center, b.center) > 25:
            a.velocity = round(b.x - a.x), round(b.y - a.y)
        sweep = model_of(a.shape, y_up), model_of(b.shape, y_up), a.vx - b.vx, a.vy - b.vy
        phases, span = expected_events(geometry.touch_spans(*sweep), in_contact)
        loose_phases, loose_span = expected_events(geometry.touch_spans(*sweep, NEAR), in_contact)
        events = world.step()
        got = [phase for phase in ("end", "begin", "stay") for _ in getattr(events, phase)]
        assert got in (phases, loose_phases)
        if span and phases == loose_phases:
            assert loose_span[0] <= events.begin[0].time <= span[0] + 1e-3
            check_begin(events.begin[0], a, b, y_up, on_grid)
        in_contact = "begin" in got or "stay" in got
