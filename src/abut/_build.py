"""Which build is running. If there is a compiled library, its modules replace their sources."""

from __future__ import annotations

import sys
import warnings
from importlib import import_module
from importlib.machinery import ModuleSpec
from typing import Any


class LibraryFinder:
    """An import finder. The library is its own loader."""

    def __init__(self, library: Any) -> None:
        self.library = library

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        if not self.library.holds(name):
            return None
        return ModuleSpec(name, self.library, origin=self.library.__file__)


def use_library() -> bool:
    """The core is compiled as one module, which stands in for each of its members."""
    try:
        sys.meta_path.insert(0, LibraryFinder(import_module("abut._library")))
    except ModuleNotFoundError:
        return False
    core = import_module("abut._core._amalgam")
    sys.modules.update(dict.fromkeys(core.MEMBERS, core))
    return True


COMPILED: bool = use_library()
"""Whether the core is compiled. If not, it gives the same results, far more slowly."""

if not COMPILED:
    warnings.warn(
        "abut is running interpreted, which is far slower. "
        "To see why it was not compiled, install it again with `pip install -v`.",
        RuntimeWarning,
        stacklevel=2,
    )
