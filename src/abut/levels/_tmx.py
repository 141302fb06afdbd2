"""Tiled's XML (maps, tilesets and templates), rewritten in the form of its JSON.

Values stay strings, which `Node` reads as it does numbers. One reader then serves both formats.
"""

from typing import Any
from xml.etree.ElementTree import Element, ParseError, TreeBuilder

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser

from abut.levels._errors import LevelError
from abut.levels._limits import MAX_DEPTH

Fields = dict[str, Any]

_LAYER_TYPES = {
    "layer": "tilelayer",
    "objectgroup": "objectgroup",
    "imagelayer": "imagelayer",
    "group": "group",
}
_IMAGE_KEYS = {
    "image": "source",
    "imagewidth": "width",
    "imageheight": "height",
    "transparentcolor": "trans",
}
# The deepest group still holds layers, objects and their nested properties.
_MAX_ELEMENT_DEPTH = MAX_DEPTH + 50


class _Builder(TreeBuilder):
    """Builds the tree without namespaces, and with one-element-per-cell data turned into CSV."""

    def __init__(self) -> None:
        super().__init__()
        self._open: list[str] = []

    def start(self, tag: str, attrs: dict[str, str], /) -> Any:
        self._open.append(tag.rpartition("}")[2])
        if len(self._open) > _MAX_ELEMENT_DEPTH:
            raise LevelError(f"groups or properties are nested over {MAX_DEPTH} deep")
        if self._in_cell():
            return self.data(attrs.get("gid", "0") + ",")
        return super().start(self._open[-1], attrs)

    def end(self, tag: str, /) -> Any:
        element = None if self._in_cell() else super().end(self._open[-1])
        self._open.pop()
        return element

    def _in_cell(self) -> bool:
        return self._open[-2:] in (["data", "tile"], ["chunk", "tile"])


def parse_tmx(source: str | bytes) -> Fields:
    try:
        parser = DefusedXMLParser(target=_Builder())
        parser.feed(source)
        root = parser.close()
    except ParseError as error:
        raise LevelError(f"the file is cut short or is not valid XML ({error})") from None
    except DefusedXmlException:
        raise LevelError("the file defines XML entities, which Tiled never writes") from None
    except LevelError:
        raise
    except (ValueError, LookupError) as error:
        raise LevelError(f"its encoding cannot be read ({error}): save it as UTF-8") from None
    convert = {"map": _map, "tileset": _tileset, "template": _template}.get(root.tag)
    if convert is None:
        raise LevelError(f"this is not a Tiled file: it starts with <{root.tag}>, not <map>")
    return convert(root) | {"type": root.tag}


def _fields(element: Element) -> Fields:
    return {**element.attrib, "properties": _properties(element)}


def _properties(element: Element) -> list[Fields]:
    return [_property(item) for group in element.findall("properties") for item in group]


def _property(element: Element) -> Fields:
    fields: Fields = {"value": element.text or "", **element.attrib}
    if element.get("type") == "class":
        fields["value"] = _properties(element)
    elif element.get("type") == "list":
        fields["value"] = [_property(item) for item in element.findall("item")]
    return fields


def _map(element: Element) -> Fields:
    tilesets = [_tileset(tileset) for tileset in element.findall("tileset")]
    return _fields(element) | {"tilesets": tilesets, "layers": _layers(element)}


def _template(element: Element) -> Fields:
    tileset, item = element.find("tileset"), element.find("object")
    return {
        "tileset": None if tileset is None else _tileset(tileset),
        "object": None if item is None else _object(item),
    }


def _tileset(element: Element) -> Fields:
    offset = element.find("tileoffset")
    return (
        _fields(element)
        | _image(element)
        | {
            "tileoffset": None if offset is None else offset.attrib,
            "tiles": [_tile(tile) for tile in element.findall("tile")],
        }
    )


def _image(element: Element) -> Fields:
    if (image := element.find("image")) is None:
        return {}
    return {key: image.get(attribute) for key, attribute in _IMAGE_KEYS.items()}


def _tile(element: Element) -> Fields:
    fields = _fields(element) | _image(element)
    fields["animation"] = [frame.attrib for frame in element.findall("animation/frame")]
    if (shapes := element.find("objectgroup")) is not None:
        fields["objectgroup"] = _layer(shapes)
    return fields


def _layers(element: Element) -> list[Fields]:
    return [_layer(child) for child in element if child.tag in _LAYER_TYPES]


def _layer(element: Element) -> Fields:
    fields = (
        _fields(element)
        | _image(element)
        | {
            "type": _LAYER_TYPES[element.tag],
            "layers": _layers(element),
            "objects": [_object(item) for item in element.findall("object")],
        }
    )
    if (data := element.find("data")) is not None:
        fields |= {"encoding": data.get("encoding"), "compression": data.get("compression")}
        if chunks := data.findall("chunk"):
            fields["chunks"] = [{**chunk.attrib, "data": chunk.text or ""} for chunk in chunks]
        else:
            fields["data"] = data.text or ""
    return fields


def _object(element: Element) -> Fields:
    fields = _fields(element)
    for child in element:
        if child.tag in ("ellipse", "capsule", "point", "text"):
            fields[child.tag] = True
        elif child.tag in ("polygon", "polyline"):
            pairs = (pair.partition(",") for pair in child.get("points", "").split())
            fields[child.tag] = [{"x": x, "y": y} for x, _, y in pairs]
    return fields
