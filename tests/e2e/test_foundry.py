"""Foundry scenes, judged by Foundry's published typings and by their geometry."""

import base64
import copy
import json
import os

import pytest

from support.daemon import contents, inline
from support.foundry import check_scene, compile_scenes, constants
from support.maps import gemap, load, picture, save

KEEP = gemap("#########", "#..+..+.#", "#..+..#.#", "#..#..#.#", "#+#####+#")
KEEP["tiles"] |= {"4,3": "pillar", "5,0": "interior-window-h"}
FEATURES = [
    {"kind": "door", "x": 3, "y": 1, "state": "locked"},
    {"kind": "door", "x": 3, "y": 2, "state": "locked"},
    {"kind": "door", "x": 6, "y": 1, "secret": True},
    {"kind": "door", "x": 1, "y": 4, "type": "portcullis"},
    {"kind": "door", "x": 7, "y": 4, "state": "open"},
    {"kind": "light", "x": 1, "y": 1, "radius": 3, "color": "#102030"},
]


def keep(features=FEATURES, tiles=KEEP["tiles"], **notes):
    listed = [{"id": f"f{i}"} | each for i, each in enumerate(features)]
    return {"tiles": tiles, "mapwright": {"features": listed} | notes}


def export(client, data, view="gm"):
    """The scene, and the bytes of its picture."""
    outputs = [{"path": "keep.json", "format": "foundry", "options": {"scale": 20}}]
    result = client.call("map.convert", input=inline(data), view=view, files=[], outputs=outputs)
    files = {each["path"]: base64.b64decode(each["data"]) for each in result["files"]}
    scene = json.loads(files["keep.json"])
    return scene, files[scene["background"]["src"]]


def wrong_scenes(scene):
    for path, value in [
        (["walls", 0, "doors"], 1),
        (["walls", 0, "sight"], 1),
        (["walls", 0, "c"], [0, 0, 20]),
        (["grid", "size"], "20"),
        (["lights", 0, "config", "radius"], 5),
        (["environment", "globalLight", "enabled"], 1),
        (["darkness"], 1),
    ]:
        wrong = part = copy.deepcopy(scene)
        for key in path[:-1]:
            part = part[key]
        part[path[-1]] = value
        yield wrong


def test_a_scene_is_as_the_typings_say(client):
    scene, _ = export(client, keep(scale="2 m", lit=False))
    check_scene(scene)
    for wrong in wrong_scenes(scene):
        with pytest.raises(AssertionError):
            check_scene(wrong)

    def meaning(*c):
        [wall] = [each for each in scene["walls"] if tuple(each["c"]) in (c, c[2:] + c[:2])]
        groups = {"move": "MOVEMENT_TYPES", "sight": "SENSE_TYPES", "light": "SENSE_TYPES"}
        groups |= {"door": "DOOR_TYPES", "ds": "DOOR_STATES"}
        names = ({v: k for k, v in constants(f"WALL_{groups[f]}").items()}[wall[f]] for f in groups)
        return " ".join(names)

    assert meaning(70, 20, 70, 60) == "NORMAL NORMAL NORMAL DOOR LOCKED"
    assert meaning(130, 20, 130, 40) == "NORMAL NORMAL NORMAL SECRET CLOSED"
    assert meaning(20, 90, 40, 90) == "NORMAL NONE NONE DOOR CLOSED"
    assert meaning(140, 90, 160, 90) == "NORMAL NORMAL NORMAL DOOR OPEN"
    assert meaning(100, 10, 120, 10) == "NORMAL NONE NONE NONE CLOSED"
    assert meaning(88, 65, 92, 65) == "NORMAL LIMITED LIMITED NONE CLOSED"
    assert meaning(10, 10, 10, 90) == "NORMAL NORMAL NORMAL NONE CLOSED"
    square = constants("GRID_TYPES")["SQUARE"]
    assert scene["grid"] == {"type": square, "size": 20, "distance": 2, "units": "m"}
    assert (scene["width"], scene["height"], scene["padding"]) == (180, 100, 0)
    [light] = scene["lights"]
    assert (light["x"], light["y"]) == (30, 30)
    assert [light["config"][key] for key in ("dim", "bright", "color")] == [6, 3, "#102030"]
    environment = scene["environment"]
    assert environment["darknessLevel"] > 0.5 and not environment["globalLight"]["enabled"]


@pytest.mark.skipif("MAPWRIGHT_SWEEP" not in os.environ, reason="tsc takes seconds")
def test_scenes_compile_against_the_typings(client, tmp_path):
    scenes = [check_scene(export(client, keep())[0])]
    for archetype in "dungeon", "cave", "castle", "building", "scene", "town":
        outputs = [{"format": "foundry", "options": {"scale": 20}}]
        made = client.call("map.generate", archetype=archetype, seed=1, outputs=outputs)
        scenes.append(check_scene(json.loads(contents(made))))
    slips = [
        ("ds:", "state:"),
        ("size: 20", 'size: "20"'),
        ("DOOR_TYPES.SECRET", "DOOR_STATES.OPEN"),
    ]
    faults = compile_scenes(tmp_path, [scenes[0].replace(*slip) for slip in slips] + scenes)
    assert faults == {2, 3, 4}


def test_only_the_gms_walls_have_secrets(client):
    shown = [each | {"state": "closed"} for each in FEATURES[:2]] + FEATURES[3:]
    plain = keep(shown, KEEP["tiles"] | {"6,1": "wall"})
    scene, image = export(client, keep())
    assert image == export(client, plain)[1] and scene != export(client, plain)[0]
    assert export(client, keep(), "players") == export(client, plain, "players")


def test_a_drawn_door_is_an_opening_in_the_wall_beside_it(client):
    field = {f"{x},{y}": "floor" for x in range(6) for y in range(2)}
    wall = {"kind": "wall", "points": [[0, 1], [6, 1]]}
    door = {"kind": "door", "points": [[2, 1.05], [3, 1.05]], "secret": True, "state": "locked"}
    scene, _ = export(client, keep([wall, wall, door], field))
    assert sorted(
        (*sorted([w["c"][:2], w["c"][2:]]), w["door"], w["ds"]) for w in scene["walls"]
    ) == [
        ([0, 20], [40, 20], 0, 0),
        ([40, 20], [40, 21], 0, 0),
        ([40, 21], [60, 21], 2, 2),
        ([60, 20], [60, 21], 0, 0),
        ([60, 20], [120, 20], 0, 0),
    ]


def test_each_floor_is_a_scene_with_its_picture_beside_it(daemon, tmp_path):
    words = ["dungeon", "--seed", 1, "--size", "16x16", "--set", "levels=2", "--format", "foundry"]
    words += ["--style", "ink", "--scale", 8, "--folder", "worlds/my vale/"]
    said = daemon.cli("generate", *words, "-o", "Crypt #1.json", "-o", "gm.txt")
    assert "Data/worlds/my vale/Crypt-1-scene.png" in said.stdout + said.stderr
    assert "raised from 8 to 20" in said.stderr
    for name, image in ("Crypt #1", "Crypt-1-scene.png"), ("Crypt #1-2", "Crypt-1-2-scene.png"):
        scene, drawn = load(tmp_path / f"{name}.json"), picture(tmp_path / image)
        assert scene["background"]["src"] == f"worlds/my%20vale/{image}"
        assert drawn.size == (scene["width"], scene["height"]) and scene["grid"]["size"] == 20
        assert all(r == g == b for _, (r, g, b, _) in drawn.getcolors(999))
        assert not scene["environment"]["globalLight"]["enabled"]
    assert "#" in (tmp_path / "gm.txt").read_text()


def test_a_json_file_is_tileds_unless_foundry_is_named(daemon, tmp_path):
    save(tmp_path / "a.gemap", KEEP)
    daemon.cli("convert", "a.gemap", "b.json")
    assert "tilesets" in load(tmp_path / "b.json")
