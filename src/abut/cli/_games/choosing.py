"""Which game the command line asks for."""

from __future__ import annotations

import argparse
import os
from pathlib import Path, PureWindowsPath

from abut._build import COMPILED
from abut.check._hero import Hero
from abut.check._replay import PLAIN, Replay, ReplayError, read_replay
from abut.cli._errors import UsageError
from abut.cli._games.horde import FULL_HORDE, HORDES, LIGHT_HORDE, Horde
from abut.cli._games.platform_game import (
    BUNDLED_LEVEL,
    BUNDLED_TOP_DOWN,
    LIGHT_ACTORS,
    WITH_ACTORS,
    PlatformGame,
)
from abut.cli._games.playing import Playing
from abut.cli._games.shooter import FULL, LIGHT, Shooter
from abut.cli._hero_options import hero_arguments
from abut.cli._level_options import level_arguments
from abut.cli._opening import open_room
from abut.levels import LevelError, load_level


def choose_game(args: argparse.Namespace) -> Playing:
    if args.demo and (args.path or args.replay):
        raise UsageError("--demo is a game of its own, so it takes no LEVEL and no --replay")
    if args.replay is not None:
        _refuse_settings(args, "a replay brings its own hero and roles")
        return _replaying(args.replay, args.path)
    if args.demo in ("shooter", "horde"):
        _refuse_settings(args, f"the {args.demo} has no level and no hero")
        full, light = (FULL, LIGHT) if args.demo == "shooter" else (FULL_HORDE, LIGHT_HORDE)
        return Playing(lambda _: _game_without_level(full if COMPILED else light))
    path = args.path
    if path is None:
        path = BUNDLED_TOP_DOWN if args.demo == "top-down" else BUNDLED_LEVEL
    options, settings = level_arguments(args), hero_arguments(args)
    kind = WITH_ACTORS if COMPILED else LIGHT_ACTORS

    def load(view: str | None) -> PlatformGame:
        level = open_room(path, view=view or args.view, **options)
        try:
            return PlatformGame(level, options, Hero.for_level(level, **settings), kind=kind)
        except LevelError as error:
            if view or args.view or level.spawn is not None:
                raise
            try:
                game = load("top")
            except LevelError:
                raise error from None
        game.level.guesses[-1] = "Seen from the top, because there is nowhere to stand."
        return game

    return Playing(load, is_recorded=args.record is not None)


def _game_without_level(kind: str) -> Horde | Shooter:
    return Horde(kind) if kind in HORDES else Shooter(kind)


def _refuse_settings(args: argparse.Namespace, reason: str) -> None:
    for name, value in (level_arguments(args) | hero_arguments(args) | {"view": args.view}).items():
        if value is not None:
            flag = "level" if name == "name" else name.replace("_", "-")
            raise UsageError(f"{reason}, so it takes no --{flag}")


def _replaying(path: str, level_path: str | None) -> Playing:
    replay = read_replay(path)
    if replay.kind in (FULL, LIGHT, *HORDES):
        playing = Playing(lambda _: _game_without_level(replay.kind), replay.inputs)
        if level_path is not None:
            raise UsageError(
                f"{path} is a replay of the {playing.game.title}, so it takes no LEVEL"
            )
        return playing
    if replay.kind not in (PLAIN, WITH_ACTORS, LIGHT_ACTORS):
        raise ReplayError(f"{path}: abut play has no game of the kind {replay.kind!r}")
    if replay.hero is None:
        raise ReplayError(f"{path}: the replay has no hero")
    load = open_room if replay.rooms else load_level
    file = level_path or _find_level(replay, path)
    level = load(file, **replay.level_options)
    if level.view != replay.view:
        level = load(file, view=replay.view, **replay.level_options)
    game = PlatformGame(
        level, replay.level_options, replay.hero, kind=replay.kind, version=replay.version
    )
    playing = Playing(lambda _: game, replay.inputs)
    if game.level_hash() != replay.level_hash:
        playing.warning = (
            f"{level.path.name} has changed since this replay was recorded, so the run may differ"
        )
    return playing


def _find_level(replay: Replay, path: str) -> Path:
    """By its name alone, so that a replay cannot point at any file on the machine."""
    name = PureWindowsPath(replay.level_file).name
    places = [Path(path).parent / name, Path(name)]
    places += (level for level in (BUNDLED_LEVEL, BUNDLED_TOP_DOWN) if level.name == name)
    for place in places:
        if os.path.isfile(place):
            return place
    raise UsageError(
        f"{path} is a replay of {name!r}, which is not here. Say where it is: "
        "abut play LEVEL --replay FILE"
    )
