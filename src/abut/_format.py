# cython: boundscheck=True
"""The bytes of a snapshot. docs/limits.md describes them."""

from __future__ import annotations

import hashlib
import json
import math
import struct
import sys
import zlib
from array import array
from dataclasses import dataclass
from typing import Any

from abut._core import audit, consts
from abut._groups import MAX_GROUPS
from abut._scene import MAX_BODIES

VERSION = 1
MAGIC = b"abutsnap"
HEADER = struct.Struct("<8sIIQ")  # magic, version, the length of the JSON, and of the columns
LENGTH = CHECKSUM = struct.Struct("<I")

Columns = dict[str, "array[Any]"]
Layout = dict[str, tuple[str, float, float]]  # by column: its type code and its range

_FAR = 1e13  # children, and large shapes, can reach beyond the edge of the world
_PLACE = ("d", -_FAR, _FAR)
_SIZE = ("d", 0, _FAR)
_SIGNED = ("d", -consts.LIMIT, consts.LIMIT)
_UNSIGNED = ("d", 0, consts.LIMIT)
_POSITIVE = ("d", 5e-324, consts.LIMIT)
_SHARE = ("d", 0, 1)
_UNIT = ("d", -1.001, 1.001)
_TIMER = ("d", 0, consts.FOREVER)
_ANY = ("d", -math.inf, math.inf)
_ID = ("q", -1, 2**62)
_KEY = ("q", 0, 2**62)
_FLAG = ("i", 0, 1)
_SIDE = ("i", -1, 1)
_COUNT = ("i", 0, 2**31 - 1)
_INDEX = ("i", -1, 2**31 - 1)

_MEETINGS: Layout = {
    "key": _KEY, "time": _SHARE, "nx": _UNIT, "ny": _UNIT, "x": _PLACE, "y": _PLACE,
    "column": _INDEX, "row": _INDEX,
}  # fmt: skip
LAYOUTS: dict[str, Layout] = {
    "bodies": {
        "id": _KEY, "flags": _COUNT, "group": _COUNT, "shape": ("i", 0, 2),
        "x0": _PLACE, "y0": _PLACE, "x1": _PLACE, "y1": _PLACE, "w": _SIZE, "h": _SIZE,
        "vx": _SIGNED, "vy": _SIGNED, "gravity": _SIGNED, "max_fall": ("d", 0, math.inf),
        "max_slope": ("d", 0, 90), "max_gradient": _UNSIGNED, "step_up": _UNSIGNED,
        "surface_speed": _SIGNED, "floor": _ID, "ignore": _ID, "parent": _INDEX,
        "offset_x": _PLACE, "offset_y": _PLACE,
    },
    "controllers": {
        "slot": _COUNT, "run_speed": _UNSIGNED, "jump_height": _POSITIVE,
        "jump_time": ("d", 1e-170, consts.LIMIT), "acceleration": _POSITIVE,
        "air_control": _SHARE, "coyote_time": _UNSIGNED, "jump_buffer": _UNSIGNED,
        "jump_cut": _SHARE, "corner_correction": _UNSIGNED, "air_jumps": _COUNT,
        "wall_jump": _FLAG, "ladders": _INDEX, "move": ("d", -1, 1), "buttons": ("i", 0, 31),
        "since_press": _TIMER, "since_floor": _TIMER, "since_wall": _TIMER, "wall_side": _SIDE,
        "steering_lock": _UNSIGNED, "air_jumps_used": _COUNT, "jumping": _FLAG,
        "climbing": _FLAG, "floor_vx": _ANY, "floor_vy": _ANY, "momentum": _SIGNED,
        "last_vx": _SIGNED, "last_vy": _SIGNED, "state": ("i", 0, consts.CLIMB), "facing": _SIDE,
    },
    "contacts": {"at": _KEY},
    "hits": _MEETINGS | {"vx": _ANY, "vy": _ANY},
    "ends": _MEETINGS,
    "begins": _MEETINGS,
    "stays": _MEETINGS,
}  # fmt: skip
PHASES = ("ends", "begins", "stays")


class SnapshotError(ValueError):
    """Bytes that cannot be restored: damaged, cut short, or from a newer release."""


@dataclass
class Image:
    """A snapshot's contents. Slots and groups are numbered from 0 within it."""

    dt: float
    y_up: bool
    next_id: int
    groups: list[str]
    rules: list[list[Any]]  # group, by, rule, bounce
    phase: int  # where delivery goes on
    listener: int
    tables: dict[str, Columns]  # an empty table is left out
    outlines: list[tuple[bytes, str]]  # each polygon's or layer's bytes, and their hash


def pack(image: Image) -> list[Any]:
    """The parts to join, from the header to the checksum. The outlines' own bytes follow them."""
    columns: list[Any] = []
    size = 0
    for name, layout in LAYOUTS.items():
        for i, column in enumerate(layout if name in image.tables else ()):
            values = image.tables[name][column]
            stored = little_endian(_without_repeats(values) if i else values)
            columns += LENGTH.pack(len(stored)), stored
            size += LENGTH.size + len(stored) * stored.itemsize
    facts = {
        "dt": image.dt,
        "y_up": image.y_up,
        "next_id": image.next_id,
        "groups": image.groups,
        "rules": image.rules,
        "delivery": [image.phase, image.listener],
        "rows": [row_count(image.tables.get(name)) for name in LAYOUTS],
        "outlines": [[len(data), digest] for data, digest in image.outlines],
    }
    text = to_json(facts)
    parts = [HEADER.pack(MAGIC, VERSION, len(text), size), text, *columns]
    checksum = 0
    for part in parts:
        checksum = zlib.crc32(part, checksum)
    return [*parts, CHECKSUM.pack(checksum)]


to_json_text = json.JSONEncoder(separators=(",", ":")).encode


def to_json(facts: object) -> bytes:
    return to_json_text(facts).encode("ascii")


def row_count(table: Columns | None) -> int:
    return len(next(iter(table.values()))) if table else 0


def little_endian(values: array[Any]) -> array[Any]:
    """From this machine's byte order, or back to it."""
    if sys.byteorder == "big":
        values = values[:]
        values.byteswap()
    return values


def _without_repeats(values: array[Any]) -> array[Any]:
    """The first 1, 4, 16... values, if the rest repeat the last of them. Most bodies are alike."""
    rows = len(values)
    if values[rows >> 1] != values[rows - 1]:
        return values
    data = values.tobytes()
    view = memoryview(values)
    kept = 1
    while kept < rows and not data.endswith(view[kept - 1 : rows - 1]):
        kept *= 4
    return values[:kept]


def unpack(data: bytes) -> tuple[Image, int]:
    """Also returns where the outlines start. Their hashes are left for the caller to check."""
    if not data.startswith(MAGIC) or len(data) < HEADER.size:
        cause = "is cut short" if MAGIC.startswith(data[:8]) else "is not an abut snapshot"
        raise SnapshotError(f"the snapshot {cause}")
    _, version, text_size, columns_size = HEADER.unpack_from(data)
    if version != VERSION:
        newer = ": it needs a newer abut" if version > VERSION else ""
        raise SnapshotError(f"the snapshot has format version {version}, not {VERSION}{newer}")
    end = HEADER.size + text_size + columns_size
    if len(data) < end + CHECKSUM.size:
        raise SnapshotError("the snapshot is cut short")
    view = memoryview(data)
    if zlib.crc32(view[:end]) != CHECKSUM.unpack_from(data, end)[0]:
        raise SnapshotError("the snapshot is damaged: its checksum is wrong")
    try:
        facts = json.loads(data[HEADER.size : HEADER.size + text_size].decode("ascii"))
        image = _read_image(facts, view[HEADER.size + text_size : end])
        image.outlines = _split_outlines(facts["outlines"], data, end + CHECKSUM.size)
        _check_tables(image)
    except SnapshotError:
        raise
    except (
        ValueError,
        TypeError,
        LookupError,
        RecursionError,
        OverflowError,
        struct.error,
    ) as error:
        raise impossible(f"{type(error).__name__}: {error}") from None
    return image, end + CHECKSUM.size


def impossible(what: str) -> SnapshotError:
    return SnapshotError(f"the snapshot holds something impossible: {what}")


def require(condition: bool, what: str) -> None:
    if not condition:
        raise impossible(what)


def _is_int(value: object, high: int) -> bool:
    return type(value) is int and 0 <= value <= high


def _read_image(facts: dict[str, Any], columns: memoryview) -> Image:
    dt, groups, rules = facts["dt"], facts["groups"], facts["rules"]
    phase, listener = facts["delivery"]
    require(
        type(dt) is float and 0 < dt <= consts.LIMIT and type(facts["y_up"]) is bool, "dt or y_up"
    )
    require(_is_int(facts["next_id"], 2**61), "the next id")
    require(_is_int(phase, consts.DELIVERED) and _is_int(listener, 2**30), "the state of delivery")
    require(type(groups) is list and all(type(label) is str for label in groups), "the groups")
    require(len(set(groups)) == len(groups) <= MAX_GROUPS, "the groups")
    _check_rules(rules, len(groups))
    tables = _read_tables(facts["rows"], columns)
    return Image(dt, facts["y_up"], facts["next_id"], groups, rules, phase, listener, tables, [])


def _check_rules(rules: list[list[Any]], groups: int) -> None:
    pairs = {(group, by) for group, by, _, _ in rules}
    require(type(rules) is list and len(pairs) == len(rules), "the rules")
    for group, by, rule, bounce in rules:
        require(_is_int(group, groups - 1) and _is_int(by, groups - 1), "a rule's groups")
        require(type(rule) is int and rule in (1, 3, 7) and (by, group) in pairs, "a rule")
        require(type(bounce) is float and 0 <= bounce <= consts.LIMIT * (rule == 3), "a bounce")


def _read_tables(counts: list[int], data: memoryview) -> dict[str, Columns]:
    tables = {}
    for (name, layout), rows in zip(LAYOUTS.items(), counts, strict=True):
        require(_is_int(rows, min(len(data), 2**27)), f"the number of {name}")
        if rows:
            tables[name], data = _read_table(name, layout, rows, data)
    require(not data, "bytes after the last table")
    return tables


def _read_table(
    name: str, layout: Layout, rows: int, data: memoryview
) -> tuple[Columns, memoryview]:
    table: Columns = {}
    at = 0
    for column, (code, low, high) in layout.items():
        values = array(code)
        stored = LENGTH.unpack_from(data, at)[0]
        at += LENGTH.size
        end = at + stored * values.itemsize
        values.frombytes(data[at:end])
        values = little_endian(values)
        fewest = 1 if table else rows  # the first is whole, so that few bytes make few rows
        if not (fewest <= len(values) == stored <= rows and _is_within(values, low, high)):
            raise impossible(f"the {column} of the {name}")
        if stored < rows:
            table[column] = values[stored - 1 :] * rows
            table[column][:stored] = values
        else:
            table[column] = values
        at = end
    return table, data[at:]


def _is_within(values: array[Any], low: Any, high: Any) -> bool:
    if values.typecode == "d":
        return audit.reals_within(values, low, high)
    if values.typecode == "q":
        return audit.longs_within(values, low, high)
    return audit.ints_within(values, low, high)


def _split_outlines(listed: list[list[Any]], data: bytes, at: int) -> list[tuple[bytes, str]]:
    outlines = []
    for size, digest in listed:
        require(_is_int(size, 2**40) and type(digest) is str, "an outline")
        outlines.append((data[at : at + size], digest))
        at += size
    if at != len(data):
        cause = "is cut short" if at > len(data) else "is damaged: there are bytes after its end"
        raise SnapshotError(f"the snapshot {cause}")
    return outlines


def _check_tables(image: Image) -> None:
    bodies = image.tables.get("bodies")
    count, groups = row_count(bodies), len(image.groups)
    outlined = len(audit.outlined_slots(bodies["shape"])) if bodies else 0
    require(outlined == len(image.outlines), "the number of outlines")
    if bodies:
        _check_bodies(bodies, image.next_id, groups)
    for name, table in image.tables.items():
        if name == "controllers":
            slots = table["slot"]
            require(len(set(slots)) == len(slots) and max(slots) < count, "a controller's body")
            require(max(table["ladders"]) < groups, "a controller's ladders")
        elif name != "bodies":
            keys = table["at" if name == "contacts" else "key"]
            require(audit.keys_fit(keys, count, groups, name != "hits"), f"the pairs of the {name}")
            require(name not in PHASES[: image.phase], f"{name} that were delivered")
    if "contacts" in image.tables:
        keys = image.tables["contacts"]["at"]
        require(audit.rises(keys, consts.SECOND_SHIFT), "the order of the contacts")


def _check_bodies(bodies: Columns, next_id: int, groups: int) -> None:
    ids, w, h = bodies["id"], bodies["w"], bodies["h"]
    last = ids[len(ids) - 1]
    require(len(ids) <= 2 * MAX_BODIES and audit.rises(ids, 0) and last < next_id, "the ids")
    require(audit.ints_within(bodies["group"], 0, groups - 1), "a body's group")
    require(audit.spans_fit(bodies["x0"], bodies["x1"], w), "a body's width")
    require(audit.spans_fit(bodies["y0"], bodies["y1"], h), "a body's height")
    fit = audit.bodies_fit(bodies["flags"], bodies["shape"], bodies["parent"], w, h)
    require(fit, "a body's flags, shape or parent")


def sha256(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
