"""Worlds and regions as pages of an atlas."""

import io
import itertools
import json
import subprocess
from random import Random

import pytest
from PIL import Image, ImageChops, ImageColor, ImageStat

from support.daemon import contents, inline
from support.display_lists import lists, play
from support.maps import save
from support.places import ROOT

SIDE = 24
ATLAS = json.loads((ROOT / "data/art/atlas.json").read_text())
COLORS = {name: ImageColor.getrgb(color) for name, color in ATLAS["colors"].items()}
BARE = {"names": False, "points": False}


def cells(width, height, left=0, top=0):
    return list(itertools.product(range(left, left + width), range(top, top + height)))


def land(width, height, ground=None, over=None, **notes):
    """Grass or `ground`, and a layer of `over`; both are by cell."""
    layers = {"ground": dict.fromkeys(cells(width, height), "grass-1") | (ground or {})}
    layers["over"] = over or {}
    return {
        "version": 2,
        "layers": [{"id": name, "name": name, "visible": True} for name in layers],
        "layerTiles": {
            name: {f"{x},{y}": tile for (x, y), tile in tiles.items() if tile}
            for name, tiles in layers.items()
        },
        "mapwright": notes,
    }


def render(client, source, format="png", **options):
    outputs = [{"format": format, "options": {"scale": SIDE} | BARE | options}]
    return contents(client.call("map.render", input=inline(source), outputs=outputs))


def decode(png):
    return Image.open(io.BytesIO(png)).convert("RGB")


def draw(client, source, **options):
    return decode(render(client, source, **options))


def middle(image, x, y):
    return image.getpixel((int((x + 0.5) * SIDE), int((y + 0.5) * SIDE)))


def is_water(pixel):
    return pixel[2] > pixel[0]


def changed(one, other):
    """The box of cells in which two pictures differ, or None."""
    box = ImageChops.difference(one, other).getbbox()
    return box and [edge / SIDE for edge in box]


def scrawl(game, seed, side):
    """Patches of every terrain and a hole, with a river, a road and markers across them."""
    rng = Random(seed)
    game.field("a", side, side)
    ops = []
    for name in rng.sample(list(ATLAS["terrains"]), len(ATLAS["terrains"])):
        width, height = rng.randrange(2, 8), rng.randrange(2, 8)
        place = {"x": rng.randrange(side - width + 1), "y": rng.randrange(side - height + 1)}
        ops += [place | {"width": width, "height": height, "tile": f"{name}-1"}]
    half = side // 2
    over = [
        {"x": 0, "y": half, "width": side, "height": 1, "tile": "road-h"},
        {"x": half - 1, "y": 0, "width": 1, "height": side, "tile": "river-v"},
        {"x": half - 1, "y": half, "width": 1, "height": 1, "tile": "river-bridge-h"},
        {"x": half, "y": half - 2, "width": 1, "height": 1, "tile": "city"},
    ]
    ops += [op | {"overlay": True} for op in over]
    game.apply(*({"op": "rect", "node": "a"} | op for op in ops))


def test_the_middle_of_each_cell_is_on_its_own_side_of_the_coast(client):
    rng = Random(1)
    wet = {at for at in cells(16, 16) if rng.random() < (0.15 if at[0] < 8 else 0.7)}
    image = draw(client, land(16, 16, dict.fromkeys(wet, "water-1")))
    assert {at for at in cells(16, 16) if is_water(middle(image, *at))} == wet


def test_a_straight_coast_is_ragged_within_half_a_cell(client):
    image = draw(client, land(20, 6, dict.fromkeys(cells(20, 3), "water-1")))
    shore = [
        next(y for y in range(image.height) if not is_water(image.getpixel((x, y)))) / SIDE
        for x in range(0, image.width, 5)
    ]
    assert 2.4 < min(shore) < max(shore) - 0.3 < 3.2


@pytest.mark.parametrize("mouth", ["east", "west"])
def test_a_river_widens_towards_the_sea_on_either_side(client, mouth):
    def column(x):
        return x if mouth == "east" else 23 - x

    sea = {(column(x), y): "water-1" for x, y in cells(2, 3, 22)}
    river = {(column(x), 1): "river-h" for x in range(2, 22)}
    river[column(1), 1] = f"river-end-{mouth[0]}"
    image = draw(client, land(24, 3, sea, river))
    widths = [
        sum(map(is_water, image.crop((left, 0, left + 3 * SIDE, 3 * SIDE)).getdata()))
        for left in ((column(x) - 1) * SIDE for x in (3, 9, 18))
    ]
    assert 0 < widths[0] < widths[1] < widths[2]


def test_blank_cells_are_parchment(client):
    image = draw(client, land(8, 8, dict.fromkeys(cells(4, 4, 2, 2))))
    for pixel in middle(image, 3, 3), middle(image, 4, 4):
        assert max(abs(a - b) for a, b in zip(pixel, COLORS["parchment"], strict=True)) < 16


def test_realms_have_borders_on_land_only(client):
    halves = [{"x": 6 * i, "y": 0, "width": 6, "height": 10, "target": f"{i}"} for i in (0, 1)]
    source = land(12, 10, dict.fromkeys(cells(12, 5), "water-1"), links=halves)
    left, top, right, bottom = changed(draw(client, source), draw(client, source, regions=False))
    assert 4.5 < left < 5.5 and 6.5 < right < 7.5 and 4.5 < top < 5.5 and bottom > 9.5


def test_a_capital_is_larger_than_a_city_and_that_than_a_village(client):
    def width(tile, **notes):
        left, _, right, _ = changed(bare, draw(client, land(7, 5, ice, {(3, 3): tile}, **notes)))
        return right - left

    ice = dict.fromkeys(cells(7, 5), "water-1")
    bare = draw(client, land(7, 5, ice))
    place = {"id": "p", "kind": "place", "x": 3, "y": 3, "name": "A", "type": "city"}
    assert width("village") < width("city") < width("city", features=[place | {"capital": True}])


def test_each_option_changes_the_picture(client):
    dunes = dict.fromkeys(cells(3, 4), "desert-1")
    source = land(6, 4, dunes, {(4, 2): "mine"}, cells={"4,2": {"poi": "dungeon"}})
    usual = draw(client, source)
    for option in {"atlas": False}, {"blend": False}, {"grid": True}:
        assert changed(usual, draw(client, source, **option)), option
    left, top, right, bottom = changed(usual, draw(client, source, points=True))
    assert 4 < left < right < 5 and 2 < top < bottom <= 3


def test_skins_and_other_tiles_are_drawn_as_they_are(client, tmp_path):
    def skinned(name, **options):
        Image.new("RGB", (16, 16), "red").save(tmp_path / "skin.png")
        tiles = [{"id": 0, "properties": [{"name": "name", "type": "string", "value": name}]}]
        tileset = {"type": "tileset", "name": "s", "image": "skin.png", "tiles": tiles}
        path = save(tmp_path / "skin.tsj", tileset | {"tilewidth": 16, "tileheight": 16})
        return draw(client, source, skin=path, **options)

    source = land(4, 2, {(0, 0): "forest-1"}, {(2, 1): "city"})
    assert middle(skinned("forest-1"), 0, 0) == middle(skinned("city"), 2, 1) == (255, 0, 0)
    assert not changed(skinned("forest-1"), skinned("forest-1", atlas=False))
    assert changed(skinned("city"), skinned("city", atlas=False))


@pytest.mark.parametrize("scale", [{}, {"scale": "250 ft"}])
def test_a_town_of_icons_keeps_its_tiles(client, scale):
    source = land(4, 4, {(0, 0): "plaza-1"}, {(1, 1): "inn"}, cells={"1,1": {"span": 2}}, **scale)
    assert render(client, source) == render(client, source, atlas=False)


def test_png_and_svg_agree_across_bands(client):
    rng = Random(3)
    names = list(ATLAS["terrains"])
    patches = {at: rng.choice(names) for at in cells(3, 2)}
    source = land(9, 6, {(x, y): f"{patches[x // 3, y // 3]}-1" for x, y in cells(9, 6)})
    # A band has 2^20 pixels, so there are two.
    png = draw(client, source, scale=150)
    svg = render(client, source, "svg", scale=150)
    apart = ImageChops.difference(png, decode(subprocess.check_output("rsvg-convert", input=svg)))
    assert svg.count(b"<image") == 0 and max(ImageStat.Stat(apart).mean) < 2
    assert max(high for _, high in apart.getextrema()) < 64


def test_the_lists_of_areas_meet_without_a_seam(game):
    scrawl(game, 1, 24)
    whole = play(lists(game, 24, 24)["lists"][0])
    for listed in lists(game, 24, 12)["lists"]:
        left, top = listed["x"] * 16, listed["y"] * 16
        apart = ImageChops.difference(play(listed), whole.crop((left, top, left + 192, top + 192)))
        assert max(high for _, high in apart.getextrema()) < 48
        assert max(ImageStat.Stat(apart).mean) < 0.2


def test_what_lies_under_the_fog_changes_nothing_for_players(game):
    scrawl(game, 2, 16)
    game.do("reveal", node="a", x=0, y=0, width=16, height=10)
    before = lists(game, 16, 16, view="players")
    assert len(before["lists"][0]["layers"]["tiles"]) > 50
    for tile in "water-1", "snow-mountain-1", "plaza-1":
        game.do("rect", node="a", x=0, y=10, width=16, height=6, tile=tile)
        after = lists(game, 16, 16, view="players")
        assert (after["lists"], after["margin"]) == (before["lists"], before["margin"])


def test_the_margin_reaches_along_a_river(game):
    def mouth():
        area = {"x": 56, "y": 0, "width": 4, "height": 3}
        answer = game.call("node.draw", node="a", areas=[area], scale=16)
        return answer["lists"][0]["tag"], answer["margin"]

    game.field("a", 60, 3)
    _, dry = mouth()
    game.do("rect", node="a", x=0, y=1, width=60, height=1, tile="river-h", overlay=True)
    before, margin = mouth()
    game.do("rect", node="a", x=3, y=1, width=1, height=1, tile="water-1")
    assert mouth()[0] != before and dry < 53 <= margin


def test_lists_are_shorter_at_small_scales(game):
    scrawl(game, 3, 16)
    area = {"x": 0, "y": 0, "width": 16, "height": 16}
    large, small, tiny, plain = (
        len(json.dumps(game.call("node.draw", node="a", areas=[area], scale=scale))) / 256
        for scale in (64, 16, 7, 4)
    )
    assert 8000 > large > 2 * small > 4 * tiny > plain
