"""Print a level's layers and roles, and save a picture of its colliders."""

from __future__ import annotations

import argparse
import os
from typing import TYPE_CHECKING

from abut.cli._errors import UsageError
from abut.cli._level_options import add_level_options, add_view_option, level_arguments
from abut.cli._opening import files_of, open_room, warn_of_images
from abut.cli._picture import Picture, picture_path
from abut.cli._printable import printable
from abut.levels import Level
from abut.levels._errors import listed

if TYPE_CHECKING:
    from rich.table import Table


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "path", metavar="LEVEL", help="a Tiled map or world, an LDtk project, CSV or text"
    )
    parser.add_argument(
        "--picture",
        metavar="FILE",
        type=picture_path,
        default="abut-show.png",
        help="where to save the picture (default: %(default)s)",
    )
    add_view_option(parser)
    add_level_options(parser)


def run(args: argparse.Namespace) -> int:
    from rich.console import Console

    level = open_room(args.path, view=args.view, **level_arguments(args))
    if any(os.path.realpath(args.picture) == os.path.realpath(file) for file in files_of([level])):
        raise UsageError(f"{args.picture}: the level uses that file; choose another name")
    warn_of_images([level])
    # With markup and emoji off, a layer called [bold] or :smile: is shown as it is.
    console = Console(markup=False, emoji=False, highlight=False)
    console.print(printable(_heading(level)), style="bold", soft_wrap=True)
    console.print(_layer_table(level))
    for line in level.guesses + _remarks(level):
        console.print(printable(line), soft_wrap=True)
    Picture(level, with_art=True).save(args.picture)
    console.print(printable(f"Saved a picture of the colliders to {args.picture}"), soft_wrap=True)
    return 0


def _numbers(*values: float, between: str = ", ") -> str:
    return between.join(f"{value:.8g}" for value in values)


def _heading(level: Level) -> str:
    size, tile = _numbers(*level.size, between=" by "), _numbers(*level.tile_size, between=" by ")
    return f"{level.name}: {size} pixels, in tiles of {tile}"


def _layer_table(level: Level) -> Table:
    from rich.table import Column, Table
    from rich.text import Text

    table = Table(
        Column("Layer", overflow="fold"),
        "Kind",
        Column("Count", justify="right"),
        Column("Bounds", no_wrap=True),
        "Roles",
    )
    for layer in level.layers:
        bounds = _numbers(*layer.bounds or ())
        name = Text(printable(layer.name))
        table.add_row(name, layer.kind, f"{layer.count:,}", bounds, ", ".join(layer.roles))
    return table


def _remarks(level: Level) -> list[str]:
    remarks = []
    if len(level._rooms) > 1:
        names = listed(room.name for room in level._rooms)
        remarks.append(f"The file has {len(level._rooms)} rooms, for --level: {names}.")
    if not level._has_solids:
        remarks.append("Nothing is solid. Say what is with --solid NAME.")
    if level.spawn is None:
        remarks.append("There is no spawn. Add an object called player, or use --spawn NAME.")
    else:
        remarks.append(f"The player starts at {_numbers(*level.spawn)}.")
    return remarks
