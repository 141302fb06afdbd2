"""The rooms of a game in their own art, and what of them is left to be drawn as shapes."""

from __future__ import annotations

import pygame

from abut.check._hero import Point
from abut.check._rooms import Room
from abut.cli._games.platform_game import PlatformGame
from abut.cli._screen.pen import Pen
from abut.draw._level_art import LevelArt
from abut.draw._pictures import fault_of
from abut.draw._view import View
from abut.levels import Layer, LevelObject
from abut.levels._art import ImageFile, Placed, box_of
from abut.levels._outline import Rectangle


class OwnArt:
    def __init__(self, game: PlatformGame) -> None:
        self._game = game
        self._rooms = [_RoomArt(room) for room in game.run.rooms]
        self._room_of = {id(c.owner): art for art in self._rooms for c in art.room.level.colliders}
        self._taken = 0
        self.is_painted = any(art.is_painted for art in self._rooms)

    def draw(self, surface: pygame.Surface, view: View) -> None:
        for owner, place in self._game.taken[self._taken :]:
            self._room_of[id(owner)].erase(owner, place)
        self._taken = len(self._game.taken)
        in_view = [art for art in self._rooms if art.is_in(view)]
        for art in in_view if self.is_painted and len(self._rooms) > 1 else ():
            art.fill(surface, view)
        for art in in_view:
            art.draw(surface, view, self._game.seconds, art.room is self._game.run.room)

    def shows_ground(self, owner: Layer | LevelObject) -> bool:
        """Whether the art stands for a solid, ladder or hazard, which then needs no shape."""
        return self._room_of[id(owner)].shows_ground(owner)

    def shows_thing(self, owner: object, place: Point) -> bool:
        """Whether a pickup or a goal has a picture of its own."""
        art = self._room_of.get(id(owner))
        return art is not None and art.picture_at(owner, place) is not None


class _RoomArt:
    def __init__(self, room: Room) -> None:
        self.room = room
        self._layers = [layer for layer in room.level._drawing_order if layer.visible]
        self._art = LevelArt(len(self._layers))
        drawn = [layer for layer in self._layers if any(map(_is_usable, layer._looks.art.images))]
        self._drawn_names = {layer.name for layer in drawn}
        self._has_tiles = any(layer.kind == "tiles" for layer in drawn)
        # A few pictures of enemies and items are not a level's looks.
        self.is_painted = any(layer.kind != "objects" or "solid" in layer.roles for layer in drawn)
        self._erase_player()

    def _erase_player(self) -> None:
        level = self.room.level
        if level.spawn is not None:
            middle = level.spawn[0], level.spawn[1] - level.tile_size[1] / 2
            place = middle[0] + self.room.offset[0], middle[1] + self.room.offset[1]
            for owner in level.objects:
                if owner.role == "spawn":
                    self.erase(owner, place)
            for layer in level.layers:
                if layer.kind == "tiles" and "spawn" in layer.roles:
                    self.erase(layer, place)

    def is_in(self, view: View) -> bool:
        """Art may reach well out of its room."""
        area, (left, top, right, bottom) = view.area(margin=max(view.size) / 2), self.room.bounds
        return (
            left < area.x + area.w and area.x < right and top < area.y + area.h and area.y < bottom
        )

    def fill(self, surface: pygame.Surface, view: View) -> None:
        if self.room.level.background is not None:
            left, top, right, bottom = self.room.bounds
            Pen(surface, view).box(
                self.room.level.background, left, top, right - left, bottom - top
            )

    def draw(self, surface: pygame.Surface, view: View, time: float, is_current: bool) -> None:
        """Backdrops that follow the camera would cover the room that the hero is in."""
        offset = view.offset[0] - self.room.offset[0], view.offset[1] - self.room.offset[1]
        layers = [layer for layer in self._layers if is_current or layer.parallax == (1, 1)]
        self._art.draw(layers, surface, View(view.size, offset, view.zoom), time)

    def shows_ground(self, owner: Layer | LevelObject) -> bool:
        if isinstance(owner, Layer):
            images = owner._looks.art.images if owner.visible else []
            return all(map(_is_usable, images)) and self._has_tiles
        image = owner._picture and owner._picture[0].face.image
        return _is_usable(image) if image else self.is_painted

    def picture_at(self, owner: object, place: Point) -> Placed | None:
        found: Placed | None = None
        if isinstance(owner, LevelObject) and owner._picture and owner.layer in self._drawn_names:
            found = owner._picture[0], 0, 0
        elif isinstance(owner, Layer) and owner.visible:
            x, y = place[0] - self.room.offset[0], place[1] - self.room.offset[1]
            for placed in owner._looks.art.within(Rectangle(x, y, 1, 1)):
                box = box_of(placed)
                found = placed if 0 <= x - box.x < box.w and 0 <= y - box.y < box.h else found
        return found if found and _is_usable(found[0].face.image) else None

    def erase(self, owner: object, place: Point) -> None:
        if picture := self.picture_at(owner, place):
            self._art.erase(picture)


def _is_usable(image: ImageFile | None) -> bool:
    return image is not None and fault_of(image) is None
