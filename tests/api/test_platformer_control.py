"""The Platformer under forces, and in the hands of the game."""

import copy
import math

import pytest

from abut import Box, Circle, Platformer, Polygon, World

DT = 1 / 60
GRAVITY = 600


class Game:
    """A hero who jumps 48 px, with its feet at (0..12, 0) on a floor that ends at x = 100."""

    def __init__(self, y=0, y_up=False, **options):
        self.world = World(y_up=y_up)
        self.world.rules.block("hero", by="ground")
        self.world.add((-1000, -16 * y_up, 1100, 16), "ground")
        self.body = self.world.add((0, -y if y_up else y - 16, 12, 16), "hero")
        options = {"run_speed": 120, "jump_height": 48, "jump_time": 0.4} | options
        self.hero = Platformer(self.body, **options)
        if y == 0:
            self.world.step()

    def run(self, steps=1, **buttons):
        """Returns the height of the feet after each step."""
        self.hero.input(**buttons)
        return [abs(self.body.bottom) for _ in range(steps) if self.world.step() is not None]

    def blow(self, ax, ay):
        @self.world.on_step
        def force(dt):
            self.body.velocity = self.body.vx + ax * dt, self.body.vy + ay * dt


FORCES = [(0, -300), (0, -GRAVITY), (0, 900), (700, 0), (-700, -100)]


@pytest.mark.parametrize("force", FORCES)
def test_a_force_leaves_a_hero_on_its_feet_and_able_to_jump(force):
    game = Game()
    game.blow(*force)
    game.run(5)
    assert (game.hero.state, game.body.hits if force[1] <= 0 else []) == ("idle", [])
    game.run(jump=True)
    assert game.body.vy < -230


@pytest.mark.parametrize("force", FORCES)
def test_a_force_keeps_coyote_time(force):
    game = Game()
    game.blow(*force)
    while game.body.on_floor:
        game.run(move=1)
    game.run(3, move=1)
    game.run(move=1, jump=True)
    assert game.body.vy < -230


@pytest.mark.parametrize("force", FORCES)
def test_a_force_keeps_a_hop_short(force):
    game = Game()
    game.blow(*force)
    game.run(2, jump=True)
    game.run()
    assert -120 < game.body.vy < 0


@pytest.mark.parametrize("force", FORCES)
def test_a_climber_holds_on_through_force_drift_and_drag(force):
    game = Game(ladders="ladder")
    game.world.add((-2, -200, 16, 200), "ladder")
    game.blow(*force)
    game.body.drag = 2
    game.world.bulk.set([game.body.id], "drift", [(30, 10)])
    assert game.run(60, up=True)[-1] == pytest.approx(72)
    assert game.run(30)[-1] == pytest.approx(72)
    assert game.body.x == 0
    assert game.world.bulk.get([game.body.id], "drift").tolist() == [[30, 10]]


@pytest.mark.parametrize("as_child", [False, True])
@pytest.mark.parametrize(("vx", "vy"), [(90, 0), (0, -100), (-40, 10)])
def test_a_moving_ladder_carries_and_a_jump_keeps_its_speed(vx, vy, as_child):
    game = Game(y=-500, ladders="ladder")
    ship = game.world.add((-2, -600, 16, 200), "ship" if as_child else "ladder", velocity=(vx, vy))
    if as_child:
        game.world.add(ship.rect, "ladder", parent=ship)
    game.run(30, up=True)
    game.run(30)
    assert (game.body.x, game.body.bottom) == pytest.approx((vx, -536 + vy))
    assert (game.hero.state, game.body.velocity) == ("climb", (0, 0))
    game.run(10, jump=True)
    assert game.body.x - ship.x == pytest.approx(2)


@pytest.mark.parametrize("spring", [-600, -250, -200])
@pytest.mark.parametrize("held", [0, 1, 60])
@pytest.mark.parametrize("aid", [{"air_jumps": 1}, {"wall_jump": True}])
def test_a_jump_never_lowers_upward_speed(spring, held, aid):
    def peak(presses):
        game = Game(y=-100, **aid)
        game.world.add((12, -900, 8, 900), "ground")
        game.body.vy = spring
        game.run()
        return max(game.run(held, jump=presses) + game.run(60))

    assert peak(True) >= peak(False) - 1e-9


@pytest.mark.parametrize(("away", "jumps"), [(2, True), (20, False)])
def test_a_press_runs_out_while_the_body_is_disabled(away, jumps):
    game = Game()
    game.body.enabled = False
    game.run(away, jump=True)
    game.body.enabled = True
    assert any(game.run(jump=True)) == jumps


@pytest.mark.parametrize("move", [0, 1])
def test_a_hero_slides_down_a_steep_slope_like_any_body(move):
    game = Game(y=-150)
    game.world.add(Polygon([(-80, 0), (90, -280), (90, 0)]), "ground")
    game.world.rules.block("rock", by="ground")
    game.body.right = 0
    rock = game.world.add(game.body.rect, "rock", gravity=game.body.gravity)
    while not rock.on_floor:
        game.run(move=move)
    game.run(8, move=move)
    assert game.body.on_floor


def test_a_drift_moves_an_idle_hero_and_leaves_its_jump_whole():
    game = Game()
    game.world.bulk.set([game.body.id], "drift", [(30, 0)])
    game.run(60)
    assert (game.body.x, game.hero.state) == (pytest.approx(30), "idle")
    assert max(game.run(40, jump=True)) == pytest.approx(48)


def test_a_hero_runs_on_its_own_time():
    game = Game()
    game.world.bulk.set([game.body.id], "time_scale", 0)
    assert not any(game.run(30, move=1, jump=True)) and game.body.x == 0
    game.world.bulk.set([game.body.id], "time_scale", 0.5)
    heights = game.run(60, jump=True)
    assert (max(heights), heights.index(max(heights)) + 1) == (pytest.approx(48), 48)


# Orders from the game


@pytest.mark.parametrize("y", [0, -100])
@pytest.mark.parametrize("rate", [30, 60, 240])
def test_a_dash_covers_its_distance_whatever_is_held(y, rate):
    game = Game(y)
    game.body.x, game.world.dt = 60, 1 / rate
    game.hero.launch(400, 0, hold=0.2, gravity=False)
    game.run(rate // 5, move=-1)
    assert (game.body.x, game.body.bottom) == (pytest.approx(140), y)
    game.run(move=-1)
    assert game.body.vx < 400 and game.body.bottom > y


@pytest.mark.parametrize("shape", [Box(30, -4, 20, 4), Polygon([(20, 0), (40, -12), (60, 0)])])
def test_a_dash_along_the_ground_takes_steps_and_slopes_as_a_walk_does(shape):
    game = Game()
    game.world.add(shape, "ground")
    game.body.step_up, game.body.max_fall = 4, 300
    game.hero.launch(400, 0, hold=0.2, gravity=False)
    game.run(12)
    assert (game.body.x, game.body.bottom, game.body.max_fall) == (pytest.approx(80), 0, 300)


def test_a_hold_outlasts_a_landing_but_not_a_new_velocity():
    game = Game(y=-1)
    game.hero.launch(-200, 0, hold=0.5)
    game.run(20)
    assert game.body.velocity == (-200, 0)
    game.body.vx = 0
    game.run(move=1)
    assert game.body.vx > 0


@pytest.mark.parametrize("y_up", [False, True])
@pytest.mark.parametrize("y", [0, -100])
def test_a_jump_on_command_is_a_full_one_anywhere(y, y_up):
    game = Game(y, y_up, air_jumps=1)
    game.hero.jump()
    assert max(game.run(40)) == pytest.approx(48 - y)
    assert game.hero.air_jumps_left == 1


def test_a_disabled_controller_leaves_the_body_alone_and_forgets_presses():
    game = Game()
    game.hero.enabled = False
    game.body.vx = -300
    game.run(10, move=1, jump=True)
    assert game.body.velocity == (-300, 0)
    game.hero.enabled = True
    assert not any(game.run(20, move=1, jump=True)) and game.body.vx == 120


def test_air_jumps_facing_and_gravity_can_be_assigned():
    game = Game(y=-500)
    game.hero.air_jumps_left, game.hero.facing, game.hero.gravity_scale = 1, -1, 0.5
    game.run(6)
    assert (game.body.vy, game.hero.facing) == (pytest.approx(30), -1)
    game.run(jump=True)
    assert game.body.vy < -200 and game.hero.air_jumps_left == 0


def test_listeners_hear_each_jump_and_landing_once():
    game, heard = Game(air_jumps=1, wall_jump=True, ladders="ladder"), []
    game.hero.on_jump(heard.append)
    game.hero.on_land(heard.append)
    game.world.add((12, -900, 8, 900), "ground")
    for _ in range(3):
        game.run(8, jump=True)
        game.run()
    game.world.add((-300, -900, 300, 900), "ladder")
    game.run(20, up=True)
    game.run(jump=True)
    while not game.body.on_floor:
        game.run()
    (hit,) = game.body.hits
    game.run(10)
    assert heard == ["floor", "wall", "air", "ladder", pytest.approx(hit.velocity[1])]


def test_news_outlasts_a_listener_that_raises_and_a_restore():
    game, heard = Game(), []

    @game.hero.on_jump
    def fail(off):
        game.world.off(fail)
        raise KeyError

    game.hero.on_jump(heard.append)
    with pytest.raises(KeyError):
        game.run(jump=True)
    fresh = World()
    fresh.restore(game.world.snapshot())
    fresh[game.body.id].controller.on_jump(heard.append)
    game.world.step()
    fresh.step()
    assert heard == ["floor", "floor"] and fresh.digest() == game.world.digest()


# Options


@pytest.mark.parametrize("air_control", [0, 0.5])
def test_infinite_acceleration_turns_at_once(air_control):
    game = Game(acceleration=math.inf, air_control=air_control)
    assert [game.body.vx for move in (1, -1, 0) if game.run(move=move)] == [120, -120, 0]
    game.run(jump=True)
    game.run(move=1)
    assert game.body.vx == (120 if air_control else 0)


def test_the_run_of_celeste():
    game = Game(run_speed=90, acceleration=1000, air_control=0.65)
    speeds = [game.body.vx for _ in range(7) if game.run(move=1)]
    assert speeds == pytest.approx([min(90, 1000 * DT * step) for step in range(1, 8)])
    game.run(move=1, jump=True)
    game.run(move=-1, jump=True)
    assert game.body.vx == pytest.approx(90 - 650 * DT)


def test_a_given_wall_slide_and_kick():
    options = {"wall_slide_speed": 130, "wall_jump_velocity": (480, -300), "acceleration": math.inf}
    game = Game(y=-500, wall_jump=True, **options)
    game.world.add((12, -900, 8, 900), "ground")
    game.run(30, move=1)
    assert (game.hero.state, game.body.vy) == ("wall_slide", pytest.approx(130))
    game.hero.jump_time = 0.36  # steering is off for 0.45 of it: ten steps
    assert min(game.body.x for _ in range(20) if game.run(move=1, jump=True)) == pytest.approx(-80)


@pytest.mark.parametrize("shape", [Box(0, -516, 12, 16), Circle(6, -508, 6)])
@pytest.mark.parametrize("group", ["ground", "brick"])
def test_only_the_group_in_walls_is_slid_down_and_jumped_off(group, shape):
    game = Game(y=-500, wall_jump=True, walls="brick")
    game.body.shape = shape
    game.world.rules.block("hero", by="brick")
    game.world.add((12, -900, 8, 900), group)
    game.run(10, move=1)
    assert (game.hero.state == "wall_slide") == (group == "brick")
    game.run(move=1, jump=True)
    assert (game.body.vy < 0) == (group == "brick")


def test_speeds_that_are_not_given_follow_the_run_and_the_jump():
    hero = Game().hero
    hero.run_speed = 200
    assert (hero.climb_speed, hero.wall_slide_speed) == (120, 60)
    assert hero.wall_jump_velocity == pytest.approx((200, -245))
    hero.climb_speed, hero.run_speed, hero.lives = 10, 100, 3
    assert (hero.climb_speed, hero.lives) == (10, 3)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("wall_slide_speed", -1),
        ("climb_speed", math.nan),
        ("wall_jump_velocity", (-1, 0)),
        ("wall_jump_velocity", 3),
        ("walls", 3),
        ("facing", 0),
        ("gravity_scale", 1e9),
        ("air_jumps_left", -1),
        ("enabled", "no"),
        ("hold", -1),
    ],
)
def test_a_bad_value_is_named_and_changes_nothing(name, value):
    game = Game()
    before = game.world.digest()
    with pytest.raises((TypeError, ValueError), match=name):
        game.hero.launch(1, 1, value) if name == "hold" else setattr(game.hero, name, value)
    assert game.world.digest() == before


def test_a_copy_keeps_the_games_own_attributes():
    world = World()
    hero = Platformer(world.add((0, 0, 8, 8), "hero"))
    hero.health, world.player = 3, hero
    twin = copy.deepcopy(world).player
    assert twin.health == 3 and twin is twin.body.controller is not hero
