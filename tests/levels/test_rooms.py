import json
import pickle

import pytest
from levels.maps import box, int_grid, layer, ldtk, ldtk_layer, ldtk_level, objects, tmx

import abut
from abut.levels import _files


def room(name, x, y, *layers, **more):
    return ldtk_level(name, *layers or [int_grid("Walls")], worldX=x, worldY=y, **more)


def neighbours(rooms):
    return {each.name: "".join(other.name for other in each.neighbours) for each in rooms}


@pytest.fixture
def load_all(save):
    return lambda content, **options: abut.load_levels(save("game", content), **options)


@pytest.mark.parametrize("options", [{}, {"scale": 0.1}, {"y_up": True}])
def test_rooms_that_share_an_edge_are_neighbours(load_all, options):
    corner, upstairs = room("D", -64, -32), room("E", 0, 0, worldDepth=1)
    content = ldtk(room("A", 0, 0), room("B", 64, 16), room("C", 32, 48), corner, upstairs)
    assert neighbours(load_all(content, **options)) == {
        "A": "B",
        "B": "AC",
        "C": "B",
        "D": "",
        "E": "",
    }


def test_worlds_lie_apart_and_a_linear_one_is_laid_end_to_end(load_all):
    worlds = [
        {"worldLayout": layout, "levels": [room(name, -1, -1) for name in names]}
        for layout, names in [("LinearHorizontal", "AB"), ("LinearVertical", "CD")]
    ]
    rooms = load_all(ldtk(worlds=worlds))
    assert [each.origin for each in rooms] == [(0, 0), (64, 0), (0, 0), (0, 32)]
    assert neighbours(rooms) == {"A": "B", "B": "A", "C": "D", "D": "C"}


@pytest.mark.parametrize(("y_up", "up"), [(False, 1), (True, -1)])
def test_rooms_at_their_origins_make_one_world(load_all, y_up, up):
    coin = {"__identifier": "Coin", "px": [0, 0], "width": 4, "height": 4}
    only_a_coin = room("C", 0, 32, ldtk_layer("Things", "Entities", entityInstances=[coin]))
    world = abut.World(y_up=y_up)
    content = ldtk(room("A", 0, 0), room("B", 64, 16, pxHei=48), only_a_coin)
    for each in load_all(content, scale=2, y_up=y_up):
        each.add_to(world, offset=each.origin)
    hits = [world.raycast((x, 0), (x, 200 * up), groups="solid").point[1] for x in (100, 150)]
    assert hits == [32 * up, 64 * up]
    assert world.bodies("pickup")[0].center == (4, 68 * up)


def test_a_name_need_only_be_in_one_room(load_all):
    content = ldtk(room("A", 0, 0), room("B", 64, 0, int_grid("Goo")))
    assert [each.layers[0].roles for each in load_all(content, hazard="Goo")] == [
        ("solid",),
        ("hazard",),
    ]


def test_a_reference_leads_into_another_room(load_all):
    door = {"__identifier": "Door", "iid": "d-1", "px": [0, 0]}
    content = ldtk(
        room("A", 0, 0), room("B", 64, 0, ldtk_layer("E", "Entities", entityInstances=[door]))
    )
    first, second = load_all(content)
    assert first.object({"entityIid": "d-1"}) is second.objects[0]


def test_a_fault_names_its_room(load_all):
    with pytest.raises(abut.LevelError, match=r"game: level 'B': layer 'Walls'.*too few"):
        load_all(ldtk(room("A", 0, 0), room("B", 64, 0, int_grid("Walls", [1]))))


def test_a_long_row_of_rooms_can_be_pickled(load_all):
    rooms = load_all(ldtk(*(room(str(n), 64 * n, 0) for n in range(300))))
    assert [each.name for each in pickle.loads(pickle.dumps(rooms[5])).neighbours] == ["4", "6"]


def test_any_other_file_is_one_room(load_all):
    (only,) = load_all("P\n#")
    assert (only.origin, only.neighbours, only.spawn) == ((0, 0), [], (8, 16))


def test_a_level_file_finds_its_project_under_the_suffix_json(save):
    path = save("Game/A.ldtkl", json.dumps(ldtk_level("A", int_grid("Walls", [1] * 4 + [2] * 4))))
    save("Game.json", ldtk(values=["ladder", "rock"]))
    assert abut.load_level(path).layers[0].roles == ("solid", "ladder")


@pytest.fixture
def world_file(save):
    save("set.tsx", '<tileset tilewidth="16" tileheight="16"/>')
    content = tmx(
        '<tileset firstgid="1" source="set.tsx"/>', layer("Ground"), objects("A", box('id="1"'))
    )
    for name in "home", "cave-1-0", "cave-2-0":
        save(f"{name}.tmx", content)
    pattern = {
        "regexp": r"cave-(\d+)-(\d+)\.tmx",
        "multiplierX": 64,
        "multiplierY": 32,
        "offsetY": 8,
    }
    world = {
        "type": "world",
        "maps": [{"fileName": "home.tmx", "x": 0, "y": 0}],
        "patterns": [pattern],
    }
    return save("all.world", json.dumps(world))


def test_a_tiled_world_has_its_listed_and_its_matching_maps(world_file, monkeypatch):
    read, real = [], _files._read
    monkeypatch.setattr(_files, "_read", lambda path: read.append(path.name) or real(path))
    rooms = abut.load_levels(world_file)
    assert {each.name: each.origin for each in rooms} == {
        "home": (0, 0),
        "cave-1-0": (64, 8),
        "cave-2-0": (128, 8),
    }
    assert rooms[1].neighbours == [rooms[0], rooms[2]]
    assert rooms[1].object(1) is rooms[1].objects[0]
    assert len(read) == len(set(read)) == 5


def test_the_tags_of_a_tiled_world_tell_its_rooms_apart(world_file, save):
    save("coin.tmx", tmx(layer("Ground"), objects("Coins", box('id="1"'))))
    save("other/coin.tmx", tmx(layer("Ground"), objects("Coins", box('id="1"'))))
    files = "coin.tmx", "coin.tmx", "other/coin.tmx"
    maps = [{"fileName": name, "x": 64 * index, "y": 0} for index, name in enumerate(files)]
    rooms, world = abut.load_levels(save("a.world", json.dumps({"maps": maps}))), abut.World()
    for each in rooms:
        each.add_to(world, offset=each.origin)
    coins = world.bodies("pickup")
    assert [rooms[0].object(coin.tag) is coin.owner for coin in coins] == [True] * 3
    assert coins[2].tag == "other/coin.tmx#1"


def test_one_map_of_a_world_is_picked_by_its_name(world_file):
    assert abut.load_level(world_file, "CAVE-2-0").origin == (128, 8)
    with pytest.raises(abut.LevelError, match=r"'den'.*'home', 'cave-1-0'"):
        abut.load_level(world_file, "den")


@pytest.mark.parametrize(
    ("world", "cause"),
    [
        ({"maps": []}, "no maps"),
        ({"maps": [{"fileName": "gone.tmx"}]}, "'gone.tmx'.*missing"),
        ({"maps": [{"fileName": "a.world"}]}, "'a.world'.*no layers"),
        ({"patterns": [{"regexp": "("}]}, r"pattern '\(' fails"),
        ({"patterns": [{"regexp": "(a)"}]}, "two numbers"),
        ({"patterns": [{"regexp": "(a).(w)"}]}, "X in a.world.*must be a number"),
    ],
)
def test_a_world_that_cannot_be_used_is_named_with_the_cause(save, world, cause):
    with pytest.raises(abut.LevelError, match=rf"a\.world: .*{cause}"):
        abut.load_levels(save("a.world", json.dumps(world)))
