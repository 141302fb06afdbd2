"""Faults that game makers report against collision libraries, each with its known answer."""

import pytest
from support.stage import TURNED, VIEWS, Grid, Stage

import abut
from abut import Polygon


@pytest.fixture(params=VIEWS + TURNED, ids=lambda view: view.name)
def stage(request):
    return Stage(request.param)


def test_hero_falls_through_a_coin_and_lands_exactly():
    world = abut.World()
    world.rules.block("player", by="ground")
    world.add(abut.Box(0, 440, 640, 40), "ground")
    coin = world.add(abut.Box(102, 300, 8, 8), "coin")
    hero = world.add(abut.Box(100, 0, 12, 24), "player", gravity=900)

    @world.on_begin("player", "coin")
    def collect(contact):
        contact.other.remove()

    for _ in range(100):
        if not hero.on_floor:
            world.step()
    assert hero.bottom == 440
    assert not coin.alive


# Falling


def floor_with_two_blocks(stage):
    return [stage.solid(box) for box in [(0, 440, 640, 40), (100, 410, 50, 30), (300, 410, 40, 30)]]


def test_fall_speeds_up_then_lands_for_good(stage):
    floor, _, _ = floor_with_two_blocks(stage)
    actor = stage.actor((200, 0, 20, 20), gravity=3)
    for n in stage.steps(16):
        assert actor.y == 3 * n * (n + 1) / 2
    assert actor.y == 408
    for _ in stage.steps(20):
        assert actor.rests_on(floor)
        assert actor.place == (200, 420)


@pytest.mark.parametrize(("x", "bottom"), [(110, 410), (145, 410), (150, 440)])
def test_block_holds_by_more_than_an_edge(stage, x, bottom):
    floor_with_two_blocks(stage)
    actor = stage.actor((x, 0, 20, 20), gravity=3)
    stage.step(20)
    assert (actor.x, actor.bottom) == (x, bottom)


def test_nearest_floor_wins(stage):
    stage.solid((0, 120, 64, 8))
    nearest = stage.solid((0, 100, 64, 8))
    actor = stage.actor((0, 0, 8, 8), velocity=(0, 500))
    stage.step()
    assert actor.rests_on(nearest)


def test_rest_is_exact_at_numbers_that_floats_cannot_hold(stage):
    floor = stage.solid((0, 100.3, 64, 8))
    actor = stage.actor((0, 0, 8, 10.1), gravity=0.3)
    stage.step(30)
    assert actor.rests_on(floor)
    stage.step(1000)
    assert actor.rests_on(floor)
    assert actor.bottom == 100.3


# Events


def test_crossing_a_zone_begins_stays_and_ends(stage):
    stage.zone((25, 0, 20, 8))
    stage.actor((0, 0, 8, 8), velocity=(10, 0))
    assert [stage.phases() for _ in range(6)] == [[], ["begin"], ["stay"], ["stay"], ["end"], []]


PARTINGS = {
    "remove": lambda stage, thing: thing.remove(),
    "disable": lambda stage, thing: setattr(thing, "enabled", False),
    "regroup": lambda stage, thing: setattr(thing, "group", "ghost"),
    "ignore": lambda stage, thing: stage.rules.ignore("actor", "zone"),
}


@pytest.mark.parametrize("who", ["zone", "actor"])
@pytest.mark.parametrize("parting", PARTINGS)
def test_parting_without_moving_gives_one_end(stage, parting, who):
    things = {
        "zone": stage.zone((0, 0, 32, 32), owner="pond"),
        "actor": stage.actor((8, 8, 8, 8), owner="frog"),
    }
    assert stage.phases() == ["begin"]
    PARTINGS[parting](stage, things[who])
    events = stage.step()
    (end,) = events.end
    assert not events.begin and not events.stay
    assert {end.body.owner, end.other.owner} == {"pond", "frog"}
    assert {end.body.group, end.other.group} == {thing.group for thing in things.values()}
    assert end.removed == (parting == "remove")
    assert stage.phases() == []


def test_growing_zone_only_stays(stage):
    zone = stage.zone((0, 0, 32, 32))
    stage.actor((8, 8, 8, 8))
    stage.step()
    zone.size = (40, 40)
    assert stage.phases() == ["stay"]


def test_listeners_remove_one_body_after_another(stage):
    a = stage.actor((0, 0, 16, 16))
    zones = [stage.zone((8, 0, 16, 16)), stage.zone((-8, 0, 16, 16))]
    b, c = sorted(zones, key=lambda zone: zone.id)
    heard = []

    @stage.world.on_begin("actor", "zone")
    def begin(contact):
        heard.append(("begin", contact.body, contact.other))
        contact.body.remove()

    @stage.world.on_end("actor", "zone")
    def end(contact):
        heard.append(("end", contact.body, contact.other))
        contact.other.remove()

    stage.step(4)
    assert heard == [("begin", a.body, b.body), ("end", a.body, b.body)]
    assert c.alive and not b.alive


def bullet_at_a_thin_zone(stage):
    stage.zone((50, 0, 1, 100))
    return stage.actor((0, 10, 2, 2), velocity=(100, 0))


def test_bullet_crosses_a_thin_zone_within_a_step(stage):
    bullet_at_a_thin_zone(stage)
    (begin,) = stage.step().begin
    assert begin.time == pytest.approx(0.48)
    assert stage.phases() == ["end"]


def test_bullet_that_turns_back_ends_then_begins(stage):
    bullet = bullet_at_a_thin_zone(stage)
    stage.step()
    bullet.velocity = (-100, 0)
    events = stage.step()
    assert (len(events.end), len(events.stay)) == (1, 0)
    assert [begin.time for begin in events.begin] == [pytest.approx(0.49)]
    assert stage.phases() == ["end"]


def test_wall_shields_a_zone_from_a_bullet(stage):
    bullet = bullet_at_a_thin_zone(stage)
    wall = stage.solid((30, 0, 2, 100))
    (begin,) = stage.step().begin
    assert {begin.body, begin.other} == {bullet.body, wall.body}
    assert bullet.abuts(wall)


# Seams, corners and gaps


def test_floor_seam_does_not_catch(stage):
    stage.solid((0, 16, 160, 16))
    stage.solid((160, 16, 16, 16))
    actor = stage.actor((144, 0, 16, 16), velocity=(2, 1))
    stage.step()
    assert actor.place == (146, 0)
    assert actor.on_floor and not actor.on_wall


def test_ceiling_seams_do_not_catch(stage):
    for i in range(10):
        stage.solid((16 * i, 0, 16, 16))
    actor = stage.actor((0, 16, 16, 16))
    for _ in range(50):
        actor.velocity = (2, -1)
        stage.step()
    assert actor.place == (100, 16)


def test_touching_corner_does_not_block_a_move_past_it(stage):
    stage.solid((16, 0, 32, 32))
    actor = stage.actor((0, 32, 16, 16), velocity=(-1, -1))
    stage.step()
    assert actor.place == (-1, 31)


def test_hit_near_a_corner_takes_the_face_reached_last(stage):
    stage.solid((10, 10, 16, 16))
    actor = stage.actor((0, 0, 8, 8), velocity=(6, 8))
    stage.step()
    assert actor.place == (2, 8)
    assert actor.on_wall == 1


def test_body_fits_a_gap_of_its_own_size(stage):
    stage.solid((0, 24, 24, 24))
    stage.solid((48, 24, 24, 24))
    actor = stage.actor((24, 0, 24, 24), velocity=(0, 48))
    stage.step()
    assert actor.place == (24, 48)


def test_bounce_uses_the_rest_of_the_step(stage):
    stage.rules.block("actor", by="solid", bounce=1)
    stage.solid((100, -50, 20, 100))
    ball = stage.actor((80, 0, 10, 10), velocity=(50, 0))
    stage.step()
    assert (ball.x, ball.vx) == (50, -50)


def test_sliding_without_gravity_is_on_the_floor(stage):
    stage.solid((0, 100, 200, 16))
    actor = stage.actor((0, 84, 16, 16), velocity=(2, 0))
    assert all(actor.on_floor for _ in stage.steps(20))


# Starting inside a solid


def test_body_sunk_in_a_floor_comes_up(stage):
    floor = stage.solid((0, 100, 200, 16))
    actor = stage.actor((50, 86, 16, 16))
    stage.step()
    assert actor.place == (50, 84)
    assert actor.on_floor and actor.rests_on(floor)


def test_buried_body_stays_and_is_crushed(stage):
    stage.solid((0, 0, 64, 64))
    actor = stage.actor((24, 24, 16, 16), gravity=0.5)
    stage.step(60)
    assert (actor.place, actor.crushed, actor.vy) == ((24, 24), True, 0)


# One-way platforms


@pytest.mark.parametrize(("x", "y"), [(31.75, 84), (32, 100)])
def test_one_way_platform_holds_by_more_than_an_edge(stage, x, y):
    stage.solid((0, 100, 32, 4), one_way=True)
    actor = stage.actor((x, 60, 16, 16), velocity=(0, 40))
    stage.step()
    assert actor.y == y


def test_rising_through_a_one_way_platform_is_smooth(stage):
    stage.solid((0, 100, 64, 4), one_way=True)
    actor = stage.actor((8, 110, 16, 16), velocity=(0, -3))
    for n in stage.steps(12):
        assert actor.y == 110 - 3 * n


def test_one_way_platform_has_no_sides(stage):
    stage.solid((32, 100, 32, 8), one_way=True)
    actor = stage.actor((0, 92, 16, 16), velocity=(40, 1))
    stage.step()
    assert actor.place == (40, 93)


def test_rising_one_way_platform_lifts_its_rider(stage):
    stage.solid((0, 100, 64, 4), one_way=True, velocity=(0, -6))
    actor = stage.actor((8, 84, 16, 16), gravity=1)
    assert all(actor.on_floor for _ in stage.steps(10))
    assert actor.y == 24


# Moving solids


def test_rider_on_two_platforms_is_carried_once(stage):
    stage.solid((0, 100, 32, 8), velocity=(2, 0))
    stage.solid((32, 100, 32, 8), velocity=(2, 0))
    actor = stage.actor((24, 84, 16, 16), gravity=1)
    stage.step(10)
    assert actor.x == 44


def test_rider_stays_on_a_lift_that_turns_around(stage):
    lift = stage.solid((0, 100, 64, 8))
    actor = stage.actor((8, 84, 16, 16), gravity=1)
    for vy in (-5, 5):
        lift.vy = vy
        assert all(actor.rests_on(lift) for _ in stage.steps(10))
    assert actor.y == 84


def test_rider_is_not_carried_through_a_wall(stage):
    stage.solid((0, 100, 64, 8), velocity=(4, 0))
    stage.solid((40, 60, 8, 40))
    actor = stage.actor((16, 84, 16, 16), gravity=1)
    stage.step()
    for _ in stage.steps(4):
        assert (actor.x, actor.crushed) == (24, False)


def test_press_touches_then_crushes(stage):
    stage.solid((-50, 100, 200, 16))
    actor = stage.actor((0, 84, 16, 16), gravity=1)
    stage.solid((0, 60, 16, 20), velocity=(0, 4))
    stage.step()
    assert actor.on_floor and actor.on_ceiling and not actor.crushed
    stage.step()
    assert (actor.crushed, actor.y) == (True, 84)


# Slopes


def test_running_downhill_does_not_hop(stage):
    stage.solid(Polygon([(0, 0), (64, 64), (0, 64)]))
    actor = stage.actor((0, -16, 16, 16), gravity=1)
    assert all(actor.on_floor for _ in stage.walk(actor, 6, 8))
    assert actor.place == (48, 32)


def test_ramp_between_two_floors_does_not_catch(stage):
    stage.solid((-64, 32, 64, 16))
    stage.solid(Polygon([(0, 32), (32, 0), (32, 32)]))
    stage.solid((32, 0, 64, 48))
    actor = stage.actor((-16, 16, 16, 16), gravity=1)
    assert all(actor.on_floor for _ in stage.walk(actor, 5, 10))
    assert actor.place == (34, -16)


def test_box_rests_on_the_tip_of_two_ramps(stage):
    stage.solid(Polygon([(0, 16), (16, 0), (16, 16)]))
    stage.solid(Polygon([(16, 0), (32, 16), (16, 16)]))
    actor = stage.actor((12, -20, 8, 8), gravity=1, velocity=(0, 30))
    for _ in stage.steps(5):
        assert (actor.place, actor.on_floor) == ((12, -8), True)


# Tiles and queries


def test_bullet_names_the_brick_that_it_hit(stage):
    stage.solid(Grid(["     ", "     ", "   # "]))
    bullet = stage.actor((0, 36, 2, 2))
    (hit,) = bullet.move(100, 0)
    assert (hit.time, hit.cell, hit.normal) == (0.46, (3, 2), (-1, 0))


def test_query_sees_a_new_or_teleported_body_at_once(stage):
    crate = stage.solid((0, 0, 16, 16))
    assert stage.query((4, 4, 4, 4)) == [crate]
    crate.place = (500, 300)
    assert stage.query((4, 4, 4, 4)) == []
    assert stage.query((504, 304, 4, 4)) == [crate]
    assert stage.query((-1000, -1000, 2000, 2000)) == [crate]


def test_box_on_a_floor_neither_overlaps_it_nor_hits_it_sideways(stage):
    stage.solid((0, 100, 64, 8))
    box = (8, 84, 16, 16)
    assert stage.query(box) == []
    assert stage.cast(box, 20, 0) is None
    hit = stage.cast(box, 0, 5)
    assert (hit.time, hit.normal) == (0, (0, -1))
