"""From Python to C, by Cython."""

import gc
import os
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

from Cython.Build.SharedModule import generate_shared_module
from Cython.Compiler import Errors, Main, Options, Symtab
from Cython.Utils import file_generated_by_this_cython


def translate_all(
    sources: dict[str, Path], inputs: list[Path], folder: Path, options: dict[str, Any], jobs: int
) -> Iterator[Path]:
    """Yield each C file once it is newer than its source and all the `inputs`."""
    runtime = folder / f"{options['shared_utility_qualified_name']}.c"
    c_files = {folder / f"{name}.c": source for name, source in sources.items()}
    with ProcessPoolExecutor(jobs, initializer=start_worker, initargs=[folder.resolve()]) as pool:
        work = {}
        if not is_fresh(runtime, inputs):  # first: Cython gets it wrong after any other module
            work[runtime] = pool.submit(write_runtime, Path(runtime.name), options)
        for c_file, source in c_files.items():
            if not is_fresh(c_file, [source, *inputs]):
                work[c_file] = pool.submit(
                    translate, source.relative_to(folder), Path(c_file.name), options
                )
        try:
            for c_file in [runtime, *c_files]:
                if c_file in work:
                    work[c_file].result()
                yield c_file
        finally:
            pool.shutdown(cancel_futures=True)


def is_fresh(c_file: Path, inputs: list[Path]) -> bool:
    newest = max(path.stat().st_mtime for path in inputs)
    return file_generated_by_this_cython(str(c_file)) and c_file.stat().st_mtime >= newest


def start_worker(folder: Path) -> None:
    os.chdir(folder)  # so that a traceback names abut/_world.py, which Python can then quote
    gc.set_threshold(200_000)  # collecting takes a quarter of Cython's time
    Errors.LEVEL = 2  # or each module warns of each `inline` in the core's .pxd
    # A third goes on searching all classes, once for each .pxd, for a lock that abut never uses.
    Symtab.Scope.find_shared_usages_of_type = lambda *_: False


def write_runtime(c_file: Path, options: dict[str, Any]) -> None:
    settings = Options.CompilationOptions(Options.default_options, **options)
    settings.module_name = c_file.stem
    settings.shared_c_file_path = str(c_file)
    settings.shared_utility_qualified_name = None
    error, _ = generate_shared_module(settings)
    if error:
        raise RuntimeError(f"Cython could not write {c_file}: {error}")


def translate(source: Path, c_file: Path, options: dict[str, Any]) -> None:
    settings = Options.CompilationOptions(Options.default_options, **options)
    settings.output_file = str(c_file)
    # The core's objects form no cycles and hold no others, so the collector need not visit them.
    settings.compiler_directives = {
        **settings.compiler_directives,
        "no_gc": "_core" in source.parts,
    }
    if Main.compile_single(source.as_posix(), settings, c_file.stem).num_errors:
        raise RuntimeError(f"Cython could not translate {source}")
