"""A command that makes or reads several levels keeps all of them."""

import json

import pytest

from support import voxels
from support.maps import files_under, load, save

CRYPT = ["describe", "a dungeon with three levels", "--seed", 1]
DUNGEON = ["generate", "dungeon", "--seed", 1, "--size", "small", "--set", "levels=3"]
CASTLE = ["generate", "castle", "--seed", 1]


def targets(path):
    return {link["target"] for link in load(path)["mapwright"]["links"]}


def texts(daemon, name):
    return {z: daemon.cli("render", name, f"--z={z}", "-o", "-").stdout for z in (0, -1, -2)}


@pytest.mark.parametrize("words", [CRYPT, DUNGEON, CASTLE])
def test_the_other_floors_lie_beside_the_first_and_its_stairs_find_them(daemon, tmp_path, words):
    result = daemon.json(*words, "-o", "d.gemap", "-o", "d.png", "-o", "all/", "--format", "gemap")
    assert result["warnings"] == []
    for extension in "gemap", "png":
        names = {path.name for path in tmp_path.glob(f"*.{extension}")}
        assert names == {f"d.{extension}", f"d-2.{extension}", f"d-3.{extension}"}
    for file in result["files"][:3]:
        in_folder = load(tmp_path / f"all/{file['map']}.gemap")
        assert load(tmp_path / file["path"])["tiles"] == in_folder["tiles"]
        assert targets(tmp_path / file["path"]) <= {"d", "d-2", "d-3"}
        findings = daemon.json("validate", file["path"])["findings"]
        assert "stairs" not in [each["rule"] for each in findings]
    assert "d" in targets(tmp_path / "d-2.gemap") and "d-2" in targets(tmp_path / "d.gemap")


def test_sub_maps_lie_beside_a_named_map_under_their_own_names(daemon, client, tmp_path):
    job = {"archetype": "town", "seed": 1, "depth": 1, "cwd": tmp_path}
    result = client.call("map.generate", outputs=[{"path": "a/t.gemap"}], **job)
    names = {path.stem for path in (tmp_path / "a").iterdir()}
    assert len(names) == len(result["maps"]) > 3 and targets(tmp_path / "a/t.gemap") < names
    result = client.call("map.generate", outputs=[{"path": "b/t.gemap", "alone": True}], **job)
    assert [each["path"] for each in result["files"]] == ["b/t.gemap"] and not result["warnings"]


def test_a_format_that_holds_levels_takes_those_of_a_description(daemon, tmp_path):
    daemon.cli(*CRYPT, "-o", "d.gemap", "--format", "gemap-v3")
    assert [path.name for path in tmp_path.iterdir()] == ["d.gemap"]
    assert {z for z, _, _ in voxels.read((tmp_path / "d.gemap").read_bytes())[1]} == {0, -1, -2}


def test_the_floors_beside_a_map_join_a_campaign_with_it(daemon, table):
    daemon.cli(*CRYPT, "-o", "d.gemap")
    result = daemon.json("campaign", "add", table.id, "d.gemap", "--name", "Pit")
    assert (result["count"], result["warnings"]) == (3, [])
    names = [node["name"] for node in table.call("campaign.get")["nodes"]]
    assert names == ["Pit", "Pit (level 2)", "Pit (level 3)"]
    assert table.text(names[2]) == [
        line.rstrip() for line in daemon.cli("render", "d-3.gemap", "-o", "-").stdout.splitlines()
    ]


@pytest.fixture(params=["gemap-v3", "gemap"])
def crypt(request, daemon, tmp_path):
    daemon.cli(*DUNGEON, "-o", "3.gemap", "--format", "gemap-v3")
    daemon.cli("convert", "3.gemap", "c.gemap", "--format", request.param)
    return tmp_path / "c.gemap"


@pytest.mark.parametrize(("z", "out"), [(0, "c.gemap"), (-1, "other.gemap"), (-2, "c.gemap")])
def test_work_on_one_level_keeps_the_others_and_the_version(daemon, tmp_path, crypt, z, out):
    def notes(name, level):
        text = daemon.cli("convert", name, f"--z={level}", "-", "--format", "gemap").stdout
        whole = json.loads(text)
        return whole["worldName"], whole["mapwright"]["links"], whole["mapwright"]["start"]

    before, start = texts(daemon, crypt), crypt.read_bytes()[:2]
    places = [notes(crypt, level) for level in before]
    words = ["extend", crypt, "a vault", f"--z={z}", "--seed", 1]
    daemon.cli(*words, "-o", out, "-o", "level.txt")
    changed = (tmp_path / "level.txt").read_text()
    assert texts(daemon, out) == before | {z: changed} != before
    assert (tmp_path / out).read_bytes()[:2] == start
    assert [notes(out, level) for level in before] == places
    assert "Vault" in daemon.cli("explain", out, f"--z={z}").stdout


@pytest.mark.parametrize(
    "words",
    [
        ["repair", "--z=-1", "-o"],
        ["repair", "--read", "z=-1", "-o"],
        ["repair", "-o"],
        ["convert", "--z=-1"],
        ["convert", "--set", "z=-1"],
        ["convert"],
    ],
)
def test_a_sound_file_that_is_written_over_itself_stays_the_same(daemon, crypt, words):
    before, start = texts(daemon, crypt), crypt.read_bytes()[:2]
    daemon.cli(words[0], crypt, *words[1:], crypt)
    assert texts(daemon, crypt) == before and crypt.read_bytes()[:2] == start


def test_converting_one_level_to_another_file_takes_it_out(daemon, tmp_path, crypt):
    before = files_under(tmp_path)
    daemon.cli("convert", crypt, "--z=-1", "one.gemap")
    assert daemon.cli("render", "one.gemap", "-o", "-").stdout == texts(daemon, crypt)[-1]
    assert set(load(tmp_path / "one.gemap")["mapwright"]["layerZ"].values()) == {-1}
    assert before.items() < files_under(tmp_path).items()


@pytest.mark.parametrize("seed", range(4))
def test_each_of_several_staircases_arrives_where_the_plan_says(table, seed):
    rooms = [{"id": id, "level": 1 + (id > "b")} for id in "abcd"]
    ways = [{"from": a, "to": b} for a, b in ("ab", "cd", "ac", "bd")]
    job = {"archetype": "plan", "seed": seed, "options": {"rooms": rooms, "connections": ways}}
    report = table.call("node.generate", **job)["report"]
    top, below = (node["id"] for node in table.call("campaign.get")["nodes"])
    staircases = [each for each in report["connections"] if each.get("stairs")]
    assert len(staircases) == 2
    for each in staircases:
        upper, lower = {"node": top} | each["start"], {"node": below} | each["end"]
        for start, end in (upper, lower), (lower, upper):
            table.call("party.teleport", node=start["node"])
            table.do("reveal", node=start["node"])
            table.do("party.place", **start | {"x": start["x"] + 1})
            moved = table.call("party.move", x=start["x"], y=start["y"], answers={"force": "go"})
            assert end.items() <= moved.items()


def test_a_fault_on_any_floor_of_a_file_is_found_and_can_be_repaired_there(daemon, tmp_path, crypt):
    assert daemon.cli("validate", crypt).stderr == ""
    daemon.cli("convert", crypt, "2.gemap")
    data = load(tmp_path / "2.gemap")
    data["layerTiles"]["z-2"]["-5,-5"] = "floor"
    save(tmp_path / "2.gemap", data)
    errors = daemon.json("validate", "2.gemap", status=1)["findings"]
    assert {each["z"] for each in errors if each["severity"] == "error"} == {-2}
    assert "level -2: -5,-5: error" in daemon.cli("validate", "2.gemap", status=1).stdout
    daemon.cli("repair", "2.gemap", "--z=-2", "-o", "2.gemap")
    daemon.cli("validate", "2.gemap")
