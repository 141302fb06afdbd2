"""What a program pays before its first step."""

import gc
import subprocess
import sys
from functools import partial

import abut
from benchmarks import workloads
from benchmarks.game import Call
from benchmarks.studies import Figure, mean_time, memory_in_use, ratio
from benchmarks.timing import Effort, Timing, time_games

TIMED_IMPORT = "import time; t = time.perf_counter(); import abut; print(time.perf_counter() - t)"


def import_time(effort: Effort) -> Figure:
    """The first import is not counted, since it may have to write the bytecode."""
    command, rounds = [sys.executable, "-c", TIMED_IMPORT], []
    for _ in range(1 + effort.rounds):
        effort.take_turn()
        rounds.append([float(subprocess.check_output(command))])
    return mean_time(Timing(rounds[1:], stepped=False), "in a new process, less Python's own start")


def new_world(effort: Effort) -> Figure:
    """Each is made, dropped and collected, as in a search that makes many."""
    if not workloads.is_installed("pymunk"):
        (timing,) = time_games(effort, _Collected(abut.World))
        return Figure(None, f"{timing}; pymunk is not installed", timing=timing)
    import pymunk

    timings = time_games(effort, _Collected(abut.World), _Collected(pymunk.Space))
    return ratio(*timings, "for pymunk's Space()")


class _Collected(Call):
    def __init__(self, make: type) -> None:
        super().__init__(make, times=20)

    def run(self) -> int:
        super().run()
        gc.collect(0)
        return self.times


def world_bytes(_: Effort) -> Figure:
    abut.World()  # the first may fill caches that all share
    with memory_in_use() as in_use:
        worlds = [abut.World() for _ in range(20)]
        return Figure(in_use() / len(worlds) / 1e3, "held by an empty world")


def new_polygon(effort: Effort) -> Figure:
    make = partial(abut.Polygon, [(0, 0), (16, 2), (18, 16), (1, 14)])
    return mean_time(*time_games(effort, Call(make, times=100)), "of 4 points")
