"""The rules of the bundled games."""

import os
from pathlib import Path

import pytest

import abut
from abut.check._hero import Buttons, Hero
from abut.cli._games.actors import Chaser, Conveyor, Crate, Enemy, Lift, Spring
from abut.cli._games.platform_game import BUNDLED_LEVEL, PlatformGame
from abut.cli._games.shooter import FULL, LIGHT, Shooter

CORPUS = os.environ.get("ABUT_LEVEL_CORPUS")
PLAYABLE = [
    "arcade/tiled_maps/map2_level_1.json",
    "arcade/tiled_maps/map_with_ladders.json",
    "arcade/tiled_maps/pymunk_test_map.json",
    "bevy_ecs_tiled/demo_platformer/demo.tmx",
    "flame_simple_platformer/Level1.tmx",
    "ldtk/app/extraFiles/samples/Typical_2D_platformer_example.ldtk",
    "super-pirate-world/levels/1.tmx",
    "super-pirate-world/levels/omni.tmx",
    "tiled/sticker-knight/map/sandbox.tmx",
    "tiny-platformer/level.json",
]


def start(path=BUNDLED_LEVEL):
    level = abut.load_level(path)
    return PlatformGame(level, {}, Hero.for_level(level))


def hold(game, steps, **buttons):
    for _ in range(steps):
        game.step(Buttons(**buttons))


def meet(kind, dx=0, dy=0):
    """A game with the hero on top of an actor, then moved by `dx, dy`."""
    game = start()
    [actor] = [actor.body for actor in game.actors if type(actor) is kind]
    game.body.center = actor.center[0] + dx, 0
    game.body.bottom = actor.top + dy
    return game, actor


def edited(tmp_path, old, new):
    path = tmp_path / "mine.tmx"
    path.write_text(BUNDLED_LEVEL.read_text().replace(old, new))
    return path


def test_stomping_defeats_the_enemy_and_bounces():
    game, enemy = meet(Enemy, dy=-4)
    hold(game, 10)
    assert not enemy.alive
    assert game.run.deaths == 0
    assert game.body.vy < 0


def test_walking_into_the_enemy_kills():
    game, enemy = meet(Enemy, dx=-24, dy=12)
    hold(game, 15, move=1)
    assert enemy.alive
    assert game.run.deaths == 1


@pytest.mark.skipif(not abut.COMPILED, reason="its map takes thousands of steps")
def test_chaser_follows_the_hero_up_a_platform_and_then_goes_home():
    game = start()
    [chaser] = [actor.body for actor in game.actors if type(actor) is Chaser]
    home = chaser.center
    game.body.center = 200, 150
    while not game.run.deaths and game.steps < 300:
        hold(game, 1)
    assert game.run.deaths == 1 and chaser.bottom < 170
    hold(game, 300)
    assert chaser.center == pytest.approx(home)


def test_enemy_patrols_and_never_falls_into_the_pit():
    game = start()
    [enemy] = [actor.body for actor in game.actors if type(actor) is Enemy]
    places = []
    for _ in range(400):
        game.step(Buttons())
        places.append(enemy.x)
        assert enemy.bottom == 224
    assert max(places) - min(places) > 80


def test_spring_throws_higher_than_a_jump():
    game, spring = meet(Spring, dy=-4)
    hold(game, 36)
    assert spring.top - game.body.bottom > 2 * game.run.hero.jump_height


def test_lift_and_conveyor_carry():
    for kind, way in (Lift, 1), (Conveyor, -1):
        game, floor = meet(kind, dx=-10)
        before = game.body.x
        hold(game, 50)
        assert game.body.floor is floor
        assert (game.body.x - before) * way > 20


def test_press_crushes():
    game = start()
    hold(game, 40)  # until it is about to drop
    game.body.rect = 710, 210, 12, 14
    hold(game, 25)
    assert game.run.deaths == 1


def test_crate_is_pushed_in_one_contact_and_stops_when_let_go():
    game, crate = meet(Crate, dx=-16, dy=16)
    before = crate.x
    hold(game, 25, move=1)
    assert crate.x > before + 10
    assert (("player", "crate"), 1, 0) in game.log.totals()
    hold(game, 10, move=-1)
    assert crate.vx == 0


def test_the_clock_stops_after_the_step_that_reaches_the_goal(tmp_path):
    (tmp_path / "a.txt").write_text("PG#\n###")
    game = start(tmp_path / "a.txt")
    hold(game, 9)
    game.body.x = 18
    hold(game, 1)  # 10 steps round up to 0.2 s, where 9 round down
    assert game.run.finished
    hold(game, 30)
    assert game.score()[-1] == "Time 0.2"


def test_actors_stay_out_of_levels_that_do_not_ask_for_them(tmp_path):
    assert start(edited(tmp_path, "abut_actors", "something_else")).actors == []


@pytest.mark.parametrize("value", ['type="float" value="0"', 'value="soon"'])
def test_bad_setting_of_an_actor_is_named(tmp_path, value):
    with pytest.raises(abut.LevelError, match=r"mine\.tmx: press.*'period' must be a number"):
        start(edited(tmp_path, 'type="float" value="2.2"', value))


@pytest.mark.skipif(not CORPUS, reason="ABUT_LEVEL_CORPUS is not set")
@pytest.mark.parametrize("name", PLAYABLE)
def test_hero_stands_in_a_real_level_with_no_flags(name):
    game = start(Path(CORPUS, name))
    hold(game, 120)
    assert game.body.on_floor
    assert game.run.deaths == 0


def test_nobody_is_hit_by_their_own_side():
    game = Shooter(LIGHT)
    hold(game, 30)
    enemy = game.world.bodies("enemy")[0]
    health = enemy.owner.health
    friendly = [
        game.world.add(game.ship.rect, "player shot"),
        game.world.add(enemy.rect, "enemy shot"),
    ]
    hold(game, 1)
    assert all(shot.alive for shot in friendly)
    assert (game.shield, enemy.owner.health) == (100, health)
    for shot in friendly:
        shot.group = "enemy shot" if shot.group == "player shot" else "player shot"
    friendly[1].rect = abut.Box.centered(enemy.center[0], enemy.top + 4, 1, 1)
    hold(game, 1)
    assert (game.shield, enemy.owner.health) == (99, health - 1)


def test_ship_is_shot_down_once_however_many_shots_come():
    game = Shooter(LIGHT)
    game.world.bulk.add([game.ship.rect] * 150, "enemy shot")
    hold(game, 2)
    assert (game.shield, game.ending()) == (0, "Shot down")


def test_defeating_every_enemy_wins():
    game = Shooter(LIGHT)
    for _ in range(2):
        game.world.bulk.remove(game.world.bulk.ids("player shot"))
        hold(game, 25)
        for enemy in game.world.bodies("enemy"):
            enemy.owner.health = 1
            game.world.add(abut.Box.centered(enemy.center[0], enemy.top + 4, 1, 1), "player shot")
        game.world.bulk.remove(game.world.bulk.ids("enemy shot"))
        hold(game, 1)
    assert game.ending() == "All clear!"
    assert game.world.bodies("enemy") == []


@pytest.mark.skipif(not abut.COMPILED, reason="thousands of shots are too slow interpreted")
def test_every_ship_stays_in_the_world_as_shots_come_and_go():
    game = Shooter(FULL)
    hold(game, 400, jump=True)
    assert len(game.world) > 2000
    assert game.world.query((-2000, -2000, 5000, 5000)) == game.world.bodies()
