"""A picture as a map: where its grid comes from, and its way through Tiled."""

import json

import pytest
from PIL import Image, ImageChops, ImageStat

from support.daemon import contents, inline
from support.maps import export_by_tiled, picture, rasterize
from support.pictures import encoded, ruled, terrain

PLAIN = encoded(Image.new("L", (600, 400), 90), "PNG")


def read(client, data, name="map.png", outputs=(), **options):
    source = inline(data, name) | {"options": options}
    return client.call("map.convert", input=source, outputs=list(outputs))


def grid_of(result):
    report = result["report"]["picture"]
    return report["columns"], report["rows"], report["source"]


def apart(a, b):
    assert a.size == b.size
    return max(ImageStat.Stat(ImageChops.difference(a.convert("RGB"), b.convert("RGB"))).mean)


def test_the_name_gives_the_grid(client):
    for name in [
        *("crypt [15x10]", "crypt (15 x 10)", "crypt 15×10", "crypt_15x10_night", "Crypt15X10"),
        *("crypt 10x15", "crypt 600x400 15x10", "crypt 5x5ft 15x10", "crypt%20%5B15x10%5D"),
        *("crypt 40ppi", "crypt-40px", "crypt_40DPI", "crypt dpi 40", "crypt 40x40px"),
        *("crypt v2.15 15w x 10h", "crypt 15x10 70ppi", "crypt 600x400px 40 ppi"),
    ]:
        result = read(client, PLAIN, f"{name}.png")
        assert grid_of(result) == (15, 10, "name") and not result["warnings"], name
    for name in ["crypt", "crypt 600x400", "crypt 1920x1080", "800px-crypt", "crypt 8.5x11"]:
        result = read(client, PLAIN, f"{name}.png")
        (warning,) = result["warnings"]
        assert grid_of(result)[2] == "guess" and "is a guess; set --grid" in warning, name
    assert "20x20 in its name does not fit" in read(client, PLAIN, "a 20x20.png")["warnings"][0]


def test_the_title_is_the_name_without_its_grid(client):
    result = read(client, PLAIN, "Old_Crypt [15x10, 40ppi] - night.png", [{"format": "tiled-json"}])
    written = next(each for each in result["files"] if "map" in each)
    properties = json.loads(contents({"files": [written]}))["properties"]
    assert {each["name"]: each["value"] for each in properties}["mapTitle"] == "Old Crypt - night"


def test_options_come_before_the_name(client):
    for options, cells in [
        ({"grid": "12x8"}, (12, 8)),
        ({"cell": 37.5}, (16, 11)),
        ({"cell": "50", "offset": "20,30"}, (13, 9)),
        ({"cell": 50, "offset": [2, 49]}, (12, 8)),
    ]:
        result = read(client, PLAIN, "a 15x10.png", **options)
        assert grid_of(result) == (*cells, "option") and not result["warnings"], options
    assert "stretched; 12x8 has" in read(client, PLAIN, grid="8x12")["warnings"][0]
    for options, message in [
        ({"grid": "30"}, "expected columns and rows"),
        ({"grid": "30x0"}, "expected columns and rows"),
        ({"grid": "9000x6000"}, "a cell would be"),
        ({"cell": "68,27"}, "such as 70 or 68.27"),
        ({"cell": 40, "grid": "15x10"}, "give one of them"),
        ({"offset": "7"}, "two grid lines cross"),
    ]:
        source = inline(PLAIN, "a.png") | {"options": options}
        assert message in client.refusal("map.convert", input=source, outputs=[]).message


@pytest.mark.parametrize(
    ("cell", "offset", "ink"),
    [
        (50, (0, 0), (0, 0, 0, 25)),
        (34.13, (12, 30), (0, 0, 0, 60)),
        (41, (20, 5), (255, 255, 255, 50)),
    ],
)
def test_drawn_lines_give_the_grid(client, cell, offset, ink):
    data = encoded(ruled(terrain(600, 400), cell, offset, ink), "JPEG", 6)
    report = read(client, data)["report"]["picture"]
    assert (report["source"], report["width"], report["orientation"]) == ("detected", 600, 6)
    assert report["cellWidth"] == pytest.approx(cell, abs=0.06)
    assert (report["offsetX"], report["offsetY"]) == pytest.approx(offset, abs=1)


def test_a_jpegs_own_blocks_are_no_grid(client):
    for quality in (10, 50, 90):
        data = encoded(terrain(600, 400, quality), "JPEG", quality=quality)
        assert grid_of(read(client, data))[2] == "guess"


def test_glyphs_are_for_glyph_formats_and_options(client):
    data = encoded(Image.new("RGB", (60, 40), "red"), "WEBP")
    for format, options, width in [
        ("gemap", {}, 160),
        ("text", {"grid": "6x4"}, 6),
        ("png", {"width": 9}, 9),
        ("png", {"as": "glyphs", "grid": "6x4"}, 6),
    ]:
        result = read(client, data, "a 3x2.webp", [{"format": format}], **options)
        assert result["maps"][0]["width"] == width and "report" not in result
    assert grid_of(read(client, data, "a 3x2.webp", [{"format": "png"}])) == (3, 2, "name")


def test_a_drawing_never_replaces_the_picture(daemon, tmp_path):
    (tmp_path / "a.png").write_bytes(PLAIN)
    assert "would destroy it" in daemon.cli("render", "a.png", "-o", "a.png", status=1).stderr
    said = daemon.cli("convert", "a.png", "a.tmx", "--set", "grid=12x8").stdout
    assert said == "a picture of 600x400 pixels: 12x8 cells of 50 pixels, as given\nwrote a.tmx\n"
    assert [each.name for each in tmp_path.glob("*.png")] == ["a.png"]
    assert (tmp_path / "a.png").read_bytes() == PLAIN


@pytest.mark.parametrize(
    ("name", "format", "orientation", "size"),
    [
        ("a.jpg", "JPEG", 1, (210, 140)),
        ("a.jpg", "JPEG", 6, (200, 140)),
        ("a.webp", "WEBP", 1, (200, 140)),
        ("a.png", "PNG", 1, (195, 137)),
    ],
)
def test_tiled_shows_it_on_the_grid_and_it_reads_back(
    daemon, tmp_path, name, format, orientation, size
):
    upright, data = terrain(*size), encoded(terrain(*size), format, orientation, quality=95)
    (tmp_path / name).write_bytes(data)
    daemon.cli("convert", name, "out/a.tmx", "--grid", "10x7")
    by_tiled = rasterize(tmp_path / "out/a.tmx", tmp_path)
    side = round(size[0] / 10)
    assert apart(by_tiled, upright.resize((side * 10, side * 7))) < 3

    daemon.cli("render", "out/a.tmx", "--format", "tile-png", "-o", "drawn.png")
    assert apart(picture(tmp_path / "drawn.png"), by_tiled) < 3
    export_by_tiled(tmp_path / "out/a.tmx", tmp_path / "out/saved.json")
    daemon.cli("convert", "out/saved.json", "again/a.tmx")
    assert (tmp_path / "again" / name).read_bytes() == data
    assert {each.name for each in (tmp_path / "again").iterdir()} == {
        each.name for each in (tmp_path / "out").iterdir()
    } - {"saved.json"}


def test_a_copy_that_was_painted_on_is_the_picture_from_then_on(daemon, tmp_path):
    terrain(195, 137).save(tmp_path / "a.png")
    daemon.cli("convert", "a.png", "a.json", "--grid", "10x7")
    Image.new("RGB", (200, 140), "red").save(tmp_path / "a-tiled.png")
    daemon.cli("render", "a.json", "--format", "tile-png", "-o", "drawn.png")
    assert picture(tmp_path / "drawn.png").getcolors() == [(200 * 140, (255, 0, 0, 255))]


def test_a_turned_jpeg_in_a_map_made_in_tiled_gets_a_warning(daemon, tmp_path):
    (tmp_path / "a.jpg").write_bytes(encoded(terrain(40, 40), "JPEG"))
    daemon.cli("convert", "a.jpg", "a.json", "--cell", "10")
    (tmp_path / "a.jpg").write_bytes(encoded(terrain(40, 40), "JPEG", 3))
    assert "which Tiled ignores" in daemon.cli("convert", "a.json", "b.tmx").stderr
