"""Compile each module that has a `.pxd` beside it, and link them all into one library.

ABUT_BUILD chooses: `compiled` (fail rather than fall back), `checked` (with bounds checks), `pure`.
"""

import os
import shutil
import sys
import sysconfig
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.command.build_py import build_py

sys.path.insert(0, str(Path(__file__).parent))

from building import compilers
from building.declarations import inline_declarations
from building.library import build_library

MODE = os.environ.get("ABUT_BUILD", "")
if MODE not in ("", "compiled", "checked", "pure"):
    sys.exit(f"ABUT_BUILD must be compiled, checked or pure, not {MODE!r}")
FOLDER = MODE or "compiled"  # what one mode built must never be taken as up to date in another
JOBS = min(os.cpu_count() or 1, 8)

DECLARATIONS = sorted(Path("src").rglob("*.px[di]"))
# Their .pxd holds the C version and their .py the interpreted one, so nothing is compiled.
TWINS = {"native", "unlocked"}
# Constants and one-line functions. Their .pxd is generated, so that each caller inlines them.
INLINED = [
    "abut._core.consts",
    "abut._core.motion.kinematics",
    "abut._core.storage.pair_key",
    "abut._core.geometry.discs",
    "abut._core.motion.overlap",
    "abut._core.motion.soft",
    "abut._core.motion.islands.motions",
]
RUNTIME = "abut._core._runtime"  # Cython's support code, built once instead of in each module

DIRECTIVES = {
    "language_level": 3,
    "annotation_typing": False,
    "infer_types": True,
    "boundscheck": MODE == "checked",
    "initializedcheck": MODE == "checked",
    "wraparound": False,
    "cdivision": True,
    "auto_pickle": False,
    "embedsignature": True,  # or help() could not show the arguments of a compiled class
}


def path_of(module: str, folder: Path, suffix: str) -> Path:
    return folder.joinpath(*module.split(".")).with_suffix(suffix)


def write_generated_declarations(folder: Path) -> None:
    texts = {name: inline_declarations(path_of(name, Path("src"), ".py")) for name in INLINED}
    memory = "memory_checked" if MODE == "checked" else "memory_pointers"
    texts["abut._core.storage.memory"] = f'include "abut/_core/storage/{memory}.pxi"\n'
    for name, text in texts.items():
        path = path_of(name, folder, ".pxd")
        path.parent.mkdir(parents=True, exist_ok=True)
        if not path.exists() or path.read_text(encoding="utf-8") != text:
            path.write_text(text, encoding="utf-8")


def translate_to_c() -> list[Path]:
    """A C file for each module, named after it. Those that are up to date are kept."""
    from building.translation import translate_all  # only now, as Cython is slow to import

    folder = Path("build", FOLDER)
    write_generated_declarations(folder / "include")
    # Cython misses some .pxd files that a module reaches through others, so each depends on all.
    inputs = [Path("setup.py"), *Path("building").glob("*.py"), *DECLARATIONS]
    sources = {
        ".".join(pxd.with_suffix("").parts[1:]): pxd.with_suffix(".py")
        for pxd in DECLARATIONS
        if pxd.suffix == ".pxd" and pxd.stem not in TWINS
    }
    options = {
        "shared_utility_qualified_name": RUNTIME,
        "shared_utility_features_disabled": [] if MODE == "checked" else ["MemoryView"],
        "include_path": ["src", str(folder / "include")],
        "compiler_directives": DIRECTIVES,
    }
    return translate_all(sources, [*inputs, *folder.rglob("*.pxd")], folder, options, JOBS)


def remove_compiled(folder: str) -> None:
    """Python prefers a compiled module to the source beside it, however old it is."""
    for path in list(Path(folder).rglob("*" + sysconfig.get_config_var("EXT_SUFFIX"))):
        path.unlink()


class BuildSources(build_py):
    """Runs first in every mode, so it clears away what an earlier build left."""

    def run(self) -> None:
        if self.editable_mode:
            remove_compiled("src")
        else:
            shutil.rmtree(Path(self.build_lib, "abut"), ignore_errors=True)
        super().run()


class BuildLibrary(build_ext):
    def run(self) -> None:
        if self.inplace:
            remove_compiled("src")
        super().run()

    def build_extensions(self) -> None:
        (extension,) = self.extensions
        try:
            compiler = compilers.first_that_works(
                compilers.Native(self.compiler, self.get_libraries(extension)),
                compilers.Zig(self.include_dirs, self.library_dirs),
            )
        except compilers.NoCompilerError as error:
            if MODE:
                raise
            print(f"abut has no C compiler and will run interpreted: {error}", file=sys.stderr)
            self.extensions = []
            return
        library = Path(self.get_ext_fullpath(extension.name))
        build_library(compiler, translate_to_c(), Path(self.build_temp), library, JOBS)


if __name__ == "__main__":  # worker processes may import this file
    setup(
        ext_modules=[] if MODE == "pure" else [Extension("abut._library", [])],
        setup_requires=[] if MODE == "pure" else compilers.requirements(),
        cmdclass={"build_py": BuildSources, "build_ext": BuildLibrary},
        options={"build": {"build_lib": f"build/lib-{FOLDER}"}},
    )
