"""Motion stops at 1e9, and is still exact far from the origin."""

import pytest

from abut import Box, Circle, World

EDGE = 1e9


@pytest.mark.parametrize("y_up", [False, True])
@pytest.mark.parametrize("blocked", [False, True])
@pytest.mark.parametrize("way", [(1, 0), (-1, 0), (0, 1), (0, -1), (1, -1)], ids=repr)
def test_motion_stops_at_the_edge(way, blocked, y_up):
    world = World(dt=1, y_up=y_up)
    if blocked:
        world.rules.block("ship", by="rock")
    ship = world.add(Box(-4, -4, 8, 8), "ship", velocity=(7e8 * way[0], 7e8 * way[1]))
    for _ in range(3):
        world.step()
    assert ship.center == pytest.approx((EDGE * way[0], EDGE * way[1]), abs=8)
    ship.rect = ship.rect
    ship.move(EDGE * way[0], EDGE * way[1])
    assert max(map(abs, ship.center)) <= EDGE


@pytest.mark.parametrize("blocked", [False, True])
def test_endless_fall_stays_in_range(blocked):
    world = World(dt=1e9)
    if blocked:
        world.rules.block("ship", by="rock")
    ship = world.add(Circle(0, 0, 4), "ship", gravity=1e9, velocity=(1, 0))
    for _ in range(3):
        world.step()
        assert max(map(abs, (*ship.center, *ship.velocity))) <= EDGE


@pytest.mark.parametrize("shape", [Box(9e8, 9e8, 12.1, 24.3), Circle(9e8, 9e8, 6.1)], ids=repr)
def test_walker_far_from_the_origin_crosses_seams(shape):
    world = World()
    world.rules.block("hero", by="ground")
    floors = [world.add((9e8 + 16.1 * i, 9e8 + 30.7, 16.1, 16), "ground") for i in range(-1, 12)]
    hero = world.add(shape, "hero", gravity=900, velocity=(100, 0))
    for _ in range(60):
        world.step()
    assert (hero.bottom, hero.vx, hero.on_floor) == (floors[0].top, 100, True)


def test_piston_crushes_a_body_against_the_edge_or_stops():
    world = World(dt=1)
    world.rules.block("crate", by="piston")
    piston = world.add((EDGE - 100, 0, 8, 8), "piston", velocity=(30, 0))
    crate = world.add((EDGE - 50, 0, 8, 8), "crate")
    for _ in range(6):
        world.step()
        assert crate.right <= EDGE
        assert crate.crushed or crate.left >= piston.right
