# cython: nonecheck=True
"""From a scene to the contents of a snapshot, in canonical order: equal states give equal bytes."""

from __future__ import annotations

from array import array
from typing import Any

from abut._core import consts
from abut._core.compaction import Compaction
from abut._core.contacts.events import EventLog
from abut._core.snapshot import validate
from abut._core.snapshot.codec import StoredColumn, Words
from abut._core.snapshot.schema import VERSION
from abut._core.storage import pair_key, table
from abut._core.storage.bodies import Bodies
from abut._core.storage.filter_matrix import FilterMatrix
from abut._core.storage.table import IntList, Table
from abut._scene.scene import Scene
from abut._snapshot import file_format, outline_format
from abut._snapshot.file_format import Image

LAYOUTS = file_format.LAYOUTS[VERSION]
COUNTERS = file_format.COUNTERS + len(LAYOUTS)
TIDIED = {"flags", "kind", "floor", "parent", "slot", "key", "at"}


def capture(scene: Scene, numbers: IntList) -> Image:
    """`numbers` is scratch space, which would be slow to make each time."""
    log: EventLog = scene.engine.events
    pending = log.phase != consts.DELIVERED
    if pending:
        log.describe_all()
    scene.engine.contacts.forget_cancelled()
    scene.engine.integrator.waypoints.prune()
    scene.compaction.plan(False)
    sources = _list_sources(scene)
    stored = Words(array("q", [0]) * _count_words(sources), COUNTERS)
    kept_flags = consts.STORED | consts.PENDING_FREE if pending else consts.STORED & ~consts.MUTED
    tables = {}
    for name, source, first in sources:
        _list_runs(scene, source, first, numbers)
        if numbers.count:
            tables[name] = _write_table(stored, name, source, numbers, scene.compaction, kept_flags)
    return _complete(scene, stored, tables, numbers)


def _complete(scene: Scene, stored: Words, tables: dict[str, Any], numbers: IntList) -> Image:
    labels = _number_groups(scene, tables, numbers)
    renumber_groups(tables, numbers)
    rules = _list_rules(scene.engine.matrix, numbers)
    outlines = _list_outlines(scene, tables["bodies"]["kind"]) if "bodies" in tables else []
    listed = tuple([(len(data), digest) for data, digest in outlines])
    facts = scene.dt, scene.engine.shapes.y_up, tuple(labels), rules, listed, _list_tags(scene)
    image = Image(stored, facts)
    image.next_id = scene.bodies.next_id
    image.phase = scene.engine.events.phase
    image.listener = scene.engine.events.listener
    image.tables = tables
    image.outlines = outlines
    return image


def _list_tags(scene: Scene) -> tuple[Any, ...]:
    tags = scene.tags.copy()
    for i in range(scene.dead.count):
        if scene.compaction.new_slot.at[scene.dead.at[i]] == consts.NONE:
            tags.pop(scene.bodies.id[scene.dead.at[i]], None)
    return tuple(sorted(tags.items()))


def _list_outlines(scene: Scene, shapes: StoredColumn) -> list[tuple[bytes, str]]:
    outlines = []
    for slot in validate.outlined_slots(shapes):
        outline = scene.outlines.by_id[scene.bodies.id[scene.compaction.kept.at[slot]]]
        outlines.append(outline._encoded or outline_format.encoded(outline))
    return outlines


def _list_sources(scene: Scene) -> list[tuple[str, Table, int]]:
    """Each table, with its name and the first row that counts."""
    log: EventLog = scene.engine.events
    scene.engine.contacts.list_all()
    sources: list[tuple[str, Table, int]] = [
        ("bodies", scene.bodies, 0),
        ("controllers", scene.engine.controllers, 0),
        ("waypoints", scene.engine.integrator.waypoints, 0),
        ("contacts", scene.engine.contacts.scratch, 0),
        ("hits", scene.engine.hits, 0),
    ]
    for phase in range(log.phase, consts.DELIVERED):
        first = log.row if phase == log.phase else 0
        sources.append((file_format.PHASES[phase], log.of_phase(phase), first))
    return [*sources, ("poses", scene.bodies.poses, 0), ("forces", scene.engine.forces, 0)]


def _list_runs(scene: Scene, source: Table, first: int, runs: IntList) -> None:
    """The rows to store, in their order."""
    runs.count = 0
    runs.require(2)
    if source is scene.bodies:
        table.list_runs(scene.compaction.kept, runs)
    elif source is scene.engine.controllers and source.count:
        runs.require(2 * source.count)
        _list_controllers(scene.bodies, runs)
    elif source is scene.bodies.poses and source.count:
        runs.require(2 * source.count)
        _list_poses(scene.bodies, scene.compaction.kept, runs)
    elif first < source.count:
        runs.push_run(first, source.count)


def _list_controllers(bodies: Bodies, runs: IntList) -> None:
    for slot in range(bodies.count):
        if bodies.controller[slot] != consts.NONE and bodies.flags[slot] & consts.ALIVE:
            runs.push_run(bodies.controller[slot], bodies.controller[slot] + 1)


def _list_poses(bodies: Bodies, kept: IntList, runs: IntList) -> None:
    for i in range(kept.count):
        if bodies.pose[kept.at[i]] != consts.NONE:
            runs.push_run(bodies.pose[kept.at[i]], bodies.pose[kept.at[i]] + 1)


def _count_words(sources: list[tuple[str, Table, int]]) -> int:
    """The most that they could take."""
    total = COUNTERS
    for name, source, _ in sources:
        total += len(LAYOUTS[name]) * (1 + source.count)
    return total


def _write_table(
    stored: Words, name: str, source: Table, runs: IntList, plan: Compaction, kept_flags: int
) -> dict[str, StoredColumn]:
    columns: dict[str, StoredColumn] = {}
    for label in LAYOUTS[name]:
        column = stored.write(source, source.find_column(label), runs)
        if label in TIDIED:
            _tidy(label, stored, column.first, column.first + column.rows, plan, kept_flags)
        stored.close(column, len(columns) > 0)
        columns[label] = column
    return columns


def _tidy(label: str, stored: Words, first: int, end: int, plan: Compaction, flags: int) -> None:
    if label == "flags":
        for i in range(first, end):
            stored.whole[i] &= flags
    elif label == "kind":
        for i in range(first, end):
            if stored.whole[i] > consts.POLYGON:
                stored.whole[i] = min(plan.bodies.form(plan.kept.at[i - first]), consts.POLYGON)
    elif label == "floor":
        floor = consts.NONE  # it means nothing in the air, and a repeat takes no room
        for i in range(first, end):
            on_floor = plan.bodies.flags[plan.kept.at[i - first]] & consts.ON_FLOOR != 0
            floor += on_floor * (stored.whole[i] - floor)
            stored.whole[i] = floor
    elif plan.bodies.alive < plan.bodies.count:
        _renumber(label, stored, first, end, plan)


def _renumber(label: str, stored: Words, first: int, end: int, plan: Compaction) -> None:
    if label == "parent":
        for i in range(first, end):
            stored.whole[i] = plan.new_parent(plan.kept.at[i - first])
    elif label == "slot":
        for i in range(first, end):
            stored.whole[i] = plan.new_slot.at[stored.whole[i]]
    else:
        for i in range(first, end):
            stored.whole[i] = plan.renumber(stored.whole[i])


def _keys_of(columns: dict[str, StoredColumn]) -> StoredColumn:
    return columns["key"] if "key" in columns else columns["at"]


def _number_groups(scene: Scene, tables: dict[str, Any], used: IntList) -> list[str]:
    """The labels of the groups in use, sorted. Leaves in `used` each group's place among them."""
    matrix: FilterMatrix = scene.engine.matrix
    used.require(matrix.count)
    for group in range(matrix.count):
        used.at[group] = 0
        for other in range(matrix.count):
            used.at[group] |= matrix.rule(group, other)
    for name, columns in tables.items():
        if name == "bodies" or name == "controllers":
            for label in file_format.GROUP_COLUMNS & columns.keys():
                _mark_groups(columns[label], used)
        elif name in file_format.GROUPED:
            _mark_key_groups(_keys_of(columns), used)
    labels = sorted([label for i, label in enumerate(scene.groups.labels) if used.at[i]])
    for number, label in enumerate(labels):
        used.at[scene.groups.numbers[label]] = number
    return labels


def _mark_groups(groups: StoredColumn, used: IntList) -> None:
    for i in range(groups.first, groups.first + groups.count):
        if groups.words.whole[i] != consts.NONE:
            used.at[groups.words.whole[i]] = 1


def _mark_key_groups(keys: StoredColumn, used: IntList) -> None:
    for i in range(keys.first, keys.first + keys.count):
        used.at[pair_key.first_group(keys.words.whole[i])] = 1
        used.at[pair_key.second_group(keys.words.whole[i])] = 1


def renumber_groups(tables: dict[str, Any], numbers: IntList) -> None:
    for name, columns in tables.items():
        if name == "bodies" or name == "controllers":
            for label in file_format.GROUP_COLUMNS & columns.keys():
                _map_groups(columns[label], numbers)
        elif name in file_format.GROUPED:
            _map_key_groups(_keys_of(columns), numbers)


def _map_groups(groups: StoredColumn, numbers: IntList) -> None:
    for i in range(groups.first, groups.first + groups.count):
        if groups.words.whole[i] != consts.NONE:
            groups.words.whole[i] = numbers.at[groups.words.whole[i]]


def _map_key_groups(keys: StoredColumn, numbers: IntList) -> None:
    for i in range(keys.first, keys.first + keys.count):
        key = keys.words.whole[i]
        first = numbers.at[pair_key.first_group(key)]
        second = numbers.at[pair_key.second_group(key)]
        keys.words.whole[i] = pair_key.pack(
            pair_key.first(key), pair_key.second(key), first, second
        )


def _list_rules(matrix: FilterMatrix, numbers: IntList) -> tuple[Any, ...]:
    rules = []
    for group in range(matrix.count):
        for by in range(matrix.count):
            rule = matrix.rule(group, by)
            if rule:
                rules.append((numbers.at[group], numbers.at[by], rule, matrix.bounce(group, by)))
    rules.sort()
    return tuple(rules)
