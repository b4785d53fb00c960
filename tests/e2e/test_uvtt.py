"""Universal VTT, judged by its geometry."""

import base64
import io
import itertools
import json
import math
import os
import random
from collections import Counter

import pytest

from support.daemon import contents, inline
from support.maps import (
    difference,
    flood,
    gemap,
    load,
    numbered_sheet,
    picture,
    save,
    table,
    tile_layer,
    tiled_map,
)
from support.places import VILLAGE, rounds
from support.scenes import objects, thing

# Geometry is laid on this many points to a square.
FINE = 4
SEEDS = 20 if "MAPWRIGHT_SWEEP" in os.environ else 1
SMALL = {"format": "uvtt", "options": {"scale": 20}}


def export(client, data, **options):
    given = inline(data) if isinstance(data, dict) else {"path": data}
    result = client.call("map.convert", input=given, outputs=[SMALL | {"options": options}])
    return json.loads(contents(result)) | {"warnings": result["warnings"]}


def image_of(scene):
    image = picture(io.BytesIO(base64.b64decode(scene["image"], validate=True)))
    size, scale = scene["resolution"]["map_size"], scene["resolution"]["pixels_per_grid"]
    assert image.size == (size["x"] * scale, size["y"] * scale)
    return image


def pairs(line):
    return [(each["x"], each["y"]) for each in line]


def trace(line):
    """The fine points along a line. No flood passes between two that follow each other."""
    ends = [(round(x * FINE), round(y * FINE)) for x, y in pairs(line)]
    for (ax, ay), (bx, by) in itertools.pairwise(ends):
        steps = max(abs(bx - ax), abs(by - ay), 1)
        for i in range(steps + 1):
            yield round(ax + (bx - ax) * i / steps), round(ay + (by - ay) * i / steps)


def regions(cells):
    cells, found = set(cells), {}
    while cells:
        region = flood(start := next(iter(cells)), cells)
        found |= dict.fromkeys(region, start)
        cells -= region
    return found


def check_chains(scene):
    """No line ends where another does, and no piece is without length or goes on from the last."""
    lines = [pairs(line) for line in scene["line_of_sight"]]
    ends = Counter(end for line in lines for end in {line[0], line[-1]})
    assert max(ends.values(), default=1) == 1
    for line in lines:
        assert all(a != b for a, b in itertools.pairwise(line))
        for a, b, c in zip(line, line[1:], line[2:], strict=False):
            assert not any(
                a[i] == b[i] == c[i] and (a[1 - i] < b[1 - i]) == (b[1 - i] < c[1 - i])
                for i in (0, 1)
            )


def lay_out(scene):
    """All fine points, those of the walls, and those of the portals."""
    size = scene["resolution"]["map_size"]
    plane = {(x, y) for x in range(size["x"] * FINE + 1) for y in range(size["y"] * FINE + 1)}
    walls = {at for line in scene["line_of_sight"] for at in trace(line)}
    return plane, walls, {at for portal in scene["portals"] for at in trace(portal["bounds"])}


def middle(cell):
    return cell[0] * FINE + FINE // 2, cell[1] * FINE + FINE // 2


def check_geometry(scene, floors, doors, square=True):
    """Sight joins just the cells that a walk does, with the doors shut and with them open. Walls
    that are not `square` may cut into cells of floor."""
    plane, walls, gates = lay_out(scene)

    def inside(points):
        return {(x // FINE, y // FINE) for x, y in points if x % FINE and y % FINE}

    assert walls | gates <= plane
    assert not square or (not inside(walls) & (floors | doors) and inside(gates) <= doors)
    for lines, walkable in (walls | gates, floors), (walls, floors | doors):
        walk, sight = regions(walkable), regions(plane - lines)
        both = {(walk[at], sight[middle(at)]) for at in floors}
        assert len(both) == len({a for a, _ in both})
        # Through an open door that faces nothing, or the inside of a wall, sight may go further.
        assert lines is walls or len(both) == len({b for _, b in both})
    check_chains(scene)


def test_a_room_has_its_walls_through_the_middle_of_their_art(client):
    data = gemap("#####", "#...#", "#...#", "##+##")
    data["tiles"] |= {"1,1": "pillar", "2,1": "interior-table", "3,1": "interior-hearth"}
    data["mapwright"] = {"cells": {"1,2": {"note": "SECRET", "poi": "quest"}}}
    scene = export(client, data)
    assert scene["format"] == 0.3 and image_of(scene).size == (320, 256)
    [wall] = map(pairs, scene["line_of_sight"])
    assert wall == [(2, 3.5), (0.5, 3.5), (0.5, 0.5), (4.5, 0.5), (4.5, 3.5), (3, 3.5)]
    [portal], [pillar], [light] = (scene[k] for k in ("portals", "objects_line_of_sight", "lights"))
    assert pairs([*portal["bounds"], portal["position"]]) == [(2, 3.5), (3, 3.5), (2.5, 3.5)]
    assert portal["closed"] is True
    assert pillar[0] == pillar[-1] and all(1 < v < 2 for at in pairs(pillar) for v in at)
    assert light.keys() == {"position", "range", "intensity", "color", "shadows"}
    assert light["position"] == {"x": 3.5, "y": 1.5}
    del data["mapwright"]
    assert export(client, data) == scene


def test_any_scatter_of_walls_and_doors_is_sealed(client):
    for seed in range(rounds(60)):
        rng = random.Random(seed)
        weights = [rng.randint(2, 9), rng.randint(2, 9), 1, rng.randint(0, 2)]
        cells = {(x, y): rng.choices(".#+ ", weights)[0] for x in range(9) for y in range(7)}
        cells |= {(0, 0): "#", (8, 6): "."}
        names = {".": "floor", "#": "wall", "+": "door"}
        tiles = {f"{x - 20},{y + 7}": names.get(glyph) for (x, y), glyph in cells.items()}
        scene = export(client, {"tiles": tiles}, scale=20, renderer="glyph-png")
        image_of(scene)
        check_geometry(scene, *({at for at in cells if cells[at] == glyph} for glyph in ".+"))


def test_a_double_door_is_one_portal(client):
    scene = export(client, gemap("######", "#....#", "##++##", "#....#", "######"), scale=20)
    assert [pairs(each["bounds"]) for each in scene["portals"]] == [[(2, 2.5), (4, 2.5)]]
    check_chains(scene)


def generate(client, archetype, seed, **recipe):
    """The Universal VTT and the .gemap of the first map."""
    outputs = [SMALL, {"format": "gemap"}]
    made = client.call("map.generate", archetype=archetype, seed=seed, outputs=outputs, **recipe)
    return [json.loads(base64.b64decode(each["data"])) for each in made["files"]]


@pytest.mark.parametrize("archetype", ["dungeon", "cave", "castle", "building"])
def test_generated_maps_are_sealed(client, archetype):
    for seed in range(SEEDS):
        scene, glyphs = generate(client, archetype, seed, size="30x30")
        tiles, features = table(glyphs["tiles"]), glyphs["mapwright"]["features"]
        walls = {at for at in tiles if tiles[at] == "wall"}
        doors = {at for at in tiles if tiles[at] in ("door", "doorOpen")}
        secret = {(f["x"], f["y"]) for f in features if f.get("secret")}
        windows = {(f["x"], f["y"]) for f in features if f.get("type") == "window"}
        walls, doors = (walls | secret) - windows, (doors - secret) | windows
        image_of(scene)
        assert scene["portals"]
        check_geometry(scene, tiles.keys() - walls - doors, doors, square=False)


def test_the_wall_of_a_round_room_is_round(client):
    distances = {(x, y): math.hypot(x - 7, y - 7) for x in range(15) for y in range(15)}
    tiles = {
        f"{x},{y}": "floor" if d < 5.6 else "interior-round-wall" for (x, y), d in distances.items()
    }
    [wall] = export(client, {"tiles": tiles}, scale=20)["line_of_sight"]
    radii = [math.hypot(x - 7.5, y - 7.5) for x, y in pairs(wall)]
    assert min(radii) > 5.7 and max(radii) < min(radii) + 0.25


def test_a_towns_buildings_and_walls_block_sight_where_they_are_drawn(client):
    for seed in range(SEEDS):
        options = {"wallChance": 100, "environ": "grass"}
        scene, glyphs = generate(client, "town", seed, size="36x36", options=options)
        check_chains(scene)
        plane, walls, gates = lay_out(scene)
        sight = regions(plane - walls - gates)
        sizes = Counter(sight.values())
        poses = [
            notes["pose"] for notes in glyphs["mapwright"]["cells"].values() if "pose" in notes
        ]
        # The country, the streets, and one for each building.
        assert poses and sum(size > 2 for size in sizes.values()) >= len(poses) + 2
        assert sum(size > 30 * FINE**2 for size in sizes.values()) >= 2
        turns = {round(math.degrees(each["rotation"])) % 90 for each in scene["portals"]}
        # The door of a round tower or a mill faces out from its middle instead.
        assert len({pose[0] % 90 for pose in poses} - turns) <= 2


def test_a_large_map_keeps_the_smallest_grid(client):
    far = {"tiles": {"0,0": "wall", "899,0": "wall"}}
    scene = export(client, far, renderer="glyph-png")
    assert scene["resolution"]["pixels_per_grid"] == 20 and "18000 pixels" in scene["warnings"][0]


def test_a_collision_layer_makes_walls_on_the_maps_own_art(client, tmp_path):
    ring = [1, 1, 1, 1, 1, 0, 0, 1, 1, 1, 1, 1]
    layers = [tile_layer("ground", 4, [2] * 12), tile_layer("collisions", 4, ring, offsetx=-3)]
    data = tiled_map(layers, [numbered_sheet(tmp_path / "sheet.png", 2, 2)])
    scene = export(client, save(tmp_path / "a.json", data | {"tileheight": 6}), scale=8)
    assert image_of(scene).size == (80, 60) and len(scene["line_of_sight"]) == 1
    assert "raised from 8 to 20" in scene["warnings"][0]
    check_geometry(scene, {(1, 1), (2, 1)}, set())
    layers[1]["visible"] = False
    hidden = export(client, save(tmp_path / "a.json", data))
    assert hidden["line_of_sight"] == scene["line_of_sight"] and not hidden["warnings"]
    bare = export(client, save(tmp_path / "a.json", data | {"layers": layers[:1]}))
    assert hidden["image"] == bare["image"]


@pytest.mark.parametrize("renderer", ["tile-png", "art-png", "glyph-png"])
def test_hidden_walls_may_reach_past_what_is_shown(client, tmp_path, renderer):
    def layer(name, x, data, **more):
        chunk = {"x": x, "y": 0, "width": len(data), "height": 1, "data": data}
        return {"type": "tilelayer", "name": name, "chunks": [chunk]} | more

    layers = [
        layer("ground", 0, [1, 1]),
        layer("collisions", -1, [2, 0, 0, 2], visible=False),
        layer("sketch", 40, [2], visible=False),
    ]
    data = tiled_map(layers, [numbered_sheet(tmp_path / "sheet.png", 2, 2)], infinite=True)
    scene = export(client, save(tmp_path / "a.json", data), scale=20, renderer=renderer)
    assert image_of(scene).size == (80, 20) and scene["line_of_sight"]


def test_a_hidden_collision_layer_counts_for_validation_and_repair(daemon, tmp_path):
    floor = [{"name": "meaning", "type": "string", "value": "ground"}]
    layers = [
        tile_layer("ground", 5, [1] * 15, properties=floor),
        tile_layer("collisions", 5, [0, 0, 2, 0, 0] * 3, visible=False),
    ]
    save(tmp_path / "a.json", tiled_map(layers, [numbered_sheet(tmp_path / "sheet.png", 2, 2)]))
    assert "connectivity" in daemon.cli("validate", "a.json", status=None).stdout
    daemon.cli("optimize", "a.json", "--optimizer", "repair", "-o", "b.json")
    daemon.cli("validate", "b.json")


@pytest.mark.parametrize("renderer", ["art-png", "glyph-png"])
@pytest.mark.parametrize("ground", ["floor", "grass", "interior-boards-2"])
def test_a_trap_shows_as_the_floor_that_lies_there(client, ground, renderer):
    plain = {f"{x},{y}": ground for x in range(4) for y in range(3)} | {"0,0": "wall"}
    traps = dict.fromkeys(["1,0", "1,1", "2,1"], "trap")
    layers = [{"id": name, "name": name} for name in "ab"]
    expected = export(client, {"tiles": plain}, renderer=renderer)
    for data in (
        {"tiles": plain | traps},
        {"layers": layers, "layerTiles": {"a": plain, "b": traps}},
    ):
        assert export(client, data, renderer=renderer) == expected


def test_a_trap_is_hidden_with_no_floor_near_and_in_a_tiled_map(client, tmp_path):
    def corridor(middle):
        return {"tiles": {"0,0": "wall", "1,0": middle, "2,0": "wall"}}

    assert export(client, corridor("trap")) == export(client, corridor("floor"))
    sheet = numbered_sheet(tmp_path / "sheet.png", 2, 2)
    sheet["tiles"] = [
        {"id": 1, "properties": [{"name": "name", "type": "string", "value": "trap"}]}
    ]
    plain = tiled_map([tile_layer("ground", 3, [1, 1, 1])], [sheet])
    trapped = plain | {"layers": [tile_layer("ground", 3, [1, 2, 1]), objects(thing(2, 0, 4))]}
    scenes = [export(client, save(tmp_path / "a.json", each)) for each in (plain, trapped)]
    assert scenes[0] == scenes[1]


def test_an_undiscovered_point_has_no_art_and_no_light(client):
    meadow = {f"{x},{y}": "grass-1" for x in range(3) for y in range(3)}
    layers = [{"id": name, "name": name} for name in "ab"]

    def scene(data, **notes):
        point = {"poi": "landmark", "span": 2, "discoverable": True} | notes
        return export(client, data | {"mapwright": {"cells": {"1,1": point}}})

    flat = {"tiles": meadow | {"1,1": "camp"}}
    layered = {"layers": layers, "layerTiles": {"a": meadow, "b": {"1,1": "camp"}}}
    empty = export(client, {"tiles": meadow})
    assert scene(flat) == scene(layered) == empty
    for found in scene(layered, discovered=True), scene(layered, discoverable=False):
        assert len(found["lights"]) == 1 and found["image"] != empty["image"]


@pytest.mark.parametrize("extension", ["dd2vtt", "df2vtt", "uvtt"])
def test_the_picture_is_the_maps_own(daemon, tmp_path, extension):
    words = ["composite", "--options", VILLAGE / "village.json", "--seed", 1, "--scale", 20]
    daemon.cli("generate", *words, "-o", f"a.{extension}", "-o", "a.png")
    scene = load(tmp_path / f"a.{extension}")
    assert difference(image_of(scene), picture(tmp_path / "a.png")) == 0
    assert scene["line_of_sight"]


def test_a_map_that_cannot_be_written_is_refused(client):
    for data, cause in [
        ({"tiles": {}}, "no cells"),
        ({"tiles": {"0,0": "wall", "4000,0": "wall"}}, "the least that Foundry takes"),
        ({"tiles": {"0,0": "wall", "900000,900000": "wall"}}, "900001x900001 cells"),
    ]:
        assert cause in client.refusal("map.convert", input=inline(data), outputs=[SMALL]).message


def test_a_dungeon_looks_the_same_by_way_of_its_tiled_file(client, tmp_path):
    path, recipe = tmp_path / "a.json", {"archetype": "dungeon", "seed": 1, "size": "small"}
    made = client.call("map.generate", **recipe, outputs=[SMALL, {"path": path}])
    assert export(client, path, scale=20)["image"] == json.loads(contents(made))["image"]
