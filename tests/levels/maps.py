"""Small maps for the tests, and ways to look at what they became."""

import json

import abut

ACROSS, DOWN, DIAGONAL, HEXAGONAL = 1 << 31, 1 << 30, 1 << 29, 1 << 28

PLAIN_TILESET = '<tileset firstgid="1" name="plain" tilewidth="16" tileheight="16"/>'


def tmx(*body, columns=4, rows=2, more='orientation="orthogonal"'):
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        f'<map {more} width="{columns}" height="{rows}" tilewidth="16" tileheight="16">\n'
        + "\n".join(body)
        + "\n</map>\n"
    )


def layer(name, cells=(0, 0, 0, 0, 1, 1, 1, 1), inside="", more=""):
    data = ",".join(map(str, cells))
    return f'<layer name="{name}" {more}>{inside}<data encoding="csv">\n{data}\n</data></layer>'


def objects(name, *items, more=""):
    return f'<objectgroup name="{name}" {more}>{"".join(items)}</objectgroup>'


def box(more="", inside="", x=0, y=0, w=16, h=16):
    return f'<object x="{x}" y="{y}" width="{w}" height="{h}" {more}>{inside}</object>'


def tileset(*tiles, size=(16, 16), more=""):
    attributes = f'firstgid="1" name="set" tilewidth="{size[0]}" tileheight="{size[1]}" {more}'
    return f"<tileset {attributes}>{''.join(tiles)}</tileset>"


def shaped_tile(index, *shapes, more=""):
    return f'<tile id="{index}" {more}><objectgroup>{"".join(shapes)}</objectgroup></tile>'


def flags(**values):
    lines = (
        f'<property name="{name}" type="bool" value="{str(value).lower()}"/>'
        for name, value in values.items()
    )
    return f"<properties>{''.join(lines)}</properties>"


def tmj(*layers, **more):
    size = {"width": 4, "height": 2, "tilewidth": 16, "tileheight": 16}
    return json.dumps({"orientation": "orthogonal", **size, "layers": layers, **more})


def json_layer(name, data=(0, 0, 0, 0, 1, 1, 1, 1), **more):
    return {"type": "tilelayer", "name": name, "width": 4, "height": 2, "data": data, **more}


def json_objects(name, *items):
    return {"type": "objectgroup", "name": name, "objects": items}


def ldtk_layer(name, kind, **more):
    size = {"__cWid": 4, "__cHei": 2, "__gridSize": 16}
    return {"__identifier": name, "__type": kind, "layerDefUid": 1, **size, **more}


def int_grid(name, cells=(0, 0, 0, 0, 1, 1, 1, 1), **more):
    return ldtk_layer(name, "IntGrid", intGridCsv=cells, **more)


def ldtk_level(name, *layers, **more):
    return {"identifier": name, "pxWid": 64, "pxHei": 32, "layerInstances": layers, **more}


def ldtk(*levels, values=(), tilesets=(), **more):
    named = [{"value": value, "identifier": name} for value, name in enumerate(values, 1)]
    definitions = {"layers": [{"uid": 1, "intGridValues": named}], "tilesets": tilesets}
    return json.dumps({"defaultGridSize": 16, "defs": definitions, "levels": levels, **more})


def layer_roles(level):
    return {layer.name: " ".join(layer.roles) for layer in level.layers if layer.roles}


def rect(shape):
    return shape.x, shape.y, shape.w, shape.h


def extent(shape):
    xs, ys = zip(*shape.points, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def sketch(level, step=16):
    """The level as a world holds it, probed every `step` units, in a text level's characters."""
    world = abut.World(y_up=level.y_up)
    level.add_to(world)
    letters = {"solid": "#", "ladder": "H", "hazard": "^", "pickup": "o", "goal": "G"}

    def letter(column, row):
        y = (row + 0.5) * step
        found = world.query_point((column + 0.5) * step, level.size[1] - y if level.y_up else y)
        return "".join("-" if body.one_way else letters[body.group] for body in found) or "."

    columns, rows = (round(side / step) for side in level.size)
    return ["".join(letter(column, row) for column in range(columns)) for row in range(rows)]
