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
from tools.catalog import FAMILIES, TILES

from support.places import ROOT

ART = ROOT / "data" / "art"
NAMES = list(TILES)
TERRAIN = [name for name, entry in TILES.items() if entry.get("look") == "terrain"]
GROUNDS = json.loads((ART / "grounds.json").read_text())
COLORS = {
    ground["family"]: (*ImageColor.getrgb(ground["color"]), 255)
    for ground in GROUNDS["land"] + GROUNDS["sea"]
}
SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 64 64">'
SHAPES = {"g", "path", "rect", "circle", "ellipse", "polygon", "polyline", "line"}
ATTRIBUTE = re.compile(
    r"d|points|[cr]?[xy][12]?|r|width|height|transform|opacity|fill(-opacity)?|stroke(-.+)?"
)
OPAQUE = re.compile(
    r"(?!outdoor-).*-\d|interior-(wall|door|cave)-.*|wall|floor(Alt)?|door(Open)?|water|deepWater|lava|grass"
    r"|town-(yard|garden|orchard|pasture|graves|wheat|greens|fallow|court.*)"
    r"|town-(thatch|tile|slate|shingle|flat)-.*"
    r"|fog.*|play-doorway.*|interior-(partition|window)-.*|interior-(round|slant)-wall"
    r"|interior-(drop|deep-water|lava|chasm|(rug|dais)-middle|(mosaic|great-fountain)-e)"
    r"|outdoor-(stone-bridge|(raised-|wrecked-)?deck)"
)
OPPOSITE = dict(zip("nesw", "swne", strict=True))
EDGES = {"n": (0, 0, 64, 1), "e": (63, 0, 64, 64), "s": (0, 63, 64, 64), "w": (0, 0, 1, 64)}
# Of 255, in any channel. A slanting line covers the two pixels at a seam a little differently.
TOLERANCE = 24
GREY = (128, 128, 128, 255)


def rasterise(shapes, width, height):
    page = f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}">'
    png = subprocess.check_output(["rsvg-convert"], input=f"{page}{shapes}</svg>".encode())
    return Image.open(io.BytesIO(png)).convert("RGBA")


@pytest.fixture(scope="module")
def art():
    """Every tile at 64 pixels, cut from one picture of them all."""
    places = {name: (i % 32 * 64, i // 32 * 64) for i, name in enumerate(NAMES)}
    cells = "".join(
        (ART / f"{name}.svg")
        .read_text()
        .replace("<svg ", f'<svg x="{x}" y="{y}" width="64" height="64" ')
        for name, (x, y) in places.items()
    )
    sheet = rasterise(cells, 32 * 64, (len(NAMES) // 32 + 1) * 64)
    return {name: sheet.crop((x, y, x + 64, y + 64)) for name, (x, y) in places.items()}


def variants(family):
    return [name for name in NAMES if re.fullmatch(rf"{family}(-\d)?", name)]


def laid(tile, ground=GREY):
    return Image.alpha_composite(Image.new("RGBA", tile.size, ground), tile)


def edge(tile, side, ground=GREY):
    """The pixels along one side of a tile that lies on a flat colour."""
    return laid(tile, ground).crop(EDGES[side]).tobytes()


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
        # A piece of a large outdoor prop may lie wholly inside it, or hold only its shadow.
        if name.startswith("outdoor-") and "size" in TILES[name]:
            continue
        assert (least == 255) == bool(name in TERRAIN or OPAQUE.fullmatch(name)), name
        assert most > 128, name


def test_a_large_outdoor_prop_shows_and_lets_the_ground_show(art):
    for family in (
        n for n, entry in FAMILIES.items() if n.startswith("outdoor-") and "size" in entry
    ):
        covers = [art[n].getchannel("A").getextrema() for n in NAMES if n[:-2] == family]
        assert min(covers)[0] < 255 == max(most for _, most in covers), family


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
    "family",
    ["plaza", "farmland"]
    + [f"interior-{kind}" for kind in ("floor", "boards", "cave-floor", "slate", "earth")]
    + sorted({TILES[name]["family"] for name in TERRAIN if name[-1].isdigit()} - {"outdoor-paving"})
    + [f"outdoor-{kind}" for kind in ("shallows", "bog", "water", "deep-water", "lava", "chasm")],
)
def test_patterned_grounds_join_in_any_order(art, family):
    for (one, other), side in itertools.product(
        itertools.product(variants(family), repeat=2), "es"
    ):
        seam = edge(art[one], side), edge(art[other], OPPOSITE[side])
        assert difference(*seam) <= TOLERANCE, (one, side, other)


def test_cobbles_have_the_same_stones_on_the_edges_of_every_variant(art):
    for side in "nesw":
        first, *others = (edge(art[name], side) for name in variants("outdoor-paving"))
        assert others and all(difference(first, other) <= 2 for other in others), side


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
    "interior-partition": {},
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


def cut_in_four(drawing):
    """The pictures of the pieces of a drawing of 2x2 cells, put together, and of the whole."""
    script = (
        "import sys; from tools.tile_art.cutting import cut; "
        "print(*cut('x', 2, 2, sys.stdin.read()).values(), sep='\\n')"
    )
    parts = subprocess.check_output(
        [sys.executable, "-B", "-c", script], cwd=ROOT, input=drawing, text=True
    ).splitlines()
    cells = "".join(
        f'<svg x="{i % 2 * 64}" y="{i // 2 * 64}" width="64" height="64">{part}</svg>'
        for i, part in enumerate(parts)
    )
    return parts, [rasterise(shapes, 128, 128) for shapes in (cells, drawing)]


def test_cutting_leaves_out_only_what_a_piece_does_not_show():
    names = ("statue", "skeleton", "tools", "pelt", "sacks", "spiral-up", "anvil", "chains")
    shapes = (
        (ART / f"interior-{name}.svg").read_text().removeprefix(SVG).removesuffix("</svg>\n")
        for name in names
    )
    drawing = "".join(
        f'<g transform="translate({12 + i % 3 * 27} {i // 3 * 30}) rotate({i * 7})">{shape}</g>'
        for i, shape in enumerate(shapes)
    )
    parts, pictures = cut_in_four(drawing)
    assert max(map(len, parts)) < len(drawing) * 0.8
    together, whole = (laid(picture).tobytes() for picture in pictures)
    assert difference(together, whole) <= TOLERANCE


def test_a_large_prop_has_a_piece_for_each_of_its_cells():
    sizes = {name: family["size"] for name, family in FAMILIES.items() if "size" in family}
    assert sizes
    for name, (width, depth) in sizes.items():
        first = NAMES.index(f"{name}-a")
        expected = [f"{name}-{letter}" for letter in "abcdefghi"[: width * depth]]
        assert NAMES[first : first + width * depth] == expected


@pytest.mark.parametrize("kind", ["rug", "dais"])
def test_a_covering_of_turned_pieces_has_no_seam(art, kind):
    corner, side, middle = (art[f"interior-{kind}-{part}"] for part in ("corner", "edge", "middle"))
    rows = [
        [corner, side, side, corner.rotate(-90)],
        [side.rotate(90), middle, middle.rotate(90), side.rotate(-90)],
    ]
    for one, other in itertools.chain(*map(itertools.pairwise, rows)):
        assert difference(edge(one, "e"), edge(other, "w")) <= TOLERANCE
    for one, other in zip(*rows, strict=True):
        assert difference(edge(one, "s"), edge(other, "n")) <= TOLERANCE


@pytest.mark.parametrize(
    ("west", "west_turn", "east", "east_turn"),
    [
        *(
            (name, 0, name, 0)
            for name in ("bench", "shelf", "bookshelf", "wine-rack", "bone-niche")
        ),
        ("counter", 0, "counter-corner", 0),
        ("counter-corner", 90, "counter", 0),
        ("runner-end", 90, "runner", 90),
        ("runner", 90, "runner-end", -90),
        ("rails-end", 90, "rails", 90),
        ("rails-bend", 0, "rails", 90),
        ("rails-bend", 90, "rails", 90),
    ],
)
def test_props_that_stand_in_a_row_meet(art, west, west_turn, east, east_turn):
    one, other = (
        art[f"interior-{west}"].rotate(west_turn),
        art[f"interior-{east}"].rotate(east_turn),
    )
    assert one.getchannel("A").crop(EDGES["e"]).getextrema()[1] == 255
    assert difference(edge(one, "e"), edge(other, "w")) <= TOLERANCE
