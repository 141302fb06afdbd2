"""Thousands of changing bodies get the events and answers of a model that tests every pair."""

import numpy as np
import pytest
from support import swarms
from support.random_shapes import seeded
from support.swarms import DETECTED, GROUPS, Survey

import abut

BODIES = 2000 if abut.COMPILED else 150


def is_fatal(a, b):
    return (a + b) % 7 == 0


class Swarm:
    def __init__(self, layout, seed, count, moving):
        self.layout, self.moving, self.count = layout, moving, count
        self.rng = np.random.default_rng(seed)
        self.side = 14 * count**0.5
        self.world = abut.World(dt=0.5, y_up=seed % 2)
        self.contacts = set()
        self.deadly = False
        for a, b in np.argwhere(np.triu(DETECTED)):
            self.world.on_begin(GROUPS[a], GROUPS[b])(self.on_begin)
        self.homes = np.hstack(layout(self.rng, 4 * count, self.side))
        self.add(count)

    def rects(self, count):
        return self.rng.choice(self.homes, count) + self.rng.uniform(0, (9, 9, 1, 1), (count, 4))

    def velocities(self, count):
        speeds = self.rng.choice([0, 8, 200], (count, 1), p=[1 - self.moving, *self.shares()])
        return speeds * self.rng.normal(size=(count, 2))

    def shares(self):
        return 0.98 * self.moving, 0.02 * self.moving

    def add(self, count):
        for group in GROUPS:
            self.world.bulk.add(self.rects(count // 3), group, self.velocities(count // 3))

    def on_begin(self, contact):
        a, b = sorted([contact.body.id, contact.other.id])
        if self.deadly and is_fatal(a, b):
            self.world[b].remove()
            self.add(3 * (b % 3 == 0))

    def change(self, share):
        bulk, ids = self.world.bulk, self.world.bulk.ids()
        some = ids[self.rng.random(len(ids)) < share]
        match self.rng.integers(6):
            case 0:
                bulk.remove(some)
                self.add(max(0, self.count - len(self.world)))
            case 1:
                bulk.set(some, "rect", self.rects(len(some)))
            case 2:
                bulk.set(some, "velocity", self.velocities(len(some)))
            case 3:
                bulk.set(some, "enabled", self.rng.random(len(some)) < 0.7)
            case 4:
                bulk.set(some, "size", self.rects(len(some))[:, 2:])
            case 5:
                for body_id in some:
                    self.world[body_id].group = GROUPS[self.rng.integers(3)]

    def check_step(self):
        touches = Survey(self.world).touches()
        stays = {key for key in self.contacts if touches.get(key) == (0, 1)}
        going_on = {key for key in self.contacts if key in touches and touches[key][0] == 0}
        ends, begins, removed = self.contacts - stays, [], set()
        for key in sorted(touches.keys() - going_on, key=lambda key: (touches[key][0], key)):
            if removed.isdisjoint(key[:2]):
                begins.append(key)
                removed.update([key[1]] if self.deadly and is_fatal(*key[:2]) else [])
        events = self.world.step()
        assert events.end.ids.tolist() == [list(key[:2]) for key in sorted(ends)]
        assert events.begin.ids.tolist() == [list(key[:2]) for key in begins]
        heard = [key for key in sorted(stays) if removed.isdisjoint(key[:2])]
        assert events.stay.ids.tolist() == [list(key[:2]) for key in heard]
        times = [touches[key][0] for key in begins]
        np.testing.assert_allclose([contact.time for contact in events.begin], times, atol=1e-5)
        self.contacts = stays.union(begins)

    def check_queries(self):
        survey = Survey(self.world)
        for start, end, box in zip(self.rects(3), self.rects(3), 10 * self.rects(3), strict=True):
            box[:2] = start[:2]
            assert [body.id for body in self.world.query(box)] == survey.inside(*box)
            end = start[:2] + np.clip(end[:2] - start[:2], -1e5, 1e5)
            hits = {hit.body.id: hit.time for hit in self.world.raycast_all(start[:2], end)}
            assert hits == pytest.approx(survey.on_ray(start[:2], end), abs=1e-6)
            nearest = self.world.raycast(start[:2], end)
            assert (nearest and nearest.time) == min(hits.values(), default=None)


@pytest.mark.parametrize("layout", swarms.LAYOUTS)
@seeded(0.01)
def test_a_busy_swarm_with_heavy_adding_and_removing(layout, seed):
    swarm = Swarm(layout, seed, BODIES, moving=0.9)
    for step in range(10):
        swarm.deadly = step % 3 == 2
        swarm.check_step()
        swarm.change(share=0.5)
        swarm.check_queries()


@pytest.mark.parametrize("layout", swarms.LAYOUTS)
@seeded(0.01)
def test_bodies_that_stand_still_for_long_and_then_change(layout, seed):
    swarm = Swarm(layout, seed, BODIES // 4, moving=0.1)
    for step in range(60):
        swarm.deadly = step > 30
        swarm.check_step()
        if step % 7 == 6:
            swarm.change(share=swarm.rng.choice([0.01, 0.4]))
            swarm.check_queries()


class Hail(Swarm):
    """Many bodies to a cell, in a group that ignores itself, and a few of other groups."""

    def add(self, count):
        for group, size in zip(GROUPS, (count // 100, count, count // 100), strict=True):
            self.world.bulk.add(self.rects(size), group, self.velocities(size))


@pytest.mark.parametrize("moving", [0, 1])
@seeded(0.01)
def test_a_dense_hail_of_bullets(moving, seed):
    def dense(rng, count, side):
        return rng.uniform(-side / 3, side / 3, (count, 2)), rng.uniform(20, 30, (count, 2))

    swarm = Hail(dense, seed, BODIES // 2, moving)
    for step in range(8):
        swarm.check_step()
        swarm.check_queries()
        if step % 4 == 3:
            swarm.change(share=0.02)


@pytest.mark.parametrize("side", [120, 3000], ids=["many to a cell", "few to a cell"])
def test_shallow_rays_find_bodies_whatever_the_height_of_their_cells(side):
    rng = np.random.default_rng(0)
    world = abut.World()
    world.bulk.add(np.hstack([rng.uniform(-side, side, (3000, 2)), np.full((3000, 2), 20)]), "red")
    world.step()
    survey = Survey(world)
    for start in rng.uniform(-side, side, (20, 2)):
        end = start + rng.uniform(-1, 1, 2) * (side, side / 3)
        found = {hit.body.id for hit in world.raycast_all(start, end)}
        assert found == survey.on_ray(start, end).keys()


@pytest.mark.skipif(not abut.COMPILED, reason="a million moves")
def test_a_swarm_too_large_for_the_cache_goes_on_like_its_restored_twin():
    """Such a world fetches bodies ahead and trims its tables. Just restored, it plans nothing."""
    rng = np.random.default_rng(0)
    world, twin = abut.World(), abut.World()
    world.rules.detect("box", "box")
    rects = np.hstack(swarms.even(rng, 40_000, 3000))
    ids = world.bulk.add(rects, "box", rng.uniform(-120, 120, (len(rects), 2)))
    for step in range(20):
        if step % 7 == 6:
            world.bulk.set(ids[step::50], "vx", step)
        twin.restore(world.snapshot())
        assert world.step().begin.ids.tolist() == twin.step().begin.ids.tolist()
        assert world.digest() == twin.digest()


@pytest.mark.skipif(not abut.COMPILED, reason="millions of moves")
def test_a_plan_made_over_several_steps_changes_no_result():
    rng = np.random.default_rng(1)
    rects = np.hstack(swarms.even(rng, 36_000, 3000))
    velocities = rng.uniform(-120, 120, (len(rects), 2)) * (np.arange(len(rects)) > 500)[:, None]
    worlds = abut.World(), abut.World()
    worlds[1]._disable_fast_paths()
    for world in worlds:
        world.rules.detect("box", "box")
        world.bulk.add(rects, "box", velocities)
    for step in range(70):
        chosen = rng.choice(worlds[0].bulk.ids(), 90, replace=False)
        turned, new = rng.uniform(-120, 120, (2, 30, 2))
        found = []
        for world in worlds:
            world.bulk.set(chosen[:30], "velocity", turned)
            world.bulk.set(chosen[30:60], "x", turned[:, 0] * 10 + 1200)
            world.bulk.remove(chosen[60:])
            world.bulk.add(rects[30 * step :][:30], "box", new)
            events = world.step(3 / 60 if step > 45 and step % 4 == 0 else None)
            found.append([part.ids.tobytes() for part in (events.begin, events.stay, events.end)])
        assert found[0] == found[1]
    assert worlds[0].digest() == worlds[1].digest()
