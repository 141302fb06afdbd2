"""Fills in Tiled's objects from their templates."""

from pathlib import Path
from typing import Any, NamedTuple

from abut.levels._errors import LevelError, within
from abut.levels._files import Files
from abut.levels._limits import MAX_DEPTH
from abut.levels._node import Node
from abut.levels._paths import locate, rebased
from abut.levels._tiled_fields import SHAPE_KEYS, class_of, properties_of


class Filled(NamedTuple):
    """An object with all that it inherits."""

    node: Node
    properties: dict[str, Any]
    # If its gid comes from a template: that one's tileset, and where the template is.
    gid_source: tuple[Node, str] | None = None


class Templates:
    """Those of the maps in one folder. A `holder` is a file's path from there."""

    def __init__(self, folder: Path, files: Files) -> None:
        self._folder = folder
        self._files = files
        self._by_source: dict[str, Filled] = {}

    def fill_in(self, node: Node, holder: str = "", parents: tuple[Path, ...] = ()) -> Filled:
        own = Filled(node, properties_of(node, holder))
        source = rebased(node.text("template"), holder)
        if not source:
            return own
        if source not in self._by_source:
            with within(f"template {node.text('template')!r}"):
                self._by_source[source] = self._read(source, parents)
        template = self._by_source[source]
        self._files.budget.details.spend(len(template.node.fields) + len(template.properties))
        return _override(template, own)

    def _read(self, source: str, parents: tuple[Path, ...]) -> Filled:
        path = locate(source, self._folder)
        if path in parents:
            raise LevelError("the template includes itself")
        if len(parents) >= MAX_DEPTH:
            raise LevelError(f"templates are nested over {MAX_DEPTH} deep")
        document = self._files.document(path)
        if "object" not in document:
            raise LevelError("this is not a template: it has no object")
        filled = self.fill_in(document.child("object"), source, (*parents, path))
        return filled._replace(gid_source=filled.gid_source or (document.child("tileset"), source))


def _override(template: Filled, own: Filled) -> Filled:
    """A template with whatever one of its instances states for itself."""
    stated = {key: value for key, value in own.node.fields.items() if value not in (None, "")}
    dropped = {"x", "y", "id"}
    if any(key in stated for key in SHAPE_KEYS):
        dropped.update(SHAPE_KEYS)
    if class_of(own.node):
        dropped.update(("class", "type"))
    inherited = {key: value for key, value in template.node.fields.items() if key not in dropped}
    gid_source = None if "gid" in stated else template.gid_source
    return Filled(Node(inherited | stated), template.properties | own.properties, gid_source)
