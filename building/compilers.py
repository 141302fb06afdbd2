"""The machine's own C compiler, or else zig, which pip can fetch."""

import subprocess
import sys
import sysconfig
import tempfile
from abc import ABC, abstractmethod
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from setuptools.command.build_ext import customize_compiler, new_compiler
from setuptools.errors import CCompilerError, ExecError, PlatformError

FAILURES = (CCompilerError, ExecError, PlatformError, OSError, subprocess.CalledProcessError)

# A fused multiply-add rounds differently, and Arm compilers emit them unless told not to.
# So does MSVC before 2022, except under /fp:strict.
MSVC_FLAGS = ["/O2", "/fp:strict"]
GCC_AND_CLANG_FLAGS = ["-O3", "-g0", "-ffp-contract=off", "-fno-math-errno", "-fno-trapping-math"]
GCC_FLAGS = [
    "--param=vect-max-version-for-alias-checks=30",  # or few loops over columns are vectorized
    "-fno-tree-slsr",  # which spends instructions on addresses that need none
    '-DCYTHON_SMALL_CODE=__attribute__((optimize("O0")))',  # code that runs once, at import
]
CLANG_FLAGS = ["-DCYTHON_SMALL_CODE=__attribute__((optnone))"]
# Outside the core, time goes on calls into Python, and optimizing more only slows the install.
OUTSIDE_CORE = ["-O1"]
ONLY_GCC_COMPILES = (
    "#if defined(__clang__) || !defined(__GNUC__)\n#error (harmless) not gcc\n#endif"
)


class NoCompilerError(PlatformError):
    pass


class Compiler(ABC):
    @abstractmethod
    def flags(self) -> tuple[list[str], list[str]]:
        """Those for the core, and those for the other modules."""

    @abstractmethod
    def compile(self, source: Path, folder: Path, flags: list[str]) -> str:
        """Write an object file in the folder, and return its path."""

    @abstractmethod
    def link(self, objects: list[str], library: Path) -> None: ...

    def error_in(self, source: str) -> Exception | None:
        with tempfile.TemporaryDirectory() as folder:
            probe = Path(folder, "probe.c")
            probe.write_text(f"{source}\nint probe;\n")
            try:
                self.compile(probe, Path(folder), [])
            except FAILURES as error:
                return error
        return None


class Native(Compiler):
    """The compiler that setuptools finds."""

    def __init__(self, compiler: Any, libraries: Sequence[str] = ()) -> None:
        self.compiler = compiler
        self.libraries = list(libraries)

    def flags(self) -> tuple[list[str], list[str]]:
        if self.compiler.compiler_type == "msvc":
            return MSVC_FLAGS, MSVC_FLAGS
        is_gcc = not self.error_in(ONLY_GCC_COMPILES)  # its name is no guide: macOS calls clang gcc
        flags = GCC_AND_CLANG_FLAGS + (GCC_FLAGS if is_gcc else CLANG_FLAGS)
        return flags, flags + OUTSIDE_CORE

    def compile(self, source: Path, folder: Path, flags: list[str]) -> str:
        return self.compiler.compile([str(source)], str(folder), extra_postargs=flags)[0]

    def link(self, objects: list[str], library: Path) -> None:
        self.compiler.link_shared_object(objects, str(library), libraries=self.libraries)


class Zig(Compiler):
    """A clang that brings its own linker and C library. It can also build for another `target`."""

    def __init__(
        self,
        include_dirs: Sequence[str],
        library_dirs: Sequence[str],
        platform: str = sys.platform,
        target: str = "native",
    ) -> None:
        # By default it would use all that this processor has, and a game would not run on others.
        self.command = [sys.executable, "-m", "ziglang", "cc", "-target", target, "-mcpu=baseline"]
        self.includes = [f"-I{folder}" for folder in include_dirs]
        self.link_flags = ["-undefined", "dynamic_lookup"] if platform == "darwin" else []
        if platform == "win32":  # python3.lib, with no minor version, lacks most of the API
            found = [lib for each in library_dirs for lib in Path(each).glob("python3[0-9]*.lib")]
            self.link_flags = [str(lib) for lib in found[:1]]

    def flags(self) -> tuple[list[str], list[str]]:
        flags = [*GCC_AND_CLANG_FLAGS, *CLANG_FLAGS, "-fPIC", "-fwrapv", "-DNDEBUG", "-w"]
        return flags, flags + OUTSIDE_CORE

    def compile(self, source: Path, folder: Path, flags: list[str]) -> str:
        output = str(folder / f"{source.stem}.o")
        subprocess.check_call([*self.command, *self.includes, *flags, "-c", source, "-o", output])
        return output

    def link(self, objects: list[str], library: Path) -> None:
        flags = ["-shared", "-O2", "-s", *self.link_flags]
        subprocess.check_call([*self.command, *objects, *flags, "-o", library])


def first_that_works(*compilers: Compiler) -> Compiler:
    errors = []
    for compiler in compilers:
        error = compiler.error_in("#include <Python.h>")
        if error is None:
            return compiler
        errors.append(str(error))
    raise NoCompilerError("; ".join(errors))


def requirements() -> list[str]:
    """zig is a download of 100 MB, so ask for it only where it is needed and would help."""
    has_headers = Path(sysconfig.get_path("include"), "Python.h").exists()
    if not has_headers or sys.platform not in ("win32", "darwin", "linux"):
        return []
    compiler = new_compiler()
    customize_compiler(compiler)
    return ["ziglang>=0.17,<0.18"] if Native(compiler).error_in("#include <stdio.h>") else []
