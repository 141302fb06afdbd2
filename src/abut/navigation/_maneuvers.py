"""The jumps, drops and climbs that are tried, as phases for the pilot."""

from __future__ import annotations

import math
from typing import NamedTuple

from abut._core import consts
from abut._platformer import Platformer

_HOLD = consts.JUMP_HELD
_JUMP = consts.JUMP_HELD | consts.JUMP_PRESSED
_UP, _DOWN = consts.UP_HELD, consts.DOWN_HELD
_ENDLESS = 1023
_WAYS = -1, 1
_MOST_JUMPS = 12  # in the air or off walls, in one maneuver


class Phase(NamedTuple):
    move: float = 0.0
    buttons: int = 0
    steps: int = _ENDLESS
    until: int = consts.IDLE  # or until it falls, or touches a wall
    flies: bool = True  # the maneuver ends when it lands


class Maneuvers:
    """Sets of maneuvers, each for one kind of place. Most come by way: -1 or 1."""

    def __init__(self, hero: Platformer, w: float, h: float, dt: float) -> None:
        def steps(seconds: float) -> int:
            return max(1, min(math.ceil(seconds / dt), 400))

        self.phases = [Phase()]
        self._known: dict[tuple[Phase, ...], int] = {}
        self._rise = steps(hero.jump_time)
        self._run_up = steps(hero.run_speed / hero.acceleration)
        self._coyote = int(min((hero.coyote_time + consts.EPS) / dt, 400)) - 1
        self._air_jumps = min(hero.air_jumps, _MOST_JUMPS)
        self._wall_jump = hero.wall_jump
        self._edge = steps(2 * w / (hero.run_speed or 1.0)) + self._run_up
        self._rungs = steps(0.25 * h / (hero.climb_speed or 1.0)) + 2
        self.run_up = dt * sum(
            min(hero.run_speed, (i + 1) * hero.acceleration * dt) for i in range(self._run_up)
        )
        self.falls = {way: self._falls(way) for way in _WAYS}
        self.leaps = {way: self._leaps(way) for way in _WAYS}
        self.running = {way: self._running(way) for way in _WAYS}
        self.mounts = {way: self._mounts(way) for way in _WAYS}
        self.hooks = {way: self._hooks(way) for way in _WAYS}
        self.grabs = {way: self._grabs(way) for way in _WAYS}
        self.upward = [self._add(Phase(0, _JUMP)), *self._extra_jumps(0)]
        self.drops = [
            self._add(Phase(0, _JUMP | _DOWN, 1, flies=False), Phase(move)) for move in (0, -1, 1)
        ]
        self.climbs = [
            self._add(Phase(0, _JUMP | _UP)),
            *(self._add(Phase(0, way, self._rungs, flies=False)) for way in (_UP, _DOWN)),
        ]
        self.rescues = self._rescues(hero.ladders is not None)
        self.from_rest = [*self.upward, *self.drops, *self.climbs]
        for way in _WAYS:
            self.from_rest += self.falls[way] + self.leaps[way] + self.mounts[way] + self.grabs[way]

    def _add(self, *phases: Phase) -> int:
        if phases[-1].steps != _ENDLESS or phases[-1].until:
            phases = (*phases, Phase())
        if phases not in self._known:
            self._known[phases] = 1024 * len(self.phases)
            self.phases += phases
        return self._known[phases]

    def _off(self, move: float) -> Phase:
        """Walk off the edge, or up a step."""
        return Phase(move, 0, self._edge, consts.FALL, False)

    def _falls(self, way: int) -> list[int]:
        creep = self._off(way / 4)
        return [
            self._add(self._off(way), Phase(way)),
            self._add(self._off(way / 2), Phase(way / 2)),
            self._add(creep, Phase()),
            self._add(creep, Phase(-way)),
            self._add(creep, Phase(0, 0, self._rise), Phase(way)),
        ]

    def _leaps(self, way: int) -> list[int]:
        return [
            *(self._add(Phase(way * share, _JUMP)) for share in (1, 0.75, 0.5, 0.3)),
            self._add(Phase(way, _JUMP, self._rise // 3 + 1), Phase(way)),
            self._add(Phase(way, _JUMP, 1), Phase(way)),
            *self._extra_jumps(way),
        ]

    def _running(self, way: int) -> list[int]:
        """From `run_up` before the edge."""
        run = Phase(way, 0, self._run_up, flies=False)
        late = [self._off(way)] + [Phase(way, 0, self._coyote)] * (self._coyote > 0)
        again = [Phase(way, _JUMP, 2 * self._rise)] * self._air_jumps
        hops = [Phase(way, _JUMP, self._rise * fifths // 5 + 1) for fifths in (1, 2)]
        return [
            self._add(run, Phase(way, _JUMP)),
            self._add(run, hops[0], Phase(way)),
            *(self._add(*late, hop, Phase(way)) for hop in hops),
            self._add(*late, *again, Phase(way, _JUMP)),
        ]

    def _mounts(self, way: int) -> list[int]:
        """Up onto a ledge."""
        return [
            self._add(Phase(way, _JUMP)),
            self._add(Phase(way / 2, _JUMP)),
            self._add(Phase(0, _JUMP, self._rise // 2 + 1), Phase(way / 2, _HOLD)),
            *self._extra_jumps(way),
        ]

    def _hooks(self, way: int) -> list[int]:
        """Out and back, around the end of a floor overhead."""
        outs = (self._rise * eighths // 8 + 1 for eighths in (2, 3, 5))
        return [self._add(Phase(way, _JUMP, out), Phase(-way, _HOLD)) for out in outs]

    def _grabs(self, way: int) -> list[int]:
        """Across to a ladder."""
        return [
            *(self._add(Phase(way * share, _JUMP | _UP)) for share in (1, 0.6, 0.3)),
            self._add(self._off(way), Phase(way, _UP)),
        ]

    def _extra_jumps(self, way: int) -> list[int]:
        extra = []
        for move in (way, way / 2) if self._air_jumps else ():
            again = [Phase(move, _JUMP, until=consts.FALL)] * self._air_jumps
            extra.append(self._add(*again, Phase(move, _JUMP)))
        for turn in (1, -1) if self._wall_jump and way else ():
            for count in 1, _MOST_JUMPS:
                ways = [way * turn**i for i in range(count + 1)]
                kicks = [Phase(each, _JUMP, until=consts.WALL_SLIDE) for each in ways[:-1]]
                extra.append(self._add(*kicks, Phase(ways[-1], _JUMP)))
        return extra

    def _rescues(self, climbs: bool) -> list[int]:
        """In mid-air."""
        jumps = self._air_jumps or self._wall_jump
        held = [0, *[_UP] * climbs, *[_JUMP] * bool(jumps)]
        rescues = [self._add(Phase(move, each)) for each in held for move in (0, -1, 1, -0.5, 0.5)]
        return rescues + [self._add(Phase(way, 0, self._rise // 2 + 1)) for way in _WAYS]
