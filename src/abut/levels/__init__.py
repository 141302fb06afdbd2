"""Levels from Tiled, LDtk, CSV and plain text.

A reader turns its format into a `Draft`, `_roles` decides what each thing in it is for, `_view`
how it is seen, and `_build` makes the `Level`. Its looks stay packed in `_art` until asked for.
"""

from abut.levels._errors import LevelError
from abut.levels._level import Collider, Layer, Level, LevelObject
from abut.levels._load import load_level, load_levels
from abut.levels._tile import Tile

__all__ = [
    "Collider",
    "Layer",
    "Level",
    "LevelError",
    "LevelObject",
    "Tile",
    "load_level",
    "load_levels",
]
