"""Keeps what has been drawn of one level, and puts it where the camera sees it."""

from __future__ import annotations

import math
from collections.abc import Iterable
from itertools import groupby
from operator import is_

import pygame
from PIL import Image

from abut.draw._sheet import Sheet
from abut.draw._stamps import Frames, Pixel, Stamps
from abut.draw._view import View
from abut.levels._art import Placed, box_of
from abut.levels._level import Layer, Looks

_SPARE_SHEETS = 6  # for more cameras, as on a split screen
_NEAR = 1 / 8  # of the view; a camera that is further from all the last ones is another camera

# What a sheet is good for: layers, zoom, size and blend.
_Use = tuple[tuple[Looks, ...], float, Pixel, int]


class LevelArt:
    def __init__(self, layer_count: int) -> None:
        self._erased: set[Placed] = set()
        self._frames = Frames(0)
        self._sheets: list[tuple[_Use, Sheet]] = []  # the last used comes first
        self._layers: list[Layer] = []  # of the last call
        self._runs: list[tuple[Looks, ...]] = []
        self._most_sheets = layer_count + _SPARE_SHEETS

    def draw(
        self, layers: Iterable[Layer], surface: pygame.Surface, view: View, time: float
    ) -> None:
        # Only with premultiplied alpha does merging translucent layers change no colour. But a
        # surface that has alpha itself must not be left so.
        blend = 0 if surface.get_flags() & pygame.SRCALPHA else pygame.BLEND_PREMULTIPLIED
        (left, top, w, h), self._frames = surface.get_clip(), Frames(time)
        for run in self._runs_of(list(layers)):
            x, y = _corner(run[0], view)
            corner, zoom = (x + left, y + top), view.zoom * run[0].to_world.xx
            sheet = self._sheet((run, zoom, (w, h), blend), corner)
            sheet.draw(surface, (left, top), corner, self._frames)

    def _runs_of(self, layers: list[Layer]) -> list[tuple[Looks, ...]]:
        """Those that scroll together."""
        if len(layers) != len(self._layers) or not all(map(is_, layers, self._layers)):
            drawn = [layer._looks for layer in layers if layer._looks.art.images]
            runs = groupby(drawn, key=lambda looks: looks.style.parallax)
            self._layers, self._runs = layers, [tuple(run) for _, run in runs]
        return self._runs

    def erase(self, placed: Placed) -> None:
        """Leave out one sprite from now on, such as a coin that was collected."""
        self._erased.add(placed)
        self._repaint(placed)

    def erase_only(self, sprites: set[Placed]) -> None:
        """Leave out these, and bring back any others."""
        changed = sprites ^ self._erased
        self._erased ^= changed
        for placed in changed:
            self._repaint(placed)

    def _repaint(self, placed: Placed) -> None:
        box = box_of(placed)
        for (_, zoom, _, _), sheet in self._sheets:
            edges = box.x, box.y, box.x + box.w, box.y + box.h
            sheet.repaint([edge * zoom for edge in edges], self._frames)

    def _sheet(self, use: _Use, corner: Pixel) -> Sheet:
        run, zoom, size, blend = use
        alike = [sheet for other, sheet in self._sheets if other == use]
        sheet = min(alike, key=lambda sheet: math.dist(sheet.corner, corner), default=None)
        if sheet is None or math.dist(sheet.corner, corner) > _NEAR * max(size):
            convert = _premultiplied if blend else _straight
            stamps = sheet.layers if sheet else [Stamps(looks, zoom, convert) for looks in run]
            sheet = Sheet(stamps, size, corner, blend, self._erased)
        others = [entry for entry in self._sheets if entry[1] is not sheet]
        self._sheets = [(use, sheet), *others[: self._most_sheets]]
        return sheet


def _straight(picture: Image.Image) -> pygame.Surface:
    return pygame.image.frombytes(picture.tobytes("raw", "BGRA"), picture.size, "BGRA")


def _premultiplied(picture: Image.Image) -> pygame.Surface:
    return _straight(picture).premul_alpha()


def _corner(looks: Looks, view: View) -> tuple[int, int]:
    """The pixel of the zoomed layer that is at the view's top left."""
    to_world, style = looks.to_world, looks.style
    zoom, (w, h) = view.zoom * to_world.xx, view.size
    top = view.offset[1] + h / view.zoom if view.y_up else view.offset[1]
    left, top = view.offset[0] / to_world.xx, (top - to_world.dy) / to_world.yy
    (across, down), (origin_x, origin_y) = style.parallax, style.parallax_origin
    x = left * zoom - (1 - across) * ((left - origin_x) * zoom + w / 2)
    y = top * zoom - (1 - down) * ((top - origin_y) * zoom + h / 2)
    return math.floor(x + 0.5), math.floor(y + 0.5)
