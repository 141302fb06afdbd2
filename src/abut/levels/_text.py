"""Levels typed as plain text, one character per cell."""

import re

from abut.levels._draft import EMPTY, Draft, DraftLayer, DraftObject, Grid, Labels, Thing
from abut.levels._errors import LevelError
from abut.levels._limits import MAX_BODIES, Allowance, grid_cost
from abut.levels._outline import Path, Rectangle

_SIZE = 16.0
_CELL = Rectangle(0, 0, _SIZE, _SIZE)
_KINDS = {
    "#": Thing(Labels(("solid", "#")), _CELL),
    "/": Thing(Labels(("solid", "/")), Path(((0, _SIZE), (_SIZE, 0), (_SIZE, _SIZE)))),
    "\\": Thing(Labels(("solid", "\\")), Path(((0, 0), (_SIZE, _SIZE), (0, _SIZE)))),
    "-": Thing(Labels(("one_way", "-")), _CELL),
    "H": Thing(Labels(("ladder", "H")), _CELL),
    "^": Thing(Labels(("hazard", "^")), _CELL),
    "O": Thing(Labels(("pickup", "o")), _CELL),
}
_MARKERS = {"P": "spawn", "G": "goal"}
_BLANKS = " .\N{NO-BREAK SPACE}"
_UNKNOWN = re.compile("[^" + re.escape("".join([*_KINDS, *_MARKERS, _BLANKS, "hopg"])) + "]")
_TO_CELLS = str.maketrans(dict.fromkeys([*_BLANKS, *_MARKERS], EMPTY))


def read_text(text: str, name: str) -> Draft:
    lines = [line.rstrip() for line in text.rstrip().splitlines()]
    columns = max(map(len, lines))
    grid_cost(columns, len(lines))
    _check_characters(lines)
    lines = [line.upper() for line in lines]
    rows = [line.translate(_TO_CELLS) for line in lines]
    kinds = {key: kind for key, kind in _KINDS.items() if any(key in row for row in rows)}
    grid = Grid(rows, columns, kinds, (0, 0), (_SIZE, _SIZE))
    markers = _markers(lines, grid)
    layers = [
        DraftLayer("cells", Labels(("cells",)), grid.count(), grid=grid, bounds=grid.bounds()),
        DraftLayer("markers", Labels(("markers",)), len(markers), objects=markers),
    ]
    names = tuple(name for kind in _KINDS.values() for name in kind.labels.names)
    size = (columns * _SIZE, len(lines) * _SIZE)
    return Draft(name, size, (_SIZE, _SIZE), layers, defined_names=names)


def _check_characters(lines: list[str]) -> None:
    for number, line in enumerate(lines, 1):
        if found := _UNKNOWN.search(line):
            raise LevelError(
                f"line {number}, column {found.start() + 1}: {found[0]!r} means nothing in a "
                "text level; use # - / \\ H ^ o P G, and a space or a dot for an empty cell"
            )


def _markers(lines: list[str], grid: Grid) -> tuple[DraftObject, ...]:
    count = sum(line.count(letter) for line in lines for letter in _MARKERS)
    Allowance(MAX_BODIES, "P and G cells").spend(count)
    return tuple(
        _marker(found[0], grid.span(found.start(), row))
        for row, line in enumerate(lines)
        for found in re.finditer("|".join(_MARKERS), line)
    )


def _marker(letter: str, cell: Rectangle) -> DraftObject:
    role = _MARKERS[letter]
    return DraftObject(Labels((role, letter)), cell, name=letter, type=role)
