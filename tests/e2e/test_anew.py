"""Generating a node anew: what it keeps, what goes, and getting that back."""

import pytest

from support.campaigns import Table

NOTHING = {"cells": 0, "notes": 0, "links": 0, "explored": 0, "maps": 0, "phrases": []} | {
    "features": 0,
    "story": False,
}


def losses(table, node="D"):
    return table.call("node.edits", node=node)["losses"]


def record(table, name="D"):
    return next(node for node in table.call("campaign.get")["nodes"] if node["name"] == name)


def edit_by_hand(table):
    table.do("rect", node="D", x=0, y=0, width=3, height=1, tile="lava")
    table.do("note", node="D", x=1, y=1, text="Mine")
    table.add("Vault", parent="D")


def test_what_goes_is_named_and_undo_brings_it_back(daemon, table):
    table.generate(name="D")
    assert losses(table) == NOTHING
    edit_by_hand(table)
    phrases = ["3 hand-painted cells", "1 note", "1 map inside it (Vault)"]
    assert losses(table) == NOTHING | {"cells": 3, "notes": 1, "maps": 1, "phrases": phrases}
    table.do("reveal", node="D")
    table.do("marker.set", kind="creature", name="Rat", at={"node": "Vault", "x": 1, "y": 1})
    before, expected = table.state(), losses(table)
    assert expected["explored"] > 0

    result = table.call("node.generate", node="D", archetype="dungeon", seed=2)
    assert result["replaced"] == expected and losses(table) == NOTHING
    table.call("campaign.undo")
    assert table.state() == before and losses(table) == expected
    table.call("campaign.redo")
    assert losses(table) == NOTHING
    table.call("campaign.undo")

    said = daemon.cli("campaign", "generate", table.id, "cave", "--replace", "D").stderr
    assert all(f"removed {phrase}" in said for phrase in phrases)
    daemon.cli(*said.splitlines()[-1].split(": mapwright ")[1].split())
    assert table.state() == before


def test_edits_that_were_taken_back_or_replaced_do_not_count(table):
    table.generate(name="D")
    table.call("checkpoint.create", name="clean")
    edit_by_hand(table)
    table.call("checkpoint.restore", name="clean")
    assert losses(table) == NOTHING
    edit_by_hand(table)
    table.generate(node="D")
    assert losses(table)["cells"] == losses(table)["notes"] == 0


def test_a_map_whose_generation_the_log_lacks_counts_whole(unstarted):
    table = Table(unstarted.start("--history", "2").connect())
    table.generate(name="D")
    table.add("Drawn")
    table.do("rect", node="Drawn", x=0, y=0, width=2, height=2, tile="floor")
    table.do("clock.set", day=2)
    assert losses(table)["cells"] > 100
    assert losses(table, "Drawn")["phrases"][0] == "4 cells, with whatever was painted by hand"


def test_a_map_keeps_its_size_and_options_unless_told_otherwise(daemon, table):
    table.generate(name="D", archetype="building", size="21x13", options={"environ": "temple"})
    daemon.cli("campaign", "generate", table.id, "building", "--replace", "D")
    assert [record(table)[key] for key in ("width", "height", "environ")] == [21, 13, "temple"]
    table.do("resize", node="D", width=25, height=15)
    assert table.call("node.edits", node="D")["recipe"] == {
        "archetype": "building", "size": "25x15", "depth": 0, "options": {"environ": "temple"},
    }  # fmt: skip
    table.generate(node="D", archetype="building", options={"environ": "inn"})
    assert [record(table)[key] for key in ("width", "height", "environ")] == [25, 15, "inn"]
    table.generate(node="D")
    assert (record(table)["width"], record(table)["height"]) == (48, 32)


@pytest.mark.parametrize(("width", "height"), [(100_000, 8), (8, 16_385)])
def test_a_size_past_the_limit_is_refused_with_the_limit(table, width, height):
    table.add("a")
    before = table.state()
    size = {"width": width, "height": height}
    for op in {"op": "resize", "node": "a"}, {"op": "node.create", "name": "b"}:
        refusal = table.refusal("campaign.apply", ops=[op | size])
        assert refusal.kind == "limit" and "16384 cells a side" in refusal.message
    refusal = table.refusal("node.generate", archetype="cave", size=f"{width}x{height}")
    assert refusal.kind == "limit" and "4096x4096" in refusal.message
    assert table.state() == before
