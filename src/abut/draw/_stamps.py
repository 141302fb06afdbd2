"""A level's sprites at one zoom: where each lands, and its pixels as they are drawn there.

Places are in pixels of the whole zoomed level. Each edge is rounded by itself, so that tiles
which touch leave no seam at any zoom.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Container, Iterator
from functools import lru_cache
from typing import Generic, TypeVar

from PIL import Image

from abut.draw._pictures import picture_of
from abut.levels._art import WHITE, Face, Placed, Sprite, Style
from abut.levels._level import Looks
from abut.levels._outline import Rectangle, Transform, shift, stretch

T = TypeVar("T")
Rect = tuple[int, int, int, int]
Spot = tuple[Sprite, Rect]

_LARGEST_KEPT = 256 * 256  # pixels; of a larger sprite only the part in view is ever made
_MOST_KEPT = 2048
_SMALLEST_CELL = 3  # pixels; where cells are smaller, one stands for several


class Stamps(Generic[T]):
    """Those of one layer. `convert` turns a picture into whatever the renderer draws with."""

    def __init__(self, looks: Looks, zoom: float, convert: Callable[[Image.Image], T]) -> None:
        self._art, self._style = looks.art, looks.style
        self._zoom = zoom
        self._convert = convert
        self._step = looks.art.step_for(_SMALLEST_CELL / zoom)
        self._whole = lru_cache(maxsize=_MOST_KEPT)(self._part)

    def spots(self, area: Rect, erased: Container[Placed] = ()) -> Iterator[Spot]:
        """The sprites that show in an area, in drawing order."""
        zoom, floor = self._zoom, math.floor
        area_left, area_top, area_right, area_bottom = (
            *area[:2],
            area[0] + area[2],
            area[1] + area[3],
        )
        for placed in self._art.within(Rectangle(*(side / zoom for side in area)), self._step):
            sprite, x, y = placed
            box = sprite.box
            left, right = floor((x + box.x) * zoom + 0.5), floor((x + box.x + box.w) * zoom + 0.5)
            top, bottom = floor((y + box.y) * zoom + 0.5), floor((y + box.y + box.h) * zoom + 0.5)
            is_across = left < right and left < area_right and right > area_left
            is_down = top < bottom and top < area_bottom and bottom > area_top
            if is_across and is_down and sprite.face.image and placed not in erased:
                yield sprite, (left, top, right - left, bottom - top)

    def stamp(self, spot: Spot, area: Rect, time: float) -> tuple[T | None, tuple[int, int]]:
        """What to draw for a sprite, and where from the area's top left."""
        sprite, (x, y, w, h) = spot
        face = frame_at(sprite.face, time) if sprite.face.frames else sprite.face
        x, y = x - area[0], y - area[1]
        if w * h <= _LARGEST_KEPT:
            return self._whole(sprite, face, w, h), (x, y)
        left, top, right, bottom = max(x, 0), max(y, 0), min(x + w, area[2]), min(y + h, area[3])
        part = left - x, top - y, right - left, bottom - top
        return self._part(sprite, face, w, h, part), (left, top)

    def _part(
        self, sprite: Sprite, face: Face, w: int, h: int, part: Rect | None = None
    ) -> T | None:
        """Some of a sprite that is drawn `w` by `h`, or all of it."""
        if (picture := picture_of(face)) is None:
            return None
        box, (face_w, face_h) = sprite.box, sprite.face.size
        source_w, source_h = face.source[2:] if face.source else picture.size
        drawing = stretch(face_w / source_w, face_h / source_h).then(sprite.transform)
        drawing = drawing.then(shift(-box.x, -box.y)).then(stretch(w / box.w, h / box.h))
        if part is None and self._zoom < 1:
            picture, drawing = _shrunk(picture, drawing)
        x, y, w, h = part or (0, 0, w, h)
        if (back := drawing.then(shift(-x, -y)).inverse()) is None:
            return None
        rows = back.xx, back.xy, back.dx, back.yx, back.yy, back.dy
        drawn = picture.transform((w, h), Image.Transform.AFFINE, rows)
        return self._convert(_tinted(drawn, self._style, sprite.opacity))


def frame_at(face: Face, time: float) -> Face:
    total = sum(milliseconds for _, milliseconds in face.frames)
    left = round(time * 1000, 6) % total if total else 0
    for frame, milliseconds in face.frames:
        left -= milliseconds
        if left < 0:
            return frame
    return face.frames[0][0]


def _shrunk(picture: Image.Image, drawing: Transform) -> tuple[Image.Image, Transform]:
    """Pixels are averaged where they are made smaller, as skipping some would sparkle."""
    scales = math.hypot(drawing.xx, drawing.yx), math.hypot(drawing.xy, drawing.yy)
    w, h = (max(round(side * min(k, 1)), 1) for side, k in zip(picture.size, scales, strict=True))
    smaller = picture.resize((w, h), Image.Resampling.BOX)
    return smaller, stretch(picture.width / w, picture.height / h).then(drawing)


def _tinted(picture: Image.Image, style: Style, opacity: float) -> Image.Image:
    *color, alpha = style.tint
    factors = *color, alpha * style.opacity * opacity
    if factors == WHITE:
        return picture
    return picture.point([round(level * k / 255) for k in factors for level in range(256)])
