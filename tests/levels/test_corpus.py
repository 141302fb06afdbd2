"""Real levels from other projects, in the folder that ABUT_LEVEL_CORPUS names."""

import json
import os
from collections import Counter
from pathlib import Path

import pytest

import abut

FOLDER = os.environ.get("ABUT_LEVEL_CORPUS")
EXPECTED = json.loads(Path(FOLDER, "expected.json").read_text("utf-8")) if FOLDER else {}

pytestmark = pytest.mark.skipif(not FOLDER, reason="ABUT_LEVEL_CORPUS is not set")


def assert_layers(level, expected):
    expected = [layer for layer in expected if "count" in layer]
    assert [(layer.name, layer.count) for layer in level.layers] == [
        (layer["name"], layer["count"]) for layer in expected
    ]
    for layer, facts in zip(level.layers, expected, strict=True):
        bounds = facts.get("bbox")
        assert layer.bounds == (bounds and pytest.approx(tuple(bounds), abs=1e-3))
        if "entities" in facts:
            types = Counter(item.type for item in level.objects if item.layer == layer.name)
            assert types == facts["entities"]


@pytest.mark.parametrize("name", EXPECTED)
def test_a_real_file_has_its_known_values(name):
    facts, path = EXPECTED[name], Path(FOLDER, name)
    if facts["orientation"] != "orthogonal":
        with pytest.raises(abut.LevelError, match=facts["orientation"]):
            abut.load_level(path)
        return
    assert abut.load_level(path).tile_size == tuple(facts["tile_size"])
    if facts["format"] == "tiled":
        assert_layers(abut.load_level(path), facts["layers"])
    for entry in facts.get("levels", ()):
        level = abut.load_level(path, entry["name"])
        assert level.size == tuple(entry["size"])
        assert_layers(level, entry["layers"])


@pytest.mark.parametrize(
    "name", [name for name in EXPECTED if EXPECTED[name]["playable_platformer"]]
)
def test_a_real_platformer_has_ground_under_its_spawn(name):
    level, world = abut.load_level(Path(FOLDER, name)), abut.World()
    level.add_to(world)
    if level.spawn is not None:
        x, y = level.spawn
        hit = world.raycast((x, y - level.tile_size[1] / 2), (x, level.bounds[3]), groups="solid")
        assert hit.normal[1] < 0
