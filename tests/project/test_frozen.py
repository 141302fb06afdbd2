"""A game that PyInstaller freezes, with no flags, runs compiled."""

import os
import subprocess
import sys

import pytest

import abut

GAME = """
import pickle
import abut

world = abut.World()
abut.load_level("room.txt").add_to(world)
world.rules.block("hero", by="solid")
hero = world.add((20, 0, 8, 8), "hero", gravity=900)
for _ in range(60):
    world.step()
assert hero.on_floor
assert world.bulk.get([hero.id], "x").tolist() == [20]
assert world.visible(hero.center, 50, ignore=hero)
assert abut.Navigator(hero).path((8, 8), (40, 8))
assert pickle.loads(pickle.dumps(world)).digest() == world.digest()
print(abut.COMPILED, [name for name in abut.__all__ if not hasattr(abut, name)])
"""


@pytest.mark.slow
@pytest.mark.skipif(not abut.COMPILED, reason="games are shipped compiled")
def test_a_frozen_game_runs(tmp_path):
    pytest.importorskip("PyInstaller")
    (tmp_path / "game.py").write_text(GAME)
    (tmp_path / "room.txt").write_text("P   \n####")
    subprocess.run([sys.executable, "-m", "PyInstaller", "game.py"], cwd=tmp_path, check=True)
    game = tmp_path / "dist" / "game" / ("game.exe" if os.name == "nt" else "game")
    result = subprocess.run([game], cwd=tmp_path, capture_output=True, text=True)
    assert result.stdout == "True []\n", result.stderr
