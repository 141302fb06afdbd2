"""On other people's levels, an enemy gets wherever the search of `abut check` does."""

import os
import random
from pathlib import Path

import pytest

import abut
from abut.check._hero import Hero
from abut.check._run import deadly_depth, make_world
from abut.check._search import Search
from abut.check._start import starting_place

CORPUS = os.environ.get("ABUT_LEVEL_CORPUS")
LEVELS = [
    "arcade/tiled_maps/map_with_ladders.json",
    "ldtk/app/extraFiles/samples/Typical_2D_platformer_example.ldtk",
    "super-pirate-world/levels/omni.tmx",
    "tiled/sticker-knight/map/sandbox.tmx",
    "tiny-platformer/level.json",
]


@pytest.mark.slow
@pytest.mark.skipif(not (CORPUS and abut.COMPILED), reason="needs ABUT_LEVEL_CORPUS, and speed")
@pytest.mark.parametrize("name", LEVELS)
def test_enemies_arrive_alive(name):
    level = abut.load_level(Path(CORPUS, name), view="side")
    hero, world = Hero.for_level(level), make_world(level)
    search = Search(level, hero, 40_000, None)
    search.run()
    poses = [pose for states in search._footholds[1:] for pose in states.poses]
    floors = sorted({(p["x"], p["y"] - hero.size[1] / 2) for p in poses if not p["climbing"]})
    start = starting_place(level, hero, world)
    goals = {hero.add_to(world, start).body: goal for goal in random.Random(1).sample(floors, 20)}
    navigator = abut.Navigator(next(iter(goals)), avoid="hazard")
    world.on_begin("player", "hazard")(lambda contact: pytest.fail(f"{contact.body} was hurt"))
    for _ in range(1200):
        for body, goal in goals.items():
            navigator.steer(body, goal)
        world.step()
    assert max(body.bottom for body in goals) < deadly_depth(level, hero)
    missed = [
        g for body, g in goals.items() if body.center != pytest.approx(g, abs=hero.size[0] / 2)
    ]
    assert len(missed) <= 1
