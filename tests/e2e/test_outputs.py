"""Where a job writes, and that users' text stays text in what it writes."""

import base64
import json
import os
from xml.etree import ElementTree

import pytest

from support.maps import (
    files_under,
    load,
    numbered_sheet,
    properties,
    run_tiled,
    save,
    tile_layer,
    tiled_map,
)

ESCAPES = ["../../up", "..\\..\\up", "..", "{}/absolute", "a/../../../up"]
MARKUP = "</text><script>alert(1)</script>]]>&amp;\"'\\"
CONTROLS = "\x1b]0;x\x07\x9b2J\u202e"


@pytest.fixture
def source(tmp_path):
    sheet = numbered_sheet(tmp_path / "sheet.png", 2, 2)
    return save(tmp_path / "in.json", tiled_map([tile_layer("a", 2, [1, 2])], [sheet]))


@pytest.mark.parametrize("name", ESCAPES)
def test_a_name_in_a_file_leads_nowhere(daemon, tmp_path, source, kit, name):
    data, name = load(source), name.format(tmp_path)
    data["tilesets"][0]["name"] = data["layers"][0]["name"] = name
    save(source, data)
    save(tmp_path / "a.gemap", {"worldName": name, "tiles": {"0,0": name, "1,0": "wall"}})
    save(tmp_path / "plan.json", {"title": name, "levels": 2, "rooms": [{"id": name}, {}]})
    door = {"compositeFileNames": "inside", "subMapName": name}
    type(kit)(tmp_path, "inside").house(quantity=1).write()
    kit.house(quantity=1, door=door)
    config = kit.request(mapsInformation=[{"mapName": name}], associationsProperties={})
    before = files_under(tmp_path)
    for words in [
        ("convert", source, "x/y/out/"),
        ("optimize", source, "-o", "x/y/out/"),
        ("convert", "a.gemap", "x/y/out/", "--format", "tmx"),
        ("generate", "plan", "--options", "plan.json", "-o", "x/y/out/"),
        ("generate", "composite", "--options", config["optionsFile"], "-o", "x/y/out/"),
    ]:
        written = [each["path"] for each in daemon.json(*words)["files"]]
        assert {os.path.dirname(path) for path in written} == {"x/y/out"}
    assert {path.parent for path in files_under(tmp_path).keys() - before} == {tmp_path / "x/y/out"}


def test_a_link_in_the_output_folder_is_not_written_through(daemon, tmp_path, source):
    (tmp_path / "out").mkdir()
    (tmp_path / "precious").write_text("kept")
    (tmp_path / "out/sheet.png").symlink_to("../absent")
    daemon.cli("convert", source, "out/a.json")
    assert load(tmp_path / "out/a.json")["tilesets"][0]["image"] != "sheet.png"
    (tmp_path / "out/in.json").symlink_to("../precious")
    assert "a link" in daemon.cli("convert", source, "out/", status=1).stderr
    assert (tmp_path / "precious").read_text() == "kept" and not (tmp_path / "absent").exists()


def test_an_input_is_replaced_only_by_its_own_name(daemon, tmp_path, source):
    save(tmp_path / "options.json", {"doors": 5})
    (tmp_path / "alias.json").symlink_to(source)
    before = files_under(tmp_path)
    for words in [
        ("render", source, "-o", "sheet.png"),
        ("convert", source, "sheet.png", "--format", "text"),
        ("convert", source, "./"),
        ("convert", source, "alias.json"),
        ("generate", "dungeon", "--options", "options.json", "-o", "options.json"),
    ]:
        daemon.cli(*words, status=1)
        assert files_under(tmp_path) == before, words
    words = "describe", "a crypt", "--options", "options.json", "-o", "-", "--plan", "options.json"
    assert "one of the job's inputs" in daemon.cli(*words, status=1).stderr
    assert files_under(tmp_path) == before
    daemon.cli("optimize", source, "-o", source)
    assert load(source)["tilesets"][0]["tilecount"] < 4


def test_text_stays_text_in_svg_xml_and_json(daemon, tmp_path):
    layers = [{"id": "a", "name": MARKUP}]
    notes = {"sites": [], "cells": {"0,0": {"note": MARKUP}}, "tiles": {"odd": {"glyph": "<"}}}
    tiles = {"a": {"0,0": "floor", "1,0": "odd", "2,0": MARKUP}}
    data = {"worldName": MARKUP, "layers": layers, "layerTiles": tiles, "mapwright": notes}
    save(tmp_path / "a.gemap", data)
    for format in "glyph-svg", "art-svg", "tiled-tmx":
        daemon.cli("convert", "a.gemap", "out", "--format", format)
        tree = list(ElementTree.parse(tmp_path / "out").iter())
        assert not any(element.tag.endswith("script") for element in tree)
    assert MARKUP in [element.get("name") for element in tree]
    daemon.cli("convert", "out", "b.json")
    assert load(tmp_path / "b.json")["layers"][0]["name"] == MARKUP


def test_text_stays_text_on_the_terminal(daemon, tmp_path):
    name = f"evil{CONTROLS}"
    save(tmp_path / f"{name}.gemap", {"worldName": name, "tiles": {"0,0": name, "1,0": "floor"}})
    save(tmp_path / "plan.json", {"title": name, "rooms": [{"id": name}], name: 1})
    campaign = daemon.json("campaign", "create", name)["campaign"]
    for words in [
        ("validate", f"{name}.gemap"),
        ("explain", f"{name}.gemap"),
        ("convert", f"{name}.gemap", "out/"),
        ("describe", f"a crypt with {name}", "-o", "a.gemap"),
        ("campaign", "generate", campaign, "plan", "--options", "plan.json"),
        ("campaign", "list"),
        ("campaign", "show", campaign),
        ("party", "show", campaign),
    ]:
        for flags in [], ["--json"]:
            done = daemon.cli(*words, *flags, status=None)
            assert done.returncode != 2 and not set("\x1b\x07\x9b\u202e") & set(
                done.stdout + done.stderr
            )
    assert (
        json.loads(daemon.cli("campaign", "list", "--json").stdout)["campaigns"][0]["name"] == name
    )


@pytest.mark.parametrize("name", ["grid.txt", "picture.png"])
@pytest.mark.parametrize("command", ["convert", "repair"])
def test_a_format_that_is_only_read_goes_to_standard_output_as_text(
    daemon, tmp_path, command, name
):
    (tmp_path / "grid.txt").write_text("#####\n#<.$#\n#####\n")
    daemon.cli("convert", "grid.txt", "picture.png")
    words = [command, name, *["-o"] * (command == "repair")]
    daemon.cli(*words, "out.txt")
    assert daemon.cli(*words, "-").stdout == (tmp_path / "out.txt").read_text() != ""


def test_missing_folders_are_made(daemon, table, tmp_path, source):
    daemon.cli("convert", source, "a/b/map.tmx")
    daemon.cli("describe", "a crypt", "-o", "c/d/map.png", "--plan", "e/f/plan.json")
    daemon.cli("campaign", "export", table.id, "g/h/backup.sqlite")
    made = {str(path.relative_to(tmp_path)) for path in tmp_path.glob("?/?/*")}
    assert made == {
        *("a/b/map.tmx", "a/b/sheet.png", "c/d/map.png", "e/f/plan.json", "g/h/backup.sqlite")
    }
    assert load(tmp_path / "e/f/plan.json")["rooms"]


@pytest.mark.parametrize(
    "words",
    [
        ["-o", "new/a.gemap", "--plan", "new/a.gemap"],
        ["-o", "new/a.gemap", "--plan", "options.json"],
        ["-o", "new/a.gemap", "--plan", "options.json/plan.json"],
        ["-o", "new/a.gemap", "--plan", "."],
        ["-o", "options.json", "--plan", "new/plan.json"],
        ["-o", "new/a.png", "--theme", "pink", "--plan", "new/plan.json"],
        ["-o", "new/", "-o", "a.png", "--scale", 9999],
    ],
)
def test_a_refused_command_writes_nothing(daemon, tmp_path, words):
    save(tmp_path / "options.json", {})
    done = daemon.cli("describe", "a crypt", "--options", "options.json", *words, status=None)
    assert done.returncode and not done.stdout
    assert os.listdir(tmp_path) == ["options.json"] and load(tmp_path / "options.json") == {}


@pytest.mark.own_daemon
def test_nothing_is_written_into_the_data_folder(daemon, table, tmp_path, source):
    table.generate(name="Crypt")
    daemon.stop()
    daemon.start()
    (tmp_path / "link").symlink_to(daemon.data)
    before = files_under(daemon.data)
    for place in daemon.data, "link", "nowhere/../link":
        path = f"{place}/campaigns/test.sqlite"
        for words in [
            ("generate", "dungeon", "-o", path, "--format", "png", "--force"),
            ("convert", source, f"{place}/campaigns/access.json"),
            ("convert", source, f"{place}/new/"),
            ("describe", "a crypt", "--plan", path),
            ("tileset", "detect", "sheet.png", "--tile-size", 4, "-o", place),
            ("campaign", "export", table.id, f"{place}/backup.sqlite"),
        ]:
            assert "data folder" in daemon.cli(*words, status=1).stderr, words
    daemon.stop()
    assert files_under(daemon.data) == before and not (daemon.data / "new").exists()


@pytest.mark.parametrize("name", ["龙" * 85, "🐉" * 180, "x" * 180])
def test_a_long_name_gives_files_that_find_each_other(daemon, table, tmp_path, name):
    table.generate(name=name, options={"levels": 3})
    for format in "json", "tmx", "gemap":
        words = ["campaign", "write", table.id, name, "--depth", 9, "--format", format]
        files = [each for each in daemon.json(*words, "-o", f"{format}/")["files"] if "map" in each]
        assert len({each["path"] for each in files}) == 3
        for each in files:
            findings = daemon.json("validate", each["path"])["findings"]
            assert "stairs" not in [finding["rule"] for finding in findings]
    assert load(tmp_path / files[0]["path"])["worldName"] == name


def test_a_sheet_and_a_floor_fit_beside_the_longest_name(daemon, tmp_path, source):
    name = "龙" * 83 + ".json"
    daemon.cli("optimize", source, "-o", name)
    assert (tmp_path / load(tmp_path / name)["tilesets"][0]["image"]).exists()
    daemon.cli("generate", "dungeon", "--seed", 1, "--set", "levels=2", "-o", name)
    assert "stairs" not in daemon.cli("validate", name).stdout


def test_a_missing_sheet_stops_only_what_needs_its_pixels(daemon, tmp_path, source):
    (tmp_path / "sheet.png").rename(tmp_path / "away.png")
    assert "sheet.png is missing" in daemon.cli("convert", source, "out/a.tmx").stderr
    daemon.cli("convert", "out/a.tmx", "b.json", "-o", "b.gemap")
    assert load(tmp_path / "b.json")["tilesets"][0]["image"] == "sheet.png"
    for words in ("render", source, "-o", "c.png"), ("optimize", source, "-o", "c.json"):
        assert "sheet.png" in daemon.cli(*words, status=1).stderr
    (tmp_path / "away.png").rename(tmp_path / "sheet.png")
    daemon.cli("render", "out/a.tmx", "-o", "c.png")


@pytest.mark.parametrize("extension", ["json", "tmx"])
def test_a_map_repaired_in_place_keeps_its_links_to_other_files(daemon, tmp_path, extension):
    (tmp_path / "art").mkdir()
    (tmp_path / "maps").mkdir()
    shared, own = (numbered_sheet(tmp_path / f"art/{name}.png", 2, 2) for name in ("a", "b"))
    shared["tiles"] = [
        {"id": id, "properties": [{"name": "meaning", "type": "string", "value": meaning}]}
        for id, meaning in enumerate(["wall", "floor"])
    ]
    save(tmp_path / "art/a.tsj", shared | {"type": "tileset"})
    thing = {"name": "Chest", "gid": 3, "width": 4, "height": 4}
    chest = {"type": "template", "tileset": {"firstgid": 1, "source": "a.tsj"}, "object": thing}
    save(tmp_path / "art/chest.tj", chest)
    instance = {"id": 1, "template": "../art/chest.tj", "x": 4, "y": 8}
    tilesets = [{"firstgid": 1, "source": "../art/a.tsj"}, own | {"firstgid": 5}]
    own = tilesets[1] | {"image": "../art/b.png"}
    layers = [
        tile_layer("a", 3, [1, 1, 1, 1, 2, 1, 0, 1, 1]),
        {"type": "objectgroup", "name": "b", "objects": [instance]},
    ]
    path = save(tmp_path / "maps/a.json", tiled_map(layers, [tilesets[0], own]))
    if extension == "tmx":
        run_tiled("tiled", "--export-map", path, path.with_suffix(".tmx"))
    before = files_under(tmp_path).keys()
    subject = path.with_suffix(f".{extension}")
    result = daemon.json("repair", subject, "-o", subject)
    assert result["report"]["changeCount"] == 1 and result["warnings"] == []
    assert files_under(tmp_path).keys() == before
    if extension == "tmx":
        run_tiled("tiled", "--export-map", subject, path)
    after = load(path)
    assert after["tilesets"][0] == tilesets[0] and after["tilesets"][1]["image"] == own["image"]
    assert after["layers"][1]["objects"] == [instance]
    assert after["layers"][0]["data"] == [1, 1, 1, 1, 2, 1, 1, 1, 1]


def test_a_file_property_leads_to_its_file_from_every_output(daemon, tmp_path, source):
    def music(path="sounds/a.ogg"):
        return {"properties": [{"name": "music", "type": "file", "value": path}]}

    data = load(source) | music()
    data["tilesets"][0]["tiles"] = [{"id": 0} | music()]
    things = [{"id": 1} | music(), {"id": 2} | music("/usr/b.ogg")]
    data["layers"].append({"type": "objectgroup", "name": "b", "objects": things})
    save(source, data)
    daemon.cli("convert", source, "x/a.tmx", "-o", "y/z/a.json", "-o", "b.json")
    daemon.cli("convert", "x/a.tmx", "sounds/a.json")
    for name, path in [
        ("y/z/a.json", "../../sounds/a.ogg"),
        ("b.json", "sounds/a.ogg"),
        ("sounds/a.json", "a.ogg"),
    ]:
        after = load(tmp_path / name)
        owners = after, after["tilesets"][0]["tiles"][0], *after["layers"][1]["objects"]
        assert [properties(owner)["music"] for owner in owners] == [path] * 3 + ["/usr/b.ogg"]


def test_a_path_keeps_the_users_links_where_they_lead_the_right_way(daemon, tmp_path, source):
    (tmp_path / "far/away").mkdir(parents=True)
    (tmp_path / "link").symlink_to("far/away")
    for value, out, expected in [
        ("link/a.ogg", "x/a.json", "../link/a.ogg"),
        ("a.ogg", "link/a.json", "../../a.ogg"),
    ]:
        music = {"name": "music", "type": "file", "value": value}
        daemon.cli("convert", save(source, load(source) | {"properties": [music]}), out)
        assert properties(load(tmp_path / out))["music"] == expected


def test_a_windows_path_that_json_reads_as_a_tab_finds_its_sheet(daemon, tmp_path, source):
    (tmp_path / "art").mkdir()
    (tmp_path / "sheet.png").rename(tmp_path / "art/tiles.png")
    source.write_text(source.read_text().replace("sheet.png", r"art\tiles.png"))
    assert daemon.cli("convert", source, "out/a.json").stderr == ""
    assert load(tmp_path / "out/a.json")["tilesets"][0]["image"] == "tiles.png"


def test_a_slip_in_our_own_property_is_named_and_drops_no_notes(daemon, source):
    notes = {"name": "mapwright", "type": "string", "value": '{"environ": "cave",}'}
    save(source, load(source) | {"properties": [notes]})
    said = daemon.cli("convert", source, "a.gemap", status=1).stderr
    assert "property mapwright" in said and "trailing comma" in said


def test_without_a_folder_a_maps_sheets_come_back_with_it(client):
    result = client.call(
        "map.generate", archetype="town", seed=1, outputs=[{"format": "tiled-json"}]
    )
    town, *sheets = ({**file, "data": base64.b64decode(file["data"])} for file in result["files"])
    wanted = list(dict.fromkeys(each["image"] for each in json.loads(town["data"])["tilesets"]))
    assert [sheet["path"] for sheet in sheets] == wanted
    assert all(sheet["data"].startswith(b"\x89PNG") for sheet in sheets)
