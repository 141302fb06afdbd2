import pytest
from levels.maps import box, flags, layer, layer_roles, objects, shaped_tile, sketch, tileset, tmx

import abut

TOP = (1, 1, 1, 1, 0, 0, 0, 0)


@pytest.mark.parametrize(
    ("name", "role"),
    [
        ("WALLS", "solid"),
        ("ground_2", "solid"),
        ("groundlayer", "solid"),
        ("Foreground terrain", "solid"),
        ("MainCollisions", "solid"),
        ("Player collision", "solid"),
        ("Solid platforms", "solid"),
        ("Bricks", "solid"),
        ("Rocks", None),
        ("Platforms", "one_way"),
        ("One-Way", "one_way"),
        ("onewayplatforms", "one_way"),
        ("jumpThru", "one_way"),
        ("Semi solid", "one_way"),
        ("One way collision", "one_way"),
        ("LADDERS", "ladder"),
        ("floor_spikes", "hazard"),
        ("Don't Touch", "hazard"),
        ("Player Death Zones", "hazard"),
        ("KillZone", "hazard"),
        ("Coins", "pickup"),
        ("PickUps", "pickup"),
        ("Finish line", "goal"),
        ("Background", None),
        ("BackGround", None),
        ("Foreground", None),
        ("Playground", None),
        ("Wallpaper", None),
        ("Wall_shadows", None),
        ("BG walls", None),
        ("No collision", None),
        ("non-solid", None),
        ("Enemy walls", None),
        ("Above Player", None),
        ("Stars", None),
        ("Doors", None),
        ("Water", None),
    ],
)
def test_a_layer_is_what_its_name_says(load, name, role):
    level = load(tmx(layer("Terrain"), layer(name, TOP)))
    assert layer_roles(level).get(name) == role


@pytest.mark.parametrize(
    ("names", "roles"),
    [
        (["Ground", "Walls"], {"Ground": "solid", "Walls": "solid"}),
        (["Ground", "Collision"], {"Collision": "solid"}),
        (["Platforms", "Sky"], {"Platforms": "solid"}),
        (["Platforms", "Solid"], {"Platforms": "one_way", "Solid": "solid"}),
        (["background"], {"background": "solid"}),
        (["Coins"], {"Coins": "pickup"}),
        (["Background", "Tile Layer 1"], {"Tile Layer 1": "solid"}),
        (["Tile Layer 1", "Tile Layer 2"], {}),
        (["Sky", "Trees"], {}),
    ],
)
def test_layers_are_weighed_against_each_other(load, names, roles):
    assert layer_roles(load(tmx(*map(layer, names)))) == roles


def test_an_empty_collision_layer_does_not_win(load):
    assert layer_roles(load(tmx(layer("Ground"), layer("Collision", [0] * 8)))) == {
        "Ground": "solid"
    }


def test_drawn_platforms_leave_the_only_tile_layer_as_a_picture(load):
    level = load(tmx(layer("Tile Layer 1"), objects("Platforms", box())))
    assert layer_roles(level) == {"Platforms": "solid"}


def test_a_loose_crate_does_not_make_the_ground_one_way(load):
    level = load(tmx(layer("Platforms"), objects("Things", box('name="crate"'))))
    assert layer_roles(level) == {"Platforms": "solid", "Things": "solid"}


def test_a_few_tiles_with_shapes_do_not_make_the_ground_one_way(load):
    tiles, crate = tileset(shaped_tile(1, box())), layer("Things", [2] + [0] * 7)
    assert sketch(load(tmx(tiles, layer("Platforms"), crate))) == ["#...", "####"]


def test_ground_made_of_tiles_with_shapes_makes_platforms_one_way(load):
    tiles, ground = tileset(shaped_tile(1, box())), layer("Things", [0] * 4 + [2] * 4)
    assert sketch(load(tmx(tiles, layer("Platforms", [1] + [0] * 7), ground))) == ["-...", "####"]


def test_a_collision_layer_wins_even_if_it_is_also_marked_solid(load):
    level = load(tmx(layer("Ground"), layer("Solid", TOP, flags(solid=True))))
    assert layer_roles(level) == {"Solid": "solid"}


def test_a_layer_takes_the_role_of_its_group(load):
    level = load(tmx(f'<group name="Collision">{layer("A")}{layer("Spikes")}</group>', layer("B")))
    assert layer_roles(level) == {"A": "solid", "Spikes": "hazard"}


def test_tiles_with_collision_shapes_are_solid_unless_they_are_scenery(load):
    cells = (0, 0, 0, 0, 1, 2, 1, 2)
    level = load(tmx(tileset(shaped_tile(0, box())), layer("A", cells), layer("Decor", TOP)))
    assert sketch(level) == ["....", "#.#."]


@pytest.mark.parametrize(("height", "torch"), [(16, "."), (12, "#")])
def test_a_torch_is_not_solid_among_tiles_that_were_all_given_squares(load, height, torch):
    tiles = tileset(shaped_tile(0, box(h=height)))
    level = load(tmx(tiles, layer("Terrain", [1] * 11 + [2]), columns=12, rows=1))
    assert sketch(level) == ["#" * 11 + torch]


def test_each_shape_of_a_tile_can_have_its_own_role(load):
    shapes = box('type="spikes"', h=8), box('name="collider"', y=8, h=8)
    tiles = tileset(shaped_tile(0, *shapes), shaped_tile(1, shapes[1], more='type="lava"'))
    level = load(tmx(tiles, layer("A", [1, 2]), columns=2, rows=1))
    assert sketch(level, step=8) == ["^^..", "##^^"]


def test_an_argument_beats_a_property_which_beats_a_class_which_beats_the_layer(load):
    tiles = tileset(
        '<tile id="1" type="ladder"/>',
        f'<tile id="2" type="ladder">{flags(isDeadly=True)}</tile>',
        f'<tile id="3" type="vine">{flags(isDeadly=True)}</tile>',
    )
    content = tmx(tiles, layer("Ground", [0, 0, 0, 0, 1, 2, 3, 4]))
    assert sketch(load(content, pickup="vine")) == ["....", "#H^o"]


def test_false_counts_too(load):
    tiles = tileset(f'<tile id="1">{flags(collides=False)}</tile>')
    ground = layer("Ground", [0, 0, 0, 0, 1, 2, 1, 1])
    walls = layer("Walls", TOP, flags(solid=False))
    platforms = layer("Platforms", [1] + [0] * 7, flags(one_way=False))
    assert sketch(load(tmx(tiles, ground, walls, platforms))) == ["#...", "#.##"]


def test_the_only_tile_layer_can_refuse_to_be_solid(load):
    assert layer_roles(load(tmx(layer("A", inside=flags(solid=False))))) == {}


def test_a_one_way_layer_stays_so_with_tiles_that_collide(load):
    tiles = tileset(f'<tile id="0">{flags(collides=True)}</tile>')
    assert sketch(load(tmx(tiles, layer("A", inside=flags(oneWay=True))))) == ["....", "----"]


def test_a_property_must_be_about_the_role_itself(load):
    things = objects("Things", box(inside=flags(needsCoin=True, dropsLadder=True)))
    assert load(tmx(things)).objects[0].role is None


@pytest.mark.parametrize(
    ("values", "role"),
    [
        ({"canCollide": True, "blocked": False}, "solid"),
        ({"isWall": True}, "solid"),
        ({"isWall": False}, "pickup"),
        ({"canClimb": True, "hasExit": True}, "pickup"),
    ],
)
def test_properties_that_only_look_like_roles_do_not_mislead(load, values, role):
    assert load(tmx(objects("Coins", box(inside=flags(**values))))).objects[0].role == role


def test_a_player_that_collides_is_still_the_spawn(load):
    assert load(tmx(objects("A", box('name="player"', flags(collides=True))))).spawn == (8, 16)


def test_a_floor_that_is_not_a_wall_is_still_solid(load):
    assert layer_roles(load(tmx(layer("Ground", inside=flags(wall=False))))) == {"Ground": "solid"}


def test_pictures_among_static_bodies_are_decoration(load):
    static = '<properties><property name="bodyType" value="static"/></properties>'
    level = load(tmx(objects("Ground", box('gid="1"', static), box('gid="2"'))))
    assert [item.role for item in level.objects] == ["solid", None]


@pytest.mark.parametrize(
    ("attributes", "role"),
    [
        ('name="Hero"', "spawn"),
        ('type="player-start"', "spawn"),
        ('name="spawnpoint"', "spawn"),
        ('name="EnemySpawn"', None),
        ('name="bat_spawn"', None),
        ('type="Spawn" name="enemy"', None),
        ('name="exit"', "goal"),
        ('type="Trigger" name="Flag"', "goal"),
        ('name="checkpoint flag"', None),
        ('name="Door"', None),
        ('type="Door" name="exit"', None),
        ('type="Coin" name="near the exit"', "pickup"),
    ],
)
def test_an_object_is_what_its_class_or_name_says(load, attributes, role):
    assert load(tmx(objects("Things", box(attributes)))).objects[0].role == role


def test_the_player_beats_other_spawn_points(load):
    things = box('type="Spawn" name="bat"'), box('type="Door"'), box('type="Player"', x=32)
    level = load(tmx(objects("SpawnPoints", *things)))
    assert [item.role for item in level.objects] == [None, None, "spawn"]
    assert level.spawn == (40, 16)


def test_the_spawn_can_be_a_tile(load):
    assert load(tmx(layer("Ground"), layer("Player", [0, 0, 1] + [0] * 5))).spawn == (40, 16)


def test_points_and_captions_are_not_solid(load):
    level = load(tmx(objects("Collision", box(w=0, h=0), box(inside="<text>Hi</text>"), box())))
    assert [item.role for item in level.objects] == [None, None, "solid"]


LEVEL = tmx(
    layer("Ground"),
    layer("Goo", TOP),
    layer("Spikes", TOP),
    objects("Things", box('name="player"'), box('name="Anna"', x=16)),
)


def test_naming_what_is_solid_leaves_only_the_spawn_to_guess(load):
    assert layer_roles(load(LEVEL, solid=["goo"])) == {"Goo": "solid", "Things": "spawn"}


def test_naming_another_role_replaces_only_its_guess(load):
    level = load(LEVEL, hazard="Goo", spawn="Anna")
    assert layer_roles(level) == {"Ground": "solid", "Goo": "hazard", "Things": "spawn"}
    assert level.spawn == (24, 16)


def test_an_empty_list_turns_a_role_off(load):
    assert "Spikes" not in layer_roles(load(LEVEL, hazard=[]))


def test_a_misspelt_name_lists_the_right_ones(load):
    with pytest.raises(abut.LevelError, match=r"'Grund'.*'Ground', 'Goo'"):
        load(LEVEL, solid="Grund")


def test_a_name_cannot_have_two_roles(load):
    with pytest.raises(abut.LevelError, match="both solid and hazard"):
        load(LEVEL, solid="Goo", hazard="Goo")


def test_guesses_say_what_was_decided_and_why(load):
    assert load(tmx(layer("Ground"), layer("Collisions"), layer("Sky"))).guesses == [
        "Layer 'Ground': no role, because layer 'Collisions' holds the collisions.",
        "Layer 'Collisions': solid, because its name says 'collision'.",
        "Seen from the side, because it has a sky or a distant background.",
    ]


@pytest.mark.parametrize(
    ("attributes", "role"),
    [
        *(
            (f'name="{name}"', "hazard")
            for name in ("killing floor", "Hazardous", "spiky", "damagingZone", "killbox")
        ),
        ('name="damaged wall"', "solid"),
        ('name="climbing vines"', "ladder"),
        *((f'type="Spawn" name="{name}"', None) for name in ("goomba", "red key", "chest 2")),
        ('name="spawn_potion"', None),
        ('name="spawn_goomba"', None),
        *(
            (f'type="Spawn" name="{name}"', "spawn")
            for name in ("", "default", "P1", "from cave", "player two")
        ),
        ('type="Start" name="Anna"', "spawn"),
        ('type="Sound" name="LavaBubbles"', None),
        ('type="Teleporter" name="ToCoinRoom"', None),
        ('type="Character" name="player"', "spawn"),
        ('type="Trigger" name="boiling lava pit"', "hazard"),
        *(
            (f'name="{name}"', "goal")
            for name in ("next_level", "NextMap", "level end", "End", "portal", "to level 2")
        ),
        ('type="Door" name="next level"', "goal"),
        ('name="dead end"', None),
        *(
            (f'name="{name}"', "goal")
            for name in ("exit_door", "ExitDoor", "goal_door", "stairs_down", "Downstairs")
        ),
        *(
            (f'name="{name}"', None)
            for name in ("trapdoor", "start_text", "CoinCounter", "exit text 2", "player_house")
        ),
        ('name="door trap"', "hazard"),
    ],
)
def test_a_name_is_read_as_a_person_would(load, attributes, role):
    assert load(tmx(objects("Things", box(attributes)))).objects[0].role == role


def test_a_thing_that_names_the_next_level_is_the_goal(load):
    onward = '<properties><property name="nextLevel" value="2.tmx"/></properties>'
    assert load(tmx(objects("Things", box('type="Door"', onward)))).objects[0].role == "goal"


@pytest.mark.parametrize(("other", "roles"), [("portal", [None, None]), ("exit", [None, "goal"])])
def test_a_portal_is_the_goal_only_if_nothing_else_may_be(load, other, roles):
    level = load(tmx(objects("Things", box('name="portal"'), box(f'name="{other}"'))))
    assert [item.role for item in level.objects] == roles


def test_stairs_among_solids_are_solid_and_a_text_has_no_role(load):
    level = load(tmx(objects("Walls", box('name="stairs_down"'), box('name="start"', "<text/>"))))
    assert [item.role for item in level.objects] == ["solid", None]


def test_a_spawn_point_among_enemies_is_not_the_players(load):
    assert load(tmx(objects("Enemies", box('name="spawn"')))).spawn is None


@pytest.mark.parametrize(
    ("names", "solids"),
    [
        (["wall", "player", "goomba", "medkit", "", "tree"], ["wall", "", "tree"]),
        (["zombie", "shotgun"], []),
        (["enemy turn", "fountain"], ["fountain"]),
        (["fountain", "health"], ["fountain"]),
    ],
)
def test_those_who_live_on_a_layer_of_obstacles_are_not_walls(load, names, solids):
    level = load(tmx(objects("Obstacles", *(box(f'name="{name}"') for name in names))))
    assert [item.name for item in level.objects if item.role == "solid"] == solids
