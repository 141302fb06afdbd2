"""Real sprites and rects, of whichever of pygame, pygame-ce and arcade is installed."""

import copy
import math
import pickle

import pytest

from abut import Box, Circle, World


@pytest.fixture
def pygame():
    return pytest.importorskip("pygame")


def sprite_at(pygame, *rect):
    sprite = pygame.sprite.Sprite()
    sprite.rect = pygame.Rect(rect)
    return sprite


@pytest.mark.parametrize("y_up", [False, True])
@pytest.mark.parametrize("start", [-1000, -7, 1000])
def test_a_sprite_keeps_its_offset_and_is_rounded_alike_everywhere(pygame, start, y_up):
    world, sprite = World(1, y_up), sprite_at(pygame, start, start, 15, 21)
    body = world.add((start + 1, start + 5, 8, 16), "hero", sprite=sprite, velocity=(0.75, -0.25))
    for step in range(1, 20):
        world.step()
        moved = math.floor(0.75 * step + 0.5), math.floor(0.5 - 0.25 * step)
        assert sprite.rect == (start + moved[0], start + moved[1], 15, 21)
    assert body.owner is sprite


def test_a_rect_follows_the_drawn_place_a_teleport_and_a_copy(pygame):
    world, rect = World(0.1), pygame.Rect(0, 0, 10, 10)
    body = world.add(rect, "hero", sprite=rect, owner="mine", velocity=(100, 0))
    world.advance(0.25)
    assert rect == tuple(map(round, body.draw_rect)) == (15, 0, 10, 10)
    body.x = -50
    assert (rect.x, body.owner) == (-50, "mine")
    twin, twin_rect = copy.deepcopy((world, rect))
    twin.step()
    assert (rect.x, twin_rect.x) == (-50, -40)


def test_a_crouch_and_a_new_frame_keep_the_feet_in_place(pygame):
    world, sprite = World(), sprite_at(pygame, 0, 0, 16, 32)
    world.add(sprite, "hero", sprite=sprite).size = (8, 16)
    sprite.rect = pygame.Rect(0, 0, 20, 18)
    world.step()
    assert sprite.rect.midbottom == (8, 32)


@pytest.mark.parametrize("how", ["remove", "parent", "bulk", "clear", "restore"])
def test_a_sprite_is_killed_with_its_body(pygame, how):
    world, sprite = World(), sprite_at(pygame, 0, 0, 4, 4)
    group, empty = pygame.sprite.Group(sprite), world.snapshot()
    parent = world.add((0, 0, 1, 1), "hero")
    body = world.add(sprite, "hat", sprite=sprite, parent=parent)
    {
        "remove": body.remove,
        "parent": parent.remove,
        "bulk": lambda: world.bulk.remove([body.id]),
        "clear": world.clear,
        "restore": lambda: world.restore(empty),
    }[how]()
    assert not group


def test_a_sprite_goes_back_with_a_restore(pygame):
    world, rect = World(1), pygame.Rect(0, 0, 4, 4)
    body = world.add(rect, "hero", sprite=rect, velocity=(5, 0))
    start = world.snapshot()
    world.step()
    body.remove()
    world.restore(start)
    assert rect.x == 0
    world.step()
    assert rect.x == 5


def test_a_sprite_can_be_assigned_replaced_and_let_go(pygame):
    world, first, second = World(1), sprite_at(pygame, 1, 0, 4, 4), sprite_at(pygame, 0, 0, 4, 4)
    group = pygame.sprite.Group(first, second)
    body = world.add((0, 0, 4, 4), "hero", velocity=(5, 0))
    for sprite in first, second, None:
        body.sprite = sprite
        assert body.sprite is body.owner is sprite
        world.step()
    body.owner, body.sprite = "mine", pygame.Rect(0, 0, 1, 1)
    with pytest.raises(TypeError, match="sprite must be"):
        body.sprite = "hero.png"
    body.remove()
    assert (first.rect.x, second.rect.x, body.owner, len(group)) == (6, 5, "mine", 2)


def test_a_sprite_does_not_pass_to_another_body_of_a_loaded_game(pygame):
    saved, world, sprite = World(), World(), sprite_at(pygame, 0, 0, 4, 4)
    group = pygame.sprite.Group(sprite)
    saved.add((50, 0, 4, 4), "enemy")
    world.add(sprite, "coin", sprite=sprite)
    world.restore(saved.snapshot())
    assert (world[0].sprite, world[0].owner, sprite.rect.x, len(group)) == (None, None, 0, 0)


def test_a_pickle_leaves_sprites_out_and_a_copy_keeps_them(pygame):
    world, sprite, gone = World(1), sprite_at(pygame, 0, 0, 4, 4), sprite_at(pygame, 0, 0, 4, 4)
    sprite.body = world.add(sprite, "hero", sprite=sprite, velocity=(5, 0))
    removed = world.add(gone, "coin", sprite=gone)
    removed.remove()
    twin = copy.deepcopy(sprite)
    twin.body.x = 9
    assert (twin.body.owner, twin.rect.x, sprite.rect.x) == (twin, 9, 0)
    sprite.image = gone.image = pygame.Surface((4, 4))
    assert copy.copy(world)[0].owner is copy.copy(world)[0].sprite is sprite
    loaded, coin = pickle.loads(pickle.dumps((world, removed)))
    assert loaded.digest() == world.digest()
    assert loaded[0].sprite is loaded[0].owner is coin.owner is None


def test_a_rect_dragged_backward_is_a_box(pygame):
    assert World().add(pygame.Rect(20, 9, -15, -5), "area").shape == Box(5, 4, 15, 5)


def test_the_circles_and_float_rects_of_pygame_ce(pygame):
    geometry = pytest.importorskip("pygame.geometry")
    world, rect = World(1), pygame.FRect(0, 0, 3, 3)
    body = world.add(geometry.Circle(1, 2, 3), "ball", sprite=rect, velocity=(-0.25, 0))
    assert body.shape == Circle(1, 2, 3)
    world.step()
    assert rect.x == -0.25


def test_an_arcade_sprite_with_its_hit_box_off_centre_stands_on_the_floor():
    arcade = pytest.importorskip("arcade")
    from PIL import Image

    image = Image.new("RGBA", (33, 65))
    image.paste("red", (3, 32, 20, 65))
    sprite, sprites = (
        arcade.Sprite(arcade.Texture(image), 1, -300, 40),
        arcade.SpriteList(lazy=True),
    )
    sprites.append(sprite)
    world = World(y_up=True)
    world.rules.block("hero", by="ground")
    world.add((-500, -60, 1000, 10), "ground")
    body = world.add(sprite, "hero", sprite=sprite, gravity=900)
    for _ in range(60):
        world.step()
    assert (sprite.bottom, sprite.center_x) == (-50, -300)
    body.remove()
    assert not sprites


def test_what_is_no_sprite_is_refused():
    world = World()
    with pytest.raises(TypeError, match="sprite must be"):
        world.add((0, 0, 1, 1), "hero", sprite=(0, 0, 1, 1))
    assert len(world) == 0


@pytest.mark.parametrize("y_up", [False, True])
def test_a_sprite_swings_about_the_pivot_and_takes_the_angle(pygame, y_up):
    world, sprite = World(1, y_up), sprite_at(pygame, 10, -2, 20, 4)
    sprite.angle = 0
    world.add(sprite, "sword", sprite=sprite, pivot=(0, 0), spin=90)
    world.step()
    assert (sprite.rect.center, sprite.angle) == ((0, -20 if y_up else 20), 90)
