"""Features as Tiled's object layers."""

import copy
import json

import pytest

from support.feature_files import FEATURES, STORY, convert, features_of, notes_of, tomb
from support.maps import (
    difference,
    export_by_tiled,
    layer_named,
    load,
    numbered_sheet,
    picture,
    properties,
    rasterize,
    save,
    tile_layer,
    tiled_map,
)

SIDE = 24


class Edited:
    """The tomb as Tiled JSON, changed as Tiled would change it."""

    def __init__(self, client, folder):
        self.client, self.path = client, folder / "tomb.json"
        convert(client, tomb(folder), self.path)
        self.map = load(self.path)
        self.group = layer_named(self.map, "Features")
        self.layers = {each["name"]: each for each in self.group["layers"]}
        self.objects = [each for layer in self.layers.values() for each in layer["objects"]]

    def find(self, name):
        return next(each for each in self.objects if properties(each).get("featureId") == name)

    def add(self, layer, x=0, y=0, typed=(), **more):
        typed = [{"name": name, "value": value} for name, value in dict(typed).items()]
        self.map["nextobjectid"] += 1
        made = {"x": x * SIDE, "y": y * SIDE, "properties": typed} | more
        self.layers[layer]["objects"].append(made | {"id": self.map["nextobjectid"] - 1})
        return self.layers[layer]["objects"][-1]

    def duplicate(self, layer, original, right):
        made = self.add(layer)
        made |= copy.deepcopy(original) | {"id": made["id"], "x": original["x"] + right * SIDE}
        return made

    def add_layer(self, name):
        self.layers[name] = {"type": "objectgroup", "name": name, "objects": []}
        self.layers[name]["id"] = self.map["nextlayerid"] + len(self.layers)
        self.map["layers"].append(self.layers[name])

    def features(self):
        return {each["id"]: each for each in features_of(self.client, save(self.path, self.map))}

    def refusal(self):
        given = {"path": str(save(self.path, self.map))}
        return str(self.client.refusal("map.convert", input=given, outputs=[{"format": "text"}]))


@pytest.fixture
def edited(client, tmp_path):
    return Edited(client, tmp_path)


def known(name):
    return next(each for each in FEATURES if each["id"] == name)


def outline(*points):
    return [{"x": x * SIDE, "y": y * SIDE} for x, y in points]


def test_features_survive_both_syntaxes_and_a_save_by_tiled(client, tmp_path):
    tmx, json_file, again = (tmp_path / name for name in ("a.tmx", "a.json", "again.tmx"))
    assert convert(client, tomb(tmp_path), tmx) == []
    assert convert(client, tmx, json_file) == []
    convert(client, json_file, again)
    assert again.read_text().split("</group>")[0].count("<object ") == len(FEATURES) + 1
    assert again.read_text() == tmx.read_text()
    saved = [
        export_by_tiled(tmx, tmp_path / "b.tmx"),
        export_by_tiled(json_file, tmp_path / "c.tmx"),
        export_by_tiled(tmx, tmp_path / "b.json"),
    ]
    for path in tmx, json_file, *saved:
        notes = notes_of(client, path)
        assert (notes["features"], notes["story"]) == (FEATURES, STORY)


def test_the_layers_are_plain_and_in_no_picture(client, edited, tmp_path):
    assert (edited.group["name"], edited.group["visible"]) == ("Features", False)
    assert list(edited.layers)[:3] == ["Rooms", "Walls", "Doors"]
    room = edited.find("room-1")
    assert (room["type"], room["name"]) == ("room", known("room-1")["name"])
    assert [room[key] / SIDE for key in ("x", "y", "width", "height")] == [1, 1, 4, 3]
    types = {each["name"]: each["type"] for each in room["properties"]}
    assert (types["number"], types["text"], types["lit"]) == ("int", "string", "bool")
    assert "features" not in json.loads(properties(edited.map)["mapwright"])

    convert(client, tomb(tmp_path, []), tmp_path / "bare.json")
    assert "Features" not in [each["name"] for each in load(tmp_path / "bare.json")["layers"]]
    assert not difference(*(rasterize(p, tmp_path) for p in (edited.path, tmp_path / "bare.json")))
    edited.group["visible"] = True
    save(edited.path, edited.map)
    for name in "tomb", "bare":
        convert(client, tmp_path / f"{name}.json", tmp_path / f"{name}.png")
    assert not difference(picture(tmp_path / "tomb.png"), picture(tmp_path / "bare.png"))


def test_moved_copied_and_deleted_objects(edited):
    door, room = edited.find("door-1"), edited.find("room-1")
    part = edited.layers["Rooms"]["objects"][0]
    door["x"] += SIDE * 0.7
    edited.find("room-2").update(x=SIDE * 6.3, width=SIDE * 3.4, y=SIDE * 0.6)
    edited.find("door-3").update(rotation=-90)
    edited.layers["Traps"]["objects"].clear()
    edited.duplicate("Doors", door, 2)
    edited.layers["Doors"]["objects"].reverse()
    edited.duplicate("Rooms", part, 2)
    twin = edited.duplicate("Rooms", room, 20)
    edited.duplicate("Rooms", part, 20)["properties"][0]["value"] = twin["id"]
    found = edited.features()
    assert found["door-1"] == known("door-1") | {"x": 6}
    assert found["door-4"] == known("door-1") | {"x": 8, "id": "door-4"}
    assert found["door-3"]["points"] == [[7, 1], [8.25, 1]]
    assert found["room-2"]["rects"] == [[6, 1, 4, 3]]
    assert found["room-1"]["rects"] == [[1, 4, 2, 2], [1, 1, 4, 3], [3, 4, 2, 2]]
    moved = {"id": "room-3", "number": 3, "rects": [[21, 1, 4, 3], [21, 4, 2, 2]]}
    assert found["room-3"] == known("room-1") | moved
    assert "trap-1" not in found and len(found) == len(FEATURES) + 1

    edited.layers["Rooms"]["objects"].remove(room)
    assert edited.features()["room-3"]["rects"] == [[1, 4, 2, 2], [3, 4, 2, 2]]


def test_objects_added_by_hand(edited):
    edited.add("Traps", 2.9, 3.1, point=True)
    edited.add("Traps", 4, 3, {"Count": " 4 "}, name="rats", **{"class": " CREATURE"})
    door = edited.add("Doors", 0, 2, {"STATE": "Locked", "secret": "TRUE", "type": ""})
    door["properties"].append(
        {"name": "key", "type": "object", "value": edited.find("key-1")["id"]}
    )
    light = edited.add("Lights", 3, 3, {"radius": "3.5"})
    light["properties"].append({"name": "color", "type": "color", "value": "#ff102030"})
    edited.add("Rooms", 20, 0, polygon=outline((0, 0), (3, 0), (3, 1), (1, 1), (1, 3), (0, 3)))
    edited.add("Walls", 1, 1, width=SIDE, height=SIDE)
    edited.add("Rooms", text={"text": "to do"})
    edited.add_layer("TREASURES")
    edited.add("TREASURES", 1, 1)
    edited.add_layer("Object Layer 1")
    edited.add("Object Layer 1", 2, 1, type="Key")
    edited.add("Object Layer 1", 2, 1, type="spawn")
    assert list(edited.features().values())[len(FEATURES) :] == [
        {"id": "trap-2", "kind": "trap", "x": 2, "y": 3},
        {"id": "creature-2", "kind": "creature", "x": 4, "y": 3, "name": "rats", "count": 4},
        {"id": "door-4", "kind": "door", "x": 0, "y": 2}
        | {"state": "locked", "secret": True, "key": "key-1"},
        {"id": "light-3", "kind": "light", "x": 3, "y": 3, "radius": 3.5, "color": "#102030"},
        {"id": "room-3", "kind": "room", "rects": [[20, 0, 3, 1], [20, 1, 1, 2]]},
        {"id": "wall-2", "kind": "wall", "points": [[1, 1], [2, 1], [2, 2], [1, 2], [1, 1]]},
        {"id": "treasure-2", "kind": "treasure", "x": 1, "y": 1},
        {"id": "key-2", "kind": "key", "x": 2, "y": 1},
    ]
    before = edited.features()
    convert(edited.client, edited.path, edited.path.with_name("again.tmx"))
    text = edited.path.with_name("again.tmx").read_text()
    assert text.count("to do") == 1 and text.count('type="spawn"') == 2
    assert features_of(edited.client, edited.path.with_name("again.tmx")) == list(before.values())


def test_layers_may_be_renamed_regrouped_and_offset(edited):
    edited.group["layers"].remove(edited.layers["Keys"])
    edited.layers["Keys"] |= {"name": "Schlüssel", "visible": False, "offsetx": SIDE}
    mine = {"type": "group", "name": "Mine", "offsety": -SIDE, "layers": [edited.layers["Keys"]]}
    edited.map["layers"].insert(0, mine)
    edited.map["layers"] = [{"type": "group", "offsetx": 99, "layers": edited.map["layers"]}]
    edited.layers["Traps"]["properties"].append({"name": "author", "value": "Kim"})
    found = edited.features()
    assert found == {each["id"]: each for each in FEATURES} | {
        "key-1": known("key-1") | {"x": 2, "y": 4}
    }
    convert(edited.client, edited.path, edited.path)
    assert "Mine" not in edited.path.read_text() and "Kim" in edited.path.read_text()
    assert features_of(edited.client, edited.path) == list(found.values())


@pytest.mark.parametrize(
    ("shape", "corner"),
    [
        ({"orientation": "orthogonal"}, [40, 8]),
        ({"orientation": "isometric"}, [20, 8]),
        ({"orientation": "staggered", "staggeraxis": "y", "staggerindex": "odd"}, [42, 5]),
    ],
)
def test_a_games_own_objects_stay_its_own(client, tmp_path, shape, corner):
    door = {"id": 7, "type": "door", "x": 1.5, "y": 2}
    door["properties"] = [{"name": "state", "type": "string", "value": "ajar"}]
    doors = {"type": "objectgroup", "name": "Doors", "objects": [door]}
    sheet = numbered_sheet(tmp_path / "art.png", 2, 2)
    game = tiled_map([tile_layer("floor", 2, [1, 2, 3, 4]), doors], [sheet], tilewidth=8, **shape)
    path = save(tmp_path / "game.json", game)
    assert features_of(client, path) == []
    game["properties"] = [{"name": "mapwright", "value": json.dumps({"features": FEATURES})}]
    save(path, game)
    client.call(
        "map.optimize",
        input={"path": str(path)},
        optimizer="pack",
        options={"factor": 2},
        outputs=[{"path": str(path)}],
    )
    _, own, group, *_ = load(path)["layers"]
    assert own["objects"] == [door | {"x": 3, "y": 4}]
    ours = group["layers"][2]["objects"][0]
    assert ours["id"] == 8 and [ours["x"] / 2, ours["y"] / 2] == corner
    assert features_of(client, export_by_tiled(path, tmp_path / "saved.tmx")) == FEATURES


def test_an_infinite_map_in_the_built_in_art(client, tmp_path):
    features = [{"id": "r", "kind": "room", "rects": [[-20, -3, 2, 1]]}]
    tiles = {"-20,-3": "interior-bed", "-19,-3": "floor"}
    source = save(tmp_path / "in.gemap", {"tiles": tiles, "mapwright": {"features": features}})
    convert(client, source, tmp_path / "out.json")
    written = load(tmp_path / "out.json")
    assert written["infinite"] and written["tilewidth"] != SIDE
    assert (
        layer_named(written, "Features")["layers"][0]["objects"][0]["x"]
        == -20 * written["tilewidth"]
    )
    assert features_of(client, tmp_path / "out.json") == features


def test_a_malformed_feature_is_named(edited):
    door = edited.find("door-1")
    for change, cause in [
        ({"properties": [{"name": "state", "value": "ajar"}]}, 'state is "ajar"'),
        ({"properties": [{"name": "loot:json", "value": "[1,"}]}, "loot:json: "),
        ({"polyline": outline((0, 0), (1, 0), (2, 0))}, "points is "),
        ({"x": 1e300}, "its x or y is more than"),
    ]:
        broken = door | change
        broken["properties"] = [{"name": "id", "value": "door-1"}, *change.get("properties", [])]
        edited.layers["Doors"]["objects"][0] = broken
        assert f'tomb.json: layer "Doors": object 1: feature "door-1": {cause}' in edited.refusal()


def test_a_game_that_takes_every_layer_for_tiles_gets_no_others(edited):
    tiles = edited.map["layers"][0]
    refusing = [*edited.map["properties"], {"name": "featureLayers", "value": False}]
    reldens = [tiles | {"name": "house-change-points"}, edited.group]
    for change in {"properties": refusing}, {"layers": reldens}:
        convert(edited.client, save(edited.path, edited.map | change), edited.path)
        assert [each["type"] for each in load(edited.path)["layers"]] == ["tilelayer"]
        assert features_of(edited.client, edited.path) == FEATURES
