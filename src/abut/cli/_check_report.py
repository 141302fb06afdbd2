"""What checks found, as text and as JSON."""

import shlex
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from abut.check._result import CheckResult

NOT_MODELLED = "Not modelled: the game's own enemies, moving platforms, doors and scripts."
_JSON_VERSION = 1
_MOST_LISTED = 8


class Outputs(NamedTuple):
    """Where a level's files are saved."""

    replay: Path
    picture: Path


def report_lines(result: CheckResult, files: Outputs) -> Iterator[str]:
    yield f"{result.path}: {result.message}"
    if result.missed:
        places = ", ".join(f"({x:.8g}, {y:.8g})" for x, y in result.missed[:_MOST_LISTED])
        rest = len(result.missed) - _MOST_LISTED
        yield f"  Missed:  {places}" + (f" and {rest:,} more" if rest > 0 else "")
    yield f"  Hero:    {_as_flags(result.hero, result.view)}"
    yield f"  Picture: {files.picture}"
    if result.reached:
        yield "  Proof:   abut play " + shlex.join([result.path, "--replay", str(files.replay)])


def _as_flags(hero: dict[str, Any], view: str) -> str:
    if view == "top":
        return "--view top --size {size[0]:g} {size[1]:g} --run-speed {run_speed:g}".format(**hero)
    flags = (
        "--size {size[0]:g} {size[1]:g} --run-speed {run_speed:g} "
        "--jump-height {jump_height:g} --jump-time {jump_time:g}"
    ).format(**hero)
    air_jumps = f" --air-jumps {hero['air_jumps']}" if hero["air_jumps"] else ""
    return flags + air_jumps + (" --wall-jump" if hero["wall_jump"] else "")


def json_document(results: Sequence[CheckResult], outputs: Sequence[Outputs]) -> dict[str, Any]:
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
    return {"version": _JSON_VERSION, "note": NOT_MODELLED, "levels": levels}
