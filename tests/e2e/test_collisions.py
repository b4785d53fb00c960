"""Maps that mark their walls as games do."""

import base64
import io
import json
import math
import os
import random
from pathlib import Path

import pytest

from support.campaigns import cells
from support.daemon import contents
from support.maps import numbered_sheet, picture, save, tile_layer, tiled_map
from support.play import Game

SIDE = 16
GRASS, STONE, MARKER, RAIL = 1, 2, 3, 4
FLIP_X, FLIP_DIAGONAL = 1 << 31, 1 << 29
WALL = {(3, 0), (3, 1), (3, 2)}
WHOLE = {"x": 0, "y": 0, "width": SIDE, "height": SIDE}
COLUMN = {"x": 48, "y": 0, "width": SIDE, "height": 48}


def load(path):
    return json.loads(Path(path).read_text())


def column(tile, rest=0):
    return [rest, rest, rest, tile, rest, rest, rest] * 3


def named(**values):
    types = {bool: "bool", int: "int", str: "string"}
    return [{"name": k, "type": types[type(v)], "value": v} for k, v in values.items()]


def objects(name, *items, **more):
    numbered = [{"id": i} | each for i, each in enumerate(items, 1)]
    return {"type": "objectgroup", "name": name, "objects": numbered} | more


def group(name, *layers, **more):
    return {"type": "group", "name": name, "layers": list(layers)} | more


def shaped(tile, *shapes, **more):
    return {"id": tile - 1, "objectgroup": objects("", *shapes)} | more


def points(*pairs):
    return [{"x": x, "y": y} for x, y in pairs]


def field(folder, *layers, tiles=(), sheet=None, ground=None, width=7, **more):
    """Grass with stone down column 3, which only the habit under test makes a wall."""
    tileset = numbered_sheet(folder / "sheet.png", 2, 2, SIDE) | {"tiles": list(tiles)}
    first = tile_layer("Ground", width, ground or column(STONE, GRASS))
    data = tiled_map([first, *layers], [tileset | (sheet or {})], SIDE, **more)
    return str(save(folder / "map.json", data))


HIDDEN = tile_layer("COLLISION Layer", 7, column(MARKER), visible=False)
HABITS = {
    "layer": {"layers": [group("Logic", group("Inner", HIDDEN))]},
    "objects": {"layers": [objects("Things", COLUMN | {"type": "collision"})]},
    "property": {"tiles": [{"id": STONE - 1, "properties": named(collides=True)}]},
    "shapes": {"tiles": [shaped(STONE, WHOLE)]},
}


def in_habit(folder, habit):
    return field(folder, *HABITS[habit].get("layers", []), tiles=HABITS[habit].get("tiles", []))


def write(client, path, format, method="map.convert", view="gm", options=None, **input):
    output = {"format": format, "options": options or {}}
    return contents(client.ask(method, input={"path": path} | input, outputs=[output], view=view))


def walls_in(text):
    rows = text.decode().splitlines()
    return {(x, y) for y, row in enumerate(rows) for x, glyph in enumerate(row) if glyph == "#"}


def blocked(client, path, **input):
    return walls_in(write(client, path, "text", "map.render", **input))


def validate(client, path, **input):
    return client.ask("map.validate", input={"path": path} | input)


def rules(report):
    return [(each["severity"], each["rule"]) for each in report["findings"]]


def repair(client, path):
    out = path.replace("map.json", "mended.json")
    client.ask("map.optimize", input={"path": path}, optimizer="repair", outputs=[{"path": out}])
    return out


def start(client, path, **input):
    game = Game(client)
    node = game.call("node.import", input={"path": path} | input)["node"]
    return game, node


def blocked_in(game, node):
    return set(dict(cells(game.call("node.get", node=node, blocked=True)["blocked"])))


def can_cross(game, node):
    game.put(node, 1, 1)
    game.call("party.move", x=5, y=1, answers={"fogged": "go"})
    return game.where() == (node, 5, 1)


def export(game, node, folder):
    game.call("node.export", node=node, outputs=[{"path": str(folder / "out.json")}])
    return str(folder / "out.json")


@pytest.mark.parametrize("habit", HABITS)
def test_each_habit_is_validated_repaired_exported_and_played(client, tmp_path, habit):
    path = in_habit(tmp_path, habit)
    report = client.call("map.validate", input={"path": path})
    assert rules(report) == [("error", "connectivity")]
    assert [each["habit"] for each in report["collisions"]["sources"]] == [habit]
    words = write(client, path, "explain", "map.render").decode()
    assert f"{report['collisions']['text']}: 3 blocked cells" in words
    assert blocked(client, path) == WALL == blocked(client, path, view="players")

    mended = repair(client, path)
    (gap,) = WALL - blocked(client, mended)
    assert validate(client, mended)["valid"]
    assert load(mended)["layers"][0]["data"][gap[1] * 7 + 3] == GRASS
    assert len(load(mended)["tilesets"]) == 1

    scene = json.loads(write(client, path, "uvtt", options={"scale": 20}))
    assert any(3 <= at["x"] <= 4 for line in scene["line_of_sight"] for at in line)
    tiles = json.loads(write(client, path, "gemap"))["tiles"]
    assert {at for at, tile in tiles.items() if tile == "wall"} == {"3,0", "3,1", "3,2"}

    game, node = start(client, path)
    assert blocked_in(game, node) == WALL and not can_cross(game, node)
    assert max(x for x, _ in game.sight(node)) == 3
    client.ask("map.convert", input={"path": path}, outputs=[{"path": str(tmp_path / "as.json")}])
    assert load(export(game, node, tmp_path))["layers"] == load(tmp_path / "as.json")["layers"]


def test_names_and_values_as_people_write_them(client, tmp_path):
    marking = ["Colliders", "collisionlayer", "wall_collision2", "Solid", "Kollision"]
    for name in [*marking, "No collision", "no-collisions", "nocollision", "Solid colour"]:
        path = field(tmp_path, tile_layer(name, 7, column(MARKER)))
        assert blocked(client, path) == (WALL if name in marking else set()), name
    true = [{"Collide": "TRUE"}, {"is_solid": 1}, {"blocked": ""}, {"walkable": False}]
    for values in [*true, {"collides": "false"}, {"solid": 0}, {"walkable": "yes"}]:
        expected = WALL if values in true else set()
        path = field(tmp_path, tiles=[{"id": STONE - 1, "properties": named(**values)}])
        assert blocked(client, path) == expected, values
    on_layer = tile_layer("Stones", 7, column(STONE), properties=named(collides=True))
    assert blocked(client, field(tmp_path, on_layer)) == WALL
    canopy = tile_layer("Above Player", 7, [STONE] * 21)
    assert blocked(client, field(tmp_path, canopy, **HABITS["property"])) == WALL
    filled = tile_layer("Collision", 7, column(STONE, GRASS), visible=False)
    assert blocked(client, field(tmp_path, filled)) == WALL


def test_objects_block_the_cells_that_they_cover(client, tmp_path):
    save(tmp_path / "t.tj", {"type": "template", "object": WHOLE | {"type": "Collider"}})
    ring = {(x, y) for x in range(1, 6) for y in range(3)}
    for layer, expected in [
        (objects("Collision", {"x": 45, "y": -2, "width": 22, "height": 53}), WALL),
        (objects("Collision", {"x": 64, "y": 0, "width": 48, "height": 16, "rotation": 90}), WALL),
        (group("Collisions", objects("a", COLUMN | {"x": 0}, offsetx=16), offsetx=32), WALL),
        (objects("Collision", COLUMN | {"y": 48, "gid": STONE}), WALL),
        (objects("Collision", {"x": 56, "y": 0, "polyline": points((0, 0), (0, 48))}), WALL),
        (objects("a", {"x": 16, "y": 16, "template": "t.tj"}), {(1, 1)}),
        (objects("Walls", COLUMN, WHOLE | {"name": "player"}), WALL),
        (objects("Collision", WHOLE | {"properties": named(isSensor=True)}), set()),
        (
            objects("Collision", {"x": 20, "y": 4, "width": 72, "height": 40, "ellipse": True}),
            ring - {(1, 0), (5, 0), (1, 2), (5, 2)},
        ),
    ]:
        assert blocked(client, field(tmp_path, layer)) == expected, layer


def test_objects_on_other_projections(client, tmp_path):
    # Isometric objects lie along the axes. On the others, this is round the middle of cell 3,1.
    for more, box, expected in [
        ({"orientation": "isometric", "tilewidth": 32}, COLUMN, WALL),
        ({"orientation": "staggered"}, {"x": 62, "y": 14, "width": 4, "height": 4}, {(3, 1)}),
        (
            {"orientation": "hexagonal", "hexsidelength": 8},
            {"x": 62, "y": 18, "width": 4, "height": 4},
            {(3, 1)},
        ),
    ]:
        game, node = start(client, field(tmp_path, objects("Collision", box), **more))
        assert blocked_in(game, node) == expected


def test_a_tiles_shapes_follow_its_flips_size_and_offset(client, tmp_path):
    trunk = shaped(STONE, {"x": 16, "y": 16, "width": 16, "height": 16})
    large = {"tilewidth": 32, "tileheight": 32, "columns": 1, "tilecount": 4}
    for flips, offset, expected in [(0, 0, (3, 1)), (FLIP_X, 0, (2, 1)), (0, -16, (3, 0))]:
        trees = tile_layer("Trees", 7, [0] * 9 + [STONE | flips] + [0] * 11)
        sheet = large | {"tileoffset": {"x": 0, "y": offset}}
        path = field(tmp_path, trees, tiles=[trunk], sheet=sheet, ground=[GRASS] * 21)
        assert blocked(client, path) == {expected} == blocked_in(*start(client, path))


@pytest.mark.parametrize("kind", ["tiles", "line"])
def test_a_thin_fence_bars_steps_and_takes_no_cell(client, tmp_path, kind):
    if kind == "tiles":
        rails = tile_layer("Rails", 7, column(RAIL | FLIP_DIAGONAL))
        path = field(tmp_path, rails, tiles=[shaped(RAIL, WHOLE | {"height": 3})])
    else:
        line = {"type": "collision-line", "x": 48, "y": 0, "polyline": points((0, 0), (0, 48))}
        path = field(tmp_path, objects("Things", line))
    report = validate(client, path)
    assert rules(report) == [("error", "connectivity")] and not blocked(client, path)
    game, node = start(client, path)
    assert game.call("node.get", node=node, blocked=True)["fences"] == [[[3, 0], [3, 3]]]
    assert not can_cross(game, node) and (6, 1) in game.sight(node)
    scene = json.loads(write(client, path, "uvtt", options={"scale": 20}))
    assert [{"x": 3, "y": 0}, {"x": 3, "y": 3}] in scene["line_of_sight"]
    assert validate(client, repair(client, path))["valid"]


def test_all_habits_count_unless_one_is_named(client, tmp_path):
    path = field(
        tmp_path,
        tile_layer("Collision", 7, [MARKER] + [0] * 20),
        tile_layer("Hedge", 7, [0] * 20 + [RAIL]),
        objects("Things", WHOLE | {"x": 16, "type": "Rock"}),
        tiles=[{"id": STONE - 1, "properties": named(collides=True, kind="cliff")}],
    )
    for choice, expected in {
        "auto": WALL | {(0, 0)},
        "layer": {(0, 0)},
        "property:kind=Cliff": WALL,
        "hedge, class:rock": {(6, 2), (1, 0)},
        "none": set(),
    }.items():
        assert blocked(client, path, collisions=choice) == expected, choice
    assert blocked_in(*start(client, path, collisions="Hedge")) == {(6, 2)}
    for choice in "shapes", "Hedges", "layer:rock":
        refusal = client.refusal("map.validate", input={"path": path, "collisions": choice})
        assert f'"{choice}" matches nothing' in refusal.message and '"Hedge"' in refusal.message


def test_scenery_is_no_error_unless_something_waits_there(client, tmp_path):
    pocket = objects("Collision", COLUMN | {"x": 28 * SIDE})
    for thing, expected in [
        ("Bird", [("warning", "scenery")]),
        ("NPC", [("error", "connectivity")]),
        ("Warp", [("warning", "warp")]),
    ]:
        things = objects(
            "Things", WHOLE | {"x": 29 * SIDE, "type": thing}, WHOLE | {"name": "Door"}
        )
        path = field(tmp_path, pocket, things, ground=[GRASS] * 90, width=30)
        assert rules(validate(client, path)) == expected
        assert (blocked(client, repair(client, path)) != blocked(client, path)) == (thing == "NPC")


def test_the_party_starts_at_the_spawn_and_a_ledge_is_a_way(client, tmp_path):
    ledge = objects("Collision", COLUMN | {"properties": named(enter_from="left")})
    spawn = objects("Things", {"name": "Spawn Point", "x": 100, "y": 40, "point": True})
    game, node = start(client, field(tmp_path, ledge, spawn))
    assert game.call("node.get", node=node)["start"] == {"x": 6, "y": 2} and can_cross(game, node)
    assert "start" not in json.dumps(load(export(game, node, tmp_path)).get("properties"))


def test_the_gm_changes_what_blocks_and_the_file_follows(client, tmp_path):
    outline = points((0, 0), (16, 0), (16, 48), (0, 48), (1, 24))
    for layers, tiles, layer, tile in [
        ([HIDDEN], [], HIDDEN["name"], "0:2"),
        ([objects("Collision", {"x": 48, "y": 0, "polygon": outline})], [], "blocked", "wall"),
        ([], HABITS["shapes"]["tiles"], "Ground", "0:1"),
    ]:
        game, node = start(client, field(tmp_path, *layers, tiles=tiles))
        game.do("erase", node=node, layer=layer, x=3, y=1)
        game.do("paint", node=node, layer=layer, x=6, y=2, tile=tile)
        out = export(game, node, tmp_path)
        assert blocked_in(game, node) == {(3, 0), (3, 2), (6, 2)} == blocked(client, out)
        assert can_cross(game, node) and validate(client, out)["valid"]
        assert [each["name"] for each in load(out)["layers"][1:]] == [e["name"] for e in layers]


def test_players_get_no_hidden_marks(daemon, tmp_path):
    path = field(tmp_path, HIDDEN, objects("Collision", WHOLE))
    game, node = start(daemon.connect(), path)
    game.put(node, 1, 1)
    game.do("layer.update", node=node, layer="blocked", visible=True)
    game.do("layer.add", node=node, name="Later")
    game.do("paint", node=node, layer="Later", x=1, y=0, tile="0:3")
    seen = game.join(daemon, role="player").call("node.get", node=node, blocked=True)
    assert not {"blocked", "fences", "collisions"} & set(seen)
    tiles = {tile for layer in seen["layers"] for _, tile in cells(layer["paint"])}
    assert tiles == {"0:0", "0:1", "0:3"}
    outputs = [{"format": "tiled-json"}]
    data = json.loads(
        contents(game.call("node.export", node=node, view="players", outputs=outputs))
    )
    assert [each["name"] for each in data["layers"]] == ["Layer 1", "Layer 2"]
    scene = json.loads(write(game.connection, path, "uvtt", options={"scale": 32}))
    image = picture(io.BytesIO(base64.b64decode(scene["image"])))
    assert max(red for red, *_ in image.getdata()) < 9 * (MARKER - 1)


def test_shapes_past_the_limit_are_refused(client, tmp_path):
    vast = objects("Collision", {"x": 0, "y": 0, "width": 1e10, "height": 1e10})
    data = tiled_map([vast], [], SIDE) | {"width": 10**8, "height": 10**8}
    refusal = client.refusal("map.validate", input={"path": str(save(tmp_path / "a.json", data))})
    assert "collision shapes cover more than" in refusal.message


def test_any_cut_through_any_shapes_reads_back(client, tmp_path):
    for seed in range(int(os.environ.get("MAPWRIGHT_SWEEP", "3"))):
        rng = random.Random(seed)
        shapes = []
        for kind in rng.choices(["polygon", "polyline", "ellipse", "rectangle"], k=3):
            angles = sorted(rng.uniform(0, math.tau) for _ in range(7))
            radii = [rng.uniform(10, 60) for _ in angles]
            star = [(r * math.cos(a), r * math.sin(a)) for r, a in zip(radii, angles, strict=True)]
            box = {"width": rng.uniform(1, 70), "height": rng.uniform(1, 70), kind: True}
            place = {"x": rng.uniform(0, 160), "y": rng.uniform(0, 160), "rotation": seed * 35}
            shapes.append(place | ({kind: points(*star)} if "poly" in kind else box))
        more = [{}, {"orientation": "isometric"}][seed % 2]
        path = field(
            tmp_path, objects("Collision", *shapes), ground=[GRASS] * 100, width=10, **more
        )
        game, node = start(client, path)
        for x, y in rng.sample([(x, y) for x in range(10) for y in range(10)], 12):
            game.do("erase", node=node, layer="blocked", x=x, y=y)
        again, other = start(client, export(game, node, tmp_path))
        assert blocked_in(again, other) == blocked_in(game, node), seed
        assert validate(client, repair(client, path))["valid"], seed
