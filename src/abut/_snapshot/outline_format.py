"""The bytes of a capsule, polygon or tile layer in a snapshot: JSON, a newline, any cells."""

from __future__ import annotations

from array import array
from typing import Any

from abut._format import SnapshotError
from abut._scene import tile_legend
from abut._shapes import Box, Capsule, Circle, Polygon, Shape
from abut._snapshot import file_format
from abut._snapshot.facts import impossible, sha256, to_json
from abut._tiles import MAX_CELLS, Tiles


def encoded(outline: Capsule | Polygon | Tiles) -> tuple[bytes, str]:
    """The bytes and their hash, which are kept until the outline is edited."""
    cached = outline._encoded
    if cached is None:
        data = _encode_tiles(outline) if isinstance(outline, Tiles) else _encode_points(outline)
        cached = outline._encoded = data, sha256(data)
        if isinstance(outline, Tiles):
            outline._remember(cached[1])
    return cached


def decode(data: bytes, digest: str) -> Capsule | Polygon | Tiles:
    if sha256(data) != digest:
        raise SnapshotError("the snapshot is damaged: the hash of an outline is wrong")
    import json  # slow to load, and most games never take a snapshot

    text, _, cells = data.partition(b"\n")
    try:
        facts = json.loads(text.decode("ascii"))
        if "capsule" in facts:
            return Capsule(*facts["capsule"])
        return _decode_tiles(facts, cells) if "cells" in facts else Polygon(facts["points"])
    except (ValueError, TypeError, LookupError, RecursionError, OverflowError) as error:
        raise impossible(f"an outline: {error}") from None


def _encode_points(shape: Capsule | Polygon) -> bytes:
    if isinstance(shape, Capsule):
        return to_json({"capsule": [shape.start, shape.end, shape.radius]}) + b"\n"
    return to_json({"points": shape.points}) + b"\n"


def _order(value: tile_legend.Value) -> tuple[bool, tile_legend.Value]:
    return isinstance(value, str), value


def _encode_tiles(tiles: Tiles) -> bytes:
    """Values are renumbered in order, so that the bytes do not tell how the cells came to be."""
    used, cells = _renumber(tiles)
    entries = tiles._legend.entries
    facts = {
        "cells": [tiles.columns, tiles.rows],
        "size": tiles.size,
        "values": [tiles._values[index] for index in used],
        "legend": [
            [value, _encode_meaning(entries[value])] for value in sorted(entries, key=_order)
        ],
    }
    return to_json(facts) + b"\n" + cells


def _renumber(tiles: Tiles) -> tuple[list[int], bytes]:
    """The indexes in use, in the order of their values, and each cell's place among them."""
    indexes = sorted(range(len(tiles._values)), key=lambda index: _order(tiles._values[index]))
    if len(indexes) <= 256:  # as nearly always, and then the loops are those of `bytes`
        low = file_format.little_endian(tiles._cells).tobytes()[::2]
        used = [index for index in indexes if index in low]
        return used, low.translate(bytes.maketrans(bytes(used), bytes(range(len(used)))))
    present = set(tiles._cells)
    used = [index for index in indexes if index in present]
    numbers = {index: number for number, index in enumerate(used)}
    cells = array("B" if len(used) <= 256 else "H", [numbers[index] for index in tiles._cells])
    return used, file_format.little_endian(cells).tobytes()


def _encode_meaning(meaning: tile_legend.Meaning) -> object:
    return meaning if isinstance(meaning, str) else [_encode_shape(shape) for shape in meaning]


def _encode_shape(shape: Shape) -> list[Any]:
    if isinstance(shape, Box):
        return ["box", *shape]
    if isinstance(shape, Circle):
        return ["circle", shape.cx, shape.cy, shape.radius]
    if isinstance(shape, Capsule):
        return ["capsule", shape.start, shape.end, shape.radius]
    return ["polygon", shape.points]


def _decode_meaning(meaning: Any) -> object:
    kinds: dict[str, Any] = {"box": Box, "circle": Circle, "capsule": Capsule, "polygon": Polygon}
    return meaning if isinstance(meaning, str) else [kinds[kind](*rest) for kind, *rest in meaning]


def _decode_tiles(facts: dict[str, Any], data: bytes) -> Tiles:
    legend = {value: _decode_meaning(meaning) for value, meaning in facts["legend"]}
    tiles = Tiles([], facts["size"], legend=legend)
    values = [tile_legend.check_value("a tile", value) for value in facts["values"]]
    if [tiles._index(value) for value in values] != list(range(len(values))):
        raise ValueError("a tile value is listed twice")
    if len(values) <= 256:
        known = not data.translate(None, bytes(range(len(values))))
        wide = bytearray(2 * len(data))
        wide[::2] = data
        cells = file_format.little_endian(array("H", wide))
    else:
        cells = file_format.little_endian(array("H", data))
        known = max(cells, default=-1) < len(values)
    columns, rows = facts["cells"]
    counts_fit = all(type(count) is int and 0 <= count <= MAX_CELLS for count in (columns, rows))
    if not counts_fit or len(cells) != columns * rows or not known:
        raise ValueError("the cells do not match their layer")
    tiles._columns, tiles._rows, tiles._cells = columns, rows, cells
    return tiles
