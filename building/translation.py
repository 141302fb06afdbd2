"""From Python to C, by Cython."""

import gc
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

from Cython.Build.SharedModule import generate_shared_module
from Cython.Compiler import Main, Options, Symtab
from Cython.Utils import file_generated_by_this_cython


def translate_all(
    sources: dict[str, Path], inputs: list[Path], folder: Path, options: dict[str, Any], jobs: int
) -> list[Path]:
    """Translate the modules whose source, or any of the `inputs`, is newer than their C."""
    runtime = folder / f"{options['shared_utility_qualified_name']}.c"
    c_files = {folder / f"{name}.c": source for name, source in sources.items()}
    with ProcessPoolExecutor(jobs, initializer=speed_up_cython) as pool:
        # First, because Cython gets it wrong in a process that has translated a module.
        work = [] if is_fresh(runtime, inputs) else [pool.submit(write_runtime, runtime, options)]
        for c_file, source in c_files.items():
            if not is_fresh(c_file, [source, *inputs]):
                work.append(pool.submit(translate, source, c_file, options))
        try:
            for each in work:
                each.result()
        finally:
            pool.shutdown(cancel_futures=True)
    return [runtime, *c_files]


def is_fresh(c_file: Path, inputs: list[Path]) -> bool:
    newest = max(path.stat().st_mtime for path in inputs)
    return file_generated_by_this_cython(str(c_file)) and c_file.stat().st_mtime >= newest


def speed_up_cython() -> None:
    gc.set_threshold(200_000)  # collecting takes a quarter of Cython's time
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
