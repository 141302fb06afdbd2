"""Fuzzes the level readers: every input must load and join a world, or raise LevelError.

See harness.py for how to run it.
"""

import base64
import re
import tempfile
import zlib
from functools import partial
from pathlib import Path

import atheris
import harness
import zstandard

with atheris.instrument_imports(include=["abut.levels"]):
    import abut
    import abut.levels._build
    import abut.levels._formats
    import abut.levels._tmx

CELLS = bytes([1, 0, 0, 0, 2, 0, 0, 160, 0, 0, 0, 0, 3, 0, 0, 0])
ZLIB, ZSTD = (
    base64.b64encode(pack(CELLS)).decode() for pack in (zlib.compress, zstandard.compress)
)
TILES = """<tileoffset x="1" y="2"/><tile id="1" type="rock"><image width="32" height="8"/>
<objectgroup><object x="1" y="1"><polygon points="0,0 9,0 3,2 0,9"/></object>
<object type="spike" width="4" height="4"><ellipse/></object></objectgroup></tile>"""
TMX = f"""<map orientation="orthogonal" width="2" height="2" tilewidth="16" tileheight="16">
<tileset firstgid="1" tilewidth="16" tileheight="16" objectalignment="center">{TILES}</tileset>
<tileset firstgid="9" source="a.tsx"/><group name="G" offsetx="3">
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
"tilesets": [{"uid": 2, "enumTags": [{"enumValueId": "Spike", "tileIds": [3]}]}]},
"worlds": [{"identifier": "W", "levels": [{"identifier": "A", "pxWid": 32, "pxHei": 16,
"layerInstances": [{"__identifier": "Grid", "__type": "IntGrid", "layerDefUid": 1, "__cWid": 2,
"__cHei": 1, "__gridSize": 16, "__pxTotalOffsetX": 0, "intGridCsv": [1, 2]},
{"__identifier": "Art", "__type": "Tiles", "__tilesetDefUid": 2, "__cWid": 2, "__cHei": 1,
"__gridSize": 16, "gridTiles": [{"px": [16, 0], "t": 3}]},
{"__identifier": "E", "__type": "Entities", "entityInstances": [{"__identifier": "Coin",
"__tags": ["item"], "px": [8, 8], "__pivot": [0.5, 1], "width": 4, "height": 4,
"fieldInstances": [{"__identifier": "solid", "__value": false}]}]}]}]}]}"""
SEEDS = [TMX, TMJ, LDTK, " P o G\n#H-/^\\#\n"]
NEIGHBOURS = {
    "a.tsx": f'<tileset tilewidth="8" tileheight="24">{TILES}</tileset>',
    "a.tx": '<template><tileset firstgid="1" source="a.tsx"/><object gid="2"/></template>',
}
WORDS = ["level", "collision", "spawn", "one way", "coin"]


def try_level(path: Path, data: bytes) -> None:
    # A made-up reference must not lead out of the scratch folder.
    if re.search(rb'\.\.|["\'](?:[/\\]|&#)', data.replace(b"\0", b"").replace(b'"/>', b"")):
        return
    path.write_bytes(data)
    y_up = len(data) % 2 == 1
    try:
        abut.load_level(path, y_up=y_up).add_to(abut.World(y_up=y_up))
    except abut.LevelError as error:
        assert str(error).startswith(str(path)), "the error does not name the file"


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder, seeds = Path(scratch), Path(scratch, "seeds")
        seeds.mkdir()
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
