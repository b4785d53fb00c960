"""Packing the tiles of any Tiled map. Tiled's own tmxrasterizer is the judge."""

import pytest
from PIL import Image

from support import scenes
from support.maps import (
    difference,
    load,
    picture,
    properties,
    rasterize,
    save,
    tile_layer,
    tiled_map,
)
from support.places import sample
from support.scenes import stage
from support.tmx import EXAMPLES

KEY = [{"name": "key", "type": "string", "value": "door"}]


def tile_pixels(folder, tileset, tile, border=0):
    step = tileset["tilewidth"] + tileset["spacing"]
    left = tileset["margin"] + tile % tileset["columns"] * step
    top = tileset["margin"] + tile // tileset["columns"] * step
    right, bottom = left + tileset["tilewidth"], top + tileset["tileheight"]
    box = (left - border, top - border, right + border, bottom + border)
    return picture(folder / tileset["image"]).crop(box)


@pytest.fixture
def pack(daemon, tmp_path):
    def optimize(source, *flags):
        daemon.cli("optimize", source, "-o", "small.json", *flags)
        return load(tmp_path / "small.json")

    return optimize


@pytest.mark.parametrize("scene", scenes.ORTHOGONAL + scenes.SLANTED)
def test_a_packed_map_looks_the_same(pack, tmp_path, scene):
    source = stage(scene, tmp_path)
    pack(source, "--extrude", 1)
    before = rasterize(source, tmp_path)
    assert difference(rasterize(tmp_path / "small.json", tmp_path), before) == 0


@pytest.mark.parametrize("out", ["after.json", "after.tmx"])
@pytest.mark.parametrize("name", EXAMPLES)
def test_tileds_examples_look_the_same_packed(daemon, tmp_path, name, out):
    source = sample(f"tiled/{name}.tmx")
    daemon.cli("optimize", source, "-o", out)
    assert difference(rasterize(source, tmp_path), rasterize(tmp_path / out, tmp_path)) == 0


@pytest.mark.parametrize(
    "scene", [scenes.oversize, scenes.groups, scenes.images, scenes.collection, scenes.hexagonal]
)
def test_a_factor_enlarges_all_that_is_measured_in_pixels(pack, tmp_path, scene):
    source = save(tmp_path / "scene.json", scene(tmp_path))
    pack(source, "--factor", 3)
    before = rasterize(source, tmp_path, "--scale", 3)
    assert difference(rasterize(tmp_path / "small.json", tmp_path), before) == 0


@pytest.mark.parametrize(("factor", "extrude"), [(1, 0), (3, 0), (2, 2)])
def test_packing_leaves_one_sheet_and_the_same_picture(daemon, busy, tmp_path, factor, extrude):
    daemon.cli("optimize", busy, "-o", "small.json", "--factor", factor, "--extrude", extrude)
    (tileset,) = load(tmp_path / "small.json")["tilesets"]
    assert tileset["tilecount"] == 12 and tileset["margin"] == extrude
    before = rasterize(busy, tmp_path).resize((16 * factor, 12 * factor), Image.Resampling.NEAREST)
    assert difference(rasterize(tmp_path / "small.json", tmp_path), before) == 0


def test_packing_remaps_everything_that_holds_an_id(daemon, busy, tmp_path):
    daemon.cli("optimize", busy, "-o", "small.json")
    first, second = load(busy)["tilesets"]
    (packed,) = load(tmp_path / "small.json")["tilesets"]
    keyed, animated = packed["tiles"]
    (terrain,) = packed["wangsets"]
    assert properties(keyed) == {"key": "unused"}
    for new, tileset, old in [
        (keyed["id"], first, 6),
        (animated["id"], first, 9),
        (animated["animation"][1]["tileid"], first, 17),
        (terrain["tile"], second, 8),
        (terrain["colors"][0]["tile"], second, 7),
        (terrain["wangtiles"][0]["tileid"], second, 5),
    ]:
        assert tile_pixels(tmp_path, packed, new) == tile_pixels(tmp_path, tileset, old)


def test_unused_tiles_go_if_asked(pack, busy):
    (packed,) = pack(busy, "--set", "keep=used")["tilesets"]
    (animated,) = packed["tiles"]
    (terrain,) = packed["wangsets"]
    assert len(animated["animation"]) == 2
    assert (terrain["tile"], terrain["wangtiles"]) == (-1, [])


def shapes(width):
    return {"objectgroup": scenes.objects({"x": 0, "y": 0, "width": width, "height": 2})}


def frames(duration):
    return {"animation": [{"tileid": 0, "duration": duration}]}


@pytest.mark.parametrize(
    ("first", "second", "merged"),
    [
        ({}, {}, True),
        ({"properties": KEY}, {"properties": KEY}, True),
        ({"properties": KEY}, {}, False),
        ({"type": "door"}, {"class": "door"}, True),
        ({"type": "door"}, {"type": "wall"}, False),
        ({"probability": 0.5}, {}, False),
        (shapes(2), shapes(2), True),
        (shapes(2), shapes(3), False),
        (frames(50), frames(50), True),
        (frames(50), frames(60), False),
    ],
)
def test_twins_become_one_where_their_data_allows(pack, tmp_path, first, second, merged):
    art = scenes.sheet(tmp_path, "art")
    sheets = [art | {"tiles": [{"id": 1} | data]} for data in (first, second)]
    source = save(tmp_path / "twins.json", tiled_map([tile_layer("row", 2, [2, 8])], sheets))
    left, right = pack(source)["layers"][0]["data"]
    assert (left == right) == merged


def test_twins_keep_their_own_places_in_a_terrain(pack, tmp_path):
    art = scenes.sheet(tmp_path, "art")
    Image.new("RGBA", (12, 8), "green").save(tmp_path / "art.png")
    corners = [[0, 1, 0, 0, 0, 0, 0, 0], [0, 0, 0, 1, 0, 0, 0, 0]]
    tiles = [{"tileid": 3 + i, "wangid": each} for i, each in enumerate(corners)]
    art["wangsets"] = [{"name": "grass", "colors": [{"tile": -1}], "wangtiles": tiles}]
    source = save(tmp_path / "twins.json", tiled_map([tile_layer("row", 1, [1])], [art]))
    kept = pack(source)["tilesets"][0]["wangsets"][0]["wangtiles"]
    assert [each["wangid"] for each in kept] == corners
    assert kept[0]["tileid"] != kept[1]["tileid"]


def test_extrusion_repeats_the_nearest_pixel(pack, busy, tmp_path):
    (packed,) = pack(busy, "--extrude", 2)["tilesets"]
    nearest = [0, 0, 0, 1, 2, 3, 3, 3]
    for tile in range(packed["tilecount"]):
        inner = tile_pixels(tmp_path, packed, tile)
        expected = [inner.getpixel((x, y)) for y in nearest for x in nearest]
        assert list(tile_pixels(tmp_path, packed, tile, border=2).getdata()) == expected


def test_a_collection_keeps_only_the_images_in_use(pack, tmp_path):
    _, props = pack(stage(scenes.collection, tmp_path))["tilesets"]
    assert [tile["image"] for tile in props["tiles"]] == [f"prop-{i}.png" for i in (0, 3, 5)]


@pytest.mark.parametrize(("color", "stated"), [("#010203", True), ("#ff00ff", False)])
def test_a_colour_key_is_stated_unless_it_would_hide_art(pack, tmp_path, color, stated):
    (packed,) = pack(stage(scenes.color_key, tmp_path), "--set", f"transparentColor={color}")[
        "tilesets"
    ]
    assert packed.get("transparentcolor") == (color if stated else None)


@pytest.mark.parametrize(("second", "sheets"), [("door", 1), ("gate", 2)])
def test_tilesets_that_disagree_keep_their_properties(pack, busy, tmp_path, second, sheets):
    data = load(busy)
    for tileset, value in zip(data["tilesets"], ("door", second), strict=True):
        tileset["properties"] = [KEY[0] | {"value": value}]
    packed = pack(save(busy, data))
    assert [properties(each)["key"] for each in packed["tilesets"]] == ["door", second][:sheets]
    assert difference(rasterize(tmp_path / "small.json", tmp_path), rasterize(busy, tmp_path)) == 0


def test_packing_twice_changes_nothing(daemon, pack, busy, tmp_path):
    once = pack(busy)
    daemon.cli("optimize", "small.json", "-o", "again.json")
    assert load(tmp_path / "again.json")["layers"] == once["layers"]
    assert picture(tmp_path / "again-tiles.png") == picture(tmp_path / "small-tiles.png")
