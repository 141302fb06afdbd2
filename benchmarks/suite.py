"""Runs the chosen rows of both tables, and reports."""

from argparse import Namespace
from collections.abc import Iterator, Sequence
from pathlib import Path

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn

import abut
from benchmarks import contestants, report
from benchmarks.options import select
from benchmarks.races import RACES, Race, RaceResult
from benchmarks.scaling import STUDIES, Study, StudyResult
from benchmarks.timing import FULL, QUICK

MOST_BODIES_INTERPRETED = 20_000


def run(options: Namespace) -> None:
    rows = _chosen_rows(options.names)
    if options.list:
        print(*(row.name for row in rows), sep="\n")
        return
    names = ["abut"] if options.only_abut else list(contestants.PACKAGES)
    effort = QUICK if options.quick else FULL
    footnote = report.conditions(effort, names)
    if not abut.COMPILED and not options.names:
        rows = [row for row in rows if row.bodies <= MOST_BODIES_INTERPRETED]
        footnote += " The largest scenes are left out when interpreted, unless asked for by name."

    races: list[RaceResult] = []
    studies: list[StudyResult] = []
    for row in _with_progress(rows):
        if isinstance(row, Race):
            races.append(row.run(names, effort))
        else:
            studies.append(row.run(effort))

    sheets = report.sheets(races, studies, names)
    console = Console()
    if not console.is_terminal:
        console.width = 160
    for sheet in sheets:
        report.show(console, sheet)
    console.print(footnote, style="dim", markup=False, highlight=False)
    if options.markdown:
        _write_whole(options.markdown, report.markdown(sheets, footnote).encode())
    if options.chart:
        _write_chart(options.chart, races)


def _chosen_rows(wanted: Sequence[str]) -> list[Race | Study]:
    rows = [*RACES, *STUDIES]
    chosen = select([row.name for row in rows], wanted)
    return [row for row in rows if row.name in chosen]


def _with_progress(rows: Sequence[Race | Study]) -> Iterator[Race | Study]:
    """Redrawn only between rows: a thread that did it all the time would disturb the timing."""
    console = Console(stderr=True)
    columns = BarColumn(), MofNCompleteColumn(), TimeElapsedColumn(), "{task.description}"
    with Progress(*columns, console=console, auto_refresh=False, transient=True) as progress:
        task = progress.add_task("", total=len(rows))
        for done, row in enumerate(rows):
            progress.update(task, completed=done, description=row.name, refresh=True)
            if not console.is_terminal:
                console.print(f"{done + 1}/{len(rows)} {row.name}")
            yield row


def _write_chart(path: Path, races: Sequence[RaceResult]) -> None:
    from benchmarks import chart  # only this needs matplotlib

    compared = [result for result in races if result.fastest_peer]
    if not compared:
        raise SystemExit(f"{path} was not drawn: no peer took part in these rows.")
    _write_whole(path, chart.draw(compared, path.suffix[1:]))


def _write_whole(path: Path, content: bytes) -> None:
    draft = path.with_name(f"{path.name}.part")
    try:
        draft.write_bytes(content)
        draft.replace(path)
    except OSError as error:
        draft.unlink(missing_ok=True)
        raise SystemExit(f"Cannot write {path}: {error.strerror}") from error
