# cython: nonecheck=True, boundscheck=True
"""Changing a body's parent, and the body that it ignores."""

from __future__ import annotations

from typing import Any

from abut._core import consts
from abut._core.storage.bodies import Bodies
from abut._scene.scene import Scene


def members(bodies: Bodies, root: int) -> list[int]:
    found = []
    member = root
    while member != consts.NONE:
        found.append(member)
        member = bodies.child_after(member)
    return found


def children(scene: Scene, slot: int) -> list[Any]:
    relatives = sorted(members(scene.bodies, scene.bodies.root[slot]))
    return [scene.body_at(each) for each in relatives if scene.bodies.parent[each] == slot]


def set_parent(scene: Scene, slot: int, body: Any) -> None:
    """It stays where it is, and takes its own children along."""
    bodies: Bodies = scene.bodies
    parent = consts.NONE if body is None else scene.slot_of("parent", body)
    if parent == bodies.parent[slot]:
        return
    moved = [slot, *bodies.descendants(slot)]
    if parent in moved:
        raise ValueError(
            f"parent would make a cycle: body {bodies.id[slot]} would follow itself, "
            f"by way of body {bodies.id[parent]}"
        )
    if parent == consts.NONE:
        scene.check_blockable(bodies.group[slot], scene.shape_at(slot))
    relatives = set(members(bodies, bodies.root[slot]))
    if parent != consts.NONE:
        relatives.update(members(bodies, bodies.root[parent]))
        _pick_up(scene, slot)
    bodies.parent[slot] = parent
    _relink(scene, sorted(relatives))
    for each in moved:
        bodies.take_offset(each)


def _pick_up(scene: Scene, slot: int) -> None:
    """A child's velocity is relative to its parent, and a child stands on nothing."""
    bodies: Bodies = scene.bodies
    scene.fields.write(slot, consts.F_VX, 0.0)
    scene.fields.write(slot, consts.F_VY, 0.0)
    bodies.set_flag(slot, consts.SURFACES | consts.CRUSHED | consts.PINNED | consts.DROPPING, False)
    if bodies.controller[slot] != consts.NONE:
        scene.engine.controllers.launch(bodies.controller[slot], 0.0, False)


def _relink(scene: Scene, relatives: list[int]) -> None:
    """In slot order, as a restore would."""
    for slot in relatives:
        scene.compaction.unlink(slot)
    for slot in relatives:
        scene.compaction.link(slot)
        _look_again(scene, slot)


def set_ignore(scene: Scene, slot: int, body: Any) -> None:
    other = consts.NONE if body is None else scene.ignored_slot(body)
    ignores = other != consts.NONE and scene.bodies.has(other, consts.ALIVE)
    before = scene.living_slot(scene.bodies.ignore[slot])
    scene.bodies.ignore[slot] = scene.bodies.id[other] if ignores else consts.NONE
    scene.bodies.set_flag(slot, consts.IGNORES, ignores)
    for each in (slot, before, other):
        if each != consts.NONE:
            _look_again(scene, each)


def _look_again(scene: Scene, slot: int) -> None:
    """What it can meet has changed."""
    scene.bodies.set_flag(slot, consts.AT_REST, False)
    scene.engine.index.wake(slot)
