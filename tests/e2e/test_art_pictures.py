"""Maps in the built-in art and in skins: as PNG, as SVG, and in Tiled."""

import io
import itertools
import json
import subprocess
from xml.etree import ElementTree

import pytest
from PIL import Image, ImageChops, ImageStat
from tools.catalog import FAMILIES, TILES

from support.daemon import contents, inline
from support.maps import (
    cells_of,
    difference,
    export_by_tiled,
    gemap,
    load,
    picture,
    properties,
    rasterize,
    save,
)
from support.places import ROOT

SVG = "{http://www.w3.org/2000/svg}"
BARE = {"regions": False, "points": False, "names": False, "blend": False}
BACKDROP = (24, 22, 28, 255)
RED, BLUE = (200, 0, 0, 255), (0, 0, 200, 255)
GROUNDS = {
    each["family"]: (*bytes.fromhex(each["color"][1:]), 255)
    for grounds in load(ROOT / "data/art/grounds.json").values()
    for each in grounds
}


def field(width, height, over=None, ground=None, **notes):
    """Grass or `ground`, and a layer of `over`; both are by cell."""
    below = {(x, y): "grass-1" for x in range(width) for y in range(height)} | (ground or {})
    layers = {"ground": below, "over": over or {}}
    return {
        "version": 2,
        "layers": [{"id": name, "name": name, "visible": True} for name in layers],
        "layerTiles": {
            name: {f"{x},{y}": tile for (x, y), tile in cells.items() if tile}
            for name, cells in layers.items()
        },
        "mapwright": notes,
    }


def link(x, y, width, height, target):
    return {"x": x, "y": y, "width": width, "height": height, "target": target}


def given(source):
    return inline(source) if isinstance(source, dict) else {"path": source}


def render(client, source, format, **options):
    """Tile by tile, unless the options say otherwise: test_atlas_pictures.py has the atlas."""
    plain = {} if "theme" in options else {"atlas": False}
    outputs = [{"format": format, "options": plain | options}]
    return contents(client.call("map.render", input=given(source), outputs=outputs))


def draw(client, source, **options):
    return picture(io.BytesIO(render(client, source, "png", **options)))


def convert(client, source, path, **options):
    client.call("map.convert", input=given(source), outputs=[{"path": path, "options": options}])
    return path


def generate(client, archetype, path, **params):
    client.call("map.generate", archetype=archetype, outputs=[{"path": path}], **params)
    return path


def by_rsvg(svg, *flags):
    done = subprocess.run(["rsvg-convert", *flags], input=svg, capture_output=True, check=True)
    return picture(io.BytesIO(done.stdout))


def art(name, side):
    return by_rsvg((ROOT / f"data/art/{name}.svg").read_bytes(), "-w", str(side), "-h", str(side))


def mean_difference(a, b):
    assert a.size == b.size
    return max(ImageStat.Stat(ImageChops.difference(a, b)).mean)


def changed(a, b):
    return ImageChops.difference(a.convert("RGB"), b.convert("RGB")).getbbox()


def texts(svg):
    return ElementTree.fromstring(svg).findall(SVG + "text")


def tiles_of(path):
    """Each layer's cells as the properties of their tiles."""
    data = load(path)
    tiles = {
        tileset["firstgid"] + tile["id"]: properties(tile)
        for tileset in data["tilesets"]
        for tile in tileset["tiles"]
    }
    layers = (each for each in data["layers"] if "data" in each)
    return [{at: tiles.get(gid) for at, gid in cells_of(layer).items()} for layer in layers]


def skin(folder, *tiles, side=16):
    """Each tile is a colour and its properties."""
    sheet = Image.new("RGBA", (side * len(tiles), side))
    for i, (color, _) in enumerate(tiles):
        sheet.paste(color, (i * side, 0, (i + 1) * side, side))
    sheet.save(folder / "skin.png")
    entries = [
        {"id": i, "properties": [{"name": k, "type": "string", "value": v} for k, v in own.items()]}
        for i, (_, own) in enumerate(tiles)
    ]
    size = {"tilewidth": side, "tileheight": side}
    head = {"type": "tileset", "name": "skin", "image": "skin.png"}
    return save(folder / "skin.tsj", head | size | {"tiles": entries})


def test_every_tile_is_its_svg_file_and_layers_stack(client):
    # Without walls, pools, terrain and trees, which have the rest drawn from their neighbours.
    names = [
        name
        for name, entry in TILES.items()
        if not {"look", "covering"} & {*entry, *FAMILIES.get(entry.get("family"), {})}
    ][::13]
    over = {(i % 16, i // 16): name for i, name in enumerate(names)}
    image = draw(client, field(16, len(names) // 16 + 1, over), **BARE)
    grass = art("grass-1", 64)
    for (x, y), name in over.items():
        cell = image.crop((x * 64, y * 64, x * 64 + 64, y * 64 + 64))
        assert mean_difference(cell, Image.alpha_composite(grass, art(name, 64))) < 0.5, name


def test_each_map_finds_its_renderer(client, tmp_path, busy):
    def renderer(source):
        result = client.call("map.render", input=given(source), outputs=[{"format": "png"}])
        return result["files"][0]["format"]

    glyphs, meadow = gemap("#.#"), field(2, 2)
    assert renderer(glyphs) == "glyph-png"
    assert renderer(convert(client, glyphs, tmp_path / "g.json")) == renderer(busy) == "tile-png"
    assert renderer(meadow) == renderer(convert(client, meadow, tmp_path / "m.tmx")) == "art-png"
    assert renderer(field(1, 1, {(900000, 900000): "inn"})) == "glyph-png"
    themed = [render(client, meadow, each, theme="cogmind") for each in ("png", "glyph-png")]
    assert themed[0] == themed[1]
    assert b'class="wall"' in contents(
        client.call("map.render", input=given(tmp_path / "g.json"), outputs=[{"format": "svg"}])
    )
    assert mean_difference(by_rsvg(render(client, busy, "art-svg")), draw_art(client, busy)) < 1


def draw_art(client, source):
    return picture(io.BytesIO(render(client, source, "art-png")))


@pytest.mark.parametrize(("cells", "scale"), [(8, 64), (48, 42), (100, 32), (300, 13)])
def test_the_default_scale_falls_as_maps_grow(client, cells, scale):
    assert draw(client, field(cells, 1)).size == (cells * scale, scale)


@pytest.mark.parametrize("scale", [3, 17.3, 45, 150])
def test_no_scale_has_seams(client, scale):
    sea = field(5, 5, ground=dict.fromkeys(itertools.product(range(5), repeat=2), "water-1"))
    zoomed = by_rsvg(render(client, sea, "svg"), "--zoom", str(scale / 64))
    for image in draw(client, sea, scale=scale), zoomed:
        inner = image.crop((0, 0, image.width - 1, image.height - 1))
        assert inner.getextrema()[2][0] > GROUNDS["water"][2] - 25


def test_empty_cells_margins_grid_and_coordinates(client):
    holed = field(3, 2, ground={(1, 0): None})
    plain = draw(client, holed)
    assert plain.crop((64, 0, 128, 64)).getcolors() == [(64 * 64, BACKDROP)]
    framed = draw(client, holed, padding=1, coordinates=True)
    assert framed.size == (192 + 88, 128 + 88)
    assert difference(framed.crop((64, 64, 256, 192)), plain) == 0
    numbers = [each.text for each in texts(render(client, holed, "svg", coordinates=True))]
    assert numbers == ["0", "1", "2", "0", "1"]
    lined = draw(client, holed, grid=True)
    assert [x for x in range(192) if lined.getpixel((x, 99)) != plain.getpixel((x, 99))] == [
        64,
        128,
    ]


def test_a_higher_ground_spills_a_varied_fringe_under_the_overlays(client):
    woods = {(x, 0): "forest-1" for x in range(8)} | {(x, 2): "water-1" for x in range(8)}
    source = field(8, 3, {(7, 1): "road-v"}, woods)
    soft, hard = draw(client, source), draw(client, source, blend=False)
    _, top, _, bottom = changed(soft, hard)
    assert top >= 63 and 64 + 4 < bottom <= 64 + 7
    fringes = [soft.crop((x * 64, 64, x * 64 + 64, 72)) for x in range(7)]
    assert len({each.tobytes() for each in fringes}) == 7
    assert all(each.getpixel((32, 0)) == GROUNDS["forest"] for each in fringes)
    assert soft.getpixel((7 * 64 + 32, 64)) == hard.getpixel((7 * 64 + 32, 64))
    copse = draw(client, field(3, 3, ground={(1, 1): "forest-1"}))
    assert copse.getpixel((65, 65)) == GROUNDS["grass"]


@pytest.mark.parametrize(
    ("at", "span", "corner"), [((1, 1), 2, (1, 1)), ((0, 1), 3, (0, 1)), ((3, 3), 2, (2, 2))]
)
def test_a_span_covers_its_square_here_and_in_tiled(client, tmp_path, at, span, corner):
    source = field(4, 4, {at: "inn"}, cells={f"{at[0]},{at[1]}": {"span": span}})
    expected = draw(client, field(4, 4))
    expected.alpha_composite(art("inn", 64 * span), (corner[0] * 64, corner[1] * 64))
    # Past the larger sheet's size, the art is softer than its vectors.
    assert mean_difference(draw(client, source), expected) < (0.5 if span == 2 else 5)
    for name in "a.json", "a.tmx":
        path = convert(client, source, tmp_path / name)
        assert difference(rasterize(path, tmp_path), draw(client, source)) <= 2
        assert difference(draw(client, path), draw(client, source)) <= 2
    _, places, pieces = tiles_of(tmp_path / "a.json")
    assert (list(places), places[at]["name"], len(pieces)) == ([at], "inn", span * span - 1)
    assert {each["tilewidth"] for each in load(tmp_path / "a.json")["tilesets"]} == {64}


def test_a_span_of_ground_hides_its_neighbours_in_tiled_too(client, tmp_path):
    source = field(3, 3, {(0, 0): "road-h"}, {(0, 0): "desert-1"}, cells={"0,0": {"span": 2}})
    expected = art("desert-1", 128)
    expected.alpha_composite(art("road-h", 64))
    for image in (
        draw(client, source),
        rasterize(convert(client, source, tmp_path / "a.tmx"), tmp_path),
    ):
        assert mean_difference(image.crop((0, 0, 128, 128)), expected) < 0.5


def test_a_landmark_is_one_image_out_of_doors(client):
    four = dict.fromkeys(itertools.product((1, 2), repeat=2), "castle")
    notes = {"links": [link(1, 1, 2, 2, "keep")], "cells": {"2,1": {"poi": "landmark"}}}
    spanned = draw(client, field(4, 4, {(1, 1): "castle"}, cells={"1,1": {"span": 2}}))
    assert difference(draw(client, field(4, 4, four, **notes), **BARE), spanned) == 0
    assert changed(draw(client, field(4, 4, four, **notes)), spanned) == (64, 64, 192, 192)
    indoors = draw(client, field(4, 4, four, setting="indoor", **notes), **BARE)
    assert difference(indoors, draw(client, field(4, 4, four))) == 0


def test_touching_territories_have_their_own_hues_on_their_own_cells(client):
    plots = list(itertools.product(range(5), repeat=2))
    links = [link(1 + 2 * x, 1 + 2 * y + row, 2, 1, f"{x} {y}") for x, y in plots for row in (0, 1)]
    source = field(12, 12, links=links)
    tinted, plain = draw(client, source), draw(client, source, regions=False)
    assert changed(tinted, plain) == (64, 64, 704, 704)
    rims = {(x, y): tinted.getpixel((128 + 128 * x, 65 + 128 * y)) for x, y in plots}
    for (x, y), rim in rims.items():
        for other in filter(None, (rims.get((x + 1, y)), rims.get((x, y + 1)))):
            assert max(abs(a - b) for a, b in zip(rim, other, strict=True)) > 30


def test_names_are_titles_and_stay_text(client):
    places = {"inn": '<b>&"\x01é', "house": "Home", "mine": None}
    source = field(
        12,
        4,
        {(2 + 4 * i, 1): name for i, name in enumerate(places)},
        links=[link(2 + 4 * i, 1, 1, 1, name) for i, name in enumerate(places)],
        sites=[{"name": name, "title": title} for name, title in places.items()],
    )

    def names(**options):
        return [each.text for each in texts(render(client, source, "svg", **options))]

    assert (names(), names(homes=True)[1:], names(names=False)) == (['<b>&" é'], ["Home"], [])
    left, top, right, bottom = changed(draw(client, source), draw(client, source, names=False))
    assert left < 220 and right > 100 and top < 160 and bottom > 30


@pytest.mark.parametrize("archetype", ["world", "town", "dungeon"])
def test_svg_png_and_tiled_agree(client, tmp_path, archetype):
    recipe = {"seed": 4, "size": "small"}
    direct = picture(io.BytesIO(client.generate(archetype, "png", **recipe)))
    svg = client.generate(archetype, "svg", **recipe)
    assert b"<image" not in svg and mean_difference(by_rsvg(svg), direct) < 4
    path = generate(client, archetype, tmp_path / "a.tmx", **recipe)
    resaved = export_by_tiled(path, tmp_path / "resaved.json")
    scale = direct.width // load(resaved)["width"]
    assert difference(draw(client, resaved, scale=scale, atlas=True), direct) == 0
    # Tiled has no outlines, so there a wall fills its cell.
    if archetype == "dungeon":
        return
    tiled = Image.alpha_composite(
        Image.new("RGBA", direct.size, BACKDROP), rasterize(path, tmp_path)
    )
    assert difference(tiled, draw(client, path, **BARE)) <= 2


def test_a_folder_shares_its_sheets_and_reads_back(client, tmp_path):
    generate(client, "town", f"{tmp_path}/out/", seed=1, size="small", depth=1)
    convert(
        client, field(2, 2, {(0, 0): "inn"}, cells={"0,0": {"span": 2}}), tmp_path / "out/a.json"
    )
    sheets = sorted(each.name for each in (tmp_path / "out").glob("*.png"))
    assert sheets == ["a-tiles.png", "mapwright-tiles.png"]
    town = tmp_path / "out/town-1.json"
    assert load(convert(client, town, tmp_path / "again.json")) == load(town)
    assert difference(draw(client, load(town)), draw(client, town)) == 0


def test_the_sheet_of_a_version_with_fewer_tiles_is_still_the_built_in_one(client, tmp_path):
    path = generate(client, "world", tmp_path / "world.json", seed=1, size="small")
    before = draw(client, path)
    exported = load(path)
    tileset = exported["tilesets"][0]
    tileset["tiles"] = [tile for tile in tileset["tiles"] if tile["id"] < 250]
    tileset["properties"][0]["value"] = 250
    tileset |= {"tilecount": 256, "imageheight": 512}
    path.write_text(json.dumps(exported))
    sheet = picture(tmp_path / tileset["image"]).crop((0, 0, 2048, 512))
    sheet.paste((0, 0, 0, 0), (26 * 64, 7 * 64, 2048, 512))
    sheet.save(tmp_path / tileset["image"])
    assert difference(draw(client, path), before) == 0
    sheet.putpixel((0, 0), (1, 2, 3, 255))
    sheet.save(tmp_path / tileset["image"])
    assert difference(draw(client, path), before) > 0


def test_a_skin_replaces_its_names_and_no_meaning(daemon, client, tmp_path):
    path = skin(
        tmp_path,
        (RED, {"name": "inn", "meaning": "wall"}),
        (BLUE, {"name": "idol", "meaning": "obstacle"}),
    )
    source = save(tmp_path / "a.gemap", field(4, 1, {(0, 0): "inn", (1, 0): "idol", (2, 0): "odd"}))
    plain = draw(client, source, atlas=True)
    assert changed(plain.crop((64, 0, 128, 64)), plain.crop((192, 0, 256, 64))), "no glyph"
    outputs = ["-o", "b.png", "-o", "b.svg", "-o", "b.json"]
    daemon.cli("convert", "a.gemap", "--skin", path.name, *outputs)
    exported = tmp_path / "b.json"
    tiles = draw(client, source)
    for image, rest in (
        (picture(tmp_path / "b.png"), plain),
        (by_rsvg((tmp_path / "b.svg").read_bytes()), plain),
        (rasterize(exported, tmp_path), tiles),
        (draw(client, exported), tiles),
        (draw(client, source, skin=exported), tiles),
    ):
        assert [image.getpixel((x, 32)) for x in (2, 61, 66, 125)] == [RED, RED, BLUE, BLUE]
        assert mean_difference(image.crop((192, 0, 256, 64)), rest.crop((192, 0, 256, 64))) < 2
    over = tiles_of(exported)[1]
    assert [over[x, 0].get("meaning") for x in range(3)] == ["feature", "obstacle", None]


def test_a_whole_skin_sets_the_tile_size_and_a_repainted_sheet_is_a_skin(client, tmp_path):
    path = skin(tmp_path, (RED, {"name": "grass-1"}))
    data = load(convert(client, field(2, 2), tmp_path / "a.json", skin=path))
    assert (data["tilewidth"], [each["image"] for each in data["tilesets"]]) == (16, ["skin.png"])
    assert draw(client, tmp_path / "a.json").getcolors() == [(32 * 32, RED)]
    convert(client, field(2, 2), tmp_path / "b.tmx", external=True)
    sheet = tmp_path / "mapwright-tiles.png"
    Image.new("RGBA", picture(sheet).size, BLUE).save(sheet)
    assert draw(client, tmp_path / "b.tmx").getcolors() == [(128 * 128, BLUE)]
    skinned = draw(client, field(1, 1), skin=tmp_path / "mapwright-tiles.tsx")
    assert skinned.getcolors() == [(64 * 64, BLUE)]


def test_faults_name_their_cause(client, tmp_path):
    def fault(source, format="art-svg", **options):
        outputs = [{"format": format, "options": options}]
        return client.refusal("map.render", input=given(source), outputs=outputs).message

    meadow = field(40, 1)
    assert "nowhere.tsx: No such file" in fault(meadow, skin=tmp_path / "nowhere.tsx")
    assert '"name" property' in fault(meadow, skin=skin(tmp_path, (RED, {"kind": "grass-1"})))
    path = skin(tmp_path, (RED, {"name": "grass-1"}))
    (tmp_path / "skin.png").unlink()
    assert "skin.png: No such file" in fault(meadow, "png", skin=path)
    assert "lower the scale" in fault(meadow, "png", scale=1000)
    assert "900001x900001 cells" in fault(field(1, 1, {(900000, 900000): "inn"}))
