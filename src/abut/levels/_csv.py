"""One layer of numbers, as Tiled exports it and spreadsheets save it."""

import csv
import re
import reprlib
from collections.abc import Collection
from functools import partial
from pathlib import Path

from abut.levels._art import Cells, Face, Sprite
from abut.levels._draft import Draft, DraftLayer, Grid, Labels, Palette, Thing
from abut.levels._errors import LevelError
from abut.levels._limits import grid_cost
from abut.levels._node import as_integer
from abut.levels._text import CELL, SIZE
from abut.levels._tiled_tiles import ID_MASK, flips_of
from abut.levels._words import is_unsolid_layer, sense_of

_SEPARATORS = {";": "semicolons", "|": "bars", ",": "commas", "\t": "tabs", " ": "spaces"}
_SEPARATOR_NOTE = re.compile("^sep=.$")  # as spreadsheets write it
_AFTER_NUMBER = re.compile(r".*\d_(\D+)\d*")
_MINUS_ONE = re.compile(r"-0*1(?!\d)")
_TWO_NUMBERS = re.compile(r"""\d["' ]*[,;\t|]["' ]*[-+]?\d""")
_SPACED_NUMBERS = re.compile(r"\s*-?\d+(?: +-?\d+)+\s*")


def is_csv(text: str, path: Path) -> bool:
    if path.suffix.lower() in (".csv", ".tsv") or _TWO_NUMBERS.search(text):
        return True
    # Spaces are also the empty cells of a text level, but there they make ragged rows.
    lines = [line for line in text.splitlines() if line.strip()]
    is_spaced = all(map(_SPACED_NUMBERS.fullmatch, lines))
    has_blanks = "0" in text or "-1" in text
    return is_spaced and has_blanks and len({len(line.split()) for line in lines}) == 1


def read_csv(text: str, name: str, named: Collection[str]) -> Draft:
    """`named` are the names that the caller gave roles to. A 0 among them is never empty."""
    separator = next((mark for mark in _SEPARATORS if mark in text.strip()), ",")
    # Tiled writes -1 for an empty cell and counts tiles from 0. People write 0.
    blank = -1 if "0" in named or _MINUS_ONE.search(text) else 0
    palette = Palette(partial(_number, blank=blank))
    rows = _spelled_rows(text, separator, palette)
    if not rows:
        raise LevelError("the file has no numbers")
    columns = max(map(len, rows))
    grid_cost(columns, len(rows))
    title = _layer_name(name)
    is_unsolid = is_unsolid_layer(title)
    kinds = {
        symbol: (Thing(Labels(alias=str(_id(number)), is_inert=is_unsolid), CELL),)
        for symbol, number in palette.kinds.items()
    }
    grid = Grid(rows, columns, kinds, CELL)
    labels = Labels((title,), alias=name)
    art = Cells((rows, palette.kinds), _sprite, CELL)
    layer = DraftLayer(name, labels, count=grid.count(), grid=grid, bounds=grid.bounds(), art=art)
    notes = [f"Layer {name!r}: no role, because of the name {title!r}."] if is_unsolid else []
    notes.append(
        f"Read as numbers between {_SEPARATORS[separator]}, in cells of {SIZE:g} pixels: "
        f"{blank} is empty, and any other number can be named in a role."
    )
    size, is_part = (columns * SIZE, len(rows) * SIZE), is_unsolid or bool(sense_of([title]))
    return Draft(name, size, (SIZE, SIZE), [layer], notes=tuple(notes), is_part=is_part)


def _layer_name(name: str) -> str:
    """Tiled names each file MAP_LAYER.csv, and a map's name often ends in a number."""
    numbered = _AFTER_NUMBER.fullmatch(name)
    return numbered[1] if numbered else name.rpartition("_")[2]


def _spelled_rows(text: str, separator: str, palette: Palette[int]) -> list[str]:
    """Blank lines are passed over, as are the empty fields at the ends of rows and of the file."""
    rows = []
    lines = (_SEPARATOR_NOTE.sub("", line).strip(" ") for line in text.splitlines())
    table = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    try:
        for fields in filter(None, table):
            while fields and not fields[-1].strip():
                fields.pop()
            rows.append(palette.spell(fields))
    except (LevelError, csv.Error) as error:
        raise LevelError(f"line {table.line_num}: {error}") from None
    while rows and not rows[-1]:
        rows.pop()
    return rows


def _number(field: str, blank: int) -> int | None:
    if not field.strip():
        return None
    try:
        number = as_integer(field, "", 0xFFFF_FFFF)
    except LevelError:
        raise LevelError(f"{reprlib.repr(field)} is not a tile's number") from None
    return None if _id(number) == blank else number


def _id(number: int) -> int:
    """Tiled keeps a tile's flips in the top bits, which can make it negative."""
    return number if -ID_MASK < number < 0 else number & ID_MASK


def _sprite(number: int) -> Sprite:
    tile = _id(number)
    return Sprite(Face(tile, (SIZE, SIZE)), flips=flips_of(0 if tile == number else number))
