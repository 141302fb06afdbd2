"""A long game that uses every feature but `bulk` and level files. Run it to print its digest.

The digest covers the world after each step and every answer that the game was given. It must be
the same everywhere, so this file uses only the standard library and only exact arithmetic. After a
deliberate change to movement or to the snapshot format, refresh it:

    python tests/determinism/scene.py > tests/determinism/digest.txt
"""

import copy
import hashlib
import pickle
from collections import Counter
from enum import Enum

import abut

STEPS = 600
MAP = r"""
##############################
#............................#
#............................#
#.....---..........o.....#...#
#........................#...#
#..--.......#++#.........#...#
#........................#...#
#......./#\..........--..#...#
#....../###\..._.............#
##############################
""".strip().splitlines()
HEIGHT = 16 * len(MAP)


class Shot(Enum):
    BULLET = 1
    BALL = 2


class Random:
    """Knuth's 64-bit linear congruential generator."""

    def __init__(self, seed):
        self.state = seed

    def between(self, low, high):
        self.state = (self.state * 6364136223846793005 + 1442695040888963407) % (1 << 64)
        return low + (high - low) * ((self.state >> 11) / (1 << 53))

    def chance(self, share):
        return self.between(0, 1) < share

    def pick(self, items):
        return items[int(self.between(0, len(items)))]


class Log:
    """Hashes what the game sees, and counts it by kind."""

    def __init__(self):
        self.hash = hashlib.sha256()
        self.counts = Counter()

    def note(self, kind, *values):
        self.counts[kind] += 1
        self.hash.update(repr((kind, values)).encode())

    def hit(self, kind, hit):
        if hit is not None:
            self.note(kind, hit.body.id, hit.time, hit.point, hit.normal, hit.cell, hit.velocity)

    def contact(self, kind, c):
        self.note(kind, c.body.id, c.other.id, c.time, c.point, c.normal, c.cell, c.removed)


class Witness:
    """An owner."""

    def __init__(self, log):
        self.log = log

    def on_collision_begin(self, contact):
        self.log.contact("owner's begin", contact)

    def on_collision_stay(self, contact):
        self.log.contact("owner's stay", contact)

    def on_collision_end(self, contact):
        self.log.contact("removal" if contact.removed else "owner's end", contact)

    def __reduce__(self):
        return object, ()  # a copy of the world has no need of the log


class Game:
    """Places are written with y downward, and mirrored for a world with `y_up`."""

    def __init__(self, log, seed, y_up, dt, fast=True):
        self.log = log
        self.random = Random(seed)
        self.world = abut.World(dt=dt, y_up=y_up)
        if not fast:
            self.world._disable_fast_paths()
        self.set_rules()
        self.add_terrain()
        self.add_actors()
        self.add_turners()
        self.world.on_step(self.drive_machines)
        self.world.on_begin("hero", "coin")(lambda contact: contact.other.remove())
        self.world.on_begin("hero", "spring")(self.bounce)
        self.world.on_begin(Shot.BULLET, "solid")(self.strike)
        self.world.on_stay("sword", "crate")(lambda contact: log.contact("sword", contact))
        self.world.on_end(Shot.BULLET, "hero")(lambda contact: log.contact("graze", contact))

    def point(self, x, y):
        return x, HEIGHT - y if self.world.y_up else y

    def box(self, x, y, w, h):
        return abut.Box.centered(*self.point(x + w / 2, y + h / 2), w, h)

    def polygon(self, *points):
        return abut.Polygon([self.point(x, y) for x, y in points])

    def anywhere(self):
        return self.random.between(24, 456), self.random.between(24, HEIGHT - 24)

    def set_rules(self):
        rules = self.world.rules
        for group in ("hero", "crate"):
            rules.block(group, by="solid")
            rules.block(group, by="crate")
        rules.block("crate", by="hero")
        rules.block(Shot.BALL, by="solid", bounce=0.9)
        rules.collide(Shot.BALL, Shot.BALL, bounce=0.95)
        rules.block("bat", by="solid")
        rules.separate("bat", "bat")
        rules.push("hero", "barrel")
        rules.block("barrel", by="solid")
        rules.block(Shot.BULLET, by="solid", slide=False)
        rules.detect(Shot.BALL, "hero")

    def add_terrain(self):
        add = self.world.add
        legend = {"o": abut.Circle(8, 8, 7), "_": (0, 0 if self.world.y_up else 13, 16, 3)}
        self.tiles = add(abut.Tiles(MAP, 16, legend=legend | {"+": "#"}), "solid").shape
        add(self.polygon((270, 144), (290, 131.3), (300, 137), (313, 126), (318, 144)), "solid")
        add(self.polygon((110, 30), (160, 41.7)), "solid")
        add(abut.Circle(*self.point(385, 150), 13), "solid")
        add(self.box(30, 48, 28, 96), "ladder")
        add(self.box(200, 140, 12, 4), "spring")
        add(self.box(330, 142, 40, 2), "solid").surface_speed = -37.5
        self.lift = add(self.box(425, 120, 30, 4), "solid", one_way=True)
        self.ferry = add(self.box(250, 100, 36, 6), "solid")
        self.press = add(self.box(70, 100, 30, 10), "solid")

    def add_actors(self):
        add = self.world.add
        self.heroes = []
        for i, x in enumerate((36, 215, 440)):
            shape = abut.Circle(*self.point(x, 100), 6) if i == 1 else self.box(x, 90, 9.5, 13)
            body = add(shape, "hero", owner=Witness(self.log), max_fall=310)
            body.step_up, body.max_slope = 3.5, 46 + i
            hero = abut.Platformer(body, air_jumps=i, wall_jump=i != 1, ladders="ladder")
            self.heroes.append(hero)
        self.sword = add(self.box(45, 92, 12, 4), "sword", parent=self.heroes[0].body)
        for x, y in [(80, 130), (255, 85), (255, 70), (345, 120)]:
            add(self.box(x, y, 10.1, 10.1), "crate", gravity=700)
        for _ in range(4):
            ball = abut.Circle(*self.point(self.random.between(30, 380), 23), 4.2)
            add(ball, Shot.BALL, velocity=(self.random.between(-200, 200), 0), gravity=60)
        add(self.box(232, 125, 11, 11), "barrel", gravity=700, mass=1.7)
        for i in range(5):
            bat = abut.Circle(*self.point(300 + 3 * i, 40 + i), 5)
            add(bat, "bat", velocity=(31 - 13 * i, 7), drag=0.1 * i, mass=1 + i % 2)

    def add_turners(self):
        add = self.world.add
        mill = add(self.box(150, 50, 44, 3), "solid", spin=67.3)
        add(abut.Circle(*self.point(196, 51), 4), "solid", parent=mill)
        add(self.box(345, 70, 30, 3), "solid", one_way=True, angle=-13, spin=9)
        blade = abut.Capsule(self.point(215, 100), self.point(233, 104), 1.5)
        add(blade, "sword", parent=self.heroes[1].body, pivot=self.point(215, 100), spin=-1900)
        add(self.polygon((120, 100), (131, 104), (119, 109)), "barrel", gravity=300, spin=133)
        pill = abut.Capsule(self.point(260, 40), self.point(260, 48), 4)
        add(pill, "crate", gravity=400, velocity=(0, 9)).gravity_direction = "left"

    # Listeners

    def drive_machines(self, dt):
        up = 1 if self.world.y_up else -1
        for body, low, high in [(self.lift, 50, 135), (self.press, 100, 138)]:
            depth = self.point(*body.center)[1]
            if not low < depth < high or not body.vy:
                body.vy = up * (31.7 if depth > low else -43.1)
        if not 240 < self.ferry.x < 300 or not self.ferry.vx:
            self.ferry.vx = 29.3 if self.ferry.x < 300 else -29.3

    def bounce(self, contact):
        self.log.contact("spring", contact)
        contact.body.vy = 290 if self.world.y_up else -290

    def strike(self, contact):
        if contact.cell and self.tiles[contact.cell] == "+":
            self.log.note("broken tile", contact.cell)
            self.tiles[contact.cell] = "."
        contact.body.remove()

    # What the game does between steps

    def steer(self):
        chance = self.random.chance
        for hero in self.heroes:
            if chance(0.09):
                move = self.random.pick([-1, -1, -0.4, 0, 0.7, 1, 1])
                hero.input(move, jump=chance(0.5), up=chance(0.5), down=chance(0.2))
            for hit in hero.body.hits:
                self.log.hit("hit", hit)
                if hit.body.group == "crate" and hit.normal[0]:
                    for push in hit.body.move(-0.9 * hit.normal[0], 0):
                        self.log.hit("push", push)

    def shoot(self):
        shooter = self.random.pick(self.heroes).body
        velocity = self.random.between(-3000, 3000), self.random.between(-1500, 1500)
        bullet = abut.Box.centered(*shooter.center, 1.5, 1.5)
        spared = shooter if self.random.chance(0.9) else None
        self.world.add(bullet, Shot.BULLET, velocity=velocity, ignore=spared)

    def meddle(self):
        body = self.random.pick(self.heroes).body
        action = int(self.random.between(0, 9))
        if action == 0:
            body.center = self.anywhere()
        elif action == 1:
            self.heroes[0].body.size = 9.5, self.random.pick([7, 13])
        elif action == 2:
            self.sword.enabled = not self.sword.enabled
        elif action == 3:
            self.world.rules.toggle(Shot.BALL, "hero")
        elif action == 4:
            body.drop_through()
        elif action == 5:
            self.tiles[self.random.pick([(13, 5), (14, 5), (22, 4)])] = "+"
        elif action == 6:
            for hit in body.move(self.random.between(-60, 60), self.random.between(-20, 20)):
                self.log.hit("move" if hit.blocked else "passed", hit)
        elif action == 7:
            body = self.random.pick(self.world.bodies("crate") + self.world.bodies("box"))
            body.group = "box" if body.group == "crate" else "crate"
            body.gravity, body.velocity = 700 * (body.group == "crate"), (0, 0)
        else:
            self.world.add(abut.Circle(*self.anywhere(), 9), "coin")

    def look(self):
        world, log = self.world, self.log
        body = self.random.pick(self.heroes).body
        start, end = self.anywhere(), self.anywhere()
        log.hit("raycast", world.raycast(start, end, solid_to=body))
        for hit in world.raycast_all(start, end, ignore=body):
            log.hit("raycast_all", hit)
        x, y = start
        wedge = abut.Polygon([(x, y), (x + 21, y + 3), (x + 5, y + 17)])
        for shape in (abut.Box(x, y, 11, 7), abut.Circle(x, y, 8), wedge):
            log.hit("cast", world.cast(shape, end[0] - x, end[1] - y, groups=["solid", "crate"]))
            log.note("query", [found.id for found in world.query(shape)], self.tiles.cells(shape))
        log.note("query_point", [found.id for found in world.query_point(*end)])
        for contact in body.contacts:
            log.contact("contacts", contact)

    def step(self):
        if self.random.chance(0.1):
            self.log.note("advance", self.world.advance(self.random.between(0, 0.04)))
            return
        odd = self.random.chance(0.05)
        events = self.world.step(self.random.between(0.001, 0.05) if odd else None)
        for contact in events.begin:
            self.log.contact("begin", contact)
        self.log.note("counts", len(events.stay), len(events.end))
        for body in events.crushed:
            self.log.note("crushed", body.id)

    def watch(self):
        for hero in self.heroes:
            body = hero.body
            self.log.note(hero.state, body.draw_rect, body.velocity, body.on_wall, body.on_ceiling)
            for contact in body.contacts:
                if contact.other.spin:
                    self.log.contact("turning", contact)
            if body.floor in (self.lift, self.ferry):
                self.log.note("ride", body.floor.id)
        self.log.note("digest", self.world.digest())

    def fork(self):
        for twin in (copy.deepcopy(self.world), pickle.loads(pickle.dumps(self.world))):
            twin.step()
            self.log.note("fork", twin.digest())

    def play(self):
        for step in range(STEPS):
            if step % 150 == 100:
                saved = self.world.snapshot()
            elif step % 150 == 120:
                self.world.restore(saved)
                self.fork()
            self.steer()
            for act in (self.shoot, self.meddle, self.look):
                if self.random.chance(0.15):
                    act()
            self.step()
            self.watch()
        self.world.off(self.drive_machines)
        self.world.clear()
        self.log.note("cleared", len(self.world.step().end), self.world.digest())


def play(fast=True):
    log = Log()
    Game(log, seed=1, y_up=False, dt=1 / 60, fast=fast).play()
    Game(log, seed=2, y_up=True, dt=1 / 47, fast=fast).play()
    return log


if __name__ == "__main__":
    print(play().hash.hexdigest())
