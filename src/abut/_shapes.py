# cython: nonecheck=True, boundscheck=True
"""Boxes, circles, capsules and polygons."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import islice
from typing import Any, Protocol, Union

from abut._core import consts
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


class Capsule:
    """All that is within `radius` of the segment from `start` to `end`. It cannot be changed."""

    __slots__ = ("_encoded", "_end", "_radius", "_start")

    def __init__(self, start: Sequence[float], end: Sequence[float], radius: float) -> None:
        x, y = checks.point("start", start)
        end_x, end_y = checks.point("end", end)
        thickness = checks.size("radius", radius)
        if getattr(self, "start", None):
            raise RuntimeError("a Capsule cannot be changed; make a new one")
        self._start = x, y
        self._end = end_x, end_y
        self._radius = thickness
        self._encoded: tuple[bytes, str] | None = None  # for snapshots

    @property
    def start(self) -> tuple[float, float]:
        """The centre of one round end."""
        return self._start

    @property
    def end(self) -> tuple[float, float]:
        """The centre of the other."""
        return self._end

    @property
    def radius(self) -> float:
        """Half its thickness."""
        return self._radius

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Capsule) and self.__reduce__()[1] == other.__reduce__()[1]

    def __hash__(self) -> int:
        return hash((self._start, self._end, self._radius))

    def __reduce__(self) -> tuple[Any, ...]:
        make = placed_capsule if type(self) is Capsule else type(self)
        return make, (self._start, self._end, self._radius)

    def __repr__(self) -> str:
        return f"Capsule(({brief(self._start)}), ({brief(self._end)}), {brief([self._radius])})"


class Polygon:
    """A filled outline, convex or concave, in either winding. Two points make a segment.

    It may have up to 10,000 points, must not cross itself, and cannot be changed.
    """

    __slots__ = ("_encoded", "_parts", "_points", "_source")

    def __init__(self, points: Iterable[Sequence[float]]) -> None:
        outline = _outline(points)
        if getattr(self, "points", None):
            raise RuntimeError("a Polygon cannot be changed; make a new one")
        self._parts = _convex_parts(outline)
        self._points = tuple(outline)
        self._encoded: tuple[bytes, str] | None = None  # for snapshots
        self._source: Any = None  # the function that moved or turned it here, and its arguments

    @classmethod
    def from_mask(
        cls,
        mask: Any,
        origin: Sequence[float] = (0, 0),
        tolerance: float = 1,
        *,
        y_up: bool = False,
    ) -> Polygon:
        """The outline of a sprite's largest patch of pixels. Holes in it count as filled.

        Args:
            mask: A pygame `Mask`, a Pillow image, whose alpha is used, or rows of truth values.
            origin: The mask's corner with the smallest coordinates.
            tolerance: How many pixels the outline may stray, to do with fewer points.
            y_up: As for the `World`, so that the top row stays on top.
        """
        from abut._scene import masks

        x, y = checks.point("origin", origin)
        points = masks.outline(mask, checks.size("tolerance", tolerance), checks.flag("y_up", y_up))
        return cls([(x + column, y + row) for column, row in points])

    @property
    def points(self) -> tuple[tuple[float, float], ...]:
        """The corners in order, less any that only repeated the one before."""
        return self._points

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Polygon) and self._points == other.points

    def __hash__(self) -> int:
        return hash(self._points)

    def __reduce__(self) -> tuple[Any, ...]:
        return self._source or (type(self), (self._points,))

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


Shape = Union[Box, Circle, Capsule, Polygon]  # noqa: UP007
ShapeLike = Union[Shape, Sequence[float], HasEdges, HasRadius]  # noqa: UP007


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
    return outline


def _convex_parts(outline: list[tuple[float, float]]) -> list[list[tuple[float, float]]]:
    winding = _convex_winding(outline)
    if winding:
        return [outline[::winding]]
    from abut._core.geometry import decompose

    crossing = decompose.find_crossing(outline) if len(outline) > 2 else None
    if crossing is not None:
        raise ValueError(f"the polygon crosses itself, on the edge from point {crossing}")
    return decompose.convex_parts(outline)


def _convex_winding(outline: list[tuple[float, float]]) -> int:
    """1 or -1 if it plainly turns one way at every corner, and goes round just once. Or else 0."""
    ax, ay = outline[len(outline) - 2]
    bx, by = outline[len(outline) - 1]
    turns = leftmost = 0
    for cx, cy in outline:
        left = (bx - ax) * (cy - ay)
        right = (by - ay) * (cx - ax)
        if abs(left - right) <= consts.PARALLEL * (abs(left) + abs(right)):
            return 0
        turns += 1 if left > right else -1
        leftmost += 1 if ax >= bx and bx < cx else 0
        ax, ay, bx, by = bx, by, cx, cy
    return 0 if leftmost != 1 or abs(turns) != len(outline) else 1 if turns > 0 else -1


def as_shape(name: str, value: Any) -> Shape:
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
    if isinstance(value, Capsule):
        return Capsule(value.start, value.end, value.radius)
    if type(value) is not tuple and type(value) is not list:
        if hasattr(value, "collidecircle"):  # of pygame-ce, whose edges are points
            cx, cy = checks.point(f"{name}.center", value.center)
            return Circle(cx, cy, value.radius)
        if hasattr(value, "left") and hasattr(value, "top"):
            return _box_of_edges(name, value)
        if hasattr(getattr(value, "rect", None), "left"):
            return _box_of_edges(name, value.rect)
    form = "a Box, Circle, Capsule or Polygon, a rect, or (x, y, w, h)"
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


# Stored pickles name the `placed_` functions, `moved` and `turned`, so those keep their arguments.


def placed_box(x: float, y: float, w: float, h: float) -> Box:
    """Without checks, since a body at the edge of the world may reach beyond it."""
    box: Box = Box.__new__(Box)
    box._x = x
    box._y = y
    box._w = w
    box._h = h
    return box


def moved(shape: Shape, dx: float, dy: float) -> Shape:
    if isinstance(shape, Box):
        return placed_box(shape.x + dx, shape.y + dy, shape.w, shape.h)
    if isinstance(shape, Circle):
        return placed_circle(shape.cx + dx, shape.cy + dy, shape.radius)
    if not (dx or dy):
        return shape
    return _mapped(shape, partial(_shifted, dx, dy), (moved, (shape, dx, dy)))


def turned(shape: Shape, x: float, y: float, cos: float, sin: float) -> Shape:
    """About a point. A box becomes a polygon."""
    if isinstance(shape, Circle):
        x, y = _rotated(x, y, cos, sin, (shape.cx, shape.cy))
        return placed_circle(x, y, shape.radius)
    source = turned, (shape, x, y, cos, sin)
    return _mapped(shape, partial(_rotated, x, y, cos, sin), source)


def _shifted(dx: float, dy: float, point: tuple[float, float]) -> tuple[float, float]:
    return point[0] + dx, point[1] + dy


def _rotated(
    x: float, y: float, cos: float, sin: float, point: tuple[float, float]
) -> tuple[float, float]:
    dx = point[0] - x
    dy = point[1] - y
    return x + (dx * cos - dy * sin), y + (dx * sin + dy * cos)


def placed_circle(cx: float, cy: float, radius: float) -> Circle:
    circle: Circle = Circle.__new__(Circle)
    circle._cx = cx
    circle._cy = cy
    circle._radius = radius
    return circle


def placed_capsule(start: tuple[float, float], end: tuple[float, float], radius: float) -> Capsule:
    capsule: Capsule = Capsule.__new__(Capsule)
    capsule._start = start
    capsule._end = end
    capsule._radius = radius
    capsule._encoded = None
    return capsule


def _mapped(shape: Shape, place: Any, source: tuple[Any, ...]) -> Shape:
    """With each point put in a new place."""
    if isinstance(shape, Capsule):
        return placed_capsule(place(shape.start), place(shape.end), shape.radius)
    polygon: Polygon = Polygon.__new__(Polygon)
    polygon._points = tuple(map(place, _points_of(shape)))
    polygon._parts = [list(map(place, part)) for part in convex_parts(shape)]
    polygon._encoded = None
    polygon._source = source
    return polygon


def extent(shape: Shape) -> tuple[float, float, float, float]:
    """The smallest x and y, and the largest."""
    if isinstance(shape, Box):
        return shape.x, shape.y, shape.x + shape.w, shape.y + shape.h
    radius = radius_of(shape)
    if isinstance(shape, Circle):
        return shape.cx - radius, shape.cy - radius, shape.cx + radius, shape.cy + radius
    xs, ys = zip(*_points_of(shape), strict=True)
    return min(xs) - radius, min(ys) - radius, max(xs) + radius, max(ys) + radius


def convex_parts(shape: Shape) -> list[list[tuple[float, float]]]:
    """Cores, with distinct corners that run clockwise on screen, to grow by `radius_of`."""
    if isinstance(shape, Polygon):
        polygon: Polygon = shape
        return polygon._parts
    return [list(_points_of(shape))]


def radius_of(shape: Shape) -> float:
    return shape.radius if isinstance(shape, (Circle, Capsule)) else 0.0


def _points_of(shape: Shape) -> Iterable[tuple[float, float]]:
    if isinstance(shape, Polygon):
        return shape.points
    if isinstance(shape, Capsule):
        return dict.fromkeys([shape.start, shape.end])
    if isinstance(shape, Circle):
        return [(shape.cx, shape.cy)]
    x0, y0, x1, y1 = extent(shape)
    return dict.fromkeys([(x0, y0), (x1, y0), (x1, y1), (x0, y1)])


def is_convex(shape: object) -> bool:
    if isinstance(shape, Polygon):
        return len(convex_parts(shape)) == 1
    return isinstance(shape, (Box, Circle, Capsule))
