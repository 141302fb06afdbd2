"""Whether a level is seen from the side or from above, and what that does to its roles."""

import pytest
from levels.maps import (
    box,
    flags,
    int_grid,
    layer,
    layer_roles,
    ldtk,
    ldtk_level,
    objects,
    shaped_tile,
    tileset,
    tmx,
)

import abut

FULL = "######## " * 6
RING = "######## #......# #..#...# #..#...# #......# ########"
FLOOR = "........ ........ ........ ..###... ........ ########"


def painted(name, picture, **more):
    return layer(name, [".#2".index(cell) for cell in picture.replace(" ", "")], **more)


def level_of(*body):
    return tmx(*body, columns=8, rows=6)


def player(column, row):
    return objects("Things", box('name="player"', x=16 * column, y=16 * row))


@pytest.mark.parametrize(
    ("body", "view", "solids"),
    [
        ([painted("Ground", FULL)], "top", []),
        ([painted("Tile Layer 1", FULL)], "top", []),
        ([painted("Floor", FULL), painted("Walls", RING), player(1, 4)], "top", ["Walls"]),
        ([painted("Grass", FULL), painted("Collision", FLOOR), player(1, 4)], "top", ["Collision"]),
        ([painted("Background", FULL), painted("Walls", RING), player(5, 1)], "top", ["Walls"]),
        ([painted("Ground", "........ " + ".#####.. " * 4 + "........"), player(3, 3)], "top", []),
        (
            [
                painted("Walls", "######## ........ ........ ..#..... ..#..... ..#....."),
                player(5, 2),
            ],
            "top",
            ["Walls"],
        ),
        ([painted("Below Player", FULL), painted("Walls", RING), player(1, 4)], "top", ["Walls"]),
        ([painted("Bottom", FULL), painted("Top", FLOOR)], "top", []),
        ([painted("Ground", FLOOR)], "side", ["Ground"]),
        ([painted("Ground", FLOOR), player(0, 0)], "side", ["Ground"]),
        ([painted("Ground", "........ " + "######## " * 5)], "side", ["Ground"]),
        ([painted("Ground", "........ " + "..##.... " * 4 + "........")], "side", ["Ground"]),
        ([painted("Ground", RING), player(1, 4)], "side", ["Ground"]),
        ([painted("Sky", FULL), painted("Walls", RING), player(5, 1)], "side", ["Walls"]),
        (
            [painted("Tile Layer 1", FULL), painted("Collision", FLOOR), player(1, 4)],
            "side",
            ["Collision"],
        ),
        (
            [painted("Art", FULL), objects("Platforms", box(y=80, w=32)), player(6, 1)],
            "side",
            ["Platforms"],
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_view_follows_what_the_map_is_like(load, body, view, solids):
    level = load(level_of(*body))
    assert (level.view, [each.name for each in level.layers if "solid" in each.roles]) == (
        view,
        solids,
    )
    assert level.guesses[-1].startswith(f"Seen from the {view}, because ")


def test_a_maze_of_text_is_seen_from_above(load):
    maze = "#########\n#P  #   #\n### # # #\n#   # # #\n# ### # #\n#     #G#\n#########"
    assert load(maze).view == "top"


def test_an_argument_beats_a_property_which_beats_the_guess(load):
    said = '<properties><property name="View" value="Top-down"/></properties>'
    content = level_of(said, painted("Ground", FLOOR), painted("Walls", RING))
    assert layer_roles(load(content)) == {"Walls": "solid"}
    assert layer_roles(load(content, view="side")) == {"Ground": "solid", "Walls": "solid"}


def test_what_is_marked_as_solid_stays_so_on_a_floor(load):
    rocks = "######## ###2#### " + "######## " * 4
    for marked in shaped_tile(1, box()), f'<tile id="1">{flags(collides=True)}</tile>':
        level, world = load(level_of(tileset(marked), painted("Ground", rocks))), abut.World()
        level.add_to(world)
        assert (level.view, bool(world.query_point(56, 24)), world.query_point(8, 8)) == (
            "top",
            True,
            [],
        )
    assert layer_roles(load(level_of(painted("Ground", FULL)), solid="Ground")) == {
        "Ground": "solid"
    }


def test_a_top_down_level_needs_no_walls(load):
    assert load(level_of(painted("Ground", FULL))).add_to(abut.World()) == []


KINDS = ["grass", "dirt", "water", "wall"]


@pytest.mark.parametrize("name", ["IntGrid", "Terrain", "Collisions"])
def test_kinds_of_ground_are_walked_over_and_walls_are_not(load, name):
    level = load(ldtk(ldtk_level("A", int_grid(name, [1, 1, 2, 3, 1, 2, 2, 4])), values=KINDS))
    assert (level.view, level.colliders[0].shape.cells((0, 0, 64, 32))) == ("top", [(3, 1)])


def test_kinds_of_ground_under_open_air_are_stood_on(load):
    level = load(ldtk(ldtk_level("A", int_grid("IntGrid", [0] * 4 + [1, 2, 2, 1])), values=KINDS))
    assert (level.view, layer_roles(level)) == ("side", {"IntGrid": "solid"})


def test_rooms_share_the_view_that_most_speaks_for(save):
    ladders, bare = int_grid("Walls", [2, 0, 0, 0, 1, 1, 1, 1]), int_grid("Walls", [1] + [0] * 7)
    path = save(
        "a.ldtk", ldtk(ldtk_level("A", bare), ldtk_level("B", ladders), values=["", "ladder"])
    )
    assert [room.view for room in abut.load_levels(path)] == ["side", "side"]


def test_ground_with_a_few_holes_in_it_is_a_floor(load):
    cells = [int(index not in (25, 62, 87)) for index in range(120)]
    assert load(tmx(layer("Ground", cells), columns=10, rows=12)).view == "top"
