"""Levels from Tiled, LDtk and plain text.

A reader turns its format into a `Draft`, `_roles` decides what each thing in it is for,
and `_build` makes the `Level`.
"""

from abut.levels._errors import LevelError
from abut.levels._level import Collider, Layer, Level, LevelObject
from abut.levels._load import load_level

__all__ = ["Collider", "Layer", "Level", "LevelError", "LevelObject", "load_level"]
