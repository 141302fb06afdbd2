# cython: nonecheck=True, boundscheck=True
"""Boxes, circles and polygons."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, Protocol, Union

from abut._core import consts
from abut._core.geometry import decompose
from abut._scene import checks

MAX_POINTS = 10_000


class Box:
    """A rectangle along the axes. `x, y` is the corner with the smallest coordinates.

    It unpacks as `x, y, w, h`, and cannot be changed.
    """

    __slots__ = ("_h", "_w", "_x", "_y")

    def __init__(self, x: float, y: float, w: float, h: float) -> None:
        left = checks.number("x", x)
        low = checks.number("y", y)
        width = checks.size("w", w)
        self._h = checks.size("h", h)
        self._x = left
        self._y = low
        self._w = width

    @classmethod
    def centered(cls, cx: float, cy: float, w: float, h: float) -> Box:
        """The box of this size around a centre."""
        width = checks.size("w", w)
        height = checks.size("h", h)
        x = checks.number("cx", cx) - 0.5 * width
        return cls(x, checks.number("cy", cy) - 0.5 * height, width, height)

    @property
    def x(self) -> float:
        """The left edge."""
        return self._x

    @property
    def y(self) -> float:
        """The smaller y: the top edge, or with `y_up` the bottom one."""
        return self._y

    @property
    def w(self) -> float:
        """The width."""
        return self._w

    @property
    def h(self) -> float:
        """The height."""
        return self._h

    def __iter__(self) -> Iterator[float]:
        return iter((self._x, self._y, self._w, self._h))

    def __len__(self) -> int:
        return 4

    def __getitem__(self, index: int) -> float:
        return list(self).__getitem__(index)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Box) and tuple(self) == tuple(other)

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __reduce__(self) -> tuple[Any, ...]:
        return placed_box if type(self) is Box else type(self), tuple(self)

    def __repr__(self) -> str:
        return f"Box({brief(self)})"


class Circle:
    """A disc. It cannot be changed."""

    __slots__ = ("_cx", "_cy", "_radius")

    def __init__(self, cx: float, cy: float, radius: float) -> None:
        x = checks.number("cx", cx)
        y = checks.number("cy", cy)
        self._radius = checks.size("radius", radius)
        self._cx = x
        self._cy = y

    @property
    def cx(self) -> float:
        """The centre's x."""
        return self._cx

    @property
    def cy(self) -> float:
        """The centre's y."""
        return self._cy

    @property
    def radius(self) -> float:
        """The distance from the centre to the edge."""
        return self._radius

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Circle) and self.__reduce__()[1] == other.__reduce__()[1]

    def __hash__(self) -> int:
        return hash((self._cx, self._cy, self._radius))

    def __reduce__(self) -> tuple[Any, ...]:
        make = placed_circle if type(self) is Circle else type(self)
        return make, (self._cx, self._cy, self._radius)

    def __repr__(self) -> str:
        return f"Circle({brief((self._cx, self._cy, self._radius))})"


class Polygon:
    """A filled outline, convex or concave, in either winding. Two points make a segment.

    It may have up to 10,000 points, must not cross itself, and cannot be changed.
    """

    __slots__ = ("_encoded", "_parts", "_points", "_source")

    def __init__(self, points: Iterable[Sequence[float]]) -> None:
        outline = _outline(points)
        if getattr(self, "points", None):
            raise RuntimeError("a Polygon cannot be changed; make a new one")
        self._parts = decompose.convex_parts(outline)
        self._points = tuple(outline)
        self._encoded: tuple[bytes, str] | None = None  # for snapshots
        self._source: Any = None  # the arguments of `moved`, if that made it

    @property
    def points(self) -> tuple[tuple[float, float], ...]:
        """The corners in order, less any that only repeated the one before."""
        return self._points

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Polygon) and self._points == other.points

    def __hash__(self) -> int:
        return hash(self._points)

    def __reduce__(self) -> tuple[Any, ...]:
        return (moved, self._source) if self._source else (type(self), (self._points,))

    def __repr__(self) -> str:
        shown = ", ".join([f"({brief(point)})" for point in self._points[:8]])
        return f"Polygon([{shown}{', ...' if len(self._points) > 8 else ''}])"


class HasEdges(Protocol):
    """A rect or a sprite of pygame or arcade."""

    @property
    def left(self) -> float: ...
    @property
    def right(self) -> float: ...
    @property
    def top(self) -> float: ...
    @property
    def bottom(self) -> float: ...


class HasRadius(Protocol):
    """A circle of pygame-ce."""

    @property
    def center(self) -> Sequence[float]: ...
    @property
    def radius(self) -> float: ...


ShapeLike = Union[Box, Circle, Polygon, Sequence[float], HasEdges, HasRadius]  # noqa: UP007


def brief(numbers: Iterable[float]) -> str:
    return ", ".join([repr(number).removesuffix(".0") for number in numbers])


def listed_points(points: Iterable[Sequence[float]]) -> list[tuple[float, float]]:
    if isinstance(points, str | bytes) or not isinstance(points, Iterable):
        raise TypeError(f"points must be a list of (x, y) pairs, not {checks.show(points)}")
    given = list(islice(points, MAX_POINTS + 1))
    if len(given) > MAX_POINTS:
        raise ValueError(f"points has more than {MAX_POINTS:,} points")
    return [checks.point("each of points", point) for point in given]


def _outline(points: Iterable[Sequence[float]]) -> list[tuple[float, float]]:
    pairs = listed_points(points)
    outline = [point for i, point in enumerate(pairs) if i == 0 or point != pairs[i - 1]]
    if len(outline) > 1 and outline[0] == outline[len(outline) - 1]:
        outline.pop()
    if len(outline) < 2:
        raise ValueError(
            f"too few points: a polygon needs at least 2 distinct ones, not {checks.show(pairs)}"
        )
    crossing = decompose.find_crossing(outline) if len(outline) > 2 else None
    if crossing is not None:
        raise ValueError(f"the polygon crosses itself, on the edge from point {crossing}")
    return outline


def as_shape(name: str, value: Any) -> Box | Circle | Polygon:
    """A shape, from anything that counts as one."""
    # A subclass may hold anything, and a body's shape may have been moved over the world's edge.
    if isinstance(value, Box):
        box: Box = value
        sound = type(box) is Box and _is_within(box._x, box._y)
        return box if sound else Box(box.x, box.y, box.w, box.h)
    if isinstance(value, Polygon):
        polygon: Polygon = value
        sound = type(polygon) is Polygon and bool(polygon._points) and not polygon._source
        return polygon if sound else Polygon(polygon.points)
    if isinstance(value, Circle):
        circle: Circle = value
        sound = type(circle) is Circle and _is_within(circle._cx, circle._cy)
        return circle if sound else Circle(circle.cx, circle.cy, circle.radius)
    if type(value) is not tuple and type(value) is not list:
        if hasattr(value, "collidecircle"):  # of pygame-ce, whose edges are points
            cx, cy = checks.point(f"{name}.center", value.center)
            return Circle(cx, cy, value.radius)
        if hasattr(value, "left") and hasattr(value, "top"):
            return _box_of_edges(name, value)
        if hasattr(getattr(value, "rect", None), "left"):
            return _box_of_edges(name, value.rect)
    form = "a Box, Circle or Polygon, a rect, or (x, y, w, h)"
    x, y, w, h = checks.items(name, value, 4, form)
    return Box(x, y, w, h)


def _is_within(x: float, y: float) -> bool:
    return abs(x) <= consts.LIMIT and abs(y) <= consts.LIMIT


def _box_of_edges(name: str, value: Any) -> Box:
    left, right, top, bottom = [
        checks.number(f"{name}.{edge}", getattr(value, edge, None))
        for edge in ("left", "right", "top", "bottom")
    ]
    return Box(min(left, right), min(top, bottom), abs(right - left), abs(bottom - top))


# Stored pickles name `placed_box`, `placed_circle` and `moved`, so those keep their arguments.


def placed_box(x: float, y: float, w: float, h: float) -> Box:
    """Without checks, since a body at the edge of the world may reach beyond it."""
    box: Box = Box.__new__(Box)
    box._x = x
    box._y = y
    box._w = w
    box._h = h
    return box


def moved(shape: Box | Circle | Polygon, dx: float, dy: float) -> Box | Circle | Polygon:
    if isinstance(shape, Box):
        return placed_box(shape.x + dx, shape.y + dy, shape.w, shape.h)
    if isinstance(shape, Circle):
        return placed_circle(shape.cx + dx, shape.cy + dy, shape.radius)
    return _moved_polygon(shape, dx, dy) if dx or dy else shape


def placed_circle(cx: float, cy: float, radius: float) -> Circle:
    circle: Circle = Circle.__new__(Circle)
    circle._cx = cx
    circle._cy = cy
    circle._radius = radius
    return circle


def _moved_polygon(shape: Polygon, dx: float, dy: float) -> Polygon:
    polygon: Polygon = Polygon.__new__(Polygon)
    polygon._points = tuple([(x + dx, y + dy) for x, y in shape._points])
    polygon._parts = [[(x + dx, y + dy) for x, y in part] for part in shape._parts]
    polygon._encoded = None
    polygon._source = shape, dx, dy
    return polygon


def extent(shape: Box | Circle | Polygon) -> tuple[float, float, float, float]:
    """The smallest x and y, and the largest."""
    if isinstance(shape, Box):
        return shape.x, shape.y, shape.x + shape.w, shape.y + shape.h
    if isinstance(shape, Circle):
        radius = shape.radius
        return shape.cx - radius, shape.cy - radius, shape.cx + radius, shape.cy + radius
    xs, ys = zip(*shape.points, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def convex_parts(polygon: Polygon) -> list[list[tuple[float, float]]]:
    return polygon._parts
