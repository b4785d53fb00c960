"""Generated maps, read back from Tiled files, and the seeds that a sweep runs through."""

import json
import os
import re
from collections import defaultdict
from functools import cached_property
from pathlib import Path

from .maps import RENAMED, load, properties
from .places import SANITIZED

PRESETS = {"small": 8, "medium": 14, "large": 22, "huge": 32, "vast": 48}
STEPS = {"n": (0, -1), "e": (1, 0), "s": (0, 1), "w": (-1, 0)}
FLIPS = 0xF << 28
OPPOSITE = dict(zip("nesw", "swne", strict=True))
# `./run sweep` raises it.
SEEDS = int(os.environ.get("MAPWRIGHT_SWEEP", 10 if SANITIZED else 25))


def sweep():
    """Seeds, each with the next preset in turn."""
    return [(seed, list(PRESETS)[seed % len(PRESETS)]) for seed in range(1, SEEDS + 1)]


def step(cell, sides):
    return (
        cell[0] + sum(STEPS[side][0] for side in sides),
        cell[1] + sum(STEPS[side][1] for side in sides),
    )


def family(name):
    return re.sub(r"-\d+$", "", name)


def arms(piece):
    """The open sides of a connector, from the end of its name."""
    *_, shape, last = piece.split("-")
    if shape == "tee":
        return set("nesw") - {OPPOSITE[last]}
    return set({"h": "ew", "v": "ns", "cross": "nesw"}.get(last, last))


class Place:
    """One map: each cell's tiles from the bottom up, what the cell means, and where it leads."""

    def __init__(self, path):
        data = load(Path(path))
        own = properties(data)
        tiles = {
            tileset["firstgid"] + tile["id"]: tile
            for tileset in data["tilesets"]
            for tile in tileset.get("tiles", [])
        }
        known = {}
        self.name, self.title = Path(path).stem, own.get("mapTitle")
        self.width, self.height = data["width"], data["height"]
        self.notes = json.loads(own["mapwright"])
        self.start = (self.notes["start"]["x"], self.notes["start"]["y"])
        self.sites = {site["name"]: site for site in self.notes.get("sites", [])}
        self.story, self.side = self.notes.get("story"), data["tilewidth"]
        self.feature_layers = [each for layer in data["layers"] for each in layer.get("layers", ())]
        self.stacks, self.meanings = defaultdict(list), {}
        for layer in data["layers"]:
            for i, gid in enumerate(layer.get("data", [])):
                if gid:
                    tile = known.get(gid) or known.setdefault(gid, properties(tiles[gid & ~FLIPS]))
                    cell = (i % self.width, i // self.width)
                    self.stacks[cell].append(tile["name"])
                    self.meanings[cell] = tile.get("meaning") or self.meanings.get(cell)
        self.stacks = dict(self.stacks)
        self.links = {
            (link["x"] + x, link["y"] + y): link["target"]
            for link in self.notes.get("links", [])
            for x in range(link.get("width", 1))
            for y in range(link.get("height", 1))
        }

    @cached_property
    def features(self):
        """Its places and labels."""
        found = []
        for layer in self.feature_layers:
            for thing in layer["objects"]:
                x, y = thing["x"] / self.side, thing["y"] / self.side
                line = thing.get("polyline", ())
                points = [(x + at["x"] / self.side, y + at["y"] / self.side) for at in line]
                where = {"points": points} if points else {"x": int(x), "y": int(y)}
                fields = {RENAMED.get(name, name): each for name, each in properties(thing).items()}
                found.append({"kind": thing["type"], "name": thing["name"]} | where | fields)
        return found

    def holds(self, cell):
        return 0 <= cell[0] < self.width and 0 <= cell[1] < self.height

    def find(self, *prefixes):
        """The topmost tile that begins with one of them, for each cell that has one."""
        return {
            cell: name
            for cell, stack in self.stacks.items()
            for name in stack
            if name.startswith(prefixes)
        }


def places(result):
    """The maps that a job wrote, by name, the top one first."""
    return {each["map"]: Place(each["path"]) for each in result["files"] if "map" in each}


def generate(client, folder, archetype, seed, size=None, depth=0, **options):
    """Returns places(), and leaves no map in the folder."""
    result = client.call(
        "map.generate",
        archetype=archetype,
        seed=seed,
        depth=depth,
        options=options,
        outputs=[{"path": f"{folder}/"}],
        **({"size": size} if size else {}),
    )
    made = places(result)
    for each in result["files"]:
        if "map" in each:
            os.unlink(each["path"])
    return made
