"""A random game that uses every feature, and keeps all its state in its world.

Each choice follows from the seed, the world and its clock, so a restored world plays on alike.
"""

from enum import Enum

from support.random_shapes import KINDS, LEGEND, TILE_VALUES, Dice

from abut import Box, Circle, Platformer, Tiles, World


class Role(Enum):
    HERO = 1


BLOCKED = (Role.HERO, "crate", "ball")
FREE = ("ground", "lift", "coin", "ladder")
PHASES = ("end", "begin", "stay")
TERRAIN = ["#          #", "#  --      #", "#      /#\\ #", "############"]


class Tantrum(Exception):
    """What a listener of this game raises."""


def describe(contact):
    bodies = contact.body.id, contact.other.id
    return *bodies, contact.time, contact.point, contact.normal, contact.cell, contact.removed


def new_world(seed):
    world = World(dt=1 / 20, y_up=seed % 2)
    world.add((0, 0, 0, 0), "clock")
    world.add(Tiles(TERRAIN, (8, 12), (-48, -24), LEGEND), "ground")
    for group in BLOCKED:
        world.rules.block(group, by="ground", bounce=0.7 * (group == "ball"))
        world.rules.block(group, by="lift")
        world.rules.block(group, by="crate", slide=group != "ball")
    return world


class Game:
    """`log` has all that the game saw. `watch` is called wherever a snapshot could be taken."""

    def __init__(self, seed, world=None, watch=lambda: None):
        self.seed, self.watch = seed, watch
        self.world = new_world(seed) if world is None else world
        self.log = []
        self.world.on_step(self._on_step)
        groups = BLOCKED + FREE
        for i, a in enumerate(groups):
            for b in groups[i:]:
                for phase in PHASES:
                    self._listen(phase, a, b)

    @property
    def tick(self):
        return int(self.world[0].step_up)

    def run_to(self, tick):
        while self.tick < tick:
            try:
                events = self.world.step()
            except Tantrum:
                continue
            seen = [[describe(contact) for contact in getattr(events, phase)] for phase in PHASES]
            self.log.append(("events", self.tick, seen, [body.id for body in events.crushed]))
            self.watch()

    def _listen(self, phase, a, b):
        def note(contact):
            self.log.append((phase, *describe(contact)))
            dice = Dice(f"{self.seed} {self.tick} {phase} {contact.body.id} {contact.other.id}")
            if dice.random() < (0.02 if phase == "stay" else 0.15):
                self._meddle(dice, dice.choice([contact.body, contact.other]))
            self.watch()
            if dice.random() < 0.02:
                raise Tantrum

        getattr(self.world, f"on_{phase}")(a, b)(note)

    def _on_step(self, dt):
        self.log.append(("tick", self.tick, [self._look_at(body) for body in self.world]))
        self.world[0].step_up += 1
        dice = Dice(f"{self.seed} {self.tick}", on_grid=self.seed % 3 == 0)
        for _ in range(8 if self.tick == 1 else dice.choice([0, 0, 1, 3])):
            self._meddle(dice, dice.choice(self.world.bodies()))
        for body in self.world:
            if body.controller and dice.random() < 0.3:
                body.controller.input(dice.randint(-1, 1), *dice.choices([True, False], k=3))
            if body.id > 1 and max(map(abs, body.center)) > 80:
                body.remove()

    def _look_at(self, body):
        hits = [(hit.body.id, hit.time, hit.point, hit.cell, hit.velocity) for hit in body.hits]
        footing = body.floor and body.floor.id, body.on_wall, body.on_ceiling, body.crushed
        contacts = [describe(contact) for contact in body.contacts]
        state = body.controller and body.controller.state
        return body.id, body.rect, body.velocity, footing, hits, contacts, state

    def _meddle(self, dice, body):
        if body.id == 1:
            body.shape[dice.randrange(12), dice.randrange(3)] = dice.choice(TILE_VALUES)
        elif body.id == 0 or not body.alive or (len(self.world) < 12 and dice.random() < 0.6):
            self._add(dice)
        else:
            self._change(dice, body)

    def _add(self, dice):
        world, group = self.world, dice.choice(BLOCKED + FREE)
        shape = dice.shape(dice.choice(KINDS[:2] if group in BLOCKED else KINDS), reach=24)
        relative = dice.choice(world.bodies())
        options = dice.choice([{}, {}, {"parent": relative}, {"ignore": relative}])
        falls = group in BLOCKED
        velocity = dice.motion(60 if falls else 20) if falls or group == "lift" else (0, 0)
        body = world.add(shape, group, velocity=velocity, gravity=300 * falls, **options)
        if group is Role.HERO and not body.parent:
            Platformer(body, 60, 20, air_jumps=1, wall_jump=True, ladders="ladder")

    def _change(self, dice, body):
        world, simple = self.world, isinstance(body.shape, Box | Circle)
        match dice.randrange(16):
            case 0 | 1:
                body.remove()
            case 2 | 3:
                body.enabled = not body.enabled
            case 4:
                body.center = dice.pair(24)
            case 5:
                body.group = dice.choice(BLOCKED + FREE if simple else FREE)
            case 6:
                body.velocity = dice.motion(200)
            case 7:
                self.log.append([(hit.body.id, hit.time) for hit in body.move(*dice.motion(20))])
            case 8:
                body.shape = dice.shape(dice.choice(KINDS[:2] if simple else KINDS))
            case 9 if simple:
                body.size = (dice.number(2, 12),) * 2
            case 9 if isinstance(body.shape, Tiles):
                body.shape[0, 0] = dice.choice(TILE_VALUES)
            case 10:
                body.one_way, body.surface_speed = not body.one_way, dice.number(-20, 20)
            case 11:
                body.step_up, body.max_slope, body.max_fall = 3, dice.number(0, 80), 150
                body.drop_through()
            case 12:
                world.rules.toggle(dice.choice(BLOCKED + FREE), dice.choice(FREE[2:]))
            case 13:
                ids = world.bulk.add([(*dice.pair(30), 1, 1)] * 45, "coin", dice.motion(30))
                world.bulk.remove(ids[1:])
            case 14:
                hits = world.raycast_all(dice.pair(40), dice.pair(40), ignore=body)
                self.log.append([(hit.body.id, hit.time, hit.cell) for hit in hits])
                self.log.append([found.id for found in world.query(dice.shape(), solid_to=body)])
            case 15:
                world.rules.block(dice.choice(BLOCKED), by=dice.choice(BLOCKED + FREE))
