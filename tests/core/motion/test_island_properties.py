"""What holds for any bodies that block, push or collide with each other, in any terrain."""

import math
from itertools import combinations

from hypothesis import example
from support import geometry
from support.stage import PLAIN, VIEWS
from support.terrain import Dice, actor_outline, for_seeds, outline

from abut import World

RULES = ["block", "push", "collide", "bounce"]


def crowd(seed, *, moving=False, rules=RULES, view=None, falls=None):
    dice = Dice(seed)
    scene = dice.scene(moving=moving, actors=dice.choice([2, 3, 5, 9]))
    scene.view = view or scene.view
    rule = dice.choice(rules)
    falls = dice.chance(0.5) if falls is None else falls
    for _, settings in scene.actors:
        settings["mass"] = dice.choice([1, 1, 1, 0.25, 10])
        if not falls:
            settings.pop("gravity", None)
    stage, solids, actors = scene.build()
    if rule == "push":
        stage.rules.push("actor", "actor")
    elif rule != "block":
        stage.rules.collide("actor", "actor", 0.8 * (rule == "bounce"))
    return dice, scene, stage, solids, actors


def steer(dice, actors):
    for actor in actors:
        if dice.chance(0.3):
            actor.vx = dice.speed()
        if dice.chance(0.15):
            actor.vy = dice.speed()


def assert_apart(actors, solids):
    outlines = [actor_outline(actor) for actor in actors]
    for a, b in combinations(outlines, 2):
        assert not geometry.overlaps(a, b, 1e-5)
    for actor, shape in zip(actors, outlines, strict=True):
        assert actor.crushed or not geometry.overlaps(shape, solids, 2e-4)


@for_seeds
@example(3516473532)  # a fast box wedges a ball past a corner
@example(2137903342)  # a pusher on a slope tries to step up what it pushes
@example(1301099847)  # a box is put exactly against its pusher, just as it reaches a ball
def test_in_still_terrain_none_overlaps_and_none_is_crushed(seed):
    dice, scene, stage, _, actors = crowd(seed)
    solids = [outline(shape) for shape, settings in scene.solids if "one_way" not in settings]
    for _ in range(12):
        steer(dice, actors)
        assert not stage.step().crushed
        assert_apart(actors, solids)


@for_seeds
@example(1370603881)  # a ball keeps to a corner, and then goes along the face
@example(1093970420)  # a ball comes down to the corner of one box, beside another
@example(4213973952)  # a ball comes down on one that has been pushed out of its AABB
def test_moving_solids_never_put_one_inside_another(seed):
    dice, _, stage, _, actors = crowd(seed, moving=True)
    for _ in range(12):
        steer(dice, actors)
        if stage.step().crushed:
            return
        assert_apart(actors, [])


@for_seeds
@example(3078924988)  # keeping to a curve would take a pusher ahead of itself
@example(2625692198)  # and so would several shifts, of which each is small enough
def test_none_moves_farther_than_all_that_acts_on_it(seed):
    """By its own motion alone, or with all the energy of those that may push it."""
    dice, _, stage, _, actors = crowd(seed, rules=["block", "push"], falls=False)
    pushes = "push" in repr(stage.rules)
    for _ in range(12):
        steer(dice, actors)
        before = [(actor.center, math.hypot(*actor.velocity)) for actor in actors]
        stage.step()
        energy = sum(
            actor.mass * speed**2 for actor, (_, speed) in zip(actors, before, strict=True)
        )
        for actor, (place, speed) in zip(actors, before, strict=True):
            most = math.sqrt(energy / actor.mass) if pushes else speed
            assert math.dist(place, actor.center) <= most + 1e-4


@for_seeds
@example(493694921)  # a ball slips off a balance, at first by less than the tolerance
@example(2029264285)  # one wedge behind another magnifies rounding a million times
def test_held_input_comes_to_rest_with_the_same_bits(seed):
    dice, _, stage, _, actors = crowd(seed, rules=["block", "push"], falls=False)
    held = dice.choice([-7, 3, 8]), dice.choice([-5, 4, 8])
    places = None
    for _ in range(30_000):  # a face may be all but square to the input
        for actor in actors:
            actor.velocity = held
        stage.step()
        places, before = [actor.body.rect for actor in actors], places
        if places == before:
            return
    raise AssertionError("they never came to rest")


@for_seeds
@example(3086492334)  # a walk ends just as its floor does
@example(3922405098)  # a box that rests in a valley is struck up one side
@example(2640217686)  # an impact leaves a ball a speed that is only rounding
@example(2470747193)  # a ball is pushed straight up off its floor
@example(3911786596)  # a normal is upright but for rounding
@example(2886062498)  # likewise, under a ball that slides
@example(228734631)  # a push that is only rounding asks for a precision that no solve reaches
@example(1591833144)  # hundreds of solves use up the budget of a step
@example(3667279720)  # a level normal is rounded upward
@example(3592214207)  # an urge is only rounding
@example(1119993444)  # a solve comes to motions that are allowed, but not yet the nearest
@example(1400019977)  # a round ends with two boxes corner to corner
@example(3708338704)  # a ball on the very corner of a box is pressed to a ceiling
@example(1630400539)  # a ball leaves a corner by exactly the gap that is still followed
@example(3595373783)  # two that press on each other round a curve are held by one constraint
@example(2754810347)  # likewise, in a crowd
@example(3589771280)  # after an impact with no bounce, two balls approach by only rounding
@example(677203119)  # a ball sets off from the very seam between two floors
@example(1775223852)  # two strike one at the same moment, but for rounding
@example(2421418340)  # a box that rests in a valley is pushed up one side
@example(450640400)  # one that is held in a valley has only rounding to choose its floor by
@example(1257958064)  # the centre of a ball lies on a one-way line
@example(211906984)  # a box stands equally on two pieces of one layer
@example(1236627540)  # an impact is exactly as hard as two steps of gravity
@example(3747177677)  # rounding puts a knot in a straight path that goes by a bystander
@example(2272116537)  # a ball that stands on the very seam between two floors is pushed
@example(3828094061)  # after an impact, one pushes the other by only rounding
def test_mirrored_scene_gives_the_mirrored_result(seed):
    runs = []
    for view in PLAIN, VIEWS[1]:
        dice, _, stage, _, actors = crowd(seed, view=view)
        for _ in range(4):
            steer(dice, actors)
            stage.step()
        runs.append([actor.center for actor in actors])
    assert max(map(math.dist, *runs), default=0) < 1e-3


@for_seeds
@example(4142127973)  # one strays toward another that has flown already
@example(4141322808)  # a ball that stands on another is wedged under a box
def test_restored_world_runs_alike_with_no_fast_paths(seed):
    dice, _, stage, _, actors = crowd(seed, moving=True)
    twin = World()
    twin._disable_fast_paths()
    for _ in range(8):
        steer(dice, actors)
        twin.restore(stage.world.snapshot())
        stage.step()
        twin.step()
        assert twin.digest() == stage.world.digest()
