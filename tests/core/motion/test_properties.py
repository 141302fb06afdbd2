"""What holds in any scene. A failure names its seed; `Dice(seed)` draws that scene again."""

import math
from dataclasses import replace
from itertools import combinations, pairwise

import pytest
from hypothesis import assume, example
from support import geometry
from support.stage import PLAIN, TURNED, VIEWS, Grid
from support.terrain import Dice, Scene, actor_outline, for_seeds, outline

from abut import Capsule, Circle, Polygon

RULES = [{}, {}, {}, {"bounce": 0.5}, {"bounce": 1}, {"slide": False}]
SLACK = 1e-4  # the tolerance of 1e-6, as it reads in the view with the smallest scale


def play(scene, steps=16):
    """Yields the stage and the actors after each step, and now and then steers an actor anew."""
    stage, _, actors = scene.build()
    for number in range(steps):
        for actor, (_, settings) in zip(actors, scene.actors, strict=True):
            vx, vy = settings["velocity"]
            if number % 8 < 6:
                actor.vx = vx if number < 8 else -vx
            if number == 10:
                actor.vy = vy
        stage.step()
        yield stage, actors


def walls_after(scene, steps):
    """The convex pieces of all that is solid from every side."""
    return [
        piece.moved(*(steps * part for part in settings.get("velocity", (0, 0))))
        for shape, settings in scene.solids
        if not settings.get("one_way")
        for piece in outline(shape)
    ]


def bounds(piece):
    xs, ys = zip(*piece.points, strict=True)
    return (
        min(xs) - piece.radius,
        min(ys) - piece.radius,
        max(xs) + piece.radius,
        max(ys) + piece.radius,
    )


def is_inside(piece, walls):
    a = bounds(piece)
    near = (
        wall
        for wall in walls
        if (b := bounds(wall))[0] < a[2] and a[0] < b[2] and b[1] < a[3] and a[1] < b[3]
    )
    return any(geometry.overlaps(piece, wall, SLACK) for wall in near)


def check_never_inside(scene):
    for number, (_, actors) in enumerate(play(scene), 1):
        walls = walls_after(scene, number)
        for actor in actors:
            assert actor.crushed or not is_inside(actor_outline(actor), walls), f"step {number}"


@for_seeds
@example(100555)  # a belt drives a ball up a step thousands of times in one move
def test_body_is_never_inside_a_solid_unless_crushed(seed):
    dice = Dice(seed)
    check_never_inside(dice.scene(moving=True, rule=dice.choice(RULES)))


def check_never_crushed(scene):
    walls = walls_after(scene, 0)
    for number, (_, actors) in enumerate(play(scene), 1):
        for actor in actors:
            assert not actor.crushed, f"crushed in step {number}"
            assert not is_inside(actor_outline(actor), walls), f"inside in step {number}"


@for_seeds
@example(190165)  # a rider is wedged by the peer under it
def test_still_terrain_never_crushes(seed):
    dice = Dice(seed)
    check_never_crushed(dice.scene(rule=dice.choice(RULES), actors=dice.choice([1, 1, 4])))


def check_never_through(scene):
    """A zone in the middle of each solid would hear of any body whose path led through it."""
    stage, solids, actors = scene.build()
    for solid, (shape, settings) in zip(solids, scene.solids, strict=True):
        for piece in [] if settings.get("one_way") else outline(shape):
            if len(piece.points) != 2:
                stage.zone(core_of(piece), parent=solid)
    for number in range(1, 13):
        for actor, (_, settings) in zip(actors, scene.actors, strict=True):
            actor.vx = settings["velocity"][0] * (1 if number < 7 else -1)
        events = stage.step()
        if any(actor.crushed for actor in actors):
            return
        for contact in events.begin:
            assert "zone" not in (contact.body.group, contact.other.group), f"step {number}"


def core_of(piece):
    """Nearly all of a convex piece."""
    if piece.radius:
        return Circle(*piece.points[0], 0.98 * piece.radius)
    cx, cy = (sum(part) / len(part) for part in zip(*piece.points, strict=True))
    return Polygon([(cx + 0.98 * (x - cx), cy + 0.98 * (y - cy)) for x, y in piece.points])


@for_seeds
def test_no_path_leads_through_a_solid(seed):
    dice = Dice(seed)
    check_never_through(dice.scene(moving=dice.chance(0.5), rule=dice.choice(RULES)))


def check_stays_in_the_room(scene):
    for number, (_, actors) in enumerate(play(scene), 1):
        for actor in actors:
            assert all(-16 < part < 112 for part in actor.center), f"step {number}"


@for_seeds
def test_nothing_leaves_a_room_with_walls_of_no_thickness(seed):
    dice = Dice(seed)
    scene = dice.scene(rule=dice.choice(RULES), actors=dice.choice([1, 3]))
    corners = [(-16, -16), (112, -16), (112, 112), (-16, 112), (-16, -16)]
    scene.solids[:4] = [(Polygon(side), {}) for side in pairwise(corners)]
    for _, settings in scene.actors:
        settings["velocity"] = tuple(part * dice.choice([1, 1e3]) for part in settings["velocity"])
    check_stays_in_the_room(scene)


def check_comes_to_rest(scene):
    stage, _, actors = scene.build()
    for actor in actors:
        actor.gravity = 2
    for number in range(100):
        for actor in actors:
            actor.vx = 0 if actor.on_floor or number == 0 else actor.vx
        stage.step()
    rests = [actor.rect for actor in actors]
    for _ in range(3):
        assert {*stage.phases()} <= {"stay"}, "a contact flickers"
        assert [actor.rect for actor in actors] == rests, "it moves"
        assert all(actor.velocity == (0, 0) for actor in actors), "it has speed"


@for_seeds
def test_dropped_bodies_come_to_rest_and_keep_their_bits(seed):
    dice = Dice(seed)
    check_comes_to_rest(dice.scene(actors=dice.choice([1, 1, 3])))


def check_walker_stays_grounded(scene, paces, drift):
    stage, solids, (walker,) = scene.build()
    walker.move(0, 1000)
    stage.step()
    for solid in solids:
        solid.velocity = drift
    for number, pace in enumerate(paces, 1):
        start = walker.x - solids[0].x
        walker.vx = pace = max(4 - start, min(pace, 180 - start))
        events = stage.step()
        assert (walker.on_floor, walker.on_wall, walker.vy) == (True, 0, 0), f"step {number}"
        assert walker.x - solids[0].x == pytest.approx(start + pace, abs=SLACK), f"step {number}"
        assert len(solids) > 1 or not (events.begin or events.end), f"flicker in step {number}"


def walk_scene(dice):
    one_way = dice.chance(0.3)
    w, x = dice.number(8, 16), dice.number(8, 160)
    shape = Circle(x + w / 2, -400, w / 2) if dice.chance(0.5) else (x, -400, w, 16)
    solids = [(hill, {"one_way": one_way}) for hill in dice.hills()]
    return Scene(solids, [(shape, {"gravity": 1})], dice.choice(VIEWS))


@for_seeds
def test_walker_on_connected_floor_stays_grounded(seed):
    dice = Dice(seed)
    scene = walk_scene(dice)
    drift = (dice.speed(), dice.speed()) if dice.chance(0.3) else (0, 0)
    check_walker_stays_grounded(scene, [dice.speed() for _ in range(20)], drift)


def check_never_overlap(scene):
    for number, (_, actors) in enumerate(play(scene), 1):
        if any(actor.crushed for actor in actors):
            return
        for a, b in combinations(map(actor_outline, actors), 2):
            assert not is_inside(a, [b]), f"step {number}"


@for_seeds
def test_bodies_that_block_each_other_never_overlap(seed):
    dice = Dice(seed)
    check_never_overlap(dice.scene(moving=dice.chance(0.6), actors=5))


def check_order_does_not_matter(scene):
    turned = replace(scene, view=replace(scene.view, reordered=not scene.view.reordered))
    for number, ((_, these), (_, those)) in enumerate(zip(play(scene), play(turned), strict=True)):
        for this, that in zip(these, those, strict=True):
            assert this.place == pytest.approx(that.place, abs=SLACK), f"step {number + 1}"
            assert (this.on_floor, this.crushed) == (that.on_floor, that.crushed), "flags"


@for_seeds
def test_order_of_creation_does_not_matter(seed):
    dice = Dice(seed)
    check_order_does_not_matter(dice.scene(moving=dice.chance(0.5), rule=dice.choice(RULES)))


def check_y_up_is_a_mirror(scene):
    down, up = replace(scene, view=PLAIN), replace(scene, view=replace(PLAIN, y_up=True))
    for number, ((_, these), (_, those)) in enumerate(zip(play(down, 6), play(up, 6), strict=True)):
        for this, that in zip(these, those, strict=True):
            assert this.place == pytest.approx(that.place, abs=SLACK), f"step {number + 1}"


@for_seeds
def test_y_up_changes_nothing_but_the_sign(seed):
    dice = Dice(seed)
    check_y_up_is_a_mirror(dice.scene(moving=dice.chance(0.5)))


def check_gains_no_speed(scene):
    """Among still solids, only gravity can make a body go farther than its own speed."""
    stage, _, actors = scene.build()
    for number in range(1, 13):
        before = [(actor.center, math.hypot(*actor.velocity)) for actor in actors]
        stage.step()
        for actor, (center, speed) in zip(actors, before, strict=True):
            limit = speed + actor.gravity / scene.view.scale + SLACK
            assert math.hypot(*actor.velocity) <= limit, f"faster in step {number}"
            assert abs(actor.center[0] - center[0]) <= limit, f"too far in step {number}"


@for_seeds
def test_still_terrain_adds_no_speed(seed):
    dice = Dice(seed)
    check_gains_no_speed(dice.scene(rule=dice.choice(RULES)))


def check_one_way_floors_hold(scene):
    """Every solid is one-way here, and the lowest is a floor under the whole room."""
    for number, (_, actors) in enumerate(play(scene), 1):
        for actor in actors:
            assert not (actor.crushed or actor.on_wall or actor.on_ceiling), (
                f"flag in step {number}"
            )
            assert actor.bottom <= 160, f"through in step {number}"
            assert actor.gravity == 0 or all(hit.normal[1] < 0 for hit in actor.hits), "side"


@for_seeds
def test_one_way_surfaces_are_only_ever_floors(seed):
    dice = Dice(seed)
    scene = dice.scene(moving=True)
    scene.solids[:4] = [((-1e5, 160, 2e5, 0), {})]
    scene.solids = [(shape, settings | {"one_way": True}) for shape, settings in scene.solids]
    check_one_way_floors_hold(scene)


def check_flags_match_contacts(scene):
    for number, (_, actors) in enumerate(play(scene), 1):
        for actor in (actor for actor in actors if not actor.crushed):
            touched = [contact.other for contact in actor.contacts]
            assert actor.on_floor == (actor.floor is not None), f"floor in step {number}"
            assert not actor.on_floor or actor.floor.body in touched, f"apart in step {number}"
            assert touched or not (actor.on_wall or actor.on_ceiling), f"wall in step {number}"


@for_seeds
def test_floors_walls_and_ceilings_are_contacts(seed):
    dice = Dice(seed)
    moving = dice.chance(0.5)
    check_flags_match_contacts(dice.scene(moving=moving, rule=dice.choice(RULES)))


def check_moves_between_steps(scene):
    stage, solids, actors = scene.build()
    plans = [*scene.solids, *scene.actors]
    shifts = [settings.get("velocity", (0, 0)) for _, settings in plans]
    for thing in solids + actors:
        thing.velocity = (0, 0)
    for number in range(1, 7):
        for thing, shift in zip(solids + actors, shifts, strict=True):
            thing.move(*shift)
            if any(actor.crushed for actor in actors):
                return
        pieces = [actor_outline(actor) for actor in actors]
        for index, piece in enumerate(pieces):
            assert not is_inside(piece, walls_after(scene, number)), f"inside in round {number}"
            assert not is_inside(piece, pieces[:index]), f"overlap in round {number}"
        stage.step()
        if any(actor.crushed for actor in actors):
            return


@for_seeds
def test_moves_between_steps_leave_nothing_inside_a_solid(seed):
    dice = Dice(seed)
    check_moves_between_steps(dice.scene(moving=True, actors=dice.choice([1, 4])))


def check_leaves_overlap(scene):
    stage, _, (actor,) = scene.build()
    start, (w, h) = actor.place, (actor.right - actor.left, actor.bottom - actor.top)
    stage.step()
    inside = is_inside(actor_outline(actor), walls_after(scene, 0))
    assert inside == actor.crushed
    reach = (0, 0) if inside else (w, h)
    assert all(abs(a - b) <= r + SLACK for a, b, r in zip(actor.place, start, reach, strict=True))


@for_seeds
def test_body_placed_anywhere_gets_out_nearby_or_is_crushed(seed):
    dice = Dice(seed)
    check_leaves_overlap(replace(dice.scene(), actors=[(dice.actor()[0], {})]))


@for_seeds
@example(290)  # a ball wedges the ball that rides it
def test_conveyors_never_crush(seed):
    dice = Dice(seed)
    scene = dice.scene(actors=dice.choice([1, 5]))
    for _, settings in scene.solids:
        settings["surface_speed"] = dice.speed()
    check_never_crushed(scene)


def check_one_pusher_never_crushes(scene):
    for number, (_, actors) in enumerate(play(scene), 1):
        assert not any(actor.crushed for actor in actors), f"step {number}"


@for_seeds
@example(212002)  # each shove of a ball, by a box that a slope lifts, falls a third short
@example(212380)  # likewise, one ball shoving another
@example(217752)  # what is left of a push is only rounding
def test_lone_convex_solid_never_crushes(seed):
    dice = Dice(seed)
    scene = dice.scene(actors=dice.choice([1, 1, 5]))
    convex = [shape for shape, _ in scene.solids[4:] if len(outline(shape, True)) == 1]
    scene.solids = [(shape, {"velocity": (dice.speed(), dice.speed())}) for shape in convex[:1]]
    check_one_pusher_never_crushes(scene)


def check_never_hangs(scene):
    """A body with falling speed falls, and one that does not fall has none."""
    stage, _, (actor,) = scene.build()
    for number in range(1, 40):
        actor.vx = scene.actors[0][1]["velocity"][0]
        y = actor.y
        stage.step()
        assert actor.y != y or actor.vy <= 2 * actor.gravity / scene.view.scale, f"step {number}"


@for_seeds
def test_body_that_is_held_up_has_no_falling_speed(seed):
    dice = Dice(seed)
    scene = dice.scene()
    assume(scene.actors)
    scene.actors[0][1]["gravity"] = 1
    check_never_hangs(scene)


@for_seeds
def test_points_and_lines_stay_out_of_solids(seed):
    dice = Dice(seed)
    scene = dice.scene(rule=dice.choice(RULES))
    assume(scene.actors)
    shape, settings = scene.actors[0]
    x, y = (shape.cx, shape.cy) if isinstance(shape, Circle) else (shape[0] + 4, shape[1] + 4)
    scene.actors = [((x, y, *dice.choice([(0, 0), (0, 4), (4, 0)])), settings)]
    check_never_crushed(scene)


def check_hopper_stays_above(scene, hops, drift):
    stage, solids, (hopper,) = scene.build()
    hopper.move(0, 1000)
    for solid in solids:
        solid.velocity = drift
    floor = [piece for shape, _ in scene.solids for piece in outline(shape)]
    for number, (vx, vy) in enumerate(hops, 1):
        start = hopper.x - drift[0] * (number - 1)
        hopper.vx = max(30 - start, min(vx, 160 - start))
        if vy is not None:
            hopper.vy = vy
        stage.step()
        piece = actor_outline(hopper).moved(-drift[0] * number, -drift[1] * number)
        assert not is_inside(piece, floor), f"sunk in step {number}"
        assert geometry.first_touch(piece, floor, 0, 1e4) is not None, f"through in step {number}"


@for_seeds
def test_hopping_body_never_sinks_through_connected_floor(seed):
    dice = Dice(seed)
    scene = walk_scene(dice)
    drift = (dice.number(-4, 4) / 8, dice.speed()) if dice.chance(0.3) else (0, 0)
    hops = [(dice.speed(), dice.speed() if dice.chance(0.3) else None) for _ in range(16)]
    check_hopper_stays_above(scene, hops, drift)


def check_ride_is_rigid(scene, velocity):
    """All of the terrain moves as one, under bodies that have come to rest on it."""
    stage, solids, actors = scene.build()
    for actor in actors:
        actor.gravity = 2
    for _ in range(60):
        for actor in actors:
            actor.vx = 0
        stage.step()
    if all(actor.on_floor for actor in actors):
        places = [actor.place for actor in actors]
        for solid in solids:
            solid.velocity = velocity
        for number in stage.steps(6):
            for actor, (x, y) in zip(actors, places, strict=True):
                expected = (x + number * velocity[0], y + number * velocity[1])
                assert not actor.crushed, f"crushed in step {number}"
                assert actor.place == pytest.approx(expected, abs=SLACK), f"slips in step {number}"


@for_seeds
def test_passengers_keep_their_places_on_a_ship(seed):
    dice = Dice(seed)
    scene = dice.scene(actors=dice.choice([1, 4]))
    check_ride_is_rigid(scene, (dice.speed(), dice.speed()))


def test_a_box_and_a_ball_stacked_on_a_ball_ride_a_fast_ship():
    dice = Dice(101066)
    check_ride_is_rigid(dice.scene(actors=dice.choice([1, 4])), (1.0, -240))


def check_solidity_changes_nothing(scene):
    """Boxes that are solid to nothing take a shortcut through the step."""

    def history(solid_to_something):
        stage, _, actors = scene.build()
        if solid_to_something:
            stage.rules.block("nobody", by="actor")
        for number in range(24):
            for actor, (_, settings) in zip(actors, scene.actors, strict=True):
                if number % 6 == 0:
                    actor.vx = settings["velocity"][0] * (-1) ** (number // 6)
            events = stage.step()
            yield [repr(list(phase)) for phase in (events.end, events.begin, events.stay)]
            for body in (actor.body for actor in actors):
                yield body.rect, body.right, body.bottom, body.velocity, repr(body.hits)
                yield body.on_floor, body.on_wall, body.on_ceiling, body.crushed, repr(body.floor)

    assert list(history(False)) == list(history(True)), "differs"


@for_seeds
def test_body_moves_alike_whether_or_not_it_is_solid_to_others(seed):
    dice = Dice(seed)
    scene = dice.scene(moving=dice.chance(0.3), actors=3, rule=dice.choice(RULES))
    check_solidity_changes_nothing(replace(scene, mutual=False))


def with_capsules(scene):
    """Each actor becomes one that fits inside it."""
    for i, (shape, settings) in enumerate(scene.actors):
        if isinstance(shape, Circle):
            x, y, r = shape.cx, shape.cy, shape.radius / 2
            scene.actors[i] = (
                Capsule((x - 0.6 * r, y - 0.8 * r), (x + 0.6 * r, y + 0.8 * r), r),
                settings,
            )
        else:
            x, y, w, h = shape
            r = min(w, h) / 4
            scene.actors[i] = Capsule((x + w / 2, y + r), (x + w / 2, y + h - r), r), settings
    return scene


@pytest.mark.parametrize(
    ("check", "moving", "actors"),
    [
        (check_never_inside, True, 1),
        (check_never_through, True, 1),
        (check_never_crushed, False, 4),
        (check_never_overlap, True, 5),
        (check_comes_to_rest, False, 1),
        (check_gains_no_speed, False, 1),
    ],
)
@for_seeds
def test_capsules_keep_the_same_promises(check, moving, actors, seed):
    check(with_capsules(Dice(seed).scene(moving=moving, actors=actors)))


@for_seeds
def test_capsule_on_connected_floor_stays_grounded(seed):
    dice = Dice(seed)
    scene = with_capsules(walk_scene(dice))
    check_walker_stays_grounded(scene, [dice.speed() for _ in range(20)], (0, 0))


@for_seeds
def test_the_direction_of_gravity_changes_nothing_but_the_axes(seed):
    dice = Dice(seed)
    scene = dice.scene(moving=dice.chance(0.5), rule=dice.choice(RULES))
    for shape, settings in scene.solids:
        if isinstance(shape, Grid):  # one-way tiles always face up
            shape.rows = [row.replace("-", "#") for row in shape.rows]
            settings.pop("one_way", None)
    plain = replace(scene, view=PLAIN)
    turned = replace(scene, view=replace(PLAIN, gravity=dice.choice(TURNED).gravity))
    for (_, these), (_, those) in zip(play(plain, 6), play(turned, 6), strict=True):
        for this, that in zip(these, those, strict=True):
            assert this.place == pytest.approx(that.place, abs=SLACK)
            assert (this.on_floor, this.on_wall) == (that.on_floor, that.on_wall)
