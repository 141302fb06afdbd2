"""Makes Python import abut's plain source, even where compiled modules lie beside it."""

import sys
from importlib.machinery import SOURCE_SUFFIXES, FileFinder, SourceFileLoader


class _SourceOnly:
    @staticmethod
    def find_spec(name, path, target=None):
        if not name.startswith("abut."):
            return None
        return FileFinder(path[0], (SourceFileLoader, SOURCE_SUFFIXES)).find_spec(name)


def ignore_compiled_modules() -> None:
    """Call this before abut is imported."""
    sys.meta_path.insert(0, _SourceOnly)
