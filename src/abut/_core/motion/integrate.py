"""Integration of the bodies that nothing can block, and of children after their roots."""

from __future__ import annotations

from abut._core import consts, native
from abut._core.geometry import pose
from abut._core.motion import kinematics
from abut._core.motion.spin import Spinner
from abut._core.motion.trajectories import Trajectories
from abut._core.motion.waypoints import Waypoints
from abut._core.spatial.spatial_index import SpatialIndex
from abut._core.storage.bodies import Bodies
from abut._core.storage.table import IntList


class Integrator:
    def __init__(self, index: SpatialIndex, trajectories: Trajectories) -> None:
        self.index = index
        self.bodies = index.bodies
        self.trajectories = trajectories
        self.waypoints = Waypoints(trajectories, index.matrix)
        self.spinner = Spinner(index)
        self.followers = IntList()  # those on a path that nothing can block
        self.blocked = IntList()  # left for the schedule
        self.loners = IntList()  # runs of those that neither block nor lead anything
        self.peers = IntList()  # runs of those that block each other
        self.children = IntList()
        self.singles = IntList()  # flyers that are not worth a loop of their own
        self.child_dt = 0.0  # 0 unless some child moves by itself in this step

    def step(self, dt: float) -> None:
        self.blocked.count = self.children.count = self.singles.count = self.index.solids.count = 0
        self.followers.count = 0
        self.index.sort_active()
        self._visit(self.bodies, self.index.active, dt)
        self._fly_singles(self.bodies, self.singles, dt)
        self.waypoints.step(dt)
        for i in range(self.followers.count):
            self.refit_aabb(self.followers.at[i])
        self._shift_children(self.bodies, self.children, dt)
        for i in range(self.children.count):
            child = self.children.at[i]
            root = self.bodies.root[child]
            waits = self.index.matrix.blockable[self.bodies.group[root]] != 0
            if waits and self.bodies.has(root, consts.PRESENT):
                self.expect(child, dt)
            else:
                self.follow(child)

    def close(self) -> None:
        """Forget the step's paths."""
        self.child_dt = 0.0
        self.peers.count = 0
        for i in range(self.followers.count):
            self.bodies.knots[self.followers.at[i]] = 0
        for i in range(self.children.count):
            self.bodies.knots[self.children.at[i]] = 0

    def _visit(self, bodies: Bodies, active: IntList, dt: float) -> None:
        """Bodies are taken in runs that are alike, so that one loop can move a whole run."""
        i = kept = 0
        while i < active.count:
            first = active.at[i]
            bodies.flags[first] &= ~(consts.DIRTY | consts.MUTED)
            if not takes_part(bodies.flags[first]):
                bodies.home[first] = consts.UNLISTED
                bodies.moved_x[first] = bodies.moved_y[first] = 0.0
                i += 1
                continue
            length = run_length(bodies, active, i)
            if kept < i:
                for place in range(length):
                    active.at[kept + place] = first + place
            self._start_run(bodies, first, first + length, dt)
            i += length
            kept += length
        active.count = kept

    def _start_run(self, bodies: Bodies, first: int, end: int, dt: float) -> None:
        flags = 0
        for slot in range(first, end):
            bodies.flags[slot] &= ~(consts.DIRTY | consts.MUTED)
            flags |= bodies.flags[slot]
        extras = flags & consts.EXTRAS != 0
        if extras and flags & consts.ENABLED:
            drag_run(bodies, first, end, dt)
        group = bodies.group[first]
        if self.index.matrix.solid[group]:
            self.index.solids.extend(first, end)
        if bodies.flags[first] & consts.CHILD:
            self.children.extend(first, end)
        elif not self.index.matrix.blockable[group] and flags & consts.FOLLOWS:
            self.followers.extend(first, end)
            for slot in range(first, end):
                let_go(bodies, slot)
                bodies.moved_x[slot] = bodies.moved_y[slot] = 0.0
        elif not self.index.matrix.blockable[group]:
            self._fly(bodies, first, end, dt, extras)
        elif self.index.matrix.mutual[group]:
            self.peers.push_run(first, end)
        elif self.index.matrix.solid[group] or bodies.flags[first] & consts.PARENT:
            self.blocked.extend(first, end)
        else:
            self.loners.push_run(first, end)

    def _fly(self, bodies: Bodies, first: int, end: int, dt: float, extras: bool) -> None:
        """In batches, which stay in the cache through all of their loops."""
        plain = end - first >= 8 and bodies.kind[first] < consts.POLYGON and not extras
        plain = plain and self.index.uses(consts.FLIGHT_BATCHES)
        while first < end:
            last = min(first + 2 * consts.BATCH, end)
            if plain and not is_near_edge(bodies, first, last, dt):
                fly_run(bodies, first, last, dt)
            else:
                self.singles.extend(first, last)
            first = last

    def _fly_singles(self, bodies: Bodies, singles: IntList, dt: float) -> None:
        """They lie far apart in memory, so short loops let many be fetched at once."""
        for i in range(singles.count):
            let_go(bodies, singles.at[i])
            if bodies.flags[singles.at[i]] & consts.EXTRAS:
                aim_with_extras(bodies, singles.at[i], dt)
            else:
                aim(bodies, singles.at[i], dt)
        for i in range(singles.count):
            glide_to_edge(bodies, singles.at[i])
        for i in range(singles.count):
            slot = singles.at[i]
            sweep_aabb(bodies, slot)
            if bodies.kind[slot] >= consts.POLYGON:  # it may turn, or its tiles overhang
                left, top, right, bottom = self.trajectories.extent(slot)
                self.index.update_aabb(slot, left, top, right, bottom)

    def expect(self, slot: int, dt: float) -> None:
        """Give a body that has yet to move the bounds that it will probably stay within."""
        self.bodies.moved_x[slot] = self.bodies.moved_y[slot] = 0.0
        if self.index.matrix.solid[self.bodies.group[slot]]:
            root = self.bodies.root[slot]
            dt = kinematics.own_time(self.bodies, root, dt)
            fall = kinematics.falling_speed(self.bodies, root, dt)
            reach = abs(kinematics.travel_x(self.bodies, root, dt)) + self._swing(slot, root)
            reach += abs(kinematics.travel_y(self.bodies, root, fall, dt))
            reach = min(reach + 0.25 * min(self.bodies.w[slot], self.bodies.h[slot]), consts.LIMIT)
            self.index.update_aabb(slot, -reach, -reach, reach, reach)

    def _swing(self, slot: int, root: int) -> float:
        """How far turning may take a body: by itself, and with a root that has yet to turn."""
        _, reach = pose.swing(self.bodies, slot)
        degrees = self.spinner.degrees(root)
        if degrees == 0.0:
            return reach
        x, y = pose.pivot(self.bodies, root)
        arm = abs(self.bodies.x0[slot] - x) + abs(self.bodies.y0[slot] - y)
        arm += self.bodies.w[slot] + self.bodies.h[slot]
        return reach + arm * min(pose.radians(degrees), 2.0)

    def _shift_children(self, bodies: Bodies, children: IntList, dt: float) -> None:
        """Move their offsets by their own velocities. `follow` then puts them there."""
        for i in range(children.count):
            child = children.at[i]
            if bodies.vx[child] or bodies.vy[child] or bodies.flags[child] & consts.EXTRAS:
                self.child_dt = dt
        if self.child_dt == 0.0:
            return
        far = 4.0 * consts.LIMIT  # beyond any offset that a game can set
        for i in range(children.count):
            child = children.at[i]
            dx, dy = travel_from_root(bodies, child, dt)
            bodies.offset_x[child] = max(-far, min(bodies.offset_x[child] + dx, far))
            bodies.offset_y[child] = max(-far, min(bodies.offset_y[child] + dy, far))

    def follow(self, child: int) -> None:
        root = self.bodies.root[child]
        dx, dy = travel_from_root(self.bodies, child, self.child_dt)
        self.trajectories.share(child, root, dx, dy)
        if self.trajectories.moves(root) or dx != 0.0 or dy != 0.0:
            self.bodies.keep_offset(child)
        self.refit_aabb(child)

    def refit_aabb(self, slot: int) -> None:
        """Tell the index all that a body swept."""
        left, top, right, bottom = self.trajectories.extent(slot)
        self.index.refit_aabb(slot, left, top, right, bottom)


def takes_part(flags: int) -> bool:
    """A child keeps up with its root even while it is disabled."""
    return flags & consts.ALIVE != 0 and flags & (consts.ENABLED | consts.CHILD) != 0


def travel_from_root(bodies: Bodies, child: int, dt: float) -> tuple[float, float]:
    """Its own move and those of the children that it hangs from. None of them falls."""
    dx = dy = 0.0
    while dt > 0.0 and bodies.flags[child] & consts.CHILD:
        if bodies.flags[child] & consts.ENABLED:
            time = kinematics.own_time(bodies, child, dt)
            dx += kinematics.travel_x(bodies, child, time)
            dy += kinematics.travel_y(bodies, child, bodies.vy[child], time)
        child = bodies.parent[child]
    return kinematics.within_limit(dx), kinematics.within_limit(dy)


def run_length(bodies: Bodies, active: IntList, i: int) -> int:
    """How many bodies from here on have consecutive slots, and one group and kind."""
    first = active.at[i]
    length = 1
    stretch = 1
    # The list is sorted, so a stretch has no gaps if its last slot is as expected.
    while stretch and i + length < active.count:
        end = min(length + stretch, active.count - i)
        whole = active.at[i + end - 1] == first + end - 1
        if whole and are_like(bodies, first, first + length, first + end):
            length = end
            stretch = min(4 * stretch, 256)
        else:
            stretch >>= 2
    return length


def are_like(bodies: Bodies, model: int, first: int, end: int) -> bool:
    flags = groups = shapes = 0
    for slot in range(first, end):
        flags |= bodies.flags[slot] ^ bodies.flags[model]
        groups |= bodies.group[slot] ^ bodies.group[model]
        shapes |= bodies.kind[slot] ^ bodies.kind[model]
    kind = consts.PRESENT | consts.CHILD | consts.PARENT | consts.FOLLOWS
    return flags & kind | groups | shapes & ~consts.CIRCLE == 0


def drag_run(bodies: Bodies, first: int, end: int, dt: float) -> None:
    for slot in range(first, end):
        if bodies.drag[slot] != 0.0:
            kinematics.apply_drag(bodies, slot, kinematics.own_time(bodies, slot, dt))


def glide_to_edge(bodies: Bodies, slot: int) -> None:
    x0 = bodies.x0[slot]
    y0 = bodies.y0[slot]
    glide_across(bodies, slot)
    glide_down(bodies, slot)
    x = within_world(x0, bodies.w[slot], bodies.x0[slot])
    y = within_world(y0, bodies.h[slot], bodies.y0[slot])
    if x != bodies.x0[slot]:
        bodies.set_box(slot, x, bodies.y0[slot], x + bodies.w[slot], bodies.y1[slot])
        bodies.moved_x[slot] = x - x0
        bodies.vx[slot] = 0.0
    if y != bodies.y0[slot]:
        bodies.set_box(slot, bodies.x0[slot], y, bodies.x1[slot], y + bodies.h[slot])
        bodies.moved_y[slot] = y - y0
        bodies.vy[slot] = 0.0


def fly_run(bodies: Bodies, first: int, end: int, dt: float) -> None:
    """Far from the edge of the world. Loops this simple compile to vector instructions."""
    for slot in range(first, end):
        let_go(bodies, slot)
    for slot in range(first, end):
        aim(bodies, slot, dt)
    glide(bodies, first, end)
    update_aabbs(bodies, first, end)


def update_aabbs(bodies: Bodies, first: int, end: int) -> None:
    for slot in range(first, end):
        sweep_aabb(bodies, slot)


def is_near_edge(bodies: Bodies, first: int, end: int, dt: float) -> bool:
    near = 0
    for slot in range(first, end):
        place = abs(bodies.x1[slot]) + abs(bodies.y1[slot]) + bodies.w[slot] + bodies.h[slot]
        speed = abs(bodies.vx[slot]) + abs(bodies.vy[slot]) + abs(bodies.gravity[slot]) * dt
        near |= native.truncate_small(1.0 if place + speed * dt > 0.5 * consts.LIMIT else 0.0)
    return near != 0


def glide(bodies: Bodies, first: int, end: int) -> None:
    for slot in range(first, end):
        glide_across(bodies, slot)
    for slot in range(first, end):
        glide_down(bodies, slot)


def let_go(bodies: Bodies, slot: int) -> None:
    bodies.flags[slot] &= ~(consts.SURFACES | consts.UNSETTLED | consts.PINNED)


def aim(bodies: Bodies, slot: int, dt: float) -> None:
    bodies.vy[slot] = kinematics.falling_speed(bodies, slot, dt)
    bodies.moved_y[slot] = bodies.vy[slot] * dt
    bodies.moved_x[slot] = bodies.vx[slot] * dt


def aim_with_extras(bodies: Bodies, slot: int, dt: float) -> None:
    dt = kinematics.own_time(bodies, slot, dt)
    bodies.vx[slot], bodies.vy[slot] = kinematics.fallen(bodies, slot, 0, dt)
    bodies.moved_y[slot] = kinematics.travel_y(bodies, slot, bodies.vy[slot], dt)
    bodies.moved_x[slot] = kinematics.travel_x(bodies, slot, dt)


def glide_across(bodies: Bodies, slot: int) -> None:
    """With no move, the far edge stays exactly as it was assigned."""
    near = bodies.x0[slot] + bodies.moved_x[slot]
    far = near + bodies.w[slot]
    unmoved = bodies.x1[slot]
    bodies.x1[slot] = far if bodies.moved_x[slot] != 0.0 else unmoved
    bodies.x0[slot] = near


def glide_down(bodies: Bodies, slot: int) -> None:
    near = bodies.y0[slot] + bodies.moved_y[slot]
    far = near + bodies.h[slot]
    unmoved = bodies.y1[slot]
    bodies.y1[slot] = far if bodies.moved_y[slot] != 0.0 else unmoved
    bodies.y0[slot] = near


def sweep_aabb(bodies: Bodies, slot: int) -> None:
    left = min(bodies.x0[slot], bodies.x0[slot] - bodies.moved_x[slot])
    top = min(bodies.y0[slot], bodies.y0[slot] - bodies.moved_y[slot])
    right = max(bodies.x1[slot], bodies.x1[slot] - bodies.moved_x[slot])
    bottom = max(bodies.y1[slot], bodies.y1[slot] - bodies.moved_y[slot])
    bodies.bounds[4 * slot + consts.LEFT] = left - consts.AABB_MARGIN
    bodies.bounds[4 * slot + consts.TOP] = top - consts.AABB_MARGIN
    bodies.bounds[4 * slot + consts.RIGHT] = right + consts.AABB_MARGIN
    bodies.bounds[4 * slot + consts.BOTTOM] = bottom + consts.AABB_MARGIN


def within_world(old: float, size: float, new: float) -> float:
    """Motion stops at the edge of the world, but a body that reaches beyond is not pulled back."""
    return max(min(new, max(consts.LIMIT - size, old)), min(-consts.LIMIT, old))
