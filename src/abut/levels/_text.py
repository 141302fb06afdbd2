"""Levels typed as plain text, one character per cell."""

import re
from collections.abc import Collection

from abut.levels._art import EMPTY, Cells, Face, Sprite
from abut.levels._draft import Draft, DraftLayer, DraftObject, Grid, Labels, Thing
from abut.levels._errors import LevelError
from abut.levels._limits import MAX_BODIES, Allowance, grid_cost
from abut.levels._outline import Path, Rectangle

SIZE = 16.0
CELL = Rectangle(0, 0, SIZE, SIZE)

_KINDS = {
    "#": Thing(Labels(("solid", "#")), CELL),
    "/": Thing(Labels(("solid", "/")), Path(((0, SIZE), (SIZE, 0), (SIZE, SIZE)))),
    "\\": Thing(Labels(("solid", "\\")), Path(((0, 0), (SIZE, SIZE), (0, SIZE)))),
    "-": Thing(Labels(("one_way", "-")), CELL),
    "H": Thing(Labels(("ladder", "H")), CELL),
    "^": Thing(Labels(("hazard", "^")), CELL),
    "O": Thing(Labels(("pickup", "o")), CELL),
}
_MARKERS = {"P": "spawn", "G": "goal"}
_BLANKS = " .\N{NO-BREAK SPACE}"

# The grids of tutorials have digits or X where abut's own have #, and letters of their own.
_TUTORIAL_WALLS = "X123456789"
_OTHER_LETTERS = "ABCDEFIJKLMNQRSTUVWYZ"
_TUTORIAL_KINDS = {
    **{mark: Thing(Labels(("", mark), is_inert=True), CELL) for mark in _OTHER_LETTERS},
    **{mark: Thing(Labels(("solid", mark)), CELL) for mark in "0" + _TUTORIAL_WALLS},
    **_KINDS,
}


def read_text(text: str, name: str, named: Collection[str]) -> Draft:
    """`named` are the names that the caller gave roles to. A 0 among them is never empty."""
    lines = [line.rstrip() for line in text.rstrip().splitlines()]
    columns = max(map(len, lines))
    grid_cost(columns, len(lines))
    is_tutorial = _is_tutorial(text)
    known = _TUTORIAL_KINDS if is_tutorial else _KINDS
    _check_characters(lines, "".join([*known, *_MARKERS, _BLANKS]))
    lines = [line.upper() for line in lines]
    blanks = [*_BLANKS, *_MARKERS, *({"0"} - set(named))]
    rows = [line.translate(dict.fromkeys(map(ord, blanks), EMPTY)) for line in lines]
    kinds = {key: (kind,) for key, kind in known.items() if any(key in row for row in rows)}
    grid = Grid(rows, columns, kinds, CELL)
    markers = _markers(lines, grid)
    art = Cells((rows, {key: key for key in kinds}), _sprite, CELL)
    layers = [
        DraftLayer(
            "cells",
            Labels(("cells",)),
            count=grid.count(),
            grid=grid,
            bounds=grid.bounds(),
            art=art,
        ),
        DraftLayer(
            "markers", Labels(("markers",)), kind="objects", count=len(markers), objects=markers
        ),
    ]
    names = tuple(name for kind in known.values() for name in kind.labels.names if name)
    size = (columns * SIZE, len(lines) * SIZE)
    notes = (_note(kinds),) if is_tutorial else ()
    return Draft(name, size, (SIZE, SIZE), layers, defined_names=names, notes=notes)


def _is_tutorial(text: str) -> bool:
    """Whether it is drawn mostly in digits or X. Among #, one of those is a slip."""
    if "#" in text:
        return False
    drawn = sum(map(text.count, "0x" + _TUTORIAL_WALLS))
    return drawn > sum(map(text.count, _OTHER_LETTERS + _OTHER_LETTERS.lower()))


def _note(kinds: Collection[str]) -> str:
    others = [mark for mark in kinds if _TUTORIAL_KINDS[mark].labels.is_inert]
    unread = f" These mean nothing until you name them: {', '.join(others)}." if others else ""
    return (
        "Read as a grid of characters: X and digits are solid, but 0 is empty. "
        f"Each can be named in a role.{unread}"
    )


def _sprite(mark: str) -> Sprite:
    role, spelling = _TUTORIAL_KINDS[mark].labels.names
    return Sprite(Face(spelling, (SIZE, SIZE), role))


def _check_characters(lines: list[str], known: str) -> None:
    unknown = re.compile(f"[^{re.escape(known + known.lower())}]")
    for number, line in enumerate(lines, 1):
        if found := unknown.search(line):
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
