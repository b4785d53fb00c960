"""How play looks: doors, sight, large art and picture maps, in pixels and in display lists."""

import base64
import io
import json
import re
from random import Random

import pytest
from PIL import Image, ImageChops, ImageStat

from support.daemon import contents
from support.play import box

SIDE = 32
FOG = (0x2B, 0x27, 0x35)
DOORS = [
    {"state": "closed"},
    {"state": "open"},
    {"state": "locked"},
    {"type": "portcullis", "state": "closed"},
    {"type": "portcullis", "state": "open"},
    {"type": "window", "state": "closed"},
]


def decode(data):
    return Image.open(io.BytesIO(data)).convert("RGB")


def picture(game, view="gm", node="a"):
    return decode(contents(game.call("node.render", node=node, view=view, scale=SIDE)))


def cell(image, x, y, width=1, height=1, inset=0):
    left, top = x * SIDE + inset, y * SIDE + inset
    return image.crop((left, top, (x + width) * SIDE - inset, (y + height) * SIDE - inset))


def apart(one, other):
    return max(high for _, high in ImageChops.difference(one, other).getextrema())


def wood(image):
    """The pixels that are mostly of a door's leaf."""
    return {i for i, (red, _, blue) in enumerate(image.getdata()) if red > blue + 90}


def is_fog(image):
    return apart(image, Image.new("RGB", image.size, FOG)) == 0


def listed(game, *area, **params):
    area = dict(zip(("x", "y", "width", "height"), area, strict=True))
    return game.call("node.draw", node="a", areas=[area], scale=SIDE, **params)["lists"][0]


def sprites(game, *area, **params):
    return {sprite["tile"] for sprite in listed(game, *area, **params)["sprites"]}


@pytest.fixture
def hall(game):
    """A lit hall with a door to the south, a double door to the north and a door to the east."""
    rows = ["###++####", "#.......#", "#.......+", "#.......#", "##+######"]
    game.draw("a", *rows, kind="interior", lit=True)
    game.put("a", 4, 2)
    game.do("reveal", node="a")
    return game


@pytest.mark.parametrize(
    ("place", "area"),
    [
        ({"x": 2, "y": 4}, (2, 4)),
        ({"x": 8, "y": 2}, (8, 2)),
        ({"x": 3, "y": 0}, (3, 0)),
        ({"points": [[6, 2], [7, 2]]}, (6, 1, 1, 2)),
    ],
)
def test_each_kind_and_state_of_door_has_its_own_look(hall, place, area):
    looks, lists = set(), set()
    for fields in [*DOORS, {"state": "closed", "secret": True}]:
        hall.put_feature("a", "d", kind="door", **place, **{"type": None} | fields)
        looks.add(cell(picture(hall), *area).tobytes())
        lists.add(listed(hall, *area[:2], 1, 1)["tag"])
    assert len(looks) == len(lists) == len(DOORS) + 1


def test_floor_shows_through_an_open_door_which_lies_along_its_wall(hall):
    def redness(x, y):
        red, _, blue = ImageStat.Stat(cell(picture(hall), x, y, inset=12)).mean
        return red / blue

    assert redness(2, 4) > 1.7 and redness(8, 2) > 1.7
    for id, x, y in ("s", 2, 4), ("e", 8, 2):
        hall.put_feature("a", id, kind="door", x=x, y=y, state="open")
        assert redness(x, y) < 1.4
    image = picture(hall)
    turned = cell(image, 8, 2, inset=6).transpose(Image.Transpose.TRANSPOSE)
    assert wood(cell(image, 2, 4, inset=6)) == wood(turned) != set()


def test_two_doors_side_by_side_are_one_double_door(hall):
    image = picture(hall)
    mirrored = cell(image, 4, 0).transpose(Image.Transpose.FLIP_LEFT_RIGHT)
    assert wood(mirrored) == wood(cell(image, 3, 0)) != wood(cell(image, 2, 4))
    # Each half is right in a list that ends between them.
    assert "play-door-half" in sprites(hall, 3, 0, 1, 1) & sprites(hall, 4, 0, 1, 1)


def test_a_line_door_shows_whole_on_the_edge_of_the_fog(game):
    game.draw("a", *["......"] * 3, kind="interior")
    game.put_feature("a", "w", kind="wall", points=[[3, 0], [3, 3]])
    game.put_feature("a", "d", kind="door", points=[[3, 1], [3, 2]])
    game.do("hide", node="a")
    game.put("a", 1, 1)
    image = picture(game, "players")
    assert (3, 1) not in game.revealed("a")
    assert {image.getpixel((3 * SIDE + u, 48)) for u in (-1, 0)} == {(186, 128, 76)}
    assert "lines" in listed(game, 0, 0, 6, 3, view="players")["layers"]


def test_only_the_gm_sees_marks_until_things_are_found(hall):
    before = picture(hall, "players")
    hall.put_feature("a", "lock", kind="door", x=2, y=4, state="locked")
    hall.do("paint", node="a", x=6, y=3, tile="trap", overlay=True)
    things = {"trap": (1, 1), "key": (2, 1), "treasure": (1, 3)}
    for kind, (x, y) in things.items():
        hall.put_feature("a", kind, kind=kind, x=x, y=y)
    assert picture(hall, "players") == before
    assert all("play-unfound" in sprites(hall, *at, 1, 1) for at in [(6, 3), *things.values()])

    for kind in things:
        hall.put_feature("a", kind, found=True)
    hall.put_feature("a", "painted", kind="trap", x=6, y=3, found=True)
    gm, players = picture(hall), picture(hall, "players")
    for at in [(6, 3), *things.values()]:
        assert (
            cell(gm, *at, inset=10) == cell(players, *at, inset=10) != cell(before, *at, inset=10)
        )
    assert "play-unfound" not in sprites(hall, 0, 0, 9, 5)
    assert "play-locked" not in sprites(hall, 0, 0, 9, 5, view="players")
    hall.move(2, 4, answers={"door": "stay"})
    assert "play-locked" in sprites(hall, 0, 0, 9, 5, view="players")


def test_what_is_remembered_is_dimmer_and_cooler_than_what_is_in_sight(game):
    game.draw("a", "#" * 16, *["#....#....#....#"] * 3, "#" * 16, kind="interior")
    game.put("a", 1, 1)
    game.do("reveal", node="a", x=0, y=0, width=11, height=5)
    for view in "gm", "players":
        image = picture(game, view)
        seen, remembered, hidden = (ImageStat.Stat(cell(image, x, 2)).mean for x in (3, 8, 13))
        assert sum(seen) > sum(remembered) * 1.2 and sum(remembered) > sum(hidden) * 1.2
        assert remembered[2] / remembered[0] > seen[2] / seen[0] * 1.1

    def colours(**params):
        text = contents(game.call("node.render", format="text", view="players", **params)).decode()
        return set(re.findall(r"\x1b\[([\d;]+)m\.", text))

    assert len(colours(color=True)) == 2 and not colours()


def test_an_overland_map_is_not_dimmed(game):
    game.field("a", 16, 5)
    game.put("a", 1, 2)
    game.do("reveal", node="a")
    image = picture(game, "players")
    near, far = (ImageStat.Stat(cell(image, x, 1, 3, 3)).mean for x in (2, 12))
    assert near == pytest.approx(far, abs=10)


def test_tokens_have_their_names(hall):
    at = {"node": "a", "x": 5, "y": 2}
    hall.do("marker.set", kind="creature", name="Rat <1>", at=at)
    hall.do("marker.set", kind="creature", name="Lurker", at=at, hidden=True)

    def names(view):
        svg = contents(hall.call("node.render", format="svg", view=view)).decode()
        return set(re.findall(">([^<]+)</text>", svg))

    assert names("players") == {"Rat &lt;1&gt;"} == names("gm") - {"Lurker"} != names("gm")


@pytest.mark.parametrize("shown", [(3, 3), (5, 3), (5, 5)])
def test_a_span_shows_on_its_revealed_cells_alone(game, shown):
    game.field("a", 20, 9)
    game.put("a", 19, 8)
    game.do("paint", node="a", x=3, y=3, tile="castle", overlay=True, span=3)
    game.do("cell", node="a", x=3, y=3, poi="landmark")
    game.do("reveal", node="a")
    whole = picture(game, "players")
    game.do("hide", node="a", x=0, y=0, width=10, height=9)
    game.do("reveal", node="a", x=shown[0], y=shown[1])
    part = picture(game, "players")
    assert cell(part, *shown, inset=10) == cell(whole, *shown, inset=10)
    assert all(is_fog(cell(part, *at)) for at in box(2, 2, 5, 5) - {shown})
    *_, mask = listed(game, 3, 3, 3, 3, view="players")["layers"]["tiles"]
    assert mask["type"] == "path" and mask["fill"].endswith("ff")


def test_a_landmark_is_one_image_for_players_who_have_not_been_inside(game):
    game.field("a", 12, 6)
    game.field("keep", 3, 3, parent="a")
    game.do("rect", node="a", x=2, y=2, width=2, height=2, tile="castle", overlay=True)
    game.do("cell", node="a", x=3, y=2, poi="landmark")
    game.link("a", "keep", 2, 2, 2, 2)
    game.put("a", 11, 5)
    game.do("reveal", node="a")
    assert cell(picture(game, "players"), 2, 2, 2, 2, 8) == cell(picture(game), 2, 2, 2, 2, 8)


def import_map(game, folder, width, height, layers, tilesets=()):
    size = {"width": width, "height": height, "tilewidth": SIDE, "tileheight": SIDE}
    tiled = {"type": "map", "orientation": "orthogonal", "layers": layers, "tilesets": tilesets}
    (folder / "map.tmj").write_text(json.dumps(size | tiled))
    return game.call("node.import", input={"path": folder / "map.tmj"})["node"]


def noise(seed, width, height):
    return Image.frombytes("RGB", (width, height), Random(seed).randbytes(width * height * 3))


def test_a_tall_tile_keeps_its_size_for_players_and_ends_at_the_fog(game, tmp_path):
    tall = noise(1, SIDE, 3 * SIDE)
    tall.save(tmp_path / "tall.png")
    size = {"tilewidth": SIDE, "tileheight": 3 * SIDE, "imagewidth": SIDE, "imageheight": 3 * SIDE}
    tileset = size | {"firstgid": 1, "name": "t", "image": "tall.png", "tilecount": 1, "columns": 1}
    data = [int(i == 3 * 5 + 2) for i in range(25)]
    layer = {"type": "tilelayer", "name": "L", "width": 5, "height": 5, "data": data}
    game.field("elsewhere", 2, 2)
    node = import_map(game, tmp_path, 5, 5, [layer], [tileset])
    game.do("node.update", node=node, kind="region", scale="1 mi")
    game.do("reveal", node=node, x=0, y=2, width=5, height=3)
    image = picture(game, "players", node)
    assert cell(image, 2, 2, 1, 2, inset=10) == cell(tall, 0, 1, 1, 2, inset=10)
    assert is_fog(cell(image, 0, 0, 5, 2))
    assert game.call("node.art", node=node, view="players")["tileHeight"] == SIDE


def test_players_get_the_revealed_part_of_a_picture_and_no_more(daemon, game, tmp_path):
    """The picture lies off the grid, and two campaigns differ in its hidden pixels."""
    shown, offset = (2, 1, 3, 2), (10, -6)
    corners = tuple(SIDE * each for each in (2, 1, 5, 3))
    laid = noise(0, 8 * SIDE, 5 * SIDE)
    given = []
    for seed in 1, 2:
        image = noise(seed, 8 * SIDE, 5 * SIDE)
        image.paste(laid.crop(corners), (corners[0] - offset[0], corners[1] - offset[1]))
        image.save(tmp_path / "picture.png")
        layer = {"type": "imagelayer", "name": "P", "image": "picture.png"}
        game = type(game)(game.connection)
        game.field("elsewhere", 2, 2)
        node = import_map(game, tmp_path, 8, 5, [layer | {"offsetx": 10, "offsety": -6}])
        game.do("node.update", node=node, kind="region", scale="1 mi")
        game.do("reveal", node=node, x=2, y=1, width=3, height=2)
        player = game.join(daemon, role="spectator")
        area = {"x": 0, "y": 0, "width": 8, "height": 5}
        (sprite,) = player.call("node.draw", node=node, areas=[area])["lists"][0]["sprites"]
        wanted = area | {"name": sprite["picture"], "scale": SIDE}
        sheet = player.call("node.art", node=node, picture=wanted)["sheet"]
        outputs = [{"format": "svg"}]
        given.append(
            [sheet, player.call("node.art", node=node)["sheet"]]
            + [contents(player.call("node.render", node=node, format=f)) for f in ("png", "svg")]
            + [contents(game.call("node.export", node=node, view="players", outputs=outputs))]
        )
    assert given[0] == given[1]
    pixels = Image.open(io.BytesIO(base64.b64decode(sheet))).convert("RGBA")
    assert pixels.getchannel("A").getbbox() == corners
    assert pixels.convert("RGB").crop(corners) == laid.crop(corners)
    for view in "gm", "players":
        assert cell(picture(game, view, node), *shown, inset=10) == cell(laid, *shown, inset=10)
    outputs = [{"format": "png", "options": {"scale": SIDE}}]
    written = decode(contents(game.call("node.export", node=node, view="players", outputs=outputs)))
    assert written == picture(game, "players", node)

    whole = decode(base64.b64decode(game.call("node.art", node=node, picture=wanted)["sheet"]))
    assert whole.getpixel((200, 100)) == image.getpixel((190, 106))
    assert game.refusal("node.art", node=node, picture=wanted | {"width": 9999}).kind == "limit"
