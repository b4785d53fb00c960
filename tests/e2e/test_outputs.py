"""Where a job writes, and that users' text stays text in what it writes."""

import json
import os
from xml.etree import ElementTree

import pytest

from support.maps import load, numbered_sheet, save, tile_layer, tiled_map

ESCAPES = ["../../up", "..\\..\\up", "..", "{}/absolute", "a/../../../up"]
MARKUP = "</text><script>alert(1)</script>]]>&amp;\"'\\"
CONTROLS = "\x1b]0;x\x07\x9b2J\u202e"


def files_under(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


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
    assert "choose another for --plan" in daemon.cli(*words, status=1).stderr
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
