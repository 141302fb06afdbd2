"""The same calls give the same bits: compiled, interpreted, and in WebAssembly."""

import os
import subprocess
from pathlib import Path

import pytest
from determinism import scene

import abut

HERE = Path(__file__).parent
GOLDEN = (HERE / "digest.txt").read_text().strip()


@pytest.fixture(scope="module")
def log():
    return scene.play()


def test_this_build_gives_the_golden_digest(log):
    assert log.hash.hexdigest() == GOLDEN


def test_no_fast_path_changes_a_bit():
    assert scene.play(fast=False).hash.hexdigest() == GOLDEN


def test_everything_happens_in_the_scene(log):
    states = {"idle", "run", "jump", "fall", "wall_slide", "climb"}
    events = {"begin", "owner's begin", "owner's stay", "owner's end", "removal", "crushed"}
    game = {"spring", "sword", "graze", "broken tile", "ride", "hit", "push", "move", "passed"}
    calls = {"raycast", "raycast_all", "cast", "query", "contacts", "advance", "fork", "turning"}
    assert (states | events | game | calls) - set(log.counts) == set()


@pytest.mark.skipif("ABUT_PYODIDE" not in os.environ, reason="ABUT_PYODIDE is not set")
def test_webassembly_gives_the_golden_digest():
    sources = Path(abut.__file__).parents[1]
    python = ["node", HERE.parent / "support/in_pyodide.mjs", os.environ["ABUT_PYODIDE"], sources]
    script = "import scene, sys; print(sys.platform, scene.play().hash.hexdigest())"
    command = [*python, "-c", script]
    result = subprocess.run(command, cwd=HERE, capture_output=True, text=True, timeout=600)
    assert result.returncode == 0, result.stderr[-3000:]
    assert result.stdout.split() == ["emscripten", GOLDEN]
