"""Imports point one way: cli, check and draw, levels and navigation, the top level, and `_core`."""

import ast
import subprocess
import sys
from collections import Counter
from functools import cache
from graphlib import TopologicalSorter
from pathlib import Path
from symtable import symtable

import abut

SOURCE = Path(__file__).parents[2] / "src"
FILES = {
    ".".join(path.relative_to(SOURCE).with_suffix("").parts).removesuffix(".__init__"): path
    for path in sorted(SOURCE.rglob("*.py"))
}
TREES = {module: ast.parse(path.read_text(encoding="utf-8")) for module, path in FILES.items()}
BELOW = {
    "__main__": {"cli"},
    "cli": {"check", "draw", "levels", "navigation", "top", "_core"},
    "check": {"levels", "navigation", "top", "_core"},
    "draw": {"levels", "navigation", "top", "_core"},
    "levels": {"top", "_core"},
    "navigation": {"top", "_core"},
    "top": {"_core"},
    "_core": set(),
}

CORE = ["storage", "geometry", "spatial", "motion", "contacts", "snapshot"]  # from the bottom up
BENEATH_ALL = {"consts", "native"}


def height_in_core(module):
    """Beside the packages lie the engine and what works on the whole of it."""
    part = module.split(".")[2]
    return -1 if part in BENEATH_ALL else CORE.index(part) if part in CORE else len(CORE)


def layer(module):
    part = module.split(".")[1]
    return part if part in BELOW else "top"


def imports_in(node, with_types):
    """Every module imported, in functions too. `from package import module` names the module."""
    if isinstance(node, ast.Import):
        yield from (alias.name for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        assert node.level == 0, f"a relative import of {node.module}"
        for alias in node.names:
            name = f"{node.module}.{alias.name}"
            yield name if name in FILES else node.module
    else:
        for_types = isinstance(node, ast.If) and ast.unparse(node.test).endswith("TYPE_CHECKING")
        for child in node.orelse if for_types and not with_types else ast.iter_child_nodes(node):
            yield from imports_in(child, with_types)


@cache
def imports(with_types=True):
    pairs = {(module, name) for module in TREES for name in imports_in(TREES[module], with_types)}
    assert ("abut._world", "abut._body") in pairs
    return sorted(pairs)


def test_imports_point_down():
    upward = [
        (module, name)
        for module, name in imports()
        if module.startswith("abut.") and name.startswith("abut.")
        if layer(name) not in {layer(module), *BELOW[layer(module)]}
    ]
    assert upward == []


def test_imports_point_down_within_the_core():
    upward = [
        (module, name)
        for module, name in imports()
        if module.startswith("abut._core.") and name.startswith("abut._core.")
        if height_in_core(name) > height_in_core(module)
    ]
    assert upward == []
    folders = {path.parent.name for path in (SOURCE / "abut" / "_core").glob("*/__init__.py")}
    assert folders == set(CORE)


def test_no_two_compiled_modules_of_the_core_define_one_name():
    """They are compiled as one."""
    twins = {"abut._core.native", "abut._core.unlocked"}
    names = Counter()
    for module, path in FILES.items():
        if "._core." in module and module not in twins and path.with_suffix(".pxd").exists():
            table = symtable(path.read_text(encoding="utf-8"), module, "exec")
            names.update(each.get_name() for each in table.get_symbols() if each.is_assigned())
    del names["__doc__"]
    assert names["Engine"] == 1
    assert [name for name, count in names.items() if count > 1] == []


def test_there_are_no_cycles_at_run_time():
    modules = TopologicalSorter()
    for module, name in imports(with_types=False):
        modules.add(module, name)
    modules.prepare()  # raises, naming the cycle


def test_nothing_imports_from_the_list_of_public_names():
    assert [module for module, name in imports() if name == "abut"] == []


def test_type_checkers_see_every_name_that_is_loaded_on_first_use():
    imports = [node for node in ast.walk(TREES["abut"]) if isinstance(node, ast.ImportFrom)]
    assert {alias.name for node in imports for alias in node.names} >= set(abut.__all__)


def test_the_packages_are_attributes_as_soon_as_abut_is_imported():
    script = "import abut; abut.levels.Layer, abut.draw.draw_debug, abut.check; abut.nothing"
    errors = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stderr
    assert "module 'abut' has no attribute 'nothing'" in errors


def test_the_core_needs_only_the_standard_library():
    outside = [
        (module, name)
        for module, name in imports()
        if module.startswith("abut._core") and not name.startswith("abut._core")
        if name.split(".")[0] not in sys.stdlib_module_names
    ]
    assert outside == []


def test_nothing_imports_cython():
    assert [module for module, name in imports() if name.lower().split(".")[0] == "cython"] == []


def test_importing_abut_loads_no_heavy_library():
    command = [sys.executable, "-c", "import sys, abut; print(*sys.modules)"]
    loaded = set(subprocess.run(command, capture_output=True, text=True, check=True).stdout.split())
    assert "abut._world" in loaded
    assert loaded & {"numpy", "pygame", "rich", "PIL", "arcade"} == set()
    assert loaded & {"abut.levels", "abut.check", "abut.draw", "abut.navigation"} == set()
    assert loaded & {"abut._snapshot", "abut._core.snapshot.schema", "abut._scene.sight"} == set()
