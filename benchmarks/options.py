"""The command line."""

import argparse
import shutil
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

CHART_SUFFIXES = (".png", ".svg")


def parse(arguments: Sequence[str] | None = None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks",
        description="Time abut against its peers and against itself. "
        "The peers come with: pip install -e '.[bench]'",
    )
    add = parser.add_argument
    add("names", nargs="*", metavar="NAME", help="run only this row, or those whose names hold it")
    add("--list", action="store_true", help="list the rows' names")
    add("--quick", action="store_true", help="two short rounds: shows that it works, and no more")
    add("--only-abut", action="store_true", help="leave out the peers, for profiling")
    add("--interpreted", action="store_true", help="time abut as it runs with no C compiler")
    add(
        "--beside",
        type=_python,
        metavar="PYTHON",
        help="instead of the peers, compare with the build of abut that this Python has",
    )
    add("--markdown", type=_output_file, metavar="FILE", help="also write the tables to a file")
    add("--chart", type=_chart_file, metavar="FILE", help="draw the speed-ups, as .png or .svg")
    options = parser.parse_args(arguments)
    if options.chart and options.only_abut:
        parser.error("--chart compares abut with its peers, so it cannot go with --only-abut")
    if options.beside and (options.chart or options.interpreted):
        parser.error("--beside cannot go with --chart or --interpreted")
    return options


def _python(text: str) -> str:
    """Links are not followed, since a virtual environment's Python is one."""
    if not (found := shutil.which(text)):
        raise argparse.ArgumentTypeError(f"{text} is not a program")
    return str(Path(found).absolute())


def _output_file(text: str) -> Path:
    """Found out now, and not after minutes of running."""
    path = Path(text)
    if not path.parent.is_dir():
        raise argparse.ArgumentTypeError(f"there is no folder {path.parent}")
    if path.is_dir():
        raise argparse.ArgumentTypeError(f"{path} is a folder")
    return path


def _chart_file(text: str) -> Path:
    if Path(text).suffix not in CHART_SUFFIXES:
        raise argparse.ArgumentTypeError(f"{text} must end in {' or '.join(CHART_SUFFIXES)}")
    if not find_spec("matplotlib"):
        raise argparse.ArgumentTypeError("charts need matplotlib, which is not installed")
    return _output_file(text)


def select(known: Sequence[str], wanted: Sequence[str]) -> set[str]:
    """A whole name picks just that row, so "swarm 100" does not bring "swarm 100,000" along."""
    chosen = set()
    for text in wanted:
        matches = [text] if text in known else [name for name in known if text in name]
        if not matches:
            raise SystemExit(f"No row's name holds {text!r}. See them all with --list.")
        chosen.update(matches)
    return chosen or set(known)
