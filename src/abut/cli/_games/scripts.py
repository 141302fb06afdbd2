"""Players that need no keyboard. Each yields the buttons for one step after another."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import islice, repeat

from abut._body import Body
from abut._build import COMPILED
from abut._shapes import placed_box
from abut.check._hero import Buttons
from abut.check._run import STEPS_PER_SECOND
from abut.cli._games.actors import Actor, Chaser, Crate, Enemy, Lift, Plank, Press, Spring
from abut.cli._games.explorer import explore
from abut.cli._games.game import Game
from abut.cli._games.horde import Horde
from abut.cli._games.platform_game import BUNDLED_LEVEL, BUNDLED_TOP_DOWN, PlatformGame
from abut.cli._games.shooter import Shooter

Script = Iterator[Buttons]


def script_for(game: Game) -> Script:
    if isinstance(game, Shooter):
        return _for_seconds(8 if COMPILED else 3, _strafe())
    if isinstance(game, Horde):
        return _for_seconds(10 if COMPILED else 2, repeat(Buttons(jump=True)))
    assert isinstance(game, PlatformGame)
    if game.level.view == "top":
        return _for_seconds(30 if game.level.path == BUNDLED_TOP_DOWN else 8, explore(game))
    if game.level.path == BUNDLED_LEVEL and _Tour.CAST.issubset(map(type, game.actors)):
        # A hero with other settings may never get through.
        return _for_seconds(30, _Tour(game).play())
    return _for_seconds(8, _wander(game))


def _for_seconds(seconds: float, script: Script) -> Script:
    return islice(script, round(seconds * STEPS_PER_SECOND))


def _hold(seconds: float, buttons: Buttons) -> Script:
    return _for_seconds(seconds, repeat(buttons))


def _strafe() -> Script:
    yield from _hold(1, Buttons())
    yield from _hold(0.7, Buttons(1, jump=True))
    while True:
        for move in (0, -1, 0, 1):
            yield from _hold(1.4 if move else 0.5, Buttons(move, jump=True))


def _wander(game: PlatformGame) -> Script:
    """Run through an unknown level, jump at what is in the way, and turn back where that fails."""
    body, way = game.body, 1
    yield from _hold(1, Buttons())
    while not game.run.finished:
        yield Buttons(way)
        if body.on_floor and _is_in_the_way(game, way):
            start, deaths = body.x, game.run.deaths
            yield from _hold(2 * game.run.hero.jump_time, Buttons(way, jump=True))
            if abs(body.x - start) < body.size[0] or game.run.deaths > deaths:
                way = -way


def _is_in_the_way(game: PlatformGame, way: int) -> bool:
    """Whether a wall, a hazard or a drop is just ahead."""
    x, y, w, h = game.body.rect
    ahead = placed_box(x + way * w, y, w, 2 * h)
    groups = {body.group for body in game.world.query(ahead)}
    return game.body.on_wall == way or "hazard" in groups or "solid" not in groups


class _Tour:
    """Plays the bundled level as a person would: by looking, not by counting steps."""

    CAST = frozenset((Crate, Enemy, Lift, Plank, Press, Spring))

    def __init__(self, game: PlatformGame) -> None:
        self._body = game.body
        self._tile = game.level.tile_size[0]
        self._actors = {type(actor): actor for actor in game.actors}

    def play(self) -> Script:
        """Places are in tiles from the left."""
        enemy, press, lift, crate = (self._actors[k].body for k in (Enemy, Press, Lift, Crate))
        plank = self._actors[Plank].body
        yield from _hold(0.3, Buttons())
        yield from self._run_to(4.6)
        yield from self._jump_to(lambda: 6.4, hold=0.1)
        yield from self._run_to(11.2)
        yield from self._until(lambda: self._body.bottom <= 10 * self._tile, Buttons(up=True))
        if Chaser in self._actors:
            yield from self._stomp(self._actors[Chaser].body, 22, Buttons(), then=13)
        yield from self._run_to(26.5)
        yield from self._stomp(enemy, 28, Buttons(1), then=33.5)
        yield from self._run_to(33.4)
        yield from self._until(lambda: 135 < plank.angle % 180 < 160, Buttons())
        yield from self._jump_to(lambda: plank.center[0] / self._tile)
        yield from self._jump_to(lambda: 39.5)
        yield from self._until(lambda: not self._is_near_home(Press, 48), Buttons())
        yield from self._until(lambda: press.vy < 0 and self._is_near_home(Press, 48), Buttons())
        yield from self._run_to(47)
        yield from self._jump_to(self._spring_then_cliff, hold=0.15)
        yield from self._run_to(57)
        yield from self._until(lambda: self._is_near_home(Lift, 4), Buttons())
        yield from self._run_to(59.5)
        yield from self._until(lambda: lift.right > 64.8 * self._tile, Buttons())
        yield from self._until(lambda: crate.top > 7.2 * self._tile, Buttons(1))
        yield from self._jump_to(lambda: 72.5, hold=0.2)
        yield from self._run_to(76.3)
        yield from _hold(1.5, Buttons())

    def _stomp(self, enemy: Body, gap: float, approach: Buttons, then: float) -> Script:
        yield from self._until(lambda: enemy.left - self._body.right < gap, approach)
        yield from self._jump_to(lambda: enemy.center[0] / self._tile if enemy.alive else then, 0.1)

    def _spring_then_cliff(self) -> float:
        spring = self._actors[Spring]
        return 54.3 if isinstance(spring, Spring) and spring.sprung_at > 0 else 49.5

    def _is_near_home(self, kind: type[Actor], distance: float) -> bool:
        actor = self._actors[kind]
        return abs(actor.body.x - actor.home.x) + abs(actor.body.y - actor.home.y) < distance

    def _until(self, is_done: Callable[[], bool], buttons: Buttons) -> Script:
        while not is_done():
            yield buttons

    def _run_to(self, place: float) -> Script:
        return self._until(lambda: self._body.center[0] >= place * self._tile, Buttons(1))

    def _jump_to(self, place: Callable[[], float], hold: float = 1.0) -> Script:
        """Jump, and steer for a place until the hero stands again."""
        yield from self._until(lambda: self._body.on_floor, Buttons())
        steps = 0
        while steps == 0 or not self._body.on_floor:
            stops_at = self._body.center[0] + 0.07 * self._body.vx
            gap = place() * self._tile - stops_at
            yield Buttons((gap > 2) - (gap < -2), jump=steps < hold * STEPS_PER_SECOND)
            steps += 1
        yield Buttons()
