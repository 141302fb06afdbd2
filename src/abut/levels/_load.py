"""`load_level`: checks its arguments, then reads, assigns roles and builds."""

import numbers
import os
from collections.abc import Iterable
from pathlib import Path

from abut.levels._errors import LevelError, within
from abut.levels._level import Level
from abut.levels._limits import MAX_NUMBER

_Names = str | Iterable[str] | None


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
) -> Level:
    """Read a Tiled map, an LDtk project or a text level. Images are never needed.

    Roles are guessed from names and properties, and `level.guesses` says how. To decide for
    yourself, give a role one name or several: of layers, groups, classes, objects or IntGrid
    values. That role is then not guessed. Naming `solid` turns off every guess but the spawn's.

    Args:
        path: The file.
        name: Which level of an LDtk project. The default is the first.
        scale: World units per pixel of the map.
        y_up: Mirror the level about its height, for a `World(y_up=True)`.
        solid: What blocks from every side.
        one_way: What blocks only from above.
        ladder: What can be climbed.
        hazard: What hurts.
        pickup: What is collected.
        goal: What ends the level.
        spawn: Where the player starts.

    Raises:
        LevelError: The file cannot be used, or nothing in it has a name that was given.
    """
    # The readers are loaded on first use, to keep `import abut` quick.
    from abut.levels._build import build_level
    from abut.levels._files import Files
    from abut.levels._formats import read_draft
    from abut.levels._roles import assign_roles

    _check_arguments(path, name, scale, y_up)
    roles = {
        "solid": solid,
        "one_way": one_way,
        "ladder": ladder,
        "hazard": hazard,
        "pickup": pickup,
        "goal": goal,
        "spawn": spawn,
    }
    named = {role: _name_list(role, names) for role, names in roles.items() if names is not None}
    file, files = Path(path), Files()
    with within(str(file)):
        draft = read_draft(file, name, files)
        parts = assign_roles(draft, named)
        try:
            return build_level(draft, parts, file, files.paths, float(scale), y_up)
        except ValueError as error:  # a shape that no world can hold
            raise LevelError(str(error)) from None


def _check_arguments(path: object, name: object, scale: object, y_up: object) -> None:
    if not isinstance(path, str | os.PathLike):
        raise TypeError(f"path must be a str or a Path, not {path!r}")
    if not isinstance(name, str | None):
        raise TypeError(f"name must be a str, not {name!r}")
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
