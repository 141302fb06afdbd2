# cython: boundscheck=True
"""The bytes of a snapshot. docs/limits.md describes them."""

from __future__ import annotations

import struct
import sys
import zlib
from array import array
from typing import Any

from abut._core import consts
from abut._core.snapshot import schema, validate
from abut._core.snapshot.codec import StoredColumn, Words
from abut._core.snapshot.schema import VERSION, Layout
from abut._core.storage import pair_key
from abut._format import SnapshotError
from abut._scene.scene import MAX_BODIES
from abut._snapshot.facts import Facts, impossible, read_facts, write_facts

MAGIC = b"abutsnap"
HEADER = struct.Struct("<8sIIQ")  # magic, version, the length of the JSON, and of the columns
CHECKSUM = struct.Struct("<I")

Columns = dict[str, StoredColumn]

LAYOUTS = {version: schema.layouts(version) for version in range(1, VERSION + 1)}
DEFAULTS = {version: schema.defaults(version) for version in LAYOUTS}
PHASES = ("ends", "begins", "stays")
GROUPED = ("contacts", *PHASES)  # the tables whose keys hold groups as well as slots
GROUP_COLUMNS = {"group", "ladders", "walls"}
COUNTERS = 3  # the words that come before each table's number of rows


class Image:
    """A snapshot's contents. Slots and groups are numbered from 0 within it."""

    def __init__(self, words: Words, facts: Facts) -> None:
        self.words = words
        self.facts = facts
        self.dt, self.y_up, self.groups, self.rules, _, self.tags = facts
        self.version = VERSION
        self.next_id = 0
        self.phase = self.listener = 0  # where delivery goes on
        self.tables: dict[str, Columns] = {}  # in `words`; an empty table is left out
        self.outlines: list[tuple[Any, str]] = []  # each one's bytes or a view, and their hash


def pack(image: Image) -> list[Any]:
    """The parts to join, from the header to the checksum. The outlines' own bytes follow them."""
    image.words.whole[0] = image.next_id
    image.words.whole[1] = image.phase
    image.words.whole[2] = image.listener
    for i, name in enumerate(LAYOUTS[VERSION]):
        image.words.whole[COUNTERS + i] = row_count(image.tables.get(name))
    columns = memoryview(little_endian(image.words.data))[: image.words.end]
    text = write_facts(image.facts)
    head = HEADER.pack(MAGIC, VERSION, len(text), 8 * image.words.end)
    checksum = zlib.crc32(columns, zlib.crc32(head + text))
    return [head, text, columns, CHECKSUM.pack(checksum)]


def row_count(table: Columns | None) -> int:
    if not table:
        return 0
    column: StoredColumn = next(iter(table.values()))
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
    if version not in LAYOUTS:
        newer = ": it needs a newer abut" if version > VERSION else ""
        raise SnapshotError(f"the snapshot has format version {version}, not {VERSION}{newer}")
    end = HEADER.size + text_size + columns_size
    if len(data) < end + CHECKSUM.size:
        raise SnapshotError("the snapshot is cut short")
    view = memoryview(data)
    if zlib.crc32(view[:end]) != CHECKSUM.unpack_from(data, end)[0]:
        raise SnapshotError("the snapshot is damaged: its checksum is wrong")
    try:
        facts = read_facts(data[HEADER.size : HEADER.size + text_size])
        image = _read_image(version, facts, view[HEADER.size + text_size : end])
        image.outlines = _split_outlines(facts[4], data, end + CHECKSUM.size)
        _check_tables(image)
    except SnapshotError:
        raise
    except (ValueError, TypeError, LookupError, RecursionError, OverflowError) as error:
        raise impossible(f"{type(error).__name__}: {error}") from None
    return image, end + CHECKSUM.size


def _read_image(version: int, facts: Facts, columns: memoryview) -> Image:
    layouts = LAYOUTS[version]
    require(len(columns) >= 8 * (COUNTERS + len(layouts)), "the length of the tables")
    data = array("q")
    data.frombytes(columns)
    image = Image(Words(little_endian(data), COUNTERS + len(layouts)), facts)
    image.version = version
    image.next_id = _counter(image.words, 0, 2**61, "the next id")
    image.phase = _counter(image.words, 1, consts.DELIVERED, "the state of delivery")
    image.listener = _counter(image.words, 2, 2**30, "the state of delivery")
    for i, name in enumerate(layouts):
        rows = _counter(image.words, COUNTERS + i, 2**27, "a number of rows")
        if rows:
            image.tables[name] = _read_table(name, layouts[name], rows, image.words)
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


def _is_within(column: StoredColumn, low: Any, high: Any) -> bool:
    if type(low) is int:
        return column.wholes_within(low, high)
    return column.reals_within(low, high)


def _split_outlines(listed: Any, data: bytes, at: int) -> list[tuple[Any, str]]:
    outlines = []
    for size, digest in listed:
        outlines.append((memoryview(data)[at : at + size], digest))
        at += size
    if at != len(data):
        cause = "is cut short" if at > len(data) else "is damaged: there are bytes after its end"
        raise SnapshotError(f"the snapshot {cause}")
    return outlines


def _check_tables(image: Image) -> None:
    tables = image.tables
    bodies = tables.get("bodies")
    count, groups = row_count(bodies), len(image.groups)
    outlined = len(validate.outlined_slots(bodies["kind"])) if bodies else 0
    require(outlined == len(image.outlines), "the number of outlines")
    if image.tags:
        require(
            bool(bodies) and validate.holds_all(tables["bodies"]["id"], image.tags), "a tag's body"
        )
    if bodies:
        _check_bodies(bodies, image.next_id, groups)
    for name, table in tables.items():
        if name == "controllers":
            _check_controllers(table, count, groups)
        elif name == "poses":
            _check_poses(table, count)
        elif name != "bodies" and name != "waypoints":
            keys = table["at" if name == "contacts" else "key"]
            if not validate.keys_fit(keys, count, groups, name in GROUPED):
                raise impossible(f"the pairs of the {name}")
            if name in PHASES[: image.phase]:
                raise impossible(f"{name} that were delivered")
    if "contacts" in tables:
        in_order = validate.rises(tables["contacts"]["at"], pair_key.SECOND_SHIFT)
        require(in_order, "the order of the contacts")


def _check_controllers(controllers: Columns, bodies: int, groups: int) -> None:
    slots = controllers["slot"]
    distinct = len({slots.whole(row) for row in range(slots.rows)}) == slots.rows
    require(distinct and slots.wholes_within(0, bodies - 1), "a controller's body")
    for label in sorted(GROUP_COLUMNS & controllers.keys()):
        column = controllers[label]
        require(column.wholes_within(consts.NONE, groups - 1), f"a controller's {label}")


def _check_poses(poses: Columns, bodies: int) -> None:
    slots, w, h = poses["slot"], poses["w"], poses["h"]
    require(validate.rises(slots, 0) and slots.wholes_within(0, bodies - 1), "a pose's body")
    require(validate.spans_fit(slots.words, poses["x0"], poses["x1"], w), "a pose's width")
    require(validate.spans_fit(slots.words, poses["y0"], poses["y1"], h), "a pose's height")


def _check_bodies(bodies: Columns, next_id: int, groups: int) -> None:
    ids, group, w, h = bodies["id"], bodies["group"], bodies["w"], bodies["h"]
    last = ids.whole(ids.rows - 1)
    require(ids.rows <= 2 * MAX_BODIES and validate.rises(ids, 0) and last < next_id, "the ids")
    require(group.wholes_within(0, groups - 1), "a body's group")
    require(validate.spans_fit(ids.words, bodies["x0"], bodies["x1"], w), "a body's width")
    require(validate.spans_fit(ids.words, bodies["y0"], bodies["y1"], h), "a body's height")
    require(validate.flags_fit(bodies["flags"]), "a body's flags")
    require(validate.circles_fit(bodies["kind"], w, h), "a circle's size")
    require(validate.parents_fit(bodies["parent"], bodies["flags"]), "a body's parent")


def require(condition: bool, what: str) -> None:
    if not condition:
        raise impossible(what)
