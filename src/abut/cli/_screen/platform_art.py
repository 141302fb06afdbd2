"""A level, seen through a camera that follows the hero."""

from __future__ import annotations

import pygame

from abut._body import Body
from abut._shapes import extent
from abut._tiles import Tiles
from abut.cli._games.platform_game import PlatformGame
from abut.cli._screen import figures
from abut.cli._screen.own_art import OwnArt
from abut.cli._screen.pen import Pen
from abut.cli._screen.scenery import Scenery
from abut.cli._screen.sky import draw_floor, draw_sky
from abut.cli._screen.sparks import draw_sparks
from abut.draw._cells import pieces_in_view
from abut.draw._view import View

_TILES_HIGH = {"side": 11.25, "top": 16.875}
_VOID = "#1c1e2e"
_SLACK = 0.9  # the share of its way to the hero that the camera has left after a step


class PlatformArt:
    def __init__(self, game: PlatformGame) -> None:
        self._game = game
        hero = game.run.hero
        # What a tile is to this hero, who may have been made larger than the level's own.
        self._tile = max(game.level.tile_size[1], hero.size[1] / 2, hero.jump_height / 4.5)
        self._scenery: Scenery | None = None
        self._own_art = OwnArt(game)
        lefts, tops, rights, bottoms = zip(*(room.bounds for room in game.run.rooms), strict=True)
        self._bounds = min(lefts), min(tops), max(rights), max(bottoms)
        self._focus = game.body.center
        self._steps_seen = game.steps

    def draw(self, surface: pygame.Surface) -> View:
        game, tile, art = self._game, self._tile, self._own_art
        view = self._follow(surface.get_size())
        if self._scenery is None or self._scenery.zoom != view.zoom:
            self._scenery = Scenery(
                game.world, view.zoom, tile, game.level.view == "top", art.shows_ground
            )
        pen, near = Pen(surface, view), view.area(margin=2 * tile * view.zoom)
        self._draw_backdrop(pen)
        art.draw(surface, view)
        self._scenery.draw(surface, view)
        for goal in game.world.query(near, groups="goal"):
            for box in _flag_places(goal, view):
                if not art.shows_thing(goal.owner, (box[0] + box[2] / 2, box[1] + box[3] / 2)):
                    figures.draw_flag(pen, box, tile, game.seconds)
        for coin in game.world.query(near, groups="pickup"):
            if not art.shows_thing(coin.owner, coin.center):
                figures.draw_coin(pen, coin, tile, game.seconds)
        for actor in game.actors:
            if actor.body.alive:
                figures.draw_actor(pen, actor)
        figures.draw_hero(pen, game.run.player, game.seconds)
        draw_sparks(pen, game, tile)
        return view

    def _draw_backdrop(self, pen: Pen) -> None:
        game, is_painted = self._game, self._own_art.is_painted
        background = game.run.room.level.background if is_painted else None
        if game.level.view == "side" and background is None:
            draw_sky(pen.surface, pen.view.offset[0] * pen.view.zoom)
            return
        pen.surface.fill(background if background and len(game.run.rooms) == 1 else _VOID)
        for room in () if is_painted else game.run.rooms:
            draw_floor(pen, room.bounds, self._tile)

    def _follow(self, size: tuple[int, int]) -> View:
        game, zoom = self._game, size[1] / (_TILES_HIGH[self._game.level.view] * self._tile)
        x, y = game.body.center
        if game.level.view == "side":
            x, y = x + 1.5 * self._tile * game.run.player.facing, y - self._tile
        slack = _SLACK ** (game.steps - self._steps_seen)
        # However fast it falls, the hero stays in the picture.
        behind = max(-3 * self._tile, min(slack * (self._focus[1] - y), 3 * self._tile))
        self._focus, self._steps_seen = (x + slack * (self._focus[0] - x), y + behind), game.steps
        left, top, right, bottom = self._bounds
        offset_x = _start_of_view(self._focus[0], size[0] / zoom, min(left, x), max(right, x))
        offset_y = _start_of_view(self._focus[1], size[1] / zoom, min(top, y - self._tile), bottom)
        # Whole pixels, so that what stands still does not shimmer.
        return View(size, (round(offset_x * zoom) / zoom, round(offset_y * zoom) / zoom), zoom)


def _start_of_view(focus: float, length: float, low: float, high: float) -> float:
    """Around the focus but within the level, or around the level if all of it fits."""
    if high - low < length:
        return (low + high - length) / 2
    return max(low, min(focus - length / 2, high - length))


def _flag_places(goal: Body, view: View) -> list[tuple[float, ...]]:
    if not isinstance(goal.shape, Tiles):
        return [goal.rect]
    extents = (extent(piece.shape) for piece in pieces_in_view(goal.shape, view))
    return [(left, top, right - left, bottom - top) for left, top, right, bottom in extents]
