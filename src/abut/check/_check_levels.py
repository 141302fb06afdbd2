"""Checks many levels, here or on an executor, so that one failure loses no other result."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from inspect import signature
from typing import TYPE_CHECKING, Any

from abut._scene import checks
from abut.check._check_level import check_level, listed_roles
from abut.check._result import CheckResult
from abut.levels import LevelError

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

Task = tuple[str, Callable[[], CheckResult]]  # a level's path, and the call that checks it


def check_levels(
    paths: Iterable[str | os.PathLike[str]], *, executor: Executor | None = None, **options: Any
) -> list[CheckResult]:
    """Run `check_level` on each path, and return the results in the same order.

    A level that cannot be checked gets the status `"error"`, and the others are not affected.

    Args:
        paths: The files. The executor's workers open them, so they must be able to see them.
        executor: Any `concurrent.futures.Executor`, such as a `ProcessPoolExecutor` or a Dask
            client's `get_executor()`. It is left running. With none, levels are checked in turn.
        **options: Those of `check_level`, for every level.
    """
    if isinstance(paths, str | bytes | os.PathLike):
        raise TypeError(f"paths must be a list of paths, not {checks.show(paths)}")
    if executor is not None and not hasattr(executor, "submit"):
        raise TypeError(f"executor must be an Executor, not {checks.show(executor)}")
    # A misspelt option is no level's fault, so it raises here.
    options |= listed_roles(signature(check_level).bind("", **options).arguments.get("roles", {}))
    tasks = [(os.fspath(path), partial(check_level, path, **options)) for path in paths]
    return list(results_of(tasks, executor))


def results_of(tasks: Sequence[Task], executor: Executor | None) -> Iterator[CheckResult]:
    """Each task's result, in order, as soon as it is there."""
    if executor is None:
        yield from (_guarded(path, task) for path, task in tasks)
        return
    futures = []
    try:
        for _, task in tasks:
            futures.append(_submit(executor, task))
        for (path, _), future in zip(tasks, futures, strict=True):
            yield _guarded(path, future.result)
    finally:
        for future in futures:
            future.cancel()


def _submit(executor: Executor, task: Callable[[], CheckResult]) -> Future[CheckResult]:
    from concurrent.futures import BrokenExecutor, Future  # slow to import

    try:
        return executor.submit(task)
    except BrokenExecutor as error:  # a pool takes no more once a worker has died
        refused: Future[CheckResult] = Future()
        refused.set_exception(error)
        return refused


def _guarded(path: str, outcome: Callable[[], CheckResult]) -> CheckResult:
    try:
        return outcome()
    except LevelError as error:
        return CheckResult(path, "error", str(error))
    except Exception as error:
        return CheckResult(path, "error", f"{path}: {type(error).__name__}: {error}")
