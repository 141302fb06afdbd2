"""Compile the modules that have a `.pxd` beside them, and link them all into one library.

ABUT_BUILD chooses: `compiled` (fail rather than fall back), `checked` (with bounds checks), `pure`.
"""

import os
import shutil
import sys
import sysconfig
from collections.abc import Iterator
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.command.build_py import build_py

sys.path.insert(0, str(Path(__file__).parent))

from building import amalgamation, compilers
from building.declarations import inline_declarations
from building.library import build_library

MODE = os.environ.get("ABUT_BUILD", "")
if MODE not in ("", "compiled", "checked", "pure"):
    sys.exit(f"ABUT_BUILD must be compiled, checked or pure, not {MODE!r}")
FOLDER = MODE or "compiled"  # what one mode built must never be taken as up to date in another
JOBS = min(os.cpu_count() or 1, 8)

SRC = Path("src")
# Their .pxd holds the C version and their .py the interpreted one, so nothing is compiled.
TWINS = {"abut._core.native", "abut._core.unlocked"}
# Constants and one-line functions. Their .pxd is generated, so that each caller inlines them.
INLINED = [
    "abut._core.consts",
    "abut._core.storage.pair_key",
    "abut._core.motion.crowds.soft",
]
MEMORY = "abut._core.storage.memory"  # a twin too, whose .pxd depends on the mode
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
    "emit_code_comments": False,
    "embedsignature": True,  # or help() could not show the arguments of a compiled class
}
OPTIONS = {
    "shared_utility_qualified_name": RUNTIME,
    "shared_utility_features_disabled": [] if MODE == "checked" else ["MemoryView"],
    "compiler_directives": DIRECTIVES,
}


def path_of(module: str, folder: Path, suffix: str) -> Path:
    return folder.joinpath(*module.split(".")).with_suffix(suffix)


def read(path: Path) -> str:
    return path.read_text(encoding="utf-8")


def texts_to_compile() -> tuple[dict[str, str], dict[str, str]]:
    """The .py and the .pxd of each module, as Cython is to see them."""
    paths = {".".join(pxd.with_suffix("").parts[1:]): pxd for pxd in sorted(SRC.rglob("*.pxd"))}
    pxds = {name: read(pxd) for name, pxd in paths.items()}
    sources = {name: read(path_of(name, SRC, ".py")) for name in paths if name not in TWINS}
    core = {name: pxds.pop(name) for name in sources if name.startswith("abut._core.")}
    pxds = {name: amalgamation.redirect(text, core) for name, text in pxds.items()}
    pxds |= {name: inline_declarations(path_of(name, SRC, ".py")) for name in INLINED}
    memory = "checked" if MODE == "checked" else "pointers"
    pxds[MEMORY] = read(SRC / f"abut/_core/storage/memory_{memory}.pxi")
    source, pxds[amalgamation.AMALGAM] = amalgamation.join(sources, core)
    texts = {amalgamation.AMALGAM: source}
    for name in sorted(sources.keys() - core):
        text = amalgamation.without_imports(sources[name], {*TWINS, *INLINED, MEMORY})
        texts[name] = amalgamation.redirect(text, core)
    return texts, pxds


def write(texts: dict[str, str], folder: Path, suffix: str) -> dict[str, Path]:
    """A file that is as it should be keeps its date."""
    paths = {name: path_of(name, folder, suffix) for name in texts}
    for name, path in paths.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        for package in path.relative_to(folder).parents[:-1]:
            (folder / package / "__init__.py").touch()  # or Cython prefers an installed abut
        if not path.exists() or read(path) != texts[name]:
            path.write_text(texts[name], encoding="utf-8")
    return paths


def translate_to_c() -> Iterator[Path]:
    """A C file for each module, named after it. Those that are up to date are kept."""
    from building.translation import translate_all  # only now, as Cython is slow to import

    folder = Path("build", FOLDER)
    sources, pxds = texts_to_compile()
    # Cython misses some .pxd files that a module reaches through others, so each depends on all.
    inputs = [Path("setup.py"), *Path("building").glob("*.py")]
    inputs += write(pxds, folder, ".pxd").values()
    return translate_all(write(sources, folder, ".py"), inputs, folder, OPTIONS, JOBS)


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
