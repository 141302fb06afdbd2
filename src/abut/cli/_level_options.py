"""The flags of every command that opens a level."""

import argparse
import os
from typing import Any

from abut.levels import Level, load_level

_ROLE_HELP = {
    "solid": "what blocks from every side; turns off every guess but the spawn's",
    "one_way": "what blocks only from above",
    "ladder": "what can be climbed",
    "hazard": "what hurts",
    "pickup": "what is collected",
    "goal": "what ends the level",
    "spawn": "where the player starts",
}


def add_level_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--level", metavar="NAME", help="which level of an LDtk project or a Tiled world"
    )
    roles = parser.add_argument_group(
        "roles",
        "Roles are guessed. To decide for yourself, give the name of a layer, class, object "
        "or IntGrid value. Repeat a flag to give several.",
    )
    for role, text in _ROLE_HELP.items():
        roles.add_argument(
            f"--{role.replace('_', '-')}", action="append", metavar="NAME", help=text
        )


def add_view_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--view", choices=["side", "top"], help="how the level is seen (default: guessed)"
    )


def level_arguments(args: argparse.Namespace) -> dict[str, Any]:
    """The keyword arguments for `load_level` that the flags stand for."""
    roles = {role: getattr(args, role) for role in _ROLE_HELP if getattr(args, role) is not None}
    return {"name": args.level, **roles}


def open_level(path: str | os.PathLike[str], args: argparse.Namespace) -> Level:
    """One level alone, as the search takes it."""
    return load_level(path, view=args.view, **level_arguments(args))
