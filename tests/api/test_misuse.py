"""No call from Python crashes the process, and a refused one changes nothing."""

import copy
import gc
import math
import operator
import pickle
import subprocess
import sys
from contextlib import suppress
from enum import Enum
from itertools import repeat
from pathlib import Path

import numpy as np
import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule
from support.games import PHASES, Tantrum
from support.random_shapes import Dice

import abut
from abut import Body, Box, Capsule, Circle, Navigator, Platformer, Polygon, Tiles, World

REFUSALS = (TypeError, ValueError, LookupError)
# A half-made object fails in whatever way Python makes it.
HOLLOW_ERRORS = (*REFUSALS, AttributeError, RuntimeError)
CLASSES = [getattr(abut, name) for name in abut.__all__ if name[0].isupper() and name != "COMPILED"]
CLASSES = [kind for kind in CLASSES if kind.__module__.startswith("abut._")]


class Kind(Enum):
    HERO = 1


class Meddler:
    """A number, a flag, an index and a pair, which runs a function whenever it is read."""

    def __init__(self, meddle):
        self.meddle = meddle

    def __index__(self):
        self.meddle()
        return 1

    def __float__(self):
        return float(self.__index__())

    def __len__(self):
        return 2

    def __iter__(self):
        return iter((self, self))

    def __reduce__(self):
        return int, (1,)  # it can be an owner, and its function cannot be pickled


GROUPS = ["hero", "wall", "coin", Kind.HERO]
EXTREMES = [0, -0.0, 5e-324, 1e-170, 1e-9, 1e-6, 1, 1e6, 1e9, -1e9, 1e9 - 1]
JUNK = [
    math.nan, math.inf, -math.inf, -1, 2e9, 10**400, 2**63, 1j, True, None, "", "1", b"1", "\ud800",
    (), (1,), (math.nan, 0), (1, 2, -3, 4), [[1, 2], [3]], {1: 2}, {1, 2}, range(4), object(), Box,
    np.zeros((2, 2)), np.zeros(0), np.array(1.0), np.float32("nan"), np.array(["a", "b"]),
]  # fmt: skip
FIELDS = {
    "number": ["x", "y", "left", "right", "top", "bottom", "vx", "vy", "gravity", "surface_speed"],
    "size": ["max_fall", "max_slope", "step_up", "mass", "drag", "time_scale", "corner_slip"],
    "pair": ["center", "size", "velocity", "drift"],
    "flag": ["enabled", "one_way"],
    "rect": ["rect"],
}
FIELDS["number"] += ["angle", "spin"]
FIELDS["size"] += ["radius"]
FIELDS["pair"] += ["pivot"]
BODY_FIELDS = FIELDS | {"shape": ["shape"], "group": ["group"], "owner": ["owner"]}
BODY_FIELDS |= {"body": ["parent", "ignore"], "tag": ["tag"], "sprite": ["sprite"]}
BODY_FIELDS |= {"direction": ["gravity_direction"]}
OPTIONS = {
    "size": ["run_speed", "jump_height", "jump_time", "acceleration", "corner_correction"],
    "share": ["air_control", "coyote_time", "jump_buffer", "jump_cut"],
    "index": ["air_jumps"],
    "flag": ["wall_jump"],
    "group": ["ladders", "walls"],
    "number": ["wall_slide_speed", "climb_speed"],
    "pair": ["wall_jump_velocity"],
}
CONTROLS = OPTIONS | {
    "flag": [*OPTIONS["flag"], "enabled"],
    "index": [*OPTIONS["index"], "air_jumps_left"],
    "share": [*OPTIONS["share"], "gravity_scale"],
}
FILTERS = {"groups": "group", "ignore": "body", "solid_to": "body"}


def readable(kind):
    return [name for name in dir(kind) if not name.startswith("_")]


def throw(_):
    raise Tantrum


class Owner:
    def on_collision_end(self, contact):
        repr(contact)
        contact.other.remove()


class Sprite:
    """All that abut asks of one of arcade's."""

    center_x, position = 0, (0, 0)

    def kill(self):
        pass


def call(method):
    """A rule whose arguments, good or bad, all follow from one seed."""

    def run(self, seed):
        self.dice = Dice(seed, on_grid=seed % 2)
        method(self)

    run.__name__ = method.__name__
    return rule(seed=st.randoms(use_true_random=True).map(lambda r: r.getrandbits(32)))(run)


class Player(RuleBasedStateMachine):
    """Calls the whole public API, with bad values among the good."""

    @initialize(y_up=st.booleans())
    def start(self, y_up):
        self.world = world = World(y_up=y_up)
        world.rules.block("hero", by="wall")
        world.rules.block("hero", by="hero")
        world.rules.detect("hero", "coin")
        self.tiles = [Tiles(["#  -#", "##/##"], 8, (-20, -8))]
        self.bodies = [world.add(self.tiles[0], "wall"), World().add((0, 0, 1, 1), "foreign")]
        self.bodies += [world.add((x, -2, 4, 4), "hero", gravity=500) for x in (-8, -4, 4)]
        self.controls = [Platformer(self.bodies[-1])]
        self.saves, self.results = [world.snapshot()], []
        self.navigators = [Navigator(body) for body in self.bodies[-2:]]
        self.listeners = [repr, throw, lambda _: self.meddle(), "not callable"]
        self.meddled = False

    def value(self, kind):
        dice, roll = self.dice, self.dice.random()
        if roll < 0.05:
            return dice.choice(JUNK)
        if roll < 0.07:
            return Meddler(self.meddle)
        match kind:
            case "number":
                return dice.choice(EXTREMES) if roll < 0.25 else dice.number(-30, 30)
            case "size":
                return dice.choice(EXTREMES) if roll < 0.3 else dice.number(0, 20)
            case "pair":
                return self.value("number"), self.value("number")
            case "rect":
                return (*self.values("number", "number", "size", "size"),)
            case "shape":
                return self.shape()
            case "angle":
                return dice.choice([0, 90, -180, 3600, 40 * dice.number(-30, 30), *EXTREMES[2:5]])
            case "mask":
                rows, columns = self.dice.randrange(5), self.dice.randrange(6)
                return [[dice.random() < 0.6 for _ in range(columns)] for _ in range(rows)]
            case "ids":
                return [body.id for body in dice.choices(self.bodies, k=dice.randrange(3))]
            case "body":
                return dice.choice(dice.choice([self.bodies, self.world.bodies() or self.bodies]))
        choices = {
            "flag": [True, False],
            "group": GROUPS,
            "index": [0, 1, 2, 7],
            "share": [0, 0.01, 0.5, 1],
            "tile": "# -/\\?",
            "owner": [None, Owner()],
            "tag": [None, "door", 7],
            "sprite": [None, Sprite()],
            "direction": ["down", "up", "left", "right"],
            "loop": ["bounce", "cycle", "once"],
        }
        return dice.choice(choices[kind])

    def values(self, *kinds):
        return [self.value(kind) for kind in kinds]

    def some(self, kinds):
        return {name: self.value(kind) for name, kind in kinds.items() if self.dice.random() < 0.3}

    def field(self, fields):
        return self.dice.choice([(name, kind) for kind, names in fields.items() for name in names])

    def shape(self):
        makers = [
            lambda: Circle(*self.values("number", "number", "size")),
            lambda: Capsule(*self.values("pair", "pair", "size")),
            lambda: Polygon.from_mask(*self.values("mask", "pair", "share")),
            lambda: Tiles.from_mask(*self.values("mask", "pair", "size")),
            lambda: Polygon(self.values(*["pair"] * self.dice.randint(2, 4))),
            lambda: Tiles(["#/", "-o"], *self.values("size", "pair"), {"o": self.value("rect")}),
            lambda: self.dice.choice(self.tiles),
            self.dice.shape,
            lambda: self.dice.choice(self.bodies).shape,
        ]
        with suppress(*REFUSALS):
            return self.dice.choice(makers)() if self.dice.random() < 0.6 else self.value("rect")
        return None

    def meddle(self):
        self.meddled = True
        world, body = self.world, self.dice.choice(self.bodies)
        deeds = [
            world.clear,
            body.remove,
            world.step,
            world.snapshot,
            lambda: world.restore(self.dice.choice(self.saves)),
            lambda: world.bulk.remove(world.bulk.add([(0, 0, 1, 1)] * 80, "filler")),
            lambda: setattr(body, "shape", Tiles(["#"], 8)),
        ]
        with suppress(ValueError, RuntimeError, Tantrum):
            self.dice.choice(deeds)()

    def attempt(self, function, *arguments, **options):
        before, self.meddled = self.world.digest(), False
        try:
            result = function(*arguments, **options)
        except REFUSALS as error:
            assert str(error)
            assert self.meddled or self.world.digest() == before
            return None
        except Tantrum:
            return None
        self.results = [result, *self.results[:3]]
        return result

    @call
    def add(self):
        options = {"velocity": "pair", "gravity": "number", "max_fall": "size", "one_way": "flag"}
        options |= {"parent": "body", "ignore": "body", "owner": "owner"}
        options |= {"mass": "size", "drag": "size", "tag": "tag", "sprite": "sprite"}
        options |= {"angle": "angle", "spin": "angle", "pivot": "pair"}
        body = self.attempt(self.world.add, *self.values("shape", "group"), **self.some(options))
        if body:
            self.bodies.append(body)
            self.tiles += [body.shape] if isinstance(body.shape, Tiles) else []

    @call
    def assign(self):
        name, kind = self.field(BODY_FIELDS)
        self.attempt(setattr, self.dice.choice(self.bodies), name, self.value(kind))

    @call
    def act(self):
        body = self.dice.choice(self.bodies)
        self.attempt(body.move, *self.values("number", "number"))
        path = self.values(*["pair"] * self.dice.randint(1, 3))
        self.attempt(self.dice.choice(self.bodies).follow, path, *self.values("size", "loop"))
        self.attempt(self.dice.choice([body.drop_through] * 3 + [body.remove]))

    @call
    def turn(self):
        self.attempt(self.dice.choice(self.bodies).turn, self.value("angle"))
        name = self.dice.choice(["angle", "spin"])
        self.attempt(setattr, self.dice.choice(self.bodies), name, self.value("angle"))

    @call
    def edit_tiles(self):
        cell = tuple(self.values("index", "index"))
        self.attempt(operator.setitem, self.dice.choice(self.tiles), cell, self.value("tile"))
        self.attempt(self.dice.choice(self.tiles).cells, self.value("shape"))
        self.attempt(self.dice.choice(self.tiles).fill, *self.values("shape", "tile"))

    @call
    def change_rules(self):
        rules = self.world.rules
        change = self.dice.choice([rules.detect, rules.ignore, rules.toggle, rules.blocks])
        self.attempt(change, *self.values("group", "group"))
        self.attempt(rules.detects, *self.values("group", "group"))
        response = self.some({"slide": "flag", "bounce": "size"})
        self.attempt(rules.block, *self.values("group", "group"), **response)
        self.attempt(self.dice.choice([rules.push, rules.separate]), *self.values("group", "group"))
        self.attempt(
            rules.collide, *self.values("group", "group"), **self.some({"bounce": "share"})
        )

    @call
    def listen(self):
        listener, controls = self.dice.choice(self.listeners), self.dice.choice(self.controls)
        self.attempt(self.world.on_step, self.dice.choice(self.listeners))
        self.attempt(self.world.off, self.dice.choice(self.listeners))
        self.attempt(self.dice.choice([controls.on_jump, controls.on_land]), listener)
        decorator = getattr(self.world, f"on_{self.dice.choice(PHASES)}")
        self.attempt(lambda a, b: decorator(a, b)(listener), *self.values("group", "group"))

    @call
    def step(self):
        for _ in range(self.dice.randrange(4)):
            self.attempt(self.world.step)
        self.attempt(self.dice.choice([self.world.step, self.world.advance]), self.value("size"))

    @call
    def ask(self):
        world, filters = self.world, self.some(FILTERS)
        self.attempt(world.query, self.value("shape"), **filters)
        self.attempt(world.query_point, *self.values("number", "number"), **filters)
        ray = self.dice.choice([world.raycast, world.raycast_all])
        self.attempt(ray, *self.values("pair", "pair"), **filters)
        self.attempt(world.cast, *self.values("shape", "number", "number"), **filters)
        self.attempt(operator.getitem, world, self.value("index"))

    @call
    def sense(self):
        world, filters = self.world, self.some(FILTERS)
        limits = self.some({"count": "index", "within": "size"})
        self.attempt(world.nearest, self.value("pair"), **limits, **filters)
        self.attempt(world.free_spot, self.value("shape"), within=self.value("size"), **filters)
        self.attempt(world.visible, *self.values("pair", "size"), **filters)

    @call
    def navigate(self):
        made = self.attempt(Navigator, self.value("body"), **self.some({"avoid": "group"}))
        self.navigators += filter(None, [made])
        navigator = self.dice.choice(self.navigators)
        self.attempt(navigator.path, *self.values("pair", "pair"))
        self.attempt(navigator.directions, self.values("pair", "pair"), self.value("pair"))
        self.attempt(navigator.steer, *self.values("body", "pair"), **self.some({"speed": "size"}))

    @call
    def use_bulk(self):
        bulk, (name, kind) = self.world.bulk, self.field(FIELDS)
        options = self.some(
            {"velocity": "pair", "gravity": "number", "mass": "size", "drag": "size"}
        )
        self.attempt(bulk.add, self.values("rect", "rect"), self.value("group"), **options)
        points = self.values("pair", "pair")
        self.attempt(bulk.add_circles, points, *self.values("size", "group"), **options)
        self.attempt(bulk.alive, self.value("ids"))
        filters = self.some({"groups": "group", "outside": "flag"})
        self.attempt(bulk.query, self.value("shape"), **filters)
        filters = self.some({"groups": "group", "ignore": "ids"})
        self.attempt(bulk.raycast, points, self.values("pair", "pair"), **filters)
        self.attempt(bulk.set, self.value("ids"), name, self.value(kind))
        self.attempt(bulk.get, self.value("ids"), self.dice.choice(readable(Body)))
        self.attempt(bulk.remove, self.attempt(bulk.ids, self.value("group")))

    @call
    def control(self):
        options = self.some({name: kind for kind, names in OPTIONS.items() for name in names})
        self.controls += filter(None, [self.attempt(Platformer, self.value("body"), **options)])
        controls, (name, kind) = self.dice.choice(self.controls), self.field(CONTROLS)
        self.attempt(setattr, controls, name, self.value(kind))
        self.attempt(controls.input, *self.values("share", "flag", "flag", "flag"))
        self.attempt(controls.jump)
        launch = self.some({"hold": "share", "gravity": "flag"})
        self.attempt(controls.launch, *self.values("number", "number"), **launch)

    @call
    def save_or_restore(self):
        self.saves.append(self.world.snapshot())
        saved = self.dice.choice(self.saves)
        self.attempt(self.world.restore, self.dice.choice([saved, saved, saved[:-1], "text"]))

    @call
    def copy_the_game(self):
        game = self.world, self.bodies, self.tiles
        assert pickle.loads(pickle.dumps(game))[0].digest() == self.world.digest()

    @call
    def read_everything(self):
        things = [*self.results, self.world.rules, *self.bodies[-5:], *self.controls, *self.tiles]
        for thing in things:
            repr(thing)
            for name in readable(type(thing)) if type(thing) in CLASSES else []:
                with suppress(ValueError, RuntimeError):
                    repr(getattr(thing, name))

    @invariant()
    def the_world_is_whole(self):
        bodies = self.world.bodies()
        assert len(bodies) == len(self.world)
        assert all(math.isfinite(x) for body in bodies for x in (*body.rect, *body.velocity))
        twin = World()
        twin.restore(self.world.snapshot())
        assert twin.digest() == self.world.digest()
        near = (-50, -50, 100, 100)
        assert [b.id for b in twin.query(near)] == [b.id for b in self.world.query(near)]


TestPlayer = Player.TestCase
TestPlayer.settings = settings(
    max_examples=settings().max_examples // 5, stateful_step_count=50, report_multiple_bugs=False
)


def test_the_player_calls_every_public_method():
    source = Path(__file__).read_text(encoding="utf-8")
    named_in_parts = {"on_begin", "on_stay", "on_end"}
    kinds = [World, Body, Platformer, Navigator, abut.Rules, abut.Bulk, Polygon, Tiles]
    methods = {name for kind in kinds for name in readable(kind) if callable(getattr(kind, name))}
    assert {name for name in methods if f".{name}" not in source} <= named_in_parts


def hollow(kind, subclass):
    """An object whose `__init__` never ran, or None if the class does not allow one."""
    with suppress(TypeError):
        kind = type("Lazy", (kind,), {}) if subclass else kind
        return kind.__new__(kind)
    return None


@pytest.mark.parametrize("subclass", [False, True])
@pytest.mark.parametrize("kind", CLASSES)
def test_an_object_that_skipped_init_cannot_crash(kind, subclass):
    thing, body = hollow(kind, subclass), World().add((0, 0, 1, 1), "a")
    guesses = [(), (1,), (1, 1), ("a",), ("a", "b"), ((0, 0), (1, 1)), (body.rect, "a"), ([0], "x")]
    guesses += [
        ([0],),
        ([body.rect], "a"),
        ([0], "x", 1),
        (body.rect,),
        (body.rect, 1, 1),
        (print,),
    ]
    for use in (repr, len, list, hash, copy.copy, pickle.dumps, lambda thing: thing[0]):
        with suppress(*HOLLOW_ERRORS, pickle.PicklingError):
            use(thing)
    for name in readable(kind):
        for arguments in guesses:
            with suppress(*HOLLOW_ERRORS):
                getattr(thing, name)(*arguments)
            with suppress(*HOLLOW_ERRORS):
                setattr(thing, name, *arguments)


@pytest.mark.parametrize("subclass", [False, True])
@pytest.mark.parametrize("kind", [Body, Box, Capsule, Circle, Polygon, Tiles])
def test_an_object_that_skipped_init_does_no_harm_as_an_argument(kind, subclass):
    thing, world = hollow(kind, subclass), World()
    body = world.add(Polygon([(0, 0), (1, 1)]), "a")
    uses = [
        lambda: world.add(thing, "a"),
        lambda: world.add(body.rect, "a", parent=thing),
        lambda: world.add(body.rect, "a", ignore=thing),
        lambda: world.cast(thing, 1, 1),
        lambda: world.query(body.rect, solid_to=thing),
        lambda: setattr(body, "shape", thing),
        lambda: world.add(Tiles(["o"], 8, legend={"o": thing}), "a"),
        lambda: Platformer(thing),
    ]
    for use in uses:
        before = world.digest()
        try:
            use()
        except HOLLOW_ERRORS:
            assert world.digest() == before
        world.step()
        world.restore(world.snapshot())


def test_a_world_subclass_that_skips_init_is_told_so():
    with pytest.raises(RuntimeError, match=r"must call World\.__init__"):
        hollow(World, subclass=True).step()


def test_a_subclass_cannot_smuggle_in_a_bad_number():
    class Bubble(Circle):
        radius = math.nan

    world = World()
    with suppress(ValueError):
        world.add(Bubble(0, 0, 1), "a")
    world.restore(world.snapshot())


@pytest.mark.parametrize(
    "again",
    [
        lambda world: world[0].shape.__init__(["#" * 500] * 500, 1),
        lambda world: world[1].shape.__init__([(0, 0), (500, 0), (0, 500)]),
    ],
    ids=["tiles", "polygon"],
)
def test_calling_init_again_on_a_shape_in_use_does_no_harm(again):
    world = World()
    tiles = world.add(Tiles(["#"], 8), "a").shape
    world.add(Polygon([(0, 0), (1, 1)]), "a")
    world.on_begin("a", "a")(lambda contact: again(world))
    with suppress(*HOLLOW_ERRORS):
        world.step()
    tiles[tiles.columns - 1, tiles.rows - 1] = " "
    world.step()
    world.restore(world.snapshot())


def test_a_game_that_restarts_by_calling_init_from_a_listener_does_not_crash():
    game = """if True:
        import abut, contextlib
        world = abut.World()
        world.bulk.add([(0, 0, 1, 1)] * 9, "a")
        world.on_begin("a", "a")(lambda contact: world.__init__())
        with contextlib.suppress(RuntimeError):
            world.step()
    """
    subprocess.run([sys.executable, "-X", "dev", "-W", "ignore", "-c", game], check=True)


def test_a_number_that_removes_the_body_it_is_assigned_to_is_refused():
    world = World()
    body = world.add((0, 0, 1, 1), "a")
    with pytest.raises(ValueError, match="removed"):
        body.x = Meddler(world.clear)


def test_an_owners_finalizer_may_use_the_world():
    class Bomb:
        def __del__(self):
            world.add((0, 0, 1, 1), "debris")

    world = World()
    saved = world.snapshot()
    for forget in (world.step, lambda: world.restore(saved)):
        world.add((0, 0, 1, 1), "bomb", owner=Bomb()).remove()
        forget()
        world.step()
        gc.collect()
        assert world.bodies("debris")


def test_endless_points_are_refused():
    with pytest.raises(ValueError, match="10,000"):
        Polygon(repeat((0, 0)))


def test_a_step_that_is_too_long_for_a_spin_is_refused_before_any_listener():
    world, heard = World(), []
    world.add((0, 0, 1, 1), "fan", spin=3600)
    world.on_step(heard.append)
    with pytest.raises(ValueError, match="spin"):
        world.step(2)
    assert heard == []
