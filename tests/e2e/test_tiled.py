"""Reading, writing, packing and drawing Tiled maps. Tiled's own programs are the judges."""

import base64
import gzip
import shutil
import struct
import zlib

import pytest
from PIL import Image

from support.maps import (
    difference,
    export_by_tiled,
    load,
    picture,
    properties,
    rasterize,
    save,
)
from support.places import VILLAGE, sample


def tile_pixels(folder, tileset, tile):
    step = tileset["tilewidth"] + tileset["spacing"]
    left = tileset["margin"] + tile % tileset["columns"] * step
    top = tileset["margin"] + tile // tileset["columns"] * step
    box = (left, top, left + tileset["tilewidth"], top + tileset["tileheight"])
    return picture(folder / tileset["image"]).crop(box).tobytes()


def test_a_sheet_that_changes_between_jobs_is_drawn_anew(daemon, tmp_path):
    shutil.copytree(VILLAGE, tmp_path / "art")
    words = ["render", "art/composite.json", "-o"]
    daemon.cli(*words, "first.png")
    with Image.open(VILLAGE / "ground.png") as sheet:
        sheet.transpose(Image.Transpose.FLIP_LEFT_RIGHT).save(tmp_path / "art/ground.png")
    daemon.cli(*words, "changed.png")
    shutil.copy(VILLAGE / "ground.png", tmp_path / "art")
    daemon.cli(*words, "again.png")
    first, changed, again = (
        (tmp_path / f"{name}.png").read_bytes() for name in ("first", "changed", "again")
    )
    assert first == again != changed


def test_converting_keeps_what_the_file_holds(daemon, busy, tmp_path):
    daemon.cli("convert", busy, "out/")
    before, after = load(busy), load(tmp_path / "out/busy.json")
    assert after["tilesets"] == before["tilesets"]
    for old, new in zip(before["layers"], after["layers"], strict=True):
        assert old.items() <= new.items()
    assert (tmp_path / "out/first.png").read_bytes() == (tmp_path / "first.png").read_bytes()


def test_our_picture_is_tileds(daemon, busy, tmp_path):
    daemon.cli("render", busy, "-o", "ours.png")
    assert difference(picture(tmp_path / "ours.png"), rasterize(busy, tmp_path)) == 0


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


@pytest.mark.parametrize(
    ("name", "squeeze"), [("", bytes), ("zlib", zlib.compress), ("gzip", gzip.compress)]
)
def test_encoded_cells_are_read(daemon, busy, tmp_path, name, squeeze):
    source = load(busy)
    cells = source["layers"][0]["data"]
    data = base64.b64encode(squeeze(struct.pack("<12I", *cells))).decode()
    source["layers"][0] |= {"data": data, "encoding": "base64", "compression": name}
    daemon.cli("convert", save(busy, source), "plain.json")
    assert load(tmp_path / "plain.json")["layers"][0]["data"] == cells


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"data": [1, 2]}, 'layer "floor": data has 2 cells; expected 4x3'),
        ({"data": ["x"] * 12}, "a cell is x"),
        ({"data": "AAAA", "compression": "zlib"}, "data is damaged"),
        ({"opacity": "half"}, 'opacity is "half"'),
    ],
)
def test_a_fault_is_named_with_its_place(daemon, busy, change, cause):
    source = load(busy)
    source["layers"][0] |= change
    assert cause in daemon.cli("convert", save(busy, source), "a.json", status=1).stderr


def test_a_missing_sheet_is_named(daemon, busy, tmp_path):
    (tmp_path / "second.png").unlink()
    assert "second.png: No such file" in daemon.cli("render", busy, "-o", "a.png", status=1).stderr


def test_a_picture_never_replaces_a_sheet(daemon, busy, tmp_path):
    before = (tmp_path / "first.png").read_bytes()
    assert "inputs" in daemon.cli("render", busy, "-o", "first.png", status=1).stderr
    assert (tmp_path / "first.png").read_bytes() == before


def test_a_conversion_says_what_it_loses(daemon, busy):
    said = daemon.cli("convert", busy, "a.gemap").stderr
    assert "tile art" in said and "object" in said and "strange" in said


def test_tiled_opens_a_glyph_map(daemon, tmp_path):
    daemon.cli(
        "generate", "dungeon", "--size", "12x9", "-o", "d.json", "-o", "d.png", "--padding", 0
    )
    assert load(export_by_tiled(tmp_path / "d.json", tmp_path / "again.json"))["width"] == 12
    assert rasterize(tmp_path / "d.json", tmp_path).size == picture(tmp_path / "d.png").size


@pytest.mark.parametrize("command", ["convert", "optimize"])
@pytest.mark.parametrize(
    "name",
    [
        "desert",
        "hexagonal-mini",
        "isometric_staggered_grass_and_water",
        "orthogonal-outside",
        "perspective_walls",
    ],
)
def test_tileds_examples_look_the_same_afterwards(daemon, tmp_path, name, command):
    source = export_by_tiled(sample(f"tiled/{name}.tmx"), tmp_path / "source.json")
    daemon.cli(command, source, "-o", "after.json")
    assert (
        difference(rasterize(source, tmp_path), rasterize(tmp_path / "after.json", tmp_path)) == 0
    )
