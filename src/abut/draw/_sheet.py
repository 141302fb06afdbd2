"""Layers that scroll together, drawn once into square chunks, so a frame is a few large blits.

Chunks hold premultiplied alpha: only then does merging translucent layers change no colour.
"""

from __future__ import annotations

from collections import OrderedDict
from collections.abc import Container, Sequence
from itertools import product

import pygame
from PIL import Image

from abut.draw._stamps import Rect, Spot, Stamps, frame_at
from abut.levels._art import Face, Placed
from abut.levels._level import Looks
from abut.levels._outline import Rectangle

_SIDE = 128  # pixels
_FEWEST_KEPT = 256
_AHEAD = 1  # chunks made in each frame before they come into view, to spread the work

_Entry = tuple[Stamps[pygame.Surface], Spot]


class Sheet:
    def __init__(self, layers: Sequence[Looks], zoom: float, erased: Container[Placed]) -> None:
        self._stamps = [Stamps(looks, zoom, _to_surface) for looks in layers]
        self._zoom = zoom
        self._erased = erased
        self._chunks: OrderedDict[tuple[int, int], _Chunk] = OrderedDict()
        self._corner: tuple[int, int] | None = None
        self._most_kept = _FEWEST_KEPT

    def draw(self, surface: pygame.Surface, corner: tuple[int, int], time: float) -> None:
        """`corner` is the pixel of the zoomed level at the surface's top left."""
        (left, top), clip = corner, surface.get_clip()
        shown = _covering(left + clip.x, top + clip.y, clip.w, clip.h)
        for x, y in shown:
            self._chunk(x, y, time).draw(surface, (x - left, y - top), time)
        if self._corner not in (None, corner):
            self._look_ahead(corner, clip, time)
        self._corner, self._most_kept = corner, max(self._most_kept, 3 * len(shown))
        while len(self._chunks) > self._most_kept:
            self._chunks.popitem(last=False)

    def redraw(self, box: Rectangle) -> None:
        """Make the chunks under a box of the level again, when they are next seen."""
        left, top, w, h = (side * self._zoom for side in (box.x, box.y, box.w, box.h))
        for x, y in list(self._chunks):
            if left - _SIDE <= x <= left + w and top - _SIDE <= y <= top + h:
                del self._chunks[x, y]

    def _chunk(self, x: int, y: int, time: float) -> _Chunk:
        if (x, y) not in self._chunks:
            area = x, y, _SIDE, _SIDE
            entries = [(s, spot) for s in self._stamps for spot in s.spots(area, self._erased)]
            self._chunks[x, y] = _Chunk(area, entries, time)
        self._chunks.move_to_end((x, y))
        return self._chunks[x, y]

    def _look_ahead(self, corner: tuple[int, int], clip: pygame.Rect, time: float) -> None:
        moves = zip(corner, self._corner or corner, strict=True)
        left, top = (now + _SIDE * ((now > last) - (now < last)) for now, last in moves)
        coming = _covering(left + clip.x, top + clip.y, clip.w, clip.h)
        for x, y in [key for key in coming if key not in self._chunks][:_AHEAD]:
            self._chunk(x, y, time)


class _Chunk:
    def __init__(self, area: Rect, entries: list[_Entry], time: float) -> None:
        self._area = area
        self._is_opaque = False
        self._straight: pygame.Surface | None = None
        self._surface: pygame.Surface | None = None
        # For each animated tile: the frame on show, and each of its places with all that is there.
        self._frames: dict[Face, Face] = {}
        self._places: dict[Face, list[tuple[pygame.Rect, list[_Entry]]]] = {}
        if entries:
            self._surface = self._painted(entries, time)

    def _painted(self, entries: list[_Entry], time: float) -> pygame.Surface:
        surface = pygame.Surface((_SIDE, _SIDE), pygame.SRCALPHA, 32)
        moving = [index for index, (_, (sprite, _)) in enumerate(entries) if sprite.face.frames]
        self._paint(surface, [entry for entry in entries if not entry[1][0].face.frames], time)
        # Whatever the frames of its animations, an opaque chunk is copied and not blended.
        self._is_opaque = pygame.transform.average_color(surface)[3] == 255
        if moving:
            self._note_animations(entries, moving)
            surface.fill(0)
            self._paint(surface, entries, time)
            self._frames = {face: frame_at(face, time) for face in self._places}
        if not self._is_opaque:
            return surface
        opaque = pygame.Surface((_SIDE, _SIDE), 0, 32)
        opaque.blit(surface, (0, 0))
        return opaque

    def _note_animations(self, entries: list[_Entry], moving: list[int]) -> None:
        rects = [self._local(rect) for _, (_, rect) in entries]
        for index in moving:
            stack = [entries[other] for other in rects[index].collidelistall(rects)]
            self._places.setdefault(entries[index][1][0].face, []).append((rects[index], stack))

    def _local(self, rect: Rect) -> pygame.Rect:
        x, y = rect[0] - self._area[0], rect[1] - self._area[1]
        left, top = max(x, 0), max(y, 0)
        return pygame.Rect(left, top, min(x + rect[2], _SIDE) - left, min(y + rect[3], _SIDE) - top)

    def _paint(self, surface: pygame.Surface, entries: list[_Entry], time: float) -> None:
        area, blit, blend = self._area, surface.blit, pygame.BLEND_PREMULTIPLIED
        for stamps, spot in entries:
            stamp, place = stamps.stamp(spot, area, time)
            if stamp is not None:
                blit(stamp, place, None, blend)

    def _animate(self, surface: pygame.Surface, time: float) -> None:
        for face, places in self._places.items():
            if (frame := frame_at(face, time)) is not self._frames[face]:
                self._frames[face], self._straight = frame, None
                for rect, stack in places:
                    surface.set_clip(rect)
                    surface.fill(0)
                    self._paint(surface, stack, time)

    def draw(self, target: pygame.Surface, place: tuple[int, int], time: float) -> None:
        if (surface := self._surface) is None:
            return
        self._animate(surface, time)
        if self._is_opaque:
            target.blit(surface, place)
        elif target.get_flags() & pygame.SRCALPHA:  # which must not be left premultiplied
            self._straight = self._straight or _with_straight_alpha(surface)
            target.blit(self._straight, place)
        else:
            target.blit(surface, place, None, pygame.BLEND_PREMULTIPLIED)


def _covering(x: int, y: int, w: int, h: int) -> list[tuple[int, int]]:
    """The top left of each chunk that an area touches."""
    return list(product(range(x - x % _SIDE, x + w, _SIDE), range(y - y % _SIDE, y + h, _SIDE)))


def _to_surface(picture: Image.Image) -> pygame.Surface:
    return pygame.image.frombytes(
        picture.convert("RGBa").tobytes("raw", "BGRa"), picture.size, "BGRA"
    )


def _with_straight_alpha(surface: pygame.Surface) -> pygame.Surface:
    picture = Image.frombytes("RGBa", surface.get_size(), pygame.image.tobytes(surface, "RGBA"))
    return pygame.image.frombytes(picture.convert("RGBA").tobytes(), picture.size, "RGBA")
