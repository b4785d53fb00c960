"""A small map with features of every kind, and ways to read them back."""

import json

from .daemon import contents
from .maps import gemap, save

ROWS = [
    "############",
    "#....#.....#",
    "#....+.....#",
    "#....#..$..#",
    "#..######+##",
    "#..#     .  ",
    "####        ",
]
STORY = 'A tomb <of> "kings" & 王.\n\nNobody came back.'
FEATURES = [
    {"id": "door-1", "kind": "door", "x": 5, "y": 2, "state": "locked", "key": "key-1"},
    {
        "id": "room-1",
        "kind": "room",
        "rects": [[1, 4, 2, 2], [1, 1, 4, 3]],
        "number": 1,
        "name": "Hall of 王 & <co>",
        "type": "crypt",
        "text": "Dust.\n  Bones,\tand 007.\n",
        "lit": False,
        "note": "a\r\nb\x01",
    },
    {"id": "key-1", "kind": "key", "x": 1, "y": 5, "name": "12", "found": True},
    {
        "id": "room-2",
        "kind": "room",
        "rects": [[6, 1, 5, 3]],
        "number": 2,
        "name": "",
        "text": "\n",
    },
    {"id": "door-2", "kind": "door", "x": 9, "y": 4, "secret": True, "type": "portcullis"},
    {"id": "treasure-1", "kind": "treasure", "x": 8, "y": 3, "name": "two\nlines"},
    {"id": "wall-1", "kind": "wall", "points": [[1, 1], [2.5, 1 / 3], [1234.5678, -7]]},
    {"id": "door-3", "kind": "door", "points": [[7, 1], [7, 2.25]], "state": "open"},
    {"id": "trap-1", "kind": "trap", "x": 3, "y": 2, "State": "Armed", "partOf": "x", "a:json": 1},
    {"id": "creature-1", "kind": "creature", "x": 7, "y": 2, "name": "ghoul", "count": 3},
    {"id": "light-1", "kind": "light", "x": 2, "y": 2, "radius": 2.5, "color": "#ffad58"},
    {"id": "light-2", "kind": "light", "x": 9, "y": 1, "radius": 4, "color": "#80FFAD58"},
    {"id": "a", "kind": "shrine", "x": 4, "y": 1, "loot": [{"gp": 2**40}, None], "odds": 0.1},
    {"id": "b", "kind": "Bell", "rects": [[6, 1, 1, 1]], "x": 6, "y": 1, "big": 2**40},
    {"id": "c", "kind": "rumour", "about": {"value": {}}, "sure": False},
    {"id": "d", "kind": "patrol", "points": [[6.5, 1.5], [9.5, 1.5]]},
]


def tomb(folder, features=FEATURES, rows=ROWS, **notes):
    own = {"story": STORY, "features": features} | notes
    return save(folder / "tomb.gemap", gemap(*rows) | {"mapwright": own})


def convert(client, source, target, **output):
    outputs = [{"path": str(target)} | output]
    return client.call("map.convert", input={"path": str(source)}, outputs=outputs)["warnings"]


def as_gemap(client, path, **given):
    outputs = [{"format": "gemap"}]
    result = client.call("map.convert", input={"path": str(path)} | given, outputs=outputs)
    return json.loads(contents(result))


def notes_of(client, path, **given):
    return as_gemap(client, path, **given).get("mapwright", {})


def features_of(client, path, **given):
    return notes_of(client, path, **given).get("features", [])
