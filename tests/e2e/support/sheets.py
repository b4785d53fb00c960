"""Small editor states, and reading what `tileset build` makes of them."""

import base64
import io
import json
from collections import defaultdict

from .daemon import inline
from .maps import numbered_sheet, picture

STATE = "session-editor-state.json"
PLACES = [f"{row},{column}" for row in (-1, 0, 1) for column in (-1, 0, 1)]
CORNERS = ["top-left", "top-right", "bottom-left", "bottom-right"]


def sheet(folder, name="a", columns=8, rows=6, side=4, margin=0, spacing=0, **members):
    """Draws a sheet, and returns its entry in a state."""
    numbered_sheet(folder / f"{name}.png", columns, rows, side, margin, spacing, ord(name[0]))
    grid = {"tileWidth": side, "tileHeight": side, "margin": margin, "spacing": spacing}
    return {"filename": f"{name}.png"} | grid | members


def element(name, layers, **members):
    listed = [{"type": kind, "tiles": tiles} for kind, tiles in layers.items()]
    return {"name": name, "layers": listed} | members


def grid(first, places=PLACES):
    return {place: first + number for number, place in enumerate(places)}


def state_of(folder, *sheets, **members):
    """The `state` parameter, for sheets that lie in the folder."""
    return inline({"tilesets": sheets} | members, folder / STATE)


class Files:
    """The files and warnings of a result that was sent back inline."""

    def __init__(self, result):
        self.bytes = {each["name"]: base64.b64decode(each["data"]) for each in result["files"]}
        self.warnings = result.get("warnings", [])
        self.configs = result.get("configs")

    def json(self, name):
        return json.loads(self.bytes[name])

    def picture(self, name):
        return picture(io.BytesIO(self.bytes[name]))

    @property
    def composite(self):
        return self.json("composite.json")

    @property
    def config(self):
        return self.json("map-generator-config.json")


def layers_of(tiled):
    return {layer["name"]: layer for layer in tiled["layers"]}


def gids_on(tiled, name):
    return [gid for gid in layers_of(tiled)[name]["data"] if gid]


def marks_of(tiled, name="key"):
    """The gids that have each value of a tile property."""
    found = defaultdict(list)
    for tileset in tiled["tilesets"]:
        for tile in tileset.get("tiles", []):
            for each in tile.get("properties", []):
                if each["name"] == name:
                    found[each["value"]].append(tileset["firstgid"] + tile["id"])
    return dict(found)


def terrains_of(tileset):
    """For each terrain set, the tile that has each wangid."""
    return {
        each["name"]: {
            "".join(map(str, tile["wangid"])): tile["tileid"] for tile in each["wangtiles"]
        }
        for each in tileset.get("wangsets", [])
    }


def animations_of(tileset):
    return {
        tile["id"]: [(frame["tileid"], frame["duration"]) for frame in tile["animation"]]
        for tile in tileset.get("tiles", [])
        if "animation" in tile
    }


def art_of(files, tiled, gid):
    """The pixels of a tile."""
    tileset = [each for each in tiled["tilesets"] if each["firstgid"] <= gid][-1]
    row, column = divmod(gid - tileset["firstgid"], tileset["columns"])
    side = tileset["tilewidth"]
    x, y = (tileset["margin"] + at * (side + tileset["spacing"]) for at in (column, row))
    return files.picture(tileset["image"]).crop((x, y, x + side, y + side)).tobytes()
