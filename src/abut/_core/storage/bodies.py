"""Every body's numbers."""

from __future__ import annotations

from typing import TYPE_CHECKING

from abut._core import consts
from abut._core.storage.poses import Poses
from abut._core.storage.table import IntList, Table

if TYPE_CHECKING:
    from abut._core.storage.memory import Longs


class Bodies(Table):
    """A row per body, in id order. A removed body keeps its row until the table is compacted."""

    def __init__(self) -> None:
        self.set_up()
        self.poses = Poses()
        self.next_id = 0
        self.alive = 0
        self.watched = 0  # a bit for each group that a navigator maps, modulo 63
        self.edits = 0  # rises whenever the game changes one of those

    def declare(self) -> None:
        self.id = self.long_column("id")
        self.flags = self.int_column("flags")
        self.group = self.int_column("group")
        self.kind = self.int_column("kind")  # of shape
        self.outline = self.int_column("outline")  # its row of `Shapes`; row 0 is blank
        # Both edges are kept so that either can be assigned exactly; the size, so it never drifts.
        self.x0 = self.real_column("x0")
        self.y0 = self.real_column("y0")
        self.x1 = self.real_column("x1")
        self.y1 = self.real_column("y1")
        self.w = self.real_column("w")
        self.h = self.real_column("h")
        self.vx = self.real_column("vx")
        self.vy = self.real_column("vy")
        self.gravity = self.real_column("gravity")
        self.max_fall = self.real_column("max_fall")
        self.max_slope = self.real_column("max_slope")
        self.max_gradient = self.real_column("max_gradient")  # the tangent of `max_slope`
        self.step_up = self.real_column("step_up")
        self.surface_speed = self.real_column("surface_speed")
        self.mass = self.real_column("mass")
        self.drag = self.real_column("drag")
        self.drift_x = self.real_column("drift_x")
        self.drift_y = self.real_column("drift_y")
        self.time_scale = self.real_column("time_scale")
        self.corner_slip = self.real_column("corner_slip")
        self.floor = self.long_column("floor")  # an id, meaningful while ON_FLOOR
        self.ignore = self.long_column("ignore")  # an id
        self.maneuver = self.int_column("maneuver")  # how far a navigator has got with a jump
        self.controller = self.int_column("controller")
        self.pose = self.int_column("pose")
        # A family is a root and all its descendants, listed from the root, newest first.
        self.parent = self.int_column("parent")
        self.root = self.int_column("root")
        self.next_child = self.int_column("next_child")
        self.offset_x = self.real_column("offset_x")  # from the root
        self.offset_y = self.real_column("offset_y")
        # The rest is worked out from the above, and a snapshot does not store it.
        self.moved_x = self.real_column("moved_x")
        self.moved_y = self.real_column("moved_y")
        self.bounds = self.real_column("bounds", 4)  # all that the body swept, with a margin
        self.home = self.int_column("home")
        self.turn = self.int_column("turn")
        self.first_knot = self.int_column("first_knot")
        self.knots = self.int_column("knots")  # 0 for a straight path
        self.first_hit = self.int_column("first_hit")
        # The slot that it stood on for the whole step, or CLEAR.
        self.support = self.int_column("support")

    def create(self, group: int) -> int:
        """Append a box with default settings and no place yet."""
        slot = self.add()
        self.id[slot] = self.next_id
        self.next_id += 1
        self.alive += 1
        self.flags[slot] = consts.PRESENT
        self.group[slot] = group
        self.kind[slot] = consts.BOX
        self.vx[slot] = self.vy[slot] = self.gravity[slot] = 0.0
        self.max_fall[slot] = consts.INFINITY
        self.max_slope[slot] = 50.0
        self.max_gradient[slot] = 1.191753593
        self.step_up[slot] = self.surface_speed[slot] = 0.0
        self.mass[slot] = self.time_scale[slot] = 1.0
        self.drag[slot] = self.drift_x[slot] = self.drift_y[slot] = self.corner_slip[slot] = 0.0
        self.offset_x[slot] = self.offset_y[slot] = 0.0
        self.floor[slot] = self.ignore[slot] = consts.NONE
        self.parent[slot] = consts.NONE
        self.maneuver[slot] = 0
        self.reset_row(slot)
        return slot

    def reset_row(self, slot: int) -> None:
        """Reset all that a snapshot does not store."""
        self.root[slot] = slot
        self.controller[slot] = self.pose[slot] = self.next_child[slot] = consts.NONE
        self.turn[slot] = self.support[slot] = consts.NONE
        self.moved_x[slot] = self.moved_y[slot] = 0.0
        self.home[slot] = consts.UNLISTED
        self.outline[slot] = self.knots[slot] = self.first_hit[slot] = 0

    def reset_derived(self, dead: IntList) -> None:
        """Once the stored columns are loaded: reset the others, and list the removed bodies."""
        self.edits += 1
        for slot in range(self.count):
            self.reset_row(slot)
        dead.count = 0
        for slot in range(self.count):
            self.home[slot] = consts.MOVING
            self.flags[slot] |= consts.DIRTY | (consts.IGNORES if self.ignore[slot] >= 0 else 0)
            self.note_extras(slot)
            if not self.flags[slot] & consts.ALIVE:
                dead.push(slot)
        self.alive = self.count - dead.count

    def note_extras(self, slot: int) -> None:
        """Call after changing what EXTRAS stands for."""
        drifts = self.drift_x[slot] != 0.0 or self.drift_y[slot] != 0.0
        extras = drifts or self.drag[slot] != 0.0 or self.time_scale[slot] != 1.0
        self.set_flag(slot, consts.EXTRAS, extras or self.down(slot) != 0)

    def note_edit(self, slot: int) -> None:
        self.edits += self.watched >> self.group[slot] % 63 & 1

    def down(self, slot: int) -> int:
        """The axes in which its gravity pulls down."""
        return 0 if self.pose[slot] == consts.NONE else self.poses.down[self.pose[slot]]

    def form(self, slot: int) -> int:
        """The kind of its shape, whatever its pose."""
        return (
            self.poses.kind[self.pose[slot]] if self.kind[slot] == consts.POSED else self.kind[slot]
        )

    def has(self, slot: int, flags: int) -> bool:
        return self.flags[slot] & flags == flags

    def set_flag(self, slot: int, flag: int, on: bool) -> None:
        self.flags[slot] = self.flags[slot] | flag if on else self.flags[slot] & ~flag

    def set_box(self, slot: int, x0: float, y0: float, x1: float, y1: float) -> None:
        self.x0[slot] = x0
        self.y0[slot] = y0
        self.x1[slot] = x1
        self.y1[slot] = y1

    def cover(self, slot: int, left: float, top: float, right: float, bottom: float) -> None:
        """Grow a body's bounds to take in a box. All is read first, for vector instructions."""
        box = 4 * slot
        left = min(self.bounds[box + consts.LEFT], left)
        top = min(self.bounds[box + consts.TOP], top)
        right = max(self.bounds[box + consts.RIGHT], right)
        bottom = max(self.bounds[box + consts.BOTTOM], bottom)
        self.bounds[box + consts.LEFT] = left
        self.bounds[box + consts.TOP] = top
        self.bounds[box + consts.RIGHT] = right
        self.bounds[box + consts.BOTTOM] = bottom

    def find(self, body_id: int) -> int:
        """The slot with this id, alive or not, or NONE."""
        if self.count == 0 or body_id < 0:
            return consts.NONE
        # Ids rise by at least one a slot, which leaves few places to look, and often just one.
        low = max(0, self.count - 1 - (self.id[self.count - 1] - body_id))
        high = min(self.count - 1, body_id - self.id[0])
        while low < high:
            middle = (low + high) >> 1
            if self.id[middle] < body_id:
                low = middle + 1
            else:
                high = middle
        return low if low == high and self.id[low] == body_id else consts.NONE

    def find_living(self, ids: Longs, count: int, slots: IntList) -> int:
        """List the slots of some ids. Returns the place of the first with no body, or NONE."""
        slots.count = count
        slot = self.count
        for i in range(count):
            slot += 1
            if slot >= self.count or self.id[slot] != ids[i]:
                slot = self.find(ids[i])
                if slot == consts.NONE:
                    return i
            if not self.flags[slot] & consts.ALIVE:
                return i
            slots.at[i] = slot
        return consts.NONE

    def can_meet(self, a: int, b: int) -> bool:
        """Whether two bodies are neither of one family nor told to ignore each other."""
        if (self.flags[a] | self.flags[b]) & (consts.CHILD | consts.IGNORES) == 0:
            return a != b
        return (
            self.root[a] != self.root[b]
            and self.ignore[a] != self.id[b]
            and self.ignore[b] != self.id[a]
        )

    def adopt(self, parent: int, child: int) -> None:
        root = self.root[parent]
        self.parent[child] = parent
        self.root[child] = root
        self.next_child[child] = self.next_child[root]
        self.next_child[root] = child
        self.flags[child] |= consts.CHILD
        self.flags[parent] |= consts.PARENT

    def take_offset(self, child: int) -> None:
        self.offset_x[child] = self.x0[child] - self.x0[self.root[child]]
        self.offset_y[child] = self.y0[child] - self.y0[self.root[child]]

    def keep_offset(self, child: int) -> None:
        x = self.x0[self.root[child]] + self.offset_x[child]
        y = self.y0[self.root[child]] + self.offset_y[child]
        self.set_box(child, x, y, x + self.w[child], y + self.h[child])

    def child_after(self, member: int) -> int:
        """The next living child in a family's list. Removed ones are unlinked on the way."""
        child = self.next_child[member]
        while child != consts.NONE and not self.has(child, consts.ALIVE):
            child = self.next_child[child]
        self.next_child[member] = child
        return child

    def descendants(self, slot: int) -> list[int]:
        """The living children of a body, theirs, and so on, oldest first."""
        children: dict[int, list[int]] = {}
        member = self.child_after(self.root[slot])
        while member != consts.NONE:
            children.setdefault(self.parent[member], []).append(member)
            member = self.child_after(member)
        line = [slot]
        for relative in line:
            line += children.get(relative, [])
        return sorted(line[1:])

    def wall_side(self, slot: int) -> int:
        """-1 for a wall on the left, 1 on the right. Between two, the side last moved toward."""
        walls = self.flags[slot] & (consts.WALL_LEFT | consts.WALL_RIGHT)
        if walls == consts.WALL_LEFT | consts.WALL_RIGHT:
            return -1 if self.flags[slot] & consts.HEADED_LEFT else 1
        return -1 if walls == consts.WALL_LEFT else 1 if walls else 0
