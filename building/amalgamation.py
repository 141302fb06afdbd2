"""Joins the core's modules into one, as SQLite does its files.

The C compiler can then inline across them, and Cython reads each declaration once. Every name of a
joined module stands for the whole, so no two of them may define the same name.
"""

import re
from collections.abc import Container
from graphlib import TopologicalSorter

PACKAGE, NAME = "abut._core", "_amalgam"
AMALGAM = f"{PACKAGE}.{NAME}"
HEAD = "from __future__ import annotations\nimport cython\nTYPE_CHECKING = False\n"
IMPORT = re.compile(r"^from ([\w.]+) (c?import) (.+)\n", re.MULTILINE)
INIT = re.compile(r"(def __init__\([^)]*?),?\s*\)")


def imported(text: str) -> list[tuple[str, str]]:
    """Each package or module that is imported from, with each name."""
    return [(each[1], name) for each in IMPORT.finditer(text) for name in each[3].split(", ")]


def in_order(declarations: dict[str, str]) -> list[str]:
    """Each module after those that it needs."""
    needs = {
        module: [each for origin, name in imported(text) for each in (origin, f"{origin}.{name}")]
        for module, text in declarations.items()
    }
    return [each for each in TopologicalSorter(needs).static_order() if each in declarations]


def redirect(text: str, members: Container[str]) -> str:
    """A .py or .pxd that takes from the amalgam what it took from its members."""

    def rewrite(line: re.Match[str]) -> str:
        origin, verb, names = line.groups()
        if origin in members:
            return f"from {AMALGAM} {verb} {names}\n"
        if not any(f"{origin}.{name}" in members for name in names.split(", ")):
            return line[0]
        statements = [
            f"from {PACKAGE} {verb} {NAME} as {name}"
            if f"{origin}.{name}" in members
            else f"from {origin} {verb} {name}"
            for name in names.split(", ")
        ]
        return ("; " if verb == "import" else "\n").join(statements) + "\n"  # a .py keeps its lines

    return IMPORT.sub(rewrite, text)


def without_imports(source: str, modules: Container[str]) -> str:
    """For modules that live in their .pxd alone, and would only slow the import."""

    def rewrite(line: re.Match[str]) -> str:
        origin, _, names = line.groups()
        kept = [name for name in names.split(", ") if f"{origin}.{name}" not in modules]
        return f"from {origin} import {', '.join(kept)}\n" if kept else "\n"

    return IMPORT.sub(rewrite, source)


def join(sources: dict[str, str], declarations: dict[str, str]) -> tuple[str, str]:
    """The amalgam's .py and .pxd, from those of its members. The .pxd has all that it imports."""
    members = in_order(declarations)
    source = IMPORT.sub("", "".join(sources[each] for each in members))
    # A .pxd cannot type what __init__ takes, and the code to match keywords is a tenth of all.
    source = INIT.sub(r"@cython.annotation_typing(True)\n    \1, /)", source)
    pxd = redirect("".join(declarations[each] for each in members), members)
    cimports = {line[0]: None for line in IMPORT.finditer(pxd) if line[1] != AMALGAM}
    return f"{HEAD}MEMBERS = {members}\n{source}", "".join(cimports) + IMPORT.sub("", pxd)
