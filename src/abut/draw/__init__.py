"""Debug drawing, for pygame, arcade or any renderer that can draw a line."""

from abut.draw._arcade import draw_arcade
from abut.draw._debug import Canvas, draw_debug
from abut.draw._pygame import draw_pygame

__all__ = ["Canvas", "draw_arcade", "draw_debug", "draw_pygame"]
