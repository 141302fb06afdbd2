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
from functools import lru_cache
from typing import Any

from abut._core import consts
from abut._core.snapshot import validate
from abut._core.snapshot.codec import Column, Words
from abut._format import SnapshotError
from abut._scene.group_names import MAX_GROUPS
from abut._scene.scene import MAX_BODIES

VERSION = 1
MAGIC = b"abutsnap"
HEADER = struct.Struct("<8sIIQ")  # magic, version, the length of the JSON, and of the columns
CHECKSUM = struct.Struct("<I")

Rule = tuple[int, int, int, float]  # group, by, rule, bounce
# What seldom changes: dt, y_up, the groups, the rules, and each outline's length and hash.
Facts = tuple[float, bool, tuple[str, ...], tuple[Rule, ...], tuple[tuple[int, str], ...]]
Columns = dict[str, Column]
Layout = dict[str, tuple[float, float]]  # by column: its range, in ints if it holds whole numbers

_FAR = 1e13  # children, and large shapes, can reach beyond the edge of the world
_PLACE = (-_FAR, _FAR)
_SIZE = (0.0, _FAR)
_SIGNED = (-consts.LIMIT, consts.LIMIT)
_UNSIGNED = (0.0, consts.LIMIT)
_POSITIVE = (5e-324, consts.LIMIT)
_SHARE = (0.0, 1.0)
_UNIT = (-1.001, 1.001)
_TIMER = (0.0, consts.FOREVER)
_ANY = (-math.inf, math.inf)
_ID = (-1, 2**62)
_KEY = (0, 2**62)
_FLAG = (0, 1)
_SIDE = (-1, 1)
_COUNT = (0, 2**31 - 1)
_INDEX = (-1, 2**31 - 1)

_MEETINGS: Layout = {
    "key": _KEY, "time": _SHARE, "nx": _UNIT, "ny": _UNIT, "x": _PLACE, "y": _PLACE,
    "column": _INDEX, "row": _INDEX,
}  # fmt: skip
LAYOUTS: dict[str, Layout] = {
    "bodies": {
        "id": _KEY, "flags": _COUNT, "group": _COUNT, "shape": (0, 2),
        "x0": _PLACE, "y0": _PLACE, "x1": _PLACE, "y1": _PLACE, "w": _SIZE, "h": _SIZE,
        "vx": _SIGNED, "vy": _SIGNED, "gravity": _SIGNED, "max_fall": (0.0, math.inf),
        "max_slope": (0.0, 90.0), "max_gradient": _UNSIGNED, "step_up": _UNSIGNED,
        "surface_speed": _SIGNED, "floor": _ID, "ignore": _ID, "parent": _INDEX,
        "offset_x": _PLACE, "offset_y": _PLACE,
    },
    "controllers": {
        "slot": _COUNT, "run_speed": _UNSIGNED, "jump_height": _POSITIVE,
        "jump_time": (1e-170, consts.LIMIT), "acceleration": _POSITIVE,
        "air_control": _SHARE, "coyote_time": _UNSIGNED, "jump_buffer": _UNSIGNED,
        "jump_cut": _SHARE, "corner_correction": _UNSIGNED, "air_jumps": _COUNT,
        "wall_jump": _FLAG, "ladders": _INDEX, "move": (-1.0, 1.0), "buttons": (0, 31),
        "since_press": _TIMER, "since_floor": _TIMER, "since_wall": _TIMER, "wall_side": _SIDE,
        "steering_lock": _UNSIGNED, "air_jumps_used": _COUNT, "jumping": _FLAG,
        "climbing": _FLAG, "floor_vx": _ANY, "floor_vy": _ANY, "momentum": _SIGNED,
        "last_vx": _SIGNED, "last_vy": _SIGNED, "state": (0, consts.CLIMB), "facing": _SIDE,
    },
    "contacts": {"at": _KEY},
    "hits": _MEETINGS | {"vx": _ANY, "vy": _ANY},
    "ends": _MEETINGS,
    "begins": _MEETINGS,
    "stays": _MEETINGS,
}  # fmt: skip
PHASES = ("ends", "begins", "stays")
COUNTERS = 3 + len(LAYOUTS)  # the words before the columns


class Image:
    """A snapshot's contents. Slots and groups are numbered from 0 within it."""

    def __init__(self, words: Words, facts: Facts) -> None:
        self.words = words
        self.facts = facts
        self.dt, self.y_up, self.groups, self.rules, _ = facts
        self.next_id = 0
        self.phase = self.listener = 0  # where delivery goes on
        self.tables: dict[str, Columns] = {}  # in `words`; an empty table is left out
        self.outlines: list[tuple[bytes, str]] = []  # each one's bytes, and their hash


def pack(image: Image) -> list[Any]:
    """The parts to join, from the header to the checksum. The outlines' own bytes follow them."""
    image.words.whole[0] = image.next_id
    image.words.whole[1] = image.phase
    image.words.whole[2] = image.listener
    for i, name in enumerate(LAYOUTS):
        image.words.whole[3 + i] = row_count(image.tables.get(name))
    columns = memoryview(little_endian(image.words.data))[: image.words.end]
    text = _write_facts(image.facts)
    head = HEADER.pack(MAGIC, VERSION, len(text), 8 * image.words.end)
    checksum = zlib.crc32(columns, zlib.crc32(head + text))
    return [head, text, columns, CHECKSUM.pack(checksum)]


@lru_cache(maxsize=4)  # a game that rolls back has the same facts in frame after frame
def _write_facts(facts: Facts) -> bytes:
    return to_json(dict(zip(("dt", "y_up", "groups", "rules", "outlines"), facts, strict=True)))


to_json_text = json.JSONEncoder(separators=(",", ":")).encode


def to_json(facts: object) -> bytes:
    return to_json_text(facts).encode("ascii")


def row_count(table: Columns | None) -> int:
    if not table:
        return 0
    column: Column = next(iter(table.values()))
    return column.rows


def little_endian(values: array[Any]) -> array[Any]:
    """From this machine's byte order, or back to it."""
    if sys.byteorder == "big":
        values = values[:]
        values.byteswap()
    return values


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
        facts = _read_facts(data[HEADER.size : HEADER.size + text_size])
        image = _read_image(facts, view[HEADER.size + text_size : end])
        image.outlines = _split_outlines(facts[4], data, end + CHECKSUM.size)
        _check_tables(image)
    except SnapshotError:
        raise
    except (ValueError, TypeError, LookupError, RecursionError, OverflowError) as error:
        raise impossible(f"{type(error).__name__}: {error}") from None
    return image, end + CHECKSUM.size


def impossible(what: str) -> SnapshotError:
    return SnapshotError(f"the snapshot holds something impossible: {what}")


def require(condition: bool, what: str) -> None:
    if not condition:
        raise impossible(what)


def _is_int(value: object, high: int) -> bool:
    return type(value) is int and 0 <= value <= high


@lru_cache(maxsize=4)
def _read_facts(text: bytes) -> Facts:
    facts = json.loads(text.decode("ascii"))
    dt, y_up, groups, rules = facts["dt"], facts["y_up"], facts["groups"], facts["rules"]
    require(type(dt) is float and 0 < dt <= consts.LIMIT and type(y_up) is bool, "dt or y_up")
    require(type(groups) is list and all(type(label) is str for label in groups), "the groups")
    require(len(set(groups)) == len(groups) <= MAX_GROUPS, "the groups")
    _check_rules(rules, len(groups))
    for size, digest in facts["outlines"]:
        require(_is_int(size, 2**40) and type(digest) is str, "an outline")
    return dt, y_up, tuple(groups), tuple(map(tuple, rules)), tuple(map(tuple, facts["outlines"]))


def _check_rules(rules: list[list[Any]], groups: int) -> None:
    pairs = {(group, by) for group, by, _, _ in rules}
    require(type(rules) is list and len(pairs) == len(rules), "the rules")
    for group, by, rule, bounce in rules:
        require(_is_int(group, groups - 1) and _is_int(by, groups - 1), "a rule's groups")
        require(type(rule) is int and rule in (1, 3, 7) and (by, group) in pairs, "a rule")
        require(type(bounce) is float and 0 <= bounce <= consts.LIMIT * (rule == 3), "a bounce")


def _read_image(facts: Facts, columns: memoryview) -> Image:
    require(len(columns) >= 8 * COUNTERS, "the length of the tables")
    data = array("q")
    data.frombytes(columns)
    image = Image(Words(little_endian(data), COUNTERS), facts)
    image.next_id = _counter(image.words, 0, 2**61, "the next id")
    image.phase = _counter(image.words, 1, consts.DELIVERED, "the state of delivery")
    image.listener = _counter(image.words, 2, 2**30, "the state of delivery")
    for i, name in enumerate(LAYOUTS):
        rows = _counter(image.words, 3 + i, 2**27, "a number of rows")
        if rows:
            image.tables[name] = _read_table(name, LAYOUTS[name], rows, image.words)
    require(8 * image.words.end == len(columns), "bytes after the last table")
    return image


def _counter(words: Words, place: int, most: int, what: str) -> int:
    require(0 <= words.whole[place] <= most, what)
    return words.whole[place]


def _read_table(name: str, layout: Layout, rows: int, words: Words) -> Columns:
    table: Columns = {}
    for label, (low, high) in layout.items():
        # The first is whole, so that few bytes make few rows.
        column = words.read(rows, 1 if table else rows)
        if column is None or not _is_within(column, low, high):
            raise impossible(f"the {label} of the {name}")
        table[label] = column
    return table


def _is_within(column: Column, low: Any, high: Any) -> bool:
    if type(low) is int:
        return column.wholes_within(low, high)
    return column.reals_within(low, high)


def _split_outlines(listed: Any, data: bytes, at: int) -> list[tuple[bytes, str]]:
    outlines = []
    for size, digest in listed:
        outlines.append((data[at : at + size], digest))
        at += size
    if at != len(data):
        cause = "is cut short" if at > len(data) else "is damaged: there are bytes after its end"
        raise SnapshotError(f"the snapshot {cause}")
    return outlines


def _check_tables(image: Image) -> None:
    tables = image.tables
    bodies = tables.get("bodies")
    count, groups = row_count(bodies), len(image.groups)
    outlined = len(validate.outlined_slots(bodies["shape"])) if bodies else 0
    require(outlined == len(image.outlines), "the number of outlines")
    if bodies:
        _check_bodies(bodies, image.next_id, groups)
    for name, table in tables.items():
        if name == "controllers":
            _check_controllers(table["slot"], table["ladders"], count, groups)
        elif name != "bodies":
            keys = table["at" if name == "contacts" else "key"]
            if not validate.keys_fit(keys, count, groups, name != "hits"):
                raise impossible(f"the pairs of the {name}")
            if name in PHASES[: image.phase]:
                raise impossible(f"{name} that were delivered")
    if "contacts" in tables:
        in_order = validate.rises(tables["contacts"]["at"], consts.SECOND_SHIFT)
        require(in_order, "the order of the contacts")


def _check_controllers(slots: Column, ladders: Column, bodies: int, groups: int) -> None:
    distinct = len({slots.whole(row) for row in range(slots.rows)}) == slots.rows
    require(distinct and slots.wholes_within(0, bodies - 1), "a controller's body")
    require(ladders.wholes_within(consts.NONE, groups - 1), "a controller's ladders")


def _check_bodies(bodies: Columns, next_id: int, groups: int) -> None:
    ids, group, w, h = bodies["id"], bodies["group"], bodies["w"], bodies["h"]
    last = ids.whole(ids.rows - 1)
    require(ids.rows <= 2 * MAX_BODIES and validate.rises(ids, 0) and last < next_id, "the ids")
    require(group.wholes_within(0, groups - 1), "a body's group")
    require(validate.spans_fit(ids.words, bodies["x0"], bodies["x1"], w), "a body's width")
    require(validate.spans_fit(ids.words, bodies["y0"], bodies["y1"], h), "a body's height")
    require(validate.flags_fit(bodies["flags"]), "a body's flags")
    require(validate.circles_fit(bodies["shape"], w, h), "a circle's size")
    require(validate.parents_fit(bodies["parent"], bodies["flags"]), "a body's parent")


def sha256(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
