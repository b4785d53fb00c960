"""Features on their way between a campaign and map files, and when a map is generated anew."""

import pytest

from support.campaigns import check_sound
from support.maps import layer_named, load, properties, save


def read(daemon, path):
    found = daemon.json("features", path)
    return found.get("story"), [each for each in found["features"] if each["kind"] != "start"]


def go_out(daemon, table, node, name="map.json"):
    daemon.cli("campaign", "write", table.id, node, "-o", name)
    return daemon.folder / name


def come_back(daemon, table, node, path):
    warnings = daemon.json("campaign", "add", table.id, path, "--replace", node)["warnings"]
    check_sound(table.state())
    return warnings


def edit_object(path, id, **changes):
    """Sets properties of a feature's object as someone would in Tiled, or with none deletes it."""
    data = load(path)
    for layer in layer_named(data, "Features")["layers"]:
        for each in [each for each in layer["objects"] if properties(each)["featureId"] == id]:
            kept = [entry for entry in each["properties"] if entry["name"] not in changes]
            new = [{"name": k, "type": "string", "value": v} for k, v in changes.items()]
            each["properties"] = kept + new
            if not changes:
                layer["objects"].remove(each)
    save(path, data)


def creatures(table):
    return [each for each in table.call("campaign.get")["markers"] if each["kind"] == "creature"]


@pytest.fixture
def lair(game):
    game.draw("a", "#######", "#..+..#", "#######", kind="interior", story="Once")
    game.put_feature("a", "den", kind="room", rects=[[1, 1, 2, 1]], text="Dark")
    game.put_feature("a", "door", kind="door", x=3, y=1, secret=True)
    game.put_feature("a", "gold", kind="treasure", x=5, y=1)
    game.put_feature("a", "rats", kind="creature", x=4, y=1, count=3, mood="shy")
    return game


@pytest.mark.parametrize("suffix", ["tmx", "gemap"])
def test_a_file_comes_out_of_a_campaign_as_it_went_in(daemon, table, suffix):
    daemon.cli("generate", "dungeon", "--seed", 3, "-o", f"in.{suffix}")
    given = read(daemon, f"in.{suffix}")
    imported = daemon.json("campaign", "add", table.id, f"in.{suffix}")["node"]
    assert len(given[1]) > 5
    for node in imported, table.generate(seed=3):
        assert read(daemon, go_out(daemon, table, node, f"{node}.{suffix}")) == given


def test_a_creature_is_one_hidden_marker_and_is_written_as_it_now_is(daemon, lair):
    (marker,) = creatures(lair)
    assert (marker["hidden"], marker["count"]) == (True, 3) and "rats" not in lair.features("a")
    lair.do(
        "marker.set", id=marker["id"], at={"node": "a", "x": 1, "y": 1}, hidden=False, text="Eek"
    )
    rats = {"id": "rats", "kind": "creature", "x": 1, "y": 1, "count": 3, "mood": "shy"}
    path = go_out(daemon, lair, "a")
    assert rats in read(daemon, path)[1]
    edit_object(path, "rats", note="Hungry")
    assert come_back(daemon, lair, "a", path) == []
    (now,) = creatures(lair)
    assert (now["id"], now["hidden"], now["text"], now["note"]) == (
        marker["id"],
        False,
        "Eek",
        "Hungry",
    )

    lair.field("b", 3, 3)
    lair.do("marker.set", id=marker["id"], at={"node": "b", "x": 1, "y": 1})
    come_back(daemon, lair, "a", path)
    assert [each["at"]["node"] for each in creatures(lair)] == ["b"]
    lair.do("node.delete", node="b")
    assert creatures(lair) == []


def test_edits_in_the_file_and_in_the_campaign_are_merged(daemon, lair):
    path = go_out(daemon, lair, "a")
    lair.put_feature("a", "lamp", kind="light", x=1, y=1)
    lair.put_feature("a", "den", text="Darker", lit=True)
    lair.do("feature.remove", node="a", id="rats")
    lair.do("node.update", node="a", story="Twice")
    go_out(daemon, lair, "a", "later.gemap")
    before = lair.state()
    edit_object(path, "gold")
    edit_object(path, "den", text="Dim")
    edit_object(path, "door", state="locked")
    for _ in range(2):
        assert len(come_back(daemon, lair, "a", path)) == 2
        features = lair.features("a")
        assert set(features) == {"den", "door", "lamp"} and creatures(lair) == []
        assert (features["den"]["text"], features["den"]["lit"]) == ("Darker\n\nDim", True)
        assert features["door"]["state"] == "locked"
        assert lair.call("node.get", node="a")["story"] == "Twice"
        daemon.cli("campaign", "undo", lair.id)
        assert lair.state() == before

    come_back(daemon, lair, "a", path)
    edit_object(path, "door", state="open")
    come_back(daemon, lair, "a", path)
    assert lair.features("a") == features | {"door": features["door"] | {"state": "open"}}


def test_the_latest_feature_can_be_deleted_in_the_file_but_a_bare_file_removes_none(daemon, lair):
    path = go_out(daemon, lair, "a")
    edit_object(path, "rats")
    assert come_back(daemon, lair, "a", path) == [] and creatures(lair) == []
    before = lair.features("a")
    lair.draw("bare", "#######", "#.....#", "#######")
    assert come_back(daemon, lair, "a", go_out(daemon, lair, "bare", "bare.json"))
    assert lair.features("a") == {id: each for id, each in before.items() if id != "door"}
    assert lair.call("node.get", node="a")["story"] == "Once"


def test_a_map_that_becomes_a_floor_gives_way_on_ids(daemon, lair):
    before = lair.features("a")
    added = daemon.json("campaign", "add", lair.id, go_out(daemon, lair, "a"), "--parent", "a")
    assert "3 more" in added["warnings"][0] and lair.features("a") == before
    assert set(lair.features(added["node"])) == {"den-2", "door-2", "gold-2"}
    assert sorted(each["feature"]["id"] for each in creatures(lair)) == ["rats", "rats-2"]


def test_an_expanded_site_has_features(table):
    town = table.generate(archetype="town", depth=0)
    site = next(iter(table.call("node.get", node=town)["sites"]))
    assert table.call("node.expand", node=town, site=site)["warnings"] == []
    assert {"room", "door"} <= {each["kind"] for each in table.features(site).values()}


def test_generating_anew_names_the_features_that_were_edited_by_hand(table):
    top = table.generate(name="D")
    first = table.features(top)
    table.put_feature(top, next(iter(first)), note="Mine")
    table.put_feature(top, "imp", kind="creature", x=1, y=1, name="Imp")
    table.do("node.update", node=top, story="Mine too")
    result = table.call("node.generate", node=top, archetype="dungeon", seed=1)
    assert result["replaced"]["phrases"][:2] == ["2 hand-edited features", "the story"]
    assert table.features(top) == first
    assert "Imp" not in [each["name"] for each in creatures(table)]
