"""A pool of processes that Ctrl-C ends at once."""

from __future__ import annotations

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from concurrent.futures import Executor


@contextmanager
def worker_pool(jobs: int) -> Iterator[Executor | None]:
    """None for one job, which is best done in this process."""
    if jobs == 1:
        yield None
        return
    import multiprocessing
    from concurrent.futures import ProcessPoolExecutor

    if sys.platform == "win32":
        jobs = min(jobs, 61)  # all that Windows can wait for at once
    others = set(multiprocessing.active_children())
    with ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _ignore_ctrl_c) as pool:
        try:
            yield pool
        except BaseException:  # such as Ctrl-C, which must not wait for the work to end
            for worker in set(multiprocessing.active_children()) - others:
                worker.terminate()
            raise


def _ignore_ctrl_c() -> None:
    """Ctrl-C reaches the whole process group, and only the parent should answer it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
