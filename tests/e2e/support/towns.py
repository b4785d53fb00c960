"""Judges a generated town from its file and its composite alone."""

import itertools
import re
from collections import Counter, defaultdict

from .maps import cells_of, flood, properties

SUFFIX = r"-[a-z].*"


def wishes(composite):
    """The properties of each element."""
    elements = defaultdict(dict)
    for layer in composite["layers"]:
        if match := re.fullmatch(rf"(.+?-\d+){SUFFIX}", layer["name"]):
            elements[match[1]] |= properties(layer)
    return {name: each for name, each in elements.items() if each.get("quantity")}


def instances(town, elements):
    """The cells of each part of each (element, number)."""
    found = defaultdict(dict)
    names = "|".join(map(re.escape, elements))
    for layer in town["layers"]:
        if match := re.fullmatch(rf"({names})(\d+)({SUFFIX})", layer["name"]):
            found[match[1], int(match[2])][match[3]] = set(cells_of(layer))
    return found


def box(parts):
    xs, ys = zip(*set().union(*parts.values()), strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def cells_between(a, b):
    return max(a[0] - b[2], b[0] - a[2], a[1] - b[3], b[1] - a[3]) - 1


def road_of(town):
    (tileset,) = town["tilesets"]
    (tile,) = (
        each["id"] + 1
        for each in tileset["tiles"]
        if {"name": "key", "type": "string", "value": "pathTile"} in each.get("properties", [])
    )
    (layer,) = (each for each in town["layers"] if each["name"] == "path")
    return {cell for cell, gid in cells_of(layer).items() if gid == tile}, properties(layer)


def check_town(town, elements):
    """Returns the road."""
    placed = instances(town, elements)
    assert Counter(name for name, _ in placed) == {k: v["quantity"] for k, v in elements.items()}
    boxes = {key: box(parts) for key, parts in placed.items()}
    for a, b in itertools.combinations(boxes, 2):
        gap = max(elements[name].get("freeSpaceAround", 0) for name, _ in (a, b))
        assert cells_between(boxes[a], boxes[b]) >= gap, (a, b)
    road, links = road_of(town)
    (name,) = (key[25:] for key in links if key.startswith("return-point-for-default-"))
    spawn = links[f"return-point-x-{name}"], links[f"return-point-y-{name}"]
    solid = set().union(
        *(cells for parts in placed.values() for key, cells in parts.items() if "collisions" in key)
    )
    reached = flood(spawn, road - solid)
    assert reached == road - solid
    doorsteps = [parts["-path"] for parts in placed.values() if "-path" in parts]
    assert doorsteps and all(cells & reached for cells in doorsteps)
    return road
