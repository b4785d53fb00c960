"""The catalogue of seeds. If a digest changes, the generator's version must rise with it."""

import hashlib
import json

import pytest

from support.maps import load
from support.places import VILLAGE

pytestmark = pytest.mark.optimised

NOTES = ("start", "links", "sites", "cells", "features")
CATALOGUE = [
    ("wilderness", 3, "--seed 1 --size vast", "8b89364508980f52"),
    ("highlands", 3, "--seed 2 --size huge", "ed7a40a1dcd57b52"),
    ("frontier", 3, "--seed 3 --size large", "9574bd59eccbcf85"),
    ("desert", 3, "--seed 4 --size medium", "57fefb378f5306e8"),
    ("wetlands", 4, "--seed 5 --size 70x30", "afd5b405101bcfd0"),
    ("island", 3, "--seed 6 --size huge", "df6a292769b17b80"),
    ("town", 3, "--seed 7 --size vast", "c70e27b3afe26347"),
    (
        "town",
        3,
        "--seed 8 --size huge --set environ=coast --set wallChance=100",
        "5b113dfd94441686",
    ),
    ("world", 3, "--seed 9 --size vast --depth 9", "2568805272a708f0"),
    ("world", 3, "--seed 10 --size 200x120 --depth 1", "6929c0ddf815ed8c"),
    ("cave", 3, "--seed 11 --size vast --set levels=2", "24ba94af6a00e7ad"),
    ("cellar", 3, "--seed 12 --size medium", "1681de03074270f4"),
    ("castle", 3, "--seed 13 --size huge", "2daab3766f9a0c58"),
    ("upper-floor", 3, "--seed 14 --size large", "750658bebc6dede5"),
    ("building", 3, "--seed 15 --size medium --set environ=inn", "ad5f9bd34215b87e"),
    ("building", 3, "--seed 16 --size large --set environ=temple", "bc35897532f4a2db"),
    ("dungeon", 4, "--seed 7 --size 80x48", "dd08672160e4473e"),
    (
        "dungeon",
        4,
        "--seed 9007199254740991 --size small --set levels=3 --set doors=50",
        "be67ffb9d15d63dc",
    ),
    ("plan", 5, "--seed 2 --options ../crypt.json", "aef4671d144fc2e7"),
    ("describe", 7, "--seed 3 --set text=闹鬼的两层地牢，有岩浆和宝库", "a629ffedf10f0e94"),
    (
        "scene",
        1,
        "--seed 17 --set ground=mountain --set river=any --set road=any",
        "3be79e45fc8dae6d",
    ),
    (
        "scene",
        1,
        "--seed 18 --size large --set pieces=village,docks --set time=night",
        "eda17b733d36947a",
    ),
    ("building", 3, "--seed 19 --set environ=tower --set features.table=5", "633d9991b6705ad3"),
    ("composite", 3, "--seed 1 --options village.json", "2162dc77b18cb7b1"),
]


def tiles_of(path):
    """Each tile layer's cells. Built-in tiles go by name, since the catalog may grow."""
    data = load(path)
    names = {
        tileset["firstgid"] + tile["id"]: each["value"]
        for tileset in data["tilesets"]
        for tile in tileset.get("tiles", [])
        for each in tile.get("properties", [])
        if each["name"] == "name"
    }
    # A flipped tile goes by its number, which for a twin is that of the tile that it stands for.
    twins = {
        tileset["firstgid"] + tile["id"] | flips << 29: tile["id"] + 1 | flips << 29
        for tileset in data["tilesets"]
        if tileset["name"].endswith("-twins")
        for tile in tileset["tiles"]
        for flips in range(1, 8)
    }
    names |= twins
    return [
        (layer["name"], layer["width"], [names.get(gid, gid) for gid in layer["data"]])
        for layer in data["layers"]
        if layer["type"] == "tilelayer"
    ]


def notes_of(path):
    data = load(path)
    notes = {name: data["mapwright"].get(name) for name in NOTES}
    return notes | {"title": data["worldName"]}


@pytest.mark.parametrize(("archetype", "version", "flags", "digest"), CATALOGUE)
def test_a_seed_gives_the_same_maps(daemon, tmp_path, archetype, version, flags, digest):
    words = [VILLAGE / word if word.endswith(".json") else word for word in flags.split()]
    maps = {}
    for form, read in (("tiled-json", tiles_of), ("gemap", notes_of)):
        result = daemon.json("generate", archetype, *words, "--format", form, "-o", f"{form}/")
        for each in result["files"]:
            if "map" in each:
                maps.setdefault(each["map"], []).append(read(tmp_path / each["path"]))
    text = json.dumps(maps, sort_keys=True)
    assert (result["version"], hashlib.sha256(text.encode()).hexdigest()[:16]) == (version, digest)
