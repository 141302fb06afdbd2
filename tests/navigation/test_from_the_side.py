import math
import pickle

import pytest

from abut import COMPILED, Box, Circle, Navigator, Platformer, Tiles, World

pytestmark = pytest.mark.skipif(not COMPILED, reason="each map takes thousands of steps")

COURSES = {
    "steps up": ["        G", "       ##", "", "    ##", "E", "#########"],
    "a pit that takes a run-up": ["E            G", "####       ###"],
    "spikes": ["E  ^^^   ^  G", "#############"],
    "up through one-way floors": [" G", "---", "", "", "---", "", " E", "###"],
    "down through them": ["# E #", "#---#", "#   #", "#---#", "# G #", "#####"],
    "around an overhang": ["  G", "####", "", "  E", "####"],
    "back under a ledge": ["  E", "####", "", "", "  G", "####"],
    "slopes": ["      G", "     /#\\", "E   /###\\", "#########"],
    "up a ladder": ["   G", "H###", "H", "H", "H", "H", "H  E", "####"],
    "down one, past spikes": ["E", "#H#", "#H#", "#H#", " H", " H  G", " H ##", "", "^^^"],
    "across to one": ["       G", "     H##", "     H", "     H", "     H", "E    H", "##"],
    "into a shaft": ["E", "### ###", "### ###", "###  G#", "#######"],
    "out of one": ["G", "### ###", "### ###", "###  E#", "#######"],
}


class Course:
    def __init__(self, rows, *, y_up=False, round=False, **options):
        self.world = world = World(y_up=y_up)
        self.rows, self.y_up = rows, y_up
        world.rules.block("enemy", by="wall")
        world.on_begin("enemy", "spikes")(lambda contact: pytest.fail("it touched the spikes"))
        blank = dict.fromkeys("EGH^#-/\\")
        self.tiles = Tiles(rows, 16, legend=dict.fromkeys("EGH^"))
        world.add(self.tiles, "wall")
        world.add(Tiles(rows, 16, legend=blank | {"H": "#"}), "ladder")
        world.add(Tiles(rows, 16, legend=blank | {"^": Box(0, 0 if y_up else 8, 16, 8)}), "spikes")
        start, self.goal = self.place("E"), self.place("G")
        self.enemy = world.add(
            Circle(*start, 7) if round else Box.centered(*start, 12, 14), "enemy"
        )
        Platformer(self.enemy, 128, 52, ladders="ladder", **options)
        self.nav = Navigator(self.enemy, avoid="spikes")

    def place(self, mark):
        [(x, y)] = [
            (r.index(mark) * 16 + 8, i * 16 + 9) for i, r in enumerate(self.rows) if mark in r
        ]
        return x, 16 * len(self.rows) - y if self.y_up else y

    def run(self, steps, **options):
        for _ in range(steps):
            has_way = self.nav.steer(self.enemy, self.goal, **options)
            self.world.step()
        return has_way

    def arrives(self):
        for _ in range(60):
            self.run(10)
            if math.dist(self.enemy.center, self.goal) < 1e-3:
                return True
        return False


@pytest.mark.parametrize("variant", [{}, {"y_up": True, "round": True}], ids=["box", "circle"])
@pytest.mark.parametrize("name", COURSES)
def test_it_finds_its_way(name, variant):
    course = Course(COURSES[name], **variant)
    path = course.nav.path(course.enemy.center, course.goal)
    assert path[0] == pytest.approx(course.enemy.center) and path[-1] == pytest.approx(course.goal)
    assert course.arrives()


@pytest.mark.parametrize("name", COURSES)
def test_trials_that_share_their_steps_end_as_they_would_alone(name):
    side = Course(COURSES[name], air_jumps=1, wall_jump=True).nav._update()
    pilot, maneuvers = side._pilot, side._maneuvers
    every = [*maneuvers.from_rest, *maneuvers.running[-1], *maneuvers.running[1]]
    starts = [(*track.point(place), track.is_ladder) for track, place in side._takeoffs.all()]
    shared = [pilot.start_at(*start) and pilot.trials(every) for start in starts]
    alone = [pilot.start_at(*start) and [*map(pilot.trial, every)] for start in starts]
    assert shared == alone and any(shared)


@pytest.mark.parametrize(
    ("rows", "options"),
    [
        (["    G", *["   ##"] * 4, "E  ##", "#####"], {"air_jumps": 1}),
        (["E              G", "###          ###"], {"air_jumps": 1}),
        (["G", "######  #", *["     #  #"] * 6, "     #E #", "     ####"], {"wall_jump": True}),
    ],
)
def test_it_goes_by_its_own_options(rows, options):
    course = Course(rows)
    assert course.nav.path(course.enemy.center, course.goal) is None
    assert not course.run(60) and course.enemy.center == course.place("E")
    for name, value in options.items():
        setattr(course.enemy.controller, name, value)
    assert course.arrives()


def test_it_does_not_jump_where_it_would_hit_spikes_overhead():
    course = Course(["^^^^^^^^^^", "", "E        G", "###     ##"])
    assert not course.run(60)


def test_it_follows_edits_and_a_goal_that_moves():
    course = Course(["E              G", "###          ###"])
    course.tiles[7, 1] = "#"
    assert course.arrives()
    course.goal = course.place("E")
    course.run(30)
    course.goal = 120, -20  # in mid-jump, over the new tile
    assert course.run(200) and course.enemy.center == pytest.approx((120, 9))
    course.goal = 24, 24  # in a wall
    assert not course.run(1)


def test_a_lift_counts_only_while_it_stands_still():
    course = Course(["E              G", "###          ###"])
    lift = course.world.add((112, 16, 32, 8), "wall")
    for speed in 0, 1, 0, 1, 0:
        lift.vx = speed
        course.world.step()
        lift.x = 112
        assert (course.nav.path(course.enemy.center, course.goal) is None) == bool(speed)
    assert course.arrives()


@pytest.mark.parametrize("when", range(5, 70, 8))
def test_it_recovers_from_a_knock(when):
    course = Course(["   E            G", "######   ###   ##"])
    course.run(when)
    course.enemy.velocity = -60, -260
    assert course.arrives()


def test_it_walks_no_faster_than_it_is_told_also_on_a_conveyor():
    course = Course(["E        G", "##########"])
    course.world[0].surface_speed = -20
    course.run(30, speed=40)
    x = course.enemy.x
    course.run(60, speed=40)
    assert course.enemy.x - x == pytest.approx(40)


def test_a_rollback_in_mid_jump_needs_only_the_snapshot():
    course = Course(COURSES["around an overhang"])
    while course.enemy.vy >= 0:
        course.run(1)
    saved = course.world.snapshot()
    course.run(50)
    digest = course.world.digest()
    course.world.restore(saved)
    course.nav = Navigator(course.enemy, avoid="spikes")
    course.run(50)
    assert course.world.digest() == digest


def test_one_navigator_steers_many_from_a_listener_and_outlives_its_model():
    course = Course(COURSES["steps up"])
    world, others = course.world, []
    for x in 20, 100:
        others.append(world.add(Box(x, 40, 12, 14), "enemy"))
        Platformer(others[-1], 128, 52, ladders="ladder")
    course.enemy.remove()
    course.tiles[0, 0] = "#"
    world.on_step(lambda dt: [course.nav.steer(other, course.goal) for other in others])
    for _ in range(240):
        world.step()
    assert [other.center for other in others] == [pytest.approx(course.goal)] * 2
    with pytest.raises(ValueError, match="from above"):
        course.nav.directions([(0, 0)], (0, 0))


@pytest.mark.parametrize("name", ["around an overhang", "spikes", "up a ladder"])
@pytest.mark.parametrize(
    ("setting", "value"), [("time_scale", 0.4), ("time_scale", 2), ("drift", (15, 0))]
)
def test_it_allows_for_its_own_time_and_for_wind(name, setting, value):
    course = Course(COURSES[name])
    setattr(course.enemy, setting, value)
    assert course.arrives()


def test_hit_stop_only_delays_it():
    rows = COURSES["a pit that takes a run-up"]
    plain, frozen = Course(rows), Course(rows)
    plain.world.step(), frozen.world.step()
    for _ in range(25):
        plain.run(4)
        frozen.enemy.time_scale = 0
        assert frozen.run(5)
        frozen.enemy.time_scale = 1
        frozen.run(4)
        assert frozen.enemy.center == plain.enemy.center


def test_it_does_not_land_on_the_last_of_the_spikes_and_slide_off():
    course = Course(["E                 G", "#" * 19])
    course.world.add((130, 16, 20, 8), "spikes")  # level with the floor
    for x in range(100, 600):
        course.enemy.center, course.enemy.velocity = (100 + x / 11, -30 + x / 90), (128, 0)
        course.run(25)


def test_it_pickles_after_its_model_is_gone():
    course = Course(COURSES["up a ladder"])
    ends = course.enemy.center, course.goal
    course.enemy.remove()
    course.world.step()
    path = course.nav.path(*ends)
    assert path and pickle.loads(pickle.dumps(course.nav)).path(*ends) == path


@pytest.mark.parametrize("how", ["pushed", "carried", "conveyed", "blown"])
def test_crates_count_only_while_nothing_moves_them(how):
    course = Course(["#" * 20, "#E" + " " * 16 + "G#", "#" * 20])
    world = course.world
    world.rules.block("enemy", by="crate")
    world.rules.block("crate", by="crate")
    world.rules.block("crate", by="belt")
    world.rules.push("hero", "crate")
    belt = world.add((90, 32, 100, 4), "belt")
    hero = world.add((90, 18, 10, 14), "hero")
    crates = [world.add((x, 18, 16, 14), "crate", gravity=900) for x in (100, 116)]
    for speed in 0, 30, 0:
        for _ in range(3):
            hero.vx, belt.vx = speed * (how == "pushed"), speed * (how == "carried")
            belt.surface_speed = speed * (how == "conveyed")
            for crate in crates:
                crate.drift = speed * (how == "blown"), 0
            world.step()
        for _ in range(2):
            assert bool(course.nav.path(course.enemy.center, course.goal)) == bool(speed)
            world.restore(world.snapshot())


def test_a_stunned_model_does_not_stop_the_others():
    course = Course(COURSES["steps up"])
    course.enemy.controller.enabled = False
    course.enemy = course.world.add(course.enemy.shape, "enemy")
    Platformer(course.enemy, 128, 52, ladders="ladder")
    assert course.arrives()


@pytest.mark.parametrize("x", [30, 50, 70])
def test_it_climbs_a_crate_that_it_could_push(x):
    course = Course(["        G", *["      ####"] * 3, "E     ####", "##########"])
    course.world.rules.push("enemy", "crate")
    course.world.rules.block("crate", by="wall")
    course.world.add((x, 64, 16, 16), "crate", gravity=900)
    assert course.arrives()


@pytest.mark.parametrize("height", [16, 30])
@pytest.mark.parametrize("aside", [0, 1.1])
def test_it_climbs_through_a_hole_of_exactly_its_width(height, aside):
    course = Course(["    G", "##H###", "  H", "  H", "     E", "######"])
    course.enemy.size = 16, height
    course.enemy.center = 88 - aside, 80 - height / 2
    course.goal = 72, 16 - height / 2
    assert course.arrives()


@pytest.mark.parametrize("y_up", [False, True])
def test_on_a_wide_lift_it_walks_to_where_it_can_get_off(y_up):
    course = Course(["  E" + " " * 24 + "G", " " * 24 + "####", *[""] * 4], y_up=y_up)
    x, y = course.enemy.center
    lift = course.world.add(Box.centered(x + 140, y + (-11 if y_up else 11), 360, 8), "wall")
    lift.vy = 0.5 if y_up else -0.5
    assert course.arrives()
