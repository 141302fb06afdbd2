"""Tells the formats apart by their content, and finds the rooms in a file."""

from collections import Counter
from collections.abc import Collection
from contextlib import nullcontext
from functools import cache, partial
from pathlib import Path

from abut.levels._csv import is_csv, read_csv
from abut.levels._draft import Draft, Room
from abut.levels._errors import LevelError, listed, within
from abut.levels._files import Files
from abut.levels._ldtk import is_ldtk, ldtk_rooms
from abut.levels._node import Node
from abut.levels._paths import locate, loosely
from abut.levels._text import read_text
from abut.levels._tiled import read_tiled
from abut.levels._tiled_tiles import Library
from abut.levels._tiled_world import is_world, maps_of
from abut.levels._unread import refuse_document, refuse_suffix

# A damaged file of an editor's is reported as that, and not as a text level.
_EDITOR_SUFFIXES = (".tmx", ".tmj", ".xml", ".json", ".ldtk", ".ldtkl", ".world")


def find_rooms(path: Path, files: Files, named: Collection[str]) -> list[Room]:
    """The rooms of a file, which are read only when asked. A lone map is a room with no names."""
    refuse_suffix(path)
    root = files.document(path) if path.suffix.lower() in _EDITOR_SUFFIXES else files.content(path)
    if isinstance(root, str):
        read = read_csv if is_csv(root, path) else read_text
        return [Room((), path, partial(read, root, path.stem, named))]
    if is_ldtk(root):
        return ldtk_rooms(root, path, files)
    if is_world(root):
        return _world_rooms(root, path, files)
    return [Room((), path, partial(_read_map, root, path, Library(path.parent, files), files))]


def choose_room(rooms: list[Room], name: str | None) -> Room:
    if name is None:
        return rooms[0]
    for simplify in (str, loosely):
        for room in rooms:
            if simplify(name) in map(simplify, room.names):
                return room
    if not rooms[0].names:
        raise LevelError(
            f"there is no level called {name!r}: "
            "only an LDtk project or a Tiled world holds several"
        )
    names = listed(room.names[0] for room in rooms)
    raise LevelError(f"there is no level called {name!r}; the levels are: {names}")


def read_rooms(rooms: list[Room]) -> list[Draft]:
    drafts = []
    for room in rooms:
        with within(f"level {room.names[0]!r}") if len(rooms) > 1 else nullcontext():
            drafts.append(room.read())
    return drafts


def _world_rooms(root: Node, world: Path, files: Files) -> list[Room]:
    folder = world.parent
    library_of = cache(partial(Library, files=files))

    maps = maps_of(root, folder)
    uses = Counter(source for source, _ in maps)

    def read(source: str, path: Path) -> Draft:
        with within(f"map {source!r}"):
            return _read_map(files.document(path), path, library_of(path.parent), files)

    return [
        Room((path.stem, source), world, partial(read, source, path), place, tag_prefix=prefix)
        for source, place in maps
        for path in [locate(source, folder)]
        for prefix in [f"{source}@{place[0]:g},{place[1]:g}#" if uses[source] > 1 else f"{source}#"]
    ]


def _read_map(root: Node, path: Path, library: Library, files: Files) -> Draft:
    refuse_document(root)
    return read_tiled(root, path, library, files.budget)
