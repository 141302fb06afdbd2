"""A picture of what a check found."""

from __future__ import annotations

from collections.abc import Iterator

from abut.check._replay import parse_replay
from abut.check._result import CheckResult
from abut.check._run import Run
from abut.cli._picture import Picture
from abut.levels import Level

_AREA, _ROUTE, _MISSED = "#c5e8c0", "#003c66", "#d7191c"


class CheckPicture(Picture):
    """The level over the area that the hero can get to, with its route and the missed pickups."""

    def __init__(self, level: Level, result: CheckResult) -> None:
        self._result = result
        super().__init__(level)
        if result.replay is not None:
            self.dots(_route(level, result.replay), "route", _ROUTE)
        self.rings(result.missed, "missed pickup", _MISSED)

    def _draw_colliders(self) -> None:
        self._shade_area()
        super()._draw_colliders()

    def _shade_area(self) -> None:
        assert self._result.places is not None
        w, h = self._result.hero["size"]
        left, top, right, bottom = self._level.bounds
        for x, y in self._result.places.tolist():
            x0, y0 = max(x - w / 2, left), max(y - h / 2, top)
            x1, y1 = min(x + w / 2, right), min(y + h / 2, bottom)
            if x0 < x1 and y0 < y1:
                self._pen.rectangle([self._pixel(x0, y0), self._pixel(x1, y1)], _AREA)
        self._legend["within reach"] = _AREA


def _route(level: Level, proof: str) -> Iterator[tuple[float, float]]:
    replay = parse_replay(proof.encode())
    assert replay.hero is not None
    run = Run(level, replay.hero)
    for buttons in replay.inputs:
        run.step(buttons)
        yield run.player.body.center
