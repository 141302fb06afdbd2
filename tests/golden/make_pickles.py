"""Pickles every public class that can be pickled, for later releases to open.

Run it once for a release, with that release installed, from `tests`:
`python -m golden.make_pickles 1`. It writes the pickles, and beside them what each object's public
attributes were. It never replaces a file.
"""

import json
import os
import pickle
import sys
from enum import Enum
from pathlib import Path, PurePath
from tempfile import TemporaryDirectory
from uuid import SafeUUID

import numpy as np

import abut
from abut import Body, Box, Circle, Platformer, Polygon, Tiles, World

TEXT_LEVEL = "        G\n      --H#\nP o     H#\n###^^#/###\n"
TILED_LEVEL = """<map orientation="orthogonal" width="4" height="2" tilewidth="16" tileheight="16">
 <properties><property name="music" value="pond"/></properties>
 <tileset firstgid="1" name="land" tilewidth="16" tileheight="16" tilecount="1"/>
 <layer name="Ground" width="4" height="2">
  <properties><property name="depth" type="int" value="3"/></properties>
  <data encoding="csv">0,0,0,0,1,1,0,1</data>
 </layer>
 <objectgroup name="Things">
  <object id="1" name="spawn" x="8" y="16"><point/></object>
  <object id="2" name="Gem" type="coin" x="20" y="4" width="8" height="8">
   <properties><property name="worth" type="float" value="2.5"/></properties>
  </object>
  <object id="3" type="solid" x="48" y="16"><polygon points="0,0 16,0 16,-8"/></object>
  <object id="4" name="rail" x="0" y="0"><polyline points="0,0 8,2 16,0"/></object>
 </objectgroup>
</map>"""


class Game(World):
    """A game's own kind of world, with attributes of its own."""


class Hitbox(Box):
    """A game's own kind of shape."""


def shapes():
    arrow = Polygon([(28, 4), (36, 6), (28, 8), (30, 6)])
    body = World().add(arrow, "arrow")
    body.x += 2.5
    return {
        "box": Box(1, 2.5, 3, 4),
        "box subclass": Hitbox(1, 2, 3, 4),
        "circle": Circle(1.5, 2, 3),
        "polygon": arrow,
        "segment": Polygon([(0, 0), (3, 4)]),
        "moved polygon": body.shape,
    }


def tiles():
    legend = {"_": Box(0, 8, 16, 8), "o": Circle(8, 8, 4), 7: Polygon([(0, 0), (16, 0), (8, 8)])}
    loose = Tiles(["-  _o/", "######"], 16, (4, -16), legend)
    loose[1, 0] = 7
    return {"tiles": loose, "tiles of ints": Tiles([[0, 1], [2, 0]], (8, 4))}


def game():
    """A hero in mid-jump, just after a coin was removed and before its contact has ended."""
    world = Game(dt=0.125)
    world.score = 30
    hero_group = SafeUUID.safe  # a pickle names an Enum's module, so this is a standard one
    world.rules.block(hero_group, by="ground")
    world.rules.block("ball", by="ground", bounce=0.5)
    world.rules.detect(hero_group, "coin")
    ground = world.add(Tiles(["      ", "######"], 16), "ground", owner="level")
    hero = world.add(Box(20, 4, 8, 12), hero_group, owner={"lives": 3})
    controls = Platformer(hero, 32, 16, 0.5, air_jumps=1, wall_jump=True, ladders="ladder")
    world.add(Polygon([(28, 4), (36, 6), (28, 8), (30, 6)]), "sword", parent=hero)
    world.add(Circle(70, 2, 2), "ball", velocity=(0, 32), gravity=8, max_fall=40)
    spent = world.add(Circle(0, 0, 1), "shot", owner="spent", velocity=(8, 0))
    coin = world.add(Box(22, 0, 8, 8), "coin", owner="taken")
    spent.remove()
    world.step()
    controls.input(move=1, jump=True)
    world.step()
    coin.remove()
    ground.shape[5, 0] = "#"
    return {
        "world": world,
        "living body": hero,
        "removed body": spent,
        "removed body in contact": coin,
        "tiles in a world": ground.shape,
        "platformer": controls,
        "rules": world.rules,
        "bulk": world.bulk,
    }


def levels():
    """Paths are relative, so that the pickles tell nothing of the machine."""
    Path("hill.txt").write_text(TEXT_LEVEL)
    Path("shut.txt").write_text("#########\n#Po#  oG#\n#########")
    Path("pond.tmx").write_text(TILED_LEVEL)
    pond, world = abut.load_level("pond.tmx", y_up=True), World(y_up=True)
    pond.add_to(world)
    return {
        "text level": abut.load_level("hill.txt"),
        "tiled level": pond,
        "layer": pond.layers[0],
        "level object": pond.objects[1],
        "collider": pond.colliders[0],
        "world of a level": world,
        "reached": abut.check_level("hill.txt"),
        "exhausted": abut.check_level("shut.txt"),
        "unchecked": next(iter(abut.check_levels(["lost.tmx"]))),
        "level error": abut.LevelError("lost.tmx: the file is missing"),
        "snapshot error": abut.SnapshotError("the snapshot is cut short"),
    }


def public_attributes(thing):
    """A world's `events` last only until the next step or restore, so no pickle holds them."""
    names = [name for name in dir(thing) if not name.startswith("_") and name != "events"]
    return [name for name in names if not callable(getattr(thing, name))]


def describe(thing, attributes=public_attributes, top=True):
    """An object's public state as JSON values. A body is given in full only once."""

    def part(value, top=False):
        return describe(value, attributes, top)

    if thing is None or isinstance(thing, bool | int | float | str):
        return thing
    if isinstance(thing, Enum | PurePath | Exception):
        return repr(thing)
    if isinstance(thing, np.ndarray):
        return thing.tolist()
    if isinstance(thing, list | tuple):
        return [part(item) for item in thing]
    if isinstance(thing, dict):
        return {key: part(value) for key, value in thing.items()}
    if isinstance(thing, Body) and not top:
        return f"body {thing.id}"
    facts = {name: part(getattr(thing, name)) for name in attributes(thing)}
    if isinstance(thing, World):
        facts["[bodies]"] = [part(body, top=True) for body in thing]
    if isinstance(thing, Tiles):
        cells = [thing[x, y] for y in range(thing.rows) for x in range(thing.columns)]
        facts["[cells]"] = cells
    return {"[class]": type(thing).__name__, **facts}


def write(stem):
    with TemporaryDirectory() as folder:
        os.chdir(folder)
        things = shapes() | tiles() | game() | levels()
        os.chdir(stem.parent)
    pickles = {name: pickle.dumps(thing, protocol=4) for name, thing in things.items()}
    facts = {name: describe(thing) for name, thing in things.items()}
    lines = [f"{json.dumps(name)}: {json.dumps(fact)}" for name, fact in facts.items()]
    with stem.with_suffix(".pickle").open("xb") as file:
        pickle.dump(pickles, file, protocol=4)
    with stem.with_suffix(".json").open("x") as file:
        file.write("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    from golden import make_pickles  # so that the subclasses are not pickled as `__main__`'s

    make_pickles.write(Path(__file__).resolve().with_name(f"release-{sys.argv[1]}"))
