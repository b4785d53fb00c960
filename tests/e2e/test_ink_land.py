"""Worlds, towns and battle maps in ink."""

import io
import itertools
import json
import re
import subprocess

import pytest
from PIL import Image, ImageChops, ImageStat

from support.daemon import contents, inline
from support.display_lists import play
from support.places import ROOT

SIDE = 24
INKS = {"#000000ff", "#ffffffff", "#e6e6e6ff", "#ccccccff"}
GROUNDS = list(json.loads((ROOT / "data/art/terrain.json").read_text())["grounds"])
MAPS = {
    "region": ("highlands", {}),
    "town": ("town", {"wallChance": 100, "riverChance": 100}),
    "scene": ("scene", {"ground": "hills", "road": "any", "stream": "any", "time": "night"}),
}


def generate(game, kind):
    archetype, options = MAPS[kind]
    return game.generate(archetype=archetype, size="24x24", seed=3, options=options)


def lists(game, node, step=24, scale=16, **params):
    corners = itertools.product(range(0, 24, step), repeat=2)
    areas = [{"x": x, "y": y, "width": step, "height": step} for x, y in corners]
    answer = game.call("node.draw", node=node, areas=areas, scale=scale, style="ink", **params)
    return answer["lists"]


def items(listed):
    return list(itertools.chain(*listed["layers"].values()))


def draw(client, width, height, *layers, **options):
    """Each layer is a function from a cell to its tile, or to None."""
    cells = list(itertools.product(range(width), range(height)))
    source = {
        "version": 2,
        "layers": [{"id": str(i), "name": str(i), "visible": True} for i in range(len(layers))],
        "layerTiles": {
            str(i): {f"{x},{y}": tile(x, y) for x, y in cells if tile(x, y)}
            for i, tile in enumerate(layers)
        },
    }
    bare = {"style": "ink", "scale": SIDE, "padding": 0, "grid": False, "names": False}
    outputs = [{"format": "png", "options": bare | options}]
    png = contents(client.call("map.render", input=inline(source), outputs=outputs))
    return Image.open(io.BytesIO(png)).convert("L")


def part(image, x, y, width=1, height=1):
    return image.crop([round(n * SIDE) for n in (x, y, x + width, y + height)])


def darkness(image, *cells):
    return 1 - ImageStat.Stat(part(image, *cells)).mean[0] / 255


@pytest.mark.parametrize("kind", MAPS)
def test_a_map_is_few_paths_in_ink_that_meet_without_a_seam(game, kind):
    node = generate(game, kind)
    for scale, most_steps in (3, 10), (32, 80):
        (listed,) = lists(game, node, scale=scale)
        drawn = items(listed)
        assert not listed["sprites"]
        assert {i[k] for i in drawn for k in ("fill", "stroke", "halo") if k in i} <= INKS
        assert all(i["lineWidth"] >= 0.7 for i in drawn if "stroke" in i)
        steps = sum(len(re.findall("[MLC]", i.get("d", ""))) for i in drawn)
        assert 100 < steps < most_steps * 24 * 24, scale
    whole = play(lists(game, node, layers=["tiles"])[0])
    assert 1 - ImageStat.Stat(whole).mean[0] / 255 > 0.05
    for listed in lists(game, node, 12, layers=["tiles"]):
        left, top = listed["x"] * 16, listed["y"] * 16
        apart = ImageChops.difference(play(listed), whole.crop((left, top, left + 192, top + 192)))
        assert max(high for _, high in apart.getextrema()) < 64


@pytest.mark.parametrize(
    ("kind", "tiles"),
    [
        ("region", ["water-1", "mountain-1"]),
        ("town", ["forest-1", "water-1"]),
        ("scene", ["outdoor-oak-1", "outdoor-crag"]),
    ],
)
def test_what_lies_under_the_fog_changes_nothing_for_players(game, kind, tiles):
    node = generate(game, kind)
    game.do("hide", node=node, x=0, y=0, width=24, height=24)
    game.do("reveal", node=node, x=0, y=0, width=12, height=24)
    before, gm = lists(game, node, view="players"), lists(game, node)
    assert len(items(before[0])) > 10
    for tile in tiles:
        game.do("rect", node=node, x=12, y=0, width=12, height=24, tile=tile)
        assert lists(game, node, view="players") == before
        assert lists(game, node) != gm


def test_a_world_is_framed_and_lettered_in_black_and_white(client):
    outputs = [{"format": "art-svg", "options": {"style": "ink", "scale": 16}}]
    answer = client.call("map.generate", archetype="world", size="32x32", seed=3, outputs=outputs)
    svg = contents(answer).decode()
    assert set(re.findall("#[0-9a-f]{6}\\b", svg)) <= {ink[:7] for ink in INKS}
    assert ">miles<" in svg and ">N<" in svg


@pytest.mark.parametrize("scale", [SIDE, 4])
def test_a_coast_is_a_dark_line_between_white_land_and_pale_water(client, scale):
    image = draw(client, 12, 6, lambda x, y: "grass-1" if x < 6 else "water-1", scale=scale)
    row = [image.getpixel((x, 3 * scale)) for x in range(image.width)]
    assert abs(row.index(min(row[5 * scale : 7 * scale]), 5 * scale) / scale - 6) < 0.6
    assert min(row[5 * scale : 7 * scale]) < 140 and 230 in row[6 * scale :]
    assert ImageStat.Stat(image.crop((0, 0, 5 * scale, 6 * scale))).median == [255]


def test_each_ground_has_marks_and_only_those_that_slow_are_pale(client):
    image = draw(client, 5 * len(GROUNDS), 8, lambda x, y: f"outdoor-{GROUNDS[x // 5]}-1")
    patches = {name: part(image, 5 * i + 1, 1, 3, 6) for i, name in enumerate(GROUNDS)}
    pale = {name for name, patch in patches.items() if ImageStat.Stat(patch).median[0] < 255}
    assert pale == {"mud", "dune", "snowdrift", "ice", "scree"}
    assert [name for name, patch in patches.items() if patch.getextrema()[0] > 170] == []


def test_a_crown_hides_no_trunk_rock_or_grid(client):
    things = {(3, 3): "outdoor-oak-1", (4, 3): "outdoor-oak-2", (3, 4): "outdoor-rocks-1"}
    layers = lambda x, y: "outdoor-snow-1", lambda x, y: things.get((x, y))
    image, ruled = draw(client, 8, 8, *layers), draw(client, 8, 8, *layers, grid=True)
    assert all(darkness(image, x + 0.42, 3.42, 0.16, 0.16) > 0.95 for x in (3, 4))
    assert darkness(image, 3, 4) > 0.2
    assert darkness(ruled, 3.9, 3.2, 0.2, 0.6) > darkness(image, 3.9, 3.2, 0.2, 0.6)


def test_a_cliff_is_darkest_at_its_top(client):
    image = draw(client, 10, 8, lambda x, y: "outdoor-cliff" if y in (3, 4) else "outdoor-snow-1")
    assert darkness(image, 1, 2.8, 8, 0.8) > 1.5 * darkness(image, 1, 4.3, 8, 0.8) > 0.1


def test_a_roof_is_hatched_away_from_the_light(client):
    pieces = {1: "end-e", 2: "h", 3: "h", 4: "h", 5: "h", 6: "end-w"}
    roof = {(x, 2): f"town-tile-{piece}" for x, piece in pieces.items()}
    image = draw(
        client, 8, 5, lambda x, y: "grass-1", lambda x, y: roof.get((x, y)), scale=4 * SIDE
    )
    assert darkness(image, 12, 10.4, 8, 1) > 0.1 > darkness(image, 12, 8.6, 8, 1)


def test_dots_survive_in_a_pdf(client):
    tiles = {f"{x},{y}": "outdoor-sand-1" for x in range(64) for y in range(3)}
    source = {
        "version": 2,
        "layers": [{"id": "l", "name": "l", "visible": True}],
        "layerTiles": {"l": tiles},
    }
    outputs = [{"format": "pdf", "options": {"style": "ink", "layout": "map", "grid": False}}]
    pdf = contents(client.call("map.render", input=inline(source), outputs=outputs))
    svg = subprocess.check_output(["pdftocairo", "-svg", "-", "-"], input=pdf).decode()
    dots = re.findall(r"M [\d.]+ [\d.]+ (?:L [\d.]+ [\d.]+ )?Z", svg)
    assert len(dots) > 1000
