"""The public names and signatures are frozen, and the same whether compiled or not.

After adding to them: python tests/api/test_public_api.py > tests/public_api.txt
"""

import dataclasses
import inspect
import re
from pathlib import Path

import pytest

import abut
from abut import levels

PINNED = Path(__file__).parents[1] / "public_api.txt"
PROTOCOLS = {"__contains__", "__getitem__", "__iter__", "__len__", "__setitem__"}
# Cython starts a docstring with a line such as `Box(x: float, ...)` or `Body.x: float`.
EMBEDDED = re.compile(r"\A_?[A-Z]\w*(\(.*|\.\w+(\(.*|: .*)?)$", re.MULTILINE)


def public_things():
    """Each name in `abut` and `abut.levels`, and each member of its classes, inherited ones too."""
    things = {name: getattr(abut, name) for name in abut.__all__}
    things |= {f"levels.{n}": getattr(levels, n) for n in levels.__all__ if n not in things}
    for name, thing in sorted(things.items()):
        yield name, thing
        if inspect.isclass(thing) and not issubclass(thing, Exception):
            for member in sorted(set(dir(thing)) - set(fields(thing))):
                if not member.startswith("_"):
                    yield f"{name}.{member}", getattr(thing, member)


def fields(thing):
    declared = dataclasses.fields(thing) if dataclasses.is_dataclass(thing) else []
    return [field.name for field in declared if not field.name.startswith("_")]


def is_called_by_users(name, thing):
    made_by_abut = {"Body", "Bulk", "Contact", "ContactList", "Events", "Hit", "Rules"}
    made_by_abut |= {"CheckResult", "Level", "LevelError", "SnapshotError"}
    made_by_abut |= {"levels.Collider", "levels.Layer", "levels.LevelObject", "levels.Tile"}
    return callable(thing) and name not in {*made_by_abut, "Canvas"}


def signature(thing):
    """Without annotations, whose spelling depends on the build."""
    try:
        found = inspect.signature(thing)
    except ValueError:  # a compiled class has only the line in its docstring
        names = {}
        line = EMBEDDED.match(thing.__doc__)[0]
        exec(f"from __future__ import annotations\ndef {line}: ...", names)
        found = inspect.signature(names[thing.__name__])
    bare = [each.replace(annotation=each.empty) for each in found.parameters.values()]
    return str(inspect.Signature([each for each in bare if each.name not in ("self", "cls")]))


def surface():
    for name, thing in public_things():
        yield name + (signature(thing) if is_called_by_users(name, thing) else "")
        if inspect.isclass(thing):
            members = sorted(fields(thing)) + sorted(PROTOCOLS.intersection(dir(thing)))
            yield from (f"{name}.{member}" for member in members)


def test_the_public_names_and_signatures_are_the_pinned_ones():
    assert list(surface()) == PINNED.read_text().splitlines()


def test_no_other_name_looks_public():
    names = {name for name in dir(abut) if not inspect.ismodule(getattr(abut, name))}
    assert {name for name in names if not name.startswith("_")} == set(abut.__all__)


def test_everything_public_has_a_docstring():
    bare = [name for name, thing in public_things() if not prose(thing)]
    assert bare == []


def prose(thing):
    return EMBEDDED.sub("", thing.__doc__ or "").strip()


@pytest.mark.parametrize("method", [abut.World.add, abut.Body.move, abut.Platformer.input])
def test_methods_keep_their_annotations(method):
    _self, *parameters = inspect.signature(method).parameters.values()
    assert all(each.annotation is not each.empty for each in parameters)


if __name__ == "__main__":
    print(*surface(), sep="\n")
