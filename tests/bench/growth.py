"""each reader and writer at a usual size, and at ten times that"""

import itertools
import json
import math
import os
import random
import shutil
import time
from pathlib import Path

from harness import ROOT, mapwright, our_processes, peak_megabytes, stop_daemon

RUNS = 3
CELLS = 256 * 256
SHEET = ROOT / "data/examples/hamlet/hamlet.png"


def save(name, data):
    Path(name).write_text(json.dumps(data))
    return name


def places(count):
    side = math.isqrt(count)
    return itertools.product(range(side), repeat=2)


def glyph_map(cells):
    side = math.isqrt(cells)
    mapwright("generate", "dungeon", "--seed", 1, "--size", f"{side}x{side}", "-o", "in.gemap")
    return "in.gemap"


def tileset(first=1, **more):
    grid = {"tilewidth": 16, "tileheight": 16, "tilecount": 16, "columns": 4}
    return {"firstgid": first, "name": f"s{first}", "image": str(SHEET)} | grid | more


def tile_layer(name, side, gids):
    return {"type": "tilelayer", "name": name, "width": side, "height": side, "data": gids}


def tiled(side=4, **members):
    plain = {"width": side, "height": side, "tilewidth": 16, "tileheight": 16}
    parts = {"layers": [tile_layer("a", 4, [1] * 16)], "tilesets": [tileset()]}
    return save("in.json", {"type": "map", "orientation": "orthogonal"} | plain | parts | members)


def tile_map(cells):
    side = math.isqrt(cells)
    gids = random.Random(1).choices(range(1, 17), k=side * side)
    return tiled(side, layers=[tile_layer("a", side, gids)])


def many_layers(count):
    return tiled(layers=[tile_layer(f"layer {i}", 4, [1] * 16) for i in range(count)])


def many_tilesets(count):
    side = math.isqrt(count)
    layer = tile_layer("a", side, [1 + 1000 * i for i in range(side * side)])
    return tiled(side, layers=[layer], tilesets=[tileset(1 + 1000 * i) for i in range(count)])


def properties(count):
    return [{"name": f"p{i}", "type": "int", "value": i} for i in range(count)]


def many_properties(count):
    return tiled(properties=properties(count))


def many_objects(count):
    objects = [{"id": i + 1, "gid": 1, "x": i % 64, "y": 16 + i % 48} for i in range(count)]
    return tiled(layers=[{"type": "objectgroup", "name": "a", "objects": objects}])


def many_images(count):
    for i in range(count):
        Path(f"{i}.png").unlink(missing_ok=True)
        Path(f"{i}.png").symlink_to(SHEET)
    tiles = [{"id": i, "image": f"{i}.png", "properties": properties(1)} for i in range(count)]
    return tiled(tilesets=[tileset(image=None, tilecount=count, columns=0, tiles=tiles)])


def many_names(count):
    return save("in.gemap", {"tiles": {f"{x},{y}": f"t{x}-{y}" for x, y in places(count)}})


def many_glyph_layers(count):
    layers = {f"l{i}": {f"{i % 8},{i // 8 % 8}": "wall"} for i in range(count)}
    return save("in.gemap", {"layers": [{"id": id} for id in layers], "layerTiles": layers})


def many_features(count):
    """A row of cells, each behind a locked door whose key lies in the cell before."""
    features, tiles = [], {}
    for i in range(count // 3):
        x = 2 * i
        tiles |= {f"{x + dx},{y}": "wall" for dx in range(3) for y in range(3)}
        tiles |= {f"{x},1": "door", f"{x + 1},1": "floor"}
        lock = {"state": "locked", "key": f"k{i - 1}"} if i else {}
        features += [
            {"id": f"r{i}", "kind": "room", "number": i + 1, "rects": [[x + 1, 1, 1, 1]]},
            {"id": f"d{i}", "kind": "door", "x": x, "y": 1, **lock},
            {"id": f"k{i}", "kind": "key", "x": x + 1, "y": 1, "note": "Under a loose stone."},
        ]
    return save("in.gemap", {"tiles": tiles, "mapwright": {"features": features}})


def saved_as(make, name, *flags):
    def remake(size):
        mapwright("convert", make(size), name, *flags)
        return name

    return remake


def builder(nodes, side=16):
    gids = random.Random(1).choices(range(3), k=side * side)
    node = {"width": side, "height": side, "refs": ["grass", "forest", "water"], "cells": gids}
    tree = [
        node | {"id": f"n{i}", "name": f"Map {i}", "parentId": f"n{i // 4}" if i else None}
        for i in range(nodes)
    ]
    creatures = [{"id": f"c{i}", "name": f"Orc {i}"} for i in range(nodes)]
    return save("in.json", {"version": 9, "nodes": tree, "creatures": creatures})


def backup(nodes):
    id = json.loads(mapwright("campaign", "import", builder(nodes), "--json"))["campaign"]
    mapwright("campaign", "export", id, "in.sqlite")
    return "in.sqlite"


def state(count):
    layers = [{"type": "collisions", "tiles": [[1, 1], [1, 2]]}]
    elements = [{"name": f"thing-{i}", "layers": layers} for i in range(count)]
    sheet = {"filename": str(SHEET), "tileWidth": 16, "tileHeight": 16, "elements": elements}
    return save("in.json", {"tilesets": [sheet | {"tileOptions": {"groundTile": 0}}]})


def plan(rooms):
    return save("in.json", {"rooms": [{"id": f"r{i}"} for i in range(rooms)]})


def theme(colors):
    glyph_map(1024)
    entry = {"fgColor": "#fff", "bgColor": "#000"}
    return save("in.json", {"base": "cogmind", "colors": {f"t{i}": entry for i in range(colors)}})


READ = 'call map.convert {"input":{"path":"FULL"},"outputs":[]}'
ALL = "convert IN -o out/a.json -o out/a.tmx -o out/a.gemap -o out/a.png"
# What grows, how many of it are usual, what makes the file, and the command.
CASES = {
    "read gemap v2": ("cells", CELLS, glyph_map, READ),
    "read gemap v3": ("cells", CELLS, saved_as(glyph_map, "v3.gemap", "--format=gemap-v3"), READ),
    "read text": ("cells", CELLS, saved_as(glyph_map, "in.txt"), READ),
    "read picture": ("cells", CELLS, saved_as(glyph_map, "in.png", "--scale=4"), READ),
    "read Tiled JSON": ("cells", CELLS, tile_map, READ),
    "read TMX": ("cells", CELLS, saved_as(tile_map, "in.tmx"), READ),
    "read zlib TMX": ("cells", CELLS, saved_as(tile_map, "in.tmx", "--set=encoding=zlib"), READ),
    **{
        f"write {format}": ("cells", CELLS, make, f"convert IN out/a --format {format} {flags}")
        for make, flags, formats in [
            (tile_map, "", "tiled-json tiled-tmx"),
            (saved_as(glyph_map, "in.txt"), "", "gemap gemap-v3 text explain glyph-svg art-svg"),
            (saved_as(glyph_map, "in.txt"), "--scale 8", "glyph-png art-png"),
            (saved_as(glyph_map, "in.txt"), "--scale 20", "uvtt"),
            (tile_map, "--scale 8", "tile-png"),
        ]
        for format in formats.split()
    },
    "Tiled layers": ("layers", 1000, many_layers, ALL),
    "Tiled tilesets": ("tilesets", 100, many_tilesets, ALL),
    "Tiled objects": ("objects", 3000, many_objects, ALL),
    "Tiled properties": ("properties", 3000, many_properties, ALL),
    "Tiled images": ("images", 500, many_images, "convert IN out/a.tmx"),
    "TMX layers": ("layers", 1000, saved_as(many_layers, "in.tmx"), READ),
    "TMX objects": ("objects", 3000, saved_as(many_objects, "in.tmx"), READ),
    "gemap layers": ("layers", 1000, many_glyph_layers, ALL),
    "gemap tile names": ("names", 1000, many_names, ALL),
    "gemap v3 tile names": ("names", 1000, many_names, "convert IN out/a --format gemap-v3"),
    **{
        f"features {name}": ("features", 1000, make, command)
        for name, make, command in [
            ("written", many_features, "convert IN -o out/a.json -o out/a.tmx -o out/a.gemap"),
            ("in TMX", saved_as(many_features, "in.tmx"), READ),
            ("in JSON", saved_as(many_features, "in.json"), READ),
            ("in v3", saved_as(many_features, "v3.gemap", "--format=gemap-v3"), READ),
            ("listed", many_features, "features IN"),
            ("validated", many_features, "validate IN"),
            ("explained", many_features, "explain IN"),
            ("repaired", many_features, "repair IN -o out/a.gemap"),
        ]
    },
    "theme": ("tiles", 1000, theme, "render in.gemap --theme IN -o out/a.png"),
    "plan": ("rooms", 20, plan, "generate plan --options IN --seed 1 -o out/a.gemap"),
    "tileset build": ("elements", 100, state, "tileset build IN -o out"),
    "Campaign Builder": ("nodes", 300, builder, "campaign import IN"),
    "backup": ("nodes", 300, backup, "campaign import IN"),
}


def processor_seconds(pids):
    # What clock_getcpuclockid() gives, which Python lacks.
    return sum(time.clock_gettime(~pid << 3 | 2) for pid in pids)


def measure(command, path):
    """Returns the processor time and the added memory of a new daemon and its worker."""
    words = [word.replace("FULL", os.path.abspath(path)) for word in command.split()]
    stop_daemon()
    mapwright("plugins", "list")
    # For the worker that probed the plugins to go.
    time.sleep(0.1)
    pids = our_processes()
    shutil.rmtree("out", ignore_errors=True)
    Path("out").mkdir()
    seconds, megabytes = processor_seconds(pids), sum(map(peak_megabytes, pids))
    mapwright(*(path if word == "IN" else word for word in words))
    pids = our_processes()
    return processor_seconds(pids) - seconds, sum(map(peak_megabytes, pids)) - megabytes


def run():
    print(f"{'':20}{'usual size':>16}   processor ms at 1x and 10x   added MB at 1x and 10x")
    for name, (unit, usual, make, command) in CASES.items():
        figures = []
        for size in usual, 10 * usual:
            path = make(size)
            figures.append(min(measure(command, path) for _ in range(RUNS)))
        (seconds, megabytes), (longer, larger) = figures
        print(
            f"{name:20}{f'{usual} {unit}':>16}",
            f"{seconds * 1000:9.1f}{longer * 1000:9.1f}{longer / seconds:6.1f}x",
            f"{megabytes:11.1f}{larger:7.1f}{larger / megabytes:6.1f}x",
            flush=True,
        )
