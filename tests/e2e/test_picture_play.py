"""A GM's own picture in a campaign: play on it, what players get of it, and lining it up again."""

import base64
import io
import json
import re
from hashlib import sha256
from itertools import pairwise
from random import Random

import pytest
from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageStat

from support.daemon import contents
from support.play import Game, box

CELL, OFFSET, SIZE = 20.5, 6, (232, 150)
# Where the picture's corner lies, in cells. It covers 12x8 of them.
CORNER = 1 - OFFSET / CELL
WHOLE = {"x": 0, "y": 0, "width": 12, "height": 8}
# Off the grid, with a slanting side. A door leads east to the hall, and a secret one on from there.
ROOM = [[1.3, 1.3], [5.7, 1.3], [5.7, 4.2], [3.1, 6.8], [1.3, 6.8], [1.3, 1.3]]
HALL = [[5.7, 1.3], [8.2, 1.3], [8.2, 4.2], [5.7, 4.2], [5.7, 1.3]]
VAULT = [[8.2, 1.3], [10.7, 1.3], [10.7, 3.8], [8.2, 3.8], [8.2, 1.3]]
FEATURES = {
    "room": {"kind": "wall", "points": ROOM},
    "hall": {"kind": "wall", "points": HALL},
    "vault": {"kind": "wall", "points": VAULT},
    "door": {"kind": "door", "points": [[5.7, 2], [5.7, 3]]},
    "hush": {"kind": "door", "points": [[8.2, 2], [8.2, 3]], "secret": True},
    "lamp": {"kind": "light", "x": 7, "y": 3, "radius": 2},
}


def depth(polygon, x, y):
    """How far a point lies inside a convex polygon."""
    return min(
        ((u - s) * (y - t) - (v - t) * (x - s)) / ((u - s) ** 2 + (v - t) ** 2) ** 0.5
        for (s, t), (u, v) in pairwise(polygon)
    )


def mask(polygon, inset=0, size=SIZE, cell=CELL, corner=CORNER):
    """The pixels whose middles lie inside, and more than `inset` pixels from the others."""
    fine = Image.new("L", (size[0] * 9, size[1] * 9))
    ImageDraw.Draw(fine).polygon([(at - corner) * cell * 9 for p in polygon for at in p], 255)
    inside = fine.resize(size, Image.NEAREST)
    return inside.filter(ImageFilter.MinFilter(2 * inset + 1)) if inset else inside


def is_whole(data, polygon):
    """Whether a Tiled file's picture, whose cells are a round 21 pixels, has all of a room."""
    alpha = decode(data).getchannel("A")
    return ImageChops.subtract(mask(polygon, 3, alpha.size, 21), alpha).getbbox() is None


def noise(seed):
    return Image.frombytes("RGB", SIZE, Random(seed).randbytes(SIZE[0] * SIZE[1] * 3))


def decode(data):
    return Image.open(io.BytesIO(data)).convert("RGBA")


def add_picture(game, path, features=FEATURES):
    options = {"cell": CELL, "offset": f"{OFFSET},{OFFSET}"}
    node = game.call("node.import", input={"path": path, "options": options})["node"]
    if features:
        game.apply(*({"op": "feature.set", "node": node, "id": k} | v for k, v in features.items()))
    return node


def part(table, node, scale, area=WHOLE, **more):
    wanted = area | {"name": "picture#0", "scale": scale} | more
    return base64.b64decode(table.call("node.art", node=node, picture=wanted)["sheet"])


def export(game, node, path, **params):
    game.call("node.export", node=node, outputs=[{"path": path}], **params)
    tiled = json.loads(path.read_text())
    return tiled, (path.parent / tiled["layers"][0]["image"]).read_bytes()


@pytest.fixture
def node(game, tmp_path):
    noise(0).save(tmp_path / "crypt.png")
    return add_picture(game, tmp_path / "crypt.png")


@pytest.mark.parametrize("extension", ["png", "jpg", "webp"])
def test_a_picture_goes_into_a_campaign_and_out_again_whole(game, tmp_path, extension):
    source = tmp_path / f"crypt.{extension}"
    noise(0).save(source)
    first = add_picture(game, source, None)
    assert game.revealed(first) == set()
    export(game, first, tmp_path / "out.tmj")
    second = game.call("node.import", input={"path": tmp_path / "out.tmj"})["node"]
    one, other = (game.call("node.get", node=each) for each in (first, second))
    assert one["layers"][0]["picture"] == pytest.approx(other["layers"][0]["picture"], abs=1e-6)
    assert other["layers"][0]["picture"]["asset"] == sha256(source.read_bytes()).hexdigest()
    place = {"x": CORNER, "y": CORNER, "cellWidth": CELL, "cellHeight": CELL}
    assert {key: one["layers"][0]["picture"][key] for key in place} == pytest.approx(place)
    assert {"scale": "5 ft", "lit": True, "lineOfSight": True}.items() <= other["rules"].items()


def test_walls_and_doors_on_a_picture_play_as_on_any_map(daemon, game, node):
    game.put(node, 3, 3)
    assert game.revealed(node) == {
        (x, y) for x, y in box(0, 0, 12, 8) if depth(ROOM, x + 0.5, y + 0.5) > 0
    }
    game.character("Ada")
    game.call("party.split")
    player = game.player(daemon)
    player.move(6, 2)
    assert (
        game.where(character="ada")[1:] == (6, 2) and game.features(node)["door"]["state"] == "open"
    )
    assert player.refusal("party.move", x=8, y=2)
    assert not game.revealed(node) & box(8, 0, 5, 9)
    game.do("reveal", node=node, x=9, y=2, room=True)
    assert game.revealed(node) & box(8, 0, 5, 9) == box(8, 1, 3, 3)


def test_cells_without_tiles_are_ground_beside_those_with_tiles(client, game, node, tmp_path):
    game.do("paint", node=node, x=2, y=2, tile="floor")
    game.do("paint", node=node, x=6, y=3, tile="pillar")
    game.do("party.place", node=node, x=6, y=3)
    game.do("resize", node=node, width=6, height=9)
    assert game.where()[1:] == (5, 3)
    game.do("paint", node=node, x=3, y=3, tile="interior-floor-1")
    assert export(game, node, tmp_path / "out.tmj")[0]["tilewidth"] == 21
    report = client.call("map.validate", input={"path": tmp_path / "out.tmj"}, setting="indoor")
    assert report["valid"], report


def test_players_get_the_same_bytes_whatever_lies_behind_the_walls(daemon, game, tmp_path):
    given = []
    for seed in 1, 2:
        folder = tmp_path / str(seed)
        folder.mkdir()
        exif = Image.Exif()
        exif[0x10E] = f"secret {seed}"
        image = Image.composite(noise(0), noise(seed), mask(ROOM))
        image.save(folder / "crypt.png", exif=exif)
        game = Game(game.connection)
        node = add_picture(game, folder / "crypt.png")
        game.put(node, 3, 3)
        player = game.join(daemon, role="spectator")
        inner = {"x": 2, "y": 2, "width": 2, "height": 2}
        outputs = [{"format": each} for each in ("png", "svg", "uvtt", "pdf")]
        given.append(
            [part(player, node, scale) for scale in (1, 3, 8, 20, 41)]
            + [part(player, node, 16, inner, lossy=True)]
            + [contents(player.call("node.render", node=node, scale=21, **each))
               for each in outputs[:2]]
            + [export(game, node, folder / "out.tmj", view="players")[1]]
            + [contents(game.call("node.export", node=node, view="players", outputs=[each]))
               for each in outputs]
        )  # fmt: skip
    assert [i for i, (one, other) in enumerate(zip(*given, strict=True)) if one != other] == []
    assert given[0][5].startswith(b"\xff\xd8")

    # The room is whole up to its walls, in the pixels that are sent and under the fog of a picture.
    assert is_whole(given[0][8], ROOM)
    clear = mask(ROOM, 4, (12 * 21, 8 * 21), 21, 0)
    clear.paste(0, (2 * 21 + 10, 2 * 21 + 10, 5 * 21, 5 * 21))
    unfogged = contents(game.call("node.export", node=node, outputs=[{"format": "png"}]))
    apart = ImageChops.difference(decode(given[0][6]), decode(unfogged)).convert("RGB")
    assert max(high for _, high in ImageStat.Stat(apart, clear).extrema) == 0


def test_a_file_for_players_has_no_trace_of_a_secret_room(client, game, tmp_path):
    given = []
    public = ImageChops.lighter(mask(ROOM), mask(HALL))
    for seed in 1, 2:
        folder = tmp_path / str(seed)
        folder.mkdir()
        Image.composite(noise(0), noise(seed), public).save(folder / "crypt.png")
        export(game, add_picture(game, folder / "crypt.png"), folder / "gm.tmj")
        outputs = [{"path": folder / name} for name in ("a.tmj", "b.png", "c.svg", "d.dd2vtt")]
        client.call(
            "map.convert", input={"path": folder / "gm.tmj"}, view="players", outputs=outputs
        )
        image = folder / json.loads((folder / "a.tmj").read_text())["layers"][0]["image"]
        given.append([each["path"].read_bytes() for each in outputs[1:]] + [image.read_bytes()])
    assert given[0] == given[1]
    assert is_whole(given[0][-1], ROOM) and is_whole(given[0][-1], HALL)
    walls = json.loads(given[0][2])["line_of_sight"]
    assert max(point["x"] for line in walls for point in line) == 8.2


def test_a_new_grid_leaves_everything_on_its_pixels_and_is_undone_at_once(game, node, tmp_path):
    def pixels_of(points):
        place = game.call("node.get", node=node)["layers"][0]["picture"]
        return [
            (at - place[k]) * place["cellWidth"]
            for p in points
            for at, k in zip(p, "xy", strict=True)
        ]

    def places():
        features = game.features(node)
        lamp, off = features["lamp"], [features["lamp"].get("offset" + k, 0) for k in "XY"]
        lines = [point for each in features.values() for point in each.get("points", [])]
        return pixels_of([*lines, [lamp["x"] + 0.5 + off[0], lamp["y"] + 0.5 + off[1]]])

    game.put(node, 3, 3)
    game.put_feature(node, "door", state="open")
    game.do("note", node=node, x=9, y=2, text="gold")
    before, was = game.state(), places()
    game.do("grid.align", node=node, cellWidth=10)
    after = game.call("node.get", node=node)
    assert places() == pytest.approx(was, abs=1e-3)
    assert after["cells"] == {"18,3": {"note": "gold"}} and game.where()[1:] == (5, 5)
    assert [each["state"] for each in after["remembered"].values()] == ["open"]
    assert (5, 5) in game.revealed(node) and not game.revealed(node) & box(16, 0, 8, 15)
    whole = {"x": 0, "y": 0, "width": 24, "height": 15}
    assert decode(part(game, node, 10, whole)).crop((0, 0, *SIZE)) == noise(0).convert("RGBA")
    tiled, data = export(game, node, tmp_path / "out.tmj")
    assert (tiled["width"], tiled["height"], tiled["tilewidth"]) == (24, 15, 10)
    assert data == (tmp_path / "crypt.png").read_bytes()
    game.call("campaign.undo")
    assert game.state() == before
    game.field("plain", 2, 2)
    ops = [{"op": "grid.align", "node": "plain", "cellWidth": 10}]
    assert "has no picture" in game.refusal("campaign.apply", ops=ops).message


def test_a_coarser_grid_opens_no_gap_in_a_wall_of_tiles(game, node):
    game.do("rect", node=node, x=0, y=0, width=12, height=8, tile="floor")
    game.do("rect", node=node, x=0, y=3, width=12, height=1, tile="wall")
    game.do("grid.align", node=node, cellWidth=45)
    assert [game.stack(node, x, 1) for x in range(5)] == [["wall"]] * 5


def test_pictures_of_a_picture_have_its_pixels_and_the_gms_lines(client, game, tmp_path):
    noise(0).save(tmp_path / "crypt.png")
    node = game.call(
        "node.import", input={"path": tmp_path / "crypt.png", "options": {"cell": 29}}
    )["node"]
    game.put_feature(node, "wall", kind="wall", points=[[2, 0], [2, 5]])
    export(game, node, tmp_path / "crypt.tmj")

    def render(format, **options):
        outputs = [{"format": format, "options": options}]
        return contents(
            client.call("map.render", input={"path": tmp_path / "crypt.tmj"}, outputs=outputs)
        )

    def changed(data):
        return ImageChops.difference(
            decode(data).convert("RGB").crop((0, 0, *SIZE)), noise(0)
        ).getbbox()

    assert changed(render("png", key=False)) is None
    left, _, right, _ = changed(render("png"))
    assert 54 <= left < 58 < right <= 62
    assert changed(render("png", key=False, grid=True)) == (0, 0, *SIZE)
    [image] = re.findall(rb"data:image/png;base64,([^\"]*)", render("svg"))
    assert changed(base64.b64decode(image)) is None
    mean = ImageStat.Stat(decode(part(game, node, 1, {"x": 1, "y": 1, "width": 6, "height": 3})))
    assert all(low > 120 and high < 135 for low, high in mean.extrema[:3])


def test_a_picture_that_repeats_and_has_a_key_is_cut_at_the_fog_too(game, tmp_path):
    image = Image.new("RGB", (12, 12), "red")
    image.paste("#ff00ff", (0, 0, 6, 12))
    image.save(tmp_path / "stripes.png")
    settings = {"repeatx": True, "repeaty": True, "transparentcolor": "#ff00ff", "offsetx": 1}
    layers = [{"type": "imagelayer", "name": "P", "image": "stripes.png"} | settings]
    size = {"width": 6, "height": 4, "tilewidth": 16, "tileheight": 16}
    (tmp_path / "a.tmj").write_text(json.dumps({"type": "map", "layers": layers} | size))
    node = game.call("node.import", input={"path": tmp_path / "a.tmj"})["node"]
    game.do("node.update", node=node, scale="1 mi")
    game.do("reveal", node=node, x=0, y=0, width=3, height=4)
    wanted = {"name": "picture#0", "x": 0, "y": 0, "width": 6, "height": 4, "scale": 16}
    sheet = game.call("node.art", node=node, picture=wanted, view="players")["sheet"]
    drawn = contents(game.call("node.render", node=node, view="players", scale=16))
    for pixels in decode(base64.b64decode(sheet)), decode(drawn):
        red = [x for x in range(96) if pixels.getpixel((x, 3)) == (255, 0, 0, 255)]
        assert [x for x in red if x < 40] == [x for x in range(40) if (x - 1) % 12 >= 6]
        assert max(red) < 48
