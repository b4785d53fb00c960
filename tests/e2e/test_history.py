"""Undo among several clients, checkpoints, and the log's bound."""

import random
import sqlite3

import pytest

from support.campaigns import Table, Tally, check_sound, random_op
from support.places import VILLAGE

AT = {"node": "a", "x": 1, "y": 0}


@pytest.fixture
def other(daemon, table):
    table.add("a", 4, 1)
    return table.join(daemon, client="second")


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.own_daemon
def test_undo_and_redo_walk_through_every_state_across_a_restart(daemon, table, seed):
    rng, states = random.Random(seed), [table.state()]
    while len(states) < 80:
        ops = [random_op(rng, states[-1]) for _ in range(rng.randint(1, 2))]
        if Tally().attempt([], table.apply, *ops):
            states.append(table.state())
    daemon.kill()
    table = table.join(daemon.start(), client="first")
    for state in states[-2::-1]:
        assert table.call("campaign.undo")["kept"] == 0
        assert table.state() == state
    assert "nothing to undo" in table.refusal("campaign.undo").message
    for state in states[1:]:
        table.call("campaign.redo")
        assert table.state() == state


@pytest.mark.parametrize("tile", ["water", "wall"])
def test_undo_leaves_the_cells_that_another_has_painted_since(table, other, tile):
    table.do("rect", node="a", x=0, y=0, width=4, tile="wall")
    other.do("paint", **AT, tile=tile)
    assert table.call("campaign.undo")["kept"] == 1
    assert [table.stack("a", x, 0) for x in range(3)] == [[], [tile], []]
    table.call("campaign.redo")
    assert [table.stack("a", x, 0) for x in range(3)] == [["wall"], [tile], ["wall"]]


def test_undo_leaves_the_fields_and_layers_that_another_has_used(table, other):
    table.apply(
        {"op": "node.rename", "node": "a", "name": "New"},
        {"op": "note", "text": "mine"} | AT,
        {"op": "layer.add", "node": "a", "name": "Top"},
    )
    other.apply(
        {"op": "node.update", "node": "a", "environ": "bog"},
        {"op": "cell", "poi": "shop"} | AT,
        {"op": "paint", "tile": "tree", "layer": "Top"} | AT,
    )
    table.call("campaign.undo")
    node = table.call("node.get", node="a")
    assert (node["name"], node["environ"], node["cells"]) == ("a", "bog", {"1,0": {"poi": "shop"}})
    assert table.stack("a", 1, 0) == ["tree"]


def test_a_generation_that_another_has_worked_in_goes_only_by_force_or_after_their_undo(
    table, other
):
    before = table.state()
    node = table.generate(options={"levels": 3})
    other.do("note", node=node, x=1, y=1, text="mine")
    refusal = table.refusal("campaign.undo")
    assert refusal.kind == "conflict" and "another client's later work" in refusal.message
    other.call("campaign.undo")
    table.call("campaign.undo")
    assert table.state() == before
    table.call("campaign.redo")
    other.call("campaign.redo")
    table.call("campaign.undo", force=True)
    assert table.state() == before


def test_a_new_edit_ends_redo_and_any_revision_can_be_named(table, other):
    first = other.do("paint", **AT, tile="wall")["revision"]
    table.do("clock.set", day=2)
    table.call("campaign.undo")
    table.do("clock.set", day=3)
    assert "nothing to redo" in table.refusal("campaign.redo").message
    table.call("campaign.undo", revision=first)
    assert table.stack("a", 1, 0) == []
    assert table.refusal("campaign.undo", revision=first).kind == "conflict"
    assert table.refusal("campaign.undo", revision=1).kind == "invalid-input"


def count(daemon, table, name):
    with sqlite3.connect(daemon.data / f"campaigns/{table.id}.sqlite") as db:
        return db.execute(f"SELECT count(*) FROM {name}").fetchone()[0]


def test_a_checkpoint_outlives_the_log_and_assets_go_with_their_last_user(unstarted):
    table = Table(unstarted.start("--history", "5").connect())
    node = table.generate(archetype="composite", optionsFile=VILLAGE / "village.json")
    picture = {"node": node, "outputs": [{"format": "png"}]}
    before, drawn = table.state(), table.call("node.export", **picture)["files"]
    table.call("checkpoint.create", name="one")
    assert table.refusal("checkpoint.create", name="one").kind == "conflict"
    table.do("node.delete", node=node)
    table.add("b")
    for _ in range(20):
        table.apply()
    after = table.state()
    assert count(unstarted, table, "log") == len(table.call("campaign.history")["entries"]) == 5
    table.call("checkpoint.restore", name="one")
    check_sound(table.state())
    assert table.state() == before and table.call("node.export", **picture)["files"] == drawn
    table.call("campaign.undo")
    assert table.state() == after
    table.call("checkpoint.delete", name="one")
    assert count(unstarted, table, "assets") == 3
    for _ in range(6):
        table.apply()
    assert count(unstarted, table, "assets") == 0
    assert table.call("checkpoint.list")["checkpoints"] == []


@pytest.fixture
def player(daemon, game):
    """A player who goes by the GM's client name, as on the command line."""
    game.field("a", 9, 1)
    game.character("Ada")
    game.put("a", 0, 0)
    game.do("reveal", node="a")
    game.call("party.split")
    return game.join(daemon, role="player", character="ada", client="first")


@pytest.mark.own_daemon
def test_undo_and_redo_take_players_moves_in_turn_with_the_gms_own(daemon, game, player):
    gm, states = game.join(daemon, client="first"), [game.state()]
    for x in 2, 4:
        gm.do("clock.set", day=x)
        states.append(gm.state())
        player.call("party.move", x=x, y=0)
        states.append(gm.state())
    entries = gm.call("campaign.history", limit=2)["entries"]
    assert [entry.get("player") for entry in entries] == [True, None]
    daemon.kill()
    gm = gm.join(daemon.start(), client="first")
    for _ in range(2):
        for state in states[-2::-1]:
            gm.call("campaign.undo")
            assert gm.state() == state
        for state in states[1:]:
            gm.call("campaign.redo")
            assert gm.state() == state


def test_own_passes_over_players_moves(daemon, game, player):
    gm = game.join(daemon, client="first")
    edit = gm.do("clock.set", day=2)["revision"]
    player.call("party.move", x=3, y=0)
    assert gm.call("campaign.undo", own=True)["target"] == edit
    assert gm.call("campaign.history", limit=1)["undo"]["revision"] == edit + 1
    assert game.where(character="ada") == ("a", 3, 0)
    assert gm.call("campaign.undo")["label"].lower() == "move ada"
    assert gm.call("campaign.redo", own=True)["label"] == "set the time"
    assert "nothing to redo" in gm.refusal("campaign.redo", own=True).message
    assert game.where(character="ada") == ("a", 0, 0)


def test_a_new_move_ends_the_redo_of_moves_but_not_of_the_gms_edit(daemon, game, player):
    game.do("clock.set", day=2)
    player.call("party.move", x=3, y=0)
    assert game.join(daemon, client="another").call("campaign.undo")["label"].lower() == "move ada"
    game.call("campaign.undo")
    player.call("party.move", x=5, y=0)
    assert game.call("campaign.redo")["label"] == "set the time"
    assert "nothing to redo" in game.refusal("campaign.redo").message


def test_the_command_line_undoes_a_move_unless_it_is_to_keep_to_its_own(daemon, game, player):
    daemon.cli("campaign", "edit", game.id, "clock.set", "day=2")
    player.call("party.move", x=3, y=0)
    assert "(a player's)" in daemon.cli("campaign", "history", game.id).stdout
    assert "set the time" in daemon.cli("campaign", "undo", game.id, "--own").stdout
    daemon.cli("campaign", "undo", game.id)
    assert game.where(character="ada") == ("a", 0, 0)
