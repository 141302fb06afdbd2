"""Every body's numbers."""

from __future__ import annotations

from typing import TYPE_CHECKING

from abut._core import consts
from abut._core.storage.table import Numbers, Table, ints, longs, reals

if TYPE_CHECKING:
    from abut._core.storage.table import Longs


class Bodies(Table):
    """A row per body, in id order. A removed body keeps its row until the table is compacted."""

    def __init__(self) -> None:
        Table.__init__(self)
        self.id = longs()
        self.flags = ints()
        self.group = ints()
        self.shape = ints()
        # Both edges are kept so that either can be assigned exactly; the size, so it never drifts.
        self.x0 = reals()
        self.y0 = reals()
        self.x1 = reals()
        self.y1 = reals()
        self.w = reals()
        self.h = reals()
        self.vx = reals()
        self.vy = reals()
        self.gravity = reals()
        self.max_fall = reals()
        self.max_slope = reals()
        self.max_gradient = reals()  # the tangent of `max_slope`
        self.step_up = reals()
        self.surface_speed = reals()
        self.floor = longs()  # an id, meaningful while ON_FLOOR
        self.ignore = longs()  # an id
        self.controller = ints()
        # A family is a root and all its descendants, listed from the root, newest first.
        self.parent = ints()
        self.root = ints()
        self.next_child = ints()
        self.offset_x = reals()  # from the root
        self.offset_y = reals()
        # The rest is worked out from the above, and a snapshot does not store it.
        self.moved_x = reals()
        self.moved_y = reals()
        self.bounds = reals(4)  # all that the body swept, with a margin
        self.home = ints()
        self.turn = ints()
        self.first_knot = ints()
        self.knots = ints()  # 0 for a straight path
        self.first_hit = ints()
        self.ground = ints()  # the slot that it stood on for the whole step, or CLEAR
        self.next_id = 0
        self.alive = 0

    def create(self, group: int, shape: int) -> int:
        """Append a body with default settings and no place yet."""
        slot = self.add()
        self.id[slot] = self.next_id
        self.next_id += 1
        self.alive += 1
        self.flags[slot] = consts.PRESENT
        self.group[slot] = group
        self.shape[slot] = shape
        self.vx[slot] = self.vy[slot] = self.gravity[slot] = 0.0
        self.max_fall[slot] = consts.INFINITY
        self.max_slope[slot] = 50.0
        self.max_gradient[slot] = 1.191753593
        self.step_up[slot] = self.surface_speed[slot] = 0.0
        self.offset_x[slot] = self.offset_y[slot] = 0.0
        self.floor[slot] = self.ignore[slot] = consts.NONE
        self.parent[slot] = consts.NONE
        self.forget_history(slot)
        return slot

    def forget_history(self, slot: int) -> None:
        """Reset all that a snapshot does not store."""
        self.root[slot] = slot
        self.controller[slot] = self.next_child[slot] = consts.NONE
        self.turn[slot] = self.ground[slot] = consts.NONE
        self.moved_x[slot] = self.moved_y[slot] = 0.0
        self.home[slot] = consts.UNLISTED
        self.knots[slot] = self.first_hit[slot] = 0

    def take_stock(self, dead: Numbers) -> None:
        """Once the stored columns are loaded: reset the others, and list the removed bodies."""
        for slot in range(self.count):
            self.forget_history(slot)
        dead.count = 0
        for slot in range(self.count):
            self.home[slot] = consts.SHELVED
            self.flags[slot] |= consts.STIRRED | (consts.IGNORES if self.ignore[slot] >= 0 else 0)
            if not self.flags[slot] & consts.ALIVE:
                dead.push(slot)
        self.alive = self.count - dead.count

    def has(self, slot: int, flags: int) -> bool:
        return self.flags[slot] & flags == flags

    def set_flag(self, slot: int, flag: int, on: bool) -> None:
        self.flags[slot] = self.flags[slot] | flag if on else self.flags[slot] & ~flag

    def set_box(self, slot: int, x0: float, y0: float, x1: float, y1: float) -> None:
        self.x0[slot] = x0
        self.y0[slot] = y0
        self.x1[slot] = x1
        self.y1[slot] = y1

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

    def find_living(self, ids: Longs, slots: Numbers) -> int:
        """List the slots of some ids. Returns the place of the first with no body, or NONE."""
        slots.count = len(ids)
        slot = self.count
        for i in range(len(ids)):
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
        younger = []
        member = self.child_after(self.root[slot])
        while member > slot:
            younger.append(member)
            member = self.child_after(member)
        line = {slot}
        for relative in reversed(younger):
            if self.parent[relative] in line:
                line.add(relative)
        return sorted(line - {slot})

    def falling_speed(self, slot: int, speed: float, dt: float) -> float:
        """A falling speed after `dt` more of this body's gravity."""
        speed = min(speed + self.gravity[slot] * dt, self.max_fall[slot])
        return max(-consts.LIMIT, min(speed, consts.LIMIT))

    def wall_side(self, slot: int) -> int:
        """-1 for a wall on the left, 1 on the right. Between two, the side last moved toward."""
        walls = self.flags[slot] & (consts.WALL_LEFT | consts.WALL_RIGHT)
        if walls == consts.WALL_LEFT | consts.WALL_RIGHT:
            return -1 if self.flags[slot] & consts.HEADED_LEFT else 1
        return -1 if walls == consts.WALL_LEFT else 1 if walls else 0
