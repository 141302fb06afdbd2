"""Fuzzes `World.restore`: bytes are refused with the world unchanged, or give a world that works.

Run it as harness.py says, on a build with bounds checks (ABUT_BUILD=checked). An input is a list of
edits to a real snapshot, which is then signed again, since random bytes would never get past the
checksum.
"""

import json
import math
import os
import sys
import traceback
import zlib
from contextlib import suppress
from pathlib import Path

import atheris
import harness

with atheris.instrument_imports(include=["abut"], enable_loader_override=False):
    import abut

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from golden import make
from support import forgery
from support.games import Game

FORMAT_1 = Path(make.__file__).with_name("format-1.snapshot").read_bytes()
REALS = [0, 5e-324, 1e-170, 1e-6, 0.5, 1, 16, 1e9, 1e13, 1e300, math.inf, math.nan]
JSON_VALUES = [None, True, "", "#", [], {}, [[]], 0, 1, 3, 7, 255, -1, 2**31, 2**61, *REALS]


def real_snapshots():
    yield make.build()[0].snapshot()
    for seed in range(3):
        game = Game(seed)
        game.run_to(25)
        yield game.world.snapshot()
    yield busy_world().snapshot()
    yield turning_world().snapshot()


def busy_world():
    """All that format 2 added: tags, masses, paths, a dash, and bodies that push or crowd."""
    world = abut.World()
    world.add(abut.Tiles(["#      #", "########"], 16, (-16, 0)), "ground", tag="level")
    for group in ("hero", "crate", "ball", "crowd"):
        world.rules.block(group, by="ground")
    world.rules.push("hero", "crate")
    world.rules.collide("ball", "ball", bounce=0.5)
    world.rules.separate("crowd", "crowd")
    hero = abut.Platformer(world.add((0, 4, 8, 12), "hero", tag=1), walls="ground")
    hero.launch(90, 0, hold=1, gravity=False)
    world.add((9, 8, 8, 8), "crate", gravity=900, mass=3, drag=1).drift = 1, 0
    world.add((30, -9, 16, 2), "ground").follow([(38, -8), (60, -8), (60, -30)], 40, "cycle")
    for x in (30, 36, 42):
        world.add(abut.Circle(x, 12, 4), "crowd", velocity=(40 - x, 0)).time_scale = 0.5
        world.add(abut.Circle(2 * x, 12, 4), "ball", velocity=(400 - 10 * x, 0), gravity=900)
    for _ in range(3):
        world.step()
    return world


def turning_world():
    """Poses: a see-saw with a load, a capsule with a sword, and a body that falls sideways."""
    world = abut.World()
    world.add(abut.Tiles.from_mask([[1, 0, 0, 0, 1], [1] * 5], (-16, 0), 16), "ground")
    world.add(abut.Polygon([(0, 8), (30, 8), (15, 9), (0, 12)]), "ground", spin=40, pivot=(9, 9))
    for group in ("hero", "crate"):
        world.rules.block(group, by="ground")
    world.rules.push("hero", "crate")
    world.rules.detect("sword", "crate")
    hero = world.add(abut.Capsule((8, -2), (8, 4), 3), "hero", gravity=900, velocity=(60, 0))
    world.add((8, 0, 14, 1), "sword", parent=hero, spin=900, pivot=hero.center)
    world.add((14, 0, 6, 6), "crate", gravity=900, angle=30, spin=-90)
    world.add((40, 4, 6, 6), "crate", gravity=900).gravity_direction = "right"
    for _ in range(3):
        world.step()
    return world


def edit_column(choices, tables):
    table = tables[choices.PickValueInList(sorted(tables))]
    column = table[choices.PickValueInList(sorted(table))]
    row = choices.ConsumeIntInRange(0, len(column) - 1)
    if choices.ConsumeBool():
        column[row] = choices.PickValueInList(list(column))
    elif column.typecode == "d":
        column[row] = choices.PickValueInList(REALS) * choices.PickValueInList([1, -1])
    else:
        column[row] ^= 1 << choices.ConsumeIntInRange(0, 62)


def edit_box(choices, tables):
    """Both edges and the size together, as they are checked against each other."""
    bodies = tables["bodies"]
    row = choices.ConsumeIntInRange(0, len(bodies["id"]) - 1)
    low, high, size = choices.PickValueInList([("x0", "x1", "w"), ("y0", "y1", "h")])
    if choices.ConsumeBool():
        bodies[size][row] = choices.PickValueInList(REALS)
    else:
        bodies[low][row] = choices.PickValueInList(REALS) * choices.PickValueInList([1, -1])
    bodies[high][row] = bodies[low][row] + bodies[size][row]


def edit_json(choices, value):
    """Replaces one value, at any depth."""
    if not (isinstance(value, list | dict) and value and choices.ConsumeIntInRange(0, 7)):
        return choices.PickValueInList(JSON_VALUES)
    twin = value.copy()
    key = choices.PickValueInList(list(twin if isinstance(twin, dict) else range(len(twin))))
    twin[key] = edit_json(choices, twin[key])
    return twin


def splice(choices, data):
    at = choices.ConsumeIntInRange(0, len(data))
    return data[:at] + choices.ConsumeBytes(2) + data[at + choices.ConsumeIntInRange(0, 4) :]


def forge_format_1(choices):
    """The counters are fewer, so its tables are edited as bytes."""
    _, _, text_size, columns_size = forgery.HEADER.unpack_from(FORMAT_1)
    end = forgery.HEADER.size + text_size + columns_size
    head = bytearray(FORMAT_1[:end])
    for _ in range(choices.ConsumeIntInRange(1, 3)):
        head[choices.ConsumeIntInRange(forgery.HEADER.size, end - 1)] = choices.ConsumeUInt(1)
    return bytes(head) + zlib.crc32(head).to_bytes(4, "little") + FORMAT_1[end + 4 :]


def forge(choices):
    if choices.ConsumeIntInRange(0, 15) == 1:
        return forge_format_1(choices)
    snapshot = choices.PickValueInList(SNAPSHOTS)
    tables = forgery.read_tables(snapshot)
    for _ in range(choices.ConsumeIntInRange(0, 5)):
        choices.PickValueInList([edit_column, edit_column, edit_box])(choices, tables)
    facts, columns, outlines = forgery.split(forgery.with_tables(snapshot, tables))
    which = choices.ConsumeIntInRange(0, len(outlines) - 1)
    match choices.ConsumeIntInRange(0, 9):
        case 1:
            key = choices.PickValueInList(["dt", "y_up", "groups", "rules", "tags"])
            facts[key] = edit_json(choices, facts.get(key))
        case 2:
            text, _, cells = outlines[which].partition(b"\n")
            text = json.dumps(edit_json(choices, json.loads(text))).encode()
            outlines[which] = text + b"\n" + cells
        case 3:
            outlines[which] = splice(choices, outlines[which])
        case 4:
            columns = splice(choices, columns)
        case 5:
            counters = facts[choices.PickValueInList(["delivery", "rows"])]
            counters[choices.ConsumeIntInRange(0, len(counters) - 1)] += choices.ConsumeInt(1)
        case 6:
            facts["next_id"] = choices.ConsumeInt(choices.PickValueInList([1, 8]))
        case 7:
            return splice(choices, forgery.sign(facts, columns, outlines))
    return forgery.sign(facts, columns, outlines)


def play(world):
    for body in world:
        body.owner = Listener()
    for _ in range(3):
        for body in world:
            repr((body.shape, body.draw_angle, body.contacts, body.hits, body.floor))
        world.raycast_all((-50, -9), (50, 9))
        repr(list(step(world).stay))
        for body in world.bodies()[1::4]:
            with suppress(ValueError):  # it went with its parent
                body.move(3, 5)
                body.turn(0 if isinstance(body.shape, abut.Tiles) else 40)
                body.remove()
    assert all(math.isfinite(number) for body in world for number in numbers(body))
    world.snapshot()


def step(world):
    """A game too can give a body more spin than a step allows."""
    try:
        return world.step()
    except ValueError as error:
        assert "would turn a body by" in str(error)
    world.bulk.set([body.id for body in world], "spin", 0)
    return world.step()


def numbers(body):
    return *body.rect, *body.velocity, *body.pivot, body.angle, body.spin


class Listener:
    def on_collision_begin(self, contact):
        repr(contact)

    on_collision_stay = on_collision_end = on_collision_begin


def restore_one(data):
    forged, world = forge(atheris.FuzzedDataProvider(data)), abut.World()
    world.restore(SNAPSHOTS[0])
    try:
        world.restore(forged)
    except abut.SnapshotError:
        assert world.snapshot() == SNAPSHOTS[0]
    else:
        play(world)


def abort(unraisable):
    """An index out of bounds in the compiled core cannot be raised, and is reported here."""
    traceback.print_exception(unraisable.exc_value)
    print("in", unraisable.object, file=sys.stderr, flush=True)
    os.abort()


SNAPSHOTS = list(real_snapshots())

if __name__ == "__main__":
    sys.unraisablehook = abort
    harness.fuzz(restore_one, "-max_len=96", "-len_control=0")
