"""Runs the chosen rows, and reports."""

from argparse import Namespace
from collections.abc import Iterator, Sequence
from pathlib import Path

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn

import abut
from benchmarks import beside, report
from benchmarks.options import select
from benchmarks.races import RaceResult
from benchmarks.rows import ROWS
from benchmarks.timing import FULL, QUICK

MOST_BODIES_INTERPRETED = 20_000


def run(options: Namespace) -> None:
    chosen = select(list(ROWS), options.names)
    names = [name for name in ROWS if name in chosen]
    if options.list:
        print(*names, sep="\n")
        return
    left_out = ""
    if not abut.COMPILED and not options.names:
        names = [name for name in names if ROWS[name].bodies <= MOST_BODIES_INTERPRETED]
        left_out = " The largest scenes are left out when interpreted, unless asked for by name."

    effort, races = QUICK if options.quick else FULL, []
    if options.beside:
        compared = beside.compare(_with_progress(names), options.beside, options.quick)
        sheets = [report.comparison_sheet(*compared)]
    else:
        results = {
            name: ROWS[name].run(effort, options.only_abut) for name in _with_progress(names)
        }
        races = [result for result in results.values() if isinstance(result, RaceResult)]
        sheets = report.sheets(results)
    footnote = report.conditions(effort, {peer for race in races for peer in race.peers}) + left_out

    console = Console()
    if not console.is_terminal:
        console.width = 200
    for sheet in sheets:
        report.show(console, sheet)
    console.print(footnote, style="dim", markup=False, highlight=False)
    if options.markdown:
        _write_whole(options.markdown, report.markdown(sheets, footnote).encode())
    if options.chart:
        _write_chart(options.chart, races)


def _with_progress(rows: Sequence[str]) -> Iterator[str]:
    """Redrawn only between rows: a thread that did it all the time would disturb the timing."""
    console = Console(stderr=True)
    columns = BarColumn(), MofNCompleteColumn(), TimeElapsedColumn(), "{task.description}"
    with Progress(*columns, console=console, auto_refresh=False, transient=True) as progress:
        task = progress.add_task("", total=len(rows))
        for done, row in enumerate(rows):
            progress.update(task, completed=done, description=row, refresh=True)
            if not console.is_terminal:
                console.print(f"{done + 1}/{len(rows)} {row}")
            yield row


def _write_chart(path: Path, races: Sequence[RaceResult]) -> None:
    from benchmarks import chart  # only this needs matplotlib

    compared = [result for result in races if result.peers]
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
