"""Compile each module that has a `.pxd` beside it, or with no compiler, run it interpreted.

ABUT_BUILD chooses: `compiled` (fail rather than fall back), `checked` (with bounds checks), `pure`.
"""

import ast
import gc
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
    "abut._core.motion.islands.motions",
]
C_TYPES = {"int": "long long", "float": "double", "bool": "bint", "None": "void"}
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
GCC_FLAGS = [
    "--param=vect-max-version-for-alias-checks=30",  # or few loops over columns are vectorized
    '-DCYTHON_SMALL_CODE=__attribute__((optimize("O0")))',  # code that runs once, at import
]
# Outside the core, time goes on calls into Python, and optimizing more only slows the install.
OUTSIDE_CORE = ["-O1"]
ONLY_GCC_COMPILES = (
    "#if defined(__clang__) || !defined(__GNUC__)\n#error (harmless) not gcc\n#endif"
)


def extensions() -> list[Extension]:
    modules = [
        Extension(".".join(pxd.with_suffix("").parts[1:]), [pxd.with_suffix(".py").as_posix()])
        for pxd in DECLARATIONS
        if pxd.suffix == ".pxd" and pxd.stem not in TWINS
    ]
    return [Extension(RUNTIME, []), *modules]


def path_of(module: str, folder: Path, suffix: str) -> Path:
    return folder.joinpath(*module.split(".")).with_suffix(suffix)


def declare_constant(name: str, value: float) -> str:
    if isinstance(value, int) and abs(value) < 2**31:
        return f"cdef enum:\n    {name} = {value}"
    literal = repr(value).replace("inf", "HUGE_VAL")
    return f'cdef extern from "<math.h>":\n    {C_TYPES[type(value).__name__]} {name} "({literal})"'


def declare_function(function: ast.FunctionDef) -> str:
    def c_type(annotation: ast.expr) -> str:
        if isinstance(annotation, ast.Subscript):  # a tuple
            return f"({', '.join(map(c_type, annotation.slice.elts))})"
        return C_TYPES.get(ast.unparse(annotation), ast.unparse(annotation))

    arguments = ", ".join(f"{c_type(each.annotation)} {each.arg}" for each in function.args.args)
    head = f"cdef inline {c_type(function.returns)} {function.name}({arguments}) noexcept nogil:"
    return "\n".join([head, *ast.unparse(function).splitlines()[1:]])


def inline_declarations(source: Path) -> str:
    """The .pxd of a module that has only imports, constants and functions."""
    blocks, constants = [], {}
    for node in ast.parse(source.read_text(encoding="utf-8")).body:
        if isinstance(node, ast.ImportFrom) and node.module != "__future__":
            blocks.append(ast.unparse(node).replace(" import ", " cimport "))
        elif isinstance(node, ast.Import):
            blocks.append(f"from libc cimport {node.names[0].name}")
        elif isinstance(node, ast.Assign):
            exec(ast.unparse(node), constants)
            blocks.append(declare_constant(node.targets[0].id, constants[node.targets[0].id]))
        elif isinstance(node, ast.FunctionDef):
            blocks.append(declare_function(node))
    return "\n".join(blocks) + "\n"


def write_generated_declarations(folder: Path) -> None:
    texts = {name: inline_declarations(path_of(name, Path("src"), ".py")) for name in INLINED}
    memory = "memory_checked" if MODE == "checked" else "memory_pointers"
    texts["abut._core.storage.memory"] = f'include "abut/_core/storage/{memory}.pxi"\n'
    for name, text in texts.items():
        path = path_of(name, folder, ".pxd")
        path.parent.mkdir(parents=True, exist_ok=True)
        if not path.exists() or path.read_text(encoding="utf-8") != text:
            path.write_text(text, encoding="utf-8")


def translate_to_c(modules: list[Extension]) -> None:
    from Cython.Build import cythonize

    folder = Path("build", FOLDER)
    write_generated_declarations(folder / "include")
    # Cython misses some .pxd files that a module reaches through others, so each depends on all.
    inputs = [Path("setup.py"), *DECLARATIONS, *folder.rglob("*.pxd")]
    changed = max(path.stat().st_mtime for path in inputs)
    for c_file in list(folder.rglob("*.c")):
        if c_file.stat().st_mtime < changed:
            c_file.unlink()

    gc.set_threshold(200_000)  # collecting takes a quarter of Cython's time
    translated = cythonize(
        modules,
        shared_utility_qualified_name=RUNTIME,
        build_dir=str(folder),
        include_path=["src", str(folder / "include")],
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
        super().run()

    def build_extensions(self) -> None:
        try:
            self.try_to_compile("#include <Python.h>")
        except (CCompilerError, ExecError, PlatformError, OSError) as error:
            if MODE:
                raise
            print(f"abut has no C compiler and will run interpreted: {error}", file=sys.stderr)
            self.extensions = []
            return
        flags = self.flags()
        translate_to_c(self.extensions)
        for extension in self.extensions:
            modest = flags != MSVC_FLAGS and "._core." not in extension.name
            extension.extra_compile_args = flags + OUTSIDE_CORE if modest else flags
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
