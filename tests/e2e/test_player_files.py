"""Files and pictures that are written for players."""

import base64
import io
import json
import re

import pytest
from PIL import Image

from support import scenes
from support.campaigns import Table
from support.daemon import contents, inline
from support.maps import GLYPHS, load, numbered_sheet, save, tile_layer, tiled_map

SECRET = "zqxjzqxjz"
SEED = 918273645


def tiles_of(*rows):
    names = GLYPHS | {"S": "door", "^": "trap"}
    return {
        f"{x},{y}": names[glyph]
        for y, row in enumerate(rows)
        for x, glyph in enumerate(row)
        if glyph != " "
    }


def listed(*features):
    return [{"id": f"{SECRET}{i}"} | each for i, each in enumerate(features)]


PLAIN = {
    "worldName": "Crypt",
    "tiles": tiles_of("#######", "+..+..#", "#..#..#", "#######"),
    "mapwright": {
        "width": 11,
        "height": 4,
        "features": [{"id": "a", "kind": "light", "x": 1, "y": 1, "radius": 3}],
    },
}
HIDDEN = {"id": "b", "name": SECRET, "visible": False}
GUARDED = {
    "worldName": "Crypt",
    "comment": SECRET,
    "layers": [{"id": "a", "name": SECRET, "visible": True}, HIDDEN],
    "layerTiles": {
        "a": tiles_of("###########", "+..+.^S.$>#", "#^.#..#.~.#", "###########"),
        "b": {"2,2": "blood"},
    },
    "mapwright": {
        "width": 11,
        "height": 4,
        "story": SECRET,
        "cells": {"2,1": {"note": SECRET}},
        "links": [{"x": 9, "y": 1, "target": SECRET}],
        "sites": [{"name": SECRET, "title": SECRET, "archetype": "cave", "seed": SEED}],
        "features": listed(
            {"kind": "room", "rects": [[1, 1, 2, 2]], "number": 1, "name": SECRET, "text": SECRET},
            {"kind": "door", "x": 6, "y": 1, "secret": True},
            {"kind": "door", "x": 3, "y": 1, "state": "locked", "key": f"{SECRET}3"},
            {"kind": "key", "x": 2, "y": 2, "name": SECRET},
            {"kind": "treasure", "x": 4, "y": 2, "name": SECRET},
            {"kind": "creature", "x": 4, "y": 1, "name": SECRET},
            {"kind": "light", "x": 1, "y": 1, "radius": 3, "note": SECRET},
            {"kind": "light", "x": 8, "y": 2},
            {"kind": SECRET, "x": 1, "y": 1},
        ),
    },
}


def written(result):
    return {each["path"]: base64.b64decode(each["data"]) for each in result["files"]}


def for_players(call, method, format, **params):
    """Every file that a writer makes, by its name."""
    outputs = [{"path": "out/", "format": format}]
    return written(call(method, view="players", outputs=outputs, files=[], **params))


def writers(client):
    return [each["id"] for each in client.call("plugins.list")["plugins"] if each.get("writes")]


def check_twins(make, formats, first, second):
    for format in formats:
        files = make(first, format)
        assert files == make(second, format), format
        for name, data in files.items():
            assert not re.search(f"{SECRET}|{SEED}".encode(), name.encode() + data), format


def convert(client, given, format, view="players", **options):
    outputs = [{"format": format, "options": options}]
    return contents(client.call("map.convert", input=given, view=view, outputs=outputs))


def pixels(data):
    image = Image.open(io.BytesIO(data)).convert("RGBA")
    return image.size, Image.alpha_composite(Image.new("RGBA", image.size), image).tobytes()


def test_maps_that_differ_in_secrets_give_the_same_files(client):
    def make(data, format):
        return for_players(client.call, "map.convert", format, input=inline(data))

    assert {"gemap", "tiled-tmx", "uvtt", "art-png", "explain"} <= set(writers(client))
    check_twins(make, writers(client), PLAIN, GUARDED)
    made = json.loads(convert(client, inline(GUARDED), "gemap"))
    assert made["tiles"] == PLAIN["tiles"]
    kinds = [(each["kind"], each["x"]) for each in made["mapwright"]["features"]]
    assert kinds == [("door", 0), ("door", 3), ("light", 1)]
    assert SECRET.encode() in convert(client, inline(GUARDED), "gemap", view="gm")


def test_campaigns_that_differ_in_secrets_give_the_same_files(client):
    def prepare(data):
        table = Table(client)
        node = table.call("node.import", input=inline(data))["node"]
        table.do("party.place", node=node, x=1, y=1)
        table.do("hide", node=node)
        table.do("reveal", node=node, x=0, y=0, width=7, height=3)
        return table

    def make(table, format):
        return for_players(table.call, "node.export", format, node="Crypt")

    plain, guarded = prepare(PLAIN), prepare(GUARDED)
    check_twins(make, writers(client), plain, guarded)
    [made] = make(guarded, "gemap").values()
    assert json.loads(made)["tiles"] == tiles_of("#######", "+..+..#", "#..#..#")


def test_a_room_in_solid_rock_leaves_no_hole(client):
    rock = ["#########"] * 2
    door = {"features": listed({"kind": "door", "x": 3, "y": 2, "secret": True})}
    guarded = {"tiles": tiles_of(*rock, "#<.S...##", "#..#.$.##", *rock), "mapwright": door}
    made = json.loads(convert(client, inline(guarded), "gemap"))
    assert made["tiles"] == tiles_of(*rock, "#<.######", "#..######", *rock)


def test_no_wall_points_to_a_room_that_is_left_out(client):
    def draw(*rooms, secret=None):
        table = Table(client)
        table.add("Hall", 12, 7, kind="interior")
        for x, y, width, height in rooms:
            table.do("room", node="Hall", x=x, y=y, width=width, height=height, merge=False)
        if secret:
            table.do("paint", node="Hall", tile="interior-door-v", **secret)
            table.put_feature("Hall", "door", kind="door", secret=True, **secret)
        data = contents(table.call("node.export", node="Hall", outputs=[{"format": "gemap"}]))
        return convert(client, inline(data), "gemap")

    hall = 0, 0, 7, 7
    assert draw(hall, (6, 1, 5, 5), secret={"x": 6, "y": 3}) == draw(hall)


def test_a_room_with_another_way_in_stays(client):
    rows = "#######", "+..S..#", "#..+..#", "#######"
    door = {"features": listed({"kind": "door", "x": 3, "y": 1, "secret": True})}
    given = inline({"tiles": tiles_of(*rows), "mapwright": door})
    made = json.loads(convert(client, given, "gemap"))
    assert made["tiles"] == tiles_of(*rows) | {"3,1": "wall"}


def test_a_tiled_map_keeps_only_the_art_that_it_shows(client, tmp_path):
    def prepare(name, cells, *layers, **more):
        sheet = numbered_sheet(tmp_path / f"{name}.png", 3, 2)
        stated = [{"meaning": "wall"}, {"meaning": "floor"}, {"meaning": "door"}]
        stated[2]["hiddenUntilFound"] = True
        stated += [{"name": SECRET, "hiddenUntilFound": True}, {"name": f"{SECRET}-hoard"}]
        sheet["tiles"] = [
            {"id": i, "properties": [{"name": key, "value": value} for key, value in each.items()]}
            for i, each in enumerate(stated)
        ]
        data = tiled_map([tile_layer(name, 7, cells), *layers], [sheet], **more)
        return str(save(tmp_path / "crypt.json", data))

    def make(path):
        outputs = [{"path": "a.tmx"}, {"path": "b.json"}, {"path": "c.png"}, {"path": "d.dd2vtt"}]
        given = [inline(each.read_bytes(), each.name) for each in tmp_path.iterdir()]
        params = {"input": {"path": "crypt.json"}, "files": given, "view": "players"}
        return written(client.call("map.convert", outputs=outputs, **params))

    barrel = scenes.thing(6, 4, 8)
    edge = [1, 1, 1, 1, 1]
    plain = make(
        prepare("a", [*edge, 0, 0, 1, 2, 2, 2, 1, 0, 0, *edge, 0, 0], scenes.objects(barrel))
    )
    things = [
        scenes.thing(5, 8, 8, type="creature"),
        scenes.thing(5, 12, 8, visible=False),
        scenes.thing(5, 20, 8),
        {"x": 4, "y": 4, "text": {"text": SECRET}},
        barrel | {"name": SECRET},
    ]
    guarded = prepare(
        SECRET,
        [1] * 7 + [1, 2, 4, 2, 3, 5, 1] + [1] * 7,
        scenes.objects(*things),
        tile_layer(SECRET, 7, [5] * 21, visible=False),
        properties=[{"name": "note", "value": SECRET}],
    )
    assert make(guarded) == plain
    assert not any(SECRET.encode() in data for data in plain.values())
    assert json.loads(plain["b.json"])["tilesets"][0]["tilecount"] == 4


@pytest.mark.parametrize("scene", scenes.ORTHOGONAL[:-1])
def test_a_map_without_secrets_looks_the_same(client, tmp_path, scene):
    given, out = {"path": str(scenes.stage(scene, tmp_path))}, str(tmp_path / "players.tmx")
    client.call("map.convert", input=given, view="players", outputs=[{"path": out}])
    before, after = (
        pixels(convert(client, each, "tile-png", view="gm", shapes=False, crop=True))
        for each in (given, {"path": out})
    )
    assert after == before


def test_a_tileset_in_a_file_of_its_own_is_drawn_the_same(client, tmp_path):
    source = str(tmp_path / "crypt.tmx")
    outputs = [{"path": source, "options": {"external": True}}]
    client.call("map.convert", input=inline(PLAIN), outputs=outputs)
    gm, players = (convert(client, {"path": source}, "png", view) for view in ("gm", "players"))
    assert pixels(players) == pixels(gm)


@pytest.mark.parametrize("scene", scenes.SLANTED)
def test_a_projection_is_kept(client, tmp_path, scene):
    given, out = scenes.stage(scene, tmp_path), tmp_path / "players.json"
    client.call(
        "map.convert", input={"path": str(given)}, view="players", outputs=[{"path": str(out)}]
    )
    for key in "orientation", "tilewidth", "tileheight", "staggeraxis", "hexsidelength":
        assert load(out).get(key) == load(given).get(key)


def test_a_picture_is_cut_at_a_secret_door(client, tmp_path):
    Image.new("RGB", (24, 8), "red").save(tmp_path / "back.png")
    wall = {"kind": "wall", "points": [[4, 0], [4, 1]]}
    door = {"kind": "door", "points": [[4, 1], [4, 2]], "secret": True}
    notes = {"name": "mapwright", "value": json.dumps({"features": listed(wall, door)})}
    backdrop = scenes.layer("imagelayer", image="back.png")
    data = tiled_map([backdrop], [], width=6, height=2, properties=[notes])
    given = {"path": str(save(tmp_path / "in.json", data))}
    client.call(
        "map.convert", input=given, view="players", outputs=[{"path": f"{tmp_path}/a.json"}]
    )
    picture = Image.open(tmp_path / load(tmp_path / "a.json")["layers"][0]["image"]).convert("RGBA")
    assert (picture.size, picture.getbbox()) == ((24, 8), (0, 0, 16, 8))
    [line] = json.loads(convert(client, given, "uvtt"))["line_of_sight"]
    assert line == [{"x": 4, "y": 0}, {"x": 4, "y": 2}]


def test_a_hidden_collision_layer_gives_walls_and_is_in_no_file(client, tmp_path):
    layers = [
        tile_layer("a", 3, [1] * 9),
        tile_layer("collisions", 3, [2, 0, 0] * 3, visible=False),
    ]
    data = tiled_map(layers, [numbered_sheet(tmp_path / "art.png", 2, 1)])
    given = {"path": str(save(tmp_path / "in.json", data))}
    gm, players = (json.loads(convert(client, given, "uvtt", view)) for view in ("gm", "players"))
    assert gm["line_of_sight"] and players == gm
    assert len(json.loads(convert(client, given, "tiled-json"))["layers"]) == 1


@pytest.mark.parametrize(("archetype", "depth"), [("world", 0), ("world", 1), ("castle", 1)])
def test_no_seed_is_written(client, archetype, depth):
    recipe = {"archetype": archetype, "seed": SEED, "depth": depth, "size": "medium"}
    outputs = [{"path": "out/", "format": "gemap"}]
    whole = written(client.call("map.generate", outputs=outputs, files=[], **recipe))
    sites = [
        site for each in whole.values() for site in json.loads(each)["mapwright"].get("sites", [])
    ]
    seeds = {SEED} | {site["seed"] for site in sites}
    files = for_players(client.call, "map.generate", "gemap", **recipe)
    assert len(seeds) > 1 and len(files) == len(whole)
    for name, data in files.items():
        assert not any(str(seed) in name + data.decode() for seed in seeds)
        assert b"archetype" not in data


def test_a_world_is_drawn_with_its_names(client):
    recipe = {"seed": 3, "size": "medium", "outputOptions": {"scale": 16}}
    gm, players = (
        client.generate("world", "art-png", view=view, **recipe) for view in ("gm", "players")
    )
    assert pixels(players) == pixels(gm)


def test_every_command_that_writes_takes_a_view(daemon, tmp_path):
    source = save(tmp_path / "crypt.gemap", GUARDED)
    daemon.cli("convert", source, tmp_path / "crypt.tmx")
    daemon.cli("campaign", "create", "Vale")
    daemon.cli("campaign", "add", "vale", source)
    for number, words in enumerate(
        [
            ("convert", source),
            ("optimize", tmp_path / "crypt.tmx"),
            ("repair", source),
            ("campaign", "write", "vale", "Crypt"),
            ("generate", "dungeon", "--seed", str(SEED)),
            ("describe", "a crypt with a secret vault", "--seed", str(SEED)),
        ]
    ):
        daemon.cli(*words, "--view", "players", "-o", tmp_path / f"{number}.json")
        assert not re.search(
            f"{SECRET}|{SEED}|secret|trap", (tmp_path / f"{number}.json").read_text()
        )
    text = daemon.cli("render", source, "--view", "players", "-o", "-").stdout
    assert text.split() == ["#######", "+..+..#", "#..#..#", "#######"]

    refused = daemon.cli("repair", source, "--view", "players", "-o", source, status=1)
    assert "would destroy it" in refused.stderr and load(source) == GUARDED
