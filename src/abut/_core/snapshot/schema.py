"""The columns that each version of the snapshot format stores.

To store more, append a line with `since` and the `default` that older snapshots get.
"""

from __future__ import annotations

import math
from typing import NamedTuple

from abut._core import consts

VERSION = 2


class Stored(NamedTuple):
    name: str
    span: tuple[float, float]  # in ints for a column of integers
    since: int = 1
    default: float = 0
    changes: bool = False  # as a character runs about, so a route search saves it


_FAR = 1e13  # children, and large shapes, can reach beyond the edge of the world
_PLACE = (-_FAR, _FAR)
_SIZE = (0.0, _FAR)
_SIGNED = (-consts.LIMIT, consts.LIMIT)
_UNSIGNED = (0.0, consts.LIMIT)
_POSITIVE = (5e-324, consts.LIMIT)
_OPTIONAL = (-1.0, consts.LIMIT)
_STATE = (consts.NONE, consts.CLIMB)
_SHARE = (0.0, 1.0)
_UNIT = (-1.001, 1.001)
_TIMER = (0.0, consts.FOREVER)
_ANY = (-math.inf, math.inf)
_ID = (-1, 2**62)
_KEY = (0, 2**62)
_FLAG = (0, 1)
_SIDE = (-1, 1)
_COUNT = (0, 2**31 - 1)
_INDEX = (-1, 2**31 - 1)

_RECORDS = [
    Stored("key", _KEY),
    Stored("time", _SHARE),
    Stored("nx", _UNIT),
    Stored("ny", _UNIT),
    Stored("x", _PLACE),
    Stored("y", _PLACE),
    Stored("column", _INDEX),
    Stored("row", _INDEX),
]
TABLES = {
    "bodies": [
        Stored("id", _KEY),
        Stored("flags", _COUNT, changes=True),
        Stored("group", _COUNT),
        Stored("kind", (0, consts.POLYGON)),
        Stored("x0", _PLACE, changes=True),
        Stored("y0", _PLACE, changes=True),
        Stored("x1", _PLACE, changes=True),
        Stored("y1", _PLACE, changes=True),
        Stored("w", _SIZE),
        Stored("h", _SIZE),
        Stored("vx", _SIGNED, changes=True),
        Stored("vy", _SIGNED, changes=True),
        Stored("gravity", _SIGNED),
        Stored("max_fall", (0.0, math.inf)),
        Stored("max_slope", (0.0, 90.0)),
        Stored("max_gradient", _UNSIGNED),
        Stored("step_up", _UNSIGNED),
        Stored("surface_speed", _SIGNED),
        Stored("floor", _ID, changes=True),
        Stored("ignore", _ID),
        Stored("parent", _INDEX),
        Stored("offset_x", _PLACE),
        Stored("offset_y", _PLACE),
        Stored("mass", (1e-9, math.inf), since=2, default=1.0),
        Stored("drag", _UNSIGNED, since=2),
        Stored("drift_x", _SIGNED, since=2),
        Stored("drift_y", _SIGNED, since=2),
        Stored("time_scale", _UNSIGNED, since=2, default=1.0),
        Stored("corner_slip", _UNSIGNED, since=2),
        Stored("maneuver", _COUNT, since=2),
    ],
    "controllers": [
        Stored("slot", _COUNT),
        Stored("run_speed", _UNSIGNED),
        Stored("jump_height", _POSITIVE),
        Stored("jump_time", (1e-170, consts.LIMIT)),
        Stored("acceleration", (5e-324, math.inf)),
        Stored("air_control", _SHARE),
        Stored("coyote_time", _UNSIGNED),
        Stored("jump_buffer", _UNSIGNED),
        Stored("jump_cut", _SHARE),
        Stored("corner_correction", _UNSIGNED),
        Stored("air_jumps", _COUNT),
        Stored("wall_jump", _FLAG),
        Stored("ladders", _INDEX),
        Stored("move", (-1.0, 1.0), changes=True),
        Stored("buttons", (0, 31), changes=True),
        Stored("since_press", _TIMER, changes=True),
        Stored("since_floor", _TIMER, changes=True),
        Stored("since_wall", _TIMER, changes=True),
        Stored("wall_side", _SIDE, changes=True),
        Stored("steering_lock", _UNSIGNED, changes=True),
        Stored("air_jumps_used", (-(2**30), 2**31 - 1), changes=True),
        Stored("jumping", _FLAG, changes=True),
        Stored("climbing", _FLAG, changes=True),
        Stored("floor_vx", _ANY, changes=True),
        Stored("floor_vy", _ANY, changes=True),
        Stored("momentum", _SIGNED, changes=True),
        Stored("last_vx", _SIGNED, changes=True),
        Stored("last_vy", _SIGNED, changes=True),
        Stored("state", (0, consts.CLIMB), changes=True),
        Stored("facing", _SIDE, changes=True),
        Stored("enabled", _FLAG, since=2, default=1),
        Stored("gravity_scale", _UNSIGNED, since=2, default=1.0),
        Stored("walls", _INDEX, since=2, default=consts.NONE),
        Stored("wall_slide_speed", _OPTIONAL, since=2, default=consts.NONE),
        Stored("wall_jump_vx", _OPTIONAL, since=2, default=consts.NONE),
        Stored("wall_jump_rise", _UNSIGNED, since=2),
        Stored("climb_speed", _OPTIONAL, since=2, default=consts.NONE),
        Stored("launch_hold", _UNSIGNED, since=2, changes=True),
        Stored("weightless", _FLAG, since=2, changes=True),
        Stored("jump_gain", _TIMER, since=2, default=consts.LIMIT, changes=True),
        Stored("took_off", _STATE, since=2, default=consts.NONE, changes=True),
        Stored("jumped", _STATE, since=2, default=consts.NONE),
        Stored("landed", _OPTIONAL, since=2, default=consts.NONE),
        Stored("told", (0, 2**30), since=2),
    ],
    "waypoints": [
        Stored("body", _KEY, since=2),
        Stored("x", _SIGNED, since=2),
        Stored("y", _SIGNED, since=2),
        Stored("speed", _POSITIVE, since=2),
        Stored("is_next", _FLAG, since=2),
        Stored("is_final", _FLAG, since=2),
    ],
    "contacts": [Stored("at", _KEY)],
    "hits": [*_RECORDS, Stored("vx", _ANY), Stored("vy", _ANY)],
    "ends": _RECORDS,
    "begins": _RECORDS,
    "stays": _RECORDS,
    "poses": [
        Stored("slot", _COUNT, since=2),
        Stored("angle", _SIGNED, since=2),
        Stored("spin", _SIGNED, since=2),
        Stored("down", (0, consts.FLIPPED | consts.SWAPPED), since=2),
        Stored("pivot_x", _PLACE, since=2),
        Stored("pivot_y", _PLACE, since=2),
        Stored("x0", _PLACE, since=2),
        Stored("y0", _PLACE, since=2),
        Stored("x1", _PLACE, since=2),
        Stored("y1", _PLACE, since=2),
        Stored("w", _SIZE, since=2),
        Stored("h", _SIZE, since=2),
    ],
    "forces": [Stored("key", _KEY, since=2), Stored("force", (0.0, 1e18), since=2)],
}

Layout = dict[str, tuple[float, float]]  # each column's span, by name


def layouts(version: int) -> dict[str, Layout]:
    """The tables of a version, in the order that they are stored."""
    return {
        table: {column.name: column.span for column in columns if column.since <= version}
        for table, columns in TABLES.items()
        if columns[0].since <= version
    }


def defaults(version: int) -> dict[str, dict[str, float]]:
    """By table, the columns that a version lacks."""
    return {
        table: {column.name: column.default for column in columns if column.since > version}
        for table, columns in TABLES.items()
    }
