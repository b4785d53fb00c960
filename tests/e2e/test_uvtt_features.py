"""What Universal VTT makes of features and traits, and what it keeps from players."""

import json

from support.daemon import contents, inline
from support.maps import gemap, numbered_sheet, save, tile_layer, tiled_map

ROOM = gemap("#######", "#..+..#", "#..#..#", "#..#..#", "#######")


def export(client, given):
    outputs = [{"format": "uvtt", "options": {"scale": 20}}]
    return json.loads(contents(client.call("map.convert", input=given, outputs=outputs)))


def scene(client, *features, tiles=ROOM["tiles"], **notes):
    listed = [{"id": f"f{i}"} | each for i, each in enumerate(features)]
    return export(client, inline({"tiles": tiles, "mapwright": {"features": listed} | notes}))


def pairs(line):
    return [(each["x"], each["y"]) for each in line]


def test_only_a_window_is_not_closed(client):
    door = {"kind": "door", "x": 3, "y": 1}
    for fields, closed in [
        ({}, True),
        ({"state": "locked"}, True),
        ({"state": "open"}, True),
        ({"type": "window"}, False),
        ({"type": "portcullis", "state": "locked"}, True),
    ]:
        assert [each["closed"] for each in scene(client, door | fields)["portals"]] == [closed]
    for tile, closed in ("doorOpen", [True]), ("interior-cave-mouth-v", []):
        portals = scene(client, tiles=ROOM["tiles"] | {"3,1": tile})["portals"]
        assert [each["closed"] for each in portals] == closed


def test_secrets_leave_no_sign(client):
    secrets = [
        {"kind": "door", "x": 3, "y": 1, "secret": True, "state": "open"},
        {"kind": "room", "rects": [[1, 1, 2, 3]], "number": 1, "name": "Vault", "text": "Gold"},
        {"kind": "creature", "x": 4, "y": 2, "name": "ghoul"},
        {"kind": "trap", "x": 5, "y": 2},
    ]
    for door, below, wall in [
        ("door", "wall", "wall"),
        ("interior-door-v", "interior-wall-cross", "interior-wall-v"),
    ]:
        tiles = ROOM["tiles"] | dict.fromkeys(["3,0", "3,2", "3,3"], below)
        tiles = {at: below if tile == "wall" else tile for at, tile in tiles.items()}
        hiding = scene(client, *secrets, tiles=tiles | {"3,1": door, "5,2": "trap"}, story="Doom")
        assert hiding == scene(client, tiles=tiles | {"3,1": wall})
    sprung = ROOM["tiles"] | {"5,2": "trap"}
    assert scene(client, secrets[3] | {"found": True}, tiles=sprung) != scene(client, tiles=sprung)


def test_lines_and_lights_are_placed_on_the_picture(client):
    field = {f"{x},{y}": "floor" for x in range(-10, -4) for y in range(20, 24)}
    wall = {"kind": "wall", "points": [[-10, 21], [-4, 21], [-4.5, 23.25]]}
    door = {"kind": "door", "points": [[-7, 21], [-8, 21]]}
    light = {"kind": "light", "x": -9, "y": 22, "radius": 2.5, "color": "#102030"}
    made = scene(client, wall, door, light, tiles=field | {"-9,22": "altar"})
    lines = [pairs(each) for each in made["line_of_sight"]]
    assert lines == [[(0, 1), (2, 1)], [(3, 1), (6, 1), (5.5, 3.25)]]
    assert [pairs(each["bounds"]) for each in made["portals"]] == [[(3, 1), (2, 1)]]
    [lamp] = made["lights"]
    assert (*lamp["position"].values(), lamp["range"], lamp["color"]) == (1.5, 2.5, 2.5, "ff102030")

    ends = [[[-10, 21], [-8, 21]], [[-7, 21], [-4, 21], [-4.5, 23.25]]]
    halves = [{"kind": "wall", "points": each} for each in ends]
    hiding = scene(client, door | {"secret": True}, *halves, tiles=field)
    assert hiding == scene(client, wall, tiles=field)


def test_a_tilesets_own_traits_decide(client, tmp_path):
    stated = [
        {"meaning": "wall"},
        {"meaning": "floor"},
        {"meaning": "door", "hiddenUntilFound": True},
        {"meaning": "floor", "hiddenUntilFound": True},
        {"meaning": "obstacle", "blocksSight": False, "lightRadius": 2, "lightColor": "#102030"},
        {"meaning": "feature", "blocksSight": True},
    ]
    sheet = numbered_sheet(tmp_path / "art.png", 3, 2)
    sheet["tiles"] = [
        {"id": i, "properties": [{"name": key, "value": value} for key, value in each.items()]}
        for i, each in enumerate(stated)
    ]

    def of(door, trap):
        cells = [1, 1, door, 1, 1, 2, trap, 2, 5, 6]
        data = tiled_map([tile_layer("a", 5, cells)], [sheet])
        return export(client, {"path": str(save(tmp_path / "in.json", data))})

    made = of(3, 4)
    assert made == of(1, 2)
    [outline], [light] = made["objects_line_of_sight"], made["lights"]
    assert all(4 < x < 5 for x, _ in pairs(outline))
    assert (light["position"]["x"], light["range"], light["color"]) == (3.5, 2, "ff102030")


def test_an_outline_stands_where_its_boulder_is_drawn(client):
    tiles = ROOM["tiles"] | {"1,1": "interior-boulder"}
    [outline] = scene(client, tiles=tiles, cells={"1,1": {"pose": [0, 50, 50]}})[
        "objects_line_of_sight"
    ]
    assert all(abs(value - 2) < 0.4 for at in pairs(outline) for value in at)
