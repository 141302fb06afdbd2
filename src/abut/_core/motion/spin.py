"""Turning bodies about their pivots, with their descendants. Nothing here stops a turn."""

from __future__ import annotations

from abut._core import consts
from abut._core.geometry import pose, trig
from abut._core.geometry.proxy import Proxy
from abut._core.motion import kinematics
from abut._core.spatial.spatial_index import SpatialIndex
from abut._core.storage.bodies import Bodies
from abut._core.storage.poses import Poses
from abut._core.storage.table import IntList


class Spinner:
    def __init__(self, index: SpatialIndex) -> None:
        self.bodies = index.bodies
        self.poses = index.bodies.poses
        self.shapes = index.shapes
        self.matrix = index.matrix
        self.piece = Proxy()
        self.sorter = index.sorter
        self.spinning = IntList()
        self.turning = IntList()  # the slots that are TURNING
        self.dt = 0.0  # 0 between steps

    def step(self, dt: float) -> None:
        """Turn all that spin, but for those that something could stop."""
        self.dt = dt
        self.spinning.count = 0
        for row in range(self.poses.count):
            self.poses.turned[row] = 0.0
            if self.degrees(self.poses.slot[row]) != 0.0:
                self.spinning.push(self.poses.slot[row])
        self.sorter.sort(self.spinning)  # in a family, the order changes the rounding
        for i in range(self.spinning.count):
            slot = self.spinning.at[i]
            self.bodies.set_flag(slot, consts.DIRTY, True)  # or it would be put to sleep
            is_child = self.bodies.flags[slot] & consts.CHILD != 0
            if is_child or not self.matrix.blockable[self.bodies.group[slot]]:
                self.turn(slot, self.degrees(slot))

    def degrees(self, slot: int) -> float:
        """What its own spin comes to in this step."""
        row = self.bodies.pose[slot]
        if row == consts.NONE or not self.bodies.has(slot, consts.PRESENT):
            return 0.0
        return self.poses.spin[row] * kinematics.own_time(self.bodies, slot, self.dt)

    def too_fast(self, dt: float) -> int:
        """A body that would turn beyond the limit in a step, or NONE."""
        for row in range(self.poses.count):
            slot = self.poses.slot[row]
            degrees = abs(self.poses.spin[row]) * kinematics.own_time(self.bodies, slot, dt)
            if degrees > consts.MAX_TURN and self.bodies.has(slot, consts.PRESENT):
                return slot
        return consts.NONE

    def close(self) -> None:
        """After a step or a move."""
        if self.dt > 0.0:
            for i in range(self.turning.count):
                self._keep_for_drawing(self.bodies, self.turning.at[i])
        for i in range(self.turning.count):
            self.bodies.set_flag(self.turning.at[i], consts.TURNING, False)
            self.classify(self.turning.at[i])
        self.turning.count = 0
        self.dt = 0.0

    def _keep_for_drawing(self, bodies: Bodies, slot: int) -> None:
        x, y = pose.orbit(bodies, slot, 1.0)
        bodies.moved_x[slot] -= x
        bodies.moved_y[slot] -= y
        self.poses.turned[bodies.pose[slot]] = pose.turn_of(bodies, slot)

    # Turning

    def turn(self, slot: int, degrees: float) -> None:
        """As a motion, which lasts until `close`."""
        row = self.pose_of(slot)
        self._set_angle(slot, trig.within_a_turn(self.poses.angle[row] + degrees), degrees, True)

    def face(self, slot: int, angle: float) -> None:
        """At once."""
        row = self.pose_of(slot)
        self._set_angle(slot, angle, angle - self.poses.angle[row], False)

    def _set_angle(self, slot: int, angle: float, degrees: float, swept: bool) -> None:
        self.settle(self.bodies, self.poses, slot)
        if self.bodies.flags[slot] & consts.PARENT:
            self._swing_descendants(self.bodies, slot, degrees, swept)
        self._give_angle(slot, angle, degrees, swept)
        if self.bodies.flags[slot] & consts.PARENT:
            member = self.bodies.child_after(self.bodies.root[slot])
            while member != consts.NONE:
                if descends(self.bodies, member, slot):
                    self.bodies.take_offset(member)
                member = self.bodies.child_after(member)
        if self.bodies.flags[slot] & consts.CHILD:
            self.bodies.take_offset(slot)

    def _swing_descendants(self, bodies: Bodies, slot: int, degrees: float, swept: bool) -> None:
        """Tiles do not turn, and only follow."""
        x, y = pose.pivot(bodies, slot)
        cos, sin = trig.cos_sin(degrees)
        member = bodies.child_after(bodies.root[slot])
        while member != consts.NONE:
            if descends(bodies, member, slot):
                bodies.keep_offset(member)
                if bodies.kind[member] != consts.TILES:
                    self._swing(self.poses, member, x, y, cos, sin)
                    angle = trig.within_a_turn(self.poses.angle[bodies.pose[member]] + degrees)
                    self._give_angle(member, angle, degrees, swept)
            member = bodies.child_after(member)

    def _swing(self, poses: Poses, slot: int, x: float, y: float, cos: float, sin: float) -> None:
        """Take its pivot round another."""
        row = self.pose_of(slot)
        self.settle(self.bodies, poses, slot)
        arm_x, arm_y = trig.rotate(poses.pivot_x[row] - x, poses.pivot_y[row] - y, cos, sin)
        poses.shift(row, x + arm_x - poses.pivot_x[row], y + arm_y - poses.pivot_y[row])
        dt = kinematics.own_time(self.bodies, slot, self.dt) * self.bodies.has(slot, consts.ENABLED)
        poses.travel_x[row] = kinematics.travel_x(self.bodies, slot, dt)
        poses.travel_y[row] = kinematics.travel_y(self.bodies, slot, self.bodies.vy[slot], dt)

    def _give_angle(self, slot: int, angle: float, degrees: float, swept: bool) -> None:
        row = self.bodies.pose[slot]
        self.poses.angle[row] = angle + 0.0
        if swept:
            self.poses.turn[row] = pose.turn_of(self.bodies, slot) + degrees
            if not self.bodies.flags[slot] & consts.TURNING:
                self.turning.push(slot)
                self.bodies.set_flag(slot, consts.TURNING, True)
        self.place(self.bodies, self.poses, slot)

    # Keeping a pose and its body in step

    def pose_of(self, slot: int) -> int:
        """Its row, which is made if it has none."""
        if self.bodies.pose[slot] == consts.NONE:
            x, y = pose.pivot(self.bodies, slot)
            row = self.bodies.pose[slot] = self.poses.add()
            self.poses.slot[row] = slot
            self.poses.angle[row] = self.poses.spin[row] = 0.0
            self.poses.down[row] = 0
            self.poses.pivot_x[row] = x
            self.poses.pivot_y[row] = y
            self.take_shape(self.bodies, self.poses, slot)
            self.derive(slot)
        return self.bodies.pose[slot]

    def take_shape(self, bodies: Bodies, poses: Poses, slot: int) -> None:
        """The body's box is that of its unturned shape."""
        row = bodies.pose[slot]
        poses.x0[row] = bodies.x0[slot]
        poses.y0[row] = bodies.y0[slot]
        poses.x1[row] = bodies.x1[slot]
        poses.y1[row] = bodies.y1[slot]
        poses.w[row] = bodies.w[slot]
        poses.h[row] = bodies.h[slot]

    def derive(self, slot: int) -> None:
        """Work out all that is not stored, after any change but a turn. The body stays put."""
        row = self.bodies.pose[slot]
        self.poses.kind[row] = self.bodies.form(slot)
        self.poses.turned[row] = self.poses.outer[row] = 0.0
        self.poses.inner[row] = -consts.FOREVER
        self.poses.travel_x[row] = self.poses.travel_y[row] = 0.0
        self._measure(self.poses, slot, True)
        self.classify(slot)
        self.bodies.note_extras(slot)

    def settle(self, bodies: Bodies, poses: Poses, slot: int) -> None:
        """Bring its pose to where it has moved."""
        row = bodies.pose[slot]
        x, y = pose.shift(bodies, slot)
        poses.shift(row, x, y)
        if poses.cos[row] == 1.0 and poses.sin[row] == 0.0:
            self.take_shape(bodies, poses, slot)

    def place(self, bodies: Bodies, poses: Poses, slot: int) -> None:
        """Give a body the box of its settled pose."""
        row = bodies.pose[slot]
        x0, y0, x1, y1 = self._measure(poses, slot, False)
        bodies.set_box(slot, x0, y0, x1, y1)
        upright = poses.sin[row] == 0.0 or poses.kind[row] == consts.CIRCLE
        lying = poses.cos[row] == 0.0
        bodies.w[slot] = poses.w[row] if upright else poses.h[row] if lying else x1 - x0
        bodies.h[slot] = poses.h[row] if upright else poses.w[row] if lying else y1 - y0
        self.classify(slot)

    def _measure(self, poses: Poses, slot: int, anew: bool) -> tuple[float, float, float, float]:
        """The bounds of the turned shape, whose corner is the anchor.

        The arm is taken each time, or its rounding would tell a restored world from the original.
        """
        row = self.bodies.pose[slot]
        poses.cos[row], poses.sin[row] = trig.cos_sin(poses.angle[row])
        poses.arm[row] = 0.0
        x0 = y0 = consts.FOREVER
        x1 = y1 = -consts.FOREVER
        first = pose.first_part(self.bodies, self.shapes, slot)
        for part in range(first, first + max(self.shapes.part_count[self.bodies.outline[slot]], 1)):
            if poses.kind[row] != consts.TILES:
                pose.load(self.bodies, self.shapes, slot, part, 0.0, self.piece)
            x0 = min(x0, self.piece.x0)
            y0 = min(y0, self.piece.y0)
            x1 = max(x1, self.piece.x1)
            y1 = max(y1, self.piece.y1)
            arm = self.piece.arm(poses.pivot_x[row], poses.pivot_y[row])
            poses.arm[row] = max(poses.arm[row], arm)
            if anew:
                self._fit_circles(poses, row, self.piece, arm)
        if poses.cos[row] == 1.0 and poses.sin[row] == 0.0:
            x0, y0, x1, y1 = poses.x0[row], poses.y0[row], poses.x1[row], poses.y1[row]
        poses.anchor_x[row] = x0
        poses.anchor_y[row] = y0
        return x0, y0, x1, y1

    def _fit_circles(self, poses: Poses, row: int, piece: Proxy, arm: float) -> None:
        depth = piece.depth(poses.pivot_x[row], poses.pivot_y[row])
        poses.outer[row] = max(poses.outer[row], arm + piece.radius)
        poses.inner[row] = max(poses.inner[row], depth if depth > 0.0 else -consts.FOREVER)

    def classify(self, slot: int) -> None:
        """A body whose box says all about it keeps its plain kind, and so its fast paths."""
        row = self.bodies.pose[slot]
        kind = self.poses.kind[row]
        turned = kind != consts.CIRCLE and (
            self.poses.cos[row] != 1.0 or self.poses.sin[row] != 0.0
        )
        turns = self.poses.spin[row] != 0.0 or self.bodies.flags[slot] & consts.TURNING != 0
        posed = kind != consts.TILES and (turned or turns or self.poses.down[row] != 0)
        self.bodies.kind[slot] = consts.POSED if posed else kind


def descends(bodies: Bodies, member: int, ancestor: int) -> bool:
    """For a child in the ancestor's family."""
    if bodies.root[member] == ancestor:
        return True
    member = bodies.parent[member]
    while member != consts.NONE and member != ancestor:
        member = bodies.parent[member]
    return member == ancestor
