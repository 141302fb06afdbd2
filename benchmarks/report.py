"""The results as tables, for the terminal and as Markdown."""

import os
import platform
from collections.abc import Sequence
from dataclasses import dataclass
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

import abut
from benchmarks.races import NO_SUCH_FEATURE, TOO_SLOW, RaceResult
from benchmarks.scaling import StudyResult
from benchmarks.timing import Effort, spread
from benchmarks.units import duration, times, with_spread

VERDICTS = {True: "met", False: "missed", None: ""}
STYLES = {"met": "green", "missed": "bold red", TOO_SLOW: "dim", NO_SUCH_FEATURE: "dim"}


@dataclass(frozen=True)
class Sheet:
    title: str
    header: list[str]
    rows: list[list[str]]
    note: str = ""


def sheets(
    races: Sequence[RaceResult], studies: Sequence[StudyResult], names: Sequence[str]
) -> list[Sheet]:
    both = [
        Sheet(
            "Against the peers",
            ["Workload", *names, "Speed-up", "Target", "Result"],
            [_race_row(result, names) for result in races],
            "Times are for one step or call. The speed-up is over the fastest peer. "
            f"{TOO_SLOW.capitalize()}: left out, being far behind the other peers. "
            f"{NO_SUCH_FEATURE}: the library has nothing of the kind.",
        ),
        Sheet(
            "Against itself",
            ["Scene", "Measured", "Figure", "At most", "Result"],
            [_study_row(result) for result in studies],
        ),
    ]
    return [sheet for sheet in both if sheet.rows]


def _race_row(result: RaceResult, names: Sequence[str]) -> list[str]:
    cells = result.excuses | {
        name: with_spread(duration(timing.median), timing.spread)
        for name, timing in result.timings.items()
    }
    speedup = ""
    if result.fastest_peer:
        speedup = with_spread(times(result.speedup), spread(result.speedup_by_round))
    target = times(result.race.target) if result.race.target else ""
    return [result.race.name, *map(cells.get, names), speedup, target, VERDICTS[result.met]]


def _study_row(result: StudyResult) -> list[str]:
    study, figure = result.study, result.figure
    value = with_spread(study.show(figure.value), figure.spread)
    limit = study.show(study.limit) if study.limit else ""
    return [study.name, figure.basis, value, limit, VERDICTS[result.met]]


def conditions(effort: Effort, names: Sequence[str]) -> str:
    """What a reader needs to know to compare these figures with their own."""
    software = [
        f"abut {'compiled' if abut.COMPILED else 'interpreted'}",
        f"Python {platform.python_version()}",
        *filter(None, (_version(name) for name in names if name != "abut")),
    ]
    return (
        f"Medians of {effort.rounds} interleaved rounds, ± half the distance between the quartiles."
        f" {_processor()}, {os.cpu_count()} cores, {platform.system()}; {', '.join(software)}."
    )


def _version(name: str) -> str | None:
    package = "pygame-ce" if name == "pygame" else name
    try:
        return f"{package} {version(package)}"
    except PackageNotFoundError:
        return None


def _processor() -> str:
    cpuinfo = Path("/proc/cpuinfo")
    for line in cpuinfo.read_text().splitlines() if cpuinfo.exists() else ():
        if line.startswith("model name"):
            return line.partition(":")[2].strip()
    return platform.processor() or platform.machine()


def show(console: Console, sheet: Sheet) -> None:
    table = Table(title=sheet.title, title_justify="left", title_style="bold", box=box.SIMPLE_HEAD)
    for index, heading in enumerate(sheet.header):
        is_prose = index == 0 or heading in ("Measured", "Result")
        table.add_column(heading, justify="left" if is_prose else "right", overflow="fold")
    for row in sheet.rows:
        table.add_row(*(Text(cell, STYLES.get(cell, "")) for cell in row))
    console.print(table)
    if sheet.note:
        console.print(Text(f"{sheet.note}\n", "dim"))


def markdown(tables: Sequence[Sheet], footnote: str) -> str:
    paragraphs = []
    for sheet in tables:
        rows = [sheet.header, ["---"] * len(sheet.header), *sheet.rows]
        table = "\n".join(f"| {' | '.join(row)} |" for row in rows)
        paragraphs += [f"### {sheet.title}", table, sheet.note]
    return "\n\n".join(filter(None, [*paragraphs, footnote])) + "\n"
