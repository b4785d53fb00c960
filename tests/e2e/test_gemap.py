import json

import pytest

from support.daemon import contents, inline
from support.maps import load, table
from support.places import sample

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
        (b'{"tiles": {"0,0": "wall",}}', "line 1, column 26"),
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
