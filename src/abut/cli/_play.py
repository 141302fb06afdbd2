"""Play a level, the bundled game, or a replay."""

from __future__ import annotations

import argparse
import os
from pathlib import Path

from abut.cli._errors import UsageError
from abut.cli._files import require_writable, write_whole
from abut.cli._games.choosing import choose_game
from abut.cli._games.game import Game
from abut.cli._games.playing import Playing
from abut.cli._games.scripts import script_for
from abut.cli._hero_options import add_hero_options
from abut.cli._level_options import add_level_options, add_view_option
from abut.cli._opening import warn
from abut.cli._picture import picture_path
from abut.cli._printable import printable


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "path",
        metavar="LEVEL",
        nargs="?",
        help="a Tiled map or world, an LDtk project, CSV or text (default: the bundled level)",
    )
    parser.add_argument(
        "--demo", choices=["platformer", "top-down", "shooter", "horde"], help="play a bundled game"
    )
    parser.add_argument("--debug", action="store_true", help="start with the colliders shown")
    parser.add_argument("--record", metavar="FILE", help="save the run as a replay")
    parser.add_argument("--replay", metavar="FILE", help="play back a run of play or check")
    parser.add_argument(
        "--gif", metavar="FILE", help="open no window: save the scripted run or the replay as a GIF"
    )
    parser.add_argument(
        "--picture",
        metavar="FILE",
        type=picture_path,
        help="open no window: save the last frame of the scripted run or the replay",
    )
    add_view_option(parser)
    add_hero_options(parser)
    add_level_options(parser)


def run(args: argparse.Namespace) -> int:
    playing = choose_game(args)
    _import_pygame()
    from abut.cli._screen.window import Window, has_display

    wants_window = args.gif is None and args.picture is None
    if wants_window and not has_display():
        wants_window, args.picture = False, "abut-play.png"
        what = "a scripted run" if playing.replayed is None else "the replay without a window"
        _say(f"There is no display, so this is {what}.")
    _check_outputs([args.record, args.gif, args.picture], [*playing.files, args.replay])
    if playing.warning:
        warn(playing.warning)
    playing.warn_of_images()
    if playing.remark:
        _say(playing.remark)
    if not wants_window:
        _play_unseen(playing, args)
        _record(playing.game, args.record)
        return 0
    try:
        Window(playing, args.debug).run()
    finally:  # a run that Ctrl-C ends is worth as much as any
        _record(playing.game, args.record)
    return 0


def _import_pygame() -> None:
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    try:
        import pygame  # noqa: F401
    except ImportError:
        raise UsageError("play needs pygame: pip install pygame-ce") from None


def _check_outputs(outputs: list[str | None], inputs: list[Path | str | None]) -> None:
    """Before playing, so that a run is not lost to a slip in a file's name."""
    taken = {os.path.realpath(path) for path in inputs if path is not None}
    for path in (path for path in outputs if path is not None):
        real = os.path.realpath(path)
        if real in taken:
            raise UsageError(f"{path}: this run already uses that file; choose another name")
        require_writable(path)
        taken.add(real)


def _play_unseen(playing: Playing, args: argparse.Namespace) -> None:
    from abut.cli._screen.offscreen import play_into_gif, save_picture

    game = playing.game
    inputs = script_for(game) if playing.replayed is None else playing.replayed
    if args.gif is None:
        for buttons in inputs:
            game.step(buttons)
    else:
        play_into_gif(game, inputs, args.gif, args.debug)
    if args.picture is not None:
        save_picture(game, args.picture, args.debug)
    _summarize(game)
    for what, path in ("GIF", args.gif), ("last frame", args.picture):
        if path is not None:
            _say(f"Saved the {what} to {path}")


def _summarize(game: Game) -> None:
    from rich.console import Console
    from rich.table import Column, Table

    _say(f"{game.title}: {game.ending() or 'Not finished.'} {', '.join(game.score())}")
    counts = (Column(heading, justify="right") for heading in ("Began", "Ended"))
    table = Table(f"Contacts in {game.steps:,} steps", *counts)
    for (a, b), began, ended in game.log.totals():
        table.add_row(f"{a} / {b}", f"{began:,}", f"{ended:,}")
    if table.rows:
        Console(markup=False, highlight=False).print(table)


def _record(game: Game, path: str | None) -> None:
    if path is not None:
        write_whole(path, game.replay().to_text().encode())
        _say(f"Saved the replay to {path}")


def _say(line: str) -> None:
    print(printable(line))
