"""Fuzzes the level readers: every input must load, join a world and be drawn, or raise LevelError.

See harness.py for how to run it.
"""

import base64
import re
import tempfile
import warnings
import zlib
from functools import partial
from itertools import islice
from pathlib import Path

import atheris
import harness
import pygame
import zstandard
from PIL import Image

with atheris.instrument_imports(include=["abut.levels", "abut.draw"]):
    import abut
    import abut.draw._level_art
    import abut.levels._build
    import abut.levels._formats
    import abut.levels._tmx
    import abut.levels._view

CELLS = bytes([1, 0, 0, 0, 2, 0, 0, 160, 0, 0, 0, 0, 3, 0, 0, 0])
ZLIB, ZSTD = (
    base64.b64encode(pack(CELLS)).decode() for pack in (zlib.compress, zstandard.compress)
)
TILES = """<tileoffset x="1" y="2"/><image source="a.png" trans="ff00ff"/>
<tile id="1" type="rock"><image source="a.png" width="32" height="8"/>
<animation><frame tileid="0" duration="90"/><frame tileid="1" duration="10"/></animation>
<objectgroup><object x="1" y="1"><polygon points="0,0 9,0 3,2 0,9"/></object>
<object type="spike" width="4" height="4"><ellipse/></object></objectgroup></tile>"""
TMX = f"""<map orientation="orthogonal" width="2" height="2" tilewidth="16" tileheight="16">
<tileset firstgid="1" tilewidth="16" tileheight="16" objectalignment="center">{TILES}</tileset>
<tileset firstgid="9" source="a.tsx"/><group name="G" offsetx="3" opacity="0.5" tintcolor="#80ff00">
<imagelayer parallaxx="0.5" repeatx="1"><image source="a.png" width="8" height="8"/></imagelayer>
<layer name="Ground" width="2" height="2"><data encoding="csv">1,2,0,10</data></layer></group>
<layer name="Coins"><data><tile gid="2"/><tile/><tile gid="1"/><tile/></data></layer>
<layer name="Platforms"><data encoding="base64" compression="zlib">{ZLIB}</data></layer>
<objectgroup name="Walls"><object name="player" x="1" y="2"><point/></object>
<object gid="2" x="8" y="8" width="9" height="5" rotation="30"/><object template="a.tx" x="3"/>
<object width="8" height="4"><capsule/><properties>
<property name="ladder" type="bool" value="true"/>
<property name="n" type="class"><properties><property name="m" type="int" value="1"/></properties>
</property></properties></object><object><polyline points="0,0 5,5 9,0"/></object></objectgroup>
</map>"""
TMJ = """{"width": 2, "height": 2, "tilewidth": 16, "tileheight": 16, "infinite": true,
"tilesets": [{"firstgid": 1, "tilewidth": 8, "tileheight": 8, "tilerendersize": "grid",
"tiles": {"1": {"objectgroup": {"objects": [{"width": 4, "height": 4}]}}},
"tileproperties": {"0": {"solid": "true"}}}], "layers": [
{"type": "tilelayer", "name": "Solid", "x": 0, "chunks": [
{"x": -2, "y": 0, "width": 2, "height": 1, "data": [1, 2]}]},
{"type": "tilelayer", "name": "Lava", "encoding": "base64", "compression": "zstd", "data": "ZSTD"},
{"type": "group", "offsety": 1, "layers": [{"type": "objectgroup", "name": "Exit", "objects": [
{"x": 1, "polygon": [{"x": 0, "y": 0}, {"x": 4, "y": 1}, {"x": 2, "y": 5}]}, {"template": "a.tx"},
{"gid": 2, "properties": [{"name": "a", "type": "list", "value": [{"type": "int", "value": 1}]}]}
]}]}]}""".replace("ZSTD", ZSTD)
LDTK = """{"defaultGridSize": 16, "defs": {"entities": [{"identifier": "Coin"}],
"layers": [{"uid": 1, "intGridValuesGroups": [{"uid": 1, "identifier": "walls"}],
"intGridValues": [{"value": 1, "groupUid": 1}, {"value": 2, "identifier": "ladder"}]}],
"tilesets": [{"uid": 2, "relPath": "a.png", "tileGridSize": 32, "padding": 1, "__cWid": 2,
"customData": [{"tileId": 3, "data": "a"}],
"enumTags": [{"enumValueId": "Spike", "tileIds": [3]}]}]},
"worlds": [{"identifier": "W", "levels": [{"identifier": "A", "pxWid": 32, "pxHei": 16,
"worldX": 0, "bgRelPath": "a.png",
"__bgPos": {"topLeftPx": [0, 0], "scale": [2, 2], "cropRect": [0, 0, 8, 8]},
"layerInstances": [{"__identifier": "Grid", "__type": "IntGrid", "layerDefUid": 1, "__cWid": 2,
"__cHei": 1, "__gridSize": 16, "__pxTotalOffsetX": 0, "intGridCsv": [1, 2]},
{"__identifier": "Art", "__type": "Tiles", "__tilesetDefUid": 2, "__cWid": 2, "__cHei": 1,
"__gridSize": 16, "gridTiles": [{"px": [16, 0], "t": 3, "f": 1, "a": 0.5}]},
{"__identifier": "E", "__type": "Entities", "entityInstances": [{"__identifier": "Coin",
"__tags": ["item"], "px": [8, 8], "__pivot": [0.5, 1], "width": 4, "height": 4,
"iid": "a", "__tile": {"tilesetUid": 2, "x": 0, "y": 0, "w": 8, "h": 8},
"fieldInstances": [{"__identifier": "solid", "__value": false},
{"__identifier": "to", "__type": "Array<Point>", "__value": [{"cx": 1, "cy": 0}]}]}]}]}]}]}"""
WORLD = """{"type": "world", "maps": [{"fileName": "m1_0.tmx", "x": -32, "y": 0}],
"patterns": [{"regexp": "m([0-9])_([0-9])", "multiplierX": 32, "offsetY": 8}]}"""
GRIDS = [" P o G\n#H-/^\\#\n", "0P0C\n1X2H\n", "-1,-1,7\r\n0,4,-2147483646\r\n", "0 0\n1 2\n"]
SEEDS = [TMX, TMJ, LDTK, WORLD, *GRIDS]
NEIGHBOURS = {
    "m1_0.tmx": TMX,
    "a.tsx": f'<tileset tilewidth="8" tileheight="24">{TILES}</tileset>',
    "a.tx": '<template><tileset firstgid="1" source="a.tsx"/><object gid="2"/></template>',
}
WORDS = ["level", "collision", "spawn", "one way", "coin", "ladder", "grass", "portal"]


def try_level(path: Path, data: bytes) -> None:
    # A made-up reference must not lead out of the scratch folder.
    if re.search(rb'\.\.|["\'](?:[/\\]|&#)', data.replace(b"\0", b"").replace(b'"/>', b"")):
        return
    path.write_bytes(data)
    y_up = len(data) % 2 == 1
    try:
        for level in abut.load_levels(path, y_up=y_up):
            abut.draw_level(level, pygame.Surface((40, 40)), zoom=1 + len(data) % 3 / 2, time=1)
            for layer in level.layers + level.image_layers:
                list(islice(layer.tiles(), 50))
            level.add_to(abut.World(y_up=y_up), offset=level.origin)
    except abut.LevelError as error:
        assert str(error).startswith(str(path)), "the error does not name the file"


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder, seeds = Path(scratch), Path(scratch, "seeds")
        seeds.mkdir()
        Image.new("RGBA", (40, 40), "teal").save(folder / "a.png")
        warnings.simplefilter("ignore")  # of missing images
        for name, content in NEIGHBOURS.items():
            (folder / name).write_text(content)
        for number, content in enumerate(SEEDS):
            (seeds / str(number)).write_text(content)
            (folder / "level").write_text(content)
            abut.load_level(folder / "level")  # a seed that is refused would explore little
        try_input, mutate = partial(try_level, folder / "level"), harness.value_mutator(WORDS)
        harness.fuzz(try_input, "-max_len=8192", seeds=seeds, custom_mutator=mutate)


if __name__ == "__main__":
    main()
