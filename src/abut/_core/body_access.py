"""A body's fields as users see them, with y growing either way."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from abut._core import consts, native
from abut._core.engine import Engine
from abut._core.geometry import pose
from abut._core.pose_access import PoseAccess
from abut._core.storage import axes
from abut._core.storage.bodies import Bodies
from abut._core.storage.table import IntList

if TYPE_CHECKING:
    from abut._core.storage.memory import Longs, Octets, Reals


class BodyAccess:
    """Mirroring is exact, so a world with y up gives the same bits as one with y down."""

    def __init__(self, engine: Engine) -> None:
        self.bodies = engine.bodies
        self.index = engine.index
        self.events = engine.events
        self.controllers = engine.controllers
        self.posing = PoseAccess(engine.spinner)
        self.sign = 1.0  # -1 where y grows upward

    def flip(self, y: float) -> float:
        """From the user's y to the core's, or back. Adding zero turns -0.0 into 0.0."""
        return self.sign * y + 0.0

    def span(self, low: float, high: float) -> tuple[float, float]:
        return (low, high) if self.sign > 0.0 else (0.0 - high, 0.0 - low)

    def read(self, slot: int, field: int) -> float:
        if field == consts.F_CENTER_X:
            return 0.5 * (self.bodies.x0[slot] + self.bodies.x1[slot])
        if field == consts.F_CENTER_Y:
            return self.flip(0.5 * (self.bodies.y0[slot] + self.bodies.y1[slot]))
        if consts.F_WIDTH <= field <= consts.F_HEIGHT:
            w, h = self.posing.size(slot)
            return w if field == consts.F_WIDTH else h
        if consts.F_ANGLE <= field <= consts.F_RADIUS:
            return self._read_pose(slot, field)
        if field == consts.F_ON_WALL:
            return self.bodies.wall_side(slot)
        if is_flag(field):
            return 1.0 if self.bodies.flags[slot] & flag_of(field) else 0.0
        value = self._column(field)[slot]
        return self.flip(value) if is_vertical(field) else value

    def _read_pose(self, slot: int, field: int) -> float:
        if field == consts.F_ANGLE:
            return self.posing.angle(slot, 0.0)
        if field == consts.F_SPIN:
            return self.posing.spin(slot)
        if field == consts.F_DOWN:
            return self.bodies.down(slot)
        if field == consts.F_RADIUS:
            return self._radius(slot)
        x, y = pose.pivot(self.bodies, slot)
        return x if field == consts.F_PIVOT_X else self.flip(y)

    def _radius(self, slot: int) -> float:
        if self.bodies.form(slot) == consts.POLYGON:
            return self.index.shapes.parts.radius[
                pose.first_part(self.bodies, self.index.shapes, slot)
            ]
        return 0.5 * self.bodies.w[slot] if self.bodies.form(slot) == consts.CIRCLE else 0.0

    def read_many(self, slots: IntList, field: int, values: Reals, first: int, width: int) -> None:
        """As `read`, into every `width`th value. Most fields are the mean of two columns."""
        if consts.F_WIDTH <= field <= consts.F_HEIGHT or consts.F_ANGLE <= field <= consts.F_RADIUS:
            for i in range(slots.count):
                values[first + i * width] = self.read(slots.at[i], field)
            return
        low = self._column(field)
        high = self._column(field)
        if field == consts.F_CENTER_X or field == consts.F_CENTER_Y:
            high = self.bodies.x1 if field == consts.F_CENTER_X else self.bodies.y1
        half = 0.5 * self.sign if is_vertical(field) else 0.5
        for i in range(slots.count):
            values[first + i * width] = half * (low[slots.at[i]] + high[slots.at[i]]) + 0.0

    def read_flags(self, slots: IntList, field: int, values: Octets) -> None:
        flag = flag_of(field)
        for i in range(slots.count):
            values[i] = self.bodies.flags[slots.at[i]] & flag != 0

    def read_wall_sides(self, slots: IntList, values: Longs) -> None:
        for i in range(slots.count):
            walls = self.bodies.flags[slots.at[i]] & (consts.WALL_LEFT | consts.WALL_RIGHT)
            values[i] = self.bodies.wall_side(slots.at[i]) if walls else 0

    def write_many(self, slots: IntList, field: int, values: Reals, first: int, width: int) -> None:
        for i in range(slots.count):
            self.write(slots.at[i], field, values[first + i * width] + 0.0)

    def write_velocities(self, slots: IntList, values: Reals) -> None:
        """Bodies that are steered in every step are active already, and mostly come in runs."""
        i = 0
        while i < slots.count:
            end = min(i + consts.BATCH, slots.count)
            if is_active_run(self.bodies, slots, i, end):
                steer_run(self.bodies, slots.at[i], values, i, end - i, self.sign)
            else:
                for j in range(i, end):
                    vy = self.flip(values[2 * j + 1])
                    self._steer(self.bodies, slots.at[j], values[2 * j] + 0.0, vy)
            i = end

    def _is_feet(self, field: int) -> bool:
        return field == consts.F_BOTTOM or (field == consts.F_Y and self.sign < 0.0)

    def _column(self, field: int) -> Reals:
        """Of a field that is just a number, or an edge."""
        if field <= consts.F_CENTER_X:
            return self.bodies.x1 if field == consts.F_RIGHT else self.bodies.x0
        if field <= consts.F_CENTER_Y:
            return self.bodies.y1 if self._is_feet(field) else self.bodies.y0
        if field == consts.F_RECT_WIDTH:
            return self.bodies.w
        if field == consts.F_RECT_HEIGHT:
            return self.bodies.h
        if field == consts.F_VX:
            return self.bodies.vx
        if field == consts.F_VY:
            return self.bodies.vy
        if field == consts.F_GRAVITY:
            return self.bodies.gravity
        if field == consts.F_MAX_FALL:
            return self.bodies.max_fall
        if field == consts.F_MAX_SLOPE:
            return self.bodies.max_slope
        if field == consts.F_STEP_UP:
            return self.bodies.step_up
        if field == consts.F_SURFACE_SPEED:
            return self.bodies.surface_speed
        if field == consts.F_MASS:
            return self.bodies.mass
        if field == consts.F_DRAG:
            return self.bodies.drag
        if field == consts.F_DRIFT_X:
            return self.bodies.drift_x
        if field == consts.F_DRIFT_Y:
            return self.bodies.drift_y
        if field == consts.F_TIME_SCALE:
            return self.bodies.time_scale
        return self.bodies.corner_slip

    def write(self, slot: int, field: int, value: float) -> None:
        """Any field but the sizes and those that movement sets."""
        if field <= consts.F_CENTER_Y:
            self.events.describe_all()
            self._place(slot, field, value)
            self.teleported(slot)
        elif field == consts.F_VX:
            self._steer(self.bodies, slot, value, self.bodies.vy[slot])
        elif field == consts.F_VY:
            self._steer(self.bodies, slot, self.bodies.vx[slot], self.flip(value))
        elif field < consts.F_ANGLE:
            self._write_setting(slot, field, value)
        elif value != self.read(slot, field):
            self._write_pose(slot, field, value)

    def _steer(self, bodies: Bodies, slot: int, vx: float, vy: float) -> None:
        """Assigning the velocity that a body has already does not wake it."""
        bodies.flags[slot] &= ~consts.FOLLOWS
        if vx != bodies.vx[slot] or vy != bodies.vy[slot]:
            bodies.vx[slot] = vx
            bodies.vy[slot] = vy
            bodies.flags[slot] |= consts.DIRTY
            if bodies.home[slot] < consts.MOVING:
                self.index.wake(slot)

    def _write_setting(self, slot: int, field: int, value: float) -> None:
        self.index.wake(slot)
        if is_flag(field):
            self._write_flag(slot, field, value != 0.0)
            return
        self._column(field)[slot] = self.flip(value) if is_vertical(field) else value
        self.bodies.note_extras(slot)
        if field == consts.F_MAX_SLOPE:
            self.bodies.max_gradient[slot] = min(round(math.tan(math.radians(value)), 9), 1e9)

    def _write_pose(self, slot: int, field: int, value: float) -> None:
        self.events.describe_all()
        self.index.wake(slot)
        if field == consts.F_ANGLE:
            self._face(slot, value)
        elif field == consts.F_SPIN:
            self.posing.set_spin(slot, value)
        elif field == consts.F_DOWN:
            self.posing.set_down(slot, int(value))
            if self.bodies.controller[slot] != consts.NONE:
                self.controllers.launch(self.bodies.controller[slot], 0.0, False)
        else:
            x, y = pose.pivot(self.bodies, slot)
            x, y = (value, y) if field == consts.F_PIVOT_X else (x, self.flip(value))
            self.posing.set_pivot(self.bodies.poses, slot, x, y)
            self._refit(slot)
        self.posing.drop_if_blank(self.bodies.poses, slot)

    def _face(self, slot: int, angle: float) -> None:
        """Its last move is kept for drawing, since a game may aim a body in every frame."""
        self.posing.spinner.face(slot, angle)
        self._start_afresh(slot)
        if self.bodies.flags[slot] & consts.PARENT:
            for child in self.bodies.descendants(slot):
                self._start_afresh(child)

    def _write_flag(self, slot: int, field: int, on: bool) -> None:
        self.bodies.set_flag(slot, flag_of(field), on)
        if field == consts.F_ENABLED and on:
            self.index.place(slot)
        elif field == consts.F_ENABLED:
            self.mute(slot)

    def _place(self, slot: int, field: int, value: float) -> None:
        if field <= consts.F_CENTER_X:
            share = 0.5 if field == consts.F_CENTER_X else 1.0 if field == consts.F_RIGHT else 0.0
            self.bodies.x0[slot] = value - share * self.bodies.w[slot]
            self.bodies.x1[slot] = value + (1.0 - share) * self.bodies.w[slot]
        else:
            share = 0.5 if field == consts.F_CENTER_Y else 1.0 if self._is_feet(field) else 0.0
            self.bodies.y0[slot] = self.flip(value) - share * self.bodies.h[slot]
            self.bodies.y1[slot] = self.flip(value) + (1.0 - share) * self.bodies.h[slot]

    def set_extent(self, slot: int, x0: float, y0: float, x1: float, y1: float) -> None:
        """From the corners with the smallest and the largest coordinates."""
        top, bottom = self.span(y0, y1)
        self.bodies.set_box(slot, x0, top, x1, bottom)

    def set_rect(self, slot: int, x: float, y: float, w: float, h: float) -> None:
        self.set_extent(slot, x, y, x + w, y + h)
        self.bodies.w[slot] = w
        self.bodies.h[slot] = h

    def set_circle(self, slot: int, cx: float, cy: float, radius: float) -> None:
        self.bodies.kind[slot] = consts.CIRCLE
        self.set_extent(slot, cx - radius, cy - radius, cx + radius, cy + radius)
        self.bodies.w[slot] = self.bodies.h[slot] = 2.0 * radius

    def replace_rect(self, slot: int, x: float, y: float, w: float, h: float) -> None:
        self.events.describe_all()
        if w == self.bodies.w[slot] and h == self.bodies.h[slot]:
            self.set_rect(slot, x, y, w, h)
        else:
            self.start_resizing(slot)
            self.set_rect(slot, x, y, w, h)
            self.posing.turn_back(self.bodies, self.bodies.poses, slot)
            self.set_rect(slot, x, y, w, h)  # a turned circle has swung away
        self.teleported(slot)

    def start_resizing(self, slot: int) -> None:
        """Until `end_resizing`, the body is not turned."""
        self.events.describe_all()
        self.posing.unturn(self.bodies, self.bodies.poses, slot)

    def resize(self, slot: int, w: float, h: float) -> None:
        """Keep the middle of the feet in place."""
        down = self.bodies.down(slot)
        w, h = (h, w) if down & consts.SWAPPED else (w, h)
        axes.enter(self.bodies, slot, down)
        if w != self.bodies.w[slot]:
            self.bodies.x0[slot] += 0.5 * (self.bodies.w[slot] - w)
            self.bodies.x1[slot] = self.bodies.x0[slot] + w
        if h != self.bodies.h[slot]:
            self.bodies.y0[slot] = self.bodies.y1[slot] - h
        self.bodies.w[slot] = w
        self.bodies.h[slot] = h
        axes.leave(self.bodies, slot, down)

    def end_resizing(self, slot: int, growth: int) -> None:
        """`growth` has the flags that say how it grew, if it did."""
        self.posing.turn_back(self.bodies, self.bodies.poses, slot)
        if growth:
            self.bodies.flags[slot] = self.bodies.flags[slot] & ~consts.SWOLLEN | growth
        self.bodies.set_flag(slot, consts.PINNED, False)
        self._refit(slot)

    def _refit(self, slot: int) -> None:
        """Its box has changed, and its family stays in place."""
        self.index.place(slot)
        if self.bodies.flags[slot] & consts.CHILD:
            self.bodies.take_offset(slot)
        elif self.bodies.flags[slot] & consts.PARENT:
            for child in self.bodies.descendants(slot):
                self.bodies.take_offset(child)

    def teleported(self, slot: int) -> None:
        """Call once a body has its new place."""
        self._arrive(slot)
        if self.bodies.flags[slot] & (consts.CHILD | consts.PARENT):
            for child in self.bring_family(slot):
                self._arrive(child)

    def bring_family(self, slot: int) -> list[int]:
        """Have a body that was moved keep its new offset, and its descendants theirs from it."""
        dx = dy = 0.0
        if self.bodies.flags[slot] & consts.CHILD:
            dx = self.bodies.offset_x[slot]
            dy = self.bodies.offset_y[slot]
            self.bodies.take_offset(slot)
            dx = self.bodies.offset_x[slot] - dx
            dy = self.bodies.offset_y[slot] - dy
        children = self.bodies.descendants(slot) if self.bodies.has(slot, consts.PARENT) else []
        for child in children:
            self.bodies.offset_x[child] += dx
            self.bodies.offset_y[child] += dy
            self.bodies.keep_offset(child)
            self.index.place(child)
        return children

    def _arrive(self, slot: int) -> None:
        self.bodies.moved_x[slot] = self.bodies.moved_y[slot] = 0.0
        self._start_afresh(slot)

    def _start_afresh(self, slot: int) -> None:
        if self.bodies.pose[slot] != consts.NONE:
            self.bodies.poses.turned[self.bodies.pose[slot]] = 0.0
        self.bodies.set_flag(slot, consts.UNSETTLED | consts.PINNED, False)
        self.index.place(slot)
        self.mute(slot)

    def mute(self, slot: int) -> None:
        """Keep the last step's remaining begins and stays from a body."""
        self.bodies.set_flag(slot, consts.MUTED, True)
        self.events.any_muted = True
        self.index.wake(slot)


def is_active_run(bodies: Bodies, slots: IntList, start: int, end: int) -> bool:
    shift = slots.at[start] - start
    gaps = asleep = 0
    for i in range(start, end):
        gaps |= slots.at[i] - i - shift
    if gaps:
        return False
    for slot in range(start + shift, end + shift):
        asleep |= bodies.home[slot] - consts.MOVING
    return asleep >= 0


def steer_run(bodies: Bodies, first: int, values: Reals, row: int, count: int, sign: float) -> None:
    """As `_steer`, in a loop that compiles to vector instructions."""
    for i in range(count):
        vx = values[2 * (row + i)] + 0.0
        vy = sign * values[2 * (row + i) + 1] + 0.0
        change = abs(vx - bodies.vx[first + i]) + abs(vy - bodies.vy[first + i])
        dirty = native.truncate_small(1.0 * consts.DIRTY if change > 0.0 else 0.0)
        bodies.flags[first + i] = bodies.flags[first + i] & ~consts.FOLLOWS | dirty
        bodies.vx[first + i] = vx
        bodies.vy[first + i] = vy


def is_flag(field: int) -> bool:
    return consts.F_ENABLED <= field <= consts.F_CRUSHED


def is_vertical(field: int) -> bool:
    place = consts.F_Y <= field <= consts.F_CENTER_Y
    return place or field == consts.F_VY or field == consts.F_DRIFT_Y


def flag_of(field: int) -> int:
    if field == consts.F_ENABLED:
        return consts.ENABLED
    elif field == consts.F_ONE_WAY:
        return consts.ONE_WAY
    elif field == consts.F_ON_FLOOR:
        return consts.ON_FLOOR
    elif field == consts.F_ON_CEILING:
        return consts.ON_CEILING
    return consts.CRUSHED
