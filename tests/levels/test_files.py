"""Files as other people's machines save them, and files that cannot be used."""

import base64
import json
import subprocess
import sys
import unicodedata
import zlib

import pytest
import zstandard
from levels.maps import (
    box,
    int_grid,
    json_layer,
    json_objects,
    layer,
    ldtk,
    ldtk_level,
    objects,
    sketch,
    tmj,
    tmx,
)

import abut

TILESET = '<tileset tilewidth="16" tileheight="16"><tile id="0" type="ladder"/></tileset>'
CONTENTS = {
    "tmx": tmx(layer("땅 ground")),
    "json": json.dumps(json.loads(tmj(json_layer("땅 ground"))), indent=1, ensure_ascii=False),
    "ldtk": ldtk(ldtk_level("A", int_grid("땅 ground"))),
}


@pytest.mark.parametrize("suffix", CONTENTS)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
def test_encodings_line_ends_and_odd_paths_change_nothing(save, suffix, encoding):
    content = ("\n" + CONTENTS[suffix]).replace("\n", "\r\n").encode(encoding)
    level = abut.load_level(str(save(f"내 게임/1 단계.{suffix.upper()}", content)))
    assert [(layer.name, layer.count) for layer in level.layers] == [("땅 ground", 4)]


@pytest.mark.parametrize("encoding", ["ISO-8859-1", "windows-1252", "UTF-16"])
def test_xml_can_declare_its_encoding(load, encoding):
    content = tmx(layer("Höhle")).replace("UTF-8", encoding).encode(encoding)
    assert load(content).layers[0].name == "Höhle"


@pytest.mark.parametrize("encoding", ["EUC-KR", "no-such"])
def test_an_encoding_that_the_xml_parser_lacks_is_refused_with_the_cure(load, encoding):
    with pytest.raises(abut.LevelError, match=r"encoding.*save it as UTF-8"):
        load(tmx(layer("땅")).replace("UTF-8", encoding).encode("euc-kr"))


@pytest.mark.parametrize("spelling", ["16.0", " 16 ", "+16", "1.6e1"])
def test_numbers_can_be_spelled_in_other_ways(load, spelling):
    content = tmx(layer("Ground", [0] * 4 + [spelling] * 4)).replace('"16"', f'"{spelling}"')
    assert sketch(load(content)) == ["....", "####"]


@pytest.mark.parametrize(
    "source",
    ["..\\타일 set\\a.tsx", "../타일 SET/A.TSX", unicodedata.normalize("NFD", "../타일 set/a.tsx")],
)
def test_references_made_on_windows_or_macos_are_found(save, source):
    save("타일 set/a.tsx", TILESET)
    path = save("maps/a.tmx", tmx(f'<tileset firstgid="1" source="{source}"/>', layer("A")))
    assert abut.load_level(path).layers[0].roles == ("ladder",)


def packed(data, compression):
    text = base64.b64encode(data).decode()
    return tmj(json_layer("A", text, encoding="base64", compression=compression))


def nested_json_groups(depth):
    return tmj("X").replace('"X"', '{"type": "group", "layers": [' * depth + "]}" * depth)


def chunk(x, y):
    return {"x": x, "y": y, "width": 1, "height": 1, "data": [1]}


BAD_FILES = {
    "empty": ("", "empty"),
    "blank": (" \r\n", "empty"),
    "picture": (b"\x89PNG\r\n", "not UTF-8"),
    "cut xml": (tmx(layer("A"))[:-20], "cut short"),
    "cut json": (tmj(json_layer("A"))[:-20], "cut short"),
    "other xml": ("<svg/>", "<svg>"),
    "other json": ('{"name": "game"}', "not a Tiled map or an LDtk project"),
    "tileset": (TILESET, "this is a Tiled tileset"),
    "few cells": (tmx(layer("A", [1] * 7)), "layer 'A'.*too few cells"),
    "many cells": (tmx(layer("A", [1] * 9)), "too many cells"),
    "few ldtk cells": (ldtk(ldtk_level("A", int_grid("B", [1]))), "layer 'B'.*too few cells"),
    "word for a cell": (tmx(layer("A", ["x"] * 8)), "tile id.*'x'"),
    "negative cell": (tmx(layer("A", [-1] * 8)), "tile id.*-1"),
    "list for a cell": (tmj(json_layer("A", [[1]] * 8)), "must be numbers"),
    "missing tileset": (tmx('<tileset source="gone.tsx"/>'), "'gone.tsx'.*missing"),
    "folder for a tileset": (tmx('<tileset source="."/>'), "not a file"),
    "map for a tileset": (tmx('<tileset source="level"/>'), "not a tileset"),
    "missing template": (tmx(objects("A", box('template="gone.tx"'))), "'gone.tx'.*missing"),
    "missing level file": (
        ldtk({"identifier": "A", "externalRelPath": "gone.ldtkl"}),
        "'gone.ldtkl'.*missing",
    ),
    "no levels": (ldtk(), "no levels"),
    "isometric": (tmx(more='orientation="isometric"'), "isometric"),
    "hexagonal": (tmj(orientation="hexagonal"), "hexagonal"),
    "deep xml": (tmx("<group>" * 101 + "</group>" * 101), "nested over 100"),
    "very deep xml": (tmx("<group>" * 50_000 + "</group>" * 50_000), "nested over 100"),
    "deep json": (nested_json_groups(101), "nested over 100"),
    "very deep json": (nested_json_groups(50_000), "nested over 100"),
    "entities": ('<!DOCTYPE map [<!ENTITY a "b">]><map>&a;</map>', "entities"),
    "huge map": (tmx(columns=10**6, rows=10**6), "too large"),
    "huge layer": (tmj(json_layer("A", width=90_000, height=90_000)), "too large"),
    "huge layers": (tmj(*[json_layer("A", width=5000, height=5000)] * 3), "too large"),
    "huge ldtk": (ldtk(ldtk_level("A", int_grid("B") | {"__cHei": 10**9})), "too large"),
    "huge text": ("#" * 9000 + "\n#" * 9000, "too large"),
    "far chunks": (tmj(json_layer("A", chunks=[chunk(0, 0), chunk(10**8, 0)])), "too large"),
    "same chunk twice": (tmj(json_layer("A", chunks=[chunk(0, 0)] * 2)), "overlaps"),
    "too many coins": (("o" * 600 + "\n") * 600, "250,000 bodies"),
    "zlib bomb": (packed(zlib.compress(bytes(10**7)), "zlib"), "too many cells"),
    "zstd bomb": (packed(zstandard.compress(bytes(10**7)), "zstd"), "too many cells"),
    "cut zlib": (packed(zlib.compress(bytes(32))[:-2], "zlib"), "cut short"),
    "damaged zstd": (packed(b"nonsense", "zstd"), "damaged"),
    "unknown compression": (packed(b"", "lzma"), "lzma"),
    "bad base64": (tmj(json_layer("A", "A?==", encoding="base64")), "base64"),
    "no tile size": (tmj(tilewidth=0), "tilewidth"),
    "all but no grid size": (
        ldtk(ldtk_level("A", int_grid("B") | {"__gridSize": 1e-320})),
        "'__gridSize' must be at least",
    ),
    "nan": (tmx(objects("A", box(x="nan"))), "'x'.*nan"),
    "decimal comma": (tmx(objects("A", box(x="1,5"))), "'x'.*1,5"),
    "far object": (tmj(json_objects("A", {"x": 1e9, "width": 1e9})), "beyond"),
    "unknown layer": (tmj(json_layer("A", type="tiles")), "'A' has unknown type 'tiles'"),
    "wrong type": (tmj(tilesets=5), "'tilesets' must be a list"),
}


@pytest.mark.parametrize("case", BAD_FILES)
def test_a_file_that_cannot_be_used_is_named_with_the_cause(save, case):
    content, cause = BAD_FILES[case]
    path = save("level", content)
    with pytest.raises(abut.LevelError, match=cause) as caught:
        abut.load_level(path)
    assert str(caught.value).startswith(f"{path}: ")


def test_packed_cells_are_counted_before_any_is_looked_up(load):
    all_different = b"".join(gid.to_bytes(4, "little") for gid in range(60_000))
    with pytest.raises(abut.LevelError, match="too many cells"):
        load(packed(all_different, ""))


def test_groups_can_be_nested_100_deep(load):
    assert load(tmx("<group>" * 100 + layer("A") + "</group>" * 100)).layers[0].count == 4


def test_a_missing_file_is_a_level_error(tmp_path):
    with pytest.raises(abut.LevelError, match=r"gone\.tmx: the file is missing"):
        abut.load_level(tmp_path / "gone.tmx")


def test_a_template_that_includes_itself(load, save):
    save("a.tx", '<template><object template="sub/b.tx"/></template>')
    save("sub/b.tx", '<template><object template="../a.tx"/></template>')
    with pytest.raises(abut.LevelError, match=r"a\.tx.*includes itself"):
        load(tmx(objects("A", box('template="a.tx"'))))


def test_a_small_file_cannot_repeat_a_large_template_without_end(load, save):
    properties = [{"name": str(number), "value": 0} for number in range(5000)]
    save("a.tj", json.dumps({"object": {"properties": properties}}))
    with pytest.raises(abut.LevelError, match="corners and properties"):
        load(tmj(json_objects("A", *[{"template": "a.tj"}] * 5000)))


def test_only_ldtk_has_levels_to_pick_from(load):
    with pytest.raises(abut.LevelError, match=r"'Cave'.*LDtk"):
        load(CONTENTS["tmx"], "Cave")


def test_text_and_json_levels_need_only_the_standard_library(save):
    paths = [str(save("a.txt", "P\n#")), str(save("a.json", CONTENTS["json"]))]
    script = (
        "import sys, abut; [abut.load_level(path) for path in sys.argv[1:]];"
        "print({'defusedxml', 'zstandard', 'numpy', 'rich', 'PIL'} & set(sys.modules))"
    )
    result = subprocess.run([sys.executable, "-c", script, *paths], capture_output=True, text=True)
    assert (result.stdout.strip(), result.stderr.count("Traceback")) == ("set()", 0)
