"""The lettering and the furniture of worlds, regions and towns."""

import functools
import io
import itertools
import math
import os
import re
import subprocess
from xml.etree import ElementTree

import pytest
from PIL import ImageChops, ImageFont, ImageStat

from support.daemon import contents, inline
from support.maps import picture

SVG = "{http://www.w3.org/2000/svg}"
PAPER, INK = "#f4ead0", "#2b1d15"
FACES = {(700, False): "RB", (600, False): "RZ", (600, True): "RZI"}
SEEDS = range(1, 13 if os.environ.get("MAPWRIGHT_SWEEP") else 2)


def numbers(text):
    return [float(each) for each in re.findall(r"-?[\d.]+", text)]


def bounds(points):
    xs, ys = zip(*points, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def path_bounds(d):
    values = numbers(d)
    return bounds(zip(values[::2], values[1::2], strict=True))


def quad(box, x=0, y=0, angle=0, zoom=1):
    """The corners of a box that is turned about 0,0, moved, and then scaled."""
    left, top, right, bottom = box
    cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
    corners = [(left, top), (right, top), (right, bottom), (left, bottom)]
    return [((x + a * cos - b * sin) * zoom, (y + a * sin + b * cos) * zoom) for a, b in corners]


def meet(a, b):
    """Whether two rectangles overlap, by their separating axes."""
    for (x0, y0), (x1, y1) in (a[:2], a[1:3], b[:2], b[1:3]):
        p, q = ([(x1 - x0) * x + (y1 - y0) * y for x, y in each] for each in (a, b))
        if max(p) <= min(q) or max(q) <= min(p):
            return False
    return True


def check_apart(labels, width, height):
    """Each label is its words and the rectangles of its ink."""
    boxes = [bounds(itertools.chain(*quads)) for _, quads in labels]
    for (words, _), (left, top, right, bottom) in zip(labels, boxes, strict=True):
        assert left >= 0 and top >= 0 and right <= width and bottom <= height, words
    for (a, p), (b, q) in itertools.combinations(zip(labels, boxes, strict=True), 2):
        if p[0] < q[2] and q[0] < p[2] and p[1] < q[3] and q[1] < p[3]:
            assert not any(meet(*pair) for pair in itertools.product(a[1], b[1])), (a[0], b[0])


@functools.cache
def face(weight, italic):
    return ImageFont.truetype(f"LinLibertine_{FACES[weight, italic]}.otf", 100)


@functools.cache
def measure(words, weight, italic):
    font = face(weight, italic)
    return font.getlength(words), font.getbbox(words, anchor="ls")


def ink_of(item):
    """A text of node.draw, by the font's own metrics."""
    quads = []
    for piece in item.get("letters", [item]):
        length, box = measure(piece["text"], item.get("weight", 700), item.get("italic", False))
        left, top, right, bottom = (each * item["size"] / 100 for each in box)
        spaces = item["spacing"] * (len(piece["text"]) - 1)
        half = (length * item["size"] / 100 + spaces) / 2
        box = left - half, top, right + spaces - half, bottom
        quads.append(quad(box, piece["x"], piece["y"], piece.get("angle", 0)))
    return item["text"], quads


def lettered(table, node, scale=32, **params):
    areas = [{"x": 0, "y": 0, "width": 999, "height": 999}]
    result = table.call(
        "node.draw", node=node, areas=areas, scale=scale, layers=["names"], **params
    )
    listed = result["lists"][0]
    return listed, [each for each in listed["layers"].get("names", []) if each["type"] == "text"]


def words_of(table, node, **params):
    return sorted(item["text"] for item in lettered(table, node, **params)[1])


def svg_labels(root):
    """Each text of an SVG, by the outlines of its glyphs."""
    shapes = {each.get("id"): each for each in root.iterfind(f"{SVG}defs/*")}
    glyph = functools.cache(lambda id: shapes[id].get("d") and path_bounds(shapes[id].get("d")))
    labels = []
    for painted, text in itertools.pairwise(root):
        if text.tag != SVG + "text":
            continue
        quads = []
        for piece in shapes[painted[-1].get("href")[1:]]:
            x, y, angle = [*numbers(piece.get("transform")), 0][:3]
            for use in piece:
                if box := glyph(use.get("href")[1:]):
                    moved = box[0] + int(use.get("x")), box[1], box[2] + int(use.get("x")), box[3]
                    quads.append(quad(moved, x, y, angle, *numbers(painted.get("transform"))))
        labels.append((text.text, quads))
    return labels


def svg_words(root):
    return [each.text for each in root.findall(SVG + "text")]


def plain(side, *features, ground="grass-1", **notes):
    cells = {f"{x},{y}": ground for x in range(side) for y in range(side)}
    listed = [{"id": f"f{i}"} | each for i, each in enumerate(features)]
    return {
        "version": 2,
        "layers": [{"id": "ground", "name": "ground", "visible": True}],
        "layerTiles": {"ground": cells},
        "mapwright": {"title": "Vale", "features": listed} | notes,
    }


def render(client, source, format="svg", **options):
    outputs = [{"format": format, "options": {"scale": 32, "atlas": False} | options}]
    data = contents(client.call("map.render", input=inline(source), outputs=outputs))
    return ElementTree.fromstring(data) if format == "svg" else picture(io.BytesIO(data))


def place(x, y, name, type="village", **more):
    return {"kind": "place", "x": x, "y": y, "name": name, "type": type} | more


def label(name, type, *points):
    return {"kind": "label", "name": name, "type": type, "points": points}


@pytest.mark.parametrize("archetype", ["world", "town"])
def test_the_editors_names_stay_apart_and_grow_in_number(table, archetype):
    for seed in SEEDS:
        node = table.call("node.generate", archetype=archetype, seed=seed, size="medium")["node"]
        counts = []
        for scale in (7, 16, 48):
            listed, items = lettered(table, node, scale)
            check_apart([*map(ink_of, items)], listed["width"] * scale, listed["height"] * scale)
            counts.append(len(items))
        assert 0 < counts[0] < min(counts[1:])


@pytest.mark.parametrize("archetype", ["world", "wilderness", "town"])
def test_a_pictures_names_stay_apart_and_off_its_furniture(client, archetype):
    for seed in SEEDS:
        outputs = [{"format": "svg", "options": {"scale": 32, "atlas": False}}]
        made = client.call(
            "map.generate", archetype=archetype, seed=seed, size="medium", outputs=outputs
        )
        root = ElementTree.fromstring(contents(made))
        labels = svg_labels(root)
        check_apart(labels, int(root.get("width")), int(root.get("height")))
        assert {"N", "0"} < {words for words, _ in labels}
        # What is written before the last panel belongs to one, or is a badge.
        order = list(root)
        panels = [each for each in order if each.get("fill") == PAPER and each.get("stroke") == INK]
        later = sum(each.tag == SVG + "text" for each in order[order.index(panels[-1]) :]) - 1
        assert later > 0
        for panel, (words, quads) in itertools.product(panels, labels[-later:]):
            assert not any(meet(quad(path_bounds(panel.get("d"))), each) for each in quads), words


@pytest.mark.parametrize(
    ("scale", "a_cell", "unit"),
    [
        ("12 mi", 12, "miles"),
        ("20 ft", 20, "feet"),
        ("7 yd", 7, "yards"),
        ("4.5 m", 4.5, "metres"),
        ("0.03 km", 0.03, "km"),
    ],
)
def test_the_scale_bar_is_true(client, scale, a_cell, unit):
    root = render(client, plain(16, scale=scale))
    assert (root.get("width"), root.get("height")) == ("512", "512")
    texts = root.findall(SVG + "text")
    marks = [(float(each.text), float(each.get("x"))) for each in texts if each.text[0].isdigit()]
    (zero, start), (length, end) = marks[0], marks[-1]
    assert zero == 0 and len(f"{length:g}".strip("0.")) == 1 and unit in svg_words(root)
    assert (end - start) / 32 * a_cell == pytest.approx(length, rel=0.001)
    bars = [path_bounds(each.get("d")) for each in root.findall(f"{SVG}path[@fill='{PAPER}']")]
    assert (start, end) in [(left, right) for left, _, right, _ in bars]


def test_options_take_the_furniture_and_the_secrets_off(client):
    source = plain(16, place(8, 8, "Ash"), place(5, 5, "Lair", secret=True), scale="4 mi")
    assert {"VALE", "N", "miles", "Ash", "Lair"} < set(svg_words(render(client, source)))
    assert svg_words(render(client, source, furniture=False)) == ["Ash", "Lair"]
    assert svg_words(render(client, source, furniture=False, key=False)) == ["Ash"]
    assert svg_words(render(client, source, names=False)) == []
    sites = [{"name": "a", "title": "A"}]
    assert svg_words(render(client, plain(16, sites=sites))) == ["VALE", "N"]
    assert svg_words(render(client, plain(16, scale="5 ft"))) == []


def test_a_town_has_a_legend_only_if_its_names_do_not_fit(client):
    def written(count):
        places = [
            place(9 + i % 5 * 3, 12 + i // 5 * 3, f"Shop {i + 1}", "inn", number=i + 1)
            for i in range(count)
        ]
        return svg_words(render(client, plain(32, *places, scale="20 ft")))

    few, many = written(3), written(20)
    assert few.count("3") == few.count("Shop 3") == 1
    for number in range(1, 21):
        assert many.count(str(number)) == 2 and many[many.index(f"Shop {number}") - 1] == str(
            number
        )


def test_users_words_stay_text_and_need_no_font_to_be_seen(client, tmp_path):
    odd = '<b>&"é' + "m" * 28
    source = plain(
        16,
        place(8, 3, odd),
        place(8, 6, "青石镇", "city"),
        label("长江之水", "river", [2, 8], [8, 10], [14, 9]),
        label("نهر النيل", "river", [2, 11], [8, 13], [14, 12]),
        title="</text>天下",
        scale="4 mi",
    )
    root = render(client, source)
    assert {odd, "青石镇", "长江之水", "نهر النيل", "</TEXT>天下"} < set(svg_words(root))
    check_apart(svg_labels(root), 512, 512)
    # Four glyphs of their own, and not four boxes for a letter that the font lacks.
    groups = [each for each in root.iterfind(f"{SVG}defs/{SVG}g") if len(each) == 4]
    assert [len({use.get("href") for use in each.iter(SVG + "use")}) for each in groups] == [4]

    (tmp_path / "fonts.conf").write_text("<fontconfig/>")
    bare = os.environ | {"FONTCONFIG_FILE": str(tmp_path / "fonts.conf")}
    for text in root.findall(SVG + "text"):
        root.remove(text)
    seen = subprocess.check_output(["rsvg-convert"], input=ElementTree.tostring(root), env=bare)
    png, blank = render(client, source, "png"), render(client, source, "png", names=False)
    box = 200, 60, 340, 260

    def distance(other):
        return max(ImageStat.Stat(ImageChops.difference(png, other).crop(box)).mean)

    assert distance(picture(io.BytesIO(seen))) < distance(blank) / 2


def test_a_node_and_its_feature_are_one_name_and_the_nodes_wins(game):
    game.field("a", 24, 16)
    game.field("Wold", 4, 4, parent="a")
    game.field("Ash", 4, 4, parent="a")
    game.link("a", "Wold", 0, 0, 16, 8)
    game.link("a", "Ash", 18, 10)
    game.do("feature.set", node="a", id="r", **label("Wold", "realm", [1, 4], [15, 4]))
    game.do("feature.set", node="a", id="p", **place(18, 10, "Ash", "city", capital=True))
    game.do("feature.set", node="a", id="w", **label("Wend", "river", [1, 9], [6, 14], [14, 15]))
    items = {each["text"]: each for each in lettered(game, "a")[1]}
    assert words_of(game, "a") == ["ASH", "WOLD", "Wend"]
    assert items["WOLD"]["size"] > items["ASH"]["size"] > items["Wend"]["size"]
    angles = [each["angle"] for each in items["WOLD"]["letters"]]
    assert angles == sorted(angles) and angles[0] < 0 < angles[-1]
    assert items["Wend"]["italic"] and all(each["angle"] > 5 for each in items["Wend"]["letters"])

    game.do("node.rename", node="Wold", name="Holt")
    game.do("node.rename", node="Ash", name="Elm")
    game.do("feature.set", node="a", id="w", name="Wye")
    assert words_of(game, "a") == ["ELM", "HOLT", "Wye"]


def test_a_crowd_loses_its_least_names_and_no_marker_is_covered(game):
    game.field("a", 12, 12)
    cells = list(itertools.product(range(1, 12, 2), repeat=2))
    for x, y in cells:
        kind = "city" if (x, y) == (5, 5) else "village"
        game.do("feature.set", node="a", id=f"p{x}-{y}", **place(x, y, f"{kind}{x}{y}", kind))
    items = lettered(game, "a", 20)[1]
    assert items[0]["text"] == "city55" and 3 < len(items) < len(cells)
    for item, (x, y) in itertools.product(items, cells):
        assert not meet(ink_of(item)[1][0], quad((0.1, 0.1, 0.9, 0.9), x, y, zoom=20))


def test_nothing_under_fog_moves_a_players_lettering(game):
    game.field("a", 24, 16)
    game.do("node.update", node="a", scale="4 mi")
    game.do("feature.set", node="a", id="p", **place(11, 8, "Ash"))
    game.put("a", 1, 8)
    game.do("hide", node="a")
    game.do("reveal", node="a", x=0, y=0, width=12, height=16)

    def seen():
        outputs = [{"format": "svg", "options": {"scale": 32}}]
        svg = contents(game.call("node.export", node="a", view="players", outputs=outputs))
        return svg, lettered(game, "a", view="players")

    before = seen()
    assert {"Ash", "N", "miles"} < set(svg_words(ElementTree.fromstring(before[0])))
    game.do("rect", node="a", x=12, y=0, width=12, height=16, tile="mountain-1")
    game.do("feature.set", node="a", id="q", **place(12, 9, "Hidden", "city"))
    game.do("feature.set", node="a", id="r", **label("Far", "range", [6, 9], [23, 9]))
    assert seen() == before and words_of(game, "a") == ["Ash", "FAR", "Hidden"]


def test_the_gateway_serves_the_typeface(gateway):
    font = gateway.fetch("GET", "/fonts/lettering-italic.otf")
    assert font.getheader("Content-Type") == "font/otf"
    assert ImageFont.truetype(io.BytesIO(font.body)).getname() == face(600, True).getname()
    assert gateway.fetch("GET", "/fonts/LinLibertine_R.otf").status == 404
