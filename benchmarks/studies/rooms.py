"""All the rooms of an LDtk project, against the parsing of its JSON alone."""

import json
import random
import tempfile
from functools import partial
from pathlib import Path

import abut
from benchmarks.game import Call, WrongAnswer
from benchmarks.studies import Figure, ratio
from benchmarks.timing import Effort, time_games

ROOMS, ACROSS = 21, 7
COLUMNS, ROWS, GRID = 48, 32, 16
EMPTY, WALL, LADDER = 0, 1, 2


def all_rooms(effort: Effort) -> Figure:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "game.ldtk")
        path.write_text(json.dumps(project(), separators=(",", ":")))
        if [len(room.objects) for room in abut.load_levels(path)] != [8] * ROOMS:
            raise WrongAnswer("abut in all rooms: some are missing")
        parse = Call(lambda: json.loads(path.read_bytes()))
        timings = time_games(effort, Call(partial(abut.load_levels, path)), parse)
    return ratio(*timings, "to read and parse its JSON")


def project() -> dict:
    """Each room is as in LDtk's sample platformer: an IntGrid with its tiles, between two auto
    layers, under a few entities.
    """
    values = [{"value": WALL, "identifier": "walls"}, {"value": LADDER, "identifier": "ladder"}]
    tileset = {"uid": 9, "relPath": "tiles.png", "tileGridSize": GRID, "__cWid": 16}
    definitions = {"layers": [{"uid": 1, "intGridValues": values}], "tilesets": [tileset]}
    rooms = [_room(number, random.Random(number)) for number in range(ROOMS)]
    return {"defaultGridSize": GRID, "defs": definitions, "levels": rooms}


def _room(number: int, rng: random.Random) -> dict:
    cells = rng.choices([EMPTY, WALL, LADDER], [45, 53, 2], k=COLUMNS * ROWS)
    filled = [index for index, cell in enumerate(cells) if cell]
    hollow = [index for index, cell in enumerate(cells) if not cell]
    entities = [_entity(f"{number}-{n}", rng.choice(hollow)) for n in range(8)]
    layers = [
        _layer("Entities", "Entities", entityInstances=entities),
        _layer("Wall_shadows", "AutoLayer", autoLayerTiles=_tiles(hollow[::3], rng)),
        _layer("Collisions", "IntGrid", autoLayerTiles=_tiles(filled, rng), intGridCsv=cells),
        _layer("Bg_textures", "AutoLayer", autoLayerTiles=_tiles(hollow, rng)),
    ]
    w, h = COLUMNS * GRID, ROWS * GRID
    place = {"worldX": number % ACROSS * w, "worldY": number // ACROSS * h, "pxWid": w, "pxHei": h}
    return {"identifier": f"Room_{number}", **place, "layerInstances": layers}


def _layer(name: str, kind: str, **content: list) -> dict:
    size = {"__cWid": COLUMNS, "__cHei": ROWS, "__gridSize": GRID}
    links = {"layerDefUid": int(kind == "IntGrid"), "__tilesetDefUid": 9}
    return {"__identifier": name, "__type": kind, **size, **links, **content}


def _pixel(index: int, columns: int = COLUMNS) -> list[int]:
    return [index % columns * GRID, index // columns * GRID]


def _tiles(cells: list[int], rng: random.Random) -> list[dict]:
    return [
        {
            "px": _pixel(cell),
            "src": _pixel(tile, 16),
            "f": tile % 2,
            "t": tile,
            "d": [7, cell],
            "a": 1,
        }
        for cell, tile in zip(cells, rng.choices(range(60), k=len(cells)), strict=True)
    ]


def _entity(iid: str, cell: int) -> dict:
    box = {"px": _pixel(cell), "__pivot": [0, 0], "width": GRID, "height": GRID}
    fields = [{"__identifier": "worth", "__type": "Int", "__value": 5}]
    return {"__identifier": "Coin", "iid": iid, **box, "fieldInstances": fields}
