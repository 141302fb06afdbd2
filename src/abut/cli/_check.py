"""Search levels for a way to the goal and to each pickup, and save the proof."""

from __future__ import annotations

import argparse
import json
import re
import shlex
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from abut.check._hero import Hero
from abut.check._many import results_of
from abut.check._one import DEFAULT_BUDGET, check_loaded
from abut.check._result import CheckResult
from abut.cli._check_picture import CheckPicture
from abut.cli._files import write_whole
from abut.cli._hero_options import add_hero_options, count, hero_arguments
from abut.cli._level_options import add_level_options, level_arguments, open_level
from abut.cli._printable import printable

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from rich.progress import Progress

_NOT_MODELLED = "Not modelled: the game's own enemies, moving platforms, doors and scripts."
_JSON_VERSION = 1
_MOST_LISTED = 8


class _Outputs(NamedTuple):
    replay: Path
    picture: Path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = (
        "Exit status: 0 if every goal was reached, 1 if no route to one was found, "
        f"2 if a level could not be checked. {_NOT_MODELLED}"
    )
    parser.add_argument(
        "paths", nargs="+", metavar="LEVEL", help="a Tiled map, an LDtk project or a text file"
    )
    parser.add_argument(
        "--out",
        type=_folder,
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


def _folder(text: str) -> Path:
    if any(path.is_file() for path in (Path(text), *Path(text).parents)):
        raise argparse.ArgumentTypeError(f"{text!r} is a file, not a folder")
    return Path(text)


def run(args: argparse.Namespace) -> int:
    outputs = list(_outputs(args.paths, args.level, args.out))
    results = []
    with _executor(min(args.jobs, len(args.paths))) as executor, _progress_bar() as bar:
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
                print("\n".join(map(printable, _report(result, files))), flush=True)
    if args.json:
        print(json.dumps(_document(results, outputs), indent=2))
    elif any(result.status != "error" for result in results):
        if len(results) > 1:
            print(f"Reached the goal in {sum(map(bool, results))} of {len(results)} levels.")
        print(_NOT_MODELLED)
    return max(_exit_status(result, args.all_pickups) for result in results)


def _exit_status(result: CheckResult, all_pickups: bool) -> int:
    if result.status == "error":
        return 2
    return 1 if not result.reached or (all_pickups and result.missed) else 0


def _outputs(paths: Sequence[str], level_name: str | None, folder: Path) -> Iterator[_Outputs]:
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
        # A level's tileset is often LEVEL.png, and `folder` may be where it is kept.
        yield _Outputs(folder / f"{name}.replay", folder / f"{name}.check.png")


def _check_and_save(
    path: str, args: argparse.Namespace, files: _Outputs, progress: Callable[[int], object] | None
) -> CheckResult:
    level = open_level(path, args)
    hero = Hero.for_level(level, **hero_arguments(args))
    result = check_loaded(level, level_arguments(args), hero, args.budget, progress)
    args.out.mkdir(parents=True, exist_ok=True)
    if result.replay is not None:
        write_whole(files.replay, result.replay.encode())
    CheckPicture(level, result).save(files.picture)
    return replace(result, path=path, places=None)


@contextmanager
def _executor(jobs: int) -> Iterator[Executor | None]:
    if jobs == 1:
        yield None
        return
    import multiprocessing
    from concurrent.futures import ProcessPoolExecutor

    others = set(multiprocessing.active_children())
    with ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _start_worker) as pool:
        try:
            yield pool
        except BaseException:  # such as Ctrl-C, which must not wait for the searches to end
            for worker in set(multiprocessing.active_children()) - others:
                worker.terminate()
            raise


def _start_worker() -> None:
    """Ctrl-C reaches the whole process group, and only the parent should answer it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)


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


def _report(result: CheckResult, files: _Outputs) -> Iterator[str]:
    yield f"{result.path}: {result.message}"
    if result.missed:
        places = ", ".join(f"({x:.8g}, {y:.8g})" for x, y in result.missed[:_MOST_LISTED])
        rest = len(result.missed) - _MOST_LISTED
        yield f"  Missed:  {places}" + (f" and {rest:,} more" if rest > 0 else "")
    yield f"  Hero:    {_as_flags(result.hero)}"
    yield f"  Picture: {files.picture}"
    if result.reached:
        yield "  Proof:   abut play " + shlex.join([result.path, "--replay", str(files.replay)])


def _as_flags(hero: dict[str, Any]) -> str:
    flags = (
        "--size {size[0]:g} {size[1]:g} --run-speed {run_speed:g} "
        "--jump-height {jump_height:g} --jump-time {jump_time:g}"
    ).format(**hero)
    air_jumps = f" --air-jumps {hero['air_jumps']}" if hero["air_jumps"] else ""
    return flags + air_jumps + (" --wall-jump" if hero["wall_jump"] else "")


def _document(results: Sequence[CheckResult], outputs: Sequence[_Outputs]) -> dict[str, Any]:
    levels = [
        {
            "path": result.path,
            "status": result.status,
            "message": result.message,
            "route_seconds": result.route_seconds,
            "pickups": result.pickups,
            "missed": result.missed,
            "hero": result.hero or None,
            "moves": result.moves,
            "replay": str(files.replay) if result.reached else None,
            "picture": None if result.status == "error" else str(files.picture),
        }
        for result, files in zip(results, outputs, strict=True)
    ]
    return {"version": _JSON_VERSION, "note": _NOT_MODELLED, "levels": levels}
