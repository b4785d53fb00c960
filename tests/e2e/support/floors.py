"""The floors of a place, read from their Tiled files alone: tiles, features and links."""

import json
from collections import defaultdict
from itertools import compress, product
from pathlib import Path

from .maps import RENAMED, properties

STAIRS = {"stairs-up": "stairs-down", "stairs-down": "stairs-up"}
# What a party crosses without climbing or swimming.
WALKED = {"floor", "ground", "feature", "bridge", "shallows", "door", *STAIRS}
WITHOUT_FLIPS = (1 << 28) - 1


def cell_of(entry):
    return entry["x"], entry["y"]


def sides(cell):
    x, y = cell
    return (x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)


def around(cell):
    x, y = cell
    return *sides(cell), (x - 1, y - 1), (x + 1, y - 1), (x + 1, y + 1), (x - 1, y + 1)


def parts(cells, neighbours=sides):
    """Yields each connected part of the cells, as a set."""
    left = set(cells)
    while left:
        queue = [left.pop()]
        for cell in queue:
            for beside in neighbours(cell):
                if beside in left:
                    left.remove(beside)
                    queue.append(beside)
        yield set(queue)


def steps_from(start, cells):
    """The steps to each cell that can be reached, nearest first."""
    found, queue = {start: 0}, [start]
    for cell in queue:
        for beside in sides(cell):
            if beside in cells and beside not in found:
                found[beside] = found[cell] + 1
                queue.append(beside)
    return found


def cells_of_room(room):
    return [
        cell
        for x, y, width, height in room["rects"]
        for cell in product(range(x, x + width), range(y, y + height))
    ]


class Floor:
    """One map. `layers` has, from the bottom up, a table from cell to (name, meaning)."""

    def __init__(self, name, size, layers, features, notes, title=None):
        self.name, self.title, self.notes, self.features = name, title, notes, features
        self.width, self.height = size
        self.layers = layers
        self.start = cell_of(notes["start"])
        self.links = {cell_of(link): link["target"] for link in notes.get("links", [])}
        self.meanings = {cell: tile[1] for layer in layers for cell, tile in layer.items()}
        self.walls = {cell for cell, tile in layers[0].items() if tile[1] == "wall"}
        # A rug does not make a chasm safe, but a bridge does.
        barred = {cell for layer in layers for cell, tile in layer.items() if tile[1] not in WALKED}
        barred -= self.meaning("bridge") - self.walls
        self.doors = {cell_of(door): door for door in self.all("door")}
        self.windows = {cell for cell, door in self.doors.items() if door.get("type") == "window"}
        self.walkable = self.meanings.keys() - barred - self.windows
        self.stairs = self.meaning(*STAIRS)
        self.rooms = sorted(self.all("room"), key=lambda room: room["number"])
        self.room_at = {cell: room for room in self.rooms for cell in cells_of_room(room)}

    def all(self, kind):
        return [each for each in self.features if each["kind"] == kind]

    def meaning(self, *meanings):
        """The cells whose top tile has one of them."""
        return {cell for cell, meaning in self.meanings.items() if meaning in meanings}

    def tiles(self, *names):
        """The cells that have interior-NAME, or one of its pieces or variants."""
        prefixes = tuple(f"interior-{name}-" for name in names)
        return {
            cell
            for layer in self.layers
            for cell, (name, _) in layer.items()
            if f"{name}-".startswith(prefixes)
        }

    def on_border(self, cell):
        return cell[0] in (0, self.width - 1) or cell[1] in (0, self.height - 1)


def read_features(group, side):
    features, rects = [], defaultdict(list)
    for thing in (thing for layer in group["layers"] for thing in layer["objects"]):
        fields = {RENAMED.get(name, name): each for name, each in properties(thing).items()}
        rect = [int(thing[name] // side) for name in ("x", "y", "width", "height")]
        owner = rects[fields.get("partOf", thing["id"])]
        owner.append(rect)
        if "partOf" in fields:
            continue
        place = {"rects": owner} if thing["type"] == "room" else {"x": rect[0], "y": rect[1]}
        for name in [name for name in fields if name.endswith(":json")]:
            fields[name.removesuffix(":json")] = json.loads(fields.pop(name))
        features.append({"kind": thing["type"], "name": thing["name"]} | place | fields)
    return features


def read_floor(path):
    data = json.loads(Path(path).read_bytes())
    own, width = properties(data), data["width"]
    entries = {
        tileset["firstgid"] + tile["id"]: tile
        for tileset in data["tilesets"]
        for tile in tileset["tiles"]
    }
    layers, features = [], []
    for layer in data["layers"]:
        if layer["type"] == "group":
            features = read_features(layer, data["tilewidth"])
        elif layer["type"] == "tilelayer":
            gids = layer["data"]
            used = {gid: properties(entries[gid & WITHOUT_FLIPS]) for gid in set(gids) - {0}}
            tiles = {gid: (tile["name"], tile["meaning"]) for gid, tile in used.items()}
            filled = compress(range(len(gids)), gids)
            layers.append({(i % width, i // width): tiles[gids[i]] for i in filled})
    notes = json.loads(own["mapwright"])
    size = width, data["height"]
    return Floor(Path(path).stem, size, layers, features, notes, own.get("mapTitle"))


def make_floors(client, folder, archetype, seed, size=None, validate=False, **options):
    """Generates a place, and returns its floors, the first first. No map stays in the folder."""
    job = {"archetype": archetype, "seed": seed, "options": options}
    job |= {"size": size} if size else {}
    result = client.ask("map.generate", **job, outputs=[{"path": f"{folder}/"}])
    paths = [Path(each["path"]) for each in result["files"] if "map" in each]
    floors = [read_floor(path) for path in paths]
    for path in paths if validate else []:
        report = client.ask("map.validate", input={"path": path})
        assert report["valid"] and report["setting"] == "indoor", (job, report)
    for path in paths:
        path.unlink()
    return floors
