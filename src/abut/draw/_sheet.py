"""Layers that scroll together, kept in a buffer: only what comes into view is painted."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from itertools import compress, repeat
from operator import attrgetter, itemgetter, mul, not_
from typing import Any

import pygame
from pygame import Rect

from abut.draw._stamps import Frames, Mark, Marks, Pixel, Stamps
from abut.levels._art import Face, Placed

# Where an animated tile is, where the marks count from, and all the marks that are drawn there.
_Place = tuple[Rect, Pixel, list[Mark[pygame.Surface]]]

# In pixels.
_STRIP = 32  # what is painted ends on a multiple of this
_MARGIN = 32  # around the view. A larger buffer is scrolled less often, but is slower to read.


class Sheet:
    """Its rects count from its first corner, as a level's pixels may not fit a rect's 32 bits.

    Args:
        corner: The pixel of the zoomed level at the top left of the first frame.
        blend: pygame's flag for the kind of alpha that the stamps have.
    """

    def __init__(
        self,
        layers: Sequence[Stamps[pygame.Surface]],
        size: Pixel,
        corner: Pixel,
        blend: int,
        erased: Collection[Placed],
    ) -> None:
        self.corner = corner
        self.layers = layers
        self._size = size
        self._blend = blend
        self._erased = erased
        self._origin = corner[0] - corner[0] % _STRIP, corner[1] - corner[1] % _STRIP
        self._held = Rect((0, 0), size).inflate(2 * _MARGIN, 2 * _MARGIN)  # what the buffer is of
        self._painted = Rect(0, 0, 0, 0)
        self._used: Rect | None = None  # around all the sprites that are painted
        self._shown: dict[Face, Face] = {}  # the frame of each animated tile
        self._places: dict[Face, list[_Place]] = {}
        # While the lowest layer hides all that is behind it, the buffer is copied, not blended.
        self._is_opaque = layers[0].is_opaque
        self._buffer = self._new_buffer()

    def draw(self, surface: pygame.Surface, place: Pixel, corner: Pixel, frames: Frames) -> None:
        """Put the level's pixel `corner` at `place` on the surface."""
        self.corner = corner
        view = Rect((corner[0] - self._origin[0], corner[1] - self._origin[1]), self._size)
        for face, shown in self._shown.items():
            if frames[face] is not shown:
                self._animate(face, frames)
        if not self._painted.contains(view):
            self._scroll_to(view, frames)
        if self._used and (seen := view.clip(self._used)):
            at = place[0] + seen.x - view.x, place[1] + seen.y - view.y
            surface.blit(
                self._buffer, at, self._in_buffer(seen), self._blend * (not self._is_opaque)
            )

    def repaint(self, edges: Sequence[float], frames: Frames) -> None:
        """Paint again between a left, top, right and bottom in the level's pixels."""
        (x, y), painted = self._origin, self._painted
        left, top = max(edges[0] - x - 1, painted.left), max(edges[1] - y - 1, painted.top)
        right, bottom = min(edges[2] - x + 2, painted.right), min(edges[3] - y + 2, painted.bottom)
        if left < right and top < bottom:
            area = Rect(left, top, right - left + 1, bottom - top + 1).clip(painted)
            stale = []
            for places in self._places.values():
                stale += [rect for rect, _, _ in places if area.colliderect(rect)]
                places[:] = [place for place in places if not area.colliderect(place[0])]
            self._paint(area.unionall(stale), frames)

    def _scroll_to(self, view: Rect, frames: Frames) -> None:
        left, top = view.left - view.left % _STRIP, view.top - view.top % _STRIP
        wanted = Rect(left, top, view.right - left, view.bottom - top)
        wanted.size = wanted.w + -wanted.w % _STRIP, wanted.h + -wanted.h % _STRIP
        if not self._held.contains(wanted):
            x, y = self._held.topleft
            # All the spare room goes ahead of the view.
            self._held.x = wanted.x if wanted.x >= self._painted.x else wanted.right - self._held.w
            self._held.y = wanted.y if wanted.y >= self._painted.y else wanted.bottom - self._held.h
            self._buffer.set_clip(None)
            self._buffer.scroll(x - self._held.x, y - self._held.y)
        kept, self._painted = wanted.clip(self._painted), wanted
        self._used = self._used and self._used.clip(kept)
        for places in self._places.values():
            whole = list(map(kept.contains, map(itemgetter(0), places)))
            cut = compress(places, map(not_, whole))
            parts = [(part, at, marks) for rect, at, marks in cut if (part := rect.clip(kept))]
            places[:] = *compress(places, whole), *parts
        for strip in filter(None, _without(wanted, kept)):
            self._paint(strip, frames)

    def _paint(self, area: Rect, frames: Frames) -> None:
        in_level = area.x + self._origin[0], area.y + self._origin[1], area.w, area.h
        canvas = self._buffer.subsurface(self._clear(area))
        marks: Marks[pygame.Surface] = [], [], []
        rects: list[Rect] = []
        for layer in self.layers:
            stamps, places, animations = layer.marks(in_level, frames, self._erased)
            blits: Any = zip(stamps, places, repeat(None), repeat(self._blend))
            rects += canvas.blits(blits) or ()
            if self._is_opaque and layer is self.layers[0] and not _fill(rects, area):
                self._is_opaque, self._shown, self._places = False, {}, {}
                self._buffer = self._new_buffer()
                self._paint(self._painted, frames)
                return
            marks = marks[0] + stamps, marks[1] + places, marks[2] + animations
        if rects:
            used = rects[0].unionall(rects).move(area.topleft)
            self._used = used.union(self._used or used)
            self._note_animations(marks, rects, area.topleft, frames)

    def _note_animations(
        self, marks: Marks[pygame.Surface], rects: list[Rect], at: Pixel, frames: Frames
    ) -> None:
        stamps, places, animations = marks
        for animation, rect in zip(
            filter(None, animations), compress(rects, animations), strict=True
        ):
            stack = [(stamps[i], places[i], animations[i]) for i in rect.collidelistall(rects)]
            self._shown.setdefault(animation.face, frames[animation.face])
            self._places.setdefault(animation.face, []).append((rect.move(at), at, stack))

    def _animate(self, face: Face, frames: Frames) -> None:
        self._shown[face], (left, top), blit = frames[face], self._held.topleft, self._buffer.blit
        for rect, (x, y), stack in self._places[face]:
            self._clear(rect)
            for stamp, (dx, dy), moving in stack:
                now = moving.stamp_of(frames[moving.face]) if moving else stamp
                blit(now, (x + dx - left, y + dy - top), None, self._blend)

    def _new_buffer(self) -> pygame.Surface:
        """An odd width keeps SDL from its streaming copy, which is the slower one."""
        flags = 0 if self._is_opaque else pygame.SRCALPHA
        return pygame.Surface((self._held.w | 1, self._held.h), flags, 32)

    def _in_buffer(self, rect: Rect) -> Rect:
        return rect.move(-self._held.x, -self._held.y)

    def _clear(self, rect: Rect) -> Rect:
        """Also keeps what is drawn next within the rect. Returns where that is in the buffer."""
        clip = self._in_buffer(rect)
        self._buffer.set_clip(clip)
        if not self._is_opaque:
            self._buffer.fill(0)
        return clip


def _fill(rects: list[Rect], area: Rect) -> bool:
    """Whether they do, given that none overlaps another."""
    widths, heights = map(attrgetter("w"), rects), map(attrgetter("h"), rects)
    return bool(sum(map(mul, widths, heights)) >= area.w * area.h)


def _without(area: Rect, hole: Rect) -> list[Rect]:
    """What is left of an area around a part of it."""
    if not hole:
        return [area]
    return [
        Rect(area.left, area.top, area.w, hole.top - area.top),
        Rect(area.left, hole.bottom, area.w, area.bottom - hole.bottom),
        Rect(area.left, hole.top, hole.left - area.left, hole.h),
        Rect(hole.right, hole.top, area.right - hole.right, hole.h),
    ]
