"""The catalogue of seeds. If a digest changes, the generator's version must rise with it."""

import hashlib
import json

import pytest

from support.maps import load
from support.places import VILLAGE

pytestmark = pytest.mark.optimised

NOTES = ("start", "links", "sites", "cells", "features")
CATALOGUE = [
    ("wilderness", 1, "--seed 1 --size vast", "3b6ee973cce6d3e8"),
    ("highlands", 1, "--seed 2 --size huge", "dd5011c011fb88ad"),
    ("frontier", 1, "--seed 3 --size large", "43c2a4db908f5174"),
    ("desert", 1, "--seed 4 --size medium", "208879e1b1d5eb0b"),
    ("wetlands", 1, "--seed 5 --size 70x30", "03aea1b53bed919c"),
    ("island", 1, "--seed 6 --size huge", "1d58b602c1427335"),
    ("town", 1, "--seed 7 --size vast", "729f51f7eda43ef5"),
    (
        "town",
        1,
        "--seed 8 --size huge --set environ=coast --set wallChance=100",
        "cd4008700788338f",
    ),
    ("world", 1, "--seed 9 --size vast --depth 9", "bb8d8d4a6367fa40"),
    ("world", 1, "--seed 10 --size 200x120 --depth 1", "792a7f482f251d7e"),
    ("cave", 2, "--seed 11 --size vast --set levels=2", "4e3e9f8522708b6d"),
    ("cellar", 2, "--seed 12 --size medium", "b9ed20f439d1c518"),
    ("castle", 2, "--seed 13 --size huge", "1dc2fe8b154e360c"),
    ("upper-floor", 2, "--seed 14 --size large", "c191f27017e4369e"),
    ("building", 2, "--seed 15 --size medium --set environ=inn", "30c376ef8fb7e067"),
    ("building", 2, "--seed 16 --size large --set environ=temple", "e1610ed2088a7c29"),
    ("dungeon", 3, "--seed 7 --size 80x48", "8807d824c80e5cad"),
    (
        "dungeon",
        3,
        "--seed 9007199254740991 --size small --set levels=3 --set doors=50",
        "9b6e344f7abd43e8",
    ),
    ("plan", 3, "--seed 2 --options ../crypt.json", "5a2c7e6bc46dabc8"),
    ("describe", 3, "--seed 3 --set text=闹鬼的两层地牢，有岩浆和宝库", "209440e5d1c7c62e"),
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
