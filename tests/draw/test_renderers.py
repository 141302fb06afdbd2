import os
import shutil
import subprocess

import pygame
import pytest
from PIL import Image

import abut
from abut.draw._debug import GROUP_COLORS

ARCADE_PYTHON = os.environ.get("ABUT_ARCADE_PYTHON")
ARCADE_GAME = """
import sys
import arcade
import abut

window = arcade.Window(200, 100, antialiasing=False)
world = abut.World(y_up=True)
world.add((110, 55, 10, 20), "crate")
camera = arcade.Camera2D(position=(150, 75), zoom=2)
window.clear()
camera.use()
abut.draw_arcade(world, offset=camera.bottom_left, zoom=camera.zoom)
assert window.current_camera is camera
arcade.get_image().convert("RGB").save(sys.argv[1])
"""


def test_pygame_outlines_a_box_and_leaves_its_inside():
    world = abut.World()
    world.add((110, 55, 10, 20), "crate")
    surface = pygame.Surface((200, 100))
    abut.draw_pygame(world, surface, offset=(100, 50), zoom=2)
    picture = Image.frombytes("RGB", (200, 100), pygame.image.tobytes(surface, "RGB"))
    assert picture.getbbox() == (20, 10, 41, 51)
    assert picture.getpixel((20, 30)) == GROUP_COLORS[0]
    assert picture.getpixel((30, 30)) == (0, 0, 0)


def test_pygame_needs_a_surface():
    with pytest.raises(TypeError, match="surface must be"):
        abut.draw_pygame(abut.World(), (640, 480))


@pytest.mark.skipif(not ARCADE_PYTHON, reason="ABUT_ARCADE_PYTHON is not set")
def test_arcade_lines_up_with_its_camera(tmp_path):
    display = ["xvfb-run", "-a"] if shutil.which("xvfb-run") else []
    path = tmp_path / "window.png"
    subprocess.run([*display, ARCADE_PYTHON, "-c", ARCADE_GAME, path], check=True, timeout=120)
    picture = Image.open(path)
    assert picture.getbbox() == pytest.approx((20, 50, 41, 91), abs=1)
    assert picture.getpixel((20, 70)) == GROUP_COLORS[0]
