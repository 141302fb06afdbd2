"""Runs rows in two builds of abut, each in a process of its own, taking turns round by round.

A worker reads a row's name, and then answers each line with `null` when its round is over, or with
the row's outcome when the row is. So only one of the two ever runs.
"""

import json
import os
import subprocess
import sys
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any, NamedTuple

from benchmarks.timing import FULL, QUICK, Timing

TOLERANCE = 1.1  # how many times the other build's cost a row may take

Outcome = Timing | float | str  # a time, a figure such as bytes, or why the row could not be run


class Comparison(NamedTuple):
    name: str
    ours: Outcome
    theirs: Outcome


class Worker:
    def __init__(self, python: str, quick: bool, environment: dict[str, str]) -> None:
        self.python = python
        self.process = subprocess.Popen(
            [python, "-m", "benchmarks.beside", *["--quick"] * quick],
            cwd=Path(__file__).parents[1],
            env=environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )
        self.build = self._answer()

    def ask(self, line: str) -> Outcome | None:
        print(line, file=self.process.stdin, flush=True)
        answer = self._answer()
        return Timing(**answer) if isinstance(answer, dict) else answer

    def _answer(self) -> Any:
        if line := self.process.stdout.readline():
            return json.loads(line)
        raise SystemExit(f"{self.python} stopped. It needs abut, and what abut needs.")

    def close(self) -> None:
        self.process.kill()
        self.process.communicate()


def compare(names: Iterable[str], python: str, quick: bool) -> tuple[list[Comparison], str]:
    """The comparisons, and a sentence on what was compared."""
    # The other Python must find its own abut, and not this one.
    theirs_alone = {key: value for key, value in os.environ.items() if key != "PYTHONPATH"}
    with (
        closing(Worker(sys.executable, quick, dict(os.environ))) as ours,
        closing(Worker(python, quick, theirs_alone)) as theirs,
    ):
        comparisons = [Comparison(name, *_take_turns(name, ours, theirs)) for name in names]
    (our_file, _), (their_file, kind) = ours.build, theirs.build
    note = "Both are the same build." if our_file == their_file else f"The other build is {kind}."
    return comparisons, note


def _take_turns(name: str, *workers: Worker) -> list[Outcome]:
    outcomes = {worker: worker.ask(name) for worker in workers}
    while playing := [worker for worker in workers if outcomes[worker] is None]:
        for worker in playing:
            outcomes[worker] = worker.ask("go on")
    return list(outcomes.values())


def _serve(quick: bool) -> Iterator[Any]:
    import abut
    from benchmarks.rows import ROWS

    def take_turn() -> None:
        print("null", flush=True)
        input()

    yield abut.__file__, "compiled" if abut.COMPILED else "interpreted"
    effort = replace(QUICK if quick else FULL, take_turn=take_turn)
    while name := sys.stdin.readline().rstrip("\n"):
        try:
            cost = ROWS[name].run(effort, only_abut=True).cost
        except Exception as error:  # such as a call that an older build lacks
            cost = f"{type(error).__name__}: {error}"
        yield asdict(cost) if isinstance(cost, Timing) else cost


if __name__ == "__main__":
    for answer in _serve("--quick" in sys.argv):
        print(json.dumps(answer), flush=True)
