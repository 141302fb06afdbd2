"""Time and peak memory to load a map of 2,000 by 2,000 tiles and add it to a world.

    python benchmarks/big_level.py

Each format is measured in a fresh process, imports included. Needs Linux or macOS.
"""

import argparse
import base64
import json
import multiprocessing
import random
import resource
import struct
import sys
import tempfile
import time
import zlib
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

TARGET_SECONDS = 2
TARGET_MEGABYTES = 300
SLOPE, LADDER = 301, 302
TILESET = f"""<tileset firstgid="1" tilewidth="16" tileheight="16">
<tile id="{SLOPE - 1}"><objectgroup><object><polygon points="0,16 16,0 16,16"/></object>
</objectgroup></tile><tile id="{LADDER - 1}" type="ladder"/></tileset>"""

Rows = list[list[int]]


def make_rows(side: int) -> Rows:
    """Half empty; the rest is 300 kinds of ground, with slopes and ladders."""
    choices = [0] * 340 + list(range(1, 301)) + [SLOPE, LADDER] * 20
    generator = random.Random(1)
    return [generator.choices(choices, k=side) for _ in range(side)]


def tmx(rows: Rows, data: str, infinite: bool = False) -> str:
    size = f'width="{len(rows)}" height="{len(rows)}"'
    return (
        f'<map orientation="orthogonal" {size} tilewidth="16" tileheight="16" '
        f'infinite="{infinite:d}">{TILESET}<layer name="Ground" {size}>{data}</layer></map>'
    )


def csv(rows: Rows) -> str:
    return ",\n".join(",".join(map(str, row)) for row in rows)


def tmx_csv(rows: Rows) -> str:
    return tmx(rows, f'<data encoding="csv">{csv(rows)}</data>')


def tmx_zlib(rows: Rows) -> str:
    packed = zlib.compress(b"".join(struct.pack(f"<{len(row)}I", *row) for row in rows))
    text = base64.b64encode(packed).decode()
    return tmx(rows, f'<data encoding="base64" compression="zlib">{text}</data>')


def tmx_infinite(rows: Rows) -> str:
    starts = range(0, len(rows) - 15, 16)
    chunks = "".join(
        f'<chunk x="{x}" y="{y}" width="16" height="16">'
        f"{csv([row[x : x + 16] for row in rows[y : y + 16]])}</chunk>"
        for y in starts
        for x in starts
    )
    return tmx(rows, f'<data encoding="csv">{chunks}</data>', infinite=True)


def tiled_json(rows: Rows) -> str:
    size = {"width": len(rows), "height": len(rows)}
    cells = [gid for row in rows for gid in row]
    layer = {"type": "tilelayer", "name": "Ground", **size, "data": cells}
    tileset = {"firstgid": 1, "tiles": [{"id": LADDER - 1, "type": "ladder"}]}
    return json.dumps(
        {**size, "tilewidth": 16, "tileheight": 16, "tilesets": [tileset], "layers": [layer]}
    )


def ldtk(rows: Rows) -> str:
    side, cells = len(rows), [gid % 4 for row in rows for gid in row]
    layer = {"__identifier": "Collisions", "__type": "IntGrid", "intGridCsv": cells}
    layer |= {"__cWid": side, "__cHei": side, "__gridSize": 16}
    level = {"pxWid": side * 16, "pxHei": side * 16, "layerInstances": [layer]}
    return json.dumps({"levels": [level]})


def text(rows: Rows) -> str:
    letters = {0: ".", SLOPE: "/", LADDER: "H"}
    return "\n".join("".join(letters.get(gid, "#") for gid in row) for row in rows)


FORMATS: dict[str, Callable[[Rows], str]] = {
    "Tiled XML, CSV": tmx_csv,
    "Tiled XML, zlib": tmx_zlib,
    "Tiled XML, infinite": tmx_infinite,
    "Tiled JSON": tiled_json,
    "LDtk": ldtk,
    "Text": text,
}


def write_maps(folder: Path, side: int) -> None:
    rows = make_rows(side)
    for name, write in FORMATS.items():
        (folder / name).write_text(write(rows))


def measure(path: Path) -> tuple[float, float, int]:
    """Seconds, peak megabytes of the process, and filled cells."""
    start = time.perf_counter()
    import abut

    level = abut.load_level(path)
    level.add_to(abut.World())
    seconds = time.perf_counter() - start
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return seconds, peak / (1e6 if sys.platform == "darwin" else 1e6 / 1024), level.layers[0].count


def fresh_process() -> ProcessPoolExecutor:
    return ProcessPoolExecutor(1, multiprocessing.get_context("spawn"))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--side", type=int, default=2000, help="tiles on a side")
    side = parser.parse_args().side
    is_met = True
    with tempfile.TemporaryDirectory() as folder:
        with fresh_process() as process:  # a child inherits its parent's peak memory
            process.submit(write_maps, Path(folder), side).result()
        for name in FORMATS:
            with fresh_process() as process:
                seconds, megabytes, cells = process.submit(measure, Path(folder, name)).result()
            print(f"{name:<20} {seconds:5.2f} s {megabytes:5.0f} MB {cells:>11,} filled cells")
            is_met &= seconds < TARGET_SECONDS and megabytes < TARGET_MEGABYTES
    print(f"Under {TARGET_SECONDS} s and {TARGET_MEGABYTES} MB: {'yes' if is_met else 'NO'}")
    return 0 if is_met else 1


if __name__ == "__main__":
    sys.exit(main())
