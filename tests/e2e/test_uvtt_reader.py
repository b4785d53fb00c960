"""Universal VTT as an input, and on its way back out."""

import base64
import io
import json

import pytest
from PIL import Image

from support.daemon import contents, inline
from support.maps import load, save
from support.places import sample


def encoded(size, format="PNG"):
    file = io.BytesIO()
    Image.linear_gradient("L").resize(size).convert("RGB").save(file, format)
    return base64.b64encode(file.getvalue()).decode()


def line(*points):
    return [{"x": x, "y": y} for x, y in points]


def pairs(points):
    return [(each["x"], each["y"]) for each in points]


def portal(*ends, **more):
    [position] = line([(a + b) / 2 for a, b in zip(*ends, strict=True)])
    usual = {"rotation": 0, "closed": True, "freestanding": False}
    return {"position": position, "bounds": line(*ends)} | usual | more


def light(x, y, **more):
    usual = {"range": 2.5, "intensity": 1, "color": "ff102030", "shadows": True}
    return {"position": {"x": x, "y": y}} | usual | more


def resolution(origin=(0, 0), size=(6, 4), scale=20):
    corner, sides = line(origin, size)
    return {"map_origin": corner, "map_size": sides, "pixels_per_grid": scale}


ROOM = {
    "format": 0.3,
    "resolution": resolution(),
    "line_of_sight": [line((0, 2), (2, 2)), line((3, 2), (4, 2))],
    "objects_line_of_sight": [line((1, 1), (1.5, 1), (1.25, 0.5), (1, 1))],
    "portals": [
        portal((2, 2), (3, 2), rotation=3.141593),
        portal((4, 2), (5.25, 2), closed=False, freestanding=True),
    ],
    "lights": [light(1.25, 3), light(6, 0.1, intensity=0.4, color="80aabbcc", shadows=False)],
    "environment": {"baked_lighting": True, "ambient_light": "ff101828"},
    "software": "an editor",
    "image": encoded((120, 80)),
}


def convert(client, data, format="uvtt", **params):
    return client.call("map.convert", input=inline(data), outputs=[{"format": format}], **params)


def again(client, data, **params):
    return json.loads(contents(convert(client, data, **params)))


def features(client, data, kind):
    listed = again(client, data, format="gemap")["mapwright"].get("features", [])
    return [each for each in listed if each["kind"] == kind]


def pieces(lines):
    return {
        frozenset(piece)
        for each in map(pairs, lines)
        for piece in zip(each, each[1:], strict=False)
    }


def same(a, b):
    """But for the order of lines and their points."""
    lists = "line_of_sight", "objects_line_of_sight"
    first, second = (each | {name: pieces(each[name]) for name in lists} for each in (a, b))
    assert first == second


@pytest.mark.parametrize("format", ["PNG", "JPEG", "WEBP"])
def test_a_file_comes_back_as_it_was(client, format):
    data = ROOM | {"image": encoded((120, 80), format)}
    same(again(client, data), data)
    scene, image = convert(client, data, "foundry")["files"]
    assert image["data"] == data["image"]
    assert image["path"].endswith({"PNG": ".png", "JPEG": ".jpg", "WEBP": ".webp"}[format])
    scene = json.loads(base64.b64decode(scene["data"]))
    assert [each["c"] for each in scene["walls"] if each["door"]] == [[40, 40, 60, 40]]
    assert [(each["x"], each["y"]) for each in scene["lights"]] == [(25, 60), (120, 2)]


def test_walls_doors_and_lights_become_features(client):
    assert [(each["type"], each["points"]) for each in features(client, ROOM, "door")] == [
        ("door", [[2, 2], [3, 2]]),
        ("window", [[4, 2], [5.25, 2]]),
    ]
    assert [each.get("type") for each in features(client, ROOM, "wall")] == [None, None, "object"]
    lamps = features(client, ROOM, "light")
    assert [(each["x"], each["y"], each["color"]) for each in lamps] == [
        (1, 3, "#102030"),
        (5, 0, "#aabbcc"),
    ]
    for ambient, lit in ("ff101828", False), ("ffe0d0c0", True), ("00000000", True):
        data = ROOM | {"environment": {"ambient_light": ambient}}
        assert again(client, data, format="gemap")["mapwright"]["lit"] is lit
    seen = again(client, ROOM, view="players")
    assert sorted(pairs(each["position"] for each in seen["lights"])) == [(1.25, 3), (6, 0.1)]


@pytest.mark.parametrize("origin", [(12, -3), (12.5, -2.75)])
def test_a_cropped_file_keeps_its_grid_and_all_its_doors_and_lights(client, origin):
    data = ROOM | {
        "resolution": resolution(origin),
        "line_of_sight": [line((5, -1), (14, -1)), line((90, 0), (91, 0))],
        "objects_line_of_sight": [],
        "portals": [portal((14, -1), (15, -1)), portal((2, 2), (3, 2))],
        "lights": [light(13.25, 0), light(11, 0)],
    }
    [door], [wall] = features(client, data, "door"), features(client, data, "wall")
    assert (door["points"], wall["points"]) == ([[2, 2], [3, 2]], [[0, 2], [2, 2]])
    back = again(client, data)
    assert back["image"] == data["image"]
    assert back["resolution"] == resolution((origin[0] % 1, origin[1] % 1))
    assert back["portals"] == [portal((2, 2), (3, 2)), portal((-10, 5), (-9, 5))]
    assert back["lights"] == [light(1.25, 3), light(-1, 3)]


def test_a_picture_of_another_size_is_stretched_over_the_squares(client):
    data = ROOM | {"image": encoded((200, 131))}
    same(again(client, data), data)
    outputs = [{"format": "uvtt", "options": {"scale": 30}}]
    redrawn = json.loads(contents(client.call("map.convert", input=inline(data), outputs=outputs)))
    image = Image.open(io.BytesIO(base64.b64decode(redrawn["image"]))).convert("L")
    assert image.size == (180, 120) and image.getpixel((179, 119)) > 245


def test_a_line_may_have_more_points_than_a_feature(client):
    saw = line(*((i / 500, 1 + i % 2 / 8) for i in range(2500)))
    assert again(client, ROOM | {"line_of_sight": [saw]})["line_of_sight"] == [saw]


def test_a_file_as_other_programs_write_it(client):
    image = ROOM["image"]
    text = json.dumps({"note": {"image": 'a " b'}, "image": "@", "resolution": resolution()})
    for written in [
        image.replace("/", "\\/").replace("+", "\\u002B").replace("A", "\\u0041"),
        f"data:image/png;base64,{image[:76]}\\r\\n{image[76:].rstrip('=')}",
    ]:
        back = again(client, f'\ufeff/* "image": "" */{text.replace("@", written)}'.encode())
        assert back["image"] == image and back["portals"] == back["line_of_sight"] == []


def test_a_bad_file_is_refused_with_its_cause(client):
    for change, cause in [
        ({"resolution": None}, "resolution"),
        ({"resolution": resolution(size=(0, 4))}, "map_size"),
        ({"resolution": resolution(scale="many")}, "pixels_per_grid"),
        ({"image": "not a picture!"}, "image is not base64"),
        ({"image": "AAAA"}, "image: "),
        ({"image": ROOM["image"][:200]}, "image: "),
        ({"image": 7}, "image is 7"),
        ({"line_of_sight": [line((0, 0), (1e300, 0))]}, "line_of_sight: item 1: a point"),
        ({"portals": [{"position": {"x": 1, "y": 1}}]}, "portals: item 1: bounds"),
        ({"lights": [light(1, 1), light(1, 1, color="red")]}, "lights: item 2: color"),
        ({"lights": {}}, "lights"),
    ]:
        given = inline(ROOM | change, "a.dd2vtt")
        assert cause in client.refusal("map.convert", input=given, outputs=[]).message
    cut = inline(json.dumps(ROOM).encode()[:-20], "a.uvtt")
    assert "not valid JSON" in client.refusal("map.convert", input=cut, outputs=[]).message


def test_a_file_goes_through_a_campaign_and_through_tiled(daemon, tmp_path):
    save(tmp_path / "in.df2vtt", ROOM)
    daemon.cli("campaign", "create", "Vale")
    daemon.cli("campaign", "add", "vale", "in.df2vtt")
    daemon.cli("campaign", "write", "vale", "in", "-o", "a.uvtt")
    same(load(tmp_path / "a.uvtt"), ROOM)
    daemon.cli("convert", "in.df2vtt", "b.tmx")
    daemon.cli("convert", "b.tmx", "b.uvtt")
    back = load(tmp_path / "b.uvtt")
    assert all(back[key] == ROOM[key] for key in ("portals", "lights", "image"))


def test_dungeondrafts_sample(daemon, tmp_path):
    path = sample("uvtt/sampleMap.dd2vtt")
    daemon.cli("convert", path, "a.dd2vtt")
    given, back = load(path), load(tmp_path / "a.dd2vtt")
    assert back["image"] == given["image"]
    for name, place in ("portals", "bounds"), ("lights", "position"):
        for was, now in zip(given[name], back[name], strict=True):
            points = (
                pairs(each[place] if name == "portals" else [each[place]]) for each in (was, now)
            )
            for (x, y), moved in zip(*points, strict=True):
                assert moved == pytest.approx((x - 2, y - 1))
            assert was | {"bounds": 0, "position": 0} == now | {"bounds": 0, "position": 0}


def test_a_picture_with_drawn_walls_goes_to_both_formats(daemon, tmp_path):
    own = base64.b64decode(encoded((200, 100), "JPEG"))
    (tmp_path / "cellar [6x3].jpg").write_bytes(own)
    daemon.cli("campaign", "create", "Vale")
    daemon.cli("campaign", "add", "vale", "cellar [6x3].jpg", "--name", "Cellar")
    for fields in (
        ["id=w", "kind=wall", "points=[[3,0],[3,3]]"],
        ["id=d", "kind=door", "points=[[3,1],[3,2]]", "secret=true"],
    ):
        daemon.cli("campaign", "edit", "vale", "feature.set", "node=Cellar", *fields)
    words = ["--format", "foundry", "-o", "a.json", "-o", "b.uvtt"]
    daemon.cli("campaign", "write", "vale", "Cellar", *words)
    scene, file = load(tmp_path / "a.json"), load(tmp_path / "b.uvtt")
    assert (tmp_path / scene["background"]["src"]).read_bytes() == own
    assert [(each["c"], each["door"]) for each in scene["walls"]] == [
        ([99, 0, 99, 33], 0),
        ([99, 66, 99, 99], 0),
        ([99, 33, 99, 66], 2),
    ]
    assert file["line_of_sight"] == [line((3, 0), (3, 3))] and not file["portals"]
    image = Image.open(io.BytesIO(base64.b64decode(file["image"])))
    assert (image.format, image.size) == ("JPEG", (198, 99))
