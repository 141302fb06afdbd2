import json

import pytest

import abut
from abut.check._hero import Buttons, Hero
from abut.check._run import Run


def start(path, **settings):
    level = abut.load_level(path)
    return Run(level, Hero.for_level(level, **settings))


def hold(run, steps, **buttons):
    return [run.step(Buttons(**buttons)) for _ in range(steps)]


def objects(**layers):
    """A Tiled map of 16 px tiles, with a layer of rectangles for each name."""
    keys = ("x", "y", "width", "height")
    groups = [
        {"type": "objectgroup", "name": name, "objects": [dict(zip(keys, box, strict=True))]}
        for name, box in layers.items()
    ]
    sizes = {"width": 9, "height": 9, "tilewidth": 16, "tileheight": 16}
    return json.dumps({**sizes, "layers": groups})


def test_the_hero_is_sized_to_the_tiles_unless_told_otherwise(save):
    level = abut.load_level(save("P\n#"), scale=2)
    assert Hero.for_level(level) == Hero((24, 28), 256, 104)
    assert Hero.for_level(level, jump_height=9, size=None) == Hero((24, 28), 256, 9)


def test_in_a_level_of_only_objects_a_large_spawn_sets_the_scale(save):
    assert start(save(objects(solid=(0, 99, 99, 9), spawn=(0, 0, 64, 80)))).hero.size == (48, 56)
    assert start(save(objects(solid=(0, 99, 99, 9), spawn=(9, 9, 0, 0)))).hero.size == (12, 14)


def test_a_coin_is_collected_once_and_the_goal_finishes(save):
    run = start(save("PoG#\n####"))
    outcomes = hold(run, 20, move=1)
    assert sum(len(outcome.collected) for outcome in outcomes) == run.collected == 1
    assert run.world.bodies("pickup") == []
    assert run.finished and not outcomes[0].finished


@pytest.mark.parametrize("text", ["P^G\n###", "P  G\n#  #"])
def test_spikes_and_pits_send_the_hero_back_each_time(save, text):
    run = start(save(text), run_speed=50)
    for _ in range(200):
        died = run.step(Buttons(1)).died
        if run.deaths == 2:
            break
    assert run.deaths == 2 and died and not run.finished
    assert (run.player.body.center[0], run.player.body.bottom) == run.start == (8, 16)
    assert run.player.body.velocity == (0, 0)


def test_a_fast_hero_does_not_skip_a_spike_on_its_way_to_the_goal(save):
    run = start(save("P  ^  G#\n########"), run_speed=100_000)
    assert run.step(Buttons(1)).died
    assert not run.finished


@pytest.mark.parametrize("ground", ["solid", "one_way"])
def test_a_spawn_a_little_way_into_the_ground_starts_on_it(save, ground):
    run = start(save(objects(**{ground: (0, 64, 99, 16)}, spawn=(40, 67, 0, 0))))
    assert run.start == pytest.approx((40, 64))
    hold(run, 5)
    assert run.player.body.bottom == 64


def test_a_spawn_on_a_wall_starts_beside_it(save):
    assert start(save(objects(solid=(0, 0, 16, 99), spawn=(16, 64, 0, 0)))).start == (22, 64)


def test_a_hero_too_tall_for_its_corridor_is_not_put_on_the_roof(save):
    with pytest.raises(abut.LevelError, match=r"12 by 40 does not fit.*--size"):
        start(save("###\n P \n###"), size=(12, 40))


def test_with_no_spawn_the_hero_starts_on_a_safe_floor_within_the_level(save):
    run = start(save("#    \n#^   \n#####"))
    assert run.start == (56, 32)
    assert not any(outcome.died for outcome in hold(run, 5))
