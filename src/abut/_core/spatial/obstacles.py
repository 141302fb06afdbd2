"""Convex polygons in a bounding volume hierarchy: a radix tree of their centres' Morton codes.

Such a tree needs no balancing, and its shape does not depend on the order of edits.
"""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from abut._core import consts, native
from abut._core.storage.table import IntList, Table

if TYPE_CHECKING:
    from abut._core.storage.memory import Ints


class Corners(Table):
    """Clockwise on screen, each with the outward normal of the side that starts there."""

    def declare(self) -> None:
        self.x = self.real_column("x")
        self.y = self.real_column("y")
        self.nx = self.real_column("nx")
        self.ny = self.real_column("ny")
        self.before = self.int_column("before")

    def height(self, corner: int, x: float, y: float) -> float:
        """How far a point is outside a side. One that is on it, but for rounding, is outside."""
        out = (x - self.x[corner]) * self.nx[corner] + (y - self.y[corner]) * self.ny[corner]
        return out + 0.25 * consts.EPS

    def is_tangent(self, corner: int, dx: float, dy: float, slack: float) -> bool:
        before = self.before[corner]
        one = dx * self.nx[corner] + dy * self.ny[corner]
        other = dx * self.nx[before] + dy * self.ny[before]
        return max(min(one, other), -max(one, other)) <= slack

    def bend_at(self, corner: int, dx: float, dy: float) -> int:
        """Twice the corner, plus 1 if a tangent move passes it anticlockwise."""
        before = self.before[corner]
        turn = dx * (self.nx[corner] - self.nx[before]) + dy * (self.ny[corner] - self.ny[before])
        return 2 * corner + (turn < 0.0)

    def comes_first(self, a: int, b: int) -> bool:
        return self.x[a] < self.x[b] if self.x[a] != self.x[b] else self.y[a] < self.y[b]


class Indices(Table):
    """As `IntList`, in half the memory."""

    def declare(self) -> None:
        self.at = self.int_column("at")

    def push(self, value: int) -> None:
        row = self.add()
        self.at[row] = value


class Obstacles(Table):
    """A row for each node of the tree. A leaf is an obstacle, and keeps its row."""

    def __init__(self, grain: float) -> None:
        self.set_up()
        self.grain = grain  # about the size of the smallest
        self.root = consts.NONE
        self.corners = Corners()
        self.stack = IntList()
        self.found = IntList()

    def declare(self) -> None:
        self.box = self.real_column("box", 4)
        self.child = self.int_column("child", 2)  # for a leaf, NONE and its first corner
        self.sides = self.int_column("sides")
        self.is_box = self.short_column("is_box")  # whether a leaf fills its bounds
        self.code = self.long_column("code")
        self.mask = self.long_column("mask")  # the bits of `code` that vary below it

    def insert(self, points: list[tuple[float, float]]) -> int:
        self.require(self.count + 2)
        self.stack.require(self.count + 2)
        self.corners.require(self.corners.count + len(points))
        leaf = self.add()
        self.child[2 * leaf] = consts.NONE
        self.child[2 * leaf + 1] = first = self.corners.count
        self.sides[leaf] = sides = len(points)
        self.mask[leaf] = 0
        self.is_box[leaf] = sides == 4
        left = top = consts.FOREVER
        right = bottom = -consts.FOREVER
        for i in range(sides):
            x, y = points[i]
            end_x, end_y = points[(i + 1) % sides]
            self._add_corner(x, y, end_x - x, end_y - y, first + (i + sides - 1) % sides)
            if x != end_x and y != end_y:
                self.is_box[leaf] = 0
            left, top, right, bottom = min(left, x), min(top, y), max(right, x), max(bottom, y)
        self._set_box(leaf, left, top, right, bottom)
        self.code[leaf] = morton((left + right) / self.grain, (top + bottom) / self.grain)
        self.root = leaf if self.root == consts.NONE else self._insert(self.root, leaf)
        return leaf

    def _add_corner(self, x: float, y: float, dx: float, dy: float, before: int) -> None:
        corner = self.corners.add()
        length = math.sqrt(dx * dx + dy * dy)
        self.corners.x[corner] = x
        self.corners.y[corner] = y
        self.corners.nx[corner] = dy / length if length else 0.0
        self.corners.ny[corner] = -dx / length if length else 0.0
        self.corners.before[corner] = before

    def _set_box(self, node: int, left: float, top: float, right: float, bottom: float) -> None:
        self.box[4 * node + consts.LEFT] = left
        self.box[4 * node + consts.TOP] = top
        self.box[4 * node + consts.RIGHT] = right
        self.box[4 * node + consts.BOTTOM] = bottom

    def bounds(self, node: int) -> tuple[float, float, float, float]:
        at = 4 * node
        return self.box[at], self.box[at + 1], self.box[at + 2], self.box[at + 3]

    def _insert(self, node: int, leaf: int) -> int:
        """Returns the node that takes the place of `node`."""
        differing = self.code[node] ^ self.code[leaf]
        if differing <= self.mask[node] and self.mask[node]:
            side = 2 * node + self._side_of(node, leaf)
            below = self._insert(self.child[side], leaf)
            self.child[side] = below
            return self._refit(node)
        fork = self.add()
        self.code[fork] = self.code[leaf]
        self.mask[fork] = 0
        while self.mask[fork] < differing:
            self.mask[fork] = 2 * self.mask[fork] + 1
        side = self._side_of(fork, leaf)
        self.child[2 * fork + side] = leaf
        self.child[2 * fork + 1 - side] = node
        return self._refit(fork)

    def _side_of(self, fork: int, leaf: int) -> int:
        return 1 if self.code[leaf] & self.mask[fork] > self.mask[fork] >> 1 else 0

    def _refit(self, fork: int) -> int:
        left, top, right, bottom = self.bounds(self.child[2 * fork])
        x0, y0, x1, y1 = self.bounds(self.child[2 * fork + 1])
        self._set_box(fork, min(left, x0), min(top, y0), max(right, x1), max(bottom, y1))
        return fork

    def remove(self, leaf: int) -> None:
        self.root = self._remove(self.root, leaf)

    def _remove(self, node: int, leaf: int) -> int:
        if node == leaf:
            return consts.NONE
        if (
            self.child[2 * node] == consts.NONE
            or self.code[node] ^ self.code[leaf] > self.mask[node]
        ):
            return node
        for side in range(2):
            below = self._remove(self.child[2 * node + side], leaf)
            if below == consts.NONE:
                return self.child[2 * node + 1 - side]
            self.child[2 * node + side] = below
        return self._refit(node)

    # Questions

    def find(self, left: float, top: float, right: float, bottom: float) -> None:
        """List in `found` the obstacles whose bounds meet a box."""
        self.found.count = 0
        stack = self.stack.at
        stack[0] = self.root
        depth = 0 if self.root == consts.NONE else 1
        while depth:
            depth -= 1
            node = stack[depth]
            if self.child[2 * node] != consts.NONE:
                for side in range(2):
                    stack[depth] = self.child[2 * node + side]
                    depth += self._meets(stack[depth], left, top, right, bottom)
            elif self._meets(node, left, top, right, bottom):
                self.found.push(node)

    def _meets(self, node: int, left: float, top: float, right: float, bottom: float) -> bool:
        x0, y0, x1, y1 = self.bounds(node)
        return max(max(x0 - right, left - x1), max(y0 - bottom, top - y1)) <= 0.0

    def within(self, left: float, top: float, right: float, bottom: float) -> list[int]:
        self.find(left, top, right, bottom)
        return [self.found.at[i] for i in range(self.found.count)]

    def holding(self, x: float, y: float) -> list[int]:
        """Those that a point is inside."""
        inside = []
        for leaf in self.within(x, y, x, y):
            enter, leave = self.clip(leaf, x, y, 0.0, 0.0)
            if enter < leave:
                inside.append(leaf)
        return inside

    def clip(self, leaf: int, x: float, y: float, dx: float, dy: float) -> tuple[float, float]:
        """When a move enters an obstacle and when it leaves, in order if it does (Cyrus-Beck)."""
        enter = 0.0
        leave = 1.0
        first = self.child[2 * leaf + 1]
        for corner in range(first, first + self.sides[leaf]):
            start = self.corners.height(corner, x, y)
            end = start + dx * self.corners.nx[corner] + dy * self.corners.ny[corner]
            if start >= 0.0 and end >= 0.0:
                return 1.0, 0.0
            if start >= 0.0:
                enter = max(enter, start / (start - end))
            elif end >= 0.0:
                leave = min(leave, start / (start - end))
        return enter, leave

    def covered(self, x: float, y: float, dx: float, dy: float) -> list[tuple[float, float]]:
        """The spans of a move that are inside obstacles."""
        self.find(x + min(dx, 0.0), y + min(dy, 0.0), x + max(dx, 0.0), y + max(dy, 0.0))
        spans = []
        for i in range(self.found.count):
            enter, leave = self.clip(self.found.at[i], x, y, dx, dy)
            if enter < leave:
                spans.append((enter, leave))
        return spans

    def blocks(self, x: float, y: float, dx: float, dy: float) -> bool:
        """Whether a move, which may have no length, is ever inside an obstacle."""
        stack = self.stack.at
        stack[0] = self.root
        depth = 0 if self.root == consts.NONE else 1
        while depth:
            depth -= 1
            node = stack[depth]
            if self.child[2 * node] == consts.NONE:
                enter, leave = self.clip(node, x, y, dx, dy)
                if enter < leave:
                    return True
                continue
            for side in range(2):  # no branch, since which way one would go cannot be predicted
                stack[depth] = self.child[2 * node + side]
                depth += self._is_crossed(stack[depth], x, y, dx, dy, 0.0)
        return False

    def any_blocks(
        self, leaves: Ints, first: int, end: int, x: float, y: float, dx: float, dy: float
    ) -> bool:
        """As `blocks`, among a run of obstacles."""
        for i in range(first, end):
            leaf = leaves[i]
            if self._is_crossed(leaf, x, y, dx, dy, -0.125 * consts.EPS):  # not just grazed
                if self.is_box[leaf] and self._is_crossed(leaf, x, y, dx, dy, -consts.EPS):
                    return True
                enter, leave = self.clip(leaf, x, y, dx, dy)
                if enter < leave:
                    return True
        return False

    def list_along(
        self, node: int, found: Indices, x: float, y: float, dx: float, dy: float, pad: float
    ) -> None:
        """Append the obstacles under a node, if any, whose bounds come within `pad` of a move."""
        if node == consts.NONE or not self._is_crossed(node, x, y, dx, dy, pad):
            return
        if self.child[2 * node] == consts.NONE:
            found.push(node)
        else:
            self.list_along(self.child[2 * node], found, x, y, dx, dy, pad)
            self.list_along(self.child[2 * node + 1], found, x, y, dx, dy, pad)

    def _is_crossed(self, node: int, x: float, y: float, dx: float, dy: float, pad: float) -> bool:
        """Whether a move comes within `pad` of a node's bounds, on either axis."""
        x0, y0, x1, y1 = self.bounds(node)
        across = max(x0 - (x + max(dx, 0.0)), x + min(dx, 0.0) - x1)
        down = max(y0 - (y + max(dy, 0.0)), y + min(dy, 0.0) - y1)
        aside = abs((x0 + x1 - 2.0 * x) * dy - (y0 + y1 - 2.0 * y) * dx)
        aside -= (x1 - x0 + 2.0 * pad) * abs(dy) + (y1 - y0 + 2.0 * pad) * abs(dx)
        return max(aside, max(across, down) - pad) <= 0.0

    def escape(self, x: float, y: float, half_w: float, half_h: float) -> tuple[bool, float, float]:
        """Push a point out of the obstacles, the deepest first. False if that takes it too far."""
        out_x = x
        out_y = y
        for _ in range(8):
            side = self._deepest(out_x, out_y)
            if side == consts.NONE:
                return abs(out_x - x) <= half_w and abs(out_y - y) <= half_h, out_x, out_y
            depth = 0.25 * consts.EPS - self.corners.height(side, out_x, out_y)
            out_x += depth * self.corners.nx[side]
            out_y += depth * self.corners.ny[side]
        return False, x, y

    def _deepest(self, x: float, y: float) -> int:
        """The nearest side of the obstacle that a point is deepest in, or NONE."""
        self.find(x, y, x, y)
        deepest = consts.NONE
        lowest = 0.0
        for i in range(self.found.count):
            nearest = first = self.child[2 * self.found.at[i] + 1]
            for corner in range(first + 1, first + self.sides[self.found.at[i]]):
                if self.corners.height(corner, x, y) > self.corners.height(nearest, x, y):
                    nearest = corner
            if self.corners.height(nearest, x, y) < lowest:
                lowest = self.corners.height(nearest, x, y)
                deepest = nearest
        return deepest


def morton(x: float, y: float) -> int:
    column = native.truncate(max(0.0, min(x + 1073741824.0, 2147483647.0)))
    row = native.truncate(max(0.0, min(y + 1073741824.0, 2147483647.0)))
    code = 0
    for bit in range(30, -1, -1):
        code = 4 * code + 2 * (row >> bit & 1) + (column >> bit & 1)
    return code
