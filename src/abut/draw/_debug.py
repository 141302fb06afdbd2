"""What a world holds, drawn as lines on any canvas."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Protocol

from abut._body import Body
from abut._contact import Contact
from abut._scene import checks
from abut._shapes import Shape, moved
from abut._tiles import Tiles
from abut._world import World
from abut.draw import _lines
from abut.draw._cells import cell_shapes, pieces_in_view
from abut.draw._poses import cos_sin, drawn_pivot, drawn_shape
from abut.draw._view import Point, View

if TYPE_CHECKING:
    from abut.navigation import Navigator

Color = tuple[int, int, int]

# Groups take these in the order that the world first heard of them.
GROUP_COLORS: tuple[Color, ...] = (
    (0, 200, 130),
    (60, 150, 255),
    (240, 190, 0),
    (240, 100, 30),
    (220, 110, 220),
    (0, 205, 220),
    (160, 210, 40),
    (150, 120, 255),
    (190, 140, 90),
    (140, 150, 165),
)
NORMAL_COLOR: Color = (255, 50, 80)
MAP_COLOR: Color = (255, 170, 120)
LINK_COLOR: Color = (130, 100, 85)

# In pixels.
_NORMAL_LENGTH = 14
_DOT_RADIUS = 2
_ONE_WAY_DEPTH = 3
_PIVOT_ARM = 3


class Canvas(Protocol):
    """What `draw_debug` draws on. Its pixels run right and down from the top left."""

    @property
    def size(self) -> tuple[float, float]:
        """The width and height, in pixels."""

    def polyline(self, points: list[tuple[float, float]], color: tuple[int, int, int]) -> None:
        """Draw a thin line through two or more points. Red, green and blue run from 0 to 255."""


def draw_debug(
    world: World,
    canvas: Canvas,
    *,
    offset: Sequence[float] = (0, 0),
    zoom: float = 1,
    navigator: Navigator | None = None,
) -> None:
    """Outline the bodies that are in view, and mark their contacts.

    Each group has a colour, which pales while a body is in contact. A one-way surface has a thick
    top, and a body that turns has a cross at its pivot. A contact is a red dot, with a line along
    its normal. Up is up, with `y_up` or without.

    Args:
        world: What to draw. It is not changed.
        canvas: What to draw on.
        offset: The world point at the canvas's top left, or with `y_up`, its bottom left.
        zoom: Pixels per world unit.
        navigator: Also draw its map: where the body's centre can go, and its jumps.
    """
    if not isinstance(world, World):
        raise TypeError(f"world must be a World, not {checks.show(world)}")
    if not (hasattr(canvas, "polyline") and hasattr(canvas, "size")):
        raise TypeError(f"canvas must have size and polyline, not {checks.show(canvas)}")
    start, scale = checks.point("offset", offset), checks.positive("zoom", zoom)
    if navigator is not None and getattr(navigator, "_world", None) is not world:
        raise ValueError(
            f"navigator must be a Navigator of this world, not {checks.show(navigator)}"
        )
    sketch = _Sketch(world, canvas, View(canvas.size, start, scale, world.y_up))
    if navigator is not None:
        sketch.draw_map(navigator)
    sketch.draw()


def paled(color: Color) -> Color:
    red, green, blue = (255 - (255 - part) // 3 for part in color)
    return red, green, blue


class _Sketch:
    def __init__(self, world: World, canvas: Canvas, view: View) -> None:
        self._world = world
        self._canvas = canvas
        self._view = view
        self._groups = world._own_scene().groups

    def draw(self) -> None:
        bodies = self._world.query(self._view.area(margin=_NORMAL_LENGTH))
        contacts: dict[frozenset[int], Contact] = {}
        for body in bodies:
            touches = body.contacts
            self._body(body, touches)
            contacts.update((frozenset((body.id, touch.other.id)), touch) for touch in touches)
        for contact in contacts.values():
            self._contact(contact)

    def draw_map(self, navigator: Navigator) -> None:
        x, y, w, h = self._view.area()
        for points, is_link in navigator._lines(x, y, x + w, y + h):
            self._line(self._view.pixels(points), LINK_COLOR if is_link else MAP_COLOR)

    def _body(self, body: Body, contacts: list[Contact]) -> None:
        color = GROUP_COLORS[self._groups.look_up("group", body.group) % len(GROUP_COLORS)]
        shape, one_way = body.shape, body.one_way
        x, y, _, _ = body.draw_rect
        lag = x - body.x, y - body.y
        if not isinstance(shape, Tiles):
            shade = paled(color) if contacts else color
            self._shape(drawn_shape(body, shape, self._view.y_up), shade, one_way, body.draw_angle)
            if body.angle or body.spin:
                self._pivot(body, shade)
            return
        for piece in pieces_in_view(shape, self._view):
            self._shape(moved(piece.shape, *lag), color, one_way or piece.one_way)
        # A layer nearly always touches something, so only the cells that do are marked.
        for contact in contacts:
            if contact.cell and not isinstance(contact.other.shape, Tiles):
                for part in cell_shapes(shape, contact.cell, self._view.y_up):
                    self._shape(moved(part, *lag), paled(color), False)

    def _shape(self, shape: Shape, color: Color, one_way: bool, angle: float = 0.0) -> None:
        outline = self._view.pixels(_lines.corners(shape, self._view.zoom))
        outline.append(outline[0])
        self._line(outline, color)
        cos, sin = cos_sin(angle)
        for edge in _lines.edges_facing(outline, (sin, -cos)) if one_way else ():
            for depth in range(1, _ONE_WAY_DEPTH + 1):
                self._line([(x - depth * sin, y + depth * cos) for x, y in edge], color)

    def _pivot(self, body: Body, color: Color) -> None:
        """A cross, whose long arm points along the body's own x."""
        [(x, y)] = self._view.pixels([drawn_pivot(body, self._view.y_up)])
        dx, dy = (_PIVOT_ARM * part for part in cos_sin(body.draw_angle))
        self._line([(x - dx, y - dy), (x + 3 * dx, y + 3 * dy)], color)
        self._line([(x + dy, y - dx), (x - dy, y + dx)], color)

    def _contact(self, contact: Contact) -> None:
        [(x, y)] = self._view.pixels([contact.point])
        # The normal points at the later body, which is usually the one that moves.
        length = _NORMAL_LENGTH if contact.body.id > contact.other.id else -_NORMAL_LENGTH
        dx, dy = (length * part for part in contact.normal)
        self._line([(x, y), (x + dx, y - dy if self._view.y_up else y + dy)], NORMAL_COLOR)
        r = _DOT_RADIUS
        self._line([(x - r, y), (x, y - r), (x + r, y), (x, y + r), (x - r, y)], NORMAL_COLOR)

    def _line(self, points: list[Point], color: Color) -> None:
        for part in _lines.within_reach(points):
            self._canvas.polyline(part, color)
