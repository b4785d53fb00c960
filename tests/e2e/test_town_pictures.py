"""Towns from above: painting their roofs and streets, and the pictures that follow."""

import io
import json
import math
import os
import subprocess
from random import Random

import pytest
from PIL import Image, ImageChops, ImageColor, ImageStat
from tools.catalog import TILES

from support.daemon import contents
from support.display_lists import lists, play
from support.maps import save
from support.places import ROOT

SIDE = 16
PALETTE = json.loads((ROOT / "data/art/town.json").read_text())


def rect(tile, x, y, width=1, height=1, **fields):
    area = {"x": x, "y": y, "width": width, "height": height}
    return {"op": "rect", "node": "a", "tile": tile} | area | fields


def begin(game, side, *ops, land="grass-1"):
    game.add("a", side, side, kind="region", scale="20 ft")
    game.apply(rect(land, 0, 0, side, side), *ops)


def export(game, kind="png", **options):
    outputs = [{"format": f"art-{kind}", "options": {"scale": SIDE, "names": False} | options}]
    return contents(game.call("node.export", node="a", outputs=outputs))


def picture(game, **options):
    return Image.open(io.BytesIO(export(game, **options))).convert("RGB")


def at(image, x, y, width=0.25, height=0.25):
    """The mean colour round a place."""
    box = (x - width / 2, y - height / 2, x + width / 2, y + height / 2)
    return ImageStat.Stat(image.crop([round(each * SIDE) for each in box])).mean


def is_grass(color):
    return color[1] > color[0] and color[1] > color[2] + 20


def is_tiled(color):
    return color[0] > 1.25 * color[1]


def stack(game, x, y):
    return [tile.removeprefix("town-") for tile in game.stack("a", x, y)]


def tops(game, y, *xs):
    return [stack(game, x, y)[-1] for x in xs]


def test_roofs_that_touch_stay_two_buildings_and_those_that_overlap_become_one(game):
    begin(game, 8, rect("town-tile", 1, 1, 2, 2), rect("town-tile", 3, 1, 2, 2))
    assert tops(game, 1, 1, 2, 3, 4) == ["tile-corner-se", "tile-corner-sw"] * 2
    assert stack(game, 1, 1)[0] == "grass-1"
    game.apply(rect("town-tile", 3, 2, 2, 3))
    assert tops(game, 2, 2, 3, 4) == ["tile-corner-nw", "tile-tee-e", "tile-tee-w"]
    game.apply(rect("town-slate", 3, 3, 2, 2))
    assert tops(game, 2, 3, 4) == ["tile-corner-ne", "tile-corner-nw"]
    assert stack(game, 3, 3) == ["grass-1", "slate-corner-se"]
    game.do("erase", node="a", x=1, y=1, join=True)
    assert tops(game, 1, 2) == ["tile-end-s"]


def test_a_door_turns_to_the_street_and_a_lane_leaves_the_street_whole(game):
    begin(game, 8, rect("town-street", 4, 0, 1, 8), rect("road", 0, 6, 8, 1))
    game.apply(rect("town-thatch", 2, 2, 2, 2), rect("town-door", 3, 3, overlay=True, join=True))
    assert game.stack("a", 3, 3)[1:] == ["town-thatch-corner-nw", {"tile": "town-door", "flips": 2}]
    assert tops(game, 6, 3, 4) == ["road-h", "street-cross"]


def test_a_hedge_and_a_wall_do_not_join(game):
    begin(game, 6, rect("town-wall", 3, 0, 1, 6), rect("town-hedge", 1, 2, 2, 1))
    assert tops(game, 2, 1, 2, 3) == ["hedge-end-e", "hedge-end-w", "wall-v"]


def test_a_roof_is_lit_from_the_north_west_and_casts_a_shadow(game):
    begin(game, 10)
    bare = picture(game)
    game.apply(rect("town-tile", 2, 3, 6, 2), rect("town-tile", 2, 3, 2, 4))
    image = picture(game, homes=True)
    north, south = (at(image, 5.5, y, 1.5, 0.4) for y in (3.5, 4.5))
    assert is_tiled(north) and is_tiled(south) and sum(north) > 1.3 * sum(south)
    assert sum(at(image, 2.5, 5.7)) > sum(at(image, 3.5, 5.7))
    assert sum(at(image, 6, 5.1, 2, 0.12)) < 0.8 * sum(at(bare, 6, 5.1, 2, 0.12))
    assert is_grass(at(image, 6, 5.15, 2, 0.12)) and is_grass(at(image, 5, 2.7, 4))


def test_a_pose_turns_a_building_about_its_middle_and_moves_it(game):
    begin(game, 12, rect("town-tile", 3, 5, 6, 2), rect("town-door", 5, 6, overlay=True))
    game.do("cell", node="a", x=5, y=6, pose=[30, 100, 0])
    way = math.cos(math.radians(30)), math.sin(math.radians(30))
    for image in picture(game), play(lists(game, 12, 12)["lists"][0]):
        assert all(is_tiled(at(image, 7 + d * way[0], 6.4 + d * way[1])) for d in (-1.8, 2))
        assert is_grass(at(image, 3.5, 6.5)) and is_grass(at(image, 8.6, 5.2))


def test_a_staircase_of_wall_between_two_towers_is_straight(game):
    runs = [(1, 2, 3), (3, 3, 5), (7, 4, 5), (11, 5, 3)]
    pieces = {(x + i, y): "h" for x, y, width in runs for i in range(width)}
    pieces |= {(x, y - 1): "corner-sw" for x, y, _ in runs[1:]}
    pieces |= {(x, y): "corner-ne" for x, y, _ in runs[1:]}
    steps = [rect(f"town-wall-{piece}", *cell, overlay=True) for cell, piece in pieces.items()]
    towers = [rect("town-tower", x, y, overlay=True) for x, y in ((1, 2), (13, 5))]
    begin(game, 15, *steps, *towers)
    image = picture(game)
    for x in range(3, 13):
        y = 2.5 + (x - 1.5) / 4
        walk, before = at(image, x, y, 0.12, 0.12), at(image, x, y - 0.6, 0.12, 0.12)
        assert not is_grass(walk) and is_grass(before), x


@pytest.mark.parametrize("land", ["desert", "snow"])
def test_the_land_has_its_colour_and_only_snow_lies_on_roofs(game, land):
    begin(game, 8, rect("town-tile", 1, 1, 6, 2), land=f"{land}-1")
    image = picture(game)
    assert math.dist(at(image, 4, 6, 6, 3), ImageColor.getrgb(PALETTE["lands"][land]["color"])) < 35
    assert is_tiled(at(image, 4, 1.75, 1.5, 0.2)) == (land != "snow")


def test_every_kind_of_building_is_a_tile_and_names_known_tones():
    for name, kind in PALETTE["kinds"].items():
        assert (
            TILES[name]["group"] == "places"
            and kind.get("roof", "stone") in PALETTE["things"] | PALETTE["roofs"]
        )


def scrawl(game, side, seed):
    """Every ground, piece and kind of building, at random and over each other."""
    rng = Random(seed)

    def anywhere(tile, width, height, **fields):
        x, y = rng.randrange(side - width + 1), rng.randrange(side - height + 1)
        return rect(tile, x, y, width, height, **fields)

    grounds = ["water-1", "deep-water-1", "forest-1", "taiga-1", "plaza-1", "farmland-1"]
    grounds += [f"town-{name}" for name in ("yard", "garden", "orchard", "pasture", "graves")]
    ops = [anywhere("town-wheat", 24, 5)]
    ops += [anywhere(tile, rng.randrange(1, 9), rng.randrange(1, 9)) for tile in grounds]
    for way in ("road", "town-street", "river", "town-wall", "town-hedge"):
        ops += [anywhere(way, 22, 1), anywhere(way, 1, 22)]
    for kind in PALETTE["kinds"]:
        roof = f"town-{rng.choice(list(PALETTE['roofs']))}"
        house = anywhere(roof, rng.randrange(1, 6), rng.randrange(1, 6))
        door = {"node": "a", "x": house["x"], "y": house["y"]}
        ops += [house, *(rect(t, door["x"], door["y"], overlay=True) for t in (kind, "town-door"))]
        ops += [{"op": "cell", "pose": [rng.randint(-45, 45), 100, -100]} | door]
    things = ["market", "well", "fountain", "graveyard", "town-tower", "town-tree", "town-boat"]
    ops += [anywhere(tile, 1, 1, overlay=True) for tile in (*things, "dock-pier-h", "dock-quay-n")]
    begin(game, side, *ops)


@pytest.mark.parametrize("seed", range(20 if os.environ.get("MAPWRIGHT_SWEEP") else 1))
def test_the_lists_of_neighbouring_areas_agree(game, seed):
    scrawl(game, 28, seed)
    whole = play(lists(game, 28, 28)["lists"][0])
    for part in lists(game, 28, 14)["lists"]:
        x, y = part["x"] * SIDE, part["y"] * SIDE
        apart = ImageChops.difference(play(part), whole.crop((x, y, x + 14 * SIDE, y + 14 * SIDE)))
        assert max(most for _, most in apart.getextrema()) < 40, (x, y)


def test_an_svg_is_the_same_picture_as_a_png(game):
    ways = rect("water-1", 7, 0, 2, 10), rect("town-street", 0, 4, 10, 1)
    begin(game, 10, rect("town-wheat", 0, 6, 5, 4), *ways, rect("town-thatch", 1, 1, 4, 3))
    drawn = subprocess.check_output(["rsvg-convert"], input=export(game, "svg", scale=24))
    svg = Image.open(io.BytesIO(drawn)).convert("RGB")
    assert max(ImageStat.Stat(ImageChops.difference(svg, picture(game, scale=24))).mean) < 2


def test_nothing_under_fog_changes_the_players_picture(game):
    begin(game, 12, rect("town-tile", 3, 2, 5, 2), rect("town-street", 0, 5, 12, 1))
    game.do("reveal", node="a", x=0, y=0, width=5, height=12)

    def seen():
        return contents(game.call("node.render", node="a", view="players", scale=SIDE))

    before = seen()
    game.apply(
        rect("town-tile", 6, 2, 2, 6),
        rect("castle", 7, 3, overlay=True),
        rect("town-door", 7, 3, overlay=True),
        {"op": "cell", "node": "a", "x": 7, "y": 3, "pose": [40, -100, 0]},
        rect("snow-1", 5, 8, 7, 4),
        rect("forest-1", 5, 0, 3, 2),
    )
    assert seen() == before
    image = Image.open(io.BytesIO(before)).convert("RGB")
    assert is_tiled(at(image, 4, 2.7)) and max(at(image, 7, 3, 3, 3)) < 70


@pytest.mark.parametrize(
    ("name", "x", "y"), [("town-slate-post", 4, 1), ("town-street-h", 2, 3), ("town-wheat", 1, 5)]
)
def test_a_skinned_tile_is_drawn_as_it_is(game, tmp_path, name, x, y):
    Image.new("RGB", (16, 16), (200, 0, 200)).save(tmp_path / "skin.png")
    tiles = [{"id": 0, "properties": [{"name": "name", "type": "string", "value": name}]}]
    head = {"type": "tileset", "name": "skin", "image": "skin.png", "tiles": tiles}
    skin = save(tmp_path / "skin.tsj", head | {"tilewidth": 16, "tileheight": 16})
    roofs = rect("town-tile", 0, 0, 2, 2), rect("town-slate", 4, 1)
    begin(game, 7, *roofs, rect("town-street", 0, 3, 7, 1), rect("town-wheat", 0, 4, 3, 3))
    image = picture(game, skin=str(skin))
    cell = image.crop((x * SIDE, y * SIDE, (x + 1) * SIDE, (y + 1) * SIDE))
    assert cell.getcolors() == [(SIDE * SIDE, (200, 0, 200))] and is_tiled(at(image, 1, 1, 1, 1))
