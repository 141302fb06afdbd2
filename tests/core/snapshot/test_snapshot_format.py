"""Stored bytes open for ever, and bad ones are refused with the world left as it was."""

import math
import pickle
from pathlib import Path
from uuid import SafeUUID

import pytest
from golden import make
from support import forgery

from abut import Box, Circle, Polygon, SnapshotError, World
from abut._snapshot import file_format

GOLDEN = Path(__file__).parents[2] / "golden"
SAVED = make.build()[0].snapshot()


def assert_refused(data, complaint=None):
    world = World()
    body = world.add((1, 2, 3, 4), "bystander")
    before = world.digest()
    with pytest.raises(SnapshotError, match=complaint):
        world.restore(data)
    assert (world.digest(), world.bodies()) == (before, [body])


def assert_whole(world, hero_group, version=file_format.VERSION):
    level, hero, sword, ball, ledge, coin, *later = world.bodies()
    assert len(later) == version - 1
    for blade in later:
        assert (blade.tag, blade.mass, blade.drag, blade.time_scale) == ("blade", 3, 0.5, 0.5)
        assert (blade.angle, blade.spin, blade.pivot, blade.radius) == (45, 720, (200, 0), 2)
        assert (blade.gravity_direction, blade.size) == ("left", (14, 4))
    assert (world.dt, world.y_up) == (0.125, True)
    assert world.rules.blocks(hero_group, by="ground")
    assert [level.shape[column, 0] for column in range(6)] == [7, " ", " ", "_", "o", "/"]
    assert [len(world.query_point(56, y)) for y in (7, 9)] == [1, 0]
    assert (hero.shape, hero.velocity, hero.floor) == (Box(24, 0, 8, 12), (32, 0), level)
    controls = hero.controller
    assert (controls.state, controls.air_jumps, controls.ladders) == ("run", 1, "ladder")
    assert (sword.parent, sword.shape) == (hero, Polygon([(32, 4), (40, 6), (32, 8), (34, 6)]))
    assert (ball.shape, ball.velocity) == (Circle(40, 3, 2), (0, 16))
    assert [(hit.cell, hit.time) for hit in ball.hits] == [((2, 1), 0.5)]
    assert (ledge.one_way, ledge.enabled, ledge.surface_speed) == (True, False, 4)
    heard = []
    world.on_begin(hero_group, "coin")(heard.append)
    world.step()
    assert [(contact.body, contact.other) for contact in heard] == [(hero, coin)]
    assert (hero.x, world.add((0, 0, 1, 1), "new").id) == (28, 7 + len(later))


@pytest.mark.parametrize("version", [1, 2])
def test_a_snapshot_in_any_format_opens_whole(version):
    world = World()
    world.restore((GOLDEN / f"format-{version}.snapshot").read_bytes())
    assert_whole(world, make.Role.HERO, version)


@pytest.mark.parametrize("version", [1, 2])
def test_a_pickle_in_any_format_opens_whole(version):
    game = pickle.loads((GOLDEN / f"format-{version}.pickle").read_bytes())
    world, hero, coin = game["world"], game["hero"], game["coin"]
    assert (hero, hero.controller, hero.group) == (world[1], game["controls"], SafeUUID.safe)
    assert (hero.owner, world[0].owner) == ({"lives": 3}, "level")
    assert (coin.alive, coin.owner, coin.rect) == (False, "taken", (22, 2, 2, 2))
    assert_whole(world, SafeUUID.safe, version)


def test_the_bytes_that_are_written_change_only_with_the_version():
    assert (GOLDEN / f"format-{file_format.VERSION}.snapshot").read_bytes() == SAVED


@pytest.mark.parametrize("kind", [bytearray, memoryview])
def test_any_bytes_will_do(kind):
    world = World()
    world.restore(kind(SAVED))
    assert world.snapshot() == SAVED


def test_text_is_not_a_snapshot():
    with pytest.raises(TypeError, match="bytes"):
        World().restore("save.bin")


def test_a_snapshot_cut_anywhere_is_refused():
    world = World()
    for length in range(len(SAVED)):
        with pytest.raises(SnapshotError, match="cut short"):
            world.restore(SAVED[:length])
    assert world.digest() == World().digest()


def test_a_snapshot_with_any_byte_changed_is_refused():
    world = World()
    world.restore(SAVED)
    for at in range(len(SAVED)):
        with pytest.raises(SnapshotError):
            world.restore(SAVED[:at] + bytes([SAVED[at] ^ 1 << at % 8]) + SAVED[at + 1 :])
    assert world.snapshot() == SAVED


def test_other_bytes_are_refused_with_the_reason():
    assert_refused(SAVED + b"\n", "after its end")
    assert_refused(pickle.dumps(World()), "not an abut snapshot")
    assert_refused(forgery.sign(*forgery.split(SAVED), version=99), "version 99.*newer")


def test_the_forger_can_sign():
    assert forgery.sign(*forgery.split(SAVED)) == SAVED


def test_columns_written_out_in_full_read_the_same():
    world = World()
    world.restore(forgery.with_tables(SAVED, forgery.read_tables(SAVED)))
    assert world.snapshot() == SAVED


@pytest.mark.parametrize(
    "facts",
    [
        {"dt": 0.0},
        {"dt": math.nan},
        {"y_up": "yes"},
        {"next_id": 3},
        {"next_id": 2**63 - 1},
        {"next_id": -1},
        {"groups": []},
        {"groups": ["a"] * 9},
        {"groups": [str(number) for number in range(300)]},
        {"rules": [[0, 1, 3, 0.0]]},
        {"rules": [[0, 0, 3, -1.0]]},
        {"rules": [[99, 99, 1, 0.0]]},
        {"rules": None},
        {"delivery": [9, 0]},
        {"delivery": [3, 0]},
        {"rows": [2**40] * 7},
        {"rows": [0] * 7},
        {"rows": [-1] * 7},
        {"rows": []},
    ],
    ids=str,
)
def test_impossible_facts_are_refused(facts):
    stored, columns, outlines = forgery.split(SAVED)
    assert_refused(forgery.sign(stored | facts, columns, outlines), "impossible")


@pytest.mark.parametrize(
    ("table", "column", "row", "value"),
    [
        ("bodies", "id", 1, 0),
        ("bodies", "group", 1, 200),
        ("bodies", "flags", 1, 2**30),
        ("bodies", "flags", 1, 2**32 + 3),
        ("bodies", "kind", 1, 2),
        ("bodies", "kind", 1, 1),
        ("bodies", "x0", 1, math.nan),
        ("bodies", "x0", 1, 500.0),
        ("bodies", "vy", 1, math.inf),
        ("bodies", "parent", 1, 1),
        ("bodies", "parent", 1, 2),
        ("bodies", "parent", 6, 5),
        ("controllers", "slot", 0, 99),
        ("controllers", "state", 0, 99),
        ("controllers", "ladders", 0, 99),
        ("controllers", "jump_time", 0, 0.0),
        ("contacts", "at", 0, 0),
        ("contacts", "at", 0, 99 << 16),
        ("hits", "key", 0, 99 << 39),
        ("begins", "key", 0, 1 << 16 | 99),
        ("stays", "time", 0, 2.0),
    ],
)
def test_impossible_columns_are_refused(table, column, row, value):
    tables = forgery.read_tables(SAVED)
    tables[table][column][row] = value
    assert_refused(forgery.with_tables(SAVED, tables), "impossible")


@pytest.mark.parametrize("count", [-1, 0, 99, 2**40, 2**63 - 1])
def test_a_column_with_an_impossible_count_is_refused(count):
    facts, columns, outlines = forgery.split(SAVED)
    flags = 8 + 8 * facts["rows"][0]
    forged = columns[:flags] + count.to_bytes(8, "little", signed=True) + columns[flags + 8 :]
    assert_refused(forgery.sign(facts, forged, outlines), "the flags of the bodies")


def test_tables_that_end_anywhere_too_soon_are_refused():
    facts, columns, outlines = forgery.split(SAVED)
    for length in range(0, len(columns), 4):
        assert_refused(forgery.sign(facts, columns[:length], outlines), "impossible")


@pytest.mark.parametrize("odd_one", [0, 1, 63, 64, 65, 134, 135, 136, 198, 199])
def test_one_body_that_differs_from_a_long_run_keeps_its_value(odd_one):
    world, twin = World(), World()
    bodies = [world.add((0, 0, 1, 1), "alike") for _ in range(200)]
    bodies[odd_one].gravity = 5
    twin.restore(world.snapshot())
    assert [body.gravity for body in twin.bodies()] == [5 * (i == odd_one) for i in range(200)]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (b'"cells":[6,2]', b'"cells":[6,3]'),
        (b'"cells":[6,2]', b'"cells":[12,1]'),
        (b'"cells":[6,2]', b'"cells":[-6,-2]'),
        (b'"size":[16.0,16.0]', b'"size":[0,0]'),
        (b'"values":[7,', b'"values":['),
        (b'"circle"', b'"blob"'),
        (b"[36.0,6.0]", b"[NaN,6.0]"),
        (b"[36.0,6.0]", b"[999.0,6.0]"),
        (b'{"points"', b"[" * 100_000),
    ],
    ids=lambda data: data[:20].decode(),
)
def test_impossible_outlines_are_refused(old, new):
    facts, columns, outlines = forgery.split(SAVED)
    forged = [data.replace(old, new) for data in outlines]
    assert_refused(forgery.sign(facts, columns, forged), "impossible")


def test_rows_that_take_no_room_are_refused_before_they_are_made():
    world = World()
    world.add((0, 0, 1, 1), "alone")
    facts, columns, outlines = forgery.split(world.snapshot())
    facts["rows"][0] = 100_000
    assert_refused(forgery.sign(facts, columns + bytes(100_000), outlines), "the id of the bodies")
