"""The cells of a Tiled layer, in any of its encodings, whole or in chunks."""

import base64
import re
import sys
import zlib
from array import array
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from abut.levels._art import EMPTY, Spelling
from abut.levels._draft import Palette, check_cell_count
from abut.levels._errors import LevelError
from abut.levels._limits import grid_cost
from abut.levels._node import Node, wrong
from abut.levels._tiled_tiles import as_gid

_BYTES_PER_CELL = 4
_ZLIB_OR_GZIP = 32 + zlib.MAX_WBITS
# Cells are decoded about this many at a time, so that a large layer is never held as objects.
_BATCH = 1 << 16
_SEPARATOR = re.compile(r"[,\s]")


class Block(NamedTuple):
    """A rectangle of cells, and their data as the file has it."""

    column: int
    row: int
    columns: int
    rows: int
    data: object = None


def blocks_of(layer: Node, map_: Node, is_infinite: bool) -> list[Block]:
    """The chunks of a layer, or the whole of it as one. Nothing is decoded yet."""
    data = layer.get("data", "")
    if "chunks" in layer or (is_infinite and not (data.strip() if isinstance(data, str) else data)):
        blocks = [_chunk(chunk) for chunk in layer.children("chunks")]
    else:
        columns = layer.integer("width", map_.integer("width", 0))
        blocks = [Block(0, 0, columns, layer.integer("height", map_.integer("height", 0)), data)]
    for block in blocks:
        grid_cost(block.columns, block.rows)
    return blocks


def _chunk(node: Node) -> Block:
    column, row, columns, rows = map(node.integer, ("x", "y", "width", "height"))
    return Block(column, row, columns, rows, node.get("data"))


def extent_of(blocks: list[Block]) -> Block:
    """The rectangle that holds all the blocks."""
    left = min((block.column for block in blocks), default=0)
    top = min((block.row for block in blocks), default=0)
    right = max((block.column + block.columns for block in blocks), default=0)
    bottom = max((block.row + block.rows for block in blocks), default=0)
    return Block(left, top, right - left, bottom - top)


def read_rows(layer: Node, blocks: list[Block], palette: Palette[Any]) -> list[str]:
    """The rows of the blocks' extent, spelled in the palette's characters."""
    extent = extent_of(blocks)
    rows = [""] * extent.rows
    for block in sorted(blocks, key=lambda block: block.column):
        cells = _read_cells(layer, block, palette)
        left, top = block.column - extent.column, block.row - extent.row
        if not cells.strip(EMPTY):
            continue
        for row, start in enumerate(range(0, len(cells), block.columns), top):
            if len(rows[row]) > left:
                raise LevelError(f"its chunk at {block.column}, {block.row} overlaps another")
            rows[row] = rows[row].ljust(left, EMPTY) + cells[start : start + block.columns]
    return rows


def packed(layer: Node, blocks: list[Block]) -> Callable[[], Spelling]:
    """Keeps just enough of a layer that was read to read it again, tile by tile."""
    format_ = Node({key: layer.get(key) for key in ("encoding", "compression")})
    return partial(_spell_tiles, format_, [b._replace(data=_compact(b.data)) for b in blocks])


def _compact(data: object) -> object:
    """A list takes nine times the memory. One of numbers that are spelled out is left as it is."""
    with suppress(TypeError):
        return array("I", data) if isinstance(data, list) else data
    return data


def _spell_tiles(layer: Node, blocks: list[Block]) -> Spelling:
    palette = Palette(lambda value: as_gid(value) or None)
    return read_rows(layer, blocks, palette), palette.kinds


def _read_cells(layer: Node, block: Block, palette: Palette[Any]) -> str:
    cells = "".join(map(palette.spell, _batches(layer, block)))
    check_cell_count(len(cells), block.columns, block.rows)
    return cells


def _batches(layer: Node, block: Block) -> Iterator[Sequence[Any]]:
    data, encoding = block.data, layer.keyword("encoding")
    if isinstance(data, list | array):
        return _slices(data)
    if not isinstance(data, str):
        raise wrong("data", "a list or text", data)
    if encoding == "base64":
        return _slices(_unpack(data, layer.keyword("compression"), block))
    if encoding in ("csv", ""):
        return _csv_batches(data)
    raise wrong("encoding", "csv or base64", encoding)


def _slices(values: Sequence[Any]) -> Iterator[Sequence[Any]]:
    return (values[start : start + _BATCH] for start in range(0, len(values), _BATCH))


def _csv_batches(text: str) -> Iterator[list[str]]:
    start = 0
    while start < len(text):
        separator = _SEPARATOR.search(text, start + _BATCH)
        end = separator.end() if separator else len(text)
        yield text[start:end].replace(",", " ").split()
        start = end


def _unpack(text: str, compression: str, block: Block) -> Sequence[int]:
    try:
        data = base64.b64decode("".join(text.split()), validate=True)
    except ValueError:
        raise LevelError("its data is cut short or is not valid base64") from None
    # One cell more than expected is enough to tell that there are too many.
    data = _decompress(data, compression, (block.columns * block.rows + 1) * _BYTES_PER_CELL)
    if len(data) % _BYTES_PER_CELL:
        raise LevelError("its data is cut short in the middle of a cell")
    # A small file can unpack to millions of cells, which take seconds to look up.
    check_cell_count(len(data) // _BYTES_PER_CELL, block.columns, block.rows)
    gids = array("I", data)
    if sys.byteorder == "big":
        gids.byteswap()
    return gids


def _decompress(data: bytes, compression: str, most: int) -> bytes:
    if compression in ("zlib", "gzip"):
        return _inflate(data, most)
    if compression == "zstd":
        return _unzstd(data, most)
    if compression:
        raise wrong("compression", "zlib, gzip or zstd", compression)
    return data


def _inflate(data: bytes, most: int) -> bytes:
    stream = zlib.decompressobj(_ZLIB_OR_GZIP)
    try:
        result = stream.decompress(data, most)
    except zlib.error as error:
        raise LevelError(f"its compressed data is damaged ({error})") from None
    if len(result) < most and not stream.eof:
        raise LevelError("its compressed data is cut short")
    return result


def _unzstd(data: bytes, most: int) -> bytes:
    import zstandard

    try:
        return zstandard.ZstdDecompressor().stream_reader(data).read(most)
    except zstandard.ZstdError as error:
        raise LevelError(f"its compressed data is damaged ({error})") from None
