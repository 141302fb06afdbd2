"""Keeps what has been drawn of one level, and puts it where the camera sees it."""

from __future__ import annotations

import math
from collections import OrderedDict
from collections.abc import Iterable
from itertools import groupby

import pygame

from abut.draw._sheet import Sheet
from abut.draw._view import View
from abut.levels._art import Placed
from abut.levels._level import Layer, Looks

_SPARE_SHEETS = 8


class LevelArt:
    def __init__(self, layer_count: int) -> None:
        self._erased: set[Placed] = set()
        self._sheets: OrderedDict[tuple[tuple[Looks, ...], float], Sheet] = OrderedDict()
        self._most_sheets = layer_count + _SPARE_SHEETS

    def _sheet(self, layers: tuple[Looks, ...], zoom: float) -> Sheet:
        """The sheet of some layers at a zoom. Those that were used last are kept."""
        sheet = self._sheets.pop((layers, zoom), None) or Sheet(layers, zoom, self._erased)
        self._sheets[layers, zoom] = sheet
        if len(self._sheets) > self._most_sheets:
            self._sheets.popitem(last=False)
        return sheet

    def draw(
        self, layers: Iterable[Layer], surface: pygame.Surface, view: View, time: float
    ) -> None:
        drawn = [layer._looks for layer in layers if layer._looks.art.images]
        for _, run in groupby(drawn, key=lambda looks: looks.style.parallax):
            together = tuple(run)
            zoom = view.zoom * together[0].to_world.xx
            self._sheet(together, zoom).draw(surface, _corner(together[0], view), time)

    def erase(self, placed: Placed) -> None:
        """Leave out one sprite from now on, such as a coin that was collected."""
        self._erased.add(placed)
        for sheet in self._sheets.values():
            sheet.redraw(placed.box)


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
