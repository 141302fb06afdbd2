"""One module for each library, holding a class for each of the games in `games` that it plays."""

from importlib import import_module
from importlib.util import find_spec

# The name in the tables, and the package that has to be installed.
PACKAGES = {
    "abut": "abut",
    "pymunk": "pymunk",
    "pyb2d3": "pyb2d3",
    "SciPy": "scipy",
    "pygame": "pygame",
}
PEERS = tuple(name for name in PACKAGES if name != "abut")


def is_installed(contestant: str) -> bool:
    return find_spec(PACKAGES[contestant]) is not None


def entry(contestant: str, game: str) -> type | None:
    """The contestant's class for a game, or None if the library has nothing of the kind."""
    return getattr(import_module(f"{__name__}.with_{PACKAGES[contestant]}"), game, None)
