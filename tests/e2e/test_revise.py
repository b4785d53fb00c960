"""A node's map goes out to a file, is edited there, and comes back; and the names of nodes."""

import json

import pytest
from tools.catalog import TILES

from support.campaigns import cells, check_sound
from support.maps import load, picture, run_tiled, save
from support.places import VILLAGE


def go_out(daemon, table, node, name="map.json"):
    daemon.cli("campaign", "write", table.id, node, "-o", name)
    return daemon.folder / name


def come_back(daemon, table, node, path, *flags):
    result = daemon.json("campaign", "add", table.id, path, "--replace", node, *flags)
    assert result["warnings"] == []
    state = table.state()
    check_sound(state)
    return state


def paint(path, at, name):
    """Replaces the stack of a cell, as someone would in Tiled."""
    data = load(path)
    tileset = data["tilesets"][0]
    id = list(TILES).index(name)
    for index, layer in enumerate(each for each in data["layers"] if "data" in each):
        layer["data"][at[1] * data["width"] + at[0]] = 0 if index else tileset["firstgid"] + id
    save(path, data)


def change_notes(path, change):
    data = load(path)
    (entry,) = (each for each in data["properties"] if each["name"] == "mapwright")
    notes = json.loads(entry["value"])
    change(notes)
    entry["value"] = json.dumps(notes)
    save(path, data)


def apart_from_details(state):
    return {
        key: {k: v for k, v in value.items() if k != "details"} if key[0] == "nodes" else value
        for key, value in state.items()
    }


def links(table, node):
    return dict(cells(table.call("node.get", node=node)["links"]))


@pytest.fixture
def town(table):
    """Some of its buildings have maps and some are sites, and it has been played in."""
    town = table.generate(archetype="town", size="large", depth=1, options={"budget": 6})
    at = table.call("campaign.get")["party"]
    table.apply(
        {"op": "note", "node": town, "x": 1, "y": 1, "text": "An ambush"},
        {"op": "marker.set", "id": "imp", "kind": "creature", "name": "Imp", "at": at},
        {"op": "tile.define", "node": town, "name": "moss", "meaning": "ground"},
        {"op": "node.update", "node": town, "lock": {"requires": "a pass"}},
        {"op": "reveal", "node": town, "x": 2, "y": 2, "width": 5, "height": 5},
    )
    node = table.call("node.get", node=town)
    assert node["sites"] and len(table.call("campaign.get")["nodes"]) > 4
    return town


@pytest.mark.parametrize("name", ["map.json", "map.tmx", "saved by Tiled"])
def test_a_map_that_comes_back_unchanged_changes_nothing(daemon, table, tmp_path, town, name):
    before = table.state()
    path = go_out(daemon, table, town, name if "." in name else "map.json")
    if "." not in name:
        run_tiled("tiled", "--export-map", path, path := tmp_path / "saved.tmx")
    assert apart_from_details(come_back(daemon, table, town, path)) == apart_from_details(before)


@pytest.mark.parametrize(
    "job",
    [
        {"archetype": "world", "size": "large", "depth": 2, "options": {"budget": 12}},
        {"archetype": "castle"},
        {"archetype": "describe", "options": {"text": "a dungeon with three levels"}},
        {"archetype": "composite", "optionsFile": VILLAGE / "village.json"},
    ],
    ids=lambda job: job["archetype"],
)
def test_every_node_of_a_tree_can_make_the_trip(daemon, table, job):
    table.generate(**job)
    before = apart_from_details(table.state())
    for node in table.call("campaign.get")["nodes"][:5]:
        after = come_back(daemon, table, node["id"], go_out(daemon, table, node["id"]))
    assert {
        key: value for key, value in apart_from_details(after).items() if key[0] != "nodes"
    } == {key: value for key, value in before.items() if key[0] != "nodes"}
    assert after.keys() == before.keys()


def test_the_edit_arrives_and_all_else_stays_until_it_is_undone(daemon, table, town):
    before, path = table.state(), go_out(daemon, table, town)
    paint(path, (0, 0), "lava")
    after = apart_from_details(come_back(daemon, table, town, path))
    assert table.stack(town, 0, 0) == ["lava"]
    changed = {
        key for key in before | after if apart_from_details(before).get(key) != after.get(key)
    }
    assert {(key[0], *key[-2:]) for key in changed} == {("paint", 0, 0)}
    daemon.cli("campaign", "undo", table.id)
    assert table.state() == before


def test_what_happened_in_the_campaign_meanwhile_stands(daemon, table, town):
    table.do("note", node=town, x=2, y=1, text="Soon gone")
    path = go_out(daemon, table, town)
    site, other = list(table.call("node.get", node=town)["sites"])[:2]
    child = table.call("campaign.get")["nodes"][1]["id"]
    at = next(at for at, target in links(table, town).items() if target == other)
    table.call("node.expand", node=town, site=site)
    table.apply(
        {"op": "note", "node": town, "x": 1, "y": 1, "text": "No ambush after all"},
        {"op": "note", "node": town, "x": 2, "y": 1, "text": ""},
        {"op": "note", "node": town, "x": 3, "y": 1, "text": "New"},
        {"op": "unlink", "node": town, "x": at[0], "y": at[1]},
        {"op": "node.rename", "node": child, "name": "Renamed"},
    )
    before = table.state()
    assert apart_from_details(come_back(daemon, table, town, path)) == apart_from_details(before)


def test_notes_and_links_that_were_edited_in_the_file_arrive(daemon, table):
    top = table.generate(options={"levels": 2})
    table.do("note", node=top, x=1, y=1, text="Old")
    path, (below,) = go_out(daemon, table, top), links(table, top).values()

    def change(notes):
        notes["cells"] |= {"1,1": {"note": "Better"}, "2,2": {"note": "New"}}
        notes["links"][0] |= {"x": 0, "y": 0}

    change_notes(path, change)
    state = come_back(daemon, table, top, path)
    assert [state["cells", top, cell]["note"] for cell in ("1,1", "2,2")] == ["Better", "New"]
    assert links(table, top) == {(0, 0): below}


def test_a_link_follows_its_stairs_and_nobody_stays_in_a_new_wall(daemon, table):
    top = table.generate(options={"levels": 2})
    ((stairs, below),) = links(table, top).items()
    table.do("cell", node=top, x=stairs[0], y=stairs[1], stairway=7)
    path = go_out(daemon, table, top)
    layers = table.call("node.get", node=top)["layers"]
    floor = [
        at for at, tile in cells(layers[0]["paint"]) if "wall" not in tile and "door" not in tile
    ]
    bare = set(floor) - {at for layer in layers[1:] for at, _ in cells(layer["paint"])}
    stand, moved = [at for at in sorted(bare) if (at[0] + 1, at[1]) in bare][:3:2]
    table.do("party.place", node=top, x=stand[0], y=stand[1])
    paint(path, moved, "interior-stairs-down")
    paint(path, stairs, table.stack(top, *stand)[0])
    paint(path, stand, "wall")
    party = come_back(daemon, table, top, path)["party",]
    assert links(table, top) == {moved: below}
    notes = table.call("node.get", node=top)["cells"]
    assert [cell for cell in notes if "stairway" in notes[cell]] == [f"{moved[0]},{moved[1]}"]
    assert abs(party["x"] - stand[0]) + abs(party["y"] - stand[1]) == 1


def test_a_repainted_sheet_stays_the_nodes_own(daemon, table, tmp_path, town):
    path = go_out(daemon, table, town)
    sheet = picture(tmp_path / "mapwright-tiles.png")
    sheet.putpixel((0, 0), (1, 2, 3, 255))
    sheet.save(tmp_path / "mapwright-tiles.png")
    assert come_back(daemon, table, town, path)["nodes", town]["tilesets"]


def names(table):
    return sorted(node["name"] for node in table.call("campaign.get")["nodes"])


@pytest.mark.parametrize("how", ["rename", "replace"])
def test_titles_that_were_made_from_a_name_follow_it(daemon, table, tmp_path, how):
    keep = table.generate(archetype="castle", name="Briar Keep")
    table.add("Briar Keeper", parent=keep)
    table.add("Briar Keep (a model)")
    before = names(table)
    if how == "rename":
        table.do("node.rename", node=keep, name="Thorn Hall")
    else:
        come_back(daemon, table, keep, go_out(daemon, table, keep), "--name", "Thorn Hall")
    made = ["Thorn Hall", "Thorn Hall (dungeon)", "Thorn Hall (upper floor)"]
    assert names(table) == ["Briar Keep (a model)", "Briar Keeper", *made]
    daemon.cli("campaign", "write", table.id, keep, "--depth", 1, "-o", "out/", "--format", "gemap")
    assert load(tmp_path / "out/Thorn Hall (dungeon).gemap")["worldName"] == made[1]
    table.call("campaign.undo", revision=table.call("campaign.get")["revision"])
    assert names(table) == before


def test_a_child_whose_title_begins_like_the_given_name_keeps_its_file(daemon, table, tmp_path):
    job = {"archetype": "world", "size": "large", "depth": 1}
    plain = table.call("node.preview", seed=1, outputs=[], **job)["maps"]
    first = table.generate(**job)
    letter = table.call("campaign.get")["nodes"][1]["name"][0]
    table.do("node.delete", node=first)
    table.generate(name=letter, **job)
    daemon.cli("campaign", "write", table.id, letter, "--depth", 1, "-o", "out/")
    written = {path.stem for path in (tmp_path / "out").glob("*.json")}
    assert written == {letter} | {each["name"] for each in plain[1:]}


def test_the_gms_picture_in_play_has_the_nodes_objects(daemon, table, tmp_path, busy):
    def drawn():
        words = ["render", node, "--campaign", table.id, "--view", "gm", "--scale", 16]
        assert daemon.cli(*words, "-o", "a.png").stderr == ""
        return picture(tmp_path / "a.png")

    node = daemon.json("campaign", "add", table.id, busy)["node"]
    before, data = drawn(), load(busy)
    data["layers"][1]["objects"][0]["x"] += 4
    come_back(daemon, table, node, save(busy, data))
    assert drawn() != before
