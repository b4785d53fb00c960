"""Reading and making map files, independently of the product."""

import json
import os
import shutil
import subprocess
from collections import deque

import pytest
from PIL import Image, ImageChops

SIDES = ((1, 0), (-1, 0), (0, 1), (0, -1))
# The fields of a feature that have other names as Tiled properties.
RENAMED = {"featureId": "id", "featureType": "type"}
GLYPHS = {
    "#": "wall",
    ".": "floor",
    "+": "door",
    "~": "water",
    ">": "stairsDown",
    "<": "stairsUp",
    '"': "grass",
    "T": "tree",
    "$": "treasure",
    "?": "mystery",
}


def gemap(*rows):
    cells = ((x, y, glyph) for y, row in enumerate(rows) for x, glyph in enumerate(row))
    return {"tiles": {f"{x},{y}": GLYPHS[glyph] for x, y, glyph in cells if glyph != " "}}


def table(tiles):
    return {tuple(map(int, key.split(","))): tile for key, tile in tiles.items() if tile}


def flood(start, cells):
    reached, queue = {start}, deque([start])
    while queue:
        x, y = queue.popleft()
        for cell in ((x + dx, y + dy) for dx, dy in SIDES):
            if cell in cells and cell not in reached:
                reached.add(cell)
                queue.append(cell)
    return reached


def load(path):
    return json.loads(path.read_text())


def save(path, data):
    path.write_text(json.dumps(data))
    return path


def files_under(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def cells_of(layer):
    width = layer["width"]
    return {(i % width, i // width): gid for i, gid in enumerate(layer["data"]) if gid}


def layer_named(data, name):
    return next(each for each in data["layers"] if each["name"] == name)


def tile_layers(data):
    return [each for each in data["layers"] if each["type"] == "tilelayer"]


def properties(owner):
    return {each["name"]: each["value"] for each in owner.get("properties", [])}


def picture(path):
    with Image.open(path) as image:
        return image.convert("RGBA")


def difference(a, b):
    """The greatest difference in any channel. Colour under no alpha does not count."""
    assert a.size == b.size
    bands = ImageChops.difference(a.convert("RGBa"), b.convert("RGBa")).getextrema()
    return max(high for _, high in bands)


def run_tiled(program, *words):
    if not shutil.which(program):
        pytest.skip("Tiled is not installed")
    env = os.environ | {"QT_QPA_PLATFORM": "offscreen"}
    done = subprocess.run([program, *map(str, words)], env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def rasterize(path, folder, *flags):
    out = folder / "by-tiled.png"
    run_tiled("tmxrasterizer", "--no-smoothing", *flags, path, out)
    return picture(out)


def export_by_tiled(path, out):
    run_tiled("tiled", "--embed-tilesets", "--export-map", path, out)
    return out


def numbered_sheet(path, columns, rows, side=4, margin=0, spacing=0, shade=0):
    """No two tiles are alike, and no flip leaves a tile as it was."""
    step = side + spacing
    image = Image.new(
        "RGBA", (2 * margin + columns * step - spacing, 2 * margin + rows * step - spacing)
    )
    for number in range(columns * rows):
        left, top = margin + number % columns * step, margin + number // columns * step
        for x in range(side):
            for y in range(side):
                color = (number * 9 % 256, (x * 40 + shade) % 256, y * 40 % 256, 255)
                image.putpixel((left + x, top + y), color)
    image.save(path)
    return {
        "name": path.stem,
        "image": path.name,
        "imagewidth": image.width,
        "imageheight": image.height,
        "tilewidth": side,
        "tileheight": side,
        "margin": margin,
        "spacing": spacing,
        "columns": columns,
        "tilecount": columns * rows,
    }


def tile_layer(name, width, data, **more):
    size = {"width": width, "height": len(data) // width}
    return (
        {"type": "tilelayer", "name": name, "data": data, "visible": True, "opacity": 1}
        | size
        | more
    )


def tiled_map(layers, tilesets, side=4, **more):
    first = 1
    for tileset in tilesets:
        tileset.setdefault("firstgid", first)
        first += tileset.get("tilecount", 0)
    return {
        "type": "map",
        "orientation": "orthogonal",
        "width": layers[0].get("width"),
        "height": layers[0].get("height"),
        "tilewidth": side,
        "tileheight": side,
        "layers": layers,
        "tilesets": tilesets,
    } | more


FLIPPED = [2 | flips << 29 for flips in range(8)]


def busy_map(tmp_path):
    """Two sheets, with something in every place that holds a tile id."""
    first = numbered_sheet(tmp_path / "first.png", 5, 4, margin=2, spacing=1)
    second = numbered_sheet(tmp_path / "second.png", 3, 3, shade=7)
    first["tiles"] = [
        {"id": 6, "properties": [{"name": "key", "type": "string", "value": "unused"}]},
        {"id": 9, "animation": [{"tileid": 9, "duration": 80}, {"tileid": 17, "duration": 90}]},
    ]
    color = {"name": "mud", "color": "#ff0000", "probability": 1, "tile": 7}
    wang = {"tileid": 5, "wangid": [0, 1, 0, 1, 0, 0, 0, 0]}
    second["wangsets"] = [
        {"name": "mud", "type": "corner", "tile": 8, "colors": [color], "wangtiles": [wang]}
    ]
    thing = {"id": 1, "gid": 23, "x": 4, "y": 8, "width": 4, "height": 4, "visible": True}
    layers = [
        tile_layer("floor", 4, [*FLIPPED, 10, 0, 21, 20], strange={"kept": True}),
        {
            "type": "objectgroup",
            "name": "things",
            "objects": [thing],
            "visible": True,
            "opacity": 1,
        },
    ]
    return save(tmp_path / "busy.json", tiled_map(layers, [first, second]))
