"""Walks through a level that is seen from above: to each pickup, then to the goal."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice

from abut.check._hero import Buttons, Point
from abut.check._regions import Cell, OpenSpace, flood
from abut.check._run import STEPS_PER_SECOND
from abut.cli._games.platform_game import PlatformGame

_MOST_CELLS = 2000  # in one search


def explore(game: PlatformGame) -> Iterator[Buttons]:
    space = OpenSpace(game.level, game.world, avoided=("solid", "hazard"))
    tried: set[Cell] = set()
    while not game.run.finished and len(route := _route(game, space, tried)) > 1:
        tried.add(route[-1])
        for cell in route:
            yield from islice(_walk_to(game, space.centre_of(cell)), STEPS_PER_SECOND)


def _route(game: PlatformGame, space: OpenSpace, tried: set[Cell]) -> list[Cell]:
    """To the nearest pickup, or else to the goal, or else as far away as it can."""
    start = space.cell_at(game.body.center)
    leads_from = dict(islice(flood(start, space.is_open), _MOST_CELLS))
    end = next(reversed(leads_from))
    for group in ("goal", "pickup"):
        wanted = {cell for body in game.world.bodies(group) for cell in space.cells_of(body)}
        wanted -= {start, *tried}
        end = next((cell for cell in leads_from if cell in wanted), end)
    route = [end]
    while route[-1] != start:
        route.append(leads_from[route[-1]])
    return route[::-1]


def _walk_to(game: PlatformGame, place: Point) -> Iterator[Buttons]:
    """At least one step, so that time passes even for a hero that cannot get anywhere."""
    near = 0.6 * game.run.hero.run_speed / STEPS_PER_SECOND
    while True:
        dx, dy = place[0] - game.body.center[0], place[1] - game.body.center[1]
        yield Buttons((dx > near) - (dx < -near), up=dy < -near, down=dy > near)
        if max(abs(dx), abs(dy)) <= 3 * near or game.run.finished:
            return
