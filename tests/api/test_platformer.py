"""The Platformer: running, jumping and every aid, on both sides of its limit."""

import math

import pytest
from support.stage import METRES, PLAIN, TURNED, Grid, Stage
from support.terrain import Dice, for_seeds

from abut import Circle, Platformer, Polygon, Tiles, World

DT = 1 / 60
HEIGHT = 48
SPEED = 120
LENGTHS = {"run_speed", "jump_height", "acceleration", "corner_correction"}


class Player:
    """A 12 by 16 hero with its left foot at (x, 0), and the hands on its buttons."""

    def __init__(self, stage, x=0, bottom=0, shape=None, **options):
        self.stage = stage
        self.body = stage.actor(shape or (x, bottom - 16, 12, 16))
        options = {"run_speed": SPEED, "jump_height": HEIGHT, "jump_time": 0.4} | options
        scaled = {name: options[name] * stage.view.scale for name in LENGTHS & options.keys()}
        self.hero = Platformer(self.body.body, **options | scaled)
        stage.step()

    def hold(self, steps=1, move=0, **buttons):
        """Returns how high the feet are above y=0 after each step."""
        self.hero.input(move * self.stage.view.x_sign, **buttons)
        return [-self.body.bottom for _ in self.stage.steps(steps)]

    def hold_until(self, done, **buttons):
        for steps in range(1, 600):
            self.hold(**buttons)
            if done():
                return steps
        raise AssertionError("it never happened")

    def land(self, **buttons):
        return self.hold_until(lambda: self.body.on_floor, **buttons)

    def leave_floor(self, **buttons):
        return self.hold_until(lambda: not self.body.on_floor, **buttons)

    def jumps(self, **buttons):
        """Presses jump for a step, and says whether that gave a jump's speed."""
        self.hold(jump=True, **buttons)
        return self.body.vy < -200


@pytest.fixture(params=[PLAIN, METRES, *TURNED], ids=lambda view: view.name)
def stage(request):
    return Stage(request.param, dt=DT)


def ground(stage, **settings):
    return stage.solid((-1000, 0, 2000, 16), **settings)


def on_ground(stage, **options):
    ground(stage)
    return Player(stage, **options)


def off_a_ledge(stage, **options):
    """The player has just had its first step in the air."""
    stage.solid((-100, 0, 120, 16))
    player = Player(stage, **options)
    player.leave_floor(move=1)
    return player


# Running


def test_run_speeds_up_and_stops_at_the_acceleration(stage):
    player = on_ground(stage, acceleration=1800)
    speeds = [player.body.vx for move in [1] * 5 + [0] * 5 if player.hold(move=move)]
    assert speeds == [30, 60, 90, 120, 120, 90, 60, 30, 0, 0]


def test_half_a_stick_gives_half_the_speed(stage):
    player = on_ground(stage)
    player.hold(20, move=-0.5)
    assert player.body.vx == -SPEED / 2


@pytest.mark.parametrize("share", [0, 0.5, 1])
def test_air_control_is_a_share_of_the_acceleration(stage, share):
    player = Player(stage, acceleration=1800, air_control=share)
    player.hold(2, move=1)
    assert player.body.vx == 60 * share


def test_hills_change_neither_speed_nor_state(stage):
    stage.solid(Grid(["   /\\ /#\\    ", "#############"], origin=(0, -16)))
    player = Player(stage)
    player.hold(10, move=1)
    for _ in range(80):
        player.hold(move=1)
        assert (player.body.vx, player.hero.state) == (SPEED, "run")


def test_state_follows_a_run_and_a_jump(stage):
    player = on_ground(stage)
    states = [player.hero.state]
    for buttons in [{"move": 1}] * 5 + [{"jump": True}] * 60:
        player.hold(**buttons)
        states += [player.hero.state] if player.hero.state != states[-1] else []
    assert states == ["idle", "run", "jump", "fall", "idle"]


def test_facing_is_the_way_last_steered(stage):
    player = on_ground(stage)
    for move in (-1, 1):
        player.hold(move=move)
        player.hold(10)
        assert player.hero.facing == move * stage.view.x_sign


# Jumping


@pytest.mark.parametrize("rate", [30, 60, 144, 240])
@pytest.mark.parametrize(("height", "time"), [(48, 0.4), (100, 0.31), (7, 0.1)])
def test_held_jump_reaches_its_height_in_its_time_at_any_rate(stage, rate, height, time):
    stage.world.dt = 1 / rate
    heights = on_ground(stage, jump_height=height, jump_time=time).hold(rate // 2, jump=True)
    assert max(heights) == pytest.approx(height, abs=0.5)
    assert (heights.index(max(heights)) + 1) / rate == pytest.approx(time, abs=1.01 / rate)


@pytest.mark.parametrize(("ledge", "reached"), [(HEIGHT, True), (HEIGHT + 0.6, False)])
def test_held_jump_reaches_a_ledge_of_its_height(stage, ledge, reached):
    stage.solid((12, -ledge, 500, ledge))
    player = on_ground(stage)
    assert player.hold(60, move=1, jump=True)[-1] == (ledge if reached else 0)


@pytest.mark.parametrize("rate", [30, 60, 144, 240])
@pytest.mark.parametrize("steps_held", [0, 1])
def test_tap_gives_a_small_jump_even_between_two_steps(stage, rate, steps_held):
    stage.world.dt = 1 / rate
    player = on_ground(stage)
    player.hold(steps_held, jump=True)
    assert 0.1 * HEIGHT <= max(player.hold(rate // 2)) <= 0.5 * HEIGHT


def test_longer_press_jumps_higher(stage):
    player = on_ground(stage)
    peaks = [max(player.hold(steps, jump=True) + player.hold(55)) for steps in (1, 5, 10, 20)]
    assert peaks == sorted(set(peaks))


@pytest.mark.parametrize(("cut", "peak"), [(1, HEIGHT), (0, 3.917)])
def test_jump_cut_is_the_share_of_speed_left(stage, cut, peak):
    player = on_ground(stage, jump_cut=cut)
    assert max(player.hold(jump=True) + player.hold(40)) == pytest.approx(peak, abs=0.1)


def test_holding_jump_jumps_once(stage):
    player = on_ground(stage, air_jumps=1)
    heights = player.hold(120, jump=True)
    assert max(heights) == pytest.approx(HEIGHT)
    assert not any(heights[55:])


def test_input_given_every_frame_is_no_fresh_press(stage):
    player = on_ground(stage)
    heights = [player.hold(jump=True)[0] for _ in range(80)]
    assert not any(heights[55:])


def test_ceiling_ends_a_jump(stage):
    stage.solid((-50, -44, 100, 8))
    player = on_ground(stage)
    heights = player.hold(12, jump=True)
    assert max(heights) <= 20 and heights[-1] < 19


def test_jump_that_a_low_ceiling_stops_is_not_saved_up(stage):
    stage.solid((-50, -24, 52, 8))
    player = on_ground(stage, corner_correction=0)
    assert not any(player.hold(30, move=1, jump=True))


@pytest.mark.parametrize("move", [-1, 1])
def test_jump_from_a_slope_has_its_full_height(stage, move):
    stage.solid(Polygon([(-188, 100), (212, -100), (212, 100)]))
    player = Player(stage)
    start = player.hold(10, move=move)[-1]
    assert max(player.hold(30, move=move, jump=True)) - start == pytest.approx(HEIGHT, abs=0.5)


def test_running_jump_up_a_steep_floor_is_not_swallowed(stage):
    stage.solid(Polygon([(-188, 200), (412, -400), (412, 200)]))
    player = Player(stage, run_speed=300)
    player.hold(10, move=1)
    start = -player.body.bottom
    assert max(player.hold(24, move=1, jump=True)) - start >= HEIGHT - 0.5


def test_round_hero_runs_and_jumps(stage):
    player = on_ground(stage, shape=Circle(0, -8, 8))
    assert max(player.hold(50, move=1, jump=True)) == pytest.approx(HEIGHT)


# Aids


@pytest.mark.parametrize(
    ("coyote_time", "late", "jumps"), [(0.1, 6, True), (0.1, 7, False), (0, 1, False)]
)
def test_coyote_time_allows_a_late_jump(stage, coyote_time, late, jumps):
    player = off_a_ledge(stage, coyote_time=coyote_time)
    player.hold(late - 1)
    assert player.jumps() == jumps


def test_jump_leaves_no_coyote_time(stage):
    player = on_ground(stage)
    assert player.jumps()
    player.hold()
    assert not player.jumps()


@pytest.mark.parametrize(
    ("jump_buffer", "early", "jumps"), [(0.1, 6, True), (0.1, 7, False), (0, 1, False)]
)
def test_jump_buffer_keeps_an_early_press(stage, jump_buffer, early, jumps):
    player = on_ground(stage, bottom=-50, jump_buffer=jump_buffer)
    start = stage.world.snapshot()
    steps = player.land()
    stage.world.restore(start)
    player.hold(steps - early)
    assert player.hold(early, jump=True)[-1] == 0
    assert max(player.hold(30, jump=True)) == pytest.approx(HEIGHT if jumps else 0)


def test_buffered_tap_gives_a_small_jump(stage):
    player = on_ground(stage, bottom=-1)
    player.hold(jump=True)
    assert 0.1 * HEIGHT <= max(player.hold(40)) <= 0.5 * HEIGHT


@pytest.mark.parametrize("ceiling", ["box", "tiles"])
@pytest.mark.parametrize(("overlap", "slips"), [(0.5, True), (4, True), (4.01, False)])
def test_corner_correction_slips_past_a_ceiling(stage, ceiling, overlap, slips):
    x = 12 - overlap
    stage.solid((x, -48, 48, 16) if ceiling == "box" else Grid(["###"], origin=(x, -48)))
    player = on_ground(stage, corner_correction=4)
    peak = max(player.hold(30, jump=True))
    assert (player.body.x, peak) == pytest.approx((-overlap, HEIGHT) if slips else (0, 16), abs=0.2)
    assert player.body.x in (0, -overlap)


def test_corner_correction_finds_a_gap_of_the_heros_width(stage):
    stage.solid((-50, -48, 52, 16))
    stage.solid((14, -48, 50, 16))
    player = on_ground(stage)
    assert max(player.hold(30, jump=True)) == pytest.approx(HEIGHT)
    assert player.body.x == 2


def test_corner_correction_does_not_shift_into_a_wall(stage):
    stage.solid((10, -48, 50, 16))
    stage.solid((-9, -100, 8, 100))
    player = on_ground(stage)
    assert max(player.hold(30, jump=True)) <= 16
    assert player.body.x == 0


def test_hero_of_almost_no_width_bumps_its_head():
    world = World()
    world.rules.block("hero", by="ground")
    world.add(Tiles(["###", "# #", "###"], 16), "ground")
    hero = Platformer(world.add((24, 31, 1e-300, 1), "hero"), 128, 52)
    for step in range(30):
        hero.input(jump=step > 2)
        world.step()
        assert hero.body.top >= 16


def test_corner_correction_is_not_for_falling(stage):
    stage.solid((11, 0, 50, 16))
    player = Player(stage, bottom=-30)
    player.land()
    assert player.body.place == (0, -16)


@pytest.mark.parametrize("air_jumps", [0, 1, 3])
def test_air_jumps_are_counted_and_come_back_on_landing(stage, air_jumps):
    player = on_ground(stage, air_jumps=air_jumps)
    for _ in range(2):
        taken = []
        for _ in range(air_jumps + 2):
            taken.append(player.jumps())
            player.hold(8, jump=True)
            player.hold()
        assert taken == [True] * (air_jumps + 1) + [False]
        player.land()


def test_air_jump_has_the_full_height_however_fast_the_fall(stage):
    player = Player(stage, air_jumps=1)
    start = player.hold(40)[-1]
    assert max(player.hold(30, jump=True)) - start == pytest.approx(HEIGHT)


def test_coyote_jump_spends_no_air_jump(stage):
    player = off_a_ledge(stage, air_jumps=1)
    assert player.jumps()
    player.hold(10)
    assert player.jumps()


# Walls


def at_a_wall(stage, **options):
    stage.solid((12, -1000, 16, 2000))
    player = Player(stage, **options)
    player.hold(30, move=1)
    return player


def test_wall_does_nothing_by_default(stage):
    player = at_a_wall(stage)
    assert (player.hero.state, player.body.vy) == ("fall", pytest.approx(310))
    assert not player.jumps(move=1)


def test_wall_slide_is_slow_and_steady_while_pressing(stage):
    player = at_a_wall(stage, wall_jump=True)
    speed = player.body.vy
    player.hold(10, move=1)
    assert (player.hero.state, player.body.vy) == ("wall_slide", speed)
    assert 0 < speed < 100
    player.hold(10)
    assert (player.hero.state, player.body.vy) == ("fall", speed + 100)


def test_wall_jump_kicks_up_and_away(stage):
    player = at_a_wall(stage, wall_jump=True)
    start = -player.body.bottom
    heights = player.hold(8, move=1, jump=True)
    assert player.body.x < -12
    assert max(heights + player.hold(20, jump=True)) - start == pytest.approx(HEIGHT)


@pytest.mark.parametrize(("late", "jumps"), [(6, True), (7, False)])
def test_coyote_time_holds_for_walls(stage, late, jumps):
    player = at_a_wall(stage, wall_jump=True)
    player.hold(late, move=-1)
    assert player.jumps(move=-1) == jumps


def test_jump_from_the_floor_beside_a_wall_goes_straight_up(stage):
    stage.solid((12, -1000, 16, 1000))
    player = on_ground(stage, wall_jump=True)
    assert max(player.hold(30, jump=True)) == pytest.approx(HEIGHT)
    assert player.body.x == 0


def test_shaft_is_climbed_by_wall_jumps(stage):
    stage.solid((12, -1000, 16, 1000))
    stage.solid((-46, -1000, 16, 1000))
    player = on_ground(stage, wall_jump=True)
    player.hold(15, jump=True)
    for way in (-1, 1, -1, 1):
        player.hold(move=-way)
        player.hold_until(lambda way=way: player.body.on_wall == way, move=way, jump=True)
    assert -player.body.bottom > 3 * HEIGHT


def test_one_way_platform_is_no_wall(stage):
    stage.solid((12, -1000, 16, 2000), one_way=True)
    assert not Player(stage, wall_jump=True).jumps()


# Ladders


def at_a_ladder(stage, cap=True, tiles=False, **options):
    """64 high, with a one-way cap."""
    stage.add(Grid(["#"] * 4, origin=(-2, -64)) if tiles else (-2, -64, 16, 64), "ladder")
    if cap:
        stage.solid((-50, -64, 100, 4), one_way=True)
    return on_ground(stage, ladders="ladder", **options)


def test_ladder_is_only_taken_with_up(stage):
    player = at_a_ladder(stage, x=-30)
    assert not any(player.hold(30, move=1))
    assert player.hero.state == "run"


def test_ladder_needs_the_option(stage):
    player = at_a_ladder(stage)
    player.hero.ladders = None
    assert not any(player.hold(10, up=True))


def test_climber_hangs_still_then_climbs_down_to_the_ground(stage):
    player = at_a_ladder(stage)
    height = player.hold(20, up=True)[-1]
    assert height > 10
    assert set(player.hold(20)) == {height}
    assert (player.hero.state, player.body.velocity) == ("climb", (0, 0))
    assert player.hold(30, down=True)[-1] == 0
    assert player.hero.state == "idle"


@pytest.mark.parametrize("tiles", [False, True], ids=["box", "tiles"])
@pytest.mark.parametrize("cap", [False, True], ids=["bare", "capped"])
def test_climber_stops_at_the_top_without_hopping_and_can_go_down(stage, cap, tiles):
    player = at_a_ladder(stage, cap, tiles)
    heights = player.hold(80, up=True)
    assert heights == sorted(heights) and heights[-1] == 64
    assert set(player.hold(10)) == {64}
    assert player.body.on_floor == cap
    assert player.hold(80, down=True)[-1] == 0


def test_down_on_a_platform_with_no_ladder_stays(stage):
    player = at_a_ladder(stage, x=30, bottom=-64)
    assert set(player.hold(10, down=True)) == {64}


def test_jump_leaves_a_ladder_even_with_up_held(stage):
    player = at_a_ladder(stage, cap=False)
    start = player.hold(5, up=True)[-1]
    assert player.hold(24, jump=True, up=True)[-1] - start == pytest.approx(HEIGHT, abs=0.5)


def test_falling_hero_catches_a_ladder(stage):
    player = at_a_ladder(stage, cap=False, bottom=-100)
    player.hold_until(lambda: player.body.bottom > -50)
    player.hold(up=True)
    assert player.hero.state == "climb"
    assert len(set(player.hold(5))) == 1


def test_climber_falls_off_the_side(stage):
    player = at_a_ladder(stage)
    player.hold(30, up=True)
    player.hold(14, move=1)
    assert player.hero.state == "fall"


def test_climber_falls_when_the_ladder_is_removed(stage):
    player = at_a_ladder(stage)
    player.hold(30, up=True)
    stage.world.bodies("ladder")[0].remove()
    assert player.hold(40, up=True)[-1] == 0


def test_knock_back_throws_a_climber_off(stage):
    player = at_a_ladder(stage)
    player.hold(30, up=True)
    player.body.velocity = (-300, -50)
    player.hold(3, up=True)
    assert player.body.x < -10


# Floors


@pytest.mark.parametrize("steps_held", [0, 1, 30])
def test_down_with_jump_drops_through_one_floor(stage, steps_held):
    stage.solid((-50, 0, 100, 4), one_way=True)
    stage.solid((-50, 20, 100, 4), one_way=True)
    player = Player(stage)
    heights = player.hold(steps_held, jump=True, down=True) + player.hold(30)
    assert max(heights) < 0 and heights[-1] == -20


def test_dropping_through_leaves_no_coyote_time(stage):
    ground(stage, one_way=True)
    player = Player(stage)
    player.hold(jump=True, down=True)
    player.hold()
    assert not player.jumps()


def test_down_with_jump_on_solid_floor_jumps(stage):
    assert on_ground(stage).jumps(down=True)


@pytest.mark.parametrize("floor", [{"vx": 90}, {"surface_speed": 90}], ids=["platform", "belt"])
def test_jump_keeps_the_speed_of_a_moving_floor(stage, floor):
    ground(stage, **floor)
    player = Player(stage)
    start = player.body.x
    player.hold(70, jump=True)
    assert player.body.x - start == pytest.approx(70 * 90 * DT)
    assert (player.body.vx, player.hero.state) == (0, "idle")


@pytest.mark.parametrize("speed", [-100, 37])
def test_hops_on_a_moving_platform_land_on_the_same_spot(stage, speed):
    platform = ground(stage, vx=speed)
    player = Player(stage)
    player.hold(2)
    offset = player.body.x - platform.x
    for held in (1, 5, 9):
        player.hold(held, jump=True)
        player.hold(60)
        assert player.body.x - platform.x == pytest.approx(offset)


def test_jump_from_a_rising_lift_is_as_high_above_it(stage):
    lift = ground(stage, vy=-300)
    player = Player(stage)
    clearances = [lift.top - player.body.bottom for _ in range(30) if player.hold(jump=True)]
    assert max(clearances) == pytest.approx(HEIGHT, abs=0.5)


def test_tap_on_a_fast_rising_lift_still_leaves_it(stage):
    lift = ground(stage, vy=-300)
    player = Player(stage)
    player.hold(jump=True)
    clearances = [lift.top - player.body.bottom for _ in range(30) if player.hold()]
    assert 0.1 * HEIGHT <= max(clearances) <= 0.5 * HEIGHT


def test_jump_from_a_sinking_lift_works(stage):
    ground(stage, vy=400)
    player = Player(stage)
    player.hold(5)
    assert player.hero.state == "idle"
    assert player.jumps()


def test_jump_after_leaving_a_platform_for_still_ground_keeps_nothing(stage):
    stage.solid((-100, 0, 106, 16), surface_speed=90)
    stage.solid((6, 0, 100, 16))
    player = Player(stage)
    player.hold(20)
    start = player.body.x
    player.hold(30, jump=True)
    assert player.body.x == start


# Velocity that the game assigns


@pytest.mark.parametrize("jump", [False, True])
def test_spring_is_never_cut_short(stage, jump):
    player = on_ground(stage)
    player.hold(3, jump=jump)
    start = -player.body.bottom
    player.body.vy = -600
    assert max(player.hold(70)) - start == pytest.approx(295)


def test_spring_is_not_replaced_by_a_jump_pressed_with_it(stage):
    player = on_ground(stage)
    player.body.vy = -600
    assert max(player.hold(70, jump=True)) == pytest.approx(295)


def test_assigned_velocity_ends_coyote_time(stage):
    player = off_a_ledge(stage)
    player.body.vy = -20
    assert not player.jumps()


def test_knock_back_returns_to_the_input_at_the_acceleration(stage):
    player = on_ground(stage, acceleration=1800)
    player.body.vx = -300
    speeds = [player.body.vx for _ in range(15) if player.hold(move=1)]
    assert speeds == [*range(-270, 121, 30), 120]


def test_stomp_from_a_listener_bounces(stage):
    stage.rules.block("actor", by="enemy")
    stage.add((0, -8, 12, 8), "enemy")
    player = on_ground(stage, bottom=-40)

    @stage.world.on_begin("actor", "enemy")
    def stomp(contact):
        contact.other.remove()
        player.body.vy = -300

    assert max(player.hold(60)) == pytest.approx(8 + 72.5)


# Options


def test_options_set_the_gravity_and_the_body_leads_back():
    body = World().add((0, 0, 12, 16), "hero")
    assert body.controller is None
    hero = Platformer(body, jump_height=50, jump_time=0.5)
    assert (body.controller, hero.body, body.gravity) == (hero, body, 400)
    hero.jump_height = 100
    assert body.gravity == 800


@pytest.mark.parametrize("scale", [0.05, 8])
def test_defaults_scale_with_the_body(scale):
    def path(scale):
        world = World()
        world.rules.block("hero", by="ground")
        world.add((-500 * scale, 16 * scale, 1000 * scale, scale), "ground")
        body = world.add((0, 0, 12 * scale, 16 * scale), "hero")
        hero = Platformer(body)
        for step in range(40):
            hero.input(move=1, jump=5 < step < 15)
            world.step()
            yield from (body.x / scale, body.y / scale)

    assert list(path(scale)) == pytest.approx(list(path(1)))


@pytest.mark.parametrize(
    ("option", "value"),
    [
        ("run_speed", -1),
        ("run_speed", math.inf),
        ("jump_height", 0),
        ("jump_time", 0),
        ("jump_time", 1e-9),
        ("acceleration", 0),
        ("air_control", 1.1),
        ("coyote_time", -0.1),
        ("jump_buffer", math.nan),
        ("jump_cut", -0.1),
        ("corner_correction", -1),
        ("air_jumps", -1),
    ],
)
def test_option_out_of_range_is_named_and_changes_nothing(option, value):
    world = World()
    body = world.add((0, 0, 12, 16), "hero")
    with pytest.raises(ValueError, match=option):
        Platformer(body, **{option: value})
    assert (body.controller, body.gravity) == (None, 0)
    hero = Platformer(body)
    before = world.digest()
    with pytest.raises(ValueError, match=option):
        setattr(hero, option, value)
    assert world.digest() == before


def test_rewind_in_mid_jump_replays_alike(stage):
    player = on_ground(stage, air_jumps=1)
    player.hold(5, move=1, jump=True)
    snapshot = stage.world.snapshot()

    def play():
        return player.hold(5) + player.hold(10, jump=True) + player.hold(40)

    first = play()
    stage.world.restore(snapshot)
    assert play() == first


# No pattern of presses gains a jump


def check_no_extra_jumps(scene, options, inputs):
    """Each take-off needs a press of its own, and a recent floor or wall or an air jump."""
    stage, _, (body,) = scene.build()
    stage.world.dt = DT
    hero = Platformer(body.body, 120 * scene.view.scale, 24 * scene.view.scale, 0.2, **options)
    grace = round(hero.coyote_time / DT)
    pressed = supported = -math.inf
    air_jumps, held = hero.air_jumps, False
    for step, (move, jump, down, force) in enumerate(inputs):
        if body.on_floor and body.vy >= 0:
            supported, air_jumps = step, hero.air_jumps
        elif body.on_wall and hero.wall_jump:
            supported = step
        pressed, held = step if jump and not held else pressed, jump
        body.velocity = (body.vx + force[0], body.vy + force[1])
        before = body.vy
        hero.input(move, jump, down=down)
        stage.step()
        if body.vy < min(before, 0) - 1e-6:
            assert step - pressed <= round(hero.jump_buffer / DT), f"no press in step {step}"
            air_jumps -= step - supported > grace
            assert air_jumps >= 0, f"no footing in step {step}"
            pressed = supported = -math.inf


@for_seeds
def test_no_pattern_of_presses_gains_a_jump(seed):
    dice = Dice(seed)
    scene = dice.scene(moving=dice.chance(0.5))
    scene.actors = [(scene.actors[0][0] if scene.actors else (-16, -16, 8, 8), {})]
    for _, settings in scene.solids:
        if "velocity" in settings:
            settings["velocity"] = tuple(20 * part for part in settings["velocity"])
    options = {"air_jumps": dice.choice([0, 0, 1, 2]), "wall_jump": dice.chance(0.3)}
    inputs, eagerness = [], dice.choice([0.2, 0.5])
    gust = dice.choice([0, 1])
    for _ in range(10):
        move = dice.choice([-1, 0, 1])
        # Up to a step of acceleration sideways, and nearly one of gravity upward.
        force = (gust * dice.choice([-22, 0, 3]), gust * dice.choice([-19, -1, 0, 30]))
        inputs += [(move, dice.chance(eagerness), dice.chance(0.1), force) for _ in range(12)]
    check_no_extra_jumps(scene, options, inputs)
