"""What Tiled maps hold for game engines. tests/web/phaser.test.js runs real ones on it."""

import os
import xml.etree.ElementTree as ET

import pytest
from PIL import Image

from support.feature_files import convert, notes_of
from support.maps import (
    cells_of,
    difference,
    export_by_tiled,
    flood,
    gemap,
    layer_named,
    load,
    numbered_sheet,
    picture,
    properties,
    rasterize,
    save,
    tile_layer,
    tile_layers,
    tiled_map,
)

SEEDS = range(1, 21 if os.environ.get("MAPWRIGHT_SWEEP") else 2)
ROOMS = "#######", "#..+.>#", "#######"
# pytmx refuses a map in which an object has a property with one of these names.
RESERVED = {"id", "name", "type", "x", "y", "width", "height", "rotation", "gid", "visible"}
RESERVED |= {"closed", "template", "image", "parent", "properties", "points"}


def objects(data, kind):
    layer = layer_named(data, "Collisions" if kind == "collision" else "Objects")
    return [each for each in layer["objects"] if each["type"] == kind]


def cells(data, things):
    """A list of the cells that rectangles and points cover."""
    side = data["tileheight"]
    return [
        (int(each["x"] // side) + x, int(each["y"] // side) + y)
        for each in things
        for x in range(max(1, int(each["width"] // side)))
        for y in range(max(1, int(each["height"] // side)))
    ]


def colliding_tiles(data):
    gids = {
        tileset["firstgid"] + tile["id"]
        for tileset in data["tilesets"]
        for tile in tileset.get("tiles", [])
        if properties(tile).get("collides")
    }
    layers = map(cells_of, tile_layers(data))
    return {at for layer in layers for at, gid in layer.items() if gid & 0xFFFFFFF in gids}


def exported(client, folder, source, name="a.json", **options):
    convert(client, save(folder / "in.json", source), folder / name, options=options)
    return load(folder / name)


def own_art(folder, *tiles):
    sheet = numbered_sheet(folder / "art.png", len(tiles), 1)
    sheet["tiles"] = [
        {"id": i, "properties": [{"name": name, "value": value} for name, value in each.items()]}
        for i, each in enumerate(tiles)
    ]
    return sheet


@pytest.mark.parametrize("archetype", ["dungeon", "cave", "building", "town", "scene", "world"])
def test_a_player_begins_on_open_ground_and_reaches_doors_and_links(client, tmp_path, archetype):
    for seed in SEEDS:
        outputs = [{"path": tmp_path / f"{seed}/a.json"}]
        client.ask("map.generate", archetype=archetype, seed=seed, size="24x20", outputs=outputs)
        data = load(tmp_path / f"{seed}/a.json")
        covered = cells(data, objects(data, "collision"))
        blocked, filled = set(covered), set().union(*map(cells_of, tile_layers(data)))
        assert len(covered) == len(blocked) > len(objects(data, "collision"))
        assert colliding_tiles(data) == blocked & filled

        (spawn,) = cells(data, objects(data, "spawn"))
        doors = set(cells(data, objects(data, "door")))
        assert spawn in filled - blocked - doors
        assert objects(data, "exit") or archetype == "world"
        if archetype != "world":
            links = set(cells(data, objects(data, "link")))
            assert doors | links <= flood(spawn, filled - blocked)
        assert (
            max(max(each["imagewidth"], each["imageheight"]) for each in data["tilesets"]) <= 4096
        )
        for layer in data["layers"]:
            for each in [layer, *layer.get("layers", [])]:
                assert not any(RESERVED & set(properties(o)) for o in each.get("objects", []))


def test_a_link_names_a_file_and_a_point_in_it(client, tmp_path):
    outputs = [{"path": tmp_path / "keep.json"}]
    client.ask("map.generate", archetype="castle", seed=1, size="21x21", outputs=outputs)
    maps = {path.name: load(path) for path in tmp_path.glob("keep*.json")}
    assert len(maps) == 3
    for name, data in maps.items():
        for link in objects(data, "link"):
            there = maps[properties(link)["map"]]
            points = objects(there, "spawn") + objects(there, "arrival")
            (arrival,) = (each for each in points if each["name"] == properties(link)["arrival"])
            back = [each for each in objects(there, "link") if properties(each)["map"] == name]
            assert cells(there, [arrival])[0] in cells(there, back)


def test_a_bridge_is_open_though_the_water_under_it_collides(client, tmp_path):
    sheet = own_art(tmp_path, {"meaning": "water"}, {"meaning": "bridge"})
    layers = [tile_layer("river", 3, [1, 1, 1]), tile_layer("ways", 3, [0, 2, 0])]
    data = exported(client, tmp_path, tiled_map(layers, [sheet]))
    assert colliding_tiles(data) == {(0, 0), (2, 0)} == set(cells(data, objects(data, "collision")))
    assert {each["image"] for each in data["tilesets"]} == {"art.png"}

    saved = export_by_tiled(tmp_path / "a.json", tmp_path / "saved.tmx")
    assert convert(client, saved, tmp_path / "bare.json", options={"engine": "none"}) == []
    bare = load(tmp_path / "bare.json")
    assert [each["data"] for each in bare["layers"]] == [[1, 1, 1], [0, 2, 0]]
    assert len(bare["tilesets"]) == 1 and "collides" not in str(bare)


def test_edits_in_tiled_move_the_collisions_and_the_start_and_keep_new_objects(client, tmp_path):
    data = exported(client, tmp_path, gemap(*ROOMS))
    side, ground = data["tilewidth"], data["layers"][0]["data"]
    assert [properties(each) for each in objects(data, "door")] == [
        {"kind": "door", "state": "closed"}
    ]
    ground[8] = ground[0]
    objects(data, "spawn")[0].update(x=2.2 * side, y=1.9 * side)
    chest = {"id": data["nextobjectid"], "type": "loot", "x": 3, "y": 4}
    layer_named(data, "Objects")["objects"].append(chest)
    for _ in range(2):
        path = save(tmp_path / "edited.json", data)
        assert convert(client, path, tmp_path / "b.json") == []
        data = load(tmp_path / "b.json")
        assert (1, 1) in cells(data, objects(data, "collision"))
        assert cells(data, objects(data, "spawn")) == [(2, 1)]
        assert [each["x"] for each in objects(data, "loot")] == [3]
        assert sorted(each["name"] for each in data["layers"][1:]) == ["Collisions", "Objects"]
    assert notes_of(client, path)["start"] == {"x": 2, "y": 1}

    objects(data, "collision")[0]["width"] += side
    (warning,) = convert(client, save(path, data), tmp_path / "c.json")
    assert 'layer "Collisions": changes to the objects that Mapwright made' in warning


def test_a_foreign_map_gains_only_what_strict_readers_demand(client, tmp_path):
    sheet = own_art(tmp_path, {"name": "wall"}, {"collides": True})
    things = {"type": "objectgroup", "name": "things", "objects": []}
    source = tiled_map([tile_layer("ground", 3, [1, 1, 2]), things], [sheet])
    data = exported(client, tmp_path, source)
    assert [each["name"] for each in data["layers"]] == ["ground", "things"]
    assert data["tiledversion"] and data["layers"][1]["draworder"] == "topdown"
    assert colliding_tiles(data) == {(2, 0)} and "mapwrightMade" not in str(data)
    convert(client, tmp_path / "a.json", tmp_path / "b.tmx", options={"external": True})
    assert all(ET.parse(tmp_path / n).getroot().get("tiledversion") for n in ("b.tmx", "art.tsx"))

    asked = exported(client, tmp_path, source, engine="always")
    assert (2, 0) in cells(asked, objects(asked, "collision"))


def test_players_get_no_secret_through_it(daemon, tmp_path):
    secret = {"id": "d", "kind": "door", "x": 3, "y": 1, "secret": True}
    link = {"x": 5, "y": 1, "target": "vault"}
    notes = {"features": [secret], "links": [link], "start": {"x": 1, "y": 1}}
    save(tmp_path / "in.gemap", gemap(*ROOMS) | {"mapwright": notes})
    daemon.cli("convert", "in.gemap", "gm.json")
    daemon.cli("convert", "in.gemap", "table.json", "--view", "players")
    gm, table = load(tmp_path / "gm.json"), load(tmp_path / "table.json")
    assert properties(objects(gm, "door")[0])["secret"] and objects(gm, "link")
    assert [each["type"] for each in layer_named(table, "Objects")["objects"]] == ["spawn"]
    assert (3, 1) in colliding_tiles(table) & set(cells(table, objects(table, "collision")))
    assert "vault" not in str(table)


def test_a_free_wall_is_a_line_with_a_gap_for_its_door(client, tmp_path):
    wall = {"id": "w", "kind": "wall", "points": [[1, 0], [1, 3]]}
    door = {"id": "d", "kind": "door", "points": [[1, 2], [1, 1]]}
    source = gemap("..", "..", "..") | {"mapwright": {"features": [wall, door]}}
    data = exported(client, tmp_path, source)
    side = data["tilewidth"]
    lines = objects(data, "collision")
    assert [(e["y"] / side, e["polyline"][1]["y"] / side) for e in lines] == [(0, 1), (2, 1)]
    assert [each["name"] for each in objects(data, "door")] == ["d"]


def test_hexes_that_block_get_their_outlines(client, tmp_path):
    sheet = own_art(tmp_path, {"meaning": "ground"}, {"meaning": "wall"})
    shape = {"staggeraxis": "y", "staggerindex": "odd", "hexsidelength": 8}
    layers = [tile_layer("land", 2, [1, 1, 2, 1])]
    source = tiled_map(layers, [sheet], side=16, orientation="hexagonal", **shape)
    (hex,) = objects(exported(client, tmp_path, source), "collision")
    corners = {(hex["x"] + each["x"], hex["y"] + each["y"]) for each in hex["polygon"]}
    assert corners == {(16, 12), (24, 16), (24, 24), (16, 28), (8, 24), (8, 16)}


def test_built_in_art_is_laid_on_diamonds_and_reads_back(client, tmp_path):
    data = exported(client, tmp_path, {"tiles": {"0,0": "interior-bed", "1,0": "grass-1"}})
    data["layers"][0]["data"][0] |= 1 << 31
    slanted = data | {"orientation": "isometric", "tileheight": 32, "layers": data["layers"][:1]}
    first = exported(client, tmp_path, slanted, "b.json")
    alpha = (
        rasterize(tmp_path / "b.json", tmp_path).getchannel("A").transpose(Image.FLIP_TOP_BOTTOM)
    )
    assert (first["tilewidth"], first["tileheight"]) == (64, 32)
    assert (alpha.getpixel((64, 16)), alpha.getpixel((94, 1))) == (255, 0)
    assert [properties(each).get("drawnFlips") for each in first["tilesets"][1]["tiles"]] == [
        8,
        None,
    ]
    assert exported(client, tmp_path, first, "b.json") == first


def test_a_painted_map_shows_its_picture_and_reads_back_without_it(daemon, tmp_path):
    words = "generate", "building", "--seed", 1, "--size", "7x7", "-o"
    daemon.cli(*words, "painted.tmx", "--painted")
    daemon.cli(*words, "plain.tmx")
    daemon.cli("render", "plain.tmx", "-o", "a.png", "--set", "names=false", "--set", "key=false")
    assert (
        difference(rasterize(tmp_path / "painted.tmx", tmp_path), picture(tmp_path / "a.png")) <= 2
    )
    daemon.cli("convert", "painted.tmx", "again.tmx")
    assert (tmp_path / "again.tmx").read_text() == (tmp_path / "plain.tmx").read_text()


def test_a_file_that_a_skin_or_a_packed_map_names_is_still_found(daemon, tmp_path):
    for folder in "art", "maps":
        (tmp_path / folder).mkdir()
    sheet = own_art(tmp_path / "art", {"name": "floor"}, {"name": "wall"})
    step = {"name": "sound", "type": "file", "value": "step.ogg"}
    sheet["tiles"][0]["properties"].append(step)
    sheet["properties"] = [{"name": "all", "type": "list", "value": [dict(step)]}]
    save(tmp_path / "art/skin.tsj", sheet)
    save(tmp_path / "maps/in.gemap", gemap("###", "#.#", "###"))
    daemon.cli("convert", "maps/in.gemap", "a/b/skinned.json", "--skin", "art/skin.tsj")
    daemon.cli("optimize", "a/b/skinned.json", "-o", "c/packed.json")
    daemon.cli("repair", "c/packed.json", "-o", "repaired.json")
    for name, up in ("a/b/skinned.json", "../../"), ("c/packed.json", "../"), ("repaired.json", ""):
        (tileset,) = load(tmp_path / name)["tilesets"]
        named = [properties(each).get("sound") for each in tileset["tiles"]]
        assert f"{up}art/step.ogg" in named
        assert properties(tileset)["all"][0]["value"] == f"{up}art/step.ogg"
