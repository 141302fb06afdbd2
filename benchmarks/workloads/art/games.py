"""The scene, and what a contestant has to do."""

import math
import tempfile
from abc import abstractmethod
from dataclasses import dataclass
from itertools import count
from pathlib import Path

import numpy as np
from PIL import Image

from benchmarks.game import Stepped, WrongAnswer

SCREEN, TILE = (1280, 720), 16
SPEED = 5  # pixels a frame
# Indexes into one row of tiles. Those before the ornaments are opaque.
WATER, RIPPLE, GROUNDS, ORNAMENTS, TILES = 0, 1, 2, 34, 64


@dataclass(frozen=True)
class Map:
    folder: tempfile.TemporaryDirectory
    layers: np.ndarray  # of tile indexes, with -1 for none
    tiles: np.ndarray  # RGBA

    @property
    def path(self) -> Path:
        return Path(self.folder.name, "map.tmx")


def tiled_map(cells: int) -> Map:
    """Ground, a twentieth of it animated water, under ornaments on 30% and on 10% of the cells."""
    rng, side = np.random.default_rng(16), max(math.isqrt(cells), 100)
    tiles = rng.integers(0, 256, (TILES, TILE, TILE, 4), dtype=np.uint8)
    tiles[..., 3] = np.where(rng.random((TILES, TILE, TILE)) < 0.5, 255, 0)
    tiles[:ORNAMENTS, ..., 3] = 255
    chance, shape = rng.random((3, side, side)), (side, side)
    ground = np.where(chance[0] < 0.05, WATER, rng.integers(GROUNDS, ORNAMENTS, shape))
    ornaments = [
        np.where(luck < share, rng.integers(ORNAMENTS, TILES, shape), -1)
        for luck, share in zip(chance[1:], (0.3, 0.1), strict=True)
    ]
    scene = Map(tempfile.TemporaryDirectory(), np.array([ground, *ornaments]), tiles)
    Image.fromarray(np.hstack(tiles)).save(scene.path.with_name("tiles.png"))
    scene.path.write_text(_tmx(scene.layers))
    return scene


def _tmx(layers: np.ndarray) -> str:
    size = f'width="{layers.shape[2]}" height="{layers.shape[1]}"'
    tile_size = f'tilewidth="{TILE}" tileheight="{TILE}"'
    frames = "".join(f'<frame tileid="{tile}" duration="250"/>' for tile in (WATER, RIPPLE))
    data = (",".join(map(str, (layer + 1).ravel())) for layer in layers)
    return (
        f'<map orientation="orthogonal" {size} {tile_size}>'
        f'<tileset firstgid="1" name="tiles" {tile_size} tilecount="{TILES}" columns="{TILES}">'
        f'<image source="tiles.png" width="{TILES * TILE}" height="{TILE}"/>'
        f'<tile id="{WATER}"><animation>{frames}</animation></tile></tileset>'
        + "".join(
            f'<layer id="{n}" name="{n}" {size}><data encoding="csv">{text}</data></layer>'
            for n, text in enumerate(data, 1)
        )
        + "</map>"
    )


class LevelArt(Stepped):
    """The camera circles the map, so what it has seen is long gone when it comes back."""

    least_runs = 60

    def __init__(self, scene: Map) -> None:
        import pygame

        self.screen = pygame.Surface(SCREEN, 0, 32)
        self._room = np.array(scene.layers.shape[:0:-1]) * TILE - SCREEN
        self._frames = count()
        self._folder = scene.folder  # which is removed once nobody holds it

    def prepare(self) -> None:
        radius = self._room.min() / 2 - TILE
        angle = next(self._frames) * SPEED / radius
        corner = self._room / 2 + radius * np.array([math.cos(angle), math.sin(angle)])
        self.corner = tuple(corner.round().astype(int).tolist())

    @abstractmethod
    def step(self) -> None:
        """Draw the map with `corner` at the screen's top left, animated by the wall's clock."""

    def check(self, scene: Map) -> None:
        import pygame

        self.play(12)
        drawn = pygame.surfarray.array3d(self.screen).swapaxes(0, 1)
        either = (_brute_force(scene, self.corner, water) for water in (WATER, RIPPLE))
        if not np.any([(drawn == picture).all(axis=2) for picture in either], axis=0).all():
            raise WrongAnswer("some pixels are not those of the map")


def _brute_force(scene: Map, corner: tuple[int, int], water: int) -> np.ndarray:
    ys, xs = np.ogrid[corner[1] : corner[1] + SCREEN[1], corner[0] : corner[0] + SCREEN[0]]
    picture = np.zeros((SCREEN[1], SCREEN[0], 3), np.uint8)
    for layer in np.where(scene.layers == WATER, water, scene.layers):
        tiles = layer[ys // TILE, xs // TILE]
        pixels = scene.tiles[tiles, ys % TILE, xs % TILE]
        shows = (tiles >= 0) & (pixels[..., 3] > 0)
        picture[shows] = pixels[shows, :3]
    return picture
