"""A way through the level of both platformer examples. Run as a script, it plays the arcade one."""

from pathlib import Path

from support.autoplay import hold, play_arcade, until


def tour(world, hero, coins):
    start = hero.center
    (slime,) = world.bodies("slime")

    def jump_the_pit():
        yield from until(lambda: hero.left > 760, "right")
        yield from until(lambda: hero.left > 864, "right space")
        yield from until(lambda: hero.on_floor)

    # Up through a one-way ledge, and down again.
    yield from until(lambda: hero.left > 200, "right")
    yield from hold("space", 45)
    assert abs(hero.center[1] - start[1]) == 64
    yield from hold("", 1)
    yield from hold("down space", 30)
    assert hero.center[1] == start[1]

    # Over the hill, and into the pit.
    yield from until(lambda: hero.center == start, "right")
    assert coins() == 4

    # The slime has kept to its ledge, and hurts from the side.
    assert slime.on_floor and slime.left > 860
    yield from jump_the_pit()
    yield from until(lambda: hero.center == start, "right")
    assert slime.alive

    # From above, it is stomped.
    yield from until(lambda: hero.left > 700, "right")
    yield from hold("", 10)
    yield from until(lambda: slime.left > 1000 and slime.vx > 0, limit=900)
    yield from jump_the_pit()
    yield from until(lambda: slime.left - hero.right < 40)
    yield from until(lambda: not slime.alive, "space", limit=60)
    assert hero.vy == (350 if world.y_up else -350)
    yield from until(lambda: hero.on_wall == 1 and hero.on_floor, "right")
    assert coins() == 5

    # Up two ledges to the coins on the right.
    yield from until(lambda: hero.left < 1200, "left")
    yield from hold("space", 45)
    yield from until(lambda: hero.left < 1130, "left")
    yield from until(lambda: coins() == 7, "left space", limit=60)


def arcade_player(names):
    import arcade

    game = names.game
    yield from tour(game.world, game.hero.body, lambda: game.coins)
    game.on_draw()
    x, y = game.camera.project(game.hero.body.center)
    assert arcade.get_pixel(int(x), int(y))[:3] == arcade.csscolor.TOMATO[:3]


if __name__ == "__main__":
    path = Path(__file__).parents[2] / "examples" / "platformer_arcade.py"
    assert play_arcade(path, arcade_player)
