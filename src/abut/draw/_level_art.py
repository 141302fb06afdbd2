"""Keeps what has been drawn of one level, and puts it where the camera sees it."""

from __future__ import annotations

import math
from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

import pygame
from PIL import Image

from abut.draw._sheet import Sheet
from abut.draw._stamps import Frames, Pixel, Stamps
from abut.draw._view import View
from abut.levels._art import Placed, box_of
from abut.levels._level import Layer, Looks

_SPARE_SHEETS = 6  # for more cameras, as on a split screen
_NEAR = 1 / 8  # of the view; a camera that is further from all the last ones is another camera


class _Use(NamedTuple):
    """What a sheet is good for."""

    layers: tuple[Looks, ...]
    zoom: float
    size: Pixel
    blend: int


class LevelArt:
    def __init__(self, layer_count: int) -> None:
        self._erased: set[Placed] = set()
        self._frames = Frames(0)
        self._sheets: list[tuple[_Use, Sheet]] = []  # the last used comes first
        self._most_sheets = layer_count + _SPARE_SHEETS

    def draw(
        self, layers: Iterable[Layer], surface: pygame.Surface, view: View, time: float
    ) -> None:
        # Only with premultiplied alpha does merging translucent layers change no colour. But a
        # surface that has alpha itself must not be left so.
        blend = 0 if surface.get_flags() & pygame.SRCALPHA else pygame.BLEND_PREMULTIPLIED
        clip, self._frames = surface.get_clip(), Frames(time)
        drawn = [layer._looks for layer in layers if layer._looks.art.images]
        for _, run in groupby(drawn, key=lambda looks: looks.style.parallax):
            together = tuple(run)
            x, y = _corner(together[0], view)
            corner, zoom = (x + clip.x, y + clip.y), view.zoom * together[0].to_world.xx
            sheet = self._sheet(_Use(together, zoom, clip.size, blend), corner)
            sheet.draw(surface, clip.topleft, corner, self._frames)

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
        for use, sheet in self._sheets:
            edges = box.x, box.y, box.x + box.w, box.y + box.h
            sheet.repaint([edge * use.zoom for edge in edges], self._frames)

    def _sheet(self, use: _Use, corner: Pixel) -> Sheet:
        alike = [sheet for other, sheet in self._sheets if other == use]
        sheet = min(alike, key=lambda sheet: math.dist(sheet.corner, corner), default=None)
        if sheet is None or math.dist(sheet.corner, corner) > _NEAR * max(use.size):
            convert = _premultiplied if use.blend else _straight
            stamps = sheet.layers if sheet else [Stamps(a, use.zoom, convert) for a in use.layers]
            sheet = Sheet(stamps, use.size, corner, use.blend, self._erased)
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
    corner = view.offset[0] / to_world.xx, (top - to_world.dy) / to_world.yy
    x, y = (
        start * zoom - (1 - parallax) * ((start - origin) * zoom + side / 2)
        for start, side, parallax, origin in zip(
            corner, (w, h), style.parallax, style.parallax_origin, strict=True
        )
    )
    return math.floor(x + 0.5), math.floor(y + 0.5)
