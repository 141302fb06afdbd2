"""Opens a level for `play` and `show`, with the rooms around it and its images."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from abut.cli._printable import printable
from abut.levels import Level, LevelError, load_level, load_levels
from abut.levels._paths import loosely

_MOST_NAMED = 3  # images


def open_room(path: str | os.PathLike[str], name: str | None = None, **options: Any) -> Level:
    """The room that is named, or else the one where the game seems to start."""
    try:
        rooms = load_levels(path, **options)
    except LevelError as error:
        level = load_level(path, name, **options)  # a fault in another room need not stop this one
        warn(f"{error}. Only {level.name!r} is opened")
        return level
    if name is None:
        return max(rooms, key=lambda room: (room.spawn is not None, room._has_solids))
    for simplify in (str, loosely):
        for room in rooms:
            if simplify(name) in map(simplify, room._names):
                return room
    return load_level(path, name, **options)  # which says what names there are


def files_of(levels: Sequence[Level]) -> list[Path]:
    """All that some rooms of one file are made from, images too."""
    layers = (layer for level in levels for layer in level._drawing_order)
    images = (image.path for layer in layers for image in layer._looks.art.images)
    return list(dict.fromkeys([*levels[0].files, *images]))


def warn_of_images(levels: Iterable[Level]) -> None:
    from abut.draw._pictures import fault_of

    layers = (layer for level in levels for layer in level._drawing_order if layer.visible)
    images = (image for layer in layers for image in layer._looks.art.images)
    faults = list(dict.fromkeys(filter(None, map(fault_of, images))))
    for fault in faults[:_MOST_NAMED]:
        warn(fault)
    if len(faults) > _MOST_NAMED:
        warn(f"{len(faults) - _MOST_NAMED} more images cannot be used")


def warn(message: str) -> None:
    print(f"abut: {printable(message)}", file=sys.stderr)
