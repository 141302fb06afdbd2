"""Exact, deterministic collision and movement for 2D games."""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING as _TYPE_CHECKING

from abut._build import COMPILED  # first, since it lets Python find the compiled modules

# isort: split
from abut._body import Body
from abut._bulk import Bulk
from abut._contact import Contact, Hit
from abut._events import ContactList, Events
from abut._format import SnapshotError
from abut._platformer import Platformer
from abut._rules import Rules
from abut._shapes import Box, Capsule, Circle, Polygon
from abut._tiles import Tiles
from abut._world import World

if _TYPE_CHECKING:
    from abut.check._check_level import check_level
    from abut.check._check_levels import check_levels
    from abut.check._result import CheckResult
    from abut.draw._arcade import draw_arcade
    from abut.draw._debug import Canvas, draw_debug
    from abut.draw._level import draw_level
    from abut.draw._pygame import draw_pygame
    from abut.levels._errors import LevelError
    from abut.levels._level import Level
    from abut.levels._load import load_level, load_levels
    from abut.navigation._navigator import Navigator

__all__ = [
    "COMPILED",
    "Body",
    "Box",
    "Bulk",
    "Canvas",
    "Capsule",
    "CheckResult",
    "Circle",
    "Contact",
    "ContactList",
    "Events",
    "Hit",
    "Level",
    "LevelError",
    "Navigator",
    "Platformer",
    "Polygon",
    "Rules",
    "SnapshotError",
    "Tiles",
    "World",
    "check_level",
    "check_levels",
    "draw_arcade",
    "draw_debug",
    "draw_level",
    "draw_pygame",
    "load_level",
    "load_levels",
]

# Loaded on first use, since many games never need them.
_LAZY = {
    "check": "abut.check",
    "CheckResult": "abut.check._result",
    "check_level": "abut.check._check_level",
    "check_levels": "abut.check._check_levels",
    "draw": "abut.draw",
    "Canvas": "abut.draw",
    "draw_arcade": "abut.draw",
    "draw_debug": "abut.draw",
    "draw_level": "abut.draw",
    "draw_pygame": "abut.draw",
    "levels": "abut.levels",
    "Level": "abut.levels",
    "LevelError": "abut.levels",
    "load_level": "abut.levels",
    "load_levels": "abut.levels",
    "navigation": "abut.navigation",
    "Navigator": "abut.navigation",
}

if not _TYPE_CHECKING:  # which would take any misspelt name to be valid

    def __getattr__(name: str) -> object:
        if name not in _LAZY:
            raise AttributeError(f"module 'abut' has no attribute {name!r}")
        module = _import_module(_LAZY[name])
        globals()[name] = getattr(module, name) if name in __all__ else module
        return globals()[name]

    def __dir__() -> list[str]:
        return sorted({*globals(), *_LAZY})
