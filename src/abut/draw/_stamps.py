"""A level's sprites at one zoom: where each lands, and its pixels as they are drawn there.

Places are in pixels of the whole zoomed level. Each edge is rounded by itself, so that tiles
which touch leave no seam at any zoom.
"""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial
from itertools import accumulate, compress, cycle, filterfalse
from math import floor, hypot
from typing import Generic, TypeVar

from PIL import Image

from abut.draw._pictures import is_opaque, picture_of
from abut.levels._art import EMPTY, WHITE, Cells, Face, Placed, Sprite, Style
from abut.levels._level import Looks
from abut.levels._outline import Rectangle, Transform, shift, stretch

T = TypeVar("T")
Rect = tuple[int, int, int, int]
Pixel = tuple[int, int]

_LARGEST_KEPT = 256 * 256  # pixels; of a larger sprite only the part in view is ever made
_MOST_KEPT = 2048
_SMALLEST_CELL = 3  # pixels; where cells are smaller, one stands for several


class Frames(dict[Face, Face]):
    """The frame that each animated tile shows at one time."""

    def __init__(self, seconds: float) -> None:
        self._milliseconds = round(seconds * 1000, 6)

    def __missing__(self, face: Face) -> Face:
        ends = list(accumulate(milliseconds for _, milliseconds in face.frames))
        index = bisect_right(ends, self._milliseconds % ends[-1]) if ends[-1] else 0
        frame = self[face] = face.frames[index % len(ends)][0]
        return frame


@dataclass(slots=True)
class Animation(Generic[T]):
    face: Face
    stamp_of: Callable[[Face], T]  # takes one of the face's frames


# A stamp, where it goes from an area's top left, and how it changes if it does.
Mark = tuple[T, Pixel, Animation[T] | None]
# The same for many, as three lists, which loops in C can fill and draw.
Marks = tuple[list[T], list[Pixel], list[Animation[T] | None]]


class Stamps(Generic[T]):
    """Those of one layer. `convert` turns a picture into whatever the renderer draws with."""

    def __init__(self, looks: Looks, zoom: float, convert: Callable[[Image.Image], T]) -> None:
        self._art, self._style = looks.art, looks.style
        self._zoom = zoom
        self._convert = convert
        self._nothing = convert(Image.new("RGBA", (1, 1)))
        self._step = looks.art.step_for(_SMALLEST_CELL / zoom)
        self._whole = lru_cache(maxsize=_MOST_KEPT)(self._part)
        # The stamps of still sprites that are a whole number of pixels wherever they are.
        self._rigid: dict[Sprite, T] = {}
        # By symbol, the marks of a mosaic's cells.
        self._cell_stamps: dict[str, T] = {}
        self._cell_animations: dict[str, Animation[T]] = {}

    @cached_property
    def is_opaque(self) -> bool:
        """Whether its sprites never overlap, and each hides all that is behind it."""
        if not self._art.is_mosaic or self._style.opacity * self._style.tint[3] < 255:
            return False
        faces = {sprite.face for sprite in self._art.sprites()}
        return all(map(is_opaque, faces.union(frame for face in faces for frame, _ in face.frames)))

    @cached_property
    def _mosaic(self) -> Cells | None:
        """The layer, if each sprite fills its cell and that is a whole number of pixels."""
        art = self._art
        if not (isinstance(art, Cells) and art.is_mosaic and art.sprites() and self._step == 1):
            return None
        w, h = (side * self._zoom for side in art.sprites()[0].edges[2:])
        return art if w % 1 == h % 1 == 0 and w * h <= _LARGEST_KEPT else None

    @cached_property
    def _cell_rect(self) -> Rect:
        _, _, w, h = next(iter(self._art.sprites())).edges
        return 0, 0, round(w * self._zoom), round(h * self._zoom)

    def marks(self, area: Rect, frames: Frames, erased: Collection[Placed] = ()) -> Marks[T]:
        """What shows in an area, in drawing order. This is the loop that scrolling waits for."""
        zoom, rigid, (area_x, area_y, area_w, area_h) = self._zoom, self._rigid, area
        if self._mosaic and not any(
            -sprite.edges[2] * zoom - 1 < x * zoom - area_x <= area_w
            and -sprite.edges[3] * zoom - 1 < y * zoom - area_y <= area_h
            for sprite, x, y in erased
        ):
            return self._cell_marks(self._mosaic, area, frames)
        marks: list[Mark[T]] = []
        found = self._art.within(Rectangle(*(side / zoom for side in area)), self._step)
        for sprite, x, y in filterfalse(erased.__contains__, found) if erased else found:
            x0, y0, x1, y1 = sprite.edges
            left, top = floor((x + x0) * zoom + 0.5) - area_x, floor((y + y0) * zoom + 0.5) - area_y
            if sprite in rigid:
                marks.append((rigid[sprite], (left, top), None))
                continue
            w = floor((x + x1) * zoom + 0.5) - area_x - left
            h = floor((y + y1) * zoom + 0.5) - area_y - top
            if w and h and -w < left < area_w and -h < top < area_h:
                marks.append(self._mark(sprite, (left, top, w, h), area, frames))
        return [mark[0] for mark in marks], [mark[1] for mark in marks], [mark[2] for mark in marks]

    def _cell_marks(self, cells: Cells, area: Rect, frames: Frames) -> Marks[T]:
        """The same marks, with the work done once for each column, row and kind of cell."""
        zoom, (x, y, w, h), stamps = self._zoom, area, self._cell_stamps
        left, top, columns, symbols = cells.block(Rectangle(x / zoom, y / zoom, w / zoom, h / zoom))
        if not (filled := symbols.replace(EMPTY, "")):
            return [], [], []
        if len(stamps) > _MOST_KEPT:
            stamps.clear()
        _, _, wide, high = rect = self._cell_rect
        for symbol in set(filled).difference(stamps):
            sprite = cells.by_symbol(1)[symbol]
            stamps[symbol], _, animation = self._mark(sprite, rect, area, frames)
            if animation:
                self._cell_animations[symbol] = animation
        for symbol, animation in self._cell_animations.items():
            if symbol in filled:
                stamps[symbol] = animation.stamp_of(frames[animation.face])
        x, y = floor(left * zoom + 0.5) - x, floor(top * zoom + 0.5) - y
        lefts = range(x, x + columns * wide, wide)
        tops = sorted([*range(y, y + len(symbols) // columns * high, high)] * columns)
        places = list(compress(zip(cycle(lefts), tops), map(ord, symbols)))  # EMPTY is 0
        animations = list(map(self._cell_animations.get, filled))
        return list(map(stamps.__getitem__, filled)), places, animations

    def _mark(self, sprite: Sprite, rect: Rect, area: Rect, frames: Frames) -> Mark[T]:
        (x, y, w, h), face = rect, sprite.face
        if w * h <= _LARGEST_KEPT:
            place, stamp_of = (x, y), partial(self._whole, sprite, w, h, None)
            is_rigid = (w, h) == (sprite.box.w * self._zoom, sprite.box.h * self._zoom)
            if is_rigid and not face.frames and len(self._rigid) < _MOST_KEPT:
                self._rigid[sprite] = stamp_of(face)
        else:
            place = left, top = max(x, 0), max(y, 0)
            part = left - x, top - y, min(x + w, area[2]) - left, min(y + h, area[3]) - top
            stamp_of = partial(self._part, sprite, w, h, part)
        if face.frames:
            return stamp_of(frames[face]), place, Animation(face, stamp_of)
        return stamp_of(face), place, None

    def _part(self, sprite: Sprite, w: int, h: int, part: Rect | None, face: Face) -> T:
        """Some of a sprite that is drawn `w` by `h`, or all of it."""
        if (picture := picture_of(face)) is None:
            return self._nothing
        box, (face_w, face_h) = sprite.box, sprite.face.size
        source_w, source_h = face.source[2:] if face.source else picture.size
        drawing = stretch(face_w / source_w, face_h / source_h).then(sprite.transform)
        drawing = drawing.then(shift(-box.x, -box.y)).then(stretch(w / box.w, h / box.h))
        if part is None and self._zoom < 1:
            picture, drawing = _shrunk(picture, drawing)
        x, y, w, h = part or (0, 0, w, h)
        if (back := drawing.then(shift(-x, -y)).inverse()) is None:
            return self._nothing
        rows = back.xx, back.xy, back.dx, back.yx, back.yy, back.dy
        drawn = picture.transform((w, h), Image.Transform.AFFINE, rows)
        return self._convert(_tinted(drawn, self._style, sprite.opacity))


def _shrunk(picture: Image.Image, drawing: Transform) -> tuple[Image.Image, Transform]:
    """Pixels are averaged where they are made smaller, as skipping some would sparkle."""
    scales = hypot(drawing.xx, drawing.yx), hypot(drawing.xy, drawing.yy)
    w, h = (max(round(side * min(k, 1)), 1) for side, k in zip(picture.size, scales, strict=True))
    smaller = picture.resize((w, h), Image.Resampling.BOX)
    return smaller, stretch(picture.width / w, picture.height / h).then(drawing)


def _tinted(picture: Image.Image, style: Style, opacity: float) -> Image.Image:
    *color, alpha = style.tint
    factors = *color, alpha * style.opacity * opacity
    if factors == WHITE:
        return picture
    return picture.point([round(level * k / 255) for k in factors for level in range(256)])
