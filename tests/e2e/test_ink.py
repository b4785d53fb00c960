"""Floor plans in ink: walls, hatching, symbols, and what players are shown."""

import io
import xml.etree.ElementTree as ElementTree
from random import Random

import pytest
from PIL import Image, ImageChops, ImageStat

from support.daemon import Refusal, contents, inline
from support.display_lists import lists, play

SIDE = 32
TILES = {
    "#": "interior-wall-h",
    "o": "interior-round-wall",
    "c": "interior-cave-wall",
    "|": "interior-partition-v",
    "W": "interior-window-h",
    "+": "door",
    "n": "interior-cave-mouth-h",
    ".": "interior-slate-1",
    "<": "stairsUp",
    ">": "stairsDown",
    "~": "interior-shallows",
    "w": "interior-deep-water",
    "%": "interior-lava",
    "v": "interior-chasm",
    "=": "bridge",
}
ROOM = ["#######", "#.....#", "#.....#", "#.....#", "#######"]
HALLS = ["#######", "#.....#", "###+###", "#.....#", "#######"]
DOOR = {"id": "d", "kind": "door", "x": 3, "y": 2}


def gemap(rows, features=(), **more):
    tiles = {
        f"{x},{y}": TILES[letter]
        for y, row in enumerate(rows)
        for x, letter in enumerate(row)
        if letter != " "
    }
    return {
        "version": 2,
        "layers": [{"id": "l", "name": "l", "visible": True}],
        "layerTiles": {"l": tiles},
        "mapwright": {"features": list(features)},
    } | more


def write(client, source, format="png", view="gm", **options):
    outputs = [{"format": format, "options": {"scale": SIDE, "style": "ink"} | options}]
    return contents(client.call("map.render", input=inline(source), outputs=outputs, view=view))


def render(client, rows, features=(), **options):
    data = write(client, gemap(rows, features), **{"padding": 0} | options)
    return Image.open(io.BytesIO(data)).convert("L")


def part(image, x, y, width=1, height=1):
    return image.crop([round(n * SIDE) for n in (x, y, x + width, y + height)])


def darkness(image, *cells):
    return 1 - ImageStat.Stat(part(image, *cells)).mean[0] / 255


def test_a_room_has_a_bold_wall_hatched_rock_and_a_bare_floor(client):
    image = render(client, ROOM, grid=False)
    assert darkness(image, 1, 0.92, 5, 0.08) > 0.95
    assert 0.2 < darkness(image, 1, 0.5, 5, 0.35) < 0.55
    assert 0 < darkness(image, 1, 0, 5, 0.25) < 0.15
    assert darkness(image, 2, 2, 3, 1) == 0


def test_a_glyph_map_is_painted_when_that_style_is_asked_for(client):
    outputs = [{"format": "png"}, {"format": "png", "options": {"style": "painted"}}]
    source = inline(gemap(ROOM, themeId="ansi-16"))
    result = client.call("map.render", input=source, outputs=outputs)
    assert [file["format"] for file in result["files"]] == ["glyph-png", "art-png"]


def test_the_grid_is_on_by_default_and_only_on_floors(client):
    apart = ImageChops.difference(render(client, ROOM), render(client, ROOM, grid=False))
    left, top, right, bottom = (n / SIDE for n in apart.getbbox())
    assert 1 <= left < 2 and 1 <= top < 2 and 5 < right <= 6 and 3 < bottom <= 4


def test_the_margin_holds_the_hatching_unless_padding_is_given(client):
    rows = ["#.#", "#.#", "###"]
    image = Image.open(io.BytesIO(write(client, gemap(rows)))).convert("L")
    assert image.size == (5 * SIDE, 5 * SIDE)
    left, top, right, bottom = ImageChops.invert(image).getbbox()
    assert 0 < top < SIDE and left > 0 and max(right, bottom) < 5 * SIDE
    assert render(client, rows).size == (3 * SIDE, 3 * SIDE)


def test_each_kind_of_door_and_mark_has_a_symbol_of_its_own(client):
    doors = [
        {"state": "closed"},
        {"state": "open"},
        {"state": "locked"},
        {"secret": True},
        {"type": "portcullis"},
        {"type": "portcullis", "state": "open"},
        {"type": "window"},
    ]
    images = [render(client, HALLS, [DOOR | door]) for door in doors]
    images += [render(client, [row.replace("+", tile) for row in HALLS]) for tile in ".n<>~w%v="]
    passage = [row.replace("+", ".") for row in HALLS]
    images += [render(client, passage, [DOOR | {"kind": k}]) for k in ("trap", "key", "treasure")]
    assert len({part(image, 3, 2).tobytes() for image in images}) == len(images)


def test_a_double_door_is_one_symbol(client):
    image = render(client, ["######", "#....#", "##++##", "#....#", "######"], grid=False)
    along = [image.getpixel((x, int(2.5 * SIDE))) < 128 for x in range(2 * SIDE, 4 * SIDE)]
    leaves = sum(before and not after for before, after in zip(along, along[1:], strict=False))
    assert leaves == 2
    assert sum(along[SIDE - 6 : SIDE + 6]) <= 3


@pytest.mark.parametrize("format", ["png", "svg"])
def test_players_get_the_picture_of_a_map_that_never_had_the_secret(client, format):
    hall = ["###+#######", "#.....#...#", "#.....#...#", "#.........#", "###########"]
    hidden = [*hall[:4], "###+#######", " #.~.#", " #...#", " #####"]
    features = [
        DOOR | {"y": 4, "secret": True},
        {"id": "t", "kind": "trap", "x": 2, "y": 2},
        {"id": "r", "kind": "room", "number": 7, "rects": [[2, 5, 3, 2]]},
    ]
    plain = write(client, gemap(hall), format, view="players")
    assert write(client, gemap(hidden, features), format, view="players") == plain
    assert write(client, gemap(hidden, features), format) != plain


def test_a_glyph_map_gets_ink_as_paths_in_greys_with_its_room_numbers(client):
    room = {"id": "r", "kind": "room", "number": 12, "rects": [[1, 1, 5, 3]]}
    source = gemap(ROOM, [room], themeId="cogmind")
    svg = ElementTree.fromstring(write(client, source, "svg"))
    paths = svg.findall("{*}path")
    colours = {path.get(role) for path in paths for role in ("fill", "stroke")} - {None, "none"}
    assert colours == {"#000000", "#ffffff", "#e6e6e6"}
    assert not svg.findall("{*}use") and not svg.findall(".//{*}symbol")
    assert [text.text for text in svg.findall("{*}text")] == ["12"]


def test_ink_with_a_glyph_theme_is_refused(client):
    with pytest.raises(Refusal, match="ink has no glyphs"):
        write(client, gemap(ROOM), theme="cogmind")


def test_the_lists_of_areas_meet_without_a_seam(game):
    rng, side = Random(4), 24
    cells = {(x, y): "#c"[x // 12] for x in range(side) for y in range(side)}
    for _ in range(14):
        x, y, tile = rng.randrange(side), rng.randrange(side), rng.choice("....~w%v")
        cells |= {(x + i % 4, y + i // 4): tile for i in range(12)}
    game.add("a", side, side, kind="interior")
    game.apply(
        *(
            {"op": "paint", "node": "a", "x": x, "y": y, "tile": TILES[letter]}
            for (x, y), letter in cells.items()
            if max(x, y) < side
        )
    )
    painted = lists(game, side, side)["lists"]
    whole = play(lists(game, side, side, style="ink")["lists"][0])
    for listed in lists(game, side, 12, style="ink")["lists"]:
        left, top = listed["x"] * 16, listed["y"] * 16
        apart = ImageChops.difference(play(listed), whole.crop((left, top, left + 192, top + 192)))
        assert not listed["sprites"]
        assert max(high for _, high in apart.getextrema()) < 64
    assert lists(game, side, side)["lists"] == painted
