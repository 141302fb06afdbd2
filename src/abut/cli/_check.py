"""Search levels for a way to the goal and to each pickup, and save the proof."""

from __future__ import annotations

import argparse
import json
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from abut.check._check_level import DEFAULT_BUDGET, check_loaded
from abut.check._check_levels import results_of
from abut.check._hero import Hero
from abut.check._result import CheckResult
from abut.cli._check_picture import CheckPicture
from abut.cli._check_report import NOT_MODELLED, Outputs, json_document, report_lines
from abut.cli._files import write_whole
from abut.cli._flag_types import count, folder
from abut.cli._hero_options import add_hero_options, hero_arguments
from abut.cli._level_options import add_level_options, add_view_option, level_arguments, open_level
from abut.cli._printable import printable
from abut.cli._workers import worker_pool

if TYPE_CHECKING:
    from rich.progress import Progress


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = (
        "Exit status: 0 if every goal was reached, 1 if no route to one was found, "
        f"2 if a level could not be checked. {NOT_MODELLED}"
    )
    parser.add_argument(
        "paths", nargs="+", metavar="LEVEL", help="a Tiled map, an LDtk project or a text file"
    )
    parser.add_argument(
        "--out",
        type=folder,
        default="abut-check",
        metavar="FOLDER",
        help="where to save replays and pictures (default: %(default)s)",
    )
    parser.add_argument("--json", action="store_true", help="print the results as JSON")
    parser.add_argument(
        "--all-pickups", action="store_true", help="exit with 1 if a pickup was missed, too"
    )
    parser.add_argument(
        "--budget",
        type=partial(count, least=1),
        default=DEFAULT_BUDGET,
        metavar="MOVES",
        help="how many moves to try in a level; more also looks more finely (default: %(default)s)",
    )
    parser.add_argument(
        "--jobs",
        type=partial(count, least=1),
        default=1,
        metavar="N",
        help="how many levels to check at once, each in a process (default: 1)",
    )
    add_hero_options(parser)
    add_level_options(parser)
    add_view_option(parser)


def run(args: argparse.Namespace) -> int:
    outputs = list(_outputs(args.paths, args.level, args.out))
    results = _check_all(args, outputs)
    if args.json:
        print(json.dumps(json_document(results, outputs), indent=2))
    elif any(result.status != "error" for result in results):
        if len(results) > 1:
            print(f"Reached the goal in {sum(map(bool, results))} of {len(results)} levels.")
        print(NOT_MODELLED)
    return max(_exit_status(result, args.all_pickups) for result in results)


def _check_all(args: argparse.Namespace, outputs: Sequence[Outputs]) -> list[CheckResult]:
    """Each level is reported as soon as it and those before it are done."""
    results = []
    with worker_pool(min(args.jobs, len(args.paths))) as executor, _progress_bar() as bar:
        row = bar.add_task("Searching", total=len(outputs), moves="")

        def show(moves: int) -> None:
            bar.update(row, moves=f"{moves:,} moves")

        tasks = [
            (path, partial(_check_and_save, path, args, files, None if executor else show))
            for path, files in zip(args.paths, outputs, strict=True)
        ]
        for result, files in zip(results_of(tasks, executor), outputs, strict=True):
            results.append(result)
            bar.advance(row)
            if result.status == "error":
                print(f"abut: {printable(result.message)}", file=sys.stderr)
            elif not args.json:
                print("\n".join(map(printable, report_lines(result, files))), flush=True)
    return results


def _exit_status(result: CheckResult, all_pickups: bool) -> int:
    if result.status == "error":
        return 2
    return 1 if not result.reached or (all_pickups and result.missed) else 0


def _outputs(paths: Sequence[str], level_name: str | None, out: Path) -> Iterator[Outputs]:
    """Files named for each level, and numbered where levels share a name."""
    suffix = "" if level_name is None else "-" + re.sub(r"\W+", "-", level_name)[:30]
    taken = set()
    for path in paths:
        name = stem = Path(path).stem + suffix
        number = 1
        while name.casefold() in taken:
            number += 1
            name = f"{stem}-{number}"
        taken.add(name.casefold())
        # A level's tileset is often LEVEL.png, and `out` may be where it is kept.
        yield Outputs(out / f"{name}.replay", out / f"{name}.check.png")


def _check_and_save(
    path: str, args: argparse.Namespace, files: Outputs, progress: Callable[[int], object] | None
) -> CheckResult:
    level = open_level(path, args)
    hero = Hero.for_level(level, **hero_arguments(args))
    result = check_loaded(level, level_arguments(args), hero, args.budget, progress)
    args.out.mkdir(parents=True, exist_ok=True)
    if result.replay is not None:
        write_whole(files.replay, result.replay.encode())
    CheckPicture(level, result).save(files.picture)
    return replace(result, path=path, places=None)


def _progress_bar() -> Progress:
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress, SpinnerColumn, TimeElapsedColumn

    return Progress(
        SpinnerColumn(),
        "{task.description}",
        MofNCompleteColumn(),
        "levels",
        TimeElapsedColumn(),
        "{task.fields[moves]}",
        console=Console(stderr=True, soft_wrap=True),
        transient=True,
        redirect_stdout=sys.stdout.isatty(),  # results that go to a file must stay there
        disable=not sys.stderr.isatty(),
    )
