"""The ink symbols of the built-in tiles, in data/ink and in pictures."""

import io
import re
import string

import pytest
from PIL import Image, ImageChops, ImageOps, ImageStat
from tools.catalog import FAMILIES, TILES
from tools.tile_art import ink

from support.daemon import contents, inline
from support.maps import load, save
from support.places import ROOT

INK = ROOT / "data" / "ink"
# Floors and plain grounds are bare paper, and fog and doors' states are drawn in code.
BARE = re.compile(
    r"floor(Alt)?|fog.*|play-.*|(grass|snow|plaza)(-\d)?|town-(yard|pasture|court)"
    r"|interior-((cave-)?floor|boards|marble|bricks|slate|cobbles|earth)-\d|interior-\w+-middle"
)
PLAIN = {"style": "ink", "padding": 0, "grid": False, "names": False, "atlas": False}


def facts(name):
    return FAMILIES.get(TILES[name].get("family"), {}) | TILES[name]


def symbol_of(name):
    return facts(name)["family"] if "size" in facts(name) else name


def pieces(symbol, x, y):
    columns, rows = FAMILIES.get(symbol, {}).get("size", (0, 0))
    return {
        (x + i % columns, y + i // columns): f"{symbol}-{string.ascii_lowercase[i]}"
        for i in range(columns * rows)
    } or {(x, y): symbol}


def gemap_of(layers):
    return {
        "version": 2,
        "layers": [{"id": str(i), "name": str(i), "visible": True} for i in range(len(layers))],
        "layerTiles": {
            str(i): {f"{x},{y}": tile for (x, y), tile in cells.items()}
            for i, cells in enumerate(layers)
        },
    }


def render(client, layers, format="art-png", **options):
    source = gemap_of(layers)
    output = {"format": format, "options": PLAIN | options}
    return contents(client.call("map.render", input=inline(source), outputs=[output]))


def draw(client, *layers, **options):
    return Image.open(io.BytesIO(render(client, layers, **options))).convert("L")


def darkness(image):
    return 1 - ImageStat.Stat(image).mean[0] / 255


def test_the_files_are_what_their_tool_draws():
    assert {path.name: path.read_text() for path in INK.iterdir()} == ink.files()


def test_all_but_bare_ground_has_a_symbol_of_few_paths_in_black_white_and_two_greys():
    wanted = {
        symbol_of(name)
        for name in TILES
        if not BARE.fullmatch(name) and facts(name).get("look") != "terrain"
    }
    symbols = {path.stem: path.read_text() for path in INK.iterdir()}
    assert wanted <= set(symbols) <= set(map(symbol_of, TILES))
    for name, text in symbols.items():
        assert set(re.findall(r"#(\w+)", text)) <= {"000000", "ffffff", "e6e6e6", "cccccc"}, name
        assert 1 <= text.count("<path") <= 20, name


def test_every_prop_shows_and_none_is_mostly_black(client):
    """At a quarter of an inch to a cell and 100 dots to an inch. A `look` is drawn in code."""
    side = 25
    names = [n for n in TILES if not BARE.fullmatch(n) and "look" not in facts(n)]
    props, x, y = {}, 0, 0
    for symbol in sorted(set(map(symbol_of, names))):
        props[symbol] = pieces(symbol, x, y)
        x = max(props[symbol])[0] + 2
        x, y = (0, y + 4) if x > 100 else (x, y)
    cells = {at: tile for prop in props.values() for at, tile in prop.items()}
    image = draw(client, cells, scale=side)
    for symbol, prop in props.items():
        (left, top), (right, bottom) = min(prop), max(prop)
        box = image.crop((left * side, top * side, (right + 1) * side, (bottom + 1) * side))
        flat = symbol.startswith("interior-") and facts(prop[left, top]).get("litter")
        assert 0.002 < darkness(box) < (0.2 if flat else 0.5), symbol


@pytest.mark.parametrize("symbol", ["interior-tomb", "interior-magic-circle", "outdoor-wagon"])
def test_a_large_prop_is_one_drawing_and_its_loose_pieces_add_up_to_it(client, symbol):
    prop = pieces(symbol, 0, 0)
    svg = render(client, [prop], "art-svg").decode()
    source = (INK / f"{symbol}.svg").read_text()
    assert svg.partition("</defs>")[2].count("stroke-width") == source.count("stroke-width")

    whole = draw(client, prop, scale=64)
    loose = draw(client, *({at: tile} for at, tile in prop.items()), scale=64)
    assert darkness(ImageOps.invert(ImageChops.difference(whole, loose))) < darkness(whole) / 10


def test_a_piece_shows_nothing_of_those_that_are_missing(client):
    image = draw(client, {(0, 0): "interior-tomb-a", (1, 2): "interior-tomb-f"}, scale=64)
    for known in ((0, 0, 66, 66), (62, 126, 128, 192)):
        assert darkness(image.crop(known)) > 0.05
        image.paste(255, known)
    assert darkness(image) == 0


@pytest.mark.parametrize("flips", [1, 2, 5])
def test_a_prop_turns_whole_with_its_cells_unless_it_is_seen_from_the_side(client, tmp_path, flips):
    def flipped(image):
        for bit, way in (
            (1, Image.TRANSPOSE),
            (4, Image.FLIP_LEFT_RIGHT),
            (2, Image.FLIP_TOP_BOTTOM),
        ):
            image = image.transpose(way) if flips & bit else image
        return image

    def draw_flipped(symbol):
        columns, rows = FAMILIES.get(symbol, {}).get("size", (1, 1))
        order = flipped(Image.frombytes("L", (columns, rows), bytes(range(columns * rows))))
        names = list(pieces(symbol, 0, 0).values())
        gids = [list(TILES).index(names[i]) + 1 | flips << 29 for i in order.tobytes()]
        path = tmp_path / "turned.json"
        source = gemap_of([pieces(symbol, 0, 0)])
        client.call("map.convert", input=inline(source), outputs=[{"path": path}])
        data, size = load(path), {"width": order.width, "height": order.height}
        save(path, data | size | {"layers": [data["layers"][0] | size | {"data": gids}]})
        output = {"format": "art-png", "options": PLAIN | {"scale": 32}}
        png = contents(client.call("map.render", input={"path": path}, outputs=[output]))
        return Image.open(io.BytesIO(png)).convert("L")

    for symbol, turns in (("outdoor-goods-wagon", True), ("outdoor-signpost", False)):
        plain = draw(client, pieces(symbol, 0, 0), scale=32)
        change = ImageChops.difference(draw_flipped(symbol), flipped(plain) if turns else plain)
        assert ImageStat.Stat(change).mean[0] < 2, symbol
