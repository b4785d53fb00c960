import io
import json

import pytest

from support.campaigns import without
from support.daemon import contents, inline
from support.maps import cells_of, difference, load, picture, properties, table
from support.places import ROOT, sample

LAYERED = {
    "version": 2,
    "worldName": '地牢 "one"',
    "themeId": "cogmind",
    "tileSize": 16,
    "author": {"kept": [1, 2]},
    "layers": [
        {"id": "a", "name": "Ground", "visible": True, "locked": True, "note": "kept"},
        {"id": "b", "name": "Things", "visible": True, "locked": False},
        {"id": "c", "name": "Hidden", "visible": False, "locked": False},
    ],
    "layerTiles": {
        "a": {"-3,-2": "wall", "-2,-2": "floor"},
        "b": {"-2,-2": "mysteryTile"},
        "c": {"-3,-2": "lava"},
    },
    "tiles": {"-3,-2": "wall", "-2,-2": "mysteryTile"},
}


def convert(client, data):
    result = client.call("map.convert", input=inline(data), outputs=[{"format": "gemap"}])
    return json.loads(contents(result))


def test_everything_in_a_layered_map_is_kept(client):
    assert convert(client, LAYERED) == LAYERED


def test_null_and_void_erase_nothing(client):
    layers = {"a": {"0,0": "wall", "1,0": "door"}, "b": {"0,0": None, "1,0": "void"}}
    assert convert(client, {"layerTiles": layers})["tiles"] == {"0,0": "wall", "1,0": "door"}


def test_tiles_far_apart_survive_a_trip_through_tiled(client, tmp_path):
    tiles = {"-1000000,5": "wall", "1000000,-1000000": "oddity"}
    client.call(
        "map.convert", input=inline({"tiles": tiles}), outputs=[{"path": tmp_path / "a.json"}]
    )
    assert (tmp_path / "a.json").stat().st_size < 5000
    client.call(
        "map.convert", input={"path": "a.json"}, outputs=[{"path": "b.gemap"}], cwd=tmp_path
    )
    assert load(tmp_path / "b.gemap")["tiles"] == tiles


def test_a_file_as_an_editor_saves_it_reads_the_same(client):
    text = json.dumps(LAYERED | {"version": "2", "tileSize": 16.0}, indent=1, ensure_ascii=False)
    assert convert(client, text.replace("\n", "\r\n").encode("utf-8-sig")) == LAYERED


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "the file is empty"),
        (b'{"tiles": {"0,0": "wall",}}', "line 1, column 25"),
        ('{"tiles": {}}'.encode("utf-16"), "save the file as UTF-8"),
        ({"tiles": {"0;0": "wall"}}, 'a cell is called "0;0"'),
        ({"tiles": {"0,0": 7}}, "cell 0,0 is 7"),
        ({"tiles": {"0,99999999999": "wall"}}, "more than 1000000000 cells"),
        ({"tiles": []}, "tiles is []"),
        ({"tiles": {}, "version": 9}, "version is 9"),
        ({"tiles": {}, "layers": [{"id": "a"}, {"id": "a"}]}, 'the id "a" too'),
        ({"worldName": "x"}, "neither"),
    ],
)
def test_a_fault_is_named_with_its_file(client, data, cause):
    message = client.refusal("map.convert", input=inline(data, "a.gemap"), outputs=[]).message
    assert message.startswith("a.gemap: ") and cause in message


@pytest.mark.parametrize("name", ["flat-v1", "layered-v2"])
def test_glyphweaves_cases_flatten_to_its_cells(client, name):
    case = load(sample("gemap/expectations.json"))["legacy"][name]
    voxels = case["migrations"]["flatten"]["logicalVoxels"]
    tiles = table(convert(client, sample(f"gemap/{name}.gemap").read_bytes())["tiles"])
    assert {cell: tile.lower() for cell, tile in tiles.items()} == {
        tuple(voxel["coord"][1:]): voxel["block"].split(":")[1].replace("-", "") for voxel in voxels
    }


def test_a_real_world_keeps_every_cell(client):
    original = load(sample("gemap/grand-realm-of-aethra.gemap"))
    filled = {cell: tile for cell, tile in table(original["tiles"]).items() if tile != "void"}
    assert table(convert(client, original)["tiles"]) == filled


def generated(client, archetype, *paths, seed=3):
    outputs = [{"path": path} for path in paths]
    needs = {"describe": {"text": "a flooded crypt"}, "plan": {"rooms": [{"kind": "vault"}, {}]}}
    wish = {"options": needs.get(archetype, {})}
    client.call(
        "map.generate", archetype=archetype, seed=seed, size="large", outputs=outputs, **wish
    )


def named_layers(path):
    data, names = load(path), {}
    for tileset in data["tilesets"]:
        for tile in tileset["tiles"]:
            names[tileset["firstgid"] + tile["id"]] = tileset["name"], properties(tile)["name"]
    layers = [layer for layer in data["layers"] if "data" in layer]
    return [
        {at: (names[gid & 0xFFFFFFF], gid >> 28) for at, gid in cells_of(layer).items()}
        for layer in layers
    ]


def test_every_archetype_comes_back_with_its_own_tiles(client, tmp_path):
    plugins = client.call("plugins.list")["plugins"]
    archetypes = {each["id"] for each in plugins if each["kind"] == "generator"} - {"composite"}
    glyph_tiles = {k for k, v in load(ROOT / "data/catalog/tiles.json").items() if "like" not in v}
    assert {"dungeon", "world", "town"} <= archetypes
    for archetype in sorted(archetypes):
        (folder := tmp_path / archetype).mkdir()
        generated(client, archetype, folder / "a.gemap", folder / "a.json")
        data, given = load(folder / "a.gemap"), {"path": folder / "a.gemap"}
        for tiles in data["tiles"], *data.get("layerTiles", {}).values():
            assert set(tiles.values()) <= glyph_tiles
        assert client.call("map.validate", input=given)["valid"], archetype
        client.call("map.convert", input=given, outputs=[{"path": folder / "b.json"}])
        assert named_layers(folder / "b.json") == named_layers(folder / "a.json")


@pytest.mark.parametrize("archetype", ["dungeon", "world"])
def test_true_names_do_not_change_the_glyph_picture(client, archetype):
    data = json.loads(client.generate(archetype, "gemap", seed=3, size="large"))
    bare = data | {"mapwright": without(data["mapwright"], "names", "rows")}
    pictures = [
        contents(client.call("map.render", input=inline(each), outputs=[{"format": "glyph-png"}]))
        for each in (data, bare)
    ]
    images = [picture(io.BytesIO(each)) for each in pictures]
    assert data != bare and difference(*images) == 0


def test_a_cell_that_was_edited_keeps_the_edit(client):
    tiles = {"-2,5": "mountain-1", "-1,5": "wall", "3,5": "river-ford-h", "4,5": "mountain-2"}
    data = convert(client, {"tiles": tiles | {"0,6": "snow-1"}})
    assert list(data["tiles"].values()) == ["wall", "wall", "bridge", "wall", "floorAlt"]
    data["tiles"] |= {"4,5": "door", "0,6": None}
    assert convert(client, data) == convert(client, {"tiles": tiles | {"4,5": "door"}})
    data["mapwright"]["rows"][""]["-2,5"] = "0 99"
    message = client.refusal("map.convert", input=inline(data), outputs=[]).message
    assert 'mapwright: rows: -2,5 is "0 99"' in message


FLAT = {"tiles": {"0,0": "lava"}}
TABLES = {"layerTiles": {"b": {"1,0": "door"}, "a": {"1,0": "wall", "2,0": "wall"}}}
ONLY_B = {"layers": [{"id": "b", "name": "B"}]}


@pytest.mark.parametrize(
    ("data", "imported", "rendered"),
    [
        (FLAT | TABLES | ONLY_B, {"1,0": "wall", "2,0": "wall"}, {"1,0": "door"}),
        (FLAT | TABLES, {"1,0": "door", "2,0": "wall"}, FLAT["tiles"]),
        (FLAT | {"layers": [{"id": "a", "name": "A", "visible": False}]}, {}, FLAT["tiles"]),
        ({"0,0": "wall", "1,0": None, "scale": 8}, None, {"0,0": "wall"}),
        ({"tiles": {" +1, -2 ": "wall"}}, {"1,-2": "wall"}, {"1,-2": "wall"}),
        ({"tiles": {"0,0": "wall", "here": "door"}}, None, {"0,0": "wall"}),
    ],
)
def test_importing_and_rendering_disagree_as_in_glyphweave(client, data, imported, rendered):
    for reading, tiles in ("import", imported), ("render", rendered):
        given = inline(data) | {"format": "gemap", "options": {"reading": reading}}
        if tiles is None:
            assert client.refusal("map.convert", input=given, outputs=[]).kind == "invalid-input"
            continue
        result = client.call("map.convert", input=given, outputs=[{"format": "gemap"}])
        written = json.loads(contents(result))
        assert (written["tiles"], written.get("scale")) == (tiles, data.get("scale"))
