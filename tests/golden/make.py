"""Writes the stored files of the current format, which every later release must still open.

Run it once for a new format, as `python tests/golden/make.py`. It never replaces a file.
"""

import pickle
from enum import Enum
from pathlib import Path

from abut import Box, Capsule, Circle, Platformer, Polygon, Tiles, World
from abut._snapshot.file_format import VERSION


class Role(Enum):
    HERO = 1


def build(hero_group=Role.HERO):
    """A world with something in every table, stopped by a listener midway through its events."""
    world = World(dt=0.125, y_up=True)
    world.rules.block(hero_group, by="ground")
    world.rules.block("ball", by="ground", bounce=0.5)
    world.rules.block("ball", by=hero_group, slide=False)
    world.rules.detect(hero_group, "coin")
    legend = {"_": Box(0, 0, 16, 8), "o": Circle(8, 8, 4), 7: Polygon([(0, 0), (16, 0), (8, 8)])}
    tiles = Tiles(["-  _o/", "######"], 16, (0, -16), legend)
    world.add(tiles, "ground", owner="level")
    hero = world.add(Box(20, 0, 8, 12), hero_group, owner={"lives": 3})
    controls = Platformer(hero, 32, 16, 0.5, air_jumps=1, ladders="ladder")
    world.add(Polygon([(28, 4), (36, 6), (28, 8), (30, 6)]), "sword", parent=hero)
    world.add(Circle(40, 8, 2), "ball", velocity=(0, -32), ignore=hero)
    ledge = world.add(Box(0, 64, 16, 2), "ground", one_way=True)
    ledge.surface_speed, ledge.enabled = 4, False
    coin = world.add(Box(22, 2, 2, 2), "coin", owner="taken")
    world.step()
    coin.remove()
    world.add(Box(26, 2, 4, 4), "coin")
    tiles[2, 0] = " "
    tiles[0, 0] = 7
    blade = Capsule((200, 0), (210, 0), 2)
    blade = world.add(blade, "blade", spin=720, pivot=(200, 0), mass=3, drag=0.5, tag="blade")
    blade.gravity_direction, blade.time_scale = "left", 0.5
    controls.input(move=1)
    interrupt(world, hero_group)
    return world, hero, coin


def interrupt(world, hero_group):
    world.on_end(hero_group, "coin")(lambda contact: 1 / 0)
    try:
        world.step()
    except ZeroDivisionError:
        return


if __name__ == "__main__":
    # A pickle names the module of an Enum, so that one comes from the standard library.
    from uuid import SafeUUID

    world, hero, coin = build(SafeUUID.safe)
    game = {"world": world, "hero": hero, "coin": coin, "controls": hero.controller}
    files = {"snapshot": build()[0].snapshot(), "pickle": pickle.dumps(game, protocol=4)}
    for suffix, data in files.items():
        with Path(__file__).with_name(f"format-{VERSION}.{suffix}").open("xb") as file:
            file.write(data)
