"""Parses the command line, runs a command, and reports its failure in one line."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import metadata

from abut.check._replay import ReplayError
from abut.cli import _check, _play, _show
from abut.cli._errors import UsageError
from abut.cli._printable import printable
from abut.levels import LevelError

# Each has `add_arguments(parser)` and `run(args) -> int`. Its docstring's first line is its help.
_COMMANDS = {
    "play": _play,
    "show": _show,
    "check": _check,
}

_BAD_INPUT = 2
# As a shell reports SIGINT and SIGPIPE.
_INTERRUPTED = 130
_PIPE_CLOSED = 141


def main(argv: Sequence[str] | None = None) -> int:
    """Run the `abut` command and return its exit status."""
    if isinstance(sys.stdout, io.TextIOWrapper):  # a level's names may not fit the terminal
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        args = _parser().parse_args(argv)
        status: int = _COMMANDS[args.command].run(args)
        sys.stdout.flush()
    except KeyboardInterrupt:
        print("abut: interrupted", file=sys.stderr)
        return _INTERRUPTED
    except BrokenPipeError:
        # Python flushes again as it exits, and would complain again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return _PIPE_CLOSED
    except (LevelError, ReplayError, UsageError, OSError) as error:
        print(f"abut: {printable(_describe(error))}", file=sys.stderr)
        return _BAD_INPUT
    return status


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="abut", description="Collision and movement for 2D games."
    )
    parser.add_argument("--version", action="version", version=f"abut {_version()}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, module in _COMMANDS.items():
        summary = (module.__doc__ or "").partition("\n")[0]
        module.add_arguments(commands.add_parser(name, help=summary, description=summary))
    return parser


def _version() -> str:
    try:
        return metadata.version("abut")
    except metadata.PackageNotFoundError:
        return "(not installed)"


def _describe(error: Exception) -> str:
    if isinstance(error, OSError) and error.filename and error.strerror:
        return f"{error.filename}: {error.strerror}"
    return str(error)
