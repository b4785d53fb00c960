"""Maps into a campaign and out again, and the command line."""

import io
import json
import shutil

import pytest
from PIL import Image

from support.campaigns import Table
from support.daemon import contents
from support.maps import gemap
from support.places import SAMPLES, VILLAGE, reldens


def files_in(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def outputs(tmp_path, folder, extensions):
    (tmp_path / folder).mkdir()
    return [word for extension in extensions for word in ("-o", f"{folder}/map.{extension}")]


def check_round_trip(daemon, table, tmp_path, path, extensions):
    daemon.cli("convert", path, *outputs(tmp_path, "direct", extensions))
    node = daemon.json("campaign", "add", table.id, path)["node"]
    daemon.cli("campaign", "write", table.id, node, *outputs(tmp_path, "stored", extensions))
    assert files_in(tmp_path / "stored") == files_in(tmp_path / "direct")


@pytest.mark.parametrize(
    "path",
    [
        VILLAGE / "composite.json",
        *sorted(SAMPLES.glob("gemap/*-v[12].gemap")),
        *sorted(SAMPLES.glob("gemap/grand*.gemap")),
    ],
    ids=lambda path: path.name,
)
def test_a_map_comes_out_of_a_campaign_as_it_went_in(daemon, table, tmp_path, path):
    native = "json" if path.suffix == ".json" else "gemap"
    check_round_trip(daemon, table, tmp_path, path, [native, "png", "txt"])


def test_so_does_reldens_composite(daemon, table, tmp_path):
    path = reldens("layer-elements-composite/reldens-town-composite.json")
    check_round_trip(daemon, table, tmp_path, path, ["json", "gemap"])


def test_so_does_all_that_tiled_can_hold(daemon, table, tmp_path, busy):
    check_round_trip(daemon, table, tmp_path, busy, ["json", "png"])


@pytest.mark.parametrize(
    "recipe",
    [
        ["dungeon", "--set", "levels=3", "--size", "30x20"],
        ["composite", "--options", VILLAGE / "village.json"],
    ],
)
def test_generated_nodes_are_the_maps_of_their_seed(daemon, table, tmp_path, recipe):
    daemon.cli("generate", *recipe, "--seed", 5, "-o", "direct/", "--format", "png")
    node = daemon.json("campaign", "generate", table.id, *recipe, "--seed", 5)["node"]
    words = ["campaign", "write", table.id, node, "--depth", 9]
    daemon.cli(*words, "-o", "stored/", "--format", "png")
    assert files_in(tmp_path / "stored") == files_in(tmp_path / "direct")
    daemon.cli(*words, "-o", "maps/")
    for path in (tmp_path / "maps").glob("*.json"):
        daemon.cli("validate", path)
    assert not any("5" in each["name"] for each in table.call("campaign.get")["nodes"])


def test_a_node_needs_none_of_the_files_that_it_came_from(daemon, table, tmp_path):
    shutil.copytree(VILLAGE, tmp_path / "art")
    daemon.cli("render", "art/composite.json", "-o", "direct.png")
    daemon.cli("campaign", "add", table.id, "art/composite.json")
    (tmp_path / "art/nature.png").unlink()
    failed = daemon.cli("campaign", "add", table.id, "art/composite.json", status=1)
    assert "nature.png" in failed.stderr
    shutil.rmtree(tmp_path / "art")
    daemon.cli("campaign", "write", table.id, "composite", "-o", "stored.png")
    assert (tmp_path / "stored.png").read_bytes() == (tmp_path / "direct.png").read_bytes()


@pytest.mark.parametrize("extension", ["gemap", "json"])
def test_notes_and_own_tiles_survive_a_file(daemon, table, extension):
    table.add("a", environ="bog", kind="interior")
    table.apply(
        {"op": "tile.define", "node": "a", "name": "moss", "glyph": "苔", "meaning": "ground"},
        {"op": "paint", "node": "a", "x": 1, "y": 2, "tile": "moss", "span": 2},
        {"op": "note", "node": "a", "x": 1, "y": 2, "text": "<b>\n"},
    )
    daemon.cli("campaign", "write", table.id, "a", "-o", f"a.{extension}")
    node = table.call("node.import", input={"path": daemon.folder / f"a.{extension}"})["node"]
    first, second = (table.call("node.get", node=id) for id in ("a", node))
    for field in "name", "kind", "environ", "width", "height", "cells":
        assert first[field] == second[field]
    assert table.text(node) == table.text("a")


def test_a_session_at_the_command_line(daemon, tmp_path):
    def run(*words, **options):
        return daemon.cli("campaign", words[0], "the-road", *words[1:], **options).stdout

    assert daemon.cli("campaign", "create", "The Road").stdout == "the-road\n"
    run("add", "-", "--name", "Hall", input=json.dumps(gemap("....")))
    run("generate", "dungeon", "--parent", "Hall", "--at", "3,0", "--name", "Crypt")
    run("checkpoint", "start")
    run("paint", "Hall", "0,0,2,1", "water")
    run("note", "Hall", "0,0", "cold", "--as", "ada")
    run("edit", "data.set", "namespace=n", "key=k", "value=5")
    run("apply", "-", input='[{"op": "paint", "node": "Hall", "x": 2, "y": 0, "tile": "wall"}]')
    assert run("write", "Hall", "-o", "-") == "~~#.\n"
    assert run("data", "n") == 'k {"value":5}\n'
    assert 'cell 0,0 {"note":"cold"}' in run("show", "Hall")
    assert "    Crypt (48x32 interior, dungeon)" in run("show")
    assert "Crypt" not in run("show", "--role", "player")
    assert run("undo", "--as", "ada") == "revision 8: took back revision 5 (note)\n"
    run("redo", "--as", "ada")
    assert "note (taken back)" in run("history") and "start" in run("checkpoint")
    run("restore", "start")
    assert run("write", "Hall", "-o", "-") == "....\n"
    run("checkpoint", "start", "--delete")
    run("edit", "paint", "node=Hall", status=2)
    assert "overlay=true|false" in run("edit", "paint", "--help")
    Table(daemon.connect(client="tab"), "the-road").call("campaign.subscribe")
    assert run("who") == "gm        tab\n"
    assert "The Road, at revision 10" in daemon.cli("campaign", "list").stdout
    run("delete")
    assert daemon.cli("campaign", "list").stdout == ""


@pytest.mark.parametrize("format", ["tile-png", "art-png"])
def test_a_span_on_a_tiled_map_covers_its_square(table, format):
    node = table.generate(archetype="composite", optionsFile=VILLAGE / "village.json")
    table.do("rect", node=node, x=0, y=0, width=4, height=4, tile="lava")
    table.do("paint", node=node, x=1, y=1, tile="water-1", span=2)
    output = {"format": format, "options": {"scale": 8}}
    png = contents(table.call("node.export", node=node, outputs=[output]))
    image = Image.open(io.BytesIO(png)).convert("RGB")
    pixels = {(x, y): image.getpixel((8 * x + 4, 8 * y + 4)) for x in range(4) for y in range(4)}
    blue = {cell for cell, (red, _, blue) in pixels.items() if blue > red}
    assert blue == {(1, 1), (1, 2), (2, 1), (2, 2)}


@pytest.mark.parametrize("archetype", ["town", "plan"])
def test_the_sheet_of_an_export_does_not_replace_the_catalogs_art(table, tmp_path, archetype):
    options = {"rooms": [{"id": "hall"}]} if archetype == "plan" else {}
    path = tmp_path / "map.tmx"
    table.connection.call(
        "map.generate", archetype=archetype, seed=1, options=options, outputs=[{"path": path}]
    )
    node = table.call("node.import", input={"path": path})["node"]
    names = table.call("node.art", node=node)["tiles"]
    assert "0:0" in names and not {"grass-1", "floor"} & names.keys()
