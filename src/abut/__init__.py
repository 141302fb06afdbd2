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

__all__ = [
    "COMPILED",
    "Body",
    "Box",
    "Bulk",
    "Circle",
    "Contact",
    "ContactList",
    "Events",
    "Hit",
    "Platformer",
    "Polygon",
    "Rules",
    "SnapshotError",
    "Tiles",
    "World",
]
