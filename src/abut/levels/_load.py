"""`load_level` and `load_levels`: they check their arguments, then read, guess and build."""

import numbers
import os
from collections.abc import Iterable, Mapping
from enum import Enum
from pathlib import Path
from typing import Any

from abut.levels._errors import LevelError, within
from abut.levels._level import Level
from abut.levels._limits import MAX_NUMBER

_Names = str | Iterable[str] | None
_Groups = Mapping[Any, str | Iterable[str]] | None


def load_level(
    path: str | os.PathLike[str],
    name: str | None = None,
    *,
    scale: float = 1,
    y_up: bool = False,
    solid: _Names = None,
    one_way: _Names = None,
    ladder: _Names = None,
    hazard: _Names = None,
    pickup: _Names = None,
    goal: _Names = None,
    spawn: _Names = None,
    view: str | None = None,
    groups: _Groups = None,
) -> Level:
    """Read a Tiled map, an LDtk project, a CSV grid or a text level. Images are never needed.

    Roles are guessed from names and properties, and `level.guesses` says how. To decide for
    yourself, give a role one name or several: of layers, groups, classes, objects or IntGrid
    values. That role is then not guessed. Naming `solid` turns off every guess but the spawn's.

    Args:
        path: The file.
        name: Which level of an LDtk project or a Tiled world. The default is the first.
        scale: World units per pixel of the map.
        y_up: Mirror the level about its height, for a `World(y_up=True)`.
        solid: What blocks from every side.
        one_way: What blocks only from above.
        ladder: What can be climbed.
        hazard: What hurts.
        pickup: What is collected.
        goal: What ends the level.
        spawn: Where the player starts.
        view: `"side"` or `"top"`. By default it is guessed. From the top, floors are not solid.
        groups: The game's own groups, each with the names of what goes in it.

    Raises:
        LevelError: The file cannot be used, or nothing in it has a name that was given.
    """
    if not isinstance(name, str | None):
        raise TypeError(f"name must be a str, not {name!r}")
    names = solid, one_way, ladder, hazard, pickup, goal, spawn
    return _load(path, scale, y_up, names, view, groups, only=[name])[0]


def load_levels(
    path: str | os.PathLike[str],
    *,
    scale: float = 1,
    y_up: bool = False,
    solid: _Names = None,
    one_way: _Names = None,
    ladder: _Names = None,
    hazard: _Names = None,
    pickup: _Names = None,
    goal: _Names = None,
    spawn: _Names = None,
    view: str | None = None,
    groups: _Groups = None,
) -> list[Level]:
    """Read every room of an LDtk project or a Tiled world, in the file's order.

    Each is in its own coordinates, and has its `origin` and `neighbours`. They share one view.
    Any other file gives a list of one. The arguments are those of `load_level`, and a name need
    only be in one of the rooms.

    Raises:
        LevelError: A room cannot be used, or none has a name that was given.
    """
    names = solid, one_way, ladder, hazard, pickup, goal, spawn
    return _load(path, scale, y_up, names, view, groups)


def _load(
    path: str | os.PathLike[str],
    scale: float,
    y_up: bool,
    names: tuple[_Names, ...],
    view: str | None,
    groups: _Groups,
    only: list[str | None] | None = None,
) -> list[Level]:
    # The readers are loaded on first use, to keep `import abut` quick.
    from abut.levels._build import Builder
    from abut.levels._files import Files
    from abut.levels._formats import choose_room, find_rooms, read_rooms
    from abut.levels._roles import ROLES, assign_roles, resolve
    from abut.levels._view import Survey, choose_view

    _check_arguments(path, scale, y_up, view)
    own_groups = _own_groups(groups, ROLES)
    given = dict(zip(ROLES, names, strict=True))
    given |= {role: (groups or {})[group] for role, group in own_groups}
    named = {role: _name_list(role, each) for role, each in given.items() if each is not None}
    file, files = Path(path), Files()
    levels: list[Level] = []
    with within(str(file)):
        rooms = find_rooms(file, files, {name for each in named.values() for name in each})
        rooms = [choose_room(rooms, name) for name in only] if only else rooms
        drafts = read_rooms(rooms)
        role_by_name = resolve(drafts, named)
        surveys = [Survey(draft, assign_roles(draft, named, role_by_name)) for draft in drafts]
        view, why = choose_view(surveys, view)
        shared = {"files": list(dict.fromkeys(files.paths)), "_groups": own_groups}
        for room, survey in zip(rooms, surveys, strict=True):
            if view == "top":
                survey.clear_floors()
            builder = Builder(survey.draft, float(scale), y_up, files.budget.bodies)
            try:
                levels.append(builder.build(room, survey.parts, view, why, _rooms=levels, **shared))
            except ValueError as error:  # a shape that no world can hold
                raise LevelError(str(error)) from None
    return levels


def _own_groups(groups: _Groups, roles: tuple[str, ...]) -> tuple[tuple[str, str | Enum], ...]:
    """Each group, after the name that it has as a role."""
    if not isinstance(groups, Mapping | None):
        raise TypeError(f"groups must be a dict such as {{'water': 'Water'}}, not {groups!r}")
    for group in groups or ():
        if not isinstance(group, str | Enum):
            raise TypeError(f"each key of groups must be a string or an Enum member, not {group!r}")
        if group in roles:
            raise ValueError(f"groups cannot have the role {group!r}: use {group}=NAME")
    return tuple((str(group), group) for group in groups or ())


def _check_arguments(path: object, scale: object, y_up: object, view: object) -> None:
    if not isinstance(path, str | os.PathLike):
        raise TypeError(f"path must be a str or a Path, not {path!r}")
    if view not in (None, "side", "top"):
        raise ValueError(f"view must be 'side' or 'top', not {view!r}")
    if not isinstance(y_up, bool):
        raise TypeError(f"y_up must be True or False, not {y_up!r}")
    if not isinstance(scale, numbers.Real):
        raise TypeError(f"scale must be a number, not {scale!r}")
    if scale <= 0 or not scale <= MAX_NUMBER:
        raise ValueError(f"scale must be above 0 and at most {MAX_NUMBER:g}, not {scale!r}")


def _name_list(role: str, names: str | Iterable[str]) -> list[str]:
    result = list(names) if isinstance(names, Iterable) and not isinstance(names, str) else [names]
    if not all(isinstance(name, str) for name in result):
        raise TypeError(f"{role} must be a name or a list of names, not {names!r}")
    return result
