# cython: nonecheck=True, boundscheck=True
"""Handing capsules, polygons and tile layers to the core."""

from __future__ import annotations

from array import array
from typing import TYPE_CHECKING, Any

from abut import _shapes
from abut._core import consts
from abut._core.storage import memory
from abut._core.storage.shapes import Shapes
from abut._scene import tile_legend
from abut._shapes import Box, Capsule, Circle, Polygon, Shape
from abut._tiles import Tiles

if TYPE_CHECKING:
    from abut._core.storage.memory import Shorts


def make_room(shapes: Shapes, outlines: list[Any]) -> None:
    """Tiles can take more memory than there is, which must be found out before any change."""
    cells = shapes.cells.count
    for outline in outlines:
        if isinstance(outline, Tiles):
            cells += outline._columns * outline._rows
    shapes.cells.require(cells)


def install(shapes: Shapes, outline: Capsule | Polygon | Tiles) -> int:
    """Returns its row of `shapes`."""
    if isinstance(outline, Tiles):
        return _install_tiles(shapes, outline)
    x0, y0, _, y1 = _shapes.extent(outline)
    row = shapes.add_shape(x0, 0.0 - y1 if shapes.y_up else y0)
    _add_parts(shapes, outline, 0.0)
    return row


def extent(outline: Capsule | Polygon | Tiles) -> tuple[float, float, float, float]:
    if not isinstance(outline, Tiles):
        return _shapes.extent(outline)
    x, y = outline._origin
    w, h = outline._size
    return x, y, x + outline._columns * w, y + outline._rows * h


def _install_tiles(shapes: Shapes, tiles: Tiles) -> int:
    w, h = tiles._size
    layer = shapes.add_layer(tiles._columns, tiles._rows, w, h)
    kinds = array("h", tiles._kinds)
    _copy_kinds(shapes, layer, memory.shorts_in(tiles._cells), memory.shorts_in(kinds))
    for meaning in tiles._legend.shaped:
        shapes.add_shape(0.0, 0.0)
        for shape in tile_legend.shapes_of(meaning, w, h, shapes.y_up):
            _add_parts(shapes, shape, h)
            x0, y0, x1, y1 = _shapes.extent(shape)
            shapes.overhang[layer] = max(shapes.overhang[layer], -x0, -y0, x1 - w, y1 - h)
    return layer


def _copy_kinds(shapes: Shapes, layer: int, cells: Shorts, kinds: Shorts) -> None:
    first = shapes.first_cell[layer]
    for i in range(shapes.cells.count - first):
        shapes.cells.kind[first + i] = kinds[cells[i] & 0xFFFF]  # they are unsigned


def _add_parts(shapes: Shapes, shape: Shape, height: float) -> None:
    """With y up, a shape is mirrored so that `height` becomes 0."""
    radius = _shapes.radius_of(shape)
    if not isinstance(shape, (Box, Circle)):
        for part in _shapes.convex_parts(shape):
            points = [(x, height - y) for x, y in reversed(part)] if shapes.y_up else part
            points = _without_specks(points)
            shapes.add_convex_part([x for x, _ in points], [y for _, y in points], radius)
        return
    x0, y0, x1, y1 = _shapes.extent(shape)
    if shapes.y_up:
        shapes.add_part(x0, height - y1, x1, height - y0, radius)
    else:
        shapes.add_part(x0, y0, x1, y1, radius)


def _without_specks(points: list[tuple[float, float]]) -> list[tuple[float, float]]:
    """An edge within the tolerance has no direction to speak of."""
    kept = points[:1]
    for point in points[1:]:
        if min(_apart(point, kept[0]), _apart(point, kept[len(kept) - 1])) > consts.EPS:
            kept.append(point)
    return kept


def _apart(a: tuple[float, float], b: tuple[float, float]) -> float:
    return max(abs(a[0] - b[0]), abs(a[1] - b[1]))
