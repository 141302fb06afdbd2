"""Exact, deterministic collision and movement for 2D games."""

from abut._body import Body
from abut._build import COMPILED
from abut._bulk import Bulk
from abut._contact import Contact, Hit
from abut._events import ContactList, Events
from abut._format import SnapshotError
from abut._platformer import Platformer
from abut._rules import Rules
from abut._shapes import Box, Circle, Polygon
from abut._tiles import Tiles
from abut._world import World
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

__all__ = [
    "COMPILED",
    "Body",
    "Box",
    "Bulk",
    "Canvas",
    "CheckResult",
    "Circle",
    "Contact",
    "ContactList",
    "Events",
    "Hit",
    "Level",
    "LevelError",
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
