"""Each example is played with scripted keys, as it stands."""

import os
import runpy
from pathlib import Path

import pytest
from support.autoplay import hold, play_pygame, run_with_arcade, until
from support.platformer_tour import tour

import abut

pygame = pytest.importorskip("pygame")

TOUR = Path(__file__).parents[1] / "support" / "platformer_tour.py"
EXAMPLES = Path(__file__).parents[2] / "examples"


def play(name, player):
    path = EXAMPLES / name
    assert play_pygame([path.read_text(encoding="utf-8")], path, player)


def shows(game, point, color):
    return game.screen.get_at([int(number) for number in point]) == pygame.Color(color)


def test_every_example_is_played_here():
    tests = Path(__file__).read_text() + TOUR.read_text()
    assert [path.name for path in EXAMPLES.glob("*.py") if f'"{path.name}"' not in tests] == []


def test_pygame_platformer_is_played_to_its_far_end():
    def player(game):
        assert shows(game, game.hero.body.center, "tomato")
        yield from tour(game.world, game.hero.body, lambda: game.hero.coins)
        assert game.camera.right == game.scenery.get_width()
        assert len(game.sprites) == 1 + len(game.world.bodies("coin"))

    play("platformer_pygame.py", player)


@pytest.mark.skipif("ABUT_ARCADE_PYTHON" not in os.environ, reason="ABUT_ARCADE_PYTHON is not set")
def test_arcade_platformer_is_played_to_its_far_end():
    run_with_arcade(TOUR)


def test_top_down_hero_is_stopped_by_walls():
    def player(game):
        yield from hold("up left", 40)
        assert game.hero.body.rect == pytest.approx((40, 40, 28, 28))
        assert game.hero.sword.pivot == pytest.approx(game.hero.body.center)
        assert shows(game, game.hero.body.center, "deepskyblue")

    play("top_down.py", player)


def test_top_down_hero_pushes_a_row_of_crates_up_to_the_wall():
    def player(game):
        first, second = game.world.bodies("crate")
        game.hero.body.center = first.left - 20, first.center[1]
        yield from hold("right", 90)
        assert (game.hero.body.right, first.right, second.right) == pytest.approx((292, 326, 360))
        assert shows(game, first.center, "peru")

    play("top_down.py", player)


def meet_a_monster(game):
    """Walk down to the door in the south wall, where a monster sees the hero."""
    hero, monster = game.hero.body, game.world.bodies("monster")[2]
    yield from hold("", 5)
    assert monster.velocity == (0, 0)
    yield from until(lambda: hero.bottom == 280, "down")
    yield from until(lambda: hero.center[0] >= 178, "right")
    yield "down"
    yield ""
    assert monster.vy < 0
    return monster


def test_top_down_monster_takes_two_swings():
    def player(game):
        monster = yield from meet_a_monster(game)
        for health in (1, 0):
            yield from until(lambda: monster.top - game.hero.body.bottom < 25)
            yield from hold("space", 12)
            assert monster.owner.health == health
        assert not monster.alive
        assert not game.hero.sword.enabled

    play("top_down.py", player)


def test_top_down_monster_sends_an_idle_hero_back():
    def player(game):
        monster = yield from meet_a_monster(game)
        yield from until(lambda: game.hero.body.center == game.hero.start)
        assert monster.owner.health == 2

    play("top_down.py", player)


def test_top_down_swing_hits_all_along_its_arc_and_nothing_behind():
    def player(game):
        hero = game.hero.body
        hero.center = 620, 200
        monsters = game.world.bodies("monster")[:3]
        for monster, (dx, dy) in zip(monsters, [(35, -45), (35, 45), (-45, 0)], strict=True):
            monster.center = 620 + dx, 200 + dy
        yield from hold("space", 12)
        assert [monster.owner.health for monster in monsters] == [1, 1, 2]

    play("top_down.py", player)


def test_asteroids_ship_turns_splits_a_rock_and_crashes():
    def player(game):
        yield from hold("right", 15)
        assert game.ship.angle == pytest.approx(60, abs=4.1)
        assert shows(game, game.ship.pivot, "deepskyblue")
        while not game.score:
            yield from hold("right space", 1)
            yield from hold("right", 3)
        assert sorted(rock.owner for rock in game.world.bodies("rock")) == [24] * 2 + [48] * 5
        yield from until(lambda: not game.ship.enabled, "up", limit=2000)
        yield from hold("space", 3)
        assert (game.ship.enabled, game.score, len(game.world.bodies("rock"))) == (True, 0, 6)

    play("asteroids.py", player)


def test_breakout_ball_is_kept_in_play_and_breaks_bricks():
    def player(game):
        yield "space"
        (ball,) = game.world.bodies("ball")

        def follow():
            gap = ball.center[0] - game.paddle.center[0]
            return "right" if gap > 12 else "left" if gap < -12 else ""

        yield from until(lambda: len(game.world.bodies("brick")) <= 42, follow, limit=2000)
        assert ball.alive
        assert pygame.Vector2(ball.velocity).length() == pytest.approx(game.BALL_SPEED)
        assert shows(game, ball.draw_center, "white")

    play("breakout.py", player)


def test_breakout_is_lost_after_three_balls():
    def player(game):
        yield from hold("left", 40)
        assert game.paddle.left == 0
        for _ in range(3):
            assert game.message() == "Press space to serve"
            yield "space"
            yield from until(lambda: not game.world.bodies("ball"), "left")
        yield "space"
        assert game.message() == "Game over"

    play("breakout.py", player)


def test_pool_break_scatters_the_rack_and_comes_to_rest():
    def player(game):
        racked = {ball: ball.center for ball in game.world.bodies("ball")}
        yield from hold("space", 60)
        yield from hold("", 2)
        assert game.shots == 1
        yield from until(game.is_still)
        yield ""
        assert sum(ball.center != center for ball, center in racked.items()) == 16
        for ball in game.world.bodies("ball"):
            assert not game.world.query(ball.shape, solid_to=ball)
            assert shows(game, (ball.center[0], ball.top + 4), ball.owner)

    play("pool.py", player)


def test_pool_ball_is_potted_and_the_cue_ball_comes_back():
    def player(game):
        target = game.world.bodies("ball")[1]
        game.cue_ball.center, target.center = (450, 250), (450, 150)
        yield from hold("left", 60)
        for is_done in (lambda: not target.alive, lambda: not game.cue_ball.enabled):
            yield from hold("space", 15)
            yield from until(is_done)
            yield from until(game.is_still)
        yield ""
        assert game.cue_ball.enabled and game.cue_ball.center == game.HEAD_SPOT

    play("pool.py", player)


def test_bullets_fill_the_screen_and_are_caught():
    def player(game):
        if not abut.COMPILED:
            game.PER_STEP = 2
        yield from hold("up", 70)  # against the wall, which is a contact but not a bullet's
        assert game.shield.top == 0
        yield from hold("", 260)
        assert game.caught > 0
        assert 200 * game.PER_STEP < len(game.bullets) < 330 * game.PER_STEP
        centers = game.world.bulk.get(game.bullets, "center")
        assert (centers >= 0).all() and (centers <= (game.WIDTH, game.HEIGHT)).all()
        assert shows(game, centers[-1], "orange")

    play("bullets.py", player)


def test_rollback_ends_where_a_game_without_lag_does():
    def player(game):
        red, blue = game.machines
        prompt = game.Game()
        prompt.step(game.inputs)
        script = [("d left", 35), ("d w", 20), ("left up", 25), ("a w right", 15), ("d up", 15)]
        differed = False
        for keys, frames in [*script, ("", game.LAG + 1)]:
            for _ in range(frames):
                yield keys
                prompt.step(game.inputs)
                differed |= not game.agree
        assert differed and red.rollbacks >= 4 and blue.rollbacks >= 4
        assert red.game.save() == blue.game.save() == prompt.save()
        assert min(prompt.scores) > 0
        assert sum(prompt.scores) + len(prompt.world.bodies("coin")) == len(game.COINS)

    play("rollback.py", player)


def test_stealth_guard_sees_the_thief_and_chases_it_round_the_corner():
    def player(game):
        guard = game.guards[0]
        yield from hold("m", 3)
        assert guard.last_seen is None and guard.body.velocity != (0, 0)
        assert shows(game, (330, 50), "khaki4") and shows(game, (460, 60), "gray10")
        game.thief.center = 300, 100
        yield ""
        yield ""
        assert guard.last_seen == (300, 100)
        yield from until(lambda: game.score["Caught"])
        assert game.thief.center == game.START

    play("stealth.py", player)


def test_gym_env_passes_the_check_and_can_be_solved(capsys):
    pytest.importorskip("gymnasium")
    example = runpy.run_path(str(EXAMPLES / "gym_env.py"))
    example["main"](steps=5)
    assert "steps a second" in capsys.readouterr().out
    env = example["LidarEnv"]()
    env.reset(seed=3)
    navigator, terminated, truncated = abut.Navigator(env.robot), False, False
    while not (terminated or truncated):
        [action] = navigator.directions([env.robot.center], env.goal.center)
        _, reward, terminated, truncated, _ = env.step(action)
    assert terminated and reward == 1


def test_glacier_is_crossed_on_ice_and_by_lift_into_its_second_room():
    def player(game):
        body = game.player

        def slide_from(x):
            yield from until(lambda: body.x >= x, "right")
            let_go = body.x
            yield from until(lambda: body.vx == 0)
            return body.x - let_go

        on_snow = yield from slide_from(95)
        on_ice = yield from slide_from(170)
        assert on_ice > 5 * on_snow > 0
        assert shows(game, (200 * game.ZOOM, 144 * game.ZOOM), "#e2f9ff")
        yield from slide_from(362)
        assert game.room.name == "east"
        yield from until(lambda: game.lift.left < 386 and game.lift.vx < 0, limit=900)
        yield from slide_from(390)
        assert body.floor is game.lift
        yield from until(lambda: body.bottom < 84, limit=900)
        yield from hold("right space", 3)
        yield from until(lambda: game.won, "right")

    play("glacier.py", player)
