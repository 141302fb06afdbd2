"""A picture of a level's colliders, with a legend. It needs no window and no pygame."""

from __future__ import annotations

import argparse
import os
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from abut._shapes import Circle, Shape
from abut._tiles import Tiles
from abut.check._hero import Point
from abut.cli._files import whole_file
from abut.cli._printable import printable
from abut.draw._lines import corners
from abut.levels import Level

if TYPE_CHECKING:
    from PIL import Image

# In the order of drawing. The hues are Okabe and Ito's, which colour-blind people can tell apart.
_COLORS = {
    "solid": "#4a5160",
    "one_way": "#56b4e9",
    "ladder": "#cc79a7",
    "hazard": "#d55e00",
    "pickup": "#e6b800",
    "goal": "#009e73",
}
_SPAWN, _INK, _PAPER, _MAP = "#0072b2", "#20242c", "#ffffff", "#eef0f4"
_FORMATS = {".png": "PNG", ".jpg": "JPEG", ".jpeg": "JPEG", ".gif": "GIF", ".bmp": "BMP"}
_OVER_ART = 0.55  # the opacity of colliders

# Sizes in pixels.
_LARGEST = 1600, 1200
_NARROWEST = 900
_LARGEST_CELL = 40
_SMALLEST_SHAPED_CELL = 3
_MARGIN = 16
_BAND = 40  # for the title above and the legend below
_FONT_SIZE = 15
_MARKER_RADIUS = 7


def picture_path(text: str) -> str:
    """An argparse `type` that refuses a file name in a format that cannot be saved."""
    if Path(text).suffix.lower() not in _FORMATS:
        raise argparse.ArgumentTypeError(f"{text!r} must end in one of {', '.join(_FORMATS)}")
    return text


def save_image(image: Image.Image, path: str | os.PathLike[str]) -> None:
    with whole_file(path) as file:
        image.save(file, _FORMATS[Path(path).suffix.lower()])


class Picture:
    """A level's colliders and spawn. Dots and rings, in world coordinates, can go on top."""

    def __init__(self, level: Level, with_art: bool = False) -> None:
        from PIL import Image, ImageDraw, ImageFont

        self._level = level
        left, top, right, bottom = level.bounds
        w, h = max(right - left, 1), max(abs(bottom - top), 1)
        self._zoom = min(_LARGEST[0] / w, _LARGEST[1] / h, _LARGEST_CELL / min(level.tile_size))
        width = max(round(w * self._zoom) + 2 * _MARGIN, _NARROWEST)
        self._image = Image.new("RGB", (width, round(h * self._zoom) + 2 * _BAND), _PAPER)
        self._pen = ImageDraw.Draw(self._image)
        self._font = ImageFont.load_default(_FONT_SIZE)
        self._legend: dict[str, str] = {}
        self._pen.rectangle([self._pixel(left, top), self._pixel(right, bottom)], _MAP)
        self._write(_MARGIN, _BAND / 2, printable(level.name)[:100])
        art = self._image.copy() if with_art and self._draw_art() else None
        self._draw_colliders()
        if art is not None:
            self._image.paste(Image.blend(art, self._image, _OVER_ART))
        if level.spawn is not None:
            self.rings([level.spawn], "spawn", _SPAWN)

    def dots(self, points: Iterable[Point], label: str, color: str) -> None:
        """Small dots, for many places. `label` joins the legend if there are any."""
        for point in points:
            x, y = self._pixel(*point)
            self._pen.rectangle((x - 1, y - 1, x, y), color)
            self._legend[label] = color

    def rings(self, points: Iterable[Point], label: str, color: str) -> None:
        """Rings that stand out, for a few places. `label` joins the legend if there are any."""
        for point in points:
            frame = _around(self._pixel(*point), _MARKER_RADIUS)
            self._pen.ellipse(frame, outline=color, width=3)
            self._legend[label] = color

    def save(self, path: str | os.PathLike[str]) -> None:
        self._draw_legend()
        save_image(self._image, path)

    def _pixel(self, x: float, y: float) -> tuple[int, int]:
        left, top, _, _ = self._level.bounds
        down = top - y if self._level.y_up else y - top
        return _MARGIN + round((x - left) * self._zoom), _BAND + round(down * self._zoom)

    def _write(self, x: float, y: float, text: str) -> None:
        self._pen.text((x, y), text, _INK, self._font, anchor="lm")

    def _draw_legend(self) -> None:
        width, height = self._image.size
        self._pen.rectangle((0, height - _BAND + 8, width, height), _PAPER)
        x, y = _MARGIN + _MARKER_RADIUS, height - _BAND // 2 + 2
        for label, color in self._legend.items():
            self._pen.rectangle(_around((x, y), _MARKER_RADIUS), color)
            self._write(x + 2 * _MARKER_RADIUS, y, label)
            x += round(self._pen.textlength(label, self._font)) + 5 * _MARKER_RADIUS

    def _draw_art(self) -> bool:
        """Draw the level as its editor does, and say whether it has any art."""
        from PIL import Image

        from abut.draw._stamps import Frames, Stamps

        level, is_drawn = self._level, False
        left, top, right, bottom = level.bounds
        (x, y), (far_x, far_y) = self._pixel(left, top), self._pixel(right, bottom)
        area = round(left * self._zoom), round(top * self._zoom), far_x - x, far_y - y
        canvas = Image.new("RGB", area[2:], level.background or _MAP)
        for layer in level._drawing_order:
            if layer.visible and layer._looks.art.images:
                stamps = Stamps(layer._looks, self._zoom, lambda picture: picture)
                for stamp, place, _ in zip(*stamps.marks(area, Frames(0)), strict=True):
                    canvas.paste(stamp, place, stamp)
                    is_drawn = is_drawn or stamp.getbbox() is not None
        if is_drawn:
            self._image.paste(canvas, (x, y))
        return is_drawn

    def _draw_colliders(self) -> None:
        for role, color in _COLORS.items():
            for collider in self._level.colliders:
                if collider.role != role:
                    continue
                self._legend[role.replace("_", "-")] = color
                if isinstance(collider.shape, Tiles):
                    self._draw_tiles(collider.shape, color)
                else:
                    self._draw_shape(collider.shape, color)

    def _draw_shape(self, shape: Shape, color: str, at: Point = (0, 0)) -> None:
        if isinstance(shape, Circle):
            centre = self._pixel(shape.cx + at[0], shape.cy + at[1])
            self._pen.ellipse(_around(centre, shape.radius * self._zoom), color)
            return
        points = [self._pixel(x + at[0], y + at[1]) for x, y in corners(shape, self._zoom)]
        if len(set(points)) == 1:
            self._pen.ellipse(_around(points[0], 2), color)
        elif len(set(points)) == 2:
            self._pen.line(points, color, width=2)
        else:
            self._pen.polygon(points, color)

    def _draw_tiles(self, tiles: Tiles, color: str) -> None:
        """Whole cells are drawn all at once, as are shaped ones that are too small to make out."""
        rows = ["".join(map(str, tiles._row_values(row))) for row in range(tiles.rows)]
        (x, y), (w, h) = tiles.origin, tiles.size
        shaped = set().union(*rows) - {".", "#"}
        if min(w, h) * self._zoom < _SMALLEST_SHAPED_CELL:
            shaped.clear()
        low, high = self._pixel(x, y), self._pixel(x + tiles.columns * w, y + tiles.rows * h)
        size = max(high[0] - low[0], 1), max(abs(high[1] - low[1]), 1)
        self._image.paste(color, (low[0], min(low[1], high[1])), _mask(rows, shaped, size))
        shapes = {value: tiles._shapes_of(value, self._level.y_up) for value in shaped}
        for index, row in enumerate(rows if shapes else ()):
            row_y = y + (tiles.rows - 1 - index if self._level.y_up else index) * h
            for column, value in enumerate(row):
                for shape in shapes.get(value, ()):
                    self._draw_shape(shape, color, (x + column * w, row_y))


def _mask(rows: list[str], skipped: set[str], size: tuple[int, int]) -> Image.Image:
    """The filled cells, stretched to a size in pixels."""
    from PIL import Image

    cells = "".join(rows)
    shades = {ord(value): 0 if value == "." or value in skipped else 0x7F for value in set(cells)}
    mask = Image.frombytes("L", (len(rows[0]), len(rows)), cells.translate(shades).encode())
    # Any filled cell marks its pixel, so that thin platforms show in a large map.
    return mask.resize(size, Image.Resampling.BOX).point(lambda shade: 255 * (shade > 0))


def _around(centre: Point, radius: float) -> tuple[float, float, float, float]:
    return centre[0] - radius, centre[1] - radius, centre[0] + radius, centre[1] + radius
