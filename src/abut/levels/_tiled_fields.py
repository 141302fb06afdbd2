"""What Tiled's maps, tilesets and templates have in common: properties, classes and shapes."""

import math
from typing import Any

from abut.levels._errors import LevelError
from abut.levels._limits import MAX_DEPTH
from abut.levels._node import Node, as_integer, as_number
from abut.levels._outline import Outline, Path, Rectangle, Transform, rotation, rounded, shift
from abut.levels._paths import rebased

SHAPE_KEYS = ("ellipse", "capsule", "point", "polygon", "polyline", "text")


def is_true(value: object) -> bool:
    if isinstance(value, str):
        return value.strip().lower() in ("true", "1")
    return bool(value)


def class_of(node: Node) -> str:
    """Tiled 1.9 wrote `class` where versions before and after it write `type`."""
    return node.text("class") or node.text("type")


def properties_of(node: Node, holder: str = "") -> dict[str, Any]:
    """`holder` is the file that the node is in, from the map: paths are given from the map too."""
    values = node.get("properties")
    if isinstance(values, dict):  # JSON before Tiled 1.2
        types = node.child("propertytypes")
        items = [{"name": k, "type": types.get(k), "value": value} for k, value in values.items()]
        return _members([Node(item) for item in items], holder, 0)
    return _members(node.children("properties"), holder, 0)


def _members(items: list[Node], holder: str, depth: int) -> dict[str, Any]:
    return {item.text("name"): _value(item, holder, depth) for item in items}


def _value(item: Node, holder: str, depth: int) -> Any:
    if depth > MAX_DEPTH:
        raise LevelError(f"properties are nested over {MAX_DEPTH} deep")
    name, kind, value = item.text("name"), item.keyword("type"), item.get("value", "")
    if kind == "bool":
        return is_true(value)
    if kind == "float":
        return as_number(value or 0, name, math.inf)
    if kind in ("int", "object"):
        return as_integer(value or 0, name, math.inf)
    if kind == "file":
        return rebased(item.text("value"), holder)
    if kind == "class" and isinstance(value, list | dict):
        members = value if isinstance(value, list) else list(map(_json_member, value.items()))
        return _members([Node(member, name) for member in members], holder, depth + 1)
    if kind == "list" and isinstance(value, list):
        return [_value(Node(entry, name), holder, depth + 1) for entry in value]
    return value


def _json_member(member: tuple[str, Any]) -> dict[str, Any]:
    """JSON leaves out the types of a class's members, but not those of the items in a list."""
    name, value = member
    is_list = isinstance(value, list) and all(isinstance(item, dict) for item in value)
    kind = "list" if is_list else "class" if isinstance(value, dict) else ""
    return {"name": name, "type": kind, "value": value}


def outline_of(node: Node) -> Outline:
    """The shape of an object that is not a tile, before it is rotated and put in its place."""
    for key in ("polygon", "polyline"):
        if key in node:
            points = tuple((point.number("x"), point.number("y")) for point in node.children(key))
            return Path(points, closed=key == "polygon") if points else Rectangle(0, 0)
    if is_true(node.get("point")):
        return Rectangle(0, 0)
    w, h = node.number("width", 0), node.number("height", 0)
    if is_true(node.get("ellipse")):
        return rounded(w, h, w / 2, h / 2)
    if is_true(node.get("capsule")):
        return rounded(w, h, min(w, h) / 2, min(w, h) / 2)
    return Rectangle(0, 0, w, h)


def placement_of(node: Node) -> Transform:
    turn = rotation(node.number("rotation", 0))
    return turn.then(shift(node.number("x", 0), node.number("y", 0)))
