"""From C to one library, which loads in a fraction of the time that many would take."""

from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from building.compilers import Compiler

LOADER = Path("building", "loader.c")


def build_library(
    compiler: Compiler, c_files: Iterable[Path], folder: Path, library: Path, jobs: int
) -> None:
    """Each C file is named after its module. The folder is for what is made on the way."""
    in_core, outside_core = compiler.flags()

    def compile_module(c_file: Path) -> str:
        module = c_file.stem
        flags = in_core if "._core." in module else outside_core
        # Cython names this function after the last part of the module's name, which others share.
        rename = f"-DPyInit_{module.rpartition('.')[2]}={init_of(module)}"
        return compiler.compile(c_file, folder, [*flags, rename, "-DCYTHON_NO_PYINIT_EXPORT"])

    folder.mkdir(parents=True, exist_ok=True)
    library.parent.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(jobs) as pool:
        objects = {c_file.stem: pool.submit(compile_module, c_file) for c_file in c_files}
    table = [f'MODULE("{module}", {init_of(module)})\n' for module in objects]
    (folder / "modules.h").write_text("".join(table))
    loader = compiler.compile(LOADER, folder, [*outside_core, f"-I{folder}"])
    compiler.link([loader, *(each.result() for each in objects.values())], library)


def init_of(module: str) -> str:
    return "init_" + module.replace(".", "_")
