"""Changing a body's pose between steps. Here, as in the rest of the core, y grows downward."""

from __future__ import annotations

from abut._core import consts
from abut._core.geometry import pose, trig
from abut._core.motion.spin import Spinner
from abut._core.storage.bodies import Bodies
from abut._core.storage.poses import Poses


class PoseAccess:
    def __init__(self, spinner: Spinner) -> None:
        self.spinner = spinner
        self.bodies = spinner.bodies
        self.poses = spinner.poses
        self.centred = False  # whether the pivot was at the centre, before `unturn`

    def is_turned(self, slot: int) -> bool:
        row = self.bodies.pose[slot]
        return row != consts.NONE and (self.poses.cos[row] != 1.0 or self.poses.sin[row] != 0.0)

    def size(self, slot: int) -> tuple[float, float]:
        """Before it was turned."""
        row = self.bodies.pose[slot]
        if row == consts.NONE:
            return self.bodies.w[slot], self.bodies.h[slot]
        return self.poses.w[row], self.poses.h[row]

    def angle(self, slot: int, behind: float) -> float:
        """As it was this share of the last step ago."""
        row = self.bodies.pose[slot]
        return (
            0.0 if row == consts.NONE else self.poses.angle[row] - behind * self.poses.turned[row]
        )

    def spin(self, slot: int) -> float:
        row = self.bodies.pose[slot]
        return 0.0 if row == consts.NONE else self.poses.spin[row]

    def lag(self, slot: int, behind: float) -> tuple[float, float]:
        """How far its centre has come in this share of the last step."""
        dx = behind * self.bodies.moved_x[slot]
        dy = behind * self.bodies.moved_y[slot]
        if self.bodies.pose[slot] == consts.NONE:
            return dx, dy
        x, y = pose.pivot(self.bodies, slot)
        x = 0.5 * (self.bodies.x0[slot] + self.bodies.x1[slot]) - x
        y = 0.5 * (self.bodies.y0[slot] + self.bodies.y1[slot]) - y
        cos, sin = trig.cos_sin(-behind * self.poses.turned[self.bodies.pose[slot]])
        earlier_x, earlier_y = trig.rotate(x, y, cos, sin)
        return dx + (x - earlier_x), dy + (y - earlier_y)

    def unturned_box(self, slot: int) -> tuple[float, float, float, float]:
        if not self.is_turned(slot):
            x0 = self.bodies.x0[slot]
            return x0, self.bodies.y0[slot], self.bodies.x1[slot], self.bodies.y1[slot]
        row = self.bodies.pose[slot]
        x, y = pose.shift(self.bodies, slot)
        x0 = self.poses.x0[row] + x
        return x0, self.poses.y0[row] + y, self.poses.x1[row] + x, self.poses.y1[row] + y

    def set_spin(self, slot: int, spin: float) -> None:
        row = self.spinner.pose_of(slot)
        self.poses.spin[row] = spin
        self.spinner.classify(slot)

    def set_down(self, slot: int, down: int) -> None:
        row = self.spinner.pose_of(slot)
        self.poses.down[row] = down
        self.spinner.classify(slot)
        self.bodies.note_extras(slot)
        self.bodies.set_flag(slot, consts.SURFACES | consts.AT_REST, False)

    def set_pivot(self, poses: Poses, slot: int, x: float, y: float) -> None:
        """The unturned shape shifts, so that the turned one stays where it is."""
        row = self.spinner.pose_of(slot)
        self.spinner.settle(self.bodies, poses, slot)
        dx = x - poses.pivot_x[row]
        dy = y - poses.pivot_y[row]
        back_x, back_y = trig.rotate(dx, dy, poses.cos[row], -poses.sin[row])
        poses.shift(row, dx - back_x, dy - back_y)
        poses.pivot_x[row] = x
        poses.pivot_y[row] = y
        self.spinner.derive(slot)
        self.spinner.place(self.bodies, poses, slot)

    def unturn(self, bodies: Bodies, poses: Poses, slot: int) -> None:
        """Make a body its unturned shape, which can then be changed, until `turn_back`."""
        row = bodies.pose[slot]
        if row != consts.NONE:
            self.spinner.settle(bodies, poses, slot)
            self.centred = is_centred(poses, row)
            bodies.kind[slot] = poses.kind[row]
            bodies.set_box(slot, poses.x0[row], poses.y0[row], poses.x1[row], poses.y1[row])
            bodies.w[slot] = poses.w[row]
            bodies.h[slot] = poses.h[row]

    def turn_back(self, bodies: Bodies, poses: Poses, slot: int) -> None:
        """A pivot that was at the centre is so again."""
        row = bodies.pose[slot]
        if row == consts.NONE:
            return
        self.spinner.take_shape(bodies, poses, slot)
        x = 0.5 * (poses.x0[row] + poses.x1[row]) - poses.pivot_x[row]
        y = 0.5 * (poses.y0[row] + poses.y1[row]) - poses.pivot_y[row]
        self.spinner.derive(slot)
        self.spinner.place(bodies, poses, slot)
        if self.centred:
            x, y = trig.rotate(x, y, poses.cos[row], poses.sin[row])
            self.set_pivot(poses, slot, poses.pivot_x[row] + x, poses.pivot_y[row] + y)

    def start_anew(self, bodies: Bodies, poses: Poses, slot: int) -> None:
        """A body has a new shape, which stands as it was given."""
        row = bodies.pose[slot]
        if row != consts.NONE:
            poses.angle[row] = 0.0
            poses.pivot_x[row] = 0.5 * (bodies.x0[slot] + bodies.x1[slot])
            poses.pivot_y[row] = 0.5 * (bodies.y0[slot] + bodies.y1[slot])
            self.spinner.take_shape(bodies, poses, slot)
            self.spinner.derive(slot)
            self.drop_if_blank(poses, slot)

    def drop_if_blank(self, poses: Poses, slot: int) -> None:
        """So that a body that was turned back is stored as one that never turned."""
        row = self.bodies.pose[slot]
        if row == consts.NONE or poses.angle[row] or poses.spin[row] or poses.down[row]:
            return
        if is_centred(poses, row):
            last = poses.count - 1
            self.bodies.pose[poses.slot[last]] = row
            self.bodies.pose[slot] = consts.NONE
            poses.replace(row, last)
            poses.count = last


def is_centred(poses: Poses, row: int) -> bool:
    across = 0.5 * (poses.x0[row] + poses.x1[row]) - poses.pivot_x[row]
    down = 0.5 * (poses.y0[row] + poses.y1[row]) - poses.pivot_y[row]
    return abs(across) + abs(down) <= consts.EPS
