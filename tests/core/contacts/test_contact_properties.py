"""Contacts between every two kinds of shape agree with the brute-force model."""

import math
from itertools import combinations_with_replacement, pairwise

import pytest
from hypothesis import strategies as st
from support import geometry
from support.random_shapes import KINDS, Dice, cells_of, model_of, seeded

from abut import Tiles, World

PHASES = ("end", "begin", "stay")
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
@seeded(0.1, y_up=st.booleans(), on_grid=st.booleans())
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
        got = [phase for phase in PHASES for _ in getattr(events, phase)]
        assert got in (phases, loose_phases)
        if span and phases == loose_phases:
            assert loose_span[0] <= events.begin[0].time <= span[0] + 1e-3
            check_begin(events.begin[0], a, b, y_up, on_grid)
        in_contact = "begin" in got or "stay" in got


def travelled(body, time):
    """How far a bouncing body had come, going by its hits."""
    legs = [(hit.time, hit.velocity) for hit in body.hits] + [(1, body.velocity)]
    x = y = start = 0
    for end, (vx, vy) in legs:
        span = max(0, min(end, time) - start)
        x, y, start = x + vx * span, y + vy * span, end
    return x, y


def spans_along_paths(a, b, shape_a, shape_b):
    spans = []
    for start, end in pairwise(sorted({0, 1, *[hit.time for hit in a.hits + b.hits]})):
        (x, y), (end_x, end_y) = [
            (p - q for p, q in zip(travelled(a, time), travelled(b, time), strict=True))
            for time in (start, end)
        ]
        leg = geometry.touch_spans(geometry.moved(shape_a, x, y), shape_b, end_x - x, end_y - y)
        for first, last in leg:
            goes_on = first == 0 and spans and spans[-1][1] == start
            since = spans.pop()[0] if goes_on else start + first * (end - start)
            spans.append((since, end if last == 1 else start + last * (end - start)))
    return spans


@pytest.mark.parametrize("kind", KINDS)
@seeded(0.1, y_up=st.booleans())
def test_contacts_follow_the_real_paths_of_bouncing_bodies_and_their_children(kind, seed, y_up):
    dice, world = Dice(seed), World(dt=1, y_up=y_up)
    world.rules.block("ball", by="wall", bounce=1)
    world.rules.block("carrier", by="wall", bounce=1)
    world.rules.detect("ball", "sword")
    for wall in [(-50, -50, 100, 9), (-50, 41, 100, 9), (-50, -50, 9, 100), (41, -50, 9, 100)]:
        world.add(wall, "wall")
    ball, carrier = [
        world.add(dice.shape(dice.choice(KINDS[:2])), group, velocity=dice.pair(150))
        for group in ("ball", "carrier")
    ]
    sword = world.add(dice.shape(kind), "sword", parent=carrier)
    in_contact = False
    for _ in range(4):
        shapes = model_of(ball.shape, y_up), model_of(sword.shape, y_up)
        events = world.step()
        phases, span = expected_events(spans_along_paths(ball, carrier, *shapes), in_contact)
        got = {phase: c for phase in PHASES for c in getattr(events, phase) if c.other is sword}
        assert list(got) == phases
        if span:
            assert got["begin"].time == pytest.approx(span[0], abs=1e-5)
        in_contact = "begin" in got or "stay" in got


@pytest.mark.parametrize("kinds", [("box", "circle"), ("circle", "circle"), ("box", "segment")])
@seeded(0.1, y_up=st.booleans())
def test_the_normal_of_a_stay_is_the_way_of_least_overlap(kinds, seed, y_up):
    dice, world = Dice(seed), World(y_up=y_up)
    world.rules.detect("a", "a")
    a, b = [world.add(dice.shape(kind, reach=4), "a") for kind in dice.sample(kinds, 2)]
    world.step()
    for contact in world.step().stay:
        depth = -geometry.gap(a.shape, b.shape)
        out = geometry.moved(a.shape, *[depth * part for part in contact.normal])
        assert geometry.gap(out, b.shape) == pytest.approx(0, abs=NEAR)
