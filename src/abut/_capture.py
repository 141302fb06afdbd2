# cython: nonecheck=True
"""From a scene to the contents of a snapshot, in an order that tells nothing of its past."""

from __future__ import annotations

from array import array
from typing import TYPE_CHECKING, Any

from abut import _format, _outline_format
from abut._core import audit, consts, table
from abut._core.bodies import Bodies
from abut._core.compaction import Compaction
from abut._core.events import EventLog
from abut._core.rules import Matrix
from abut._core.table import Numbers, Table
from abut._scene import Scene

if TYPE_CHECKING:
    from abut._core.table import Ints, Longs


def capture(scene: Scene) -> Any:
    log: EventLog = scene.engine.events
    pending = log.phase != consts.DELIVERED
    if pending:
        log.describe_all()
    scene.engine.contacts.forget_cancelled()
    scene.compaction.plan(False)
    tables = _copy_tables(scene, pending)
    labels, numbers = _number_groups(scene, tables)
    renumber_groups(tables, numbers)
    outlined = audit.outlined_slots(tables["bodies"]["shape"]) if "bodies" in tables else []
    outlines = [scene.outlines.by_id[tables["bodies"]["id"][slot]] for slot in outlined]
    return _format.Image(
        scene.dt,
        scene.engine.shapes.y_up,
        scene.bodies.next_id,
        labels,
        _list_rules(scene.engine.matrix, numbers),
        log.phase,
        log.listener,
        tables,
        [_outline_format.encoded(outline) for outline in outlines],
    )


def _copy_tables(scene: Scene, pending: bool) -> dict[str, Any]:
    plan: Compaction = scene.compaction
    log: EventLog = scene.engine.events
    tables: dict[str, Any] = {}
    rows = Numbers()
    if plan.kept.count:
        bodies = _copy(tables, "bodies", scene.bodies, plan.kept)
        stored = consts.STORED | consts.FAREWELL if pending else consts.STORED & ~consts.MUTED
        _tidy_bodies(
            plan, stored, bodies["flags"], bodies["shape"], bodies["floor"], bodies["parent"]
        )
    _list_controllers(scene.bodies, rows)
    if rows.count:
        _renumber_slots(plan, _copy(tables, "controllers", scene.engine.controllers, rows)["slot"])
    scene.engine.contacts.list_all()
    _copy_pairs(tables, "contacts", scene.engine.contacts.scratch, 0, plan, rows)
    _copy_pairs(tables, "hits", scene.engine.hits, 0, plan, rows)
    for phase in range(log.phase, consts.DELIVERED):
        first = log.row if phase == log.phase else 0
        _copy_pairs(tables, _format.PHASES[phase], log.of_phase(phase), first, plan, rows)
    return tables


def _list_controllers(bodies: Bodies, rows: Numbers) -> None:
    for slot in range(bodies.count):
        if bodies.controller[slot] != consts.NONE and bodies.flags[slot] & consts.ALIVE:
            rows.push(bodies.controller[slot])


def _copy_pairs(
    tables: dict[str, Any], name: str, pairs: Table, first: int, plan: Compaction, rows: Numbers
) -> None:
    if first < pairs.count:
        rows.require(pairs.count)
        rows.count = 0
        rows.extend(first, pairs.count)
        _renumber_keys(plan, _keys_of(_copy(tables, name, pairs, rows)))


def _keys_of(columns: dict[str, Any]) -> Any:
    return columns["key"] if "key" in columns else columns["at"]


def _copy(tables: dict[str, Any], name: str, source: Table, rows: Numbers) -> dict[str, Any]:
    runs = Numbers()
    table.list_runs(rows, runs)
    stored = source.columns()
    columns: dict[str, Any] = {}
    for column in _format.LAYOUTS[name]:
        columns[column] = stored[column][: rows.count]
        table.gather(stored[column], 1, runs, columns[column])
    tables[name] = columns
    return columns


def _tidy_bodies(
    plan: Compaction, stored: int, flags: Ints, shape: Ints, floor: Longs, parent: Ints
) -> None:
    for i in range(len(flags)):
        if parent[i] != consts.NONE:
            parent[i] = plan.new_parent(plan.kept.at[i])
        if not flags[i] & consts.ON_FLOOR:
            floor[i] = consts.NONE
        flags[i] &= stored
        shape[i] = min(shape[i], consts.CIRCLE + 1)


def _renumber_slots(plan: Compaction, slots: Ints) -> None:
    for i in range(len(slots)):
        slots[i] = plan.new_slot.at[slots[i]]


def _renumber_keys(plan: Compaction, keys: Longs) -> None:
    for i in range(len(keys) if plan.kept.count < plan.bodies.count else 0):
        keys[i] = plan.renumber(keys[i])


def _number_groups(scene: Scene, tables: dict[str, Any]) -> tuple[list[str], Any]:
    """The labels of the groups in use, sorted, and each group's place among them."""
    matrix: Matrix = scene.engine.matrix
    used = array("i", (0,)) * (matrix.count + 1)
    for group in range(matrix.count):
        for other in range(matrix.count):
            if matrix.rule(group, other):
                used[group] = 1
    for name, columns in tables.items():
        if name == "bodies" or name == "controllers":
            _mark_groups(columns["group" if name == "bodies" else "ladders"], used)
        elif name != "hits":
            _mark_key_groups(_keys_of(columns), used)
    labels = sorted([label for i, label in enumerate(scene.groups.labels) if used[i]])
    for number, label in enumerate(labels):
        used[scene.groups.numbers[label]] = number
    return labels, used


def _mark_groups(groups: Ints, used: Ints) -> None:
    for i in range(len(groups)):
        if groups[i] != consts.NONE:
            used[groups[i]] = 1


def _mark_key_groups(keys: Longs, used: Ints) -> None:
    for i in range(len(keys)):
        used[keys[i] >> consts.GROUP_BITS & consts.GROUP_MASK] = 1
        used[keys[i] & consts.GROUP_MASK] = 1


def renumber_groups(tables: dict[str, Any], numbers: Any) -> None:
    for name, columns in tables.items():
        if name == "bodies" or name == "controllers":
            _map_groups(columns["group" if name == "bodies" else "ladders"], numbers)
        elif name != "hits":
            _map_key_groups(_keys_of(columns), numbers)


def _map_groups(groups: Ints, numbers: Ints) -> None:
    for i in range(len(groups)):
        if groups[i] != consts.NONE:
            groups[i] = numbers[groups[i]]


def _map_key_groups(keys: Longs, numbers: Ints) -> None:
    for i in range(len(keys)):
        first = numbers[keys[i] >> consts.GROUP_BITS & consts.GROUP_MASK]
        second = numbers[keys[i] & consts.GROUP_MASK]
        slots = keys[i] >> consts.SECOND_SHIFT << consts.SECOND_SHIFT
        keys[i] = slots | first << consts.GROUP_BITS | second


def _list_rules(matrix: Matrix, numbers: Ints) -> list[list[Any]]:
    rules = []
    for group in range(matrix.count):
        for by in range(matrix.count):
            if matrix.rule(group, by):
                rules.append(
                    [numbers[group], numbers[by], matrix.rule(group, by), matrix.bounce(group, by)]
                )
    rules.sort()
    return rules
