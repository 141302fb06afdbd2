"""The results as tables, for the terminal and as Markdown."""

import os
import platform
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from importlib.metadata import packages_distributions, version
from pathlib import Path

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

import abut
from benchmarks.beside import TOLERANCE, Comparison, Outcome
from benchmarks.races import RaceResult
from benchmarks.rows import ROWS, TABLES
from benchmarks.studies import StudyResult
from benchmarks.timing import Effort, Timing, spread
from benchmarks.units import percent, times, with_spread

VERDICTS = {True: "met", False: "missed", None: ""}
STYLES = {"met": "green", "missed": "bold red"}
PROSE = {"Measure", "Measured", "Fastest peer", "Other peers", "Result"}
RACE_HEADER = ["Workload", "abut", "Fastest peer", "Speed-up", "Target", "Result", "Other peers"]


@dataclass(frozen=True)
class Sheet:
    title: str
    header: list[str]
    rows: list[list[str]]
    note: str = ""


def sheets(results: dict[str, RaceResult | StudyResult]) -> list[Sheet]:
    """The tables that hold any of the results, which are given by their rows' names."""
    tables = []
    for title, rows in TABLES.items():
        found = [results[row.name] for row in rows if row.name in results]
        if found and isinstance(found[0], RaceResult):
            tables += [Sheet(title, RACE_HEADER, list(map(_race_row, found))), _quality(found)]
        else:
            bound = "At least" if found and found[0].study.at_least else "At most"
            header = ["Scene", "Measured", "Figure", bound, "Result"]
            tables.append(Sheet(title, header, list(map(_study_row, found))))
    return [sheet for sheet in tables if sheet.rows]


def _ratios(*ratios: float | None) -> str:
    return " / ".join(times(ratio) for ratio in ratios if ratio)


def _race_row(result: RaceResult) -> list[str]:
    race, speedup = result.race, ""
    fastest, *others = [f"{peer} {result.timings[peer]}" for peer in result.peers] or [""]
    others += [f"{peer} {excuse}" for peer, excuse in result.excuses.items()]
    if result.peers:
        speedup = _ratios(result.speedup, result.speedup_p95)
        speedup = with_spread(speedup, result.spread)
    target, verdict = _ratios(race.target, race.target_p95), VERDICTS[result.met]
    return [race.name, str(result.cost), fastest, speedup, target, verdict, "; ".join(others)]


def _quality(results: Sequence[RaceResult]) -> Sheet:
    gauged = [result for result in results if result.gauges.get("abut")]
    libraries = list(dict.fromkeys(library for result in gauged for library in result.gauges))
    rows = []
    for result in gauged:
        for index, ours in enumerate(result.gauges["abut"]):
            values = {name: percent(gauges[index].value) for name, gauges in result.gauges.items()}
            limit = ["", ""]
            if ours.limit is not None:
                limit = [percent(ours.limit), VERDICTS[not ours.is_over]]
            cells = [values.get(library, "") for library in libraries]
            rows.append([result.race.name, ours.name, *cells, *limit])
    header = ["Workload", "Measure", *libraries, "At most", "Result"]
    note = (
        "Over the timed steps. abut meets a target only within these limits; a peer always counts."
    )
    return Sheet("How well they do it", header, rows, note)


def _study_row(result: StudyResult) -> list[str]:
    study, figure = result.study, result.figure
    value = "" if figure.value is None else with_spread(study.show(figure.value), figure.spread)
    limit = study.show(study.limit) if study.limit else ""
    return [study.name, figure.basis, value, limit, VERDICTS[result.met]]


def comparison_sheet(comparisons: Sequence[Comparison], note: str) -> Sheet:
    header = ["Row", "This build", "The other", "This over the other", "Result"]
    rule = f"A row is met if its mean is at most {times(TOLERANCE)} the other's."
    rows = [_comparison_row(*comparison) for comparison in comparisons]
    return Sheet("Beside another build", header, rows, f"{rule} {note}")


def _comparison_row(name: str, ours: Outcome, theirs: Outcome) -> list[str]:
    def cell(outcome: Outcome) -> str:
        if isinstance(outcome, str):
            return f"cannot run it: {outcome}"
        return str(outcome) if isinstance(outcome, Timing) else ROWS[name].show(outcome)

    cells = [name, cell(ours), cell(theirs)]
    if isinstance(ours, str) or isinstance(theirs, str):
        return [*cells, "", "missed" if isinstance(ours, str) else ""]
    if not isinstance(ours, Timing):
        return [*cells, times(ours / theirs), VERDICTS[ours <= TOLERANCE * theirs]]
    ratios = _ratios(ours.mean / theirs.mean, ours.p95 and ours.p95 / theirs.p95)
    ratios = with_spread(ratios, spread(ours.rounds / theirs.rounds))
    return [*cells, ratios, VERDICTS[ours.mean <= TOLERANCE * theirs.mean]]


def conditions(effort: Effort, peers: Iterable[str]) -> str:
    """What a reader needs to know to compare these figures with their own."""
    packages = packages_distributions()
    software = [
        f"abut {'compiled' if abut.COMPILED else 'interpreted'}",
        f"Python {platform.python_version()}",
        *(
            f"{name} {version(name)}"
            for peer in sorted(peers)
            for name in packages.get(peer, ())[:1]
        ),
    ]
    return (
        "Two figures are the mean / the 95th percentile of single steps, and one is the mean of a "
        f"call, over {effort.rounds} interleaved rounds. ± is half the distance between the "
        "quartiles of the rounds' means. A peer that is too slow is far behind the others, and "
        f"left out. {_processor()}, {os.cpu_count()} cores, {platform.system()}; "
        f"{', '.join(software)}."
    )


def _processor() -> str:
    cpuinfo = Path("/proc/cpuinfo")
    for line in cpuinfo.read_text().splitlines() if cpuinfo.exists() else ():
        if line.startswith("model name"):
            return line.partition(":")[2].strip()
    return platform.processor() or platform.machine()


def show(console: Console, sheet: Sheet) -> None:
    table = Table(title=sheet.title, title_justify="left", title_style="bold", box=box.SIMPLE_HEAD)
    for index, heading in enumerate(sheet.header):
        is_prose = index == 0 or heading in PROSE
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
