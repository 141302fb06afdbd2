"""Every Python block of the README and the manual runs: a page's in order, in one namespace."""

import os
import re
from pathlib import Path

import pytest
from support.autoplay import hold, play_pygame, run_with_arcade, until

import abut

pytest.importorskip("pygame")

ROOT = Path(__file__).parents[2]
DOCS = ROOT / "docs"
PAGES = [ROOT / "README.md", *sorted(DOCS.glob("*.md"))]
BLOCK = re.compile(r"^```python\b[^\n]*\n(.*?)^```", re.MULTILINE | re.DOTALL)


def blocks(page):
    """Each is padded, so that a traceback gives the line of the page."""
    text = page.read_text(encoding="utf-8")
    return ["\n" * text.count("\n", 0, found.start(1)) + found[1] for found in BLOCK.finditer(text)]


def uses(library, block):
    return re.search(rf"\bimport {library}\b|\b{library}\.\w", block) is not None


def watch(game):
    yield from hold("", 30)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_page_runs(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    play_pygame([block for block in blocks(page) if not uses("arcade", block)], page, watch)


@pytest.mark.skipif("ABUT_ARCADE_PYTHON" not in os.environ, reason="ABUT_ARCADE_PYTHON is not set")
def test_blocks_for_arcade_run(tmp_path):
    for page in PAGES:
        if any(uses("arcade", block) for block in blocks(page)):
            script = tmp_path / f"{page.stem}_page.py"
            source = "".join(block for block in blocks(page) if not uses("pygame", block))
            script.write_text(source, encoding="utf-8")
            run_with_arcade(ROOT / "tests" / "support" / "autoplay.py", script, cwd=tmp_path)


def test_every_public_name_is_in_the_reference():
    listed = re.findall(r"^::: abut\.(\w+)$", (DOCS / "api.md").read_text("utf-8"), re.MULTILINE)
    assert set(abut.__all__) - set(listed) == set()


def tutorial_files():
    """The reader's game.py after each block: a loop replaces the last, and the rest goes above."""
    above, loop = "", ""
    for block in blocks(DOCS / "tutorial.md"):
        if block.lstrip().startswith("# The game loop"):
            loop = block
        else:
            above += block
        if loop:
            yield above + loop


def test_tutorial_runs_after_every_step():
    def player(game):
        yield from until(lambda: game.player.on_floor)
        assert game.player.bottom == 384

    for source in tutorial_files():
        assert play_pygame([source], "game.py", player)


def test_tutorial_game_can_be_won_with_every_coin():
    def player(game):
        body = game.player

        def jump_at(x, keys="right"):
            yield from until(lambda: body.x >= x, "right")
            yield from hold(f"{keys} space", 2)
            yield from until(lambda: body.on_floor, f"{keys} space")
            yield ""

        yield from until(lambda: body.on_floor)
        yield from until(lambda: body.center == game.start, "right")  # into the lava
        assert game.score == 1
        (enemy,) = game.world.bodies("enemy")
        yield from until(lambda: body.on_floor and enemy.left - body.right < 45, limit=900)
        yield from until(lambda: not enemy.alive, "space", limit=60)
        yield from until(lambda: body.on_floor)

        yield from jump_at(270)
        yield from until(lambda: body.x >= 540, "right")
        yield from until(lambda: body.center == game.start, "left")
        assert game.score == 2

        yield from until(lambda: body.on_floor)
        yield from jump_at(100, keys="")
        for x in (170, 390, 560):
            yield from jump_at(x)
        yield from until(lambda: game.won, "right", limit=60)
        assert game.score == 6

    *_, source = tutorial_files()
    assert play_pygame([source], "game.py", player)
