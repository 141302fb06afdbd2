"""The flags that describe the hero, for `play` and `check`."""

import argparse
from dataclasses import fields
from typing import Any

from abut.check._hero import Hero
from abut.cli._flag_types import count, positive


def add_hero_options(parser: argparse.ArgumentParser) -> None:
    hero = parser.add_argument_group("hero", "Lengths are in the level's pixels.")
    hero.add_argument(
        "--size",
        type=positive,
        nargs=2,
        metavar=("W", "H"),
        help="its width and height (default: 0.75 by 0.875 of a tile)",
    )
    for flag, unit, text in (
        ("--run-speed", "PIXELS", "how far it runs in a second (default: 8 tiles)"),
        ("--jump-height", "PIXELS", "how high it jumps (default: 3.25 tiles)"),
        ("--jump-time", "SECONDS", "how long a jump takes to its top (default: 0.36)"),
    ):
        hero.add_argument(flag, type=positive, metavar=unit, help=text)
    hero.add_argument(
        "--air-jumps", type=count, metavar="N", help="more jumps before landing (default: 0)"
    )
    hero.add_argument(
        "--wall-jump", action="store_true", default=None, help="let it jump off walls"
    )


def hero_arguments(args: argparse.Namespace) -> dict[str, Any]:
    """The keyword arguments for `Hero.for_level`: only the flags that were given."""
    settings = {field.name: getattr(args, field.name) for field in fields(Hero)}
    return {name: value for name, value in settings.items() if value is not None}
