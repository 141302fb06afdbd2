"""Reading a mask of pixels, and tracing its outline."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable, Mapping
from itertools import pairwise
from typing import Any

from abut._core.geometry import decompose
from abut._scene import checks

Point = tuple[float, float]

_OPAQUE = bytes(alpha > 127 for alpha in range(256))  # as in pygame
_DIGITS = bytes.maketrans(b"\0\1", b"01")


def rows_of(mask: Any) -> list[bytes]:
    """A 0 or a 1 for each pixel, the top row first."""
    if hasattr(mask, "to_surface"):
        surface = mask.to_surface(setcolor=(255,) * 4, unsetcolor=(0,) * 4)
        rows = _split(surface.get_buffer().raw[::4], surface.get_width())
    elif hasattr(mask, "getchannel"):
        is_alpha = mask.mode in ("1", "L") and "transparency" not in mask.info
        alpha = mask.convert("L") if is_alpha else mask.convert("RGBA").getchannel("A")
        rows = _split(alpha.tobytes(), mask.width)
    else:
        rows = [bytes(map(bool, _listed(row, "each row of mask"))) for row in _listed(mask, "mask")]
    if not any(1 in row for row in rows):
        raise ValueError("mask is empty: none of its pixels is set")
    return rows


def _split(alphas: bytes, width: int) -> list[bytes]:
    pixels = alphas.translate(_OPAQUE)
    return [pixels[start : start + width] for start in range(0, len(pixels), width or 1)]


def _listed(values: Any, name: str) -> Any:
    if getattr(values, "ndim", 0) > 2:
        raise ValueError(f"mask must have rows and columns, not the shape {values.shape}")
    if isinstance(values, str | Mapping) or not isinstance(values, Iterable):
        raise TypeError(
            f"{name} cannot be {checks.show(values)}: give rows of truth values, a Pillow image, "
            "or a pygame Mask, as from pygame.mask.from_surface"
        )
    return values.tolist() if hasattr(values, "tolist") else values


def outline(mask: Any, tolerance: float, y_up: bool) -> list[Point]:
    rows = rows_of(mask)
    bits = [int(b"0" + row[::-1].translate(_DIGITS), 2) for row in (rows[::-1] if y_up else rows)]
    ring = max(_rings(_without_pinches([0, *bits, 0])), key=_area)
    points = _simplified(ring, tolerance)
    while decompose.find_crossing(points):  # a short cut went through another part
        tolerance /= 2
        points = _simplified(ring, tolerance)
    return points


def _without_pinches(rows: list[int]) -> list[int]:
    """Join pixels that meet only at a corner, where an outline would touch itself."""
    i = 0
    while i + 1 < len(rows):
        above, below = rows[i], rows[i + 1]
        pinches = (above ^ below) & (above ^ above >> 1) & (below ^ below >> 1)
        rows[i + 1] |= pinches | pinches << 1
        i += not pinches
    return rows


def _rings(rows: list[int]) -> list[list[Point]]:
    """Along any row or column of the grid, an edge joins every second corner to the next."""
    corners: list[Point] = []
    for y, (above, below) in enumerate(pairwise(rows)):
        digits = f"{above ^ below ^ (above ^ below) << 1:b}"[::-1]
        corners += [(one.start(), y) for one in re.finditer("1", digits)]
    across, down = _partners(corners), _partners(sorted(corners))
    rings = []
    for corner in corners:
        ring = []
        while corner in across:
            ring += [corner, across.pop(corner)]
            del across[ring[-1]]
            corner = down[ring[-1]]
        rings.append(ring)
    return rings


def _partners(corners: list[Point]) -> dict[Point, Point]:
    return {corner: corners[i ^ 1] for i, corner in enumerate(corners)}


def _area(ring: list[Point]) -> float:
    return abs(sum(decompose.turn((0, 0), a, b) for a, b in pairwise(ring + ring[:1])))


def _simplified(ring: list[Point], tolerance: float) -> list[Point]:
    """By Douglas and Peucker's method. Each half keeps a corner, so a thin shape keeps an area."""
    path = [*ring, ring[0]]
    far = max(range(len(ring)), key=lambda i: _squared_distance(ring[i], ring[0], ring[0]))
    kept = {0, far}
    spans = [(0, far, 0.0), (far, len(ring), 0.0)]
    while spans:
        first, last, allowed = spans.pop()
        strays = [
            (_squared_distance(path[i], path[first], path[last]), i) for i in range(first + 1, last)
        ]
        squared, i = max(strays, default=(0.0, 0))
        if math.sqrt(squared) > allowed:
            kept.add(i)
            spans += [(first, i, tolerance), (i, last, tolerance)]
    return [path[i] for i in sorted(kept)]


def _squared_distance(point: Point, start: Point, end: Point) -> float:
    """To a segment."""
    x, y = point[0] - start[0], point[1] - start[1]
    dx, dy = end[0] - start[0], end[1] - start[1]
    share = max(0.0, min((x * dx + y * dy) / (dx * dx + dy * dy or 1), 1.0))
    x, y = x - share * dx, y - share * dy
    return x * x + y * y
