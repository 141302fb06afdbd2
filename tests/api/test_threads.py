"""Separate worlds run on separate threads. A second thread in one world gets an error."""

import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import numpy as np
import pytest

import abut
from abut import Polygon, Tiles, World

STEPS = 150 if abut.COMPILED else 8
INTRUSIONS = {
    "step": lambda world, body: world.step(),
    "advance": lambda world, body: world.advance(1),
    "add": lambda world, body: world.add(Polygon([(0, 0), (9, 9)]), "bee"),
    "clear": lambda world, body: world.clear(),
    "read": lambda world, body: body.rect,
    "write": lambda world, body: setattr(body, "x", 5),
    "move": lambda world, body: body.move(1, 1),
    "remove": lambda world, body: body.remove(),
    "edit": lambda world, body: body.shape.__setitem__((0, 0), " "),
    "query": lambda world, body: world.raycast_all((0, 0), (99, 99)),
    "rules": lambda world, body: world.rules.toggle("bee", "hive"),
    "bulk": lambda world, body: world.bulk.add([(0, 0, 1, 1)] * 20, "dust"),
    "snapshot": lambda world, body: world.snapshot(),
    "restore": lambda world, body: world.restore(World().snapshot()),
}


@pytest.fixture
def hasty_threads():
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    yield
    sys.setswitchinterval(interval)


def swarm():
    world, rng = World(), np.random.default_rng(1)
    world.rules.detect("bee", "bee")
    world.rules.block("bee", by="hive", bounce=1)
    world.add(Tiles(["# #", "   ", "# #"], 40), "hive")
    rects = np.hstack([rng.uniform(40, 80, (60, 2)), np.full((60, 2), 3)])
    world.bulk.add(rects, "bee", rng.normal(0, 30, (60, 2)))
    return world


def fly(world):
    for _ in range(STEPS):
        world.step()
    return world.digest()


def test_separate_worlds_do_not_disturb_each_other(hasty_threads):
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(fly, [swarm() for _ in range(3)])) == [fly(swarm())] * 3


def test_a_world_can_be_handed_from_one_thread_to_another():
    world = swarm()
    with ThreadPoolExecutor(1) as pool:
        pool.submit(world.step).result()
    assert len(world.step().stay) > 0


@pytest.mark.parametrize("intrude", INTRUSIONS.values(), ids=INTRUSIONS)
def test_a_second_thread_is_refused_during_a_step(intrude):
    world, undisturbed, errors = swarm(), swarm(), []
    hive = world[0]
    with ThreadPoolExecutor(1) as pool:
        world.on_step(lambda dt: errors.append(pool.submit(intrude, world, hive).exception()))
        world.step()
    undisturbed.step()
    assert isinstance(errors[0], RuntimeError)
    assert "another thread" in str(errors[0])
    assert world.digest() == undisturbed.digest()


def test_threads_that_fight_over_a_world_leave_it_whole(hasty_threads):
    world = swarm()
    hive, saved = world[0], world.snapshot()
    calls = [INTRUSIONS[name] for name in INTRUSIONS if name not in ("advance", "clear", "restore")]
    calls += [lambda world, body: world.restore(saved), lambda world, body: list(world.step().stay)]

    def fight(seed):
        for call in np.random.default_rng(seed).choice(calls, 10 * STEPS):
            with suppress(RuntimeError, ValueError):  # in use, or the hive has been removed
                call(world, hive)

    with ThreadPoolExecutor(3) as pool:
        list(pool.map(fight, range(3)))
    twin = World()
    twin.restore(world.snapshot())
    assert fly(world) == fly(twin)
