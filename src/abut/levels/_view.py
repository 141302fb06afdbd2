"""Whether a level is seen from the side or from above.

No one sign decides, so each clue casts a weighted vote: above 0 for the top, below for the side.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from abut.levels import _words
from abut.levels._draft import Draft, DraftLayer
from abut.levels._guess import Guess, is_collision_layer, is_floor, is_scenery
from abut.levels._outline import Point, Rectangle, enclosing
from abut.levels._raster import Bits, Raster, count, tops, union
from abut.levels._roles import Part, spawn_area

_WINDOW = 256, 1024  # the most columns and rows that are looked at
_SMALLEST_FLOOR = 4  # cells each way; a smaller map that is all filled is a block
_NEARLY_ALL = 0.9
_ALL_BUT_HOLES = 0.97
_JUMP = 4  # cells


class Vote(NamedTuple):
    clue: str
    weight: float
    why: str


def choose_view(surveys: list[Survey], given: str | None) -> tuple[str, str]:
    """The view that the rooms of a game share, and the reason for it."""
    if given is not None:
        return given, "you said so"
    for survey in surveys:
        if stated := survey.stated_view():
            return stated, "its property 'view' says so"
    votes = [vote for survey in surveys for vote in survey.votes()]
    # A clue counts once, however many rooms show it.
    rooms = Counter(vote.clue for vote in votes)
    total = round(math.fsum(vote.weight / rooms[vote.clue] for vote in votes), 9)
    if total > 0:
        return "top", max(votes, key=lambda vote: vote.weight).why
    best = min(votes, key=lambda vote: vote.weight, default=None)
    return "side", best.why if best and best.weight < 0 else "nothing speaks against it"


class Survey:
    """One level, whose roles were guessed as if it were seen from the side."""

    def __init__(self, draft: Draft, parts: list[Part]) -> None:
        self.draft = draft
        self.parts = parts
        area = spawn_area(parts)
        self._feet = area.foot if area else None

    def stated_view(self) -> str | None:
        return _words.view_in(self.draft.properties)

    def votes(self) -> Iterator[Vote]:
        yield from self._by_contents()
        yield from self._by_ground()
        yield from self._by_cover()
        yield from self._by_spawn()
        yield from self._by_shape()

    def clear_floors(self) -> None:
        """Seen from above, the ground is walked over."""
        fills_map = count(self._ground) == self._raster.columns * self._raster.rows
        for part in self._grounds:
            is_certain = not (part.guess.is_last_resort or is_collision_layer(part.layer))
            if part.role == "solid" and (is_certain or fills_map or self._floor_reason):
                why = "seen from above, it is a floor to walk over"
                part.guess = Guess(None, why, part.guess.which)

    @cached_property
    def _grounds(self) -> list[Part]:
        """What would be stood on if seen from the side, and walked over if seen from above."""
        return [
            part
            for part in self.parts
            if part.role in ("solid", None) and not (part.guess.rank or part.thing.pieces)
            if part.guess.is_last_resort or is_floor(part.thing, part.layer)
        ]

    @cached_property
    def _raster(self) -> Raster:
        """The map, or in a large one the part around the spawn."""
        draft, (w, h) = self.draft, self.draft.tile_size
        area = Rectangle(0, 0, *draft.size)
        if draft.is_infinite and self.parts:
            area = enclosing(*(part.layer.bounds or part.outline for part in self.parts))
        x, y = self._feet or (area.x, area.y)
        left, columns = _window(area.x, area.w, w, x, _WINDOW[0])
        top, rows = _window(area.y, area.h, h, y, _WINDOW[1])
        return Raster(Rectangle(left, top, w, h), columns, rows)

    @cached_property
    def _ground(self) -> Bits:
        return self._raster.of(self._grounds)

    @cached_property
    def _walls(self) -> Bits:
        grounds = set(self._grounds)
        return self._raster.of(p for p in self.parts if _is_solid(p) and p not in grounds)

    @cached_property
    def _solids(self) -> Bits:
        if self._floor_reason:
            return self._walls
        return union(self._walls, self._raster.of(filter(_is_solid, self._grounds)))

    @cached_property
    def _ground_kinds(self) -> int:
        """How many kinds of ground an IntGrid names."""
        things = {part.thing for part in self._grounds if part.layer.is_int_grid}
        return sum(_words.names_floor(thing.labels.names) is True for thing in things)

    @cached_property
    def _floor_reason(self) -> str:
        """Why nobody could stand on the ground, if that is so."""
        ground, raster = self._ground, self._raster
        if self._feet and all(self._is_in(ground, self._feet, up) for up in (0.5, 1.5)):
            return "the ground lies all around the spawn"
        is_large = min(raster.columns, raster.rows) >= _SMALLEST_FLOOR or self._ground_kinds > 1
        room = raster.columns * raster.rows - count(self._walls)
        surface = count(tops(ground, union(ground, self._walls)))
        if is_large and count(ground) > room / 4 and surface < raster.columns / 10:
            return "the ground covers the map, with no surface to stand on"
        if is_large and self._feet is None and count(ground) > _ALL_BUT_HOLES * room > 0:
            return "the ground covers the map, with no room to stand on it"
        return ""

    def _is_in(self, bits: Bits, feet: Point, cells_up: float) -> bool:
        y = feet[1] - cells_up * self._raster.first_cell.h
        column, row = self._raster.cell_at((feet[0], y))
        return 0 <= row < len(bits) and 0 <= column < _WINDOW[0] and bits[row] >> column & 1 == 1

    def _by_contents(self) -> Iterator[Vote]:
        layers, roles = self.draft.layers, {part.role for part in self.parts}
        names = [name for layer in layers for name in layer.labels.names]
        if "one_way" in roles or _words.mentions(names, "platform"):
            yield Vote("platforms", -4, "it has platforms")
        if _words.mentions(names, *_words.STOREYS):
            yield Vote("storeys", 1.5, "it has layers to walk over and under")
        if "ladder" in roles:
            yield Vote("ladders", -2.5, "it has ladders")
        if _words.mentions(names, "sky", "cloud", "parallax") or any(map(_has_parallax, layers)):
            yield Vote("sky", -3, "it has a sky or a distant background")

    def _by_ground(self) -> Iterator[Vote]:
        if self._floor_reason:
            yield Vote("ground", 6, self._floor_reason)
        elif self._ground_kinds > 1 and not any(self._walls):
            yield Vote("ground", 1.5, "it is painted in kinds of ground")
        elif any(_is_solid(part) and not part.guess.is_last_resort for part in self._grounds):
            # It weighs much, since a wrong guess here would take a game's floor away.
            yield Vote("ground", -5, "its ground has a surface to stand on")

    def _by_cover(self) -> Iterator[Vote]:
        """A layer that fills the map is a floor, or else a backdrop."""
        raster = self._raster
        if min(raster.columns, raster.rows) < _SMALLEST_FLOOR:
            return
        unused: dict[DraftLayer, list[Part]] = {}
        for part in self.parts:
            if part.role is None and part.layer.grid and not part.layer.is_generated:
                unused.setdefault(part.layer, []).append(part)
        for layer, parts in unused.items():
            share = (
                0 if is_scenery(layer) else count(raster.of(parts)) / raster.columns / raster.rows
            )
            if share >= _NEARLY_ALL:
                yield Vote("cover", 2, f"layer {layer.name!r} covers the map")

    def _by_spawn(self) -> Iterator[Vote]:
        if self._feet is None or not any(self._solids):
            return
        column, row = self._raster.cell_at(self._feet)
        if not (0 <= column < self._raster.columns and row < self._raster.rows):
            return
        # The hero is wide enough to stand on the edge of either cell.
        nudged, _ = self._raster.cell_at((self._feet[0] - self._raster.first_cell.w / 4, 0))
        under = 1 << column | 1 << max(nudged, 0)
        below = self._solids[max(row, 0) :]
        drop = next((index for index, bits in enumerate(below) if bits & under), None)
        if drop is None:
            yield Vote("spawn", 3, "there is nothing to stand on below the spawn")
        elif drop <= 1:
            yield Vote("spawn", -2, "the spawn stands on a solid")
        elif drop > _JUMP:
            yield Vote("spawn", 1, "the spawn is far above any solid")

    def _by_shape(self) -> Iterator[Vote]:
        filled = [index for index, bits in enumerate(self._solids) if bits]
        if not filled:
            return
        rows = self._solids[filled[0] : filled[-1] + 1]
        if 2 * _width(rows) < self._raster.columns and self._feet is None:
            yield Vote("void", 2, "most of the map has nothing to stand on")
        if len(rows) < _SMALLEST_FLOOR or _width(rows[-2:]) >= 2 * _width(rows[:2]):
            yield Vote("base", -2, "its solids lie along the bottom")
            return
        yield Vote("base", 0.5, "its walls are as many at the top as at the bottom")
        ledges, faces, shafts, room = _measure_inside(rows)
        if ledges >= 1.8 * faces > 0:
            yield Vote("ledges", -2, "it has long ledges")
        elif ledges <= 1.3 * faces:
            yield Vote("ledges", 1, "its walls run down as much as across")
        if shafts > room / 5:
            yield Vote("maze", 2, "it is a maze")


def _window(start: float, length: float, cell: float, focus: float, most: int) -> tuple[float, int]:
    """The first coordinate and the count of at most `most` cells around `focus`."""
    if length <= most * cell:
        return start, max(round(length / cell), 1)
    skipped = min(max(focus - start - most * cell / 2, 0), length - most * cell)
    return start + skipped - skipped % cell, most


def _is_solid(part: Part) -> bool:
    return part.role in ("solid", "one_way")


def _has_parallax(layer: DraftLayer) -> bool:
    return layer.style.parallax != (1, 1) and layer.kind == "image"


def _merged(rows: Bits) -> int:
    merged = 0
    for row in rows:
        merged |= row
    return merged


def _width(rows: Bits) -> int:
    return _merged(rows).bit_count()


def _measure_inside(rows: Bits) -> tuple[int, float, int, int]:
    """Within the outer wall: the lengths of ledges and upright faces, and the areas of
    shafts one cell wide and of all open space.
    """
    merged = _merged(rows)
    first, last = merged & -merged, 1 << (merged.bit_length() - 1)
    inside = (last - 1) & ~(2 * first - 1)
    inner = rows[1:-1]
    ledges = count(row & inside for row in tops(rows, rows)[1:-1])
    faces = count(row & inside & ~(row << 1) for row in inner)
    faces += count(row & inside & ~(row >> 1) for row in inner)
    shafts = count(~row & row << 1 & row >> 1 for row in inner)
    return ledges, faces / 2, shafts, count(~row & inside for row in inner)
