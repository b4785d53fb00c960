"""PNGs read as glyph maps, and the PNG writer that every renderer shares."""

import io
import json
import random
import struct
import zlib

import pytest
from PIL import Image

from support.daemon import contents, inline
from support.maps import load, picture, save, table, tile_layer, tiled_map
from support.places import ROOT, sample
from support.pngs import by_hand, chunk

THEMES = load(ROOT / "data/catalog/themes.json")
TILES = [name for name in THEMES["ansi-16"] if name not in ("void", "?")]
# The ink's share of a cell, as GlyphWeave reckons it.
INK = dict.fromkeys(["floor", "floorAlt", "doorOpen", "blood"], 18) | {"wall": 42, "cage": 42}


def encode(image, **options):
    out = io.BytesIO()
    image.save(out, "PNG", **options)
    return out.getvalue()


def request(png, options):
    return {"input": inline(png) | {"options": options}, "outputs": [{"format": "gemap"}]}


def convert(client, png, **options):
    return json.loads(contents(client.call("map.convert", **request(png, options))))


def draw(client, source, **options):
    outputs = [{"format": "png", "options": options}]
    return contents(client.call("map.render", input=source, outputs=outputs))


def from_afar(theme, tile):
    ink, paper = (bytes.fromhex(each[1:]) for each in THEMES[theme][tile])
    share = INK.get(tile, 32)
    return tuple(
        (b * (100 - share) + a * share + 50) // 100 for a, b in zip(ink, paper, strict=True)
    )


def looks(theme, tiles):
    return {at: THEMES[theme].get(tile, "?") for at, tile in table(tiles).items()}


@pytest.mark.parametrize("theme", THEMES)
def test_each_colour_becomes_the_tile_that_looks_like_it(client, theme):
    image = Image.new("RGB", (len(TILES) + 1, 1))
    image.putdata([from_afar(theme, tile) for tile in [*TILES, "void"]])
    png = encode(image.resize((image.width * 7, 7), Image.NEAREST))
    found = convert(client, png, width=image.width, theme=theme)
    assert found["themeId"] == theme
    assert looks(theme, found["tiles"]) == {(x, 0): THEMES[theme][t] for x, t in enumerate(TILES)}


@pytest.mark.parametrize(
    ("options", "size"),
    [
        ({}, (160, 107)),
        ({"width": 30}, (30, 20)),
        ({"height": 5}, (8, 5)),
        ({"width": 512, "height": 256}, (512, 256)),
    ],
)
def test_the_grid_keeps_the_pictures_proportions(client, options, size):
    found = convert(client, encode(Image.new("RGB", (300, 200), "red")), **options)
    assert len(found["tiles"]) == size[0] * size[1]
    assert max(table(found["tiles"])) == (size[0] - 1, size[1] - 1)
    assert (found["worldName"], found["themeId"]) == ("converted-image", "ansi-16")


def test_a_cell_is_the_average_of_its_pixels_over_black(client):
    theme = {"colors": {t: {"fgColor": c, "bgColor": c} for t, c in
                        {"wall": "#fff", "floor": "#888", "water": "#111"}.items()}}  # fmt: skip
    image = Image.new("LA", (10, 1))
    white, black = (255, 255), (0, 255)
    image.putdata([white, white, white, black, (255, 128), (255, 128)] + [(255, 16), (255, 16)] * 2)
    found = convert(client, encode(image), width=5, theme=theme, worldName="Greys")
    assert found["tiles"] == {"0,0": "wall", "1,0": "floor", "2,0": "floor"}
    assert (found["theme"], found["themeId"], found["worldName"]) == (theme, "custom", "Greys")
    faint = convert(client, encode(image), width=5, theme=theme, alphaThreshold=15)
    assert faint["tiles"]["4,0"] == "water"


def test_every_kind_of_png_gives_the_same_map(client):
    grey = Image.frombytes("L", (37, 21), bytes(n // 3 for n in random.Random(1).randbytes(777)))
    rows = [grey.tobytes()[y * 37 : y * 37 + 37] for y in range(21)]
    passes = [(0, 0, 8, 8), (4, 0, 8, 8), (0, 4, 4, 8), (2, 0, 4, 4), (0, 2, 2, 4), (1, 0, 2, 2)]
    woven = [row[x::dx] for x, y, dx, dy in [*passes, (0, 1, 1, 2)] for row in rows[y::dy]]
    kinds = [encode(grey.convert(mode)) for mode in ("L", "LA", "P", "RGB", "RGBA")] + [
        by_hand(37, 21, 16, 0, 0, [bytes(n for n in row for _ in range(2)) for row in rows]),
        by_hand(37, 21, 16, 2, 0, [bytes(n for n in row for _ in range(6)) for row in rows]),
        by_hand(37, 21, 8, 0, 1, woven),
    ]
    first, *others = (convert(client, png, width=25)["tiles"] for png in kinds)
    assert len(set(first.values())) > 3 and all(each == first for each in others)


@pytest.mark.parametrize("theme", THEMES)
def test_our_own_picture_gives_back_its_tiles(client, theme):
    rng = random.Random(theme)
    for scale, padding in [(24, 1), (24, 0), (8, 2), (8.43, 1), (13.7, 0), (40, 3), (None, 1)]:
        width, height = rng.randint(8, 30) if scale else 300, rng.randint(8, 20)
        choices = [*TILES, None, "mystery"]
        if theme == "ansi-16" and (scale or 13) < 24:
            # Small and faint, they have the very greys of a floor.
            choices = [each for each in choices if each not in ("stairsUp", "stairsDown")]
        tiles = {f"{x},{y}": rng.choice(choices) for x in range(width) for y in range(height)}
        png = draw(client, inline({"tiles": tiles}), theme=theme, scale=scale, padding=padding)
        found = convert(client, png, width=width, themeId=theme)
        assert looks(theme, found["tiles"]) == looks(theme, tiles), (scale, padding)


def test_the_sample_dungeon_comes_back_from_the_command_line(daemon, tmp_path):
    source = sample("gemap/dungeon-80x48.gemap")
    daemon.cli("render", source, "--theme", "cogmind", "-o", "d.png")
    done = daemon.cli("convert", "d.png", "d.gemap", "--set", "width=80", "--theme", "cogmind")
    daemon.cli("convert", source, "source.gemap")
    found, expected = (load(tmp_path / name)["tiles"] for name in ("d.gemap", "source.gemap"))
    assert looks("cogmind", found) == looks("cogmind", expected) and not done.stderr


SMALL = encode(Image.effect_noise((10, 40), 50))


@pytest.mark.parametrize(
    ("png", "options", "message"),
    [
        (by_hand(60000, 60000, 8, 0, 0, [b"1"]), {}, "60000x60000 pixels is outside the limit"),
        (by_hand(2**31 - 1, 1, 8, 0, 0, [b"1"]), {}, "outside the limit"),
        (by_hand(11000, 11000, 8, 0, 0, [b"1"]), {}, "the PNG is damaged"),
        (SMALL[:100], {"width": 5}, "ends too early"),
        (SMALL, {}, "160x640 cells"),
        (SMALL, {"width": 513}, "expected 1 to 512"),
        (SMALL, {"width": 512, "height": 257}, "131072 in all"),
        (SMALL, {"themeId": "pink"}, 'no theme "pink"'),
        (SMALL, {"theme": {"colors": {}}}, "colours 0 tiles"),
    ],
    ids=range(9),
)
def test_what_cannot_be_converted_is_named(client, png, options, message):
    assert message in client.refusal("map.convert", **request(png, options)).message


def noise(rng, kind, count):
    """Bytes that reach the packer's corners: none repeat, all do, or a few are very rare."""
    if kind == "flat":
        return bytes([200]) * count
    if kind == "random":
        return rng.randbytes(count)
    if kind == "skewed":
        return bytes(min(255, int(rng.expovariate(0.5))) for _ in range(count))
    data = bytearray(rng.randbytes(300))
    while len(data) < count:
        start = len(data) - rng.randint(1, min(len(data), 40000))
        data += data[start : start + rng.randint(1, 600)] + rng.randbytes(rng.randint(0, 3))
    return bytes(data[:count])


@pytest.mark.parametrize("mode", ["L", "RGB"])
@pytest.mark.parametrize("kind", ["flat", "random", "skewed", "repeats"])
def test_a_written_png_holds_exactly_its_pixels(client, tmp_path, kind, mode):
    rng = random.Random(kind)
    for size in [(1, 1), (3, 2), (259, 5), (260, 3), (1000, 600 if kind != "skewed" else 100)]:
        image = Image.frombytes(mode, size, noise(rng, kind, size[0] * size[1] * len(mode)))
        image.save(tmp_path / "sheet.png", compress_level=0)
        tile = {"tilewidth": size[0], "tileheight": size[1]}
        sheet = {"name": "sheet", "image": "sheet.png", "tilecount": 1, "columns": 1} | tile
        path = save(tmp_path / "one.json", tiled_map([tile_layer("a", 1, [1])], [sheet]) | tile)
        png = draw(client, {"path": str(path)})
        assert picture(io.BytesIO(png)).tobytes() == image.convert("RGBA").tobytes()
        # Pillow may stop before the checksums.
        at, data = 8, b""
        while at < len(png):
            length, name = struct.unpack_from(">I4s", png, at)
            body = png[at + 8 : at + 8 + length]
            assert png[at : at + length + 12] == chunk(name, body)
            at, data = at + length + 12, data + body * (name == b"IDAT")
        assert len(zlib.decompress(data)) % size[1] == 0
