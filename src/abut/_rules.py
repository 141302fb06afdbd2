# cython: nonecheck=True, boundscheck=True
"""Which groups meet, and which block which."""

from __future__ import annotations

from typing import Any

from abut import _shapes
from abut._core import consts
from abut._scene import checks, group_names
from abut._scene.group_names import Group
from abut._scene.scene import Scene


class Rules:
    """A world's group matrix, `world.rules`. Printing it shows the table.

    Each pair of groups, a group with itself included, has one rule. At first it is ignored.
    """

    __slots__ = ("_scene",)

    def __init__(self, scene: Scene) -> None:
        if not isinstance(scene, Scene):
            raise TypeError("Rules belong to a World: use world.rules")
        self._scene = scene

    def detect(self, a: Group, b: Group) -> None:
        """Report contacts between two groups, and stop nothing. It replaces any earlier rule."""
        self._set_both(a, b, consts.DETECT, 0.0)

    def block(self, a: Group, by: Group, *, slide: bool = True, bounce: float = 0.0) -> None:
        """Make group `by` solid to group `a`, and report their contacts.

        Call it both ways for bodies that stop each other. Any convex shape can be blocked.

        Args:
            a: The group that is stopped.
            by: The group that is solid to it.
            slide: Whether a body goes on along the surface. If not, it stops dead.
            bounce: The share of its speed into the surface that a body gets back.
        """
        slides = checks.flag("slide", slide)
        bounciness = checks.size("bounce", bounce)
        if bounciness > 0.0 and not slides:
            raise ValueError(f"slide=False stops dead, so it cannot go with bounce={bounciness!r}")
        labels = [group_names.label_of("a", a), group_names.label_of("by", by)]
        scene: Scene = self._scene
        scene.enter()
        try:
            _check_blockable(scene, labels[0])
            first, second = _register(scene, labels, a, by)
            rule = consts.DETECT | consts.BLOCK | (0 if slides else consts.STOP)
            scene.engine.matrix.put(first, second, rule, bounciness)
            back = scene.engine.matrix.rule(second, first)
            if back == 0 or back & (consts.PUSH | consts.SEPARATE):
                scene.engine.matrix.put(second, first, back & consts.BLOCK | consts.DETECT, 0.0)
        finally:
            scene.leave()

    def push(self, a: Group, b: Group) -> None:
        """Let two groups block each other, and the own motion of `a` move `b`.

        What is pushed moves whatever it presses on, and stops when the push does. They share the
        speed by `mass`, and nothing is crushed. Call it both ways for two that shove each other.
        """
        self._set_both(a, b, consts.DETECT | consts.BLOCK | consts.PUSH, 0.0)

    def collide(self, a: Group, b: Group, bounce: float = 0.0) -> None:
        """Let two groups block each other, and trade momentum as balls do.

        Args:
            a: One group.
            b: The other, which may be the same.
            bounce: From 0, where they go on together, to 1, where no energy is lost.
        """
        share = checks.in_range("bounce", checks.real("bounce", bounce), 0.0, 1.0)
        self._set_both(a, b, consts.DETECT | consts.BLOCK | consts.PUSH | consts.COLLIDE, share)

    def separate(self, a: Group, b: Group) -> None:
        """Let two groups ease each other aside, as a crowd does. They may overlap a little.

        It changes no `velocity` and crushes nothing. Bodies with gravity part only sideways.
        """
        self._set_both(a, b, consts.DETECT | consts.SEPARATE, 0.0)

    def ignore(self, a: Group, b: Group) -> None:
        """Let two groups pass through each other unnoticed. That costs nothing."""
        self._set_both(a, b, 0, 0.0)

    def toggle(self, a: Group, b: Group) -> None:
        """Detect a pair that is ignored, and ignore any other."""
        self._set_both(a, b, 0 if self.detects(a, b) else consts.DETECT, 0.0)

    def clear(self) -> None:
        """Ignore every pair."""
        scene: Scene = self._scene
        scene.enter()
        try:
            for a in range(scene.engine.matrix.count):
                for b in range(scene.engine.matrix.count):
                    scene.engine.matrix.put(a, b, 0, 0.0)
        finally:
            scene.leave()

    def detects(self, a: Group, b: Group) -> bool:
        """Whether contacts between two groups are reported, as they also are when one blocks."""
        return self._rule(a, "b", b) != 0

    def blocks(self, a: Group, by: Group) -> bool:
        """Whether group `by` is solid to group `a`."""
        return self._rule(a, "by", by) & consts.BLOCK != 0

    def _rule(self, a: Any, name: str, b: Any) -> int:
        first = self._scene.groups.look_up("a", a)
        second = self._scene.groups.look_up(name, b)
        self._scene.check_free()
        if first == consts.NONE or second == consts.NONE:
            return 0
        return self._scene.engine.matrix.rule(first, second)

    def _set_both(self, a: Any, b: Any, rule: int, bounce: float) -> None:
        labels = [group_names.label_of("a", a), group_names.label_of("b", b)]
        scene: Scene = self._scene
        scene.enter()
        try:
            if rule & (consts.BLOCK | consts.SEPARATE):
                _check_blockable(scene, labels[0])
                _check_blockable(scene, labels[1])
            first, second = _register(scene, labels, a, b)
            back = rule
            if rule & (consts.PUSH | consts.COLLIDE) == consts.PUSH:  # a push goes one way
                back = (
                    rule if scene.engine.matrix.rule(second, first) == rule else rule & ~consts.PUSH
                )
            scene.engine.matrix.put(second, first, back, bounce)
            scene.engine.matrix.put(first, second, rule, bounce)
        finally:
            scene.leave()

    def _word(self, a: int, b: int) -> str:
        rule = self._scene.engine.matrix.rule(a, b)
        bounce = self._scene.engine.matrix.bounce(a, b)
        if rule & consts.COLLIDE:
            return f"collide {bounce:g}" if bounce else "collide"
        if rule & (consts.PUSH | consts.SEPARATE):
            return "push" if rule & consts.PUSH else "separate"
        if not rule & consts.BLOCK:
            return "detect" if rule else "."
        return f"bounce {bounce:g}" if bounce else "stop" if rule & consts.STOP else "block"

    def __repr__(self) -> str:
        self._scene.check_free()
        labels = [name if name.isprintable() else repr(name) for name in self._scene.groups.labels]
        if not labels:
            return "no groups yet"
        table = [["group \\ by", *labels]]
        for a, label in enumerate(labels):
            table.append([label, *[self._word(a, b) for b in range(len(labels))]])
        widths = [max(map(len, column)) for column in zip(*table, strict=True)]
        return "\n".join(["  ".join(map(str.ljust, row, widths)).rstrip() for row in table])

    def __reduce__(self) -> tuple[Any, ...]:
        return getattr, (self._scene.world, "rules")


def _register(scene: Scene, labels: list[str], a: Any, b: Any) -> tuple[int, int]:
    scene.groups.check_room(labels)
    first = scene.groups.register(labels[0], a)
    return first, scene.groups.register(labels[1], b)


def _check_blockable(scene: Scene, label: str) -> None:
    group = scene.groups.find(label)
    for body_id, outline in scene.outlines.by_id.items():
        slot = scene.living_slot(body_id)
        free = slot == consts.NONE or scene.bodies.has(slot, consts.CHILD)
        if not free and scene.bodies.group[slot] == group and not _shapes.is_convex(outline):
            raise ValueError(
                f"only convex shapes can be blocked, and group {label!r} holds "
                f"{checks.show(outline)}; block(a, by=b) makes b solid to a"
            )
