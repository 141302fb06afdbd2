"""Tiled's `.world` files, which put maps side by side."""

import re
from collections.abc import Iterator
from pathlib import Path

from abut.levels._errors import LevelError
from abut.levels._node import Node, as_integer
from abut.levels._outline import Point


def is_world(root: Node) -> bool:
    return "layers" not in root and (
        root.keyword("type") == "world" or "maps" in root or "patterns" in root
    )


def maps_of(root: Node, folder: Path) -> list[tuple[str, Point]]:
    """The file and the place of each map."""
    maps = [
        (node.text("fileName"), (node.number("x", 0), node.number("y", 0)))
        for node in root.children("maps")
    ]
    for pattern in root.children("patterns"):
        maps += _matches(pattern, folder)
    if not maps:
        raise LevelError("the world has no maps")
    return list(dict.fromkeys(maps))


def _matches(pattern: Node, folder: Path) -> Iterator[tuple[str, Point]]:
    """The files whose names hold their x and y."""
    try:
        regexp = re.compile(pattern.text("regexp"))
        names = sorted(path.name for path in folder.iterdir() if path.is_file())
    except (re.error, OverflowError, RecursionError, OSError) as error:
        raise LevelError(f"the pattern {pattern.text('regexp')!r} fails ({error})") from None
    if regexp.groups != 2:
        raise LevelError(f"the pattern {regexp.pattern!r} must capture two numbers, x and y")
    for found in filter(None, map(regexp.search, names)):
        x, y = (
            as_integer(number, f"{axis} in {found.string}") * pattern.number(f"multiplier{axis}", 1)
            + pattern.number(f"offset{axis}", 0)
            for axis, number in zip("XY", found.groups(), strict=True)
        )
        yield found.string, (x, y)
