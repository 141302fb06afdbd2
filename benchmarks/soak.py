"""Plays a million steps with adds, removes and restores, and reports the memory in use.

    python -m benchmarks.soak [STEPS]

Exits with 1 if the process went on growing after the first fifth of the run. Needs Linux or macOS.
"""

import argparse
import gc
import random
import resource
import sys
import time

import abut

REPORTS = 10
ALLOWED_GROWTH = 2.0  # MB


class Sprite:
    """An owner that points back to its body."""

    def __init__(self, world, shape, group, **options):
        self.body = world.add(shape, group, owner=self, **options)

    def on_collision_begin(self, contact):
        self.last_contact = contact.point


class Game:
    def __init__(self):
        self.dice = random.Random(1)
        self.world = world = abut.World()
        world.rules.block("hero", by="ground")
        world.rules.block("ball", by="ground", bounce=0.8)
        world.rules.detect("ball", "junk")
        for group in ("crate", "crowd"):
            world.rules.block(group, by="ground")
        world.rules.push("hero", "crate")
        world.rules.collide("ball", "ball", bounce=0.5)
        world.rules.separate("crowd", "crowd")
        world.on_begin("hero", "junk")(lambda contact: contact.other.remove())
        self.tiles = abut.Tiles(["#" + " " * 18 + "#"] * 9 + ["#" * 20], 16)
        world.add(self.tiles, "ground")
        self.saved = world.snapshot()

    def step(self):
        roll = self.dice.random()
        if roll < 0.2:
            self.add()
        elif roll < 0.21:
            self.tiles[self.dice.randrange(1, 19), 8] = self.dice.choice("# -/\\")
        elif roll < 0.22:
            self.saved = self.world.snapshot()
        elif roll < 0.225:
            self.world.restore(self.saved)
        if len(self.world) > 40:
            self.dice.choice(self.world.bodies()[1:]).remove()
        self.world.step()

    def add(self):
        world, x, y = self.world, self.dice.uniform(20, 280), self.dice.uniform(0, 100)
        match self.dice.randrange(8):
            case 0:
                hero = Sprite(world, (x, y, 8, 12), "hero").body
                abut.Platformer(hero).input(move=self.dice.choice([-1, 1]), jump=True)
                world.add((x + 8, y, 6, 2), "junk", parent=hero)
            case 1:
                Sprite(world, abut.Circle(x, y, 3), "ball", velocity=(90, 0), gravity=600)
            case 2:
                world.add(
                    abut.Polygon([(x, y), (x + 9, y + 4), (x, y + 9), (x + 3, y + 4)]), "junk"
                )
            case 3:
                world.add(abut.Tiles(["#/"], 4, (x, y)), "junk")
            case 4:
                world.bulk.remove(world.bulk.add([(x, y, 2, 2)] * 20, "junk")[1:])
            case 5:
                world.bulk.add_circles([(x, y), (x + 1, y)], 4, "crowd", velocity=(30, 0), drag=1)
            case 6:
                capsule = abut.Capsule((x, y), (x + 6, y), 3)
                world.add(capsule, "crate", gravity=600, angle=x, tag=f"crate at {x}")
            case 7:
                world.add((x, y, 20, 2), "junk", spin=200).follow([(x, y), (y, x)], 30)


def peak_megabytes():
    per_megabyte = 2**20 if sys.platform == "darwin" else 2**10
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / per_megabyte


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("steps", nargs="?", type=int, default=1_000_000)
    batch = parser.parse_args().steps // REPORTS
    game, peaks, start = Game(), [], time.perf_counter()
    print("    steps  peak MB  Python objects  seconds")
    for report in range(1, REPORTS + 1):
        for _ in range(batch):
            game.step()
        gc.collect()
        peaks.append(peak_megabytes())
        objects, seconds = len(gc.get_objects()), time.perf_counter() - start
        print(f"{report * batch:9,} {peaks[-1]:8.1f} {objects:15,} {seconds:8.0f}", flush=True)
    growth = peaks[-1] - peaks[REPORTS // 5 - 1]
    print(f"It grew by {growth:.1f} MB after the first fifth.")
    return int(growth > ALLOWED_GROWTH)


if __name__ == "__main__":
    sys.exit(main())
