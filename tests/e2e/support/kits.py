"""A composite whose tiles carry labels, so that a generated map can be read in words."""

import re
import shutil

from .maps import cells_of, flood, load, numbered_sheet, properties, save, tile_layer, tiled_map

# The wet corners of each ring tile, and its place in Reldens' grids.
PIECES = {
    "top-left": ("SE", "-1,-1"),
    "top-center": ("SE SW", "-1,0"),
    "top-right": ("SW", "-1,1"),
    "middle-left": ("NE SE", "0,-1"),
    "middle-center": ("NE SE SW NW", "0,0"),
    "middle-right": ("SW NW", "0,1"),
    "bottom-left": ("NE", "1,-1"),
    "bottom-center": ("NE NW", "1,0"),
    "bottom-right": ("NW", "1,1"),
    "corner-top-left": ("NE SE SW", "-1,-1"),
    "corner-top-right": ("SE SW NW", "-1,1"),
    "corner-bottom-left": ("NE SE NW", "1,-1"),
    "corner-bottom-right": ("NE SW NW", "1,1"),
}
CORNERS = {"NE": (1, -1), "SE": (1, 1), "SW": (-1, 1), "NW": (-1, -1)}
PLACES = ["top-left", "top", "top-right", "left", "right", "bottom-left", "bottom", "bottom-right"]
PARTS = {
    "#": "collisions",
    "b": "base",
    "^": "over-player",
    "p": "path",
    "D": "change-points",
    "r": "return-point",
}
SIDE = 64


def listed(values):
    kinds = {bool: "bool", int: "int", str: "string"}
    return [{"name": k, "type": kinds[type(v)], "value": v} for k, v in values.items()]


class Kit:
    def __init__(self, folder, name="composite"):
        self.folder, self.name = folder, name
        self.tiles, self.wangsets, self.layers = {}, [], []
        self.tile("ground", "groundTile")

    def tile(self, label, key=None):
        """Returns its gid."""
        entry = self.tiles.setdefault(label, {"id": len(self.tiles)})
        entry["properties"] = listed({"label": label} | ({"key": key} if key else {}))
        return entry["id"] + 1

    def keyed_ring(self, name):
        for piece in PIECES:
            self.tile(f"{name} {piece}", piece if name == "path" else f"{name}-{piece}")
        return self

    def terrain(self, name):
        tiles = [
            {
                "tileid": self.tile(f"{name} {piece}") - 1,
                "wangid": [slot for corner in CORNERS for slot in (0, int(corner in wet))],
            }
            for piece, (wet, _) in PIECES.items()
        ]
        color = {"name": name, "color": "#ff0000", "probability": 1, "tile": -1}
        self.wangsets.append(
            {"name": name, "type": "mixed", "tile": -1, "colors": [color], "wangtiles": tiles}
        )
        return self

    def walled(self, name):
        return self.terrain(name).terrain(f"{name}-inner-walls").terrain(f"{name}-outer-walls")

    def ring_options(self, name):
        tables = {"surroundingTiles": {}, "corners": {}}
        for piece, (_, place) in PIECES.items():
            table = "corners" if piece.startswith("corner") else "surroundingTiles"
            tables[table][place] = self.tile(f"{name} {piece}")
        return tables

    def frame(self, inner_corners=True):
        for place in PLACES:
            self.tile(place, f"border-{place}")
            if inner_corners and "-" in place:
                self.tile(f"inner {place}", f"border-inner-corner-{place}")
        return self

    def layer(self, name, cells, **values):
        data = [cells.get((i % SIDE, i // SIDE), 0) for i in range(SIDE * SIDE)]
        self.layers.append(tile_layer(name, SIDE, data, properties=listed(values)))
        return self

    def element(self, name, *rows, door=None, **values):
        for glyph, part in PARTS.items():
            cells = [(x, y) for y, row in enumerate(rows) for x, c in enumerate(row) if c == glyph]
            if cells:
                own = (door or {}) if glyph == "D" else {}
                self.layer(f"{name}-{part}", dict.fromkeys(cells, self.tile(name)), **own, **values)
                values = {}
        return self

    def block(self, name, width, height, **values):
        return self.element(name, *["#" * width] * height, **values)

    def house(self, name="house-01", **values):
        return self.element(name, "^^^", "###", "#D#", " p ", **values)

    def write(self):
        sheet = numbered_sheet(self.folder / f"{self.name}.png", 16, 12)
        sheet |= {"tiles": list(self.tiles.values()), "wangsets": self.wangsets}
        layers = [tile_layer("ground", SIDE, [1] * SIDE * SIDE), *self.layers]
        return save(self.folder / f"{self.name}.json", tiled_map(layers, [sheet]))

    def request(self, seed=1, size=None, **options):
        shutil.rmtree(self.folder / "out", ignore_errors=True)
        options = {"mapName": "map", "compositeElementsFile": self.write().name} | options
        return {
            "archetype": "composite",
            "seed": seed,
            "optionsFile": save(self.folder / "config.json", options),
            "outputs": [{"path": f"{self.folder}/out/"}],
        } | ({"size": size} if size else {})

    def make_all(self, client, **options):
        """Returns the maps by name."""
        result = client.ask("map.generate", **self.request(**options))
        self.warnings = " ".join(result["warnings"])
        names = [each["name"] for each in result["maps"]]
        return {name: Made(self.folder / f"out/{name}.json") for name in names}

    def make(self, client, **options):
        return next(iter(self.make_all(client, **options).values()))

    def refusal(self, client, **options):
        return str(client.refusal("map.generate", **self.request(**options)))


class Made:
    def __init__(self, path):
        self.path, self.file = path, load(path)
        self.size = self.width, self.height = self.file["width"], self.file["height"]
        self.layers = {layer["name"]: layer for layer in self.file["layers"]}
        (self.tileset,) = self.file["tilesets"]
        tiles = self.tileset.get("tiles", [])
        self.labels = {each["id"] + 1: properties(each).get("label") for each in tiles}
        assert len(self.layers) == len(self.file["layers"])

    def read(self, name):
        return {cell: self.labels.get(gid) for cell, gid in cells_of(self.layers[name]).items()}

    def cells(self, pattern):
        layers = (layer for name, layer in self.layers.items() if re.search(pattern, name))
        return set().union(*map(cells_of, layers))

    def open_cells(self):
        everywhere = {(x, y) for x in range(self.width) for y in range(self.height)}
        return everywhere - self.cells("collisions|change-points")

    def links(self, prefix):
        """The cells that the properties with this prefix name, by the other map's name."""
        found = {}
        for layer in self.layers.values():
            for each in layer.get("properties", []):
                if each["name"].startswith(prefix):
                    cell = each["value"] % self.width, each["value"] // self.width
                    found.setdefault(each["name"].removeprefix(prefix), []).append(cell)
        return found


def ring_of(floor, name):
    """The label of each ring tile by Reldens' rule. Fails where no tile has the corners."""
    by_corners = {frozenset(wet.split()): piece for piece, (wet, _) in PIECES.items()}
    around = {(x + dx, y + dy) for x, y in floor for dx in (-1, 0, 1) for dy in (-1, 0, 1)}
    ring = {}
    for x, y in around - floor:
        wet = frozenset(
            corner
            for corner, (dx, dy) in CORNERS.items()
            if floor & {(x + dx, y), (x, y + dy), (x + dx, y + dy)}
        )
        assert len(wet) < 4 and wet in by_corners, (x, y)
        ring[x, y] = f"{name} {by_corners[wet]}"
    return ring


def check_links(maps):
    """Each change point has its return point, and one can walk between all of a map's.
    Returns how many pairs of maps are linked, counting each way."""
    count = 0
    for name, made in maps.items():
        doors, returns = made.links("change-point-for-"), made.links("return-point-for-")
        arrivals = [cell for cells in returns.values() for cell in cells]
        walkable = made.open_cells()
        assert set(arrivals) <= walkable, name
        reached = flood(arrivals[0], walkable)
        assert set(arrivals) <= reached, name
        triggers = made.cells("change-points")
        for target, cells in doors.items():
            assert len(maps[target].links("return-point-for-")[name]) == 1, (name, target)
            assert set(cells) <= triggers
            assert all(reached & {(x, y + 1), (x, y - 1), (x + 1, y), (x - 1, y)} for x, y in cells)
            count += 1
    return count
