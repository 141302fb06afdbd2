"""What a release pickled opens whole, and goes on working, in every later one."""

import json
import os
import pickle
from pathlib import Path
from uuid import SafeUUID

import numpy
import pytest
from golden import make_pickles
from numpy.lib import NumpyVersion

import abut
from abut import Box, World

PICKLES = pickle.loads(Path(__file__).with_name("release-1.pickle").read_bytes())
FACTS = json.loads(Path(__file__).with_name("release-1.json").read_text())


def opened(name):
    if os.name == "nt" and b"PosixPath" in PICKLES[name]:
        pytest.skip("pathlib cannot open another system's paths")
    if b"numpy._core" in PICKLES[name] and NumpyVersion(numpy.__version__) < "1.26.1":
        pytest.skip("this NumPy cannot open the arrays that NumPy 2 pickled")
    return pickle.loads(PICKLES[name])


def attributes_by_class(facts):
    if isinstance(facts, dict) and "[class]" in facts:
        yield facts["[class]"], [name for name in facts if not name.startswith("[")]
    if isinstance(facts, dict | list):
        for part in facts.values() if isinstance(facts, dict) else facts:
            yield from attributes_by_class(part)


RELEASED = dict(attributes_by_class(FACTS))


@pytest.mark.parametrize("name", PICKLES)
def test_every_attribute_is_as_it_was(name):
    found = make_pickles.describe(opened(name), lambda thing: RELEASED[type(thing).__name__])
    assert found == FACTS[name]


@pytest.mark.parametrize("name", PICKLES)
def test_attributes_added_since_can_be_read_and_are_pickled_again(name):
    old = opened(name)
    assert repr(old)
    assert make_pickles.describe(pickle.loads(pickle.dumps(old))) == make_pickles.describe(old)


def test_shapes_equal_new_ones():
    for name, shape in make_pickles.shapes().items():
        assert (opened(name), hash(opened(name))) == (shape, hash(shape))


@pytest.mark.parametrize(("name", "shift"), [("polygon", 0), ("moved polygon", 2.5)])
def test_a_concave_polygon_keeps_its_notch(name, shift):
    world = World()
    world.add(opened(name), "arrow")
    assert world.raycast((0, 6), (60, 6)).point == pytest.approx((30 + shift, 6))


def test_tiles_keep_their_legend():
    world = World()
    world.add(opened("tiles"), "ground")
    tops = [world.raycast((x, -32), (x, 32)).point[1] for x in range(12, 100, 16)]
    assert tops == pytest.approx([-16, -16, 0, -8, -12, -8])


def test_tiles_in_a_world_can_be_edited():
    tiles = opened("tiles in a world")
    tiles[0, 0] = "#"
    assert tiles.cells(Box(0, 0, 96, 8)) == [(0, 0), (5, 0)]


def test_a_game_plays_on_like_one_that_was_never_stored():
    old, new = opened("world"), make_pickles.game()["world"]
    assert [(end.body.id, end.other.owner) for end in old.step().end] == [(1, "taken")]
    new.step()
    for _ in range(20):
        old.step()
        new.step()
        assert make_pickles.describe(old) == make_pickles.describe(new)
    assert (old.score, old[1].on_floor, old.add((0, 0, 1, 1), "new").id) == (30, True, 6)


def test_rules_and_bulk_bring_their_world():
    rules, bulk = opened("rules"), opened("bulk")
    assert rules.blocks(SafeUUID.safe, by="ground") and rules.detects(SafeUUID.safe, "coin")
    assert not rules.blocks("ground", by="ball")
    assert bulk.get(bulk.ids("ball"), "velocity").tolist() == [[0, 34]]


@pytest.mark.parametrize(
    ("name", "groups"),
    [
        ("text level", ["solid", "solid", "ladder", "hazard", "pickup", "goal"]),
        ("tiled level", ["solid", "pickup", "solid"]),
    ],
)
def test_a_level_can_be_added_to_a_world(name, groups):
    level = opened(name)
    assert [body.group for body in level.add_to(World(y_up=level.y_up))] == groups


def test_results_and_errors_keep_their_meaning():
    assert [bool(opened(name)) for name in ("reached", "exhausted", "unchecked")] == [1, 0, 0]
    assert type(opened("level error")) is abut.LevelError
    assert type(opened("snapshot error")) is abut.SnapshotError
