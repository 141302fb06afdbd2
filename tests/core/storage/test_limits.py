"""Each stated limit refuses clearly, and nothing is kept that the game has let go."""

import gc
import pickle
import tracemalloc
import weakref
from contextlib import suppress

import numpy as np
import pytest

import abut
from abut import Circle, Platformer, Polygon, Tiles, World

EDGE = 1e9
compiled_only = pytest.mark.skipif(not abut.COMPILED, reason="too slow interpreted")


class Sprite:
    def __init__(self, world, shape):
        self.world = world
        self.body = world.add(shape, "sprite", owner=self)
        world.on_begin("sprite", "sprite")(self.on_collision_begin)
        world.on_step(lambda dt: self.body)

    def on_collision_begin(self, contact):
        self.last = contact


@pytest.mark.parametrize("blocked", [False, True])
@pytest.mark.parametrize("shape", [(0, 0, 2, 2), Circle(1, 1, 1)])
def test_motion_stops_at_the_edge_of_the_world(shape, blocked):
    world = World()
    if blocked:
        world.rules.block("rocket", by="wall")
    rocket = world.add(shape, "rocket", velocity=(-EDGE, 0), gravity=EDGE)
    world.step(EDGE)
    assert (rocket.left, rocket.bottom, rocket.size) == (-EDGE, EDGE, (2, 2))
    rocket.move(-EDGE, EDGE)
    assert (rocket.left, rocket.bottom) == (-EDGE, EDGE)


def test_a_ray_across_the_whole_world_costs_by_the_tiles_that_it_meets():
    world = World()
    world.add(Tiles(["   ", " # "], 1), "wall")
    assert world.raycast((-EDGE, 1.5), (EDGE, 1.5)).cell == (1, 1)
    assert world.raycast((-EDGE, -EDGE), (EDGE, EDGE)).cell == (1, 1)


def test_one_group_too_many_is_refused():
    world = World()
    for number in range(255):
        world.add((0, 0, 1, 1), str(number))
    before = world.digest()
    with pytest.raises(ValueError, match="256 groups"):
        world.rules.detect("last", "one more")
    assert world.digest() == before
    world.add((0, 0, 1, 1), "last")


@compiled_only
def test_too_many_bodies_are_refused():
    world = World()
    world.add((0, 0, 1, 1), "a")
    with pytest.raises(ValueError, match="4,000,000"):
        world.bulk.add(np.broadcast_to([0.0, 0, 1, 1], (4_000_000, 4)), "a")
    assert len(world) == 1


def test_too_many_tiles_are_refused():
    with pytest.raises(ValueError, match="64,000,000"):
        Tiles(["#" * 10_000] * 10_000, 1)
    with pytest.raises(ValueError, match="width"):
        Tiles(["###"], EDGE)


def test_a_heap_on_one_spot_has_every_contact():
    world, count = World(), 1500 if abut.COMPILED else 100
    world.rules.detect("ant", "ant")
    world.bulk.add([(0, 0, 1, 1)] * count, "ant")
    pairs = np.argwhere(np.triu(np.ones((count, count)), 1))
    assert np.array_equal(world.step().begin.ids, pairs)
    world.clear()
    assert np.array_equal(world.step().end.ids, pairs)


@compiled_only
def test_too_large_a_heap_is_an_error_that_the_world_survives():
    world = World()
    world.rules.detect("ant", "ant")
    world.bulk.add([(50, 50, 1, 1)] * 2, "ant")
    world.step()
    heap = world.bulk.add([(0, 0, 1, 1)] * 5000, "ant")
    with pytest.raises(ValueError, match="on top of each other"):
        world.step()
    world.bulk.remove(heap[2:])
    events = world.step()
    assert (events.begin.ids.tolist(), events.stay.ids.tolist()) == ([[2, 3]], [[0, 1]])


@pytest.mark.parametrize("gravity", [0, 900])
def test_a_heap_of_solid_crates_comes_apart_and_none_is_crushed(gravity):
    world = World()
    world.rules.block("crate", by="crate")
    world.rules.block("crate", by="floor")
    world.add((-2000, 8, 4000, 8), "floor")
    world.bulk.add([(0, 0, 8, 8)] * (300 if abut.COMPILED else 12), "crate", gravity=gravity)
    for _ in range(400 if abut.COMPILED else 30):
        assert not world.step().crushed
    for crate in list(world)[1:]:
        assert world.query((crate.x + 1e-4, crate.y + 1e-4, 7.9998, 7.9998)) == [crate]


def test_a_long_line_of_descendants_follows_and_is_removed():
    world = World(dt=1)
    head = tail = world.add((0, 0, 1, 1), "snake", velocity=(3, 0))
    for x in range(1, 3000):
        tail = world.add((x, 0, 1, 1), "snake", parent=tail)
    world.step()
    assert tail.x == 3002
    head.remove()
    assert len(world) == 0


@pytest.mark.parametrize("shape", [(0, 0, 1, 1), Polygon([(0, 0), (1, 1)]), Tiles(["#"], 1)])
def test_a_dropped_world_is_collected_though_owners_and_listeners_point_back(shape):
    world = World()
    sprites = [Sprite(world, shape), Sprite(world, (0, 0, 1, 1)), Sprite(world, (0, 0, 1, 1))]
    sprites[1].controls = Platformer(sprites[1].body)
    sprites[1].events = world.step()
    sprites[2].body.remove()
    for _ in range(3):
        world.step()
    watched = [weakref.ref(thing) for thing in (world, *sprites)]
    del world, sprites
    gc.collect()
    assert [watch() for watch in watched] == [None] * 4


def test_a_removed_bodys_owner_is_let_go():
    world = World()
    owner = {"a set can be watched"}
    watch = weakref.ref(owner)
    world.add((0, 0, 1, 1), "a", owner=owner).remove()
    del owner
    world.step()
    world.step()
    assert watch() is None


def test_dropped_worlds_give_back_the_memory_of_the_core():
    """Compiled, the collector does not see the core, so a cycle there would never be freed."""

    def held_after_a_game():
        world = World()
        world.rules.block("crate", by="crate")
        world.rules.block("imp", by="crate")
        world.rules.separate("imp", "imp")
        bodies = [world.add((4 * i, 0, 8, 8), ["crate", "imp"][i % 2]) for i in range(4)]
        world.restore(world.snapshot())
        world.step()
        abut.Navigator(bodies[1]).directions([(0, 50)], (0, -50))
        del world, bodies
        gc.collect()
        return tracemalloc.get_traced_memory()[0]

    held_after_a_game()
    tracemalloc.start()
    try:
        held = [held_after_a_game() for _ in range(12)]
        assert held[-1] < held[1] + 8000
    finally:
        tracemalloc.stop()


def churn_bodies(world):
    Platformer(world.add((0, 0, 8, 8), "a", owner=[]))
    world.step()
    world.clear()


def churn_without_stepping(world):
    world.add((0, 0, 8, 8), "a").remove()


def replace_a_controller(world):
    Platformer(world.bodies()[0] if len(world) else world.add((0, 0, 8, 8), "a"))


def ask_about_a_polygon(world):
    world.cast(Polygon([(0, 0), (5, 0), (0, 5)]), 1, 1)


def move_without_stepping(world):
    (world.bodies()[0] if len(world) else world.add((0, 0, 8, 8), "a")).move(1, 1)


@pytest.mark.parametrize(
    "act",
    [
        churn_bodies,
        churn_without_stepping,
        replace_a_controller,
        ask_about_a_polygon,
        move_without_stepping,
    ],
)
def test_memory_does_not_grow_with_time(act):
    def held_after(repeats):
        for _ in range(repeats):
            act(world)
        gc.collect()
        return tracemalloc.get_traced_memory()[0]

    world = World()
    held_after(1100)  # Python 3.10 gives a function a cache on its 1,024th call
    tracemalloc.start()
    try:
        settled = held_after(200)
        assert held_after(3000 if abut.COMPILED else 600) < settled + 16_000
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    "shape", [(0, 0, 9, 9), Circle(0, 0, 9), Polygon([(0, 0), (9, 9)]), Tiles(["#"], 9)]
)
def test_a_removed_body_that_reaches_over_the_edge_can_be_pickled(shape):
    body = World().add(shape, "a")
    body.right = -EDGE
    body.remove()
    assert pickle.loads(pickle.dumps(body)).rect == body.rect


def test_a_shape_from_over_the_edge_is_refused_or_can_be_stored():
    world = World()
    body = world.add(Polygon([(0, 0), (9, 9)]), "a")
    body.right = -EDGE
    with suppress(ValueError):
        world.add(body.shape, "a")
    World().restore(world.snapshot())


def test_a_ray_along_the_longest_flight_of_a_layer_comes_to_an_end():
    world = World(dt=1)
    layer = world.add(Tiles(["#"], 1), "ship", velocity=(EDGE / 2, 0))
    world.step()
    assert world.raycast((0, 0.5), (EDGE, 0.5)).body is layer
