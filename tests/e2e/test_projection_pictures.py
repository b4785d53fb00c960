"""Pictures and display lists of isometric, staggered and hexagonal maps. Tiled's own tmxrasterizer
is the judge."""

import base64
import io
import json
import os
import subprocess

import pytest
from PIL import Image, ImageChops

from support import scenes
from support.daemon import contents
from support.maps import difference, picture, rasterize, save, tile_layer, tiled_map
from support.places import sample
from support.scenes import HEX, D, H, V, objects, thing

pytestmark = pytest.mark.optimised

sweep = pytest.mark.skipif("MAPWRIGHT_SWEEP" not in os.environ, reason="only in a sweep")


def staggered(axis, index, side=None):
    kind = {"orientation": "hexagonal", "hexsidelength": side} if side else {}
    return {"orientation": "staggered", "staggeraxis": axis, "staggerindex": index} | kind


ISOMETRIC = {"orientation": "isometric"}
SHAPES = [
    (ISOMETRIC, 16, 8),
    (ISOMETRIC, 15, 7),
    (staggered("x", "odd"), 17, 9),
    (staggered("y", "odd", 7), 15, 13),
    *(
        pytest.param(*shape, marks=sweep)
        for shape in [
            *((ISOMETRIC, width, height) for width in (13, 14, 17) for height in (7, 8, 9)),
            *(
                (staggered(axis, index, side), 16, 12)
                for axis in "xy"
                for index in ("odd", "even")
                for side in (None, 6)
            ),
        ]
    ),
]


def land(folder, shape, width, height, flips=(H, V)):
    """Tall tiles with an offset and holes, so that any other order or place shows."""
    art = scenes.sheet(folder, "art", 20, 24, alphas=(0, 255), tileoffset={"x": -3, "y": 2})
    layers = [scenes.cells("land", flips=flips), scenes.cells("more", (2,), flips, offsety=-4)]
    return tiled_map(layers, [art], side=width, tileheight=height, **shape)


def render(daemon, path, **options):
    out = path.with_name("ours.png")
    daemon.cli("render", path, "-o", out, *(f"--{key}={value}" for key, value in options.items()))
    return picture(out)


@pytest.mark.parametrize(("shape", "width", "height"), SHAPES)
def test_our_picture_is_tileds(daemon, tmp_path, shape, width, height):
    is_turned = "hexsidelength" not in shape and not (height % 2 and shape is ISOMETRIC)
    turns = (H, V, D, HEX) if is_turned else (H, V)
    source = land(tmp_path, shape, width, height, turns)
    source["layers"] += [
        objects(thing(3, 20, 20, 20, 24), thing(2 | H, 33, 9, 20, 24), thing(1, 12, 30, 40, 48)),
        scenes.layer("imagelayer", offsetx=9, **scenes.noise(tmp_path / "sign.png", 9, 5)),
    ]
    path = save(tmp_path / "map.json", source)
    assert difference(render(daemon, path), rasterize(path, tmp_path)) == 0


def test_turned_hexes_are_tileds_but_for_a_few_pixels_on_their_edges(daemon, tmp_path):
    source = land(tmp_path, staggered("x", "even", 6), 14, 12, (H, V, D, HEX))
    path = save(tmp_path / "map.json", source)
    ours, theirs = render(daemon, path), rasterize(path, tmp_path)
    pairs = zip(ours.convert("RGBa").getdata(), theirs.convert("RGBa").getdata(), strict=True)
    assert sum(a != b for a, b in pairs) < ours.width * ours.height / 300


def test_an_enlarged_infinite_map_is_tileds(daemon, tmp_path):
    source = land(tmp_path, staggered("y", "even"), 16, 8) | {"infinite": True}
    chunk = {"width": 16, "height": 16, "data": scenes.scatter("chunk", range(1, 7), 256)}
    chunks = [chunk | {"x": -16, "y": -32}, chunk | {"x": 0, "y": -16}]
    path = save(
        tmp_path / "map.json", source | {"layers": [scenes.layer("tilelayer", chunks=chunks)]}
    )
    assert difference(render(daemon, path, scale=32), rasterize(path, tmp_path, "--scale", 2)) == 0


def test_an_infinite_isometric_map_is_framed_whole(daemon, tmp_path):
    """Tiled 1.8 cuts off such a map unless it begins at 0,0."""
    source = land(tmp_path, ISOMETRIC, 16, 8) | {"infinite": True, "height": 16}
    chunk = {"width": 16, "height": 16, "data": scenes.scatter("chunk", range(1, 7), 256)}

    def at(x, y):
        layers = [scenes.layer("tilelayer", chunks=[chunk | {"x": x, "y": y}])]
        return save(tmp_path / f"at{x}.json", source | {"layers": layers})

    assert difference(render(daemon, at(-48, 32)), rasterize(at(0, 0), tmp_path)) == 0


@pytest.mark.parametrize("name", ["hexagonal-mini", "isometric_staggered_grass_and_water"])
def test_tileds_examples_are_drawn_as_tiled_draws_them(daemon, tmp_path, name):
    path = sample(f"tiled/{name}.tmx")
    daemon.cli("render", path, "-o", "ours.png")
    assert difference(picture(tmp_path / "ours.png"), rasterize(path, tmp_path)) <= 1


def test_isometric_shapes_lie_along_the_axes(daemon, tmp_path):
    points = [{"x": 0, "y": 0}, {"x": 30, "y": 8}, {"x": 12, "y": 30}]
    shapes = objects(
        {"x": 8, "y": 8, "width": 40, "height": 20},
        {"x": 70, "y": 4, "width": 30, "height": 20, "rotation": 30},
        {"x": 8, "y": 60, "width": 40, "height": 26, "ellipse": True},
        {"x": 80, "y": 60, "polygon": points},
        {"x": 60, "y": 130, "point": True},
        color="#ff8000",
    )
    path = save(tmp_path / "map.json", land(tmp_path, ISOMETRIC, 64, 32) | {"layers": [shapes]})
    ours, theirs = render(daemon, path), rasterize(path, tmp_path)
    gaps = ImageChops.difference(ours.convert("RGBa"), theirs.convert("RGBa")).split()
    inked = sum(theirs.getchannel("A").histogram()[1:])
    assert max(sum(band.histogram()[64:]) for band in gaps) < inked / 100


def play(result, art, box, scale):
    """The tiles of some lists in a box of pixels, as a client would put them together."""
    sheet = Image.open(io.BytesIO(base64.b64decode(art["sheet"]))).convert("RGBA")
    whole = Image.new("RGBA", box[2:])
    for listed in result["lists"]:
        part = Image.new("RGBA", (listed["width"] * scale, listed["height"] * scale))
        for item in listed["layers"].get("tiles", []):
            for i, cell in enumerate(item["cells"]):
                if not cell:
                    continue
                at = art["tiles"][listed["sprites"][cell // 16 - 1]["art"]]
                tile = sheet.crop((at["x"], at["y"], at["x"] + at["width"], at["y"] + at["height"]))
                for bit, flip in (2, "TRANSPOSE"), (8, "FLIP_LEFT_RIGHT"), (4, "FLIP_TOP_BOTTOM"):
                    tile = tile.transpose(Image.Transpose[flip]) if cell & bit else tile
                tile = tile.resize((item["width"], item["height"]), Image.Resampling.NEAREST)
                part.paste(tile, (item["x"] + i * item["width"], item["y"]), tile)
        whole.paste(part, (listed["x"] * scale - box[0], listed["y"] * scale - box[1]))
    return whole


@pytest.mark.parametrize(
    ("shape", "height", "left"),
    [
        (ISOMETRIC, 8, -48),
        (staggered("x", "odd"), 8, 0),
        (staggered("y", "even", 6), 12, 0),
        ({"renderorder": "left-up"}, 16, 0),
    ],
)
def test_lists_put_together_are_tileds_picture(table, daemon, tmp_path, shape, height, left):
    source = land(tmp_path, shape, 16, height, (H, V) if "hexsidelength" in shape else (H, V, D))
    if "orientation" not in shape:
        del source["layers"][1]["offsety"]
    path = save(tmp_path / "map.json", source)
    node = table.call("node.import", input={"path": path})["node"]
    corners = [(x, y) for x in range(-4, 8, 3) for y in range(-1, 6, 3)]
    areas = [{"x": x, "y": y, "width": 3, "height": 3} for x, y in corners]
    theirs = render(daemon, path)
    top = source["layers"][1].get("offsety", 0)
    art = table.call("node.art", node=node)
    assert list(art.get("offsets", {}).values()) == ([{"x": 0, "y": top}] if top else [])
    table.do("reveal", node=node)
    for view in ("gm", "players") if top else ("gm",):
        result = table.call("node.draw", node=node, areas=areas, scale=16, view=view)
        assert difference(play(result, art, (left, top, *theirs.size), 16), theirs) == 0


def test_lists_draw_a_games_tall_walls_as_tiled_does(table, daemon, tmp_path):
    path = sample("tiled/perspective_walls.tmx")
    node = table.call("node.import", input={"path": path})["node"]
    areas = [{"x": x, "y": y, "width": 16, "height": 16} for x in (0, 16) for y in (0, 16)]
    result = table.call("node.draw", node=node, areas=areas, scale=31, layers=["tiles"])
    daemon.cli("render", path, "-o", "ours.png")
    theirs = picture(tmp_path / "ours.png")
    ours = play(result, table.call("node.art", node=node), (0, 0, *theirs.size), 31)
    assert difference(ours, theirs) == 0


def hall(game, kind):
    game.add("a", 8, 8, projection=kind)
    game.do("rect", node="a", x=0, y=0, width=8, height=8, tile="floor")


def middle(kind, x, y):
    """Of a cell, in the picture of a hall. Diamonds have room above them."""
    if kind == "isometric":
        return (x - y + 8) * 32, (x + y + 2) * 16
    if kind == "staggered":
        return x * 64 + y % 2 * 32 + 32, (y + 2) * 16
    return x * 56 + y % 2 * 28 + 28, y * 48 + 32


@pytest.mark.parametrize("kind", ["isometric", "staggered", "hexagonal"])
def test_built_in_tiles_take_the_shape_of_their_cells(game, kind):
    hall(game, kind)
    game.do("paint", node="a", x=3, y=3, tile="lava")
    game.put("a", 0, 7)
    scale, reach = (56, (25, 28)) if kind == "hexagonal" else (64, (26, 13))
    png = game.call("node.render", node="a", scale=scale)
    svg = contents(game.call("node.render", node="a", scale=scale, format="svg"))
    assert not png.get("warnings")
    x, y = middle(kind, 3, 3)
    for data in contents(png), subprocess.check_output(["rsvg-convert"], input=svg):
        image = Image.open(io.BytesIO(data)).convert("RGB")

        def is_lava(*at, image=image):
            red, green, _ = image.getpixel(at)
            return red > green + 20

        assert is_lava(x, y) and is_lava(x - reach[0], y) and is_lava(x, y + reach[1])
        assert not is_lava(x - reach[0], y - reach[1]) and not is_lava(x + reach[0], y + reach[1])


@pytest.mark.parametrize("kind", ["isometric", "hexagonal"])
def test_nothing_under_fog_changes_what_players_get(game, kind):
    hall(game, kind)
    game.do("rect", node="a", x=3, y=0, width=1, height=8, tile="wall")
    game.do("paint", node="a", x=3, y=3, tile="door")
    game.put("a", 1, 1)
    game.do("hide", node="a")
    game.do("reveal", node="a", x=0, y=0, width=4, height=8)
    areas = [{"x": -9, "y": -9, "width": 30, "height": 30}]

    def seen(view):
        result = game.call(
            "node.draw", node="a", areas=areas, scale=16, view=view, highlight="Lair"
        )
        drawn = contents(game.call("node.render", node="a", view=view, scale=16))
        return json.dumps([result["margin"], result["lists"]]), drawn

    before = seen("players")
    game.field("Lair", 4, 4, parent="a")
    game.link("a", "Lair", 4, 0, 4, 4)
    game.do("rect", node="a", x=4, y=0, width=1, height=8, tile="wall")
    game.do("paint", node="a", x=4, y=3, tile="door")
    game.do("paint", node="a", x=5, y=5, tile="castle", overlay=True)
    assert seen("players") == before
    assert all(word in seen("gm")[0] for word in ("castle", "regions", "highlight"))


def test_a_changed_cell_alters_no_list_beyond_the_margin(game):
    hall(game, "isometric")
    game.do("paint", node="a", x=0, y=0, tile="wall")
    areas = [{"x": x, "y": y, "width": 1, "height": 1} for x in range(-4, 4) for y in range(-1, 5)]
    before = game.call("node.draw", node="a", areas=areas, scale=16)
    game.do("paint", node="a", x=1, y=0, tile="wall")
    after = game.call("node.draw", node="a", areas=areas, scale=16)
    pairs = zip(before["lists"], after["lists"], strict=True)
    changed = [(new["x"], new["y"]) for old, new in pairs if old != new]
    # The cell's box lies in the square 0,0.
    assert changed and max(max(map(abs, at)) for at in changed) <= after["margin"]

    game.add("vast", 2000, 2000, projection="isometric")
    vast = [{"x": -1000, "y": 0, "width": 2000, "height": 1000}]
    assert "at once" in game.refusal("node.draw", node="vast", areas=vast).message


def test_a_hex_map_is_printed_in_ink(daemon, tmp_path):
    names = [{"name": "name", "type": "string", "value": name} for name in ("wall", "floor")]
    tiles = [{"id": i, "properties": [name]} for i, name in enumerate(names)]
    art = scenes.sheet(tmp_path, "art", 14, 12, tiles=tiles)
    layers = [tile_layer("land", 3, [1, 1, 1, 1, 2, 1, 1, 1, 1])]
    source = tiled_map(layers, [art], side=14, tileheight=12, **staggered("y", "odd", 6))
    path = save(tmp_path / "map.json", source)
    said = daemon.cli("render", path, "--style=ink", "--scale=56", "-o", "a.png", "-o", "a.pdf")
    image = picture(tmp_path / "a.png").convert("L")
    assert "warning" not in said.stderr and image.size == (196, 120)
    # A wall, the floor, and the corner that no hex covers.
    assert [image.getpixel(at) for at in [(28, 24), (112, 60), (1, 1)]] == [204, 255, 255]
