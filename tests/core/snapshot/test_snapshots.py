import copy
import gc
import pickle
import random
from enum import Enum

import pytest

from abut import Box, Circle, Platformer, Polygon, SnapshotError, Tiles, World

CLONES = pytest.mark.parametrize(
    "clone",
    [copy.deepcopy, lambda value: pickle.loads(pickle.dumps(value))],
    ids=["deep", "pickle"],
)


class Kind(Enum):
    HERO = 1


class Sprite:
    def __init__(self, world, shape, group):
        self.met = []
        self.world = world
        self.body = world.add(shape, group, owner=self)

    def on_collision_begin(self, contact):
        self.met.append(contact.other.id)


class Arena(World):
    def __init__(self, name):
        super().__init__(dt=1)
        self.name = name
        self.hero = self.add((0, 0, 1, 1), "hero")


def let_time_pass(world):
    """Long enough for the world to let go of removed bodies, and to pack the rest."""
    for _ in range(3):
        world.bulk.remove(world.bulk.add([(900, 900, 1, 1)] * 100, "filler"))
        world.step()


def test_restore_rewinds_bodies_rules_and_dt_in_place():
    world = World(dt=1)
    world.rules.block("hero", by="wall")
    hero = world.add((0, 0, 1, 1), "hero", velocity=(5, 0))
    saved, digest = world.snapshot(), world.digest()
    world.step()
    world.rules.clear()
    world.rules.detect("hero", "coin")
    world.dt, hero.group, hero.shape = 2, "ghost", Polygon([(0, 0), (1, 1)])
    assert world.digest() != digest
    world.restore(saved)
    assert (world[hero.id], hero.shape, hero.group, world.dt) == (hero, Box(0, 0, 1, 1), "hero", 1)
    assert world.rules.blocks("hero", by="wall")
    assert not world.rules.detects("hero", "coin")
    assert world.digest() == digest


def test_restore_sends_no_events_and_contacts_go_on():
    world, heard = World(), []
    for listen in (world.on_begin, world.on_end):
        listen("a", "a")(heard.append)
    first = world.add((0, 0, 1, 1), "a")
    world.add((0, 0, 1, 1), "a")
    world.step()
    saved = world.snapshot()
    first.remove()
    world.step()
    heard.clear()
    world.restore(saved)
    assert (len(first.contacts), len(world.step().stay), heard) == (1, 1, [])


@pytest.mark.parametrize("wait", [lambda world: None, World.step, let_time_pass])
def test_a_removed_body_comes_back_with_its_owner_and_controller(wait):
    world = World()
    world.rules.detect("hero", "coin")
    sprite = Sprite(world, (0, 0, 8, 8), "hero")
    controls = Platformer(sprite.body)
    saved = world.snapshot()
    sprite.body.remove()
    wait(world)
    world.restore(saved)
    assert world.bodies() == [sprite.body]
    assert sprite.body.controller is controls
    coin = world.add((0, 0, 8, 8), "coin")
    controls.input(move=1)
    world.step()
    assert sprite.met == [coin.id]
    assert sprite.body.vx > 0


def test_a_removed_body_that_nobody_held_comes_back_without_its_owner():
    world = World()
    world.add((0, 0, 1, 1), "a", owner="me")
    saved = world.snapshot()
    world.clear()
    let_time_pass(world)
    gc.collect()
    world.restore(saved)
    assert world[0].owner is None


def test_a_body_added_since_is_dead_for_good():
    world = World()
    early = world.snapshot()
    ghost = world.add((1, 2, 3, 4), "a", owner="ghost")
    late = world.snapshot()
    world.restore(early)
    heir = world.add((9, 9, 9, 9), "b")
    assert heir.id == ghost.id
    ghost.remove()
    assert (ghost.alive, ghost.rect, heir.alive, heir.owner) == (False, (1, 2, 3, 4), True, None)
    assert world.query_point(10, 10, ignore=ghost) == [heir]
    world.restore(late)
    assert (ghost.alive, heir.alive, world[0].rect) == (False, False, (1, 2, 3, 4))


def test_a_body_from_one_branch_never_stands_for_one_from_another():
    world = World()
    trunk = world.add((0, 0, 1, 1), "trunk")
    fork = world.snapshot()
    branches = []
    for name in "abc":
        world.restore(fork)
        branches.append((world.add((0, 0, 1, 1), name, owner=name), name, world.snapshot()))
    for _, name, saved in branches * 2:
        world.restore(saved)
        assert world[0] is trunk
        assert world[1].owner in (None, name)
        assert all(body.group == group for body, group, _ in branches)


@pytest.mark.parametrize("removed", [False, True])
@pytest.mark.parametrize(("group", "tag"), [("bullet", None), ("bullet", "key"), ("item", "map")])
def test_a_held_body_never_stands_for_another_in_a_loaded_game(group, tag, removed):
    saved, world = World(), World()
    saved.add((0, 0, 1, 1), "item", tag="key")
    saved.add((5, 0, 1, 1), "hero")
    stranger = world.add((9, 9, 2, 1), group, tag=tag, owner="stranger")
    hero = world.add((0, 0, 1, 1), "hero", owner="me")
    if removed:
        stranger.remove()
        world.step(), world.step()
    for _ in range(2):
        world.restore(saved.snapshot())
        assert (stranger.alive, stranger.x, world[0].owner) == (False, 9, None)
        assert (world[1], hero.x, world.digest()) == (hero, 5, saved.digest())


def test_a_body_of_a_loaded_game_never_stands_for_one_from_before_it():
    saved, world = World(), World()
    saved.add((0, 0, 1, 1), "hero")
    world.add((0, 0, 9, 1), "button")
    menu = world.snapshot()
    world.restore(saved.snapshot())
    hero = world[0]
    world.restore(menu)
    assert (hero.alive, hero.group, world[0].group) == (False, "hero", "button")


def test_the_tiles_of_another_body_do_not_become_those_of_a_loaded_game():
    saved, world, spikes = World(), World(), Tiles(["#."], 16)
    saved.add(Tiles(["#."], 16), "ground", tag="floor")
    world.add(spikes, "spikes")
    world.restore(saved.snapshot())
    spikes[1, 0] = "#"
    assert world.digest() == saved.digest()


@pytest.mark.parametrize("opened", [0, 1])
def test_a_body_that_changed_its_group_is_still_itself_in_a_loaded_game(opened):
    worlds = World(), World()
    doors = [world.add((0, 0, 1, 1), "shut") for world in worlds]
    doors[opened].group = "open"
    worlds[1].restore(worlds[0].snapshot())
    assert (worlds[1][0], doors[1].group) == (doors[1], doors[0].group)


def test_a_body_outlasts_the_rewinds_of_a_long_rollback_game():
    world = World()
    first = world.snapshot()
    world.restore(first)
    hero = world.add((0, 0, 1, 1), "hero", velocity=(60, 0), owner="me")
    for _ in range(30):
        saved = world.snapshot()
        world.add((0, 0, 1, 1), "mispredicted")
        world.step()
        world.restore(saved)
        world.step()
    assert (world.bodies(), hero.x, hero.owner) == ([hero], 30, "me")


def test_an_identical_snapshot_from_another_branch_does_not_kill_the_current_bodies():
    world = World()
    start = world.snapshot()
    for _ in range(3):
        world.restore(start)
        hero = world.add((0, 0, 1, 1), "hero")
        world.restore(world.snapshot())
        assert hero.alive


def test_a_controller_made_since_says_so():
    world = World()
    body = world.add((0, 0, 8, 8), "hero")
    saved = world.snapshot()
    controls = Platformer(body)
    world.restore(saved)
    assert body.controller is None
    with pytest.raises(ValueError, match="after the snapshot"):
        controls.input(move=1)


@pytest.mark.parametrize(
    "change",
    [
        lambda world: None,
        lambda world: world[0].shape.__setitem__((0, 0), "/"),
        lambda world: world.clear(),
        lambda world: (world.clear(), let_time_pass(world)),
    ],
    ids=["untouched", "edited", "removed", "long removed"],
)
def test_the_games_tiles_are_rewound_and_stay_live(change):
    world, tiles = World(), Tiles(["# "], 10)
    layer = world.add(tiles, "ground")
    saved = world.snapshot()
    change(world)
    world.restore(saved)
    assert layer.shape is tiles
    assert tiles[0, 0] == "#"
    tiles[1, 0] = "#"
    assert world.query_point(15, 5) == [layer]
    world.restore(saved)
    assert world.query_point(15, 5) == []


def test_tiles_added_since_no_longer_edit_the_world():
    world, tiles = World(), Tiles(["#"], 10)
    saved = world.snapshot()
    world.add(tiles, "ground")
    world.restore(saved)
    heir = world.add(Tiles(["#"], 10), "ground")
    tiles[0, 0] = " "
    assert world.query_point(5, 5) == [heir]


def test_going_back_a_level_leaves_the_next_levels_tiles_alone():
    world, first, second = World(), Tiles(["#"], 10), Tiles(["--"], 10)
    layer = world.add(first, "ground")
    saved = world.snapshot()
    layer.shape = second
    world.restore(saved)
    assert (layer.shape[0, 0], second[0, 0], second.columns) == ("#", "-", 2)


def test_a_restored_world_takes_the_direction_of_y():
    source, world = World(y_up=True), World()
    for each in (source, world):
        each.add(Tiles(["#", " "], 10), "ground")
    world.restore(source.snapshot())
    assert world.y_up
    assert (len(world.query_point(5, 15)), len(world.query_point(5, 5))) == (1, 0)


def test_enum_groups_are_stored_by_name():
    source, world = World(), World()
    source.add((0, 0, 1, 1), Kind.HERO)
    assert b"Kind.HERO" in source.snapshot()
    world.restore(source.snapshot())
    assert [body.group for body in world.bodies(Kind.HERO)] == [Kind.HERO]


def test_the_bytes_do_not_depend_on_how_the_world_came_to_be():
    plain, roundabout = World(), World()
    plain.rules.detect("a", "b")
    plain.add(Tiles(["#-"], 8), "a")
    plain.add(Circle(0, 0, 1), "b")
    roundabout.rules.block("unused", by="b")
    roundabout.rules.clear()
    roundabout.rules.detect("b", "a")
    tiles = roundabout.add(Tiles(["-/"], 8), "a").shape
    tiles[0, 0], tiles[1, 0] = "#", "-"
    roundabout.add((5, 5, 5, 5), "c", velocity=(-0.0, -0.0)).shape = Circle(0, 0, 1)
    roundabout[1].group = "b"
    plain.step()
    for _ in range(50):
        roundabout.step()
    assert plain.snapshot() == roundabout.snapshot()


def test_a_snapshot_taken_by_a_listener_restores_to_the_same_digest():
    world, saves = World(), []
    coin = world.add((0, 0, 1, 1), "a")
    for _ in range(2):
        world.add((0, 0, 1, 1), "a")
    world.on_stay("a", "a")(lambda contact: saves.append((world.snapshot(), world.digest())))
    world.step()
    coin.remove()
    world.step()
    ((saved, digest),) = saves
    world.restore(saved)
    assert world.digest() == digest


@CLONES
def test_a_copy_keeps_owners_but_not_listeners(clone):
    world, heard = World(), []
    world.on_begin(Kind.HERO, "coin")(lambda contact: heard.append(contact))
    sprite = Sprite(world, (0, 0, 5, 5), Kind.HERO)
    coin = world.add((0, 0, 5, 5), "coin")
    twin = clone(world)
    twin.step()
    owner = twin[0].owner
    assert (owner.world, owner.body, owner.body.group) == (twin, twin[0], Kind.HERO)
    assert (owner.met, sprite.met, heard) == ([coin.id], [], [])


@CLONES
@pytest.mark.parametrize("root", [lambda s: s, lambda s: s.body, lambda s: s.body.controller])
def test_a_copy_can_start_from_any_part_of_a_game(clone, root):
    world = World()
    sprite = Sprite(world, (0, 0, 5, 5), "hero")
    Platformer(sprite.body)
    part, twin = clone((root(sprite), world))
    assert part is root(twin[0].owner)
    assert twin[0].owner.body is twin[0]
    assert twin.digest() == world.digest()


@CLONES
@pytest.mark.parametrize("tiles_first", [False, True])
def test_the_tiles_of_a_copied_game_stay_live(clone, tiles_first):
    world, tiles = World(), Tiles(["#"], 10)
    world.add(tiles, "ground")
    game = clone(
        {"tiles": tiles, "world": world} if tiles_first else {"world": world, "tiles": tiles}
    )
    game["tiles"][0, 0] = " "
    assert game["world"].query_point(5, 5) == []
    assert len(world.query_point(5, 5)) == 1


@CLONES
@pytest.mark.parametrize("wait", [lambda world: None, World.step, let_time_pass])
@pytest.mark.parametrize("shape", [Box(1, 2, 3, 4), Tiles(["#"], (3, 4), (1, 2))])
def test_a_removed_body_can_be_copied(clone, wait, shape):
    world = World()
    sprite = Sprite(world, shape, "hero")
    sprite.body.remove()
    wait(world)
    twin = clone(sprite)
    assert (twin.body.alive, twin.body.rect, twin.body.owner) == (False, (1, 2, 3, 4), twin)


@CLONES
def test_the_owner_of_a_body_just_removed_hears_its_end_in_a_copy(clone):
    world = World()
    world.rules.detect("a", "a")
    first, _ = world.add((0, 0, 1, 1), "a", owner="gone"), world.add((0, 0, 1, 1), "a")
    world.step()
    first.remove()
    assert [(end.body.owner, end.removed) for end in clone(world).step().end] == [("gone", True)]


@CLONES
def test_a_subclass_is_copied_with_its_attributes(clone):
    twin = clone(Arena("dome"))
    assert (type(twin), twin.name, twin.hero, twin.dt) == (Arena, "dome", twin[0], 1)


def test_a_shallow_copy_leaves_the_original_as_it_was():
    world = World()
    body = world.add((0, 0, 1, 1), "a", owner="me")
    twin = copy.copy(world)
    twin[0].x = 5
    assert (body.x, body.owner, twin[0].owner) == (0, "me", "me")


def test_the_contacts_of_a_bullet_that_has_passed_read_the_same_after_a_restore():
    world = World(dt=1)
    world.rules.detect("bullet", "target")
    bullet = world.add((0, 0, 1, 1), "bullet", velocity=(100, 0))
    world.add(Circle(20, 4, 5), "target")
    world.step()
    before = repr(bullet.contacts)
    world.restore(world.snapshot())
    assert repr(bullet.contacts) == before


def test_a_world_with_other_listeners_hears_all_that_was_left_to_deliver():
    source, world, heard = World(), World(), []
    source.on_end("a", "a")(lambda contact: 1 / 0)
    world.on_begin("a", "a")(heard.append)
    source.bulk.add([(0, 0, 1, 1), (0, 0, 1, 1), (9, 9, 1, 1)], "a")
    source.step()
    source[0].center = (9, 9)
    with pytest.raises(ZeroDivisionError):
        source.step()
    world.restore(source.snapshot())
    world.step()
    assert [contact.other.id for contact in heard] == [2]


def test_the_garbage_collector_may_run_at_any_moment_of_a_restore():
    thresholds = gc.get_threshold()
    try:
        for allocations in range(1, 150):
            gc.collect(0)
            gc.set_threshold(0)
            world = World()
            saved = world.snapshot()
            Sprite(world, (0, 0, 1, 1), "a").body.remove()
            world.step()
            world.step()
            gc.set_threshold(gc.get_count()[0] + allocations)
            world.restore(saved)
    finally:
        gc.set_threshold(*thresholds)


def test_a_body_never_stands_for_one_from_a_branch_left_long_ago():
    world = World()
    fork = world.snapshot()
    world.add((0, 0, 1, 1), "old branch")
    old = world.snapshot()
    world.restore(fork)
    hero = world.add((0, 0, 1, 1), "hero", velocity=(1, 0))
    for _ in range(1100):
        world.step()
        world.snapshot()
    world.restore(old)
    assert (hero.alive, hero.group) == (False, "hero")


def test_a_body_that_once_had_a_child_has_the_digest_of_any_other():
    world = World(dt=1)
    world.rules.block("ball", by="wall")
    world.add((10, 0, 1, 50), "wall")
    balls = [world.add((0, y, 2, 2), "ball", velocity=(20, 0)) for y in (0, 20)]
    world.add((0, 0, 1, 1), "halo", parent=balls[1]).remove()
    twin = World()
    twin.restore(world.snapshot())
    world.step()
    twin.step()
    assert world.digest() == twin.digest()


@pytest.mark.parametrize("edits", [1, 40, 1100])
@pytest.mark.parametrize("y_up", [False, True])
def test_edits_of_tiles_are_taken_back_however_many(edits, y_up):
    rng = random.Random(edits)
    world = World(y_up=y_up)
    tiles = Tiles(["  #/", " #  ", "## -"], 8)
    world.add(tiles, "ground")
    probes = [(2 * x + 0.5, 2 * y + 0.5) for x in range(16) for y in range(12)]

    def look():
        cells = [tiles[column, row] for column in range(4) for row in range(3)]
        return cells, [bool(world.query_point(*point)) for point in probes], world.snapshot()

    def edit():
        for _ in range(edits):
            tiles[rng.randrange(4), rng.randrange(3)] = rng.choice(" #/\\")
        tiles.fill((0, 0, 20, 4), rng.choice(" #"))
        world.step()

    past = []
    for _ in range(8):
        past.append(look())
        edit()
        wanted = rng.choice([past[-1], past[-1], past[0]])
        world.restore(wanted[2])
        assert look() == wanted
        edit()


@pytest.mark.parametrize("edited", [False, True])
def test_damage_to_the_cells_in_a_copy_of_the_last_snapshot_is_noticed(edited):
    world = World()
    tiles = world.add(Tiles(["# " * 50] * 100, 8), "ground").shape
    saved = world.snapshot()
    if edited:
        tiles[0, 0] = " "
    with pytest.raises(SnapshotError, match="damaged"):
        world.restore(saved[:-1] + bytes([saved[-1] ^ 1]))
    world.restore(saved)
    assert tiles[0, 0] == "#"
