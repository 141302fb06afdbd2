"""Separating axes and exact sweeps for two convex proxies: how far apart, and when they meet.

Without a radius, the pair is a list of faces, those of their Minkowski difference. Each is a
direction and the gap along it, and the two touch when no gap is positive. With one, a point is cast
against that difference, grown by the radius. Normals point from `b` toward `a`, which moves.
"""

from __future__ import annotations

import math

from abut._core import consts
from abut._core.geometry import aabb, minkowski
from abut._core.geometry.proxy import Proxy
from abut._core.storage.table import Table


class Faces(Table):
    def __init__(self) -> None:
        self.set_up()
        self.require(4)

    def declare(self) -> None:
        self.nx = self.real_column("nx")
        self.ny = self.real_column("ny")
        self.gap = self.real_column("gap")
        self.edge = self.int_column("edge")  # the edge of `b` that makes a slanted face, else NONE

    def put(self, face: int, nx: float, ny: float, gap: float, edge: int) -> None:
        self.nx[face] = nx
        self.ny[face] = ny
        self.gap[face] = gap
        self.edge[face] = edge

    def rate(self, face: int, dx: float, dy: float) -> float:
        return self.nx[face] * dx + self.ny[face] * dy

    def facing(self, face: int, other: int) -> float:
        return self.rate(face, self.nx[other], self.ny[other])


class NarrowPhase:
    def __init__(self) -> None:
        self.a = Proxy()
        self.b = Proxy()
        self.difference = Proxy()  # of two cores, if neither is a point
        self.faces = Faces()
        # What the last question found.
        self.nx = self.ny = 0.0
        self.rank = self.face = self.other_face = 0
        self.time = self.enter = self.leave = 0.0
        self.along_x = self.along_y = 0.0  # at a corner, the way along the face that was chosen

    def is_round(self) -> bool:
        return self.a.radius + self.b.radius > 0.0

    def overlap_x(self) -> float:
        return min(self.a.x1 - self.b.x0, self.b.x1 - self.a.x0)

    def overlap_y(self) -> float:
        return min(self.a.y1 - self.b.y0, self.b.y1 - self.a.y0)

    def gap(self) -> float:
        """The distance apart, negative for an overlap. Sets the normal and lists the faces."""
        if self._starts_round():
            distance = self._round_gap(0.0, 0.0)
            self.faces.count = 1
            self.faces.put(0, self.nx, self.ny, distance, consts.NONE)
            return distance
        distance = self.distance()
        self._choose_face(distance, 0.0, 0.0, 0.0)
        return distance

    def distance(self) -> float:
        """As `gap`, where the normal is not needed."""
        if self.is_round():
            return self.gap()
        self._list_faces()
        widest = self.faces.gap[0]
        for face in range(1, self.faces.count):
            widest = max(widest, self.faces.gap[face])
        return widest

    def touch(self, dx: float, dy: float) -> bool:
        """Whether they touch during a move. Sets `enter`, `leave`, and the first touch."""
        if self._starts_round():
            return self._round_touch(dx, dy)
        self._list_faces()
        self.enter = self.time = 0.0
        self.leave = 1.0
        for face in range(self.faces.count):
            gap = self.faces.gap[face]
            rate = self.faces.rate(face, dx, dy)
            if gap > consts.EPS:
                if gap + rate > consts.EPS:
                    return False
                self.enter = max(self.enter, (gap - consts.EPS) / -rate)
                self.time = max(self.time, gap / -rate)
            elif gap + rate > consts.EPS:
                self.leave = min(self.leave, (consts.EPS - gap) / rate)
        if self.enter > self.leave:
            return False
        self.time = min(self.time, self.leave)
        if self.time == 0.0:
            self.gap()
        else:
            self._choose_face(0.0, self.time, dx, dy)
        return True

    def strike(self, dx: float, dy: float) -> bool:
        """Whether a move runs into `b` from outside, rather than graze or leave it."""
        if self._starts_round():
            return self._round_strike(dx, dy)
        self._list_faces()
        entry = self._entry_face(dx, dy)
        if entry == consts.NONE or not self._sinks_in(entry, dx, dy):
            return False
        self._choose_face(0.0, self.time, dx, dy)
        self._round_off_time(self.nx * dx + self.ny * dy)
        return True

    def reach(self, nx: float, ny: float, dx: float, dy: float) -> float:
        """After `gap`: how much of a move along a face stays on it."""
        if self.is_round():
            return self._round_reach(nx, ny, dx, dy)
        reach = consts.FOREVER
        for face in range(self.faces.count):
            rate = self.faces.rate(face, dx, dy)
            if rate > 0.0 and abs(self.faces.rate(face, nx, ny)) < 1.0 - consts.PARALLEL:
                reach = min(reach, -self.faces.gap[face] / rate)
        return reach

    def ends_here(self, face: int) -> bool:
        """After `gap`: whether the touch is at an end of this face. Sets the way along it."""
        for other in range(self.faces.count):
            if other != face and self.faces.gap[other] >= -consts.EPS and self._turns(face, other):
                return True
        return False

    def point(self, dx: float, dy: float, nx: float, ny: float) -> tuple[float, float]:
        """Where they meet with this normal, once `a` has moved."""
        if self.a.kind == consts.POINT:
            x, y = self.a.corner(0)
            return x + dx - nx * self.a.radius, y + dy - ny * self.a.radius
        if self.b.kind == consts.POINT:
            x, y = self.b.corner(0)
            return x + nx * self.b.radius, y + ny * self.b.radius
        if self.a.kind == self.b.kind == consts.BOX:
            x = aabb.meeting(self.a.x0 + dx, self.a.x1 + dx, self.b.x0, self.b.x1)
            return x, aabb.meeting(self.a.y0 + dy, self.a.y1 + dy, self.b.y0, self.b.y1)
        out, low, high = self.b.tip(nx, ny)
        _, back_low, back_high = self.a.tip(-nx, -ny)
        out += self.b.radius
        shift = dy * nx - dx * ny
        across = 0.5 * (max(low, shift - back_high) + min(high, shift - back_low))
        return out * nx - across * ny, out * ny + across * nx

    # Faces

    def _list_faces(self) -> None:
        self.faces.count = 4
        self.faces.put(0, 0.0, -1.0, self.b.y0 - self.a.y1, consts.NONE)
        self.faces.put(1, 0.0, 1.0, self.a.y0 - self.b.y1, consts.NONE)
        self.faces.put(2, -1.0, 0.0, self.b.x0 - self.a.x1, consts.NONE)
        self.faces.put(3, 1.0, 0.0, self.a.x0 - self.b.x1, consts.NONE)
        if self.b.has_vertices():
            self._list_slants(self.b, self.a, 1.0)
        if self.a.has_vertices():
            self._list_slants(self.a, self.b, -1.0)

    def _list_slants(self, proxy: Proxy, other: Proxy, sign: float) -> None:
        """With many sides, by rotating calipers: the other's nearest corner only ever moves on."""
        many = min(proxy.count, other.count) >= consts.MANY_SIDES
        nearest = consts.NONE
        for edge in range(proxy.count):
            nx = proxy.nx[edge]
            ny = proxy.ny[edge]
            if many:
                nearest = other.lowest_corner(nearest, nx, ny)
            if nx != 0.0 and ny != 0.0:
                x = proxy.x[edge] + proxy.ox
                y = proxy.y[edge] + proxy.oy
                gap = other.height(nearest, x, y, nx, ny) if many else other.clearance(x, y, nx, ny)
                face = self.faces.add()
                self.faces.put(face, sign * nx, sign * ny, gap, edge if sign > 0 else consts.NONE)

    def _entry_face(self, dx: float, dy: float) -> int:
        """The face crossed last on the way in, and its time. NONE if there is no way in."""
        entry = consts.NONE
        self.time = -1.0
        for face in range(self.faces.count):
            gap = self.faces.gap[face]
            rate = self.faces.rate(face, dx, dy)
            if gap > consts.EPS and gap + rate > consts.EPS:
                return consts.NONE
            if rate < 0.0 and gap >= -consts.SKIN:
                time = gap / -rate if gap > consts.EPS else 0.0
                if time > self.time:
                    self.time = time
                    entry = face
        return entry

    def _sinks_in(self, entry: int, dx: float, dy: float) -> bool:
        """Whether the move, if it went on, would get deeper than the tolerance."""
        deep = 0.0
        shallow = consts.FOREVER
        askew = consts.CREEP * (abs(dx) + abs(dy))  # as rounding leaves a move along a face
        for face in range(self.faces.count):
            depth = -consts.EPS - self.faces.gap[face]
            rate = self.faces.rate(face, dx, dy)
            if rate < (0.0 if face == entry else -askew):
                deep = max(deep, depth / rate)
            elif self.faces.facing(face, entry) < consts.EPS - 1.0:
                # The far side only counts once it is passed, or nothing could hit a thin wall.
                if self.faces.gap[face] > consts.EPS:
                    return False
            elif depth <= 0.0:
                return False
            elif rate > 0.0:
                shallow = min(shallow, depth / rate)
        return deep < shallow

    def _choose_face(self, level: float, time: float, dx: float, dy: float) -> None:
        """Take the normal from the faces whose gap is `level` at `time`: the most upright wins."""
        best = consts.NONE
        other = consts.NONE
        for face in range(self.faces.count):
            rate = self.faces.rate(face, dx, dy)
            if rate >= 0.0 and (dx != 0.0 or dy != 0.0):
                continue
            slack = consts.SKIN if best == consts.NONE and rate < 0.0 else consts.EPS
            if self.faces.gap[face] + rate * time < level - slack:
                continue
            if best == consts.NONE:
                best = face
            elif abs(self.faces.ny[face]) > abs(self.faces.ny[best]):
                other = best
                best = face
            else:
                other = face
        best = max(best, 0)
        self.nx = self.faces.nx[best]
        self.ny = self.faces.ny[best]
        at_corner = other != consts.NONE and self._turns(best, other)
        self.rank = consts.CORNER if at_corner else consts.FACE
        self.face = best
        self.other_face = other

    def swap_faces(self) -> None:
        """At a corner, take the normal of its other face."""
        self.face, self.other_face = self.other_face, self.face
        self.nx = self.faces.nx[self.face]
        self.ny = self.faces.ny[self.face]
        self._turns(self.face, self.other_face)

    def _turns(self, face: int, other: int) -> bool:
        """Whether two faces meet at an angle. Sets the way along the first, from their corner."""
        turn = self.faces.rate(other, -self.faces.ny[face], self.faces.nx[face])
        side = 1.0 if turn < 0.0 else -1.0
        self.along_x = -self.faces.ny[face] * side
        self.along_y = self.faces.nx[face] * side
        return abs(turn) > consts.EPS

    def _round_off_time(self, rate: float) -> None:
        """A hit within the tolerance of the move's end is at its end."""
        if self.time > 0.0 and (1.0 - self.time) * -rate <= consts.EPS:
            self.time = 1.0

    # Circles and capsules

    def _starts_round(self) -> bool:
        """Whether the pair is round. If so, makes it ready for the methods below."""
        if not self.is_round():
            return False
        if self.a.kind != consts.POINT and self.b.kind != consts.POINT:
            minkowski.subtract(self.b, self.a, self.difference)
        return True

    def _round_gap(self, dx: float, dy: float) -> float:
        if self.a.kind == consts.POINT:
            x, y = self.a.corner(0)
            distance = self._distance(self.b, x + dx, y + dy)
        elif self.b.kind != consts.POINT:
            x, y = self.a.corner(0)
            distance = self._distance(self.difference, x + dx, y + dy)
        else:
            x, y = self.b.corner(0)
            distance = self._distance(self.a, x - dx, y - dy)
            self.nx = -self.nx
            self.ny = -self.ny
        return distance - self.a.radius - self.b.radius

    def _distance(self, proxy: Proxy, x: float, y: float) -> float:
        """From a proxy's corners and edges to a point, negative inside. Sets normal and rank."""
        if proxy.kind == consts.BOX:
            return self._box_distance(proxy, x, y)
        corners = proxy.count
        outermost = -consts.FOREVER
        self.nx = 0.0
        self.ny = -1.0
        self.rank = consts.FACE
        if proxy.kind == consts.POINT:
            return self._corner_distance(proxy, x, y)
        for i in range(corners):
            corner_x, corner_y = proxy.corner(i)
            nx, ny = proxy.normal(i)
            height = (x - corner_x) * nx + (y - corner_y) * ny
            if height >= 0.0 and self._beside_edge(proxy, i, x, y):
                self.nx = nx
                self.ny = ny
                return height
            if height > outermost:
                outermost = height
                self.nx = nx
                self.ny = ny
        if outermost <= 0.0 and (corners > 2 or self._beside_edge(proxy, 0, x, y)):
            return outermost
        return self._corner_distance(proxy, x, y)

    def _box_distance(self, box: Proxy, x: float, y: float) -> float:
        """The same in closed form. Of two faces as near, the first clockwise from the top wins."""
        left = box.x0 - x
        right = x - box.x1
        top = box.y0 - y
        bottom = y - box.y1
        across = max(left, right)
        down = max(top, bottom)
        level = top >= max(across, down) or (bottom > right and bottom >= left)
        self.nx = 0.0 if level else (1.0 if right >= left else -1.0)
        self.ny = (-1.0 if top >= bottom else 1.0) if level else 0.0
        self.rank = consts.FACE
        if min(across, down) <= 0.0:
            return max(across, down)
        return self._from_corner(
            across if right >= left else -across, -down if top >= bottom else down
        )

    def _corner_distance(self, proxy: Proxy, x: float, y: float) -> float:
        nearest = consts.FOREVER
        away_x = away_y = 0.0
        for i in range(proxy.count):
            corner_x, corner_y = proxy.corner(i)
            squared = (x - corner_x) * (x - corner_x) + (y - corner_y) * (y - corner_y)
            if squared < nearest:
                nearest = squared
                away_x = x - corner_x
                away_y = y - corner_y
        return self._from_corner(away_x, away_y)

    def _from_corner(self, away_x: float, away_y: float) -> float:
        distance = math.sqrt(away_x * away_x + away_y * away_y)
        if distance > consts.EPS:
            self.nx = away_x / distance
            self.ny = away_y / distance
        self.rank = consts.ARC
        return distance

    def _beside_edge(self, proxy: Proxy, edge: int, x: float, y: float) -> bool:
        start_x, start_y = proxy.corner(edge)
        end_x, end_y = proxy.corner(edge + 1 if edge + 1 < proxy.count else 0)
        nx, ny = proxy.normal(edge)
        return (y - start_y) * nx >= (x - start_x) * ny and (y - end_y) * nx <= (x - end_x) * ny

    def _round_span(self, dx: float, dy: float, margin: float) -> bool:
        """When the endless line of a move is within `margin` of touching."""
        radius = self.a.radius + self.b.radius + margin
        self.enter = consts.FOREVER
        self.leave = -consts.FOREVER
        if self.a.kind == consts.POINT:
            x, y = self.a.corner(0)
            self._trace(self.b, x, y, dx, dy, radius)
        elif self.b.kind != consts.POINT:
            x, y = self.a.corner(0)
            self._trace(self.difference, x, y, dx, dy, radius)
        else:
            x, y = self.b.corner(0)
            self._trace(self.a, x, y, -dx, -dy, radius)
        return self.enter <= self.leave

    def _trace(self, proxy: Proxy, x: float, y: float, dx: float, dy: float, radius: float) -> None:
        length = math.sqrt(dx * dx + dy * dy)
        if length == 0.0:
            return
        corners = proxy.count
        for i in range(corners):
            corner_x, corner_y = proxy.corner(i)
            ahead = ((corner_x - x) * dx + (corner_y - y) * dy) / length
            aside = ((corner_x - x) * dy - (corner_y - y) * dx) / length
            if abs(aside) <= radius:
                half = math.sqrt((radius - aside) * (radius + aside))
                self.enter = min(self.enter, (ahead - half) / length)
                self.leave = max(self.leave, (ahead + half) / length)
            nx, ny = proxy.normal(i)
            rate = nx * dx + ny * dy
            if corners > 1 and rate != 0.0:
                time = (radius - (x - corner_x) * nx - (y - corner_y) * ny) / rate
                if self._beside_edge(proxy, i, x + dx * time, y + dy * time):
                    self.enter = min(self.enter, time)
                    self.leave = max(self.leave, time)

    def _round_touch(self, dx: float, dy: float) -> bool:
        at_end = self._round_gap(dx, dy) <= consts.EPS
        at_start = self._round_gap(0.0, 0.0) <= consts.EPS
        if at_start and at_end:
            self.enter = self.time = 0.0
            self.leave = 1.0
            return True
        crosses = self._round_span(dx, dy, consts.EPS) and self.enter <= 1.0 and self.leave >= 0.0
        if not (at_start or at_end or crosses):
            return False
        enter = 0.0 if at_start else max(0.0, min(self.enter, 1.0))
        leave = 1.0 if at_end else max(enter, min(self.leave, 1.0))
        self.time = 0.0
        if not at_start:
            exact = self.enter if self._round_span(dx, dy, 0.0) else 0.5 * (enter + leave)
            self.time = max(enter, min(exact, leave))
            self._round_gap(dx * self.time, dy * self.time)
        self.enter = enter
        self.leave = leave
        return True

    def _round_strike(self, dx: float, dy: float) -> bool:
        gap = self._round_gap(0.0, 0.0)
        if gap < -consts.SKIN or self.nx * dx + self.ny * dy >= 0.0:
            return False
        if not self._round_span(dx, dy, min(gap, 0.0) - consts.EPS) or self.leave <= 0.0:
            return False
        self.time = 0.0
        if gap <= consts.EPS:
            return True
        self._round_span(dx, dy, 0.0)
        self.time = max(0.0, min(self.enter, 1.0))
        if self._round_gap(dx * self.time, dy * self.time) > consts.EPS and self.time == 1.0:
            return False
        self._round_off_time(-math.sqrt(dx * dx + dy * dy))
        return True

    def _round_reach(self, nx: float, ny: float, dx: float, dy: float) -> float:
        """To the end of a flat side, or else a short stretch of the arc, which sets the rank."""
        length = math.sqrt(dx * dx + dy * dy)
        _, low, high = self.b.tip(nx, ny)
        _, back_low, back_high = self.a.tip(-nx, -ny)
        flat = high + back_high if dy * nx > dx * ny else -back_low - low
        self.rank = consts.FACE if flat > consts.EPS else consts.ARC
        stretch = flat if flat > consts.EPS else 0.125 * (self.a.radius + self.b.radius)
        return stretch / length if length > 0.0 else consts.FOREVER


def is_floor(nx: float, ny: float, max_gradient: float) -> bool:
    return ny < 0.0 and abs(nx) <= (max_gradient + consts.EPS) * -ny
