"""Compile each module that has a `.pxd` beside it, or fall back to the same source, interpreted.

ABUT_BUILD chooses: `compiled` (fail rather than fall back), `checked` (with bounds checks), `pure`.
"""

import os
import sys
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import CCompilerError, ExecError, PlatformError

MODE = os.environ.get("ABUT_BUILD", "")
if MODE not in ("", "compiled", "checked", "pure"):
    sys.exit(f"ABUT_BUILD must be compiled, checked or pure, not {MODE!r}")

# Their .pxd holds the C version and their .py the interpreted one, so nothing is compiled.
TWINS = {"consts", "native", "unlocked"}
RUNTIME = "abut._core._runtime"  # Cython's support code, built once instead of in each module

# A fused multiply-add rounds differently, and Arm compilers emit them unless told not to.
GCC_FLAGS = ["-O3", "-g0", "-ffp-contract=off", "-fno-math-errno", "-fno-trapping-math"]
GCC_FLAGS += ["--param=vect-max-version-for-alias-checks=30"]  # or few loops over columns vectorize
MSVC_FLAGS = ["/O2", "/fp:strict"]


def extensions() -> list[Extension]:
    from Cython.Build import cythonize

    checked = MODE == "checked"
    modules = [
        Extension(".".join(pxd.with_suffix("").parts[1:]), [pxd.with_suffix(".py").as_posix()])
        for pxd in sorted(Path("src").rglob("*.pxd"))
        if pxd.stem not in TWINS
    ]
    build_dir = f"build/{MODE or 'compiled'}"
    return cythonize(
        [*modules, Extension(RUNTIME, [])],
        shared_utility_qualified_name=RUNTIME,
        build_dir=build_dir,
        include_path=["src"],
        compiler_directives={
            "language_level": 3,
            "annotation_typing": False,
            "infer_types": True,
            "boundscheck": checked,
            "initializedcheck": checked,
            "wraparound": False,
            "cdivision": True,
            "auto_pickle": False,
        },
    )


class BuildCore(build_ext):
    def finalize_options(self) -> None:
        super().finalize_options()
        self.parallel = self.parallel or os.cpu_count()
        # A module built in one mode must never be taken as up to date in another.
        self.build_temp = f"{self.build_temp}-{MODE or 'compiled'}"

    def build_extensions(self) -> None:
        flags = MSVC_FLAGS if self.compiler.compiler_type == "msvc" else GCC_FLAGS
        for extension in self.extensions:
            extension.extra_compile_args = flags
        super().build_extensions()

    def run(self) -> None:
        try:
            super().run()
        except (CCompilerError, ExecError, PlatformError, OSError) as error:
            if MODE:
                raise
            print(f"abut could not be compiled and will run interpreted: {error}", file=sys.stderr)
            # Compiled modules call each other in C, so it is all of them or none.
            for extension in self.extensions:
                Path(self.get_ext_fullpath(extension.name)).unlink(missing_ok=True)
            self.extensions = []


setup(
    ext_modules=[] if MODE == "pure" else extensions(),
    cmdclass={"build_ext": BuildCore},
    options={"build": {"build_lib": f"build/lib-{MODE or 'compiled'}"}},
)
