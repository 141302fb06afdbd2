# cython: nonecheck=True
"""Taking snapshots of a scene, and going back to them."""

from __future__ import annotations

from array import array
from typing import TYPE_CHECKING, Any

from abut._core import consts
from abut._core.engine import Engine
from abut._core.motion import integrate
from abut._core.snapshot import validate
from abut._core.snapshot.codec import StoredColumn
from abut._core.storage import memory, pair_key
from abut._core.storage.bodies import Bodies
from abut._core.storage.filter_matrix import FilterMatrix
from abut._core.storage.table import IntList, Table
from abut._format import SnapshotError
from abut._scene import checks, group_names, outline_parts
from abut._scene.scene import Handle, Scene
from abut._snapshot import capture, file_format, outline_format
from abut._snapshot.facts import sha256
from abut._snapshot.file_format import Image
from abut._tiles import Tiles

if TYPE_CHECKING:
    from abut._core.storage.memory import Longs

REMEMBERED = 1024


class Rewind:
    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.scratch = IntList()
        # For recent snapshots, by checksum: the ids below this still mean the same bodies.
        self.trusted: dict[bytes, int] = {}
        self.abandoned: dict[bytes, int] = {}  # those whose later ids were given out again
        self.own: dict[bytes, int] = {}  # those that no other world's snapshot has come after
        self.sound = b""  # the last one written or restored, whose outlines need no second check

    def _capture(self) -> Image:
        self.scene.enter()
        try:
            return capture.capture(self.scene, self.scratch)
        finally:
            self.scene.leave()

    def snapshot(self) -> bytes:
        self.sound = b""  # so that its memory can be used again
        image = self._capture()
        head = file_format.pack(image)
        self._trust(head[0] + head[len(head) - 1])
        stored = b"".join([*head, *[data for data, _ in image.outlines]])
        self._note_sound(stored, sum(map(len, head)))
        return stored

    def _note_sound(self, stored: bytes, head_size: int) -> None:
        """It is only worth holding on to one that is mostly outlines."""
        self.sound = stored if len(stored) > 2 * head_size else b""

    def digest(self) -> str:
        return sha256(b"".join(file_format.pack(self._capture())))

    def _trust(self, mark: bytes) -> None:
        self.trusted.pop(mark, None)
        self.trusted[mark] = self.scene.bodies.next_id
        self.abandoned.pop(mark, None)
        self.own.pop(mark, None)
        self.own[mark] = 0
        _forget_oldest(self.trusted)
        _forget_oldest(self.own)

    def _branch_at(self, first_id: int) -> None:
        """Ids from this one on are about to mean other bodies."""
        for mark, limit in [*self.abandoned.items(), *self.trusted.items()]:
            if limit > first_id:
                self.trusted.pop(mark, None)
                self.abandoned[mark] = first_id
        _forget_oldest(self.abandoned)

    def restore(self, data: Any) -> None:
        if not isinstance(data, (bytes, bytearray, memoryview)):
            raise TypeError(f"data must be the bytes of a snapshot, not {checks.show(data)}")
        stored = data if type(data) is bytes else memoryview(data).tobytes()
        image, head_size = file_format.unpack(stored)
        mark = _mark_of(stored, head_size)
        known = self.abandoned.get(mark, image.next_id)
        scene: Scene = self.scene
        scene.enter()
        try:
            is_own = mark in self.own
            outlines, edited = _prepare(scene, image, known if is_own else 0, stored is self.sound)
            strangers = set() if is_own else _find_strangers(scene, image)
            if known < scene.bodies.next_id:
                self._branch_at(known)
            for tiles in edited:
                _undo_edits(scene, tiles)
            _commit(scene, image, outlines, known, strangers, self.scratch)
            if not is_own:
                self.own.clear()
            self._trust(mark)
            self._note_sound(stored, head_size)
        finally:
            scene.leave()
        scene.show_sprites()


def _forget_oldest(marks: dict[bytes, int]) -> None:
    while len(marks) > REMEMBERED:
        del marks[next(iter(marks))]


def _mark_of(data: bytes, head_size: int) -> bytes:
    """The header, which holds the lengths, and the checksum."""
    return data[: file_format.HEADER.size] + data[head_size - file_format.CHECKSUM.size : head_size]


def _prepare(
    scene: Scene, image: Image, own_ids: int, is_sound: bool
) -> tuple[dict[int, Any], list[Any]]:
    """All that can fail. Returns each outline by slot: the scene's own, if it is unchanged.

    So is a layer, with an id below `own_ids`, that can undo its edits. Those are also listed.
    """
    try:
        scene.groups.check_room(list(image.groups))
    except ValueError as error:
        raise SnapshotError(f"the snapshot does not fit this world: {error}") from None
    outlines = {}
    decoded = []
    edited = []
    bodies = image.tables.get("bodies", {})
    slots = validate.outlined_slots(bodies["kind"]) if bodies else []
    posed = _values_of(image.tables["poses"]["slot"]) if "poses" in image.tables else ()
    pose_rows = {slot: row for row, slot in enumerate(posed)}
    for slot, (data, digest) in zip(slots, image.outlines, strict=True):
        ids: StoredColumn = bodies["id"]
        outline = scene.outlines.by_id.get(ids.whole(slot))
        is_own = ids.whole(slot) < own_ids
        if (
            is_own
            and isinstance(outline, Tiles)
            and _is(outline._undoes_to(), data, digest, is_sound)
        ):
            edited.append(outline)
        elif outline is None or not _is(outline._encoded, data, digest, is_sound):
            data = bytes(data)
            outline = outline_format.decode(data, digest)
            outline._encoded = data, digest
            decoded.append(outline)
        if slot in pose_rows:
            _check_pose(outline, image.tables["poses"], pose_rows[slot])
        if slot not in pose_rows or isinstance(outline, Tiles):
            _check_extent(outline, bodies["w"], bodies["h"], slot)
        outlines[slot] = outline
    outline_parts.make_room(scene.engine.shapes, decoded)
    for name, each in _tables_of(scene.engine).items():
        table: Table = each
        table.require(file_format.row_count(image.tables.get(name)) + 1)
    return outlines, edited


def _is(encoded: Any, data: Any, digest: str, is_sound: bool) -> bool:
    """Comparing with a view would go byte by byte, and copying it first takes twice as long."""
    alike = encoded is not None and encoded[1] == digest and len(encoded[0]) == len(data)
    return bool(alike and (is_sound or encoded[0].startswith(data)))


def _undo_edits(scene: Scene, tiles: Any) -> None:
    layer = scene.bodies.outline[scene.bodies.find(tiles._body_id)]
    for cell, kind in tiles._undo_edits():
        scene.engine.shapes.edit_layer(layer, cell, kind)


def _check_pose(outline: Any, poses: dict[str, StoredColumn], row: int) -> None:
    angle: StoredColumn = poses["angle"]
    spin: StoredColumn = poses["spin"]
    turns = angle.real(row) != 0.0 or spin.real(row) != 0.0
    file_format.require(not (turns and isinstance(outline, Tiles)), "turned tiles")
    _check_extent(outline, poses["w"], poses["h"], row)


def _check_extent(outline: Any, w: StoredColumn, h: StoredColumn, slot: int) -> None:
    x0, y0, x1, y1 = outline_parts.extent(outline)
    error = abs(x1 - x0 - w.real(slot)) + abs(y1 - y0 - h.real(slot))
    file_format.require(error <= consts.PROBE, "the size of an outline")


def _tables_of(engine: Engine) -> dict[str, Table]:
    return {
        "bodies": engine.bodies,
        "controllers": engine.controllers,
        "waypoints": engine.integrator.waypoints,
        "contacts": engine.contacts.live,
        "hits": engine.hits,
        "ends": engine.events.ends,
        "begins": engine.events.begins,
        "stays": engine.events.stays,
        "poses": engine.bodies.poses,
        "forces": engine.forces,
    }


def _find_strangers(scene: Scene, image: Image) -> set[int]:
    """The ids of what the game may hold that mean other bodies in another world's snapshot."""
    strangers: set[int] = set()
    if "bodies" not in image.tables:
        return strangers
    ids: StoredColumn = image.tables["bodies"]["id"]
    groups: StoredColumn = image.tables["bodies"]["group"]
    w: StoredColumn = image.tables["bodies"]["w"]
    h: StoredColumn = image.tables["bodies"]["h"]
    held, tags = _describe_held(scene), dict(image.tags)
    if not held:
        return strangers
    for row in range(ids.rows):
        body_id = ids.whole(row)
        if body_id in held:
            label, size = image.groups[groups.whole(row)], (w.real(row), h.real(row))
            if not _is_same_body(held[body_id], label, size, tags.get(body_id)):
                strangers.add(body_id)
    return strangers


def _is_same_body(held: tuple[Any, ...], label: str, size: tuple[float, float], tag: Any) -> bool:
    """Bodies do change their groups, which is believed if all else about them agrees."""
    own_label, own_size, own_tag, has_sprite = held
    if label == own_label:
        return bool(tag is None or own_tag is None or tag == own_tag)
    return bool(size == own_size and tag == own_tag and (tag is not None or not has_sprite))


def _describe_held(scene: Scene) -> dict[int, tuple[Any, ...]]:
    """By id: the group's label, the size, the tag, and whether there is a sprite."""
    held = {}
    for body_id, each in list(scene.departed.items()):
        gone: Handle = each
        last = gone._remains
        size = last.fields[consts.F_RECT_WIDTH], last.fields[consts.F_RECT_HEIGHT]
        label = group_names.label_of("group", last.group)
        held[body_id] = label, size, last.tag, gone._sprite is not None
    for slot in range(scene.bodies.count):
        handle: Handle | None = scene.handles[slot]
        if handle is not None or scene.bodies.outline[slot]:
            size = scene.bodies.w[slot], scene.bodies.h[slot]
            label = scene.groups.labels[scene.bodies.group[slot]]
            tag = scene.tags.get(scene.bodies.id[slot])
            has_sprite = handle is not None and handle._sprite is not None
            held[scene.bodies.id[slot]] = label, size, tag, has_sprite
    return held


def _part_with(scene: Scene, strangers: set[int], outlines: dict[int, Any], ids: Any) -> None:
    """Their `Body` objects are dead for good, and their `Tiles` no longer live."""
    for slot, outline in list(outlines.items()):
        if ids[slot] in strangers and isinstance(outline, Tiles):
            outlines[slot] = outline.copy()
    for body_id in strangers:
        slot = scene.bodies.find(body_id)
        if slot != consts.NONE:
            scene.release_handle(slot)
        if body_id in scene.outlines.by_id:
            scene.outlines.drop(slot)
        scene.departed.pop(body_id, None)


def _commit(
    scene: Scene,
    image: Image,
    outlines: dict[int, Any],
    known: int,
    strangers: set[int],
    numbers: IntList,
) -> None:
    ids = _values_of(image.tables["bodies"]["id"]) if "bodies" in image.tables else array("q")
    _part_with(scene, strangers, outlines, ids)
    layers = _live_layers(scene, ids, outlines, known)
    handles = _match_handles(scene, ids, known)
    installed = _keep_outlines(scene, ids, outlines, known, image.y_up)
    numbers.count = 0
    for label in image.groups:
        numbers.push(scene.groups.register(label, label))
    capture.renumber_groups(image.tables, numbers)
    _put_rules(scene.engine.matrix, image.rules, numbers)
    scene.dt = image.dt
    scene.set_y_up(image.y_up)
    scene.handles = handles
    scene.tags = dict(image.tags)
    _load_tables(scene.engine, image)
    scene.bodies.reset_derived(scene.dead)
    _put_outlines(scene, outlines, installed, layers)
    _start_afresh(scene, scene.bodies, outlines)
    scene.review_sprites()
    scene.steps += 1
    scene.roster += 1
    scene.contact_lists = None


def _values_of(whole: StoredColumn) -> Any:
    return memoryview(whole.words.data)[whole.first : whole.first + whole.rows]


def _live_layers(scene: Scene, ids: Any, outlines: dict[int, Any], known: int) -> dict[int, Any]:
    """By slot, the `Tiles` that the game may hold. They take the stored cells, and stay live."""
    layers = {}
    for slot, outline in outlines.items():
        held = scene.outlines.by_id.get(ids[slot])
        handle: Handle | None = None if held is outline else scene.departed.get(ids[slot])
        if handle is not None and getattr(handle._remains.shape, "_home", True) is None:
            held = handle._remains.shape
        if ids[slot] < known and isinstance(held, Tiles) and held._may_become(outline):
            layers[slot] = held
    return layers


def _match_handles(scene: Scene, stored: Any, known: int) -> list[Any]:
    """Give each `Body` its slot in the snapshot, or else take it out of the world."""
    ids = memory.longs_in(stored)
    count = len(stored)
    handles: list[Any] = [None] * count
    place = 0
    for slot in range(scene.bodies.count):
        if scene.handles[slot] is None:
            continue
        body_id = scene.bodies.id[slot]
        while place < count and ids[place] < body_id:
            place += 1
        if body_id < known and place < count and ids[place] == body_id:
            handles[place] = scene.handles[slot]
        else:
            scene.release_handle(slot)
    if scene.departed:
        _recall_departed(scene, ids, count, known, handles)
    for place in range(count):
        handle: Handle | None = handles[place]
        if handle is not None:
            handle._slot = place
            handle._remains = None
    return handles


def _recall_departed(scene: Scene, ids: Longs, count: int, known: int, handles: list[Any]) -> None:
    departed = dict(scene.departed.items())  # holds them, or one could be collected midway
    for body_id in departed:
        if body_id >= known:
            del scene.departed[body_id]  # dead for good
    for place in range(count):
        if ids[place] < known and ids[place] in departed:
            handles[place] = scene.departed.pop(ids[place])


def _keep_outlines(
    scene: Scene, ids: Any, outlines: dict[int, Any], known: int, y_up: bool
) -> dict[int, int]:
    """Drop all outlines but the unchanged. Returns, by new slot, their rows in the core."""
    installed = {}
    kept = set()
    for slot, outline in list(outlines.items()):
        if outline is not scene.outlines.by_id.get(ids[slot]):
            continue
        if ids[slot] < known and y_up == scene.engine.shapes.y_up:
            installed[slot] = scene.bodies.outline[scene.bodies.find(ids[slot])]
            kept.add(ids[slot])
        elif isinstance(outline, Tiles):
            outlines[slot] = outline.copy()
    for body_id in set(scene.outlines.by_id) - kept:
        scene.outlines.drop(scene.bodies.find(body_id))
    return installed


def _put_rules(matrix: FilterMatrix, rules: tuple[Any, ...], numbers: IntList) -> None:
    wanted = {(numbers.at[a], numbers.at[b]): (rule, bounce) for a, b, rule, bounce in rules}
    for group in range(matrix.count):
        for by in range(matrix.count):
            if matrix.rule(group, by) and (group, by) not in wanted:
                matrix.put(group, by, 0, 0.0)
    for pair, setting in wanted.items():
        matrix.put(pair[0], pair[1], setting[0], setting[1])


def _load_tables(engine: Engine, image: Image) -> None:
    engine.events.discard()
    engine.events.phase = image.phase
    engine.events.listener = image.listener
    engine.events.any_muted = True
    engine.contacts.resting.count = 0
    engine.bodies.next_id = image.next_id
    for name, each in _tables_of(engine).items():
        table: Table = each
        table.count = 0
        for label, stored in image.tables.get(name, {}).items():
            column: StoredColumn = stored
            column.load(table, table.find_column(label))
            table.count = column.rows
        for label, default in file_format.DEFAULTS[image.version][name].items():
            table.set(label, 0, default)
            table.repeat(table.find_column(label), 0, table.count)


def _put_outlines(
    scene: Scene, outlines: dict[int, Any], installed: dict[int, int], layers: dict[int, Any]
) -> None:
    for slot, row in installed.items():
        scene.outlines.attach(slot, row)
    for slot, outline in outlines.items():
        if slot in layers and slot not in installed:
            layers[slot]._become(outline)
        if slot not in installed:
            outline = layers.get(slot, outline)
            scene.outlines.adopt(slot, outline)
            if isinstance(outline, Tiles):
                outline._origin = outline.origin


def _start_afresh(scene: Scene, bodies: Bodies, outlined: dict[int, Any]) -> None:
    """Work out all that a snapshot does not store."""
    integrate.update_aabbs(bodies, 0, bodies.count)
    for slot in outlined:  # tiles may overhang
        scene.engine.index.update_aabb(slot, 0.0, 0.0, 0.0, 0.0)
    for row in range(scene.engine.hits.count - 1, -1, -1):
        bodies.first_hit[pair_key.first(scene.engine.hits.key[row])] = row
    scene.engine.integrator.waypoints.flag_bodies()
    scene.compaction.relink()
    for row in range(bodies.poses.count):
        scene.engine.spinner.derive(bodies.poses.slot[row])
