"""The shapes that the build compiles from data/art, which SVG and PDF pictures are made of."""

import io
import os
import re
import subprocess

from PIL import Image, ImageChops, ImageStat
from tools.catalog import TILES

from support.daemon import contents, inline

# The shapes of a tile, inside the group that clips and the one that bleeds.
SYMBOL = re.compile(r'<symbol [^>]*class="([^"]*)"[^>]*><g[^>]*><g[^>]*>(.*)</g></g></symbol>')


def corner(place):
    return place % 32 * 64, place // 32 * 64


def tile(sheet, place):
    x, y = corner(place)
    return sheet.crop((x, y, x + 64, y + 64)).convert("RGBa")


def test_a_tiles_shapes_draw_its_pixels_on_the_sheet(client, tmp_path):
    names = list(TILES)[:: 1 if os.environ.get("MAPWRIGHT_SWEEP") else 11]
    source = inline(
        {
            "version": 2,
            "layers": [{"id": "a", "name": "a", "visible": True}],
            "layerTiles": {"a": {f"{i % 32},{i // 32}": name for i, name in enumerate(names)}},
        }
    )
    client.call("map.convert", input=source, outputs=[{"path": tmp_path / "a.tmx"}])
    sheet = Image.open(tmp_path / "mapwright-tiles.png").convert("RGBA")
    output = {"format": "art-svg", "options": {"scale": 3, "atlas": False}}
    svg = contents(client.call("map.render", input=source, outputs=[output])).decode()
    shapes = dict(SYMBOL.findall(svg))
    tiles = "".join(
        '<svg x="{}" y="{}" width="64" height="64">{}</svg>'.format(*corner(i), shapes[name])
        for i, name in enumerate(names)
    )
    size = f'width="2048" height="{corner(len(names))[1] + 64}"'
    page = f'<svg xmlns="http://www.w3.org/2000/svg" {size}>{tiles}</svg>'
    png = subprocess.check_output(["rsvg-convert", "--unlimited"], input=page.encode())
    drawn = Image.open(io.BytesIO(png)).convert("RGBA")
    ids = {name: place for place, name in enumerate(TILES)}
    errors = {
        name: max(
            ImageStat.Stat(ImageChops.difference(tile(drawn, i), tile(sheet, ids[name]))).mean
        )
        for i, name in enumerate(names)
    }
    assert {name: error for name, error in errors.items() if error > 1.5} == {}
