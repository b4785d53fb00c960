"""What each op does, and what must hold after it."""

import pytest

from support.campaigns import check_sound

AT = {"node": "a", "x": 1, "y": 1}


@pytest.fixture
def room(table):
    table.add("a", 6, 4)
    table.do("rect", node="a", x=0, y=0, width=6, height=4, tile="wall", outline=True)
    return table


def test_rectangle_fill_stamp_copy_and_erase(room):
    room.do("rect", node="a", x=3, y=0, height=4, tile="wall")
    room.do("fill", **AT, tile="water")
    assert room.text("a") == ["######", "#~~# #", "#~~# #", "######"]
    room.do("stamp", node="a", x=2, y=1, rows=[[None, "door", ["floor", "trap"]], [[]]])
    assert room.text("a") == ["######", "#~~+^#", "#~ # #", "######"]
    room.do("copy", node="a", x=2, y=1, **{"from": AT | {"width": 4}})
    room.do("erase", node="a", x=0, y=3, width=2)
    assert room.text("a") == ["######", "#~~~+^", "#~ # #", "  ####"]
    assert room.stack("a", 5, 1) == ["floor", "trap"]


def test_fill_takes_a_tiles_variants_as_one(room):
    room.do("stamp", **AT, rows=[["interior-floor-1", "interior-floor-2", "grass", "floor"]])
    room.do("fill", **AT, tile="water")
    assert room.text("a")[1] == '#~~".#'


def test_overlays_stack_once_and_plain_paint_replaces_the_stack(room):
    room.do("paint", **AT, tile="grass", span=2)
    for tile in "water", "bridge", "bridge":
        room.do("paint", **AT, tile=tile, overlay=True)
    assert room.stack("a", 1, 1) == ["grass", "water", "bridge"]
    assert room.state()["cells", "a", "1,1"] == {"span": 2}
    room.do("rect", **AT, width=2, tile="floor")
    assert room.stack("a", 1, 1) == ["floor"] and ("cells", "a", "1,1") not in room.state()


def test_layers_move_hide_lock_and_go(room):
    room.do("layer.add", node="a", name="Top")
    room.do("paint", node="a", x=0, y=0, tile="door", layer="Top")
    assert room.text("a")[0] == "+#####"
    room.do("layer.update", node="a", layer="Top", index=0, locked=True)
    room.do("paint", node="a", x=0, y=0, tile="water")
    assert room.stack("a", 0, 0) == ["door", "water"]
    ops = [{"op": "erase", "layer": "Top"} | AT]
    assert "locked" in room.refusal("campaign.apply", ops=ops).message
    room.do("layer.update", node="a", layer="Ground", visible=False)
    assert room.text("a")[0] == "+"
    room.do("layer.remove", node="a", layer="Top")
    assert room.stack("a", 0, 0) == ["water"]


@pytest.mark.parametrize(
    ("op", "kind", "cause"),
    [
        ({"op": "pain"}, "invalid-params", 'did you mean "paint"'),
        (7, "invalid-params", "expected an object"),
        ({"op": "paint"} | AT, "invalid-params", "tile is missing"),
        ({"op": "paint", "tile": "wal"} | AT, "not-found", 'did you mean "wall"'),
        ({"op": "erase"} | AT | {"x": 6}, "invalid-input", "runs from 0,0 to 5,3"),
        ({"op": "erase"} | AT | {"node": "b"}, "not-found", 'no node "b"'),
        ({"op": "link", "to": "a"} | AT, "invalid-input", "itself"),
        ({"op": "node.move", "node": "a", "parent": "a"}, "invalid-input", "itself"),
        ({"op": "node.rename", "node": "a", "name": " "}, "invalid-params", "name is empty"),
        ({"op": "note", "text": "x" * 2**20} | AT, "limit", "1024 KiB"),
        ({"op": "reveal", "node": "vast"}, "limit", "cells"),
        ({"op": "marker.set", "name": "Ada"}, "invalid-params", "a kind"),
    ],
)
def test_a_bad_op_is_named_and_its_batch_changes_nothing(room, op, kind, cause):
    before, revision = room.state(), room.call("campaign.get")["revision"]
    ops = [
        {"op": "paint", "tile": "lava", "overlay": True} | AT | {"x": 0},
        {"op": "node.create", "id": "vast", "name": "v", "width": 10**4, "height": 10**4},
        op,
    ]
    refusal = room.refusal("campaign.apply", ops=ops)
    assert refusal.kind == kind and refusal.message.startswith("ops[2]: ")
    assert cause in refusal.message
    assert (room.state(), room.call("campaign.get")["revision"]) == (before, revision)


def test_compare_and_set(room):
    revision = room.call("campaign.get")["revision"]
    assert room.apply(ifRevision=revision) == {"revision": revision + 1}
    assert room.refusal("campaign.apply", ops=[], ifRevision=revision).kind == "conflict"


@pytest.mark.own_daemon
def test_a_key_applies_once_across_a_restart_and_a_short_log(daemon, table):
    op = {"op": "node.create", "name": "once", "width": 3, "height": 3}
    first = table.apply(op, key="k", ifRevision=1)
    made = table.call("node.generate", archetype="dungeon", key="g")
    daemon.kill()
    table = table.join(daemon.start("--history", "1"))
    table.apply()
    assert table.apply(op, key="k", ifRevision=1) == first
    assert table.call("node.generate", archetype="dungeon", key="g") == made
    assert len(table.call("campaign.get")["nodes"]) == 2


def test_an_edit_waits_for_the_generation_that_was_sent_before_it(table):
    requests = [
        table.send("node.generate", archetype="dungeon", size="400x400", name="a"),
        table.send("campaign.apply", ops=[{"op": "paint", "tile": "lava"} | AT]),
        table.send("node.generate", archetype="nonesuch"),
        table.send("campaign.undo"),
    ]
    revisions = [table.connection.result(requests[i])["revision"] for i in (0, 1, 3)]
    assert revisions == [2, 3, 4]


@pytest.fixture
def nest(table):
    """A party two levels below a field, with company."""
    table.add("a")
    table.do("fill", **AT, tile="grass")
    top = table.generate(parent="a", at={"x": 5, "y": 6}, options={"levels": 2}, size="12x12")
    deep = table.call("campaign.get")["nodes"][2]["id"]
    at = {"node": deep, "x": 0, "y": 0}
    table.apply(
        {"op": "party.place"} | at,
        {"op": "entry.set", "node": top, "x": 5, "y": 6},
        {"op": "marker.set", "id": "ada", "kind": "character", "name": "Ada", "at": at},
        {"op": "link", "to": deep} | AT,
    )
    return top


def test_deleting_a_node_leaves_nothing_dangling_and_undo_brings_all_back(table, nest):
    before = table.state()
    table.do("node.delete", node=nest)
    state = table.state()
    check_sound(state)
    assert state["party",] == {"node": "a", "x": 5, "y": 6}
    assert state["markers", "ada"] == {"kind": "character", "name": "Ada"}
    assert not {"links", "entries"} & {key[0] for key in state}
    table.call("campaign.undo")
    assert table.state() == before


def test_regenerating_a_node_keeps_its_place_and_resettles_the_party(table, nest):
    table.do("node.rename", node=nest, name="Barrow")
    before = table.state()
    assert table.generate(node="Barrow", seed=2, size="9x9") == nest
    state = table.state()
    check_sound(state)
    node = state["nodes", nest]
    assert (node["name"], node["parent"], node["width"]) == ("Barrow", "a", 9)
    assert state["party",] == {"node": nest} | node["start"]
    assert {key: to for key, to in state.items() if key[0] == "links"} == {
        ("links", "a", 5, 6): nest
    }
    table.call("campaign.undo")
    assert table.state() == before


def test_resize_crops_and_moves_the_party_onto_ground(room):
    room.do("fill", **AT, tile="floor")
    room.apply({"op": "party.place"} | AT | {"x": 4}, {"op": "note", "text": "t"} | AT | {"x": 4})
    room.do("resize", node="a", width=3, height=4)
    check_sound(room.state())
    assert room.text("a") == ["###", "#..", "#..", "###"]
    assert room.call("campaign.get")["party"] == {"node": "a", "x": 2, "y": 1}


def test_moving_a_node_drops_its_links_with_the_old_parent(table, nest):
    table.do("node.move", node=nest)
    state = table.state()
    check_sound(state)
    assert ("links", "a", 5, 6) not in state and "parent" not in state["nodes", nest]
