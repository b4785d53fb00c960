"""The SVG tiles in data/art: their source, their form, and how their edges meet."""

import io
import itertools
import json
import re
import subprocess
import sys
import xml.etree.ElementTree as ET

import pytest
from PIL import Image, ImageColor

from support.places import ROOT

ART = ROOT / "data" / "art"
NAMES = list(json.loads((ROOT / "data" / "catalog" / "tiles.json").read_text()))
GROUNDS = json.loads((ART / "grounds.json").read_text())
COLORS = {
    ground["family"]: (*ImageColor.getrgb(ground["color"]), 255)
    for ground in GROUNDS["land"] + GROUNDS["sea"]
}
SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 64 64">'
SHAPES = {"g", "path", "rect", "circle", "ellipse", "polygon", "polyline", "line"}
ATTRIBUTE = re.compile(
    r"d|points|[cr]?[xy][12]?|r|width|height|transform|opacity|fill|stroke(-.+)?"
)
OPAQUE = re.compile(
    r".*-\d|interior-(wall|door|cave)-.*|wall|floor(Alt)?|door(Open)?|water|deepWater|lava|grass"
    r"|fog.*|play-doorway.*"
)
OPPOSITE = dict(zip("nesw", "swne", strict=True))
EDGES = {"n": (0, 0, 64, 1), "e": (63, 0, 64, 64), "s": (0, 63, 64, 64), "w": (0, 0, 1, 64)}
# Of 255, in any channel. A slanting line covers the two pixels at a seam a little differently.
TOLERANCE = 24


@pytest.fixture(scope="module")
def art():
    """Every tile at 64 pixels, cut from one picture of them all."""
    size = 'width="64" height="64"'
    cells = "".join(
        (ART / f"{name}.svg").read_text().replace("<svg ", f'<svg y="{i * 64}" {size} ')
        for i, name in enumerate(NAMES)
    )
    page = f'<svg xmlns="http://www.w3.org/2000/svg" width="64" height="{len(NAMES) * 64}">'
    png = subprocess.check_output(["rsvg-convert"], input=f"{page}{cells}</svg>".encode())
    strip = Image.open(io.BytesIO(png)).convert("RGBA")
    return {name: strip.crop((0, i * 64, 64, i * 64 + 64)) for i, name in enumerate(NAMES)}


def variants(family):
    return [name for name in NAMES if re.fullmatch(rf"{family}(-\d)?", name)]


def edge(tile, side, ground=(128, 128, 128, 255)):
    """The pixels along one side of a tile that lies on a flat colour."""
    laid = Image.alpha_composite(Image.new("RGBA", tile.size, ground), tile)
    return laid.crop(EDGES[side]).tobytes()


def flat(color):
    return bytes(color) * 64


def difference(one, other):
    return max(abs(a - b) for a, b in zip(one, other, strict=True))


def open_sides(piece):
    """The sides on which a piece such as corner-ne runs on into the next tile."""
    shape, _, sides = piece.rpartition("-")
    if shape == "tee":
        return "nesw".replace(OPPOSITE[sides], "")
    if shape == "head":
        return OPPOSITE[sides]
    return {"h": "ew", "v": "ns", "cross": "nesw"}.get(sides, sides)


def pieces(prefix):
    kinds = re.compile(rf"{prefix}-(h|v|cross|(corner|tee|end|head)-.*)")
    return {name: open_sides(match[1]) for name in NAMES if (match := kinds.fullmatch(name))}


def test_the_files_are_what_their_tool_draws(tmp_path):
    subprocess.run([sys.executable, "-B", "-m", "tools.tile_art", tmp_path], cwd=ROOT, check=True)
    for path in tmp_path.iterdir():
        assert path.read_text() == (ART / path.name).read_text(), path.name
    assert {path.stem for path in tmp_path.glob("*.svg")} == set(NAMES)
    assert {path.stem for path in ART.glob("*.svg")} == set(NAMES)


def test_tiles_are_plain_shapes_that_can_share_a_document():
    for name in NAMES:
        text = (ART / f"{name}.svg").read_text()
        assert text.startswith(SVG) and "url(" not in text and len(text) < 12_500, name
        for element in list(ET.fromstring(text).iter())[1:]:
            assert element.tag.partition("}")[2] in SHAPES, name
            assert all(map(ATTRIBUTE.fullmatch, element.attrib)), name


def test_grounds_and_walls_are_opaque_and_the_rest_lets_the_ground_show(art):
    for name, tile in art.items():
        least, most = tile.getchannel("A").getextrema()
        assert (least, most) == (255 if OPAQUE.fullmatch(name) else 0, 255), name


def test_variants_differ(art):
    numbered = [name for name in NAMES if name[-1].isdigit()]
    assert len({art[name].tobytes() for name in numbered}) == len(numbered)


@pytest.mark.parametrize("family", COLORS)
def test_a_ground_has_its_fringes_colour_along_every_edge(art, family):
    assert variants(family)
    for name, side in itertools.product(variants(family), "nesw"):
        seen = edge(art[name], side)
        assert difference(seen, flat(COLORS[family])) <= TOLERANCE, (name, side)


@pytest.mark.parametrize(
    "family", ["plaza", "farmland", "interior-floor", "interior-boards", "interior-cave-floor"]
)
def test_patterned_grounds_join_in_any_order(art, family):
    for (one, other), side in itertools.product(
        itertools.product(variants(family), repeat=2), "es"
    ):
        seam = edge(art[one], side), edge(art[other], OPPOSITE[side])
        assert difference(*seam) <= TOLERANCE, (one, side, other)


CONNECTORS = {
    "road": {
        **{f"river-{kind}-{way}": open_sides(way) for kind in ("bridge", "ford") for way in "hv"},
        **{f"dock-quay-{side}": OPPOSITE[side] for side in "nesw"},
        **{"town-gate-h": "ns", "town-gate-v": "ew"},
    },
    "river": {
        **{f"river-{kind}-h": "ns" for kind in ("bridge", "ford")},
        **{f"river-{kind}-v": "ew" for kind in ("bridge", "ford")},
        **{"town-water-gate-h": "ns", "town-water-gate-v": "ew"},
    },
    "town-wall": pieces("town-gate") | pieces("town-water-gate"),
    "dock-pier": {f"dock-quay-{side}": side for side in "nesw"},
    "interior-wall": {},
    "interior-counter": {
        **{"interior-counter": "ew", "interior-counter-till": "ew"},
        **{"interior-counter-end-e": "w", "interior-counter-end-w": "e"},
    },
}


@pytest.mark.parametrize("kind", CONNECTORS)
def test_connectors_meet_on_their_open_sides(art, kind):
    sides = pieces(kind) | CONNECTORS[kind]
    seams = [
        (one, side, other)
        for one, other, side in itertools.product(sides, sides, "es")
        if side in sides[one] and OPPOSITE[side] in sides[other]
    ]
    assert len(seams) >= 8
    for one, side, other in seams:
        seam = edge(art[one], side), edge(art[other], OPPOSITE[side])
        assert difference(*seam) <= TOLERANCE, (one, side, other)


@pytest.mark.parametrize("kind", ["road", "river"])
def test_ways_reach_their_open_sides_only(art, kind):
    for (name, sides), side in itertools.product(pieces(kind).items(), "nesw"):
        cover = art[name].getchannel("A").crop(EDGES[side]).tobytes()
        assert cover[32] == max(cover) == (255 if side in sides else 0), (name, side)


def wet_parts(name):
    """The sides and corners of a coast tile that lie in the sea."""
    water = name.rpartition("-")[2]
    if "inner" in name:
        return {water}
    if "cape" in name or "islet" in name:
        water = "nesw".replace(OPPOSITE.get(water, "-"), "")
    return {*water, *(corner for corner in ("ne", "se", "sw", "nw") if set(corner) & set(water))}


def test_coasts_meet_each_other_the_sea_and_the_land(art):
    land, sea = COLORS["grass"], COLORS["water"]
    # Two edges must look alike if the same parts of them are wet.
    expected = {(False,) * 3: flat(land), (True,) * 3: flat(sea)}
    for name, side in itertools.product((n for n in NAMES if n.startswith("coast-")), "nesw"):
        parts = (side + "w", side, side + "e") if side in "ns" else ("n" + side, side, "s" + side)
        wet = tuple(part in wet_parts(name) for part in parts)
        if wet == (True, False, True):
            shores = (edge(art[f"coast-{end.replace(side, '')}"], side, land) for end in parts[::2])
            expected[wet] = next(shores)[:128] + next(shores)[128:]
        seen = edge(art[name], side, land)
        assert difference(seen, expected.setdefault(wet, seen)) <= TOLERANCE, (name, side)
    assert len(expected) == 5


def test_a_river_brings_nothing_darker_than_the_sea_to_its_mouth(art):
    sea = COLORS["water"]
    for side in "nesw":
        mouth = Image.alpha_composite(
            art[f"coast-{side}"], art["river-v" if side in "ns" else "river-h"]
        )
        seen = edge(mouth, side)
        assert all(have >= least - 2 for have, least in zip(seen, flat(sea), strict=True)), side
        assert difference(seen[4 * 28 : 4 * 36], bytes(sea) * 8) <= 2, side


def test_markers_and_buildings_are_not_cut_by_their_box(art):
    for name in NAMES[NAMES.index("settlement") : NAMES.index("windmill") + 1]:
        cover = art[name].getchannel("A")
        assert all(cover.crop(box).getextrema()[1] < 160 for box in EDGES.values()), name
