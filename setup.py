"""Compile each module that has a `.pxd` beside it, or fall back to the same source, interpreted.

ABUT_BUILD chooses: `compiled` (fail rather than fall back), `checked` (with bounds checks), `pure`.
"""

import os
import shutil
import sys
import sysconfig
import tempfile
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.command.build_py import build_py
from setuptools.errors import CCompilerError, CompileError, ExecError, PlatformError

MODE = os.environ.get("ABUT_BUILD", "")
if MODE not in ("", "compiled", "checked", "pure"):
    sys.exit(f"ABUT_BUILD must be compiled, checked or pure, not {MODE!r}")
FOLDER = MODE or "compiled"  # what one mode built must never be taken as up to date in another
JOBS = min(os.cpu_count() or 1, 8)

DECLARATIONS = sorted(Path("src").rglob("*.pxd"))
# Their .pxd holds the C version and their .py the interpreted one, so nothing is compiled.
TWINS = {"consts", "native", "unlocked"}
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

# A fused multiply-add rounds differently, and Arm compilers emit them unless told not to.
# So does MSVC before 2022, except under /fp:strict.
GCC_AND_CLANG_FLAGS = ["-O3", "-g0", "-ffp-contract=off", "-fno-math-errno", "-fno-trapping-math"]
MSVC_FLAGS = ["/O2", "/fp:strict"]
# Without this, few of the loops over columns are vectorized.
GCC_FLAGS = ["--param=vect-max-version-for-alias-checks=30"]
ONLY_GCC_COMPILES = (
    "#if defined(__clang__) || !defined(__GNUC__)\n#error (harmless) not gcc\n#endif"
)


def extensions() -> list[Extension]:
    modules = [
        Extension(".".join(pxd.with_suffix("").parts[1:]), [pxd.with_suffix(".py").as_posix()])
        for pxd in DECLARATIONS
        if pxd.stem not in TWINS
    ]
    return [Extension(RUNTIME, []), *modules]


def translate_to_c(modules: list[Extension]) -> None:
    from Cython.Build import cythonize

    # Cython misses some .pxd files that a module reaches through others, so each depends on all.
    folder = Path("build", FOLDER)
    changed = max(path.stat().st_mtime for path in [Path("setup.py"), *DECLARATIONS])
    for c_file in list(folder.rglob("*.c")):
        if c_file.stat().st_mtime < changed:
            c_file.unlink()

    translated = cythonize(
        modules,
        shared_utility_qualified_name=RUNTIME,
        build_dir=str(folder),
        include_path=["src"],
        compiler_directives=DIRECTIVES,
        nthreads=JOBS,
    )
    sources = {module.name: module.sources for module in translated}
    for module in modules:
        module.sources = sources[module.name]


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


class BuildCore(build_ext):
    def finalize_options(self) -> None:
        super().finalize_options()
        self.parallel = self.parallel or JOBS
        self.build_temp = f"{self.build_temp}-{FOLDER}"

    def run(self) -> None:
        if self.inplace:
            remove_compiled("src")
        try:
            super().run()
        except (CCompilerError, ExecError, PlatformError, OSError) as error:
            if MODE:
                raise
            print(f"abut could not be compiled and will run interpreted: {error}", file=sys.stderr)
            # Compiled modules call each other in C, so it is all of them or none.
            remove_compiled(self.build_lib)
            self.extensions = []

    def build_extensions(self) -> None:
        self.try_to_compile("#include <Python.h>")  # fails before the slow part, if it must
        flags = self.flags()
        translate_to_c(self.extensions)
        for extension in self.extensions:
            extension.extra_compile_args = flags
        super().build_extensions()

    def flags(self) -> list[str]:
        if self.compiler.compiler_type == "msvc":
            return MSVC_FLAGS
        try:
            self.try_to_compile(ONLY_GCC_COMPILES)  # its name is no guide: macOS calls clang gcc
        except CompileError:
            return GCC_AND_CLANG_FLAGS
        return GCC_AND_CLANG_FLAGS + GCC_FLAGS

    def try_to_compile(self, source: str) -> None:
        with tempfile.TemporaryDirectory() as folder:
            probe = Path(folder, "probe.c")
            probe.write_text(f"{source}\nint probe;\n")
            self.compiler.compile([str(probe)], output_dir=folder)


if __name__ == "__main__":  # Cython's worker processes may import this file
    setup(
        ext_modules=[] if MODE == "pure" else extensions(),
        cmdclass={"build_py": BuildSources, "build_ext": BuildCore},
        options={"build": {"build_lib": f"build/lib-{FOLDER}"}},
    )
