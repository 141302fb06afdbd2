"""One package for each family of workloads.

Its `games` module has the scene, and a base class that says what to do and checks the answers.
Each `with_LIBRARY` module beside it has a subclass of the same name, made from the scene, and
LIBRARY is the name that is imported. A line in `benchmarks.rows` then makes it a row.
"""

from importlib import import_module
from importlib.util import find_spec
from pkgutil import iter_modules


def contestants(game: type) -> list[str]:
    """The libraries that have a module in a game's package, with abut first."""
    package = import_module(game.__module__.rpartition(".")[0])
    names = [module.name for module in iter_modules(package.__path__)]
    libraries = [name.removeprefix("with_") for name in names if name.startswith("with_")]
    return sorted(libraries, key=lambda library: library != "abut")


def is_installed(library: str) -> bool:
    return find_spec(library) is not None


def entry(library: str, game: type) -> type | None:
    """A library's class for a game, or None if the library has nothing of the kind."""
    package = game.__module__.rpartition(".")[0]
    return getattr(import_module(f"{package}.with_{library}"), game.__name__, None)
