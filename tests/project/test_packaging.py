"""What a build holds, in each mode. The real setup.py builds a one-module stand-in for abut."""

import os
import re
import runpy
import shutil
import subprocess
import sys
import tarfile
import zipfile
from importlib import import_module
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path

import pytest

import abut

ROOT = Path(__file__).parents[2]
PACKAGE = Path(abut.__file__).parent
TWINS = {"native", "unlocked"}
LIBRARY = f"_library{EXTENSION_SUFFIXES[0]}"

# Takes no time. Its object files and libraries hold its arguments, and its inputs after them.
FAKE_COMPILER = r"""#!/bin/sh
for word; do
    [ "$last" = -o ] && output=$word
    case $word in *.c | *.o) [ "$last" = -o ] || inputs="$inputs $word" ;; esac
    last=$word
done
[ -n "$REFUSE" ] && grep -q "$REFUSE" $inputs && exit 1
{ echo "$@"; cat $inputs; } >"$output"
"""
FAKE_ZIG = "import os, sys; os.execv(os.environ['ZIG'], sys.argv)"
NO_COMPILER = {"CC": "no-such-compiler"}


class Project:
    def __init__(self, folder):
        self.folder = folder
        self.core = folder / "src" / "abut" / "_core"
        self.core.mkdir(parents=True)
        for name in ("setup.py", "pyproject.toml", "MANIFEST.in", "README.md"):
            shutil.copy(ROOT / name, folder)
        shutil.copytree(ROOT / "building", folder / "building")
        for name in ("../__init__.py", "../py.typed", "__init__.py", "native.py", "native.pxd"):
            (self.core / name).touch()
        for module in runpy.run_path(str(ROOT / "setup.py"))["INLINED"]:
            inlined = folder.joinpath("src", *module.split(".")).with_suffix(".py")
            inlined.parent.mkdir(parents=True, exist_ok=True)
            inlined.touch()
        for twin in ("pointers", "checked"):
            (self.core / "storage" / f"memory_{twin}.pxi").touch()
        (self.core / "engine.py").write_text("def item(row, i):\n    return row[i]\n")
        (self.core / "engine.pxd").write_text("cpdef double item(double[::1] row, int i)\n")
        self.library = self.core.parent / LIBRARY
        (folder / "ziglang.py").write_text(FAKE_ZIG)
        self.compiler = folder / "fake-cc"
        self.compiler.write_text(FAKE_COMPILER)
        self.compiler.chmod(0o755)

    def call(self, hook, **settings):
        """Call one of the build's hooks, as pip would."""
        shutil.rmtree(self.folder / "dist", ignore_errors=True)
        defaults = {"ABUT_BUILD": "", "CC": str(self.compiler), "LDSHARED": str(self.compiler)}
        defaults["ZIG"] = "no-such-zig"
        return subprocess.run(
            [sys.executable, "-c", f"from setuptools import build_meta; print(build_meta.{hook})"],
            cwd=self.folder,
            env=os.environ | defaults | settings,
            capture_output=True,
            text=True,
        )

    def run(self, kind, **settings):
        return self.call(f"build_{kind}('dist')", **settings)

    def build(self, kind, **settings):
        result = self.run(kind, **settings)
        assert result.returncode == 0, result.stderr
        (archive,) = (self.folder / "dist").iterdir()
        return archive

    def wheel(self, **settings):
        with zipfile.ZipFile(self.build("wheel", **settings)) as wheel:
            return set(wheel.namelist())


@pytest.fixture
def project(tmp_path):
    pytest.importorskip("Cython")
    pytest.importorskip("setuptools")
    if os.name != "posix":
        pytest.skip("the fake compiler is a shell script")
    return Project(tmp_path)


def compiled(names):
    return {Path(name).name.split(".")[0] for name in names if str(name).endswith(".so")}


@pytest.mark.slow
def test_a_wheel_holds_its_own_modules_and_their_sources(project):
    leftover = project.folder / "build/lib-compiled/abut/_core/old.cpython-39-darwin.so"
    leftover.parent.mkdir(parents=True)
    leftover.touch()
    names = project.wheel()
    assert compiled(names) == {"_library"}
    assert {"abut/py.typed", "abut/_core/engine.py", "abut/_core/consts.py"} <= names
    assert [name for name in names if name.endswith(".c")] == []

    assert compiled(project.wheel(**NO_COMPILER)) == set()


@pytest.mark.slow
def test_a_compile_error_fails_the_install(project):
    assert project.run("wheel", REFUSE="PyInit__amalgam").returncode != 0


def test_zig_is_fetched_only_where_there_is_no_compiler(project):
    def requirements(**settings):
        return project.call("get_requires_for_build_wheel()", **settings).stdout.splitlines()[-1]

    assert requirements() == "[]"
    assert "ziglang" in requirements(**NO_COMPILER)


@pytest.mark.slow
def test_zig_builds_for_any_processor_where_there_is_no_compiler(project):
    project.build("editable", ZIG=str(project.compiler), **NO_COMPILER)
    assert {"-mcpu=baseline", "-ffp-contract=off"} <= set(project.library.read_text().split())


def test_missing_python_headers_give_an_interpreted_wheel(project):
    names = project.wheel(REFUSE="Python.h")
    assert "abut/_core/engine.py" in names
    assert compiled(names) == set()


@pytest.mark.parametrize("mode", ["compiled", "checked"])
def test_a_build_that_must_compile_fails_without_a_compiler(project, mode):
    result = project.run("wheel", ABUT_BUILD=mode, **NO_COMPILER)
    assert result.returncode != 0
    assert "no-such-compiler" in result.stderr


def test_an_unknown_mode_is_refused(project):
    assert "compiled, checked or pure, not 'fast'" in project.run("wheel", ABUT_BUILD="fast").stderr


def test_a_pure_wheel_suits_any_platform(project):
    assert project.build("wheel", ABUT_BUILD="pure").name.endswith("-py3-none-any.whl")


@pytest.mark.parametrize("settings", [{"ABUT_BUILD": "pure"}, NO_COMPILER], ids=str)
def test_an_interpreted_editable_install_removes_compiled_modules(project, settings):
    project.library.touch()
    project.build("editable", **settings)
    assert not project.library.exists()


@pytest.mark.slow
def test_an_editable_install_replaces_the_last_build(project):
    bounds_check = "__Pyx_RaiseBufferIndexError("
    project.build("editable")
    assert bounds_check not in project.library.read_text()
    assert "-ffp-contract=off" in project.library.read_text()
    assert "--param" in project.library.read_text()

    project.build("editable", ABUT_BUILD="checked", REFUSE="not gcc")
    assert bounds_check in project.library.read_text()
    assert "-ffp-contract=off" in project.library.read_text()
    assert "--param" not in project.library.read_text()


@pytest.mark.slow
def test_a_change_to_any_pxd_translates_every_module_again(project):
    c_file = project.folder / "build/compiled/abut._core._amalgam.c"
    version = pytest.importorskip("Cython").__version__
    out_of_date = f"/* Generated by Cython {version} */\n/* out of date */"
    project.build("wheel")
    c_file.write_text(out_of_date)
    project.build("wheel")
    assert c_file.read_text() == out_of_date

    (project.core / "native.pxd").write_text("cdef int changed\n")
    project.build("wheel")
    assert c_file.read_text() != out_of_date


def test_an_sdist_holds_declarations_and_nothing_generated(project):
    project.library.touch()
    (project.folder / "build").mkdir()
    (project.folder / "build" / "engine.c").touch()
    with tarfile.open(project.build("sdist")) as sdist:
        names = {Path(name).name for name in sdist.getnames()}
    assert {"setup.py", "engine.py", "engine.pxd", "native.pxd", "py.typed"} <= names
    assert [name for name in names if name.endswith((".c", ".so"))] == ["loader.c"]


def test_the_install_is_compiled_wholly_or_not_at_all():
    stems = [pxd.with_suffix("") for pxd in PACKAGE.rglob("*.pxd") if pxd.stem not in TWINS]
    declared = {".".join(stem.relative_to(PACKAGE.parent).parts) for stem in stems}
    built = {name for name in declared if not import_module(name).__file__.endswith(".py")}
    assert "abut._world" in declared
    assert built == (declared if abut.COMPILED else set())


def test_only_the_checked_build_needs_cythons_memory_views():
    """The others leave out the code for them."""
    views = re.compile(r"\w\[:[:1, ]*\]")
    users = [path.name for path in PACKAGE.rglob("*.px[di]") if views.search(path.read_text())]
    assert users == ["memory_checked.pxi"]


def test_editors_find_sources_and_types_in_the_install():
    assert (PACKAGE / "py.typed").exists()
    assert [pxd for pxd in PACKAGE.rglob("*.pxd") if not pxd.with_suffix(".py").exists()] == []


def test_only_the_interpreted_build_warns_at_import():
    command = [sys.executable, "-c", "import abut"]
    warning = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert ("abut is running interpreted" in warning) != abut.COMPILED


def test_constants_and_small_functions_are_declared_to_the_compiler(tmp_path):
    pytest.importorskip("setuptools")
    source = tmp_path / "small.py"
    source.write_text("A = 2\nB = A * 0.25\n\n\ndef half(x: int) -> float:\n    return x * B\n")
    lines = runpy.run_path(str(ROOT / "setup.py"))["inline_declarations"](source).splitlines()
    assert [line.strip() for line in lines] == [
        *("cdef enum:", "A = 2"),
        *('cdef extern from "<math.h>":', 'double B "(0.5)"'),
        *("cdef inline double half(long long x) noexcept nogil:", "return x * B"),
    ]
