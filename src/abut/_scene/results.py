# cython: nonecheck=True, boundscheck=True
"""Making `Contact` and `Hit` objects from the core's records."""

from __future__ import annotations

from operator import attrgetter

from abut._contact import Contact, Hit
from abut._core import consts, native
from abut._core.geometry.records import Hits, Records
from abut._core.motion.ground import Ground
from abut._core.storage import pair_key
from abut._scene.scene import Scene


def contact_at(scene: Scene, records: Records, row: int, swapped: bool) -> Contact:
    """The contact as its first body sees it, or its second."""
    a = pair_key.first(records.key[row])
    b = pair_key.second(records.key[row])
    contact: Contact = Contact.__new__(Contact)
    body = scene.body_at(b if swapped else a)
    contact._fill(body, records, row, scene.fields.sign, -1.0 if swapped else 1.0)
    removed = (scene.bodies.flags[a] | scene.bodies.flags[b]) & consts.PENDING_FREE != 0
    contact._pair_with(scene.body_at(a if swapped else b), removed)
    return contact


def hit_at(scene: Scene, records: Records, row: int, vx: float, vy: float, blocked: bool) -> Hit:
    slot = pair_key.second(records.key[row])
    native.fetch_item(scene.handles, slot)
    hit: Hit = Hit.__new__(Hit)
    body = scene.body_at(slot)
    hit._fill(body, records, row, scene.fields.sign, 1.0)
    hit._set_motion(vx + 0.0, scene.fields.flip(vy), blocked)
    return hit


def hits_of(scene: Scene, slot: int) -> list[Hit]:
    hits: Hits = scene.engine.hits
    row = scene.bodies.first_hit[slot]
    found = []
    while row < hits.count and pair_key.first(hits.key[row]) == slot:
        found.append(hit_at(scene, hits, row, hits.vx[row], hits.vy[row], True))
        row += 1
    return found


def move(scene: Scene, slot: int, dx: float, dy: float, degrees: float) -> list[Hit]:
    hits: Hits = scene.engine.hits
    passed: Records = scene.engine.passed
    vx = scene.bodies.vx[slot]
    vy = scene.bodies.vy[slot]
    first = hits.count
    scene.engine.events.describe_all()
    scene.engine.adapt_to_rules()
    scene.engine.move(slot, dx, dy, degrees)
    last = hits.count
    hits.count = first
    if scene.bodies.has(slot, consts.CHILD):
        scene.fields.bring_family(slot)
    scene.fields.posing.drop_if_blank(scene.bodies.poses, slot)
    found = [hit_at(scene, passed, row, vx, vy, False) for row in range(passed.count)]
    for row in range(first, last):
        if pair_key.first(hits.key[row]) == slot:
            found.append(hit_at(scene, hits, row, vx, vy, True))
    found.sort(key=attrgetter("time"))
    return found


def footing_of(
    scene: Scene, slot: int
) -> tuple[tuple[float, float] | None, tuple[int, int] | None]:
    """The normal and the cell of a body's floor, which are too seldom read to be stored."""
    if not scene.engine.move_order.mover.finds_floor(slot):
        return None, None
    ground: Ground = scene.engine.move_order.mover.ground
    middle = scene.fields.read(slot, consts.F_CENTER_X)
    column, _ = ground.proxies.columns_under(ground.proxy, middle, middle)
    cell = None if column == consts.NONE else (column, ground.proxies.row[ground.proxy])
    return (ground.nx + 0.0, scene.fields.flip(ground.ny)), cell


def contacts_of(scene: Scene, slot: int) -> list[Contact]:
    records: Records = scene.engine.passed
    records.count = 1
    found = []
    for key in _keys_by_slot(scene).get(slot, ()):
        a = pair_key.first(key)
        b = pair_key.second(key)
        if scene.bodies.has(b if a == slot else a, consts.PRESENT):
            records.key[0] = key
            records.time[0] = 1.0
            scene.engine.events.toi.describe(a, b, records, 0)
            found.append(contact_at(scene, records, 0, a != slot))
    return found


def _keys_by_slot(scene: Scene) -> dict[int, list[int]]:
    if scene.contact_lists is None or scene.engine.events.cancelled.count:
        scene.engine.contacts.forget_cancelled()
        scene.engine.contacts.list_all()
        lists: dict[int, list[int]] = {}
        for i in range(scene.engine.contacts.scratch.count):
            key = scene.engine.contacts.scratch.at[i]
            lists.setdefault(pair_key.first(key), []).append(key)
            lists.setdefault(pair_key.second(key), []).append(key)
        scene.contact_lists = lists
    return scene.contact_lists  # type: ignore[no-any-return]
