"""PNG, JPEG and WebP, judged by Pillow; and as the sheets of tilesets."""

import io
import random
import struct

import pytest
from PIL import Image, ImageOps

from support.daemon import contents, inline
from support.maps import difference, load, picture, save, tile_layer, tiled_map
from support.pictures import encoded, terrain
from support.pngs import by_hand

SOURCE = terrain(45, 27)
SOURCE.paste("white", (3, 3, 12, 12))
SOURCE.paste("black", (7, 3, 12, 12))
CLEAR = SOURCE.convert("RGBA")
CLEAR.putalpha(Image.linear_gradient("L").resize(SOURCE.size))
KINDS = {
    "png": (CLEAR, "PNG", {}),
    "jpeg": (SOURCE, "JPEG", {}),
    "progressive": (SOURCE, "JPEG", {"progressive": True, "quality": 100, "subsampling": 0}),
    "grey": (SOURCE.convert("L"), "JPEG", {}),
    "cmyk": (SOURCE.convert("CMYK"), "JPEG", {}),
    "webp": (SOURCE, "WEBP", {}),
    "alpha": (CLEAR, "WEBP", {}),
    "lossless": (CLEAR, "WEBP", {"lossless": True}),
    "animated": (SOURCE, "WEBP", {"save_all": True, "append_images": [SOURCE.rotate(180)]}),
}


def request(data):
    source = inline(data, "map") | {"options": {"cell": 9}}
    return {"input": source, "outputs": [{"format": "tile-png"}]}


@pytest.mark.parametrize("kind", KINDS)
def test_a_picture_is_drawn_upright_as_pillow_decodes_it(client, kind):
    image, format, options = KINDS[kind]
    for orientation in range(1, 9) if kind == format.lower() else [1]:
        data = encoded(image, format, orientation, **options)
        expected = ImageOps.exif_transpose(Image.open(io.BytesIO(data))).convert("RGBA")
        drawn = picture(io.BytesIO(contents(client.call("map.render", **request(data)))))
        assert expected.size == SOURCE.size and difference(drawn, expected) <= 1, orientation


@pytest.mark.parametrize("kind", ["png", "jpeg", "progressive", "webp", "lossless"])
def test_a_file_that_is_cut_short_is_refused_without_being_drawn(client, kind):
    image, format, options = KINDS[kind]
    data = encoded(image, format, **options)
    for length in (14, len(data) // 3, len(data) - 30):
        refusal = client.refusal("map.convert", **request(data[:length]) | {"outputs": []})
        assert "is damaged: the file ends too early" in refusal.message


def test_damage_inside_a_file_is_found_on_import(client):
    noise = Image.frombytes("L", (90, 90), random.Random(1).randbytes(8100))
    large = by_hand(3000, 3000, 1, 0, 0, [bytes(375)] * 3000)
    for data in (encoded(noise, "JPEG"), encoded(noise, "PNG"), large):
        middle = len(data) // 2
        damaged = data[:middle] + b"\1" * 300 + data[middle + 300 :]
        client.call("map.convert", **request(data) | {"outputs": []})
        refusal = client.refusal("map.convert", **request(damaged) | {"outputs": []})
        assert "is damaged" in refusal.message


def test_what_cameras_add_to_a_jpeg_does_no_harm(client):
    data = encoded(SOURCE, "JPEG")
    clean = contents(client.call("map.render", **request(data)))
    for padded in (data + b"a video follows\xff\xd8", data[:-2] + bytes(500) + data[-2:]):
        assert contents(client.call("map.render", **request(padded))) == clean


def test_a_jpeg_past_the_limit_is_refused_by_its_header(client):
    data = encoded(SOURCE, "JPEG").replace(struct.pack(">HH", 27, 45), b"\x75\x30" * 2, 1)
    refusal = client.refusal("map.render", **request(data))
    assert "30000x30000 pixels is outside the limit" in refusal.message


@pytest.mark.parametrize("name", ["GIF", "TIFF", "BMP", "PDF", "HEIC", "AVIF"])
def test_a_format_that_is_not_read_is_named(client, name):
    boxed = b"\0\0\0\x18ftyp" + name.lower().encode() + bytes(40)
    data = boxed if name in ("HEIC", "AVIF") else encoded(SOURCE, name)
    for path in ("map.jpg", f"map.{name.lower()}"):
        refusal = client.refusal("map.convert", input=inline(data, path), outputs=[])
        assert f"{name} files are not read; save the picture as PNG" in refusal.message


@pytest.mark.parametrize("extension", ["jpg", "webp"])
@pytest.mark.own_daemon
def test_a_sheet_is_drawn_packed_and_cut_as_its_png_is(daemon, tmp_path, extension):
    name = f"sheet.{extension}"
    terrain(32, 16).save(tmp_path / name)
    picture(tmp_path / name).save(tmp_path / "twin.png")
    for stem, image in [("a", name), ("b", "twin.png")]:
        sheet = {"name": "sheet", "image": image, "tilewidth": 8, "tileheight": 8}
        save(tmp_path / f"{stem}.json", tiled_map([tile_layer("a", 2, [2, 7])], [sheet], side=8))
    daemon.cli("optimize", "a.json", "-o", "packed/a.json")
    for source, out in [("a.json", "a.png"), ("b.json", "b.png"), ("packed/a.json", "c.png")]:
        daemon.cli("render", source, "-o", out)
    first, *others = (picture(tmp_path / f"{stem}.png") for stem in "abc")
    assert all(difference(first, other) == 0 for other in others)

    daemon.cli("tileset", "detect", name, "--tile-size", "8", "-o", "cut/")
    state = next((tmp_path / "cut").glob("*.json"))
    daemon.cli("tileset", "build", state, "-o", "built/")
    assert load(tmp_path / "built/composite.json")["tilesets"][0]["image"] == name
    assert (tmp_path / "built" / name).read_bytes() == (tmp_path / name).read_bytes()

    kit = daemon.json("kit", "import", state)["kit"]
    daemon.cli("kit", "export", kit, "kit.zip")
    assert daemon.json("kit", "import", "kit.zip")["kit"] != kit
