"""Towns stamped from a tileset: our own village, and Reldens' town where it is installed."""

import os
import random
import re
import shutil

import pytest

from support.daemon import Refusal
from support.kits import Kit
from support.maps import (
    cells_of,
    difference,
    export_by_tiled,
    load,
    picture,
    properties,
    rasterize,
    save,
)
from support.places import VILLAGE, reldens, rounds
from support.towns import box, check_town, instances, wishes


@pytest.fixture(params=["village", "town"])
def config(request):
    if request.param == "village":
        return VILLAGE / "village.json"
    return reldens("layer-elements-composite/map-composite-data.json")


@pytest.fixture
def village(tmp_path):
    return shutil.copytree(VILLAGE, tmp_path / "kit") / "village.json"


def composite_of(config):
    return load(config.parent / load(config)["compositeElementsFile"])


def generate(client, folder, config, seed=1, **params):
    outputs = [{"path": folder / "map.json"}]
    client.ask(
        "map.generate",
        archetype="composite",
        optionsFile=config,
        seed=seed,
        outputs=outputs,
        **params,
    )
    return load(folder / "map.json")


@pytest.mark.optimised
def test_many_towns_are_sound(client, tmp_path, config):
    elements = wishes(composite_of(config))
    edges = set()
    for seed in range(max(rounds(100), 20)):
        town = generate(client, tmp_path, config, seed)
        road = check_town(town, elements)
        last = town["width"] - 1
        edges |= {
            (axis, cell[axis] > 0) for cell in road for axis in (0, 1) if cell[axis] in (0, last)
        }
        blobs = [(x, y) for x, y in road if all((x + i % 4, y + i // 4) in road for i in range(16))]
        assert not blobs, seed
        assert client.ask("map.validate", input={"path": tmp_path / "map.json"})["valid"], seed
    assert len(edges) == 4


def test_tiled_opens_the_town_and_draws_our_pixels(daemon, tmp_path, config):
    made = daemon.json("generate", "composite", "--options", config, "--seed", 1, "-o", "out/")
    assert not made["warnings"]
    path = tmp_path / "out" / f"{made['maps'][0]['name']}.json"
    daemon.cli("render", path, "-o", "town.png")
    assert len(load(export_by_tiled(path, tmp_path / "again.json"))["layers"]) == len(
        load(path)["layers"]
    )
    assert difference(picture(tmp_path / "town.png"), rasterize(path, tmp_path)) == 0


def test_the_inn_stands_in_the_middle_of_a_closed_frame(client, tmp_path, village):
    town = generate(client, tmp_path, village, size="61x50")
    left, top, right, bottom = box(instances(town, ["inn-01"])["inn-01", 0])
    assert abs(left + right - 60) <= 1 and abs(top + bottom - 49) <= 1
    (frame,) = (each for each in town["layers"] if each["name"] == "collisions-map-border")
    assert len(cells_of(frame)) == 2 * (61 + 50) - 4


def test_every_door_has_a_change_point_and_a_return_point(client, tmp_path, village):
    town = generate(client, tmp_path, village)
    returns = properties(next(each for each in town["layers"] if each["name"] == "path"))
    doors = [each for each in town["layers"] if each["name"].endswith("-change-points")]
    assert len(doors) == 8
    for door in doors:
        ((name, index),) = properties(door).items()
        target = name.removeprefix("change-point-for-")
        assert door["data"][index]
        assert returns[f"return-point-for-{target}"] == index + town["width"]
        assert returns[f"return-point-x-{target}"] == index % town["width"]


def test_variations_move_nothing_else(client, tmp_path, village):
    plain = generate(client, tmp_path, village, options={"variableTilesPercentage": 0})
    varied = generate(client, tmp_path, village)
    others = [each["data"] for each in varied["layers"] if each["name"] != "ground-variations"]
    assert others == [each["data"] for each in plain["layers"]] and len(others) < len(
        varied["layers"]
    )


def test_a_size_that_cannot_hold_everything_is_refused(daemon, village):
    words = ["generate", "composite", "--options", village, "--size", "16x16", "-o", "a.json"]
    assert "ask for a larger size" in daemon.cli(*words, status=1).stderr


@pytest.mark.parametrize(
    ("quantity", "cause"),
    [("three", 'quantity is "three"; expected a whole number'), (10**9, "quantity is 1000000000")],
)
def test_a_wrong_quantity_is_named_with_its_layer(daemon, village, quantity, cause):
    composite = composite_of(village)
    composite["layers"][0]["properties"] = [{"name": "quantity", "value": quantity}]
    save(village.parent / "composite.json", composite)
    said = daemon.cli(
        "generate", "composite", "--options", village, "-o", "a.json", status=1
    ).stderr
    assert f'composite.json: layer "cottage-01-base": {cause}' in said


@pytest.mark.own_daemon
def test_a_maps_name_cannot_lead_out_of_the_folder(daemon, village, tmp_path):
    daemon.cli("generate", "composite", "--options", village, "--set", "mapName=../x", "-o", "out/")
    assert {path.name for path in tmp_path.iterdir()} == {"kit", "out"}
    assert len(list((tmp_path / "out").iterdir())) == 2


def edited(client, folder, seed, edits, **options):
    """The village, and the job's result."""
    result = client.ask(
        "map.generate",
        archetype="composite",
        optionsFile=VILLAGE / "village.json",
        seed=seed,
        options={"edits": edits, "reportElements": True} | options,
        outputs=[{"path": folder / "map.json"}],
    )
    return load(folder / "map.json"), result


def test_edits_move_and_remove_elements_and_keep_the_town_sound(client, tmp_path):
    config, done = VILLAGE / "village.json", 0
    elements = wishes(composite_of(config))
    for seed in range(12):
        rng = random.Random(seed)
        before = generate(client, tmp_path, config, seed)
        placed = instances(before, elements)
        moved, removed = rng.sample(sorted(placed), 2)
        x, y = rng.randrange(before["width"]), rng.randrange(before["height"])
        edits = [
            {"element": removed[0], "number": removed[1], "remove": True},
            {"element": moved[0], "number": moved[1], "x": x, "y": y},
        ]
        town, result = edited(client, tmp_path, seed, edits)
        if result["warnings"]:
            assert all(re.search("no path|nobody can reach", each) for each in result["warnings"])
            continue
        after = instances(town, elements)
        assert after.keys() == placed.keys() - {removed}
        assert (town["width"], town["height"]) == (before["width"], before["height"])
        for key, parts in after.items():
            assert key == moved or "-path" not in parts or parts == placed[key]
        fewer = elements[removed[0]] | {"quantity": elements[removed[0]]["quantity"] - 1}
        check_town(
            town, {k: v for k, v in (elements | {removed[0]: fewer}).items() if v["quantity"]}
        )
        done += after[moved] != placed[moved]
    assert done >= 8


@pytest.mark.parametrize(
    ("stale", "warning"),
    [
        ({"element": "gone-01", "remove": True}, 'removes "gone-01" #0 was skipped: it is not on'),
        ({"number": 999, "x": 3, "y": 3}, 'moves "house-01" #999 was skipped: it is not on'),
        ({"x": 3, "y": 4000}, "3,4000 lies outside the map"),
        ({"map": "elsewhere", "remove": True}, 'there is no map "elsewhere"'),
    ],
)
def test_an_edit_that_lost_its_element_leaves_the_others_standing(client, tmp_path, stale, warning):
    good = [{"element": "cottage-01", "remove": True}, {"element": "house-01", "x": 4, "y": 4}]
    wanted, result = edited(client, tmp_path, 1, good)
    assert not result["warnings"] and wanted != edited(client, tmp_path, 1, [])[0]
    town, result = edited(client, tmp_path, 1, [good[0], {"element": "house-01"} | stale, good[1]])
    assert town == wanted
    assert [warning in each for each in result["warnings"]] == [True]
    assert [each["index"] for each in result["report"]["skippedEdits"]] == [1]


def test_an_edit_that_fails_half_way_leaves_no_trace(client, tmp_path):
    kit = Kit(tmp_path)
    kit.tile("road", "pathTile")
    kit.house(quantity=4, freeSpaceAround=1).block("rock-01", 3, 3, quantity=6)
    skipped = 0
    for seed in range(10):
        rng = random.Random(seed)
        edits = [
            {"element": name, "number": rng.randrange(4)}
            | {"x": rng.randrange(18), "y": rng.randrange(18)}
            for name in ["house-01", "rock-01"] * 4
        ]
        params = {"seed": seed, "size": "18x18", "mainPathSize": 1, "blockMapBorder": True}
        report = client.ask("map.generate", **kit.request(edits=edits, **params)).get("report", {})
        with_all = load(tmp_path / "out/map.json")
        for each in reversed(report.get("skippedEdits", [])):
            del edits[each["index"]]
            skipped += 1
        assert not client.ask("map.generate", **kit.request(edits=edits, **params))["warnings"]
        assert load(tmp_path / "out/map.json") == with_all
    assert skipped >= 5


def test_an_edit_that_says_nothing_is_refused(client, tmp_path):
    with pytest.raises(Refusal, match=r"edits\[0\]: give either x and y, or remove"):
        edited(client, tmp_path, 1, [{"element": "house-01", "x": 3}])


def test_a_path_layer_lies_under_a_door_and_over_a_lawn(client, tmp_path):
    kit = Kit(tmp_path)
    kit.tile("road", "pathTile")
    kit.layer("hut-01-base", {(1, 0): kit.tile("lawn"), (1, 1): kit.tile("lawn")}, quantity=1)
    kit.layer("hut-01-change-points", {(1, 0): kit.tile("door")})
    kit.layer("hut-01-path", {(1, 0): 1, (1, 1): 1})
    kit.make(client, mainPathSize=1)
    names = [each["name"] for each in load(tmp_path / "out/map.json")["layers"]]
    assert names[-3:] == ["hut-010-base", "hut-010-path", "hut-010-change-points"]


def test_a_warm_worker_notices_a_composite_that_changed_in_place(client, tmp_path, village):
    path = village.parent / "composite.json"
    first = generate(client, tmp_path, village)
    assert generate(client, tmp_path, village) == first
    stamp, text = path.stat(), path.read_text()
    path.write_text(text.replace('"house-01', '"hovel-01'))
    os.utime(path, ns=(stamp.st_atime_ns, stamp.st_mtime_ns))
    names = [layer["name"] for layer in generate(client, tmp_path, village)["layers"]]
    assert any("hovel-01" in name for name in names)
    path.write_text(text)
    assert generate(client, tmp_path, village) == first
