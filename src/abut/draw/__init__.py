"""Debug drawing, for any renderer that can draw a line, and a level's own art for pygame."""

from abut.draw._arcade import draw_arcade
from abut.draw._debug import Canvas, draw_debug
from abut.draw._level import draw_level
from abut.draw._pygame import draw_pygame

__all__ = ["Canvas", "draw_arcade", "draw_debug", "draw_level", "draw_pygame"]
