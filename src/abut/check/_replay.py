"""Replay files: the buttons of a run, and all that is needed to get the same run from them."""

from __future__ import annotations

import json
import os
import re
from collections.abc import Mapping
from dataclasses import asdict, dataclass, fields
from itertools import groupby
from pathlib import Path
from typing import Any, TypeVar

from abut._scene.checks import show
from abut.check._hero import Buttons, Hero
from abut.check._run import STEPS_PER_SECOND

T = TypeVar("T")

FORMAT = "abut-replay"
VERSION = 2
PLAIN = "level"  # the kind of run that `Run` plays: a level and a hero, and nothing else
MAX_HOURS = 10
MAX_STEPS = MAX_HOURS * 3600 * STEPS_PER_SECOND
MAX_BYTES = 16_000_000

ROLES = ("solid", "one_way", "ladder", "hazard", "pickup", "goal", "spawn")
_WORDS = ("left", "right", "jump", "up", "down")
_JSON_NAMES: dict[type, str] = {
    dict: "an object",
    list: "a list",
    str: "a string",
    bool: "true or false",
}


class ReplayError(ValueError):
    """A replay cannot be used. The message names the file and the cause."""


@dataclass(frozen=True)
class Replay:
    """A recorded run.

    Attributes:
        level_file: The name of the level's file, by which `abut play` looks for it.
        level_hash: The level's `fingerprint`.
        level_options: The keyword arguments of `load_level`: `name` and the roles.
        hero: Who played. Only a game that is not a platformer has None.
        inputs: What was held in each step.
        kind: Which game's rules it was played by.
        view: How the level was seen: `"side"` or `"top"`.
        rooms: Whether the rooms around the level took part.
        version: That of its format. Version 1 has no view and no rooms.
    """

    level_file: str
    level_hash: str
    level_options: Mapping[str, Any]
    hero: Hero | None
    inputs: tuple[Buttons, ...]
    kind: str = PLAIN
    view: str = "side"
    rooms: bool = False
    version: int = VERSION

    def to_text(self) -> str:
        """The content of a replay file, which is all ASCII."""
        options = {key: value for key, value in self.level_options.items() if value is not None}
        level = {"file": self.level_file, "hash": self.level_hash, "options": options}
        seen = {"view": self.view, "rooms": self.rooms} if self.version > 1 else {}
        document = {
            "format": FORMAT,
            "version": self.version,
            "kind": self.kind,
            "level": level | seen,
            "hero": self.hero and asdict(self.hero),
            "inputs": [_spell(held, len(list(steps))) for held, steps in groupby(self.inputs)],
        }
        return json.dumps(document, indent=1) + "\n"


def read_replay(path: str | os.PathLike[str]) -> Replay:
    try:
        with Path(path).open("rb") as file:
            return parse_replay(file.read(MAX_BYTES + 1))
    except OSError as error:
        raise ReplayError(f"{path}: the replay cannot be read ({error.strerror})") from None
    except ReplayError as error:
        raise ReplayError(f"{path}: {error}") from None


def parse_replay(data: bytes) -> Replay:
    document = _document(data)
    _check_keys(document, "the replay", ("format", "version", "kind", "level", "hero", "inputs"))
    level = _field(document, "level", dict)
    version = int(document["version"])
    later_keys = ("view", "rooms") if version > 1 else ()
    _check_keys(level, "'level'", ("file", "hash", "options", *later_keys))
    kind = _field(document, "kind", str).strip().lower()
    has_hero = kind == PLAIN or document.get("hero") is not None
    return Replay(
        level_file=_field(level, "file", str),
        level_hash=_field(level, "hash", str).strip().lower(),
        level_options=_level_options(_field(level, "options", dict)),
        hero=_hero(_field(document, "hero", dict)) if has_hero else None,
        inputs=_inputs(_field(document, "inputs", list)),
        kind=kind,
        view=_view(_field(level, "view", str)) if later_keys else "side",
        rooms=bool(later_keys) and _field(level, "rooms", bool),
        version=version,
    )


def _document(data: bytes) -> dict[str, Any]:
    if len(data) > MAX_BYTES:
        raise ReplayError(f"the file is too large: the limit is {MAX_BYTES:,} bytes")
    if not data.strip():
        raise ReplayError("the file is empty")
    try:
        # Given bytes, json tells UTF-8, UTF-16 and UTF-32 apart, with or without a mark.
        document = json.loads(data, object_pairs_hook=_object)
    except UnicodeError:
        raise ReplayError("the file is not UTF-8 text, so it is not a replay") from None
    except ReplayError:
        raise
    except (ValueError, RecursionError) as error:
        raise ReplayError(f"the file is cut short or is not valid JSON ({error})") from None
    if not isinstance(document, dict) or str(document.get("format")).strip().lower() != FORMAT:
        raise ReplayError("this is not a replay: abut check and abut play --record make those")
    _check_version(document.get("version"))
    return document


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key.strip().lower() in found:
            raise ReplayError(f"{show(key)} is given twice")
        found[key.strip().lower()] = value
    return found


def _check_version(version: object) -> None:
    if isinstance(version, bool) or not isinstance(version, int | float) or not version >= 1:
        raise ReplayError(f"'version' must be a number from 1 up, not {show(version)}")
    if version not in range(1, VERSION + 1):
        raise ReplayError(
            f"the replay has version {show(version)}, and this abut reads versions 1 to "
            f"{VERSION}: upgrade abut"
        )


def _check_keys(parent: dict[str, Any], where: str, known: tuple[str, ...]) -> None:
    for key in parent:
        if key not in known:
            raise ReplayError(f"{show(key)} means nothing in {where}; use {', '.join(known)}")


def _field(parent: dict[str, Any], key: str, kind: type[T]) -> T:
    if key not in parent:
        raise ReplayError(f"{key!r} is missing")
    value = parent[key]
    if not isinstance(value, kind):
        raise ReplayError(f"{key!r} must be {_JSON_NAMES[kind]}, not {show(value)}")
    return value


def _view(text: str) -> str:
    if (view := text.strip().lower()) not in ("side", "top"):
        raise ReplayError(f"'view' must be side or top, not {show(text)}")
    return view


def _level_options(options: dict[str, Any]) -> dict[str, Any]:
    _check_keys(options, "'options'", ("name", *ROLES))
    given = {key: value for key, value in options.items() if value is not None}
    for key, value in given.items():
        names = value if isinstance(value, list) and key != "name" else [value]
        if not all(isinstance(name, str) for name in names):
            raise ReplayError(f"{key!r} must hold names, not {show(value)}")
    return given


def _hero(settings: dict[str, Any]) -> Hero:
    names = tuple(field.name for field in fields(Hero))
    _check_keys(settings, "'hero'", names)
    values: dict[str, Any] = {name: _field(settings, name, object) for name in names}
    if isinstance(values["air_jumps"], float) and values["air_jumps"].is_integer():
        values["air_jumps"] = int(values["air_jumps"])
    try:
        return Hero(**values)
    except (TypeError, ValueError) as error:
        raise ReplayError(f"the hero's {error}") from None


def _inputs(entries: list[Any]) -> tuple[Buttons, ...]:
    inputs: list[Buttons] = []
    for number, entry in enumerate(entries, 1):
        count, *words = (entry.lower().split() if isinstance(entry, str) else None) or [""]
        if not re.fullmatch("[0-9]{1,18}", count) or not set(words).issubset(_WORDS):
            raise ReplayError(
                f"input {number} is {show(entry)}, but must be a count of steps and then any of "
                f'{", ".join(_WORDS)}, such as "12 right jump"'
            )
        if len(inputs) + int(count) > MAX_STEPS:
            raise ReplayError(f"the replay is too long: the limit is {MAX_HOURS} hours")
        move = ("right" in words) - ("left" in words)
        inputs += [Buttons(move, "jump" in words, "up" in words, "down" in words)] * int(count)
    return tuple(inputs)


def _spell(buttons: Buttons, count: int) -> str:
    held = buttons.move < 0, buttons.move > 0, buttons.jump, buttons.up, buttons.down
    return " ".join([str(count), *(word for word, on in zip(_WORDS, held, strict=True) if on)])
